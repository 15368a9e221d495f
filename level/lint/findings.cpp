#include "findings.hpp"

#include <charconv>

#include "tokens.hpp"

namespace lw::detail {
namespace {

std::string_view without_end(std::string_view text, std::string_view characters) {
    return text.substr(0, text.find_last_not_of(characters) + 1);
}

/// In a level, a script's first line follows its tag or its attribute's quote.
bool starts_line(std::string_view before) {
    return before.empty() || before.ends_with('\n') || before.ends_with("script>") ||
           before.ends_with("CDATA[") || before.ends_with("='") || before.ends_with("=\"");
}

}  // namespace

Report::Entry Findings::add(Code code, Where where, Where statement, std::string message) {
    const SourceFile& file = *statement.file;
    const auto [known, is_new] = allowed_.try_emplace(&file);
    if (is_new) known->second = read_comments(file);
    const auto next = known->second.lower_bound({code.number, file.line_of(statement.span.begin)});
    const std::uint32_t end = std::max(where.span.begin, statement.span.end);
    if (next != known->second.end() && *next <= std::pair(code.number, file.line_of(end)))
        return Report::Entry(nullptr);
    return report_.add(code, where, std::move(message));
}

Findings::Allowed Findings::read_comments(const SourceFile& file) {
    constexpr std::string_view verb = "allow ";
    const std::string_view text = file.text();
    Allowed allowed;
    std::size_t next_statement = 0;
    for (auto at = text.find(verb); at != std::string_view::npos; at = text.find(verb, at + 1)) {
        const std::string_view before = without_end(text.substr(0, at), " \t");
        if (!before.ends_with('#') && !before.ends_with("//")) continue;
        const std::string_view code_before = without_end(before, "#/");
        std::size_t meant = at;
        if (starts_line(without_end(code_before, " \t"))) {
            if (next_statement < at)
                next_statement = code_before.size() + scan_gap(text.substr(code_before.size()));
            meant = next_statement;
        }
        for (auto code = text.find_first_not_of(", ", at + verb.size());
             code != std::string_view::npos && text.substr(code).starts_with("LW");) {
            int number = 0;
            const char* end =
                std::from_chars(&text[code] + 2, text.data() + text.size(), number).ptr;
            allowed.emplace(number, file.line_of(static_cast<std::uint32_t>(meant)));
            code = text.find_first_not_of(", ", end - text.data());
        }
    }
    return allowed;
}

}  // namespace lw::detail
