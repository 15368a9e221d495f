#pragma once

#include <cstddef>

namespace lw {

/// How much a scene takes on. What goes past a limit is refused, with a diagnostic that names it.
struct Limits {
    /// Of a level, script, playthrough or save. Values above 2 GiB count as 2 GiB.
    std::size_t file_bytes = std::size_t{256} << 20;
    /// Brackets, or XML elements, inside each other. Each bracket takes some stack while loading.
    std::size_t nesting = 128;
    /// Operators that one payload passes through on its way to a pipe, through variables too.
    std::size_t operators_on_path = 2'000;
    /// Components in the scene.
    std::size_t components = 5'000'000;
    /// Of one payload. Values above 2 GiB count as 2 GiB.
    std::size_t payload_bytes = std::size_t{1} << 20;
    /// Emissions that one call from outside may cause.
    std::size_t emissions = 1'000'000;
    /// Payloads that wait in `delay` operators.
    std::size_t pending_delays = 1'000'000;
    /// Of machine code. Past it, further pipes are interpreted.
    std::size_t native_code_bytes = std::size_t{16} << 20;
};

}  // namespace lw
