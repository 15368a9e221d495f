#pragma once

#include <cstdint>

#include "save_parts.hpp"

namespace lw::detail {

/// See `Scene::checksum`. 0 if a hook has failed, which is reported.
std::uint64_t checksum_of(const SaveParts& in);

}  // namespace lw::detail
