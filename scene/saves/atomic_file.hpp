#pragma once

#include <string>
#include <string_view>

#include "report.hpp"

namespace lw::detail {

/// The file is either as it was or has all of the bytes, even if the power fails. False, with the
/// reason reported, if it is as it was. It keeps its permissions, and a read-only one is refused.
bool write_atomically(const std::string& path, std::string_view bytes, Where named_at,
                      Report& report);

}  // namespace lw::detail
