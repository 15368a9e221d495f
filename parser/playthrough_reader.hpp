#pragma once

#include <string>
#include <vector>

#include "source.hpp"

namespace lw::detail {

/// One line of a playthrough.
struct Step {
    enum class Kind { emit, send, destroy, wait, expect, expect_quiet, load, unload };

    struct Word {
        std::string text;
        Span span;
    };

    /// `@Button.state 1`, or as much of it as the kind of step has. A `wait`, `load` or
    /// `unload` has only the payload.
    struct Subject {
        Word component;
        Word channel;
        bool is_input = false;
        Word payload;
        bool payload_is_name = false;
    };

    Kind kind = Kind::emit;
    Span span;
    std::vector<Subject> subjects;  ///< Only `emit` may have more than one.
};

/// Reports every line that is no step, and leaves it out.
std::vector<Step> read_playthrough(const SourceFile& file, Report& report);

}  // namespace lw::detail
