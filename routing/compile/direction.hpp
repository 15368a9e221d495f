#pragma once

namespace lw::detail {

/// Of a channel or a port, as its component sees it.
enum class Direction { input, output };

}  // namespace lw::detail
