#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace lw {

/// A stretch of the file that the user edits.
struct Place {
    std::string file;        ///< Empty if no file is at fault.
    std::size_t line = 0;    ///< From 1; 0 stands for the file as a whole.
    std::size_t column = 0;  ///< From 1, in code points.

    /// The line, in three parts around the stretch. A long line is cut short with "...".
    std::string before;
    std::string marked;
    std::string after;
};

/// Something wrong with a level, a script or a playthrough, worded for whoever wrote it.
struct Diagnostic {
    enum class Severity { warning, error };

    /// Another place that has a part in it.
    struct Note {
        std::string message;
        Place place;
    };

    /// What the hint proposes, as an edit: `text` replaces all from the place up to that end.
    struct Fix {
        std::string text;
        std::size_t end_line = 0;
        std::size_t end_column = 0;
    };

    Severity severity = Severity::error;
    std::string code;  ///< Such as "LW0301". A code keeps its meaning; the wording may change.
    std::string message;
    Place place;
    std::string hint;  ///< How to mend it, or empty.
    std::vector<Note> notes;
    std::optional<Fix> fix = {};
};

enum class Color { off, on };

/// Lays a diagnostic out as a compiler would: `file:line:column: error: ...`, the line, a caret and
/// the hint. The result ends with a line break. Control characters of the input are made visible.
[[nodiscard]] std::string render(const Diagnostic& diagnostic, Color colour = Color::off);

}  // namespace lw
