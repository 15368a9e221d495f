#pragma once

// The levels that both the storms and the load benchmarks use.

#include <fmt/format.h>

#include "rig.hpp"

namespace lw::bench {

/// A line for each `n` below `count`, with `{0}` for `n`.
inline std::string repeat(std::uint32_t count, fmt::format_string<std::uint32_t&> line) {
    std::string script;
    for (std::uint32_t n = 0; n < count; ++n) script += fmt::format(line, n) + '\n';
    return script;
}

inline Layout doors_layout(std::uint32_t pipes) {
    return {{{"target", "Door", pipes}, {"button", "A", pipes}, {"button", "B", pipes}},
            repeat(pipes, "@Door{0}::open <- @A{0}.state and @B{0}.state")};
}

/// From the source `R0` through one relay fewer than there are pipes.
inline Layout chain_layout(std::uint32_t pipes) {
    Layout layout{{{"source", "R", 1}, {"relay", "R", pipes - 1, 1}, {"target", "End", 1}}, {}};
    for (std::uint32_t n = 1; n < pipes; ++n) {
        layout.script += fmt::format("@R{}::in <- @R{}.out\n", n, n - 1);
    }
    layout.script += fmt::format("@End0::damage <- @R{}.out\n", pipes - 1);
    return layout;
}

/// A balanced tree, since a long row of `+` would pass the limit of operators on a path.
inline std::string sum_of_angles(std::uint32_t first, std::uint32_t count) {
    if (count == 1) return fmt::format("@Sun{}.angle", first);
    const std::uint32_t half = count / 2;
    return fmt::format("({} + {})", sum_of_angles(first, half),
                       sum_of_angles(first + half, count - half));
}

/// Every pipe reads the sum of a tenth as many states.
inline Layout hub_layout(std::uint32_t pipes) {
    const std::uint32_t sources = pipes / 10;
    return {{{"sun", "Sun", sources}, {"target", "Gauge", pipes}},
            fmt::format("total = {}\n", sum_of_angles(0, sources)) +
                repeat(pipes, "@Gauge{0}::damage <- total")};
}

}  // namespace lw::bench
