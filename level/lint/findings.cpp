#include "findings.hpp"

#include <charconv>

#include "tokens.hpp"

namespace lw::detail::analysis {
namespace {

/// Of a comment such as `allow LW0801, LW0804: for later`, from after its sign.
std::vector<int> codes_allowed_by(std::string_view comment) {
    constexpr std::string_view verb = "allow ";
    const auto skip = [&](std::string_view characters) {
        comment.remove_prefix(std::min(comment.find_first_not_of(characters), comment.size()));
    };
    std::vector<int> codes;
    skip("#/ \t");
    if (!comment.starts_with(verb)) return codes;
    comment.remove_prefix(verb.size());
    for (skip(", "); comment.starts_with("LW"); skip(", ")) {
        const char* end = std::from_chars(comment.data() + 2, comment.data() + comment.size(),
                                          codes.emplace_back())
                              .ptr;
        comment.remove_prefix(end - comment.data());
    }
    return codes;
}

bool starts_line(std::string_view text, std::size_t at) {
    const std::size_t before = text.substr(0, at).find_last_not_of(" \t");
    return before == std::string_view::npos || text[before] == '\n';
}

}  // namespace

void Findings::read_comments(const ScriptText& script) {
    const std::string_view text = script.text;
    if (text.find("allow ") == std::string_view::npos) return;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t gap_end = at + scan_gap(text.substr(at));
        const std::string_view up_to_token = text.substr(0, gap_end);
        while ((at = up_to_token.find_first_of("#/", at)) != std::string_view::npos) {
            const std::string_view comment =
                up_to_token.substr(at, up_to_token.find('\n', at) - at);
            const Where meant = script.map.where(Span::at(starts_line(text, at) ? gap_end : at));
            // A comment may follow another on its line.
            for (std::size_t sign = 0; sign != std::string_view::npos;
                 sign = comment.find_first_of("#/", comment.find_first_not_of("#/", sign))) {
                for (const int code : codes_allowed_by(comment.substr(sign)))
                    in_scripts_[meant.file].emplace(code, meant.file->line_of(meant.span.begin));
            }
            at += comment.size();
        }
        at = gap_end + std::max<std::size_t>(scan_quoted(text.substr(gap_end)), 1);
    }
}

Findings::Allowed Findings::read_xml_comments(const SourceFile& file) {
    constexpr std::string_view opener = "<!--";
    constexpr std::string_view closer = "-->";
    const std::string_view text = file.text();
    Allowed allowed;
    for (auto at = text.find(opener); at != std::string_view::npos; at = text.find(opener, at)) {
        const std::size_t end = std::min(text.find(closer, at), text.size());
        const std::size_t next = std::min(text.find('<', end), text.size());
        const std::size_t meant = starts_line(text, at) ? next : at;
        for (const int code :
             codes_allowed_by(text.substr(at, end - at).substr(std::min(opener.size(), end - at))))
            allowed.emplace(code, file.line_of(static_cast<std::uint32_t>(meant)));
        at = end;
    }
    return allowed;
}

Report::Entry Findings::add(Code code, Where where, Where statement, std::string message) {
    return add_unless(in_scripts_[statement.file], code, where, statement, std::move(message));
}

Report::Entry Findings::add_for_element(Code code, Where where, Where element,
                                        std::string message) {
    const auto [known, is_new] = in_xml_.try_emplace(element.file);
    if (is_new) known->second = read_xml_comments(*element.file);
    return add_unless(known->second, code, where, element, std::move(message));
}

Report::Entry Findings::add_unless(const Allowed& allowed, Code code, Where where, Where around,
                                   std::string message) {
    const SourceFile& file = *around.file;
    const auto next = allowed.lower_bound({code.number, file.line_of(around.span.begin)});
    const bool is_allowed =
        next != allowed.end() && *next <= std::pair(code.number, file.line_of(around.span.end));
    if (is_allowed || !places_.emplace(code.number, where.file->name(), where.span.begin).second)
        return Report::Entry(nullptr);
    return report_.add(code, where, std::move(message));
}

}  // namespace lw::detail::analysis
