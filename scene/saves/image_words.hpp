#pragma once

#include <array>
#include <nlohmann/json.hpp>
#include <string_view>

// What the writer and the reader of a save must agree on.
namespace lw::detail {

using SaveJson = nlohmann::json;

constexpr std::array<std::string_view, 4> unit_kinds{"level", "instance", "component", "attached"};
constexpr std::array<std::string_view, 5> property_forms{"text", "coordinates", "truth",
                                                         "component", "implied"};

}  // namespace lw::detail
