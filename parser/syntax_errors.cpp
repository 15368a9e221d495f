#include "syntax_errors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "characters.hpp"
#include "tokens.hpp"

namespace lw::detail {
namespace {

constexpr std::string_view opening_brackets = "([{<";
constexpr std::string_view closing_brackets = ")]}>";

std::size_t scan_sign(std::string_view text) {
    constexpr std::array pairs{"<-", "->", "::", "==", "!=", "<=", ">=", "&&", "||"};
    if (std::find(pairs.begin(), pairs.end(), text.substr(0, 2)) != pairs.end()) return 2;
    return text.substr(0, 1).find_first_of("()[]{}<>+-*/%~!?:;,.=") == 0 ? 1 : 0;
}

std::size_t scan_token(std::string_view text) {
    for (const auto scan : {scan_word, scan_quoted, scan_name, scan_parameter, scan_sign}) {
        if (const std::size_t size = scan(text); size != 0) return size;
    }
    return 0;
}

std::string stray_character_hint(char32_t stray) {
    if (is_curly_quote(stray) || stray == U'\'' || stray == U'`') {
        return "text goes between straight double quotes: \"like this\"";
    }
    if (is_dash(stray)) return "write a plain `-`; word processors like to replace it";
    switch (stray) {
        case U'\u00A0': return "type a plain space; web pages and word processors bring these in";
        case U'&': return "write `and` or `&&`";
        case U'|': return "write `or` or `||`";
        case U'@': return "a component's name follows at once: `@Door`, or `@\"Front Door\"`";
        case U'$': return "a parameter is written `$NAME$`; as text, `$` needs quotes";
        default: return "delete it, or put it between quotes if it is text";
    }
}

std::string name_character(char32_t stray) {
    const auto number = fmt::format("U+{:04X}", std::uint32_t{stray});
    if (is_control(stray) || display_width(stray) == 0)
        return "an invisible character, " + number + ',';
    if (stray < 0x80) return ticked(to_utf8(stray));
    const char* kind = "the character";
    if (is_curly_quote(stray)) kind = "the curly quote";
    if (stray == U'\u00A0') kind = "the no-break space";
    if (is_dash(stray)) kind = "the dash";
    return fmt::format("{} `{}` ({})", kind, to_utf8(stray), number);
}

/// Words one error. It tells slips apart by the tokens on either side of where the grammar stopped.
class Explainer {
public:
    Explainer(const SyntaxError& error, const ScriptText& script, Report& report)
        : error_(error),
          script_(script),
          report_(report),
          rest_(std::string_view(script.text).substr(error.offset)),
          found_span_(Span::at(error.offset, scan_token(rest_))),
          found_(found_span_.in(script.text)),
          previous_(error.previous_token.in(script.text)) {}

    void run() {
        auto entry = starts_with_stray_character(rest_)
                         ? report_stray_character(rest_, script_.map.where(found_span_), report_)
                         : describe();
        const auto& text = error_.multi_line_text;
        if (text && !has_line_break({text->end, found_span_.begin})) {
            entry.note(script_.map.where(*text),
                       "this text runs on to that line; is its closing quote missing?");
        }
    }

private:
    Report::Entry describe() {
        switch (error_.expected) {
            case Expected::value:
                return error_.offset == error_.statement_start ? stray_token() : missing_value();
            case Expected::closing_bracket: return unclosed_bracket();
            case Expected::colon:
                return add(code::incomplete_conditional, *error_.opener, "this `?` has no `:`")
                    .hint(
                        "write `condition ? this : that`; to send nothing otherwise, write "
                        "`on(when(condition, condition), this)`");
            case Expected::double_colon: return not_a_statement();
            case Expected::arrow: return missing_arrow();
            case Expected::no_comparison:
                return add(code::chained_comparison, found_span_, "comparisons do not chain")
                    .hint("join two of them with `and`: `a < b and b < c`");
            case Expected::no_arrow: break;
        }
        return add(code::second_arrow, found_span_, "`<-` after a value is read as a pipe's arrow")
            .hint("to compare with a negative number, put a space in: `a < -5`")
            .fix("< -");
    }

