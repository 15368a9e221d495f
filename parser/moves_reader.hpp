#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "playthrough_reader.hpp"
#include "syntax_tree.hpp"

namespace lw::detail {

/// One line of a moves file.
struct MovesLine {
    enum class Kind { room, exit, move, enter, goal, never };

    struct Condition {
        ScriptText written;
        SyntaxTree tree;
    };

    Kind kind = Kind::room;
    Span span;        ///< Without its comment.
    Step::Word room;  ///< Of a `room` or an `exit`.
    std::optional<Step> step;
    std::optional<Step::Word> seconds;
    std::optional<Condition> condition;
};

/// Reports every line that is malformed, and leaves it out.
std::vector<MovesLine> read_moves(const std::shared_ptr<const SourceFile>& file,
                                  std::span<const Function> functions, const Limits& limits,
                                  Report& report);

}  // namespace lw::detail
