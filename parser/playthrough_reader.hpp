#pragma once

#include <optional>
#include <string>
#include <vector>

#include "source.hpp"

namespace lw::detail {

/// One line of a playthrough.
struct Step {
    enum class Kind {
        emit,
        send,
        spawn,
        destroy,
        reset,
        load,
        stream_out,
        unload,
        wait,
        tick,
        state,
        rolled,
        save,
        restore,
        reload,
        include,
        expect,
        expect_quiet,
        print,
        why
    };
    /// A recording has steps that happen inside the one above: `during` one of its handlers, or
    /// `at` a time in its last tick.
    enum class Anchor { none, during, at };

    struct Word {
        std::string text;
        Span span;
    };

    /// `@Button.state 1`, or as much of it as the kind of step has. One that takes a time
    /// or a path has only the payload. A `spawn` has its type, and then each property, as
    /// channel.
    struct Subject {
        Word component;
        Word channel;
        bool is_input = false;
        Word payload;
        bool payload_is_name = false;
        bool has_payload = true;
    };

    Kind kind = Kind::emit;
    Span span;
    std::vector<Subject> subjects;  ///< Only `emit` and `spawn` may have more than one.
    std::size_t ticks = 1;
    Anchor anchor = Anchor::none;
    std::size_t moment = 0;  ///< Handlers, or what has come due, that the anchor counts.
    Word seconds = {};
    std::string comparison = "==";  ///< Of an `expect`.

    [[nodiscard]] bool is_question() const { return kind >= Kind::expect; }
    [[nodiscard]] bool is_attached() const {
        return anchor != Anchor::none || kind == Kind::state || kind == Kind::rolled;
    }
};

/// Nothing if the span is empty, or is no step, which it reports.
std::optional<Step> read_step(const SourceFile& file, Span line, Report& report);

/// Reports every line that is no step, and leaves it out.
std::vector<Step> read_playthrough(const SourceFile& file, Report& report);

}  // namespace lw::detail
