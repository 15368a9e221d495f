#pragma once

#include <string_view>

#include <levelwire/payload.hpp>

namespace lw {

/// What one output has emitted. Both fields last until the callback that was given them returns.
struct Emission {
    std::string_view output;
    Payload payload;
};

}  // namespace lw
