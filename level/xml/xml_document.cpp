#include "xml_document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "characters.hpp"
#include "syntax_errors.hpp"

namespace lw::detail {
namespace {

constexpr std::string_view level_form =
    "a level is one `<level>` element that holds everything else";

std::pair<const char*, const char*> message_and_hint(pugi::xml_parse_status status) {
    switch (status) {
        case pugi::status_unrecognized_tag:
            return {"this `<` starts no tag",
                    "a tag's name starts with a letter; a script belongs inside `<script>`"};
        case pugi::status_bad_start_element:
        case pugi::status_bad_attribute:
            return {"this tag is broken",
                    R"(write it like `<door name="Gate" speed="2"/>`, with straight quotes)"};
        case pugi::status_bad_end_element: return {"this closing tag is broken", "end it with `>`"};
        case pugi::status_bad_comment: return {"a comment is broken", "write `<!-- like this -->`"};
        default: return {"this is not XML", ""};
    }
}

std::size_t find_unquoted(std::string_view tag, std::string_view wanted) {
    for (std::size_t at = 0; at < tag.size(); ++at) {
        if (tag.substr(at).starts_with(wanted)) return at;
        if (tag[at] == '"' || tag[at] == '\'') at = std::min(tag.find(tag[at], at + 1), tag.size());
    }
    return std::string_view::npos;
}

}  // namespace

XmlDocument::XmlDocument(const SourceFile& file, const Limits& limits, Report& report)
    : file_(file) {
    auto mended = mend_xml(file, limits, report);
    if (!mended) return;
    mended_ = std::move(*mended);
    mended_.text += '\n';  // pugixml overwrites the last byte.

    // In place and undecoded, a pointer into the text is also a position. As a fragment, text
    // outside the root is kept, and so can be reported.
    constexpr unsigned flags = pugi::parse_minimal | pugi::parse_cdata | pugi::parse_fragment;
    const auto result = document_.load_buffer_inplace(mended_.text.data(), mended_.text.size(),
                                                      flags, pugi::encoding_utf8);
    if (!result) {
        report_parse_error(result, report);
        return;
    }
    find_root(report);
    check_attributes(report);
}

Span XmlDocument::span(const char* text) const {
    const std::size_t begin =
        mended_.file_offset(static_cast<std::size_t>(text - mended_.text.data()));
    return Span::at(begin, std::min(std::strlen(text), file_.text().size() - begin));
}

TextPieces XmlDocument::text_of(pugi::xml_node element) const {
    const std::uint32_t name = span(element.name()).begin;
    if (const auto script = mended_.script_texts.find(name); script != mended_.script_texts.end())
        return script->second;
    // pugixml drops a text that is only spaces, even between two others.
    const std::size_t tag_end = name + find_unquoted(file_.text().substr(name), ">");
    return file_.text()[tag_end - 1] == '/' ? TextPieces() : split_text(file_, tag_end + 1);
}

void XmlDocument::report_parse_error(const pugi::xml_parse_result& result, Report& report) const {
    const std::string_view text = file_.text();
    std::size_t at = mended_.file_offset(static_cast<std::size_t>(result.offset));
    const std::size_t last = text.find_last_not_of(xml_spaces);
    if (at > last) {
        report
            .add(code::malformed_xml, {&file_, Span::at(last + 1)},
                 "the file ends in the middle of a tag or comment")
            .hint("has it been cut short?");
        return;
    }
    if (result.status == pugi::status_unrecognized_tag) at = text.rfind('<', at - 1);
    while (continues_character(text[at])) --at;

    const Character found = first_character(text.substr(at));
    const Where where{&file_, Span::at(at, found.size)};
    // pugixml takes a no-break space for a part of a name, and stumbles later.
    const std::size_t tag = std::min(text.rfind('<', at), at);
    const std::size_t odd_space = find_unquoted(text.substr(tag, at + 2 - tag), "\u00A0");
    if (is_curly_quote(found.code_point)) {
        report_stray_character(text.substr(at), where, report);
    } else if (odd_space != std::string_view::npos) {
        report_stray_character(text.substr(tag + odd_space), {&file_, Span::at(tag + odd_space)},
                               report);
    } else {
        const auto [message, hint] = message_and_hint(result.status);
        report.add(code::malformed_xml, where, message).hint(hint);
    }
}

void XmlDocument::find_root(Report& report) {
    for (const pugi::xml_node node : document_.children()) {
        const std::string_view tag = node.name();
        const bool is_element = node.type() == pugi::node_element;
        if (is_element && root_.empty() &&
            (tag == "level" || tag == "prefab" || tag == "prefabs")) {
            root_ = node;
            continue;
        }
        const char* culprit =
            is_element ? node.name() : node.value() + std::strspn(node.value(), " \t\n");
        auto entry = report.add(
            code::not_a_level, where(culprit),
            root_.empty() ? "expected `<level>` here" : "this comes after the end of the level");
        entry.hint(std::string(level_form) +
                   (is_element ? "" : "; a script's file ends in `.script`"));
        return;
    }
    if (root_.empty()) {
        report.add(code::not_a_level, {&file_, {}}, "there is no level in this file")
            .hint(std::string(level_form));
    }
}

void XmlDocument::check_attributes(Report& report) {
    std::vector<std::string_view> names;
    const auto check = [&](pugi::xml_node element) {
        names.clear();
        for (const auto attribute : element.attributes()) names.emplace_back(attribute.name());
        std::sort(names.begin(), names.end(),
                  [](auto a, auto b) { return std::pair(a, a.data()) < std::pair(b, b.data()); });
        if (const auto twin = std::adjacent_find(names.begin(), names.end()); twin != names.end()) {
            report
                .add(code::repeated_attribute, where(twin[1].data()),
                     fmt::format("the attribute {} is given twice", ticked(*twin)))
                .hint("delete one of them");
        }
        return report.has_enough_errors();
    };
    document_.find_node(check);
}

}  // namespace lw::detail
