#pragma once

#include <optional>

#include "report.hpp"

namespace lw::detail {

/// What the grammar needed where it stopped.
enum class Expected {
    value,
    closing_bracket,
    colon,
    double_colon,
    arrow,
    no_comparison,
    no_arrow,
};

struct SyntaxError {
    Expected expected;
    std::size_t offset;           ///< Of the token that was found instead.
    std::size_t statement_start;  ///< Equal to `offset` if that token starts a statement.
    Span previous_token;
    std::optional<Span> opener;           ///< The bracket or `?` that waits for its other half.
    std::optional<Span> multi_line_text;  ///< The latest, since it may lack its closing quote.
};

void explain(const SyntaxError& error, const ScriptText& script, Report& report);

/// For text that follows a whole expression, from `offset` on.
void explain_rest_of_condition(std::size_t offset, const ScriptText& script, Report& report);

/// Where parsing should go on after the error so as to find other faults, but no echoes of it.
std::size_t next_statement(const SyntaxError& error, std::string_view text);

/// Whether no token can start as the text does: with a curly quote, say, or a `"` left open.
bool starts_with_stray_character(std::string_view text);
Report::Entry report_stray_character(std::string_view text, Where where, Report& report);

}  // namespace lw::detail
