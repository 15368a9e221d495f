#include "xml_mender.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "characters.hpp"

namespace lw::detail {
namespace {

constexpr std::size_t npos = std::string_view::npos;

/// Thrown once a fault has been reported.
struct Malformed {};

/// As in `"a” min=“1"`, where two values have run together: the last curly quote opens a value.
bool swallows_attribute(std::string_view value) {
    if (value.find('=') == npos) return false;
    std::size_t curly_quotes = 0;
    bool follows_equals = false;
    bool opens_value = false;
    while (!value.empty()) {
        const Character next = first_character(value);
        if (is_curly_quote(next.code_point)) {
            ++curly_quotes;
            opens_value = follows_equals;
        }
        if (!is_space(next.code_point)) follows_equals = next.code_point == U'=';
        value.remove_prefix(next.size);
    }
    return opens_value && curly_quotes % 2 == 0;
}

class Mender {
public:
    Mender(const SourceFile& file, const Limits& limits, Report& report)
        : file_(file), text_(file.text()), limits_(limits), report_(report) {}

    MendedXml run() {
        out_.text.reserve(text_.size());
        bool is_understood = true;
        while (is_understood && pass_text()) is_understood = pass_markup();
        if (is_understood && !open_.empty()) {
            fail(code::malformed_xml, open_.back(),
                 fmt::format("the file ends before `</{}>`", shortened(open_.back().in(text_))),
                 "close this element; if you did, the file has been cut short");
        }
        copy_up_to(text_.size());
        return std::move(out_);
    }

private:
    /// False at the end of the file.
    bool pass_text() {
        const std::size_t begin = std::exchange(at_, text_.find('<', at_));
        if (at_ != npos) refuse_declared_entities(Span::at(begin, at_ - begin));
        return at_ != npos;
    }

    bool pass_markup() {
        if (const Section* section = section_at(text_.substr(at_)))
            return (at_ = section->end_in(text_, at_)) != npos;
        if (next_is("<!DOCTYPE") && open_.empty()) return blank_document_type();
        // pugixml names the fault.
        if (next_is("<!")) return false;
        return next_is("</") ? pass_end_tag() : pass_start_tag();
    }

    bool blank_document_type() {
        const std::size_t begin = at_;
        std::size_t depth = 0;
        bool lists_attributes = false;
        do {
            if (const Section* section = section_at(text_.substr(at_))) {
                at_ = section->end_in(text_, at_);
                continue;
            }
            const char next = text_[at_];
            if (next == '<') lists_attributes = next_is("<!ATTLIST");
            if (next_is("<!ENTITY")) entities_.insert(name_at(skip_spaces(at_ + 8)).in(text_));
            const bool is_quote = next == '"' || next == '\'';
            if (is_quote && lists_attributes) {
                fail(code::malformed_xml, Span::at(at_, 1),
                     "a default that `<!ATTLIST>` declares is not read",
                     "write the attribute on each element, or use a prefab");
            }
            // Outside any declaration, these name another file of declarations.
            may_have_any_entity_ |= depth == 1 && (is_quote || next == '%');
            depth = depth + (next == '<' ? 1 : 0) - (next == '>' ? 1 : 0);
            at_ = 1 + (is_quote ? std::min(text_.find(next, at_ + 1), text_.size()) : at_);
        } while (depth > 0 && at_ < text_.size());
        if (depth > 0) {
            fail(code::malformed_xml, Span::at(begin, 9), "this declaration never ends",
                 "end it with `>`, after the `]` if it has a `[`");
        }
        blank_from(begin);
        return true;
    }

    /// They are not expanded, since a few lines of them can make gigabytes, or read another file.
    void refuse_declared_entities(Span raw) {
        if (entities_.empty() && !may_have_any_entity_) return;
        const std::string_view text = text_.substr(0, raw.end);
        for (auto at = text.find('&', raw.begin); at != npos; at = text.find('&', at + 1)) {
            const std::string_view name = name_at(at + 1).in(text_);
            const bool is_reference = !name.empty() && text_.substr(at + 1 + name.size(), 1) == ";";
            const bool is_declared =
                entities_.contains(name) || (may_have_any_entity_ && text[at - 1] != '&');
            if (!is_reference || !is_declared || starts_with_known_entity(text.substr(at)))
                continue;
            fail(code::malformed_xml, Span::at(at, name.size() + 2),
                 fmt::format("the entity `&{};` is not read: only XML's own five are",
                             shortened(name)),
                 "write its text here, or make it a prefab's parameter");
        }
    }

    bool pass_start_tag() {
        const Span name = name_at(at_ + 1);
        if (name.begin == name.end) return false;
        if (open_.size() == limits_.nesting) {
            fail(code::nested_too_deep, name,
                 fmt::format("elements are nested deeper than the limit of {}", limits_.nesting),
                 limit_hint("close them", "nesting"));
        }
        at_ = name.end;
        const bool is_script = name.in(text_) == "script";
        if (!pass_attributes(is_script)) return false;
        if (next_is("/>")) return true;
        open_.push_back(name);
        ++at_;
        if (is_script) blank_script_text(name);
        return true;
    }

    bool pass_attributes(bool is_script) {
        std::optional<Span> value;
        while (true) {
            const bool follows_at_once = skip_spaces(at_) == at_;
            at_ = skip_spaces(at_);
            if (next_is(">") || next_is("/>")) return true;
            const std::size_t quote = opening_quote();
            if (quote == npos) {
                const bool is_suspect =
                    value && at_ < text_.size() && (follows_at_once || is_script);
                if (is_suspect) blame_quotes(*value);
                return false;
            }
            if (follows_at_once) add_space();
            const std::size_t end = text_.find(text_[quote], quote + 1);
            if (end == npos && is_script && value) blame_quotes(*value);
            if (end == npos) fail_open_quote(quote);
            value = Span::at(quote, end + 1 - quote);
            if (!is_script && swallows_attribute(value->in(text_))) fail_open_quote(quote);
            refuse_declared_entities(*value);
            at_ = end + 1;
        }
    }

