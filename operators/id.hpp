#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include <levelwire/payload.hpp>

// An ID is 64 bits that name a component and 64 that check them. The check tells the ID of a
// destroyed component from text that never was one, so a scene need not remember its dead.
namespace lw::detail {

std::uint64_t derive_id(std::string_view path, std::uint64_t seed);

/// For finding a name quickly.
std::uint32_t hash_of(std::string_view name);

/// 32 upper-case hex digits.
std::string_view write_id(std::uint64_t id, TextBuffer& buffer);

std::optional<std::uint64_t> id_of(Tagged value);

/// `Component::id` notes the component's slot in the payload's size, which usually saves a search.
inline std::uint32_t likely_slot(Tagged id) { return id.size() - 1; }

}  // namespace lw::detail