    Report::Entry missing_value() {
        if (found_is_further_down()) {
            return add(code::missing_value, error_.previous_token,
                       fmt::format("a value is missing after {}", ticked(previous_)));
        }
        auto entry = add(code::missing_value, found_span_,
                         fmt::format("expected a value after {}, but found {}", ticked(previous_),
                                     ticked(found_)));
        if (found_ == "not" && previous_ != "." && previous_ != "::") {
            return entry.hint("put it in parentheses: `(not x)`");
        }
        if (is_keyword(found_)) {
            return entry.hint(fmt::format("`{0}` is a keyword; as text it is `\"{0}\"`", found_))
                .fix(fmt::format("\"{}\"", found_));
        }
        if (found_ == ".") return entry.hint("a number starts with a digit: `0.5`");
        return entry;
    }

    /// The statement before it was complete, and this token neither continues it nor starts one.
    Report::Entry stray_token() {
        if (found_.find_first_of(closing_brackets.substr(0, 3)) == 0) {
            return add(code::unmatched_bracket, found_span_,
                       fmt::format("this {} closes nothing", ticked(found_)));
        }
        if (found_ == ":")
            return add(code::incomplete_conditional, found_span_, "this `:` has no `?`");
        auto entry = add(code::incomplete_statement, found_span_,
                         fmt::format("{} does not belong here", ticked(found_)));
        if (found_ == "=") return entry.hint("to compare, write `==`").fix("==");
        if (found_ == ",")
            return entry.hint("decimals are written with a point, and text in quotes");
        if (found_ != "::" && found_ != "->") return entry.hint(std::string(statement_forms));
        if (previous_.empty() || previous_ == ";")
            return entry.hint("name the target: `@Door::open`");
        if (starts_its_line(error_.previous_token.begin)) {
            return entry.hint(fmt::format("the line above is unfinished, so {} is read as its end",
                                          ticked(previous_)));
        }
        return entry.hint("`::` names an input; an output is read with a dot: `@Button.state`");
    }

    Report::Entry unclosed_bracket() {
        const std::string_view opening = error_.opener->in(script_.text);
        const char closing = closing_brackets[opening_brackets.find(opening)];
        if (const Span arrow = Span::at(error_.opener->begin, 2); arrow.in(script_.text) == "<-") {
            return add(code::missing_value, arrow, "a channel or value is missing before this `<-`")
                .hint(R"(a channel that is called `not` needs quotes: `::"not"`)");
        }
        if (found_is_further_down() && found_.find_first_of(closing_brackets) != 0) {
            return add(code::unmatched_bracket, *error_.opener,
                       fmt::format("this `{}` is never closed", opening))
                .hint(fmt::format("add `{}` where it should end", closing));
        }
        return add(code::unmatched_bracket, found_span_,
                   fmt::format("expected `{}`, but found {}", closing, ticked(found_)))
            .hint(found_ == "=" ? "to compare, write `==`" : "")
            .note(script_.map.where(*error_.opener), "the bracket opens here");
    }

    Report::Entry not_a_statement() {
        const Span head = {static_cast<std::uint32_t>(error_.statement_start),
                           error_.previous_token.end};
        const std::string_view head_text = head.in(script_.text);
        if (!starts_its_line(head.begin) && found_is_further_down()) {
            return add(code::incomplete_statement, head,
                       fmt::format("{} is left over after the statement", ticked(head_text)))
                .hint("is an operator missing? Text with spaces needs quotes: \"like this\"");
        }
        auto entry = add(code::incomplete_statement, found_is_further_down() ? head : found_span_,
                         fmt::format("expected `::` and an input after {}", ticked(head_text)));
        if (head_text == previous_ && previous_.starts_with('@') && scan_word(found_) != 0 &&
            !found_is_further_down()) {
            return entry.hint(fmt::format("a name with spaces needs quotes: `@\"{} {}\"`",
                                          shortened(previous_.substr(1)), shortened(found_)));
        }
        if (found_ == "<-" && head_text.find('.') != std::string_view::npos) {
            return entry.hint("a dot reads an output; an input is named with `::`: `@Door::open`");
        }
        return entry.hint(std::string(statement_forms));
    }

