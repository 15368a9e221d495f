#pragma once

#include <cstddef>

namespace lw {

/// Sets how much a scene accepts. The scene refuses whatever exceeds a limit, with a diagnostic
/// that names the limit. docs/levels.md has the details.
struct Limits {
    /// The largest size of a level, script, playthrough or save. Values above 2 GiB count as 2 GiB.
    std::size_t file_bytes = std::size_t{256} << 20;
    /// The deepest nesting of brackets, XML elements or prefabs. Each open bracket uses some stack
    /// during loading.
    std::size_t nesting = 128;
    /// The most operators that a payload may pass through on its way to a pipe, including those in
    /// variables.
    std::size_t operators_on_path = 2'000;
    /// The most components that the scene may hold.
    std::size_t components = 5'000'000;
    /// The largest size of one payload. Values above 2 GiB count as 2 GiB.
    std::size_t payload_bytes = std::size_t{1} << 20;
    /// The most emissions that one call from the engine may cause.
    std::size_t emissions = 1'000'000;
    /// The most payloads that may wait in `delay` operators.
    std::size_t pending_delays = 1'000'000;
    /// The largest total size of generated machine code. Beyond it, further pipes are interpreted,
    /// with no diagnostic.
    std::size_t native_code_bytes = std::size_t{16} << 20;
};

}  // namespace lw
