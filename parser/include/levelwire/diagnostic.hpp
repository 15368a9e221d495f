#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace lw {

/// Identifies a range of text in a file that the user edits.
struct Place {
    std::string file;        ///< This is empty if the problem is not in a file.
    std::size_t line = 0;    ///< Lines count from 1, and 0 means the whole file.
    std::size_t column = 0;  ///< Columns count from 1, in code points.

    /// These three hold the line's text before, inside and after the range. A long line is
    /// shortened with "...".
    std::string before;
    std::string marked;
    std::string after;
};

/// Describes a problem in a level, a script or a playthrough, in words meant for its author.
struct Diagnostic {
    enum class Severity { warning, error };

    /// A note points to another place that is involved in the problem.
    struct Note {
        std::string message;
        Place place;
    };

    /// A fix is the edit that the hint proposes. `text` replaces everything from the start of the
    /// diagnostic's `place` up to `end_line` and `end_column`.
    struct Fix {
        std::string text;
        std::size_t end_line = 0;
        std::size_t end_column = 0;
    };

    Severity severity = Severity::error;
    /// A code such as "LW0301". Codes keep their meaning in later releases, but messages may
    /// change.
    std::string code;
    std::string message;
    Place place;
    std::string hint;  ///< How to fix the problem. It may be empty.
    std::vector<Note> notes;
    std::optional<Fix> fix = {};
};

enum class Color { off, on };

/// Formats a diagnostic as a compiler would: `file:line:column: error: ...`, then the source line,
/// a caret and the hint. The result ends with a line break. Control characters from the input are
/// made visible.
[[nodiscard]] std::string render(const Diagnostic& diagnostic, Color colour = Color::off);

}  // namespace lw