    Report::Entry missing_arrow() {
        return add(code::incomplete_statement,
                   found_is_further_down() ? error_.previous_token : found_span_,
                   fmt::format("expected `<-` after {}", ticked(previous_)))
            .hint(std::string(statement_forms));
    }

    [[nodiscard]] bool has_line_break(Span span) const {
        return span.in(script_.text).find('\n') != std::string_view::npos;
    }

    [[nodiscard]] bool found_is_further_down() const {
        return rest_.empty() || has_line_break({error_.previous_token.end, found_span_.begin});
    }

    [[nodiscard]] bool starts_its_line(std::size_t offset) const {
        const std::string_view before = std::string_view(script_.text).substr(0, offset);
        const std::string_view indent = before.substr(before.rfind('\n') + 1);
        return scan_inline_space(indent) == indent.size();
    }

    Report::Entry add(Code code, Span span, std::string message) {
        return report_.add(code, script_.map.where(span), std::move(message));
    }

    static constexpr std::string_view statement_forms =
        "a statement is a pipe, `@Target::input <- value`, or a variable, `name = value`";

    const SyntaxError& error_;
    const ScriptText& script_;
    Report& report_;
    std::string_view rest_;
    Span found_span_;
    std::string_view found_;
    std::string_view previous_;
};

bool looks_like_statement(std::string_view text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    if (line.find("::") != std::string_view::npos || line.find("->") != std::string_view::npos) {
        return true;
    }
    const std::string_view after_word = line.substr(scan_word(line));
    const std::string_view sign = after_word.substr(scan_inline_space(after_word));
    return sign.starts_with('=') && !sign.starts_with("==");
}

}  // namespace

void explain(const SyntaxError& error, const ScriptText& script, Report& report) {
    Explainer(error, script, report).run();
}

std::size_t next_statement(const SyntaxError& error, std::string_view text) {
    std::size_t at =
        error.offset == error.statement_start ? error.offset : error.previous_token.end;
    while (true) {
        const std::string_view gap = text.substr(at, scan_gap(text.substr(at)));
        at += gap.size();
        const std::string_view rest = text.substr(at);
        if (rest.empty()) return at;
        if (rest.starts_with(';')) return at + 1;
        const std::size_t token = scan_token(rest);
        if (token == 0 && rest.starts_with('"')) {
            // No later quote closes it, so it was meant to end on its line.
            at = std::min(text.find('\n', at), text.size());
            continue;
        }
        if (token != 0 && gap.find('\n') != std::string_view::npos && looks_like_statement(rest)) {
            return at;
        }
        at += token != 0 ? token : first_character(rest).size;
    }
}

bool starts_with_stray_character(std::string_view text) {
    return !text.empty() && scan_token(text) == 0;
}

Report::Entry report_stray_character(std::string_view text, Where where, Report& report) {
    const Character stray = first_character(text);
    where.span = Span::at(where.span.begin, stray.size);
    if (text.starts_with('"') || text.starts_with("@\"")) {
        return report.add(code::open_quote, where, "this quote is never closed")
            .hint(
                line_has_curly_quote(text)
                    ? R"(a curly quote does not end it: write `"`)"
                    : R"(end the text with `"`; a quote inside it is `\"`, and a backslash `\\`)");
    }
    return report
        .add(code::unexpected_character, where,
             fmt::format("{} has no meaning here", name_character(stray.code_point)))
        .hint(stray_character_hint(stray.code_point));
}

void explain_rest_of_condition(std::size_t offset, const ScriptText& script, Report& report) {
    const std::string_view rest = std::string_view(script.text).substr(offset);
    const std::string_view found = rest.substr(0, rest.find_first_of(" \t"));
    const Where where = script.map.where(Span::at(offset, found.size()));
    if (starts_with_stray_character(rest)) return void(report_stray_character(rest, where, report));
    auto entry = report.add(code::bad_move, where,
                            "expected the end of the condition, but found " + ticked(found));
    if (found.starts_with('=')) return void(entry.hint("compare with `==`"));
    entry.hint(found == "takes" ? "`takes` goes before `if`"
                                : "join two conditions with `and` or `or`");
}

}  // namespace lw::detail