    /// Of the value, if `name=` comes next.
    [[nodiscard]] std::size_t opening_quote() const {
        const Span name = name_at(at_);
        const std::size_t equals = skip_spaces(name.end);
        if (name.begin == name.end || text_.substr(equals, 1) != "=") return npos;
        const std::size_t quote = skip_spaces(equals + 1);
        return text_.substr(quote, 1).find_first_of("\"'") == 0 ? quote : npos;
    }

    /// What follows the value makes no sense, so its last quote was not meant to end it.
    [[noreturn]] void blame_quotes(Span value) {
        const std::string_view quoted = value.in(text_);
        const bool ends_at_next_attribute =
            quoted.size() > 3 && quoted[quoted.size() - 2] == '=' &&
            !is_space(first_character(quoted.substr(quoted.size() - 3)).code_point);
        if (ends_at_next_attribute) fail_open_quote(value.begin);
        const char quote = quoted.front();
        report_
            .add(code::attribute_cut_short, {&file_, Span::at(value.end - 1, 1)},
                 fmt::format("this `{}` ends the attribute too early", quote))
            .hint(fmt::format("write it as `{}`; a script can also go between `<script>` and "
                              "`</script>`, where nothing needs escaping",
                              quote == '"' ? "&quot;" : "&apos;"))
            .note({&file_, Span::at(value.begin, 1)}, "the attribute starts here");
        throw Malformed{};
    }

    [[noreturn]] void fail_open_quote(std::size_t quote) {
        fail(code::malformed_xml, Span::at(quote, 1), "this quote is never closed",
             fmt::format("end the value with `{}`; {}", text_[quote],
                         line_has_curly_quote(text_.substr(quote))
                             ? "a curly quote does not end it"
                             : "if you did, the file has been cut short"));
    }

    bool pass_end_tag() {
        const Span name = name_at(at_ + 2);
        if (name.end == text_.size()) return false;
        const std::string found = shortened(name.in(text_));
        if (open_.empty()) {
            fail(code::malformed_xml, name, fmt::format("`</{}>` closes nothing", found), "");
        }
        if (open_.back().in(text_) != name.in(text_)) {
            report_
                .add(code::malformed_xml, {&file_, name},
                     fmt::format("expected `</{}>`, but found `</{}>`",
                                 shortened(open_.back().in(text_)), found))
                .hint("an element with nothing inside it ends in `/>`")
                .note({&file_, open_.back()}, "this element is still open");
            throw Malformed{};
        }
        open_.pop_back();
        at_ = name.end;
        return true;
    }

    void blank_script_text(Span element) {
        const std::size_t begin = at_;
        TextPieces& pieces = out_.script_texts[element.begin];
        const auto end = split_script(file_, element, begin, pieces, report_);
        if (!end) throw Malformed{};
        for (const TextPiece& piece : pieces) {
            if (!piece.is_cdata) refuse_declared_entities(piece.span);
        }
        at_ = *end;
        if (at_ != npos) blank_from(begin);
    }

    void blank_from(std::size_t begin) {
        copy_up_to(begin);
        out_.text.append(at_ - begin, ' ');
        copied_ = at_;
    }

    [[nodiscard]] bool next_is(std::string_view markup) const {
        return text_.substr(at_).starts_with(markup);
    }

    [[nodiscard]] std::size_t skip_spaces(std::size_t from) const {
        return std::min(text_.find_first_not_of(xml_spaces, from), text_.size());
    }

    [[nodiscard]] Span name_at(std::size_t begin) const {
        const auto starts_name = [](unsigned char byte) {
            return byte >= 0x80 || byte == '_' || byte == ':' ||
                   ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z');
        };
        std::size_t end = begin;
        for (; end < text_.size(); ++end) {
            const char byte = text_[end];
            const bool continues_name = is_digit(byte) || byte == '-' || byte == '.';
            if (!starts_name(byte) && (end == begin || !continues_name)) break;
        }
        return Span::at(begin, end - begin);
    }

    void add_space() {
        copy_up_to(at_);
        out_.added_spaces.push_back(static_cast<std::uint32_t>(out_.text.size()));
        out_.text += ' ';
    }

    void copy_up_to(std::size_t end) {
        out_.text += text_.substr(copied_, end - copied_);
        copied_ = end;
    }

    [[noreturn]] void fail(Code code, Span span, std::string message, std::string hint) {
        report_.add(code, {&file_, span}, std::move(message)).hint(std::move(hint));
        throw Malformed{};
    }

    const SourceFile& file_;
    std::string_view text_;
    const Limits& limits_;
    Report& report_;

    MendedXml out_;
    std::size_t at_ = 0;
    std::size_t copied_ = 0;
    std::vector<Span> open_;               ///< The names of the elements that are.
    std::set<std::string_view> entities_;  ///< That the document type declares.
    bool may_have_any_entity_ = false;
};

}  // namespace

std::uint32_t MendedXml::file_offset(std::size_t offset) const {
    const auto added = std::lower_bound(added_spaces.begin(), added_spaces.end(), offset);
    return static_cast<std::uint32_t>(offset -
                                      static_cast<std::size_t>(added - added_spaces.begin()));
}

std::optional<MendedXml> mend_xml(const SourceFile& file, const Limits& limits, Report& report) {
    try {
        return Mender(file, limits, report).run();
    } catch (const Malformed&) {
        return std::nullopt;
    }
}

}  // namespace lw::detail
