#include "xml_text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <utility>

#include "characters.hpp"

namespace lw::detail {
namespace {

struct Entity {
    std::size_t size;
    char32_t code_point;  ///< 0 if there is no such character.
};

std::optional<Entity> entity_at(std::string_view text) {
    constexpr std::array<std::pair<std::string_view, char32_t>, 5> named{
        {{"&lt;", U'<'}, {"&gt;", U'>'}, {"&amp;", U'&'}, {"&quot;", U'"'}, {"&apos;", U'\''}}};
    for (const auto& [spelling, code_point] : named) {
        if (text.starts_with(spelling)) return Entity{spelling.size(), code_point};
    }
    if (!text.starts_with("&#")) return std::nullopt;

    const bool is_hex = text.starts_with("&#x") || text.starts_with("&#X");
    const char* digits = text.data() + (is_hex ? 3 : 2);
    std::uint32_t number = 0;
    const char* end =
        std::from_chars(digits, text.data() + text.size(), number, is_hex ? 16 : 10).ptr;
    const auto size = static_cast<std::size_t>(end - text.data());
    if (end == digits || !text.substr(size).starts_with(';')) return std::nullopt;
    const bool exists = number <= 0x10FFFF && (number < 0xD800 || number > 0xDFFF);
    return Entity{size + 1, exists ? number : 0};
}

/// `map`, if there is one, learns where each piece came from.
void append_decoded(const SourceFile& file, Span raw, std::string& text, SourceMap* map,
                    Report& report) {
    const std::string_view source = file.text().substr(0, raw.end);
    if (map != nullptr) map->align(text.size(), raw.begin);
    std::size_t copied = raw.begin;
    for (std::size_t at = source.find('&', copied); at != std::string_view::npos;
         at = source.find('&', at + 1)) {
        const auto entity = entity_at(source.substr(at));
        if (!entity) continue;
        if (entity->code_point == 0) {
            report
                .add(code::bad_character_reference, {&file, Span::at(at, entity->size)},
                     ticked(source.substr(at, entity->size)) + " is no character")
                .hint("if you mean it as text, write `&amp;` for the `&`");
        }
        text += source.substr(copied, at - copied);
        text += to_utf8(entity->code_point == 0 ? U' ' : entity->code_point);
        copied = at + entity->size;
        if (map != nullptr) map->align(text.size(), copied);
    }
    text += source.substr(copied);
}

/// Follows a script, to know whether it has reached quoted text or a comment of its own.
class ScriptContext {
public:
    void read(std::string_view text, bool is_cdata) {
        while (!text.empty()) {
            const auto entity = !is_cdata && text.front() == '&' ? entity_at(text) : std::nullopt;
            read(entity ? entity->code_point : static_cast<unsigned char>(text.front()));
            text.remove_prefix(entity ? entity->size : 1);
        }
    }

    [[nodiscard]] bool is_in_code() const { return ends_with_ == 0; }

private:
    void read(char32_t next) {
        const char32_t last = std::exchange(last_, next);
        if (ends_with_ == U'"' && last == U'\\') {
            last_ = 0;
        } else if (next == ends_with_) {
            ends_with_ = 0;
        } else if (is_in_code() && next == U'"') {
            ends_with_ = U'"';
        } else if (is_in_code() && (next == U'#' || (next == U'/' && last == U'/'))) {
            ends_with_ = U'\n';
        }
    }

    char32_t last_ = 0;
    char32_t ends_with_ = 0;
};

/// `tag` is such as "</script".
bool starts_with_tag(std::string_view text, std::string_view tag) {
    return text.starts_with(tag) && text.substr(tag.size(), 1).find_first_not_of(" \t\n>") != 0;
}

/// Only at the start of a line, since `<script>` is also a script's way to write `{script}`.
bool starts_another_script(std::string_view text, std::size_t at) {
    return starts_with_tag(text.substr(at), "<script") &&
           text[text.find_last_not_of(" \t", at - 1)] == '\n';
}

TextPiece inside_of_cdata(std::size_t begin, std::size_t end) {
    begin += xml_cdata.opener.size();
    return {Span::at(begin, end - xml_cdata.closer.size() - begin), true};
}

void report_open_section(const SourceFile& file, const Section& section, std::size_t at,
                         Report& report) {
    const bool is_cdata = section.opener == xml_cdata.opener;
    report
        .add(code::malformed_xml, {&file, Span::at(at, section.opener.size())},
             is_cdata ? "this CDATA section never ends" : "this comment never ends")
        .hint(is_cdata ? "end it with `]]>`"
                       : "end it with `-->`, or start a comment of one line with `#`");
}

}  // namespace

std::size_t Section::end_in(std::string_view text, std::size_t at) const {
    const std::size_t found = text.find(closer, at + opener.size());
    return found == std::string_view::npos ? found : found + closer.size();
}

const Section* section_at(std::string_view text) {
    for (const Section* section : {&xml_comment, &xml_cdata, &xml_instruction}) {
        if (text.starts_with(section->opener)) return section;
    }
    return nullptr;
}

TextPieces split_text(const SourceFile& file, std::size_t begin) {
    const std::string_view text = file.text();
    TextPieces pieces;
    for (std::size_t at = 0; (at = text.find('<', begin)) != std::string_view::npos;) {
        pieces.push_back({Span::at(begin, at - begin)});
        const Section* section = section_at(text.substr(at));
        if (section == nullptr) break;
        begin = section->end_in(text, at);
        if (section == &xml_cdata) pieces.push_back(inside_of_cdata(at, begin));
    }
    return pieces;
}

std::optional<std::size_t> split_script(const SourceFile& file, Span name, std::size_t begin,
                                        TextPieces& pieces, Report& report) {
    const std::string_view text = file.text();
    ScriptContext context;
    for (std::size_t read = begin, at = text.find('<', begin); at != std::string_view::npos;
         at = text.find('<', std::max(at + 1, begin))) {
        context.read(text.substr(read, at - read), false);
        read = at;
        if (starts_with_tag(text.substr(at), "</script")) {
            pieces.push_back({Span::at(begin, at - begin)});
            return at;
        }
        if (context.is_in_code() && starts_another_script(text, at)) {
            report
                .add(code::malformed_xml, {&file, name},
                     "this script is still open where the next begins")
                .hint("end it with `</script>`");
            return std::nullopt;
        }
        const Section* section = section_at(text.substr(at));
        if (section != &xml_cdata && (section != &xml_comment || !context.is_in_code())) continue;
        pieces.push_back({Span::at(begin, at - begin)});
        read = begin = section->end_in(text, at);
        if (begin == std::string_view::npos) {
            report_open_section(file, *section, at, report);
            return std::nullopt;
        }
        if (section == &xml_cdata)
            context.read(pieces.emplace_back(inside_of_cdata(at, begin)).span.in(text), true);
    }
    return std::string_view::npos;
}

void trim_pieces(const SourceFile& file, TextPieces& pieces) {
    const auto text_of = [&](const TextPiece& piece) { return piece.span.in(file.text()); };
    const auto is_blank = [&](const TextPiece& piece) {
        return text_of(piece).find_first_not_of(xml_spaces) == std::string_view::npos;
    };
    while (!pieces.empty() && is_blank(pieces.back())) pieces.pop_back();
    pieces.erase(pieces.begin(), std::ranges::find_if_not(pieces, is_blank));
    if (pieces.empty()) return;
    Span& first = pieces.front().span;
    first.begin =
        static_cast<std::uint32_t>(file.text().find_first_not_of(xml_spaces, first.begin));
    Span& last = pieces.back().span;
    last = Span::at(last.begin, text_of(pieces.back()).find_last_not_of(xml_spaces) + 1);
}

ScriptText decode_pieces(const std::shared_ptr<const SourceFile>& file, const TextPieces& pieces,
                         Report& report) {
    ScriptText decoded{{}, SourceMap(file)};
    for (const auto& [span, is_cdata] : pieces) {
        if (is_cdata) {
            decoded.map.align(decoded.text.size(), span.begin);
            decoded.text += span.in(file->text());
        } else {
            append_decoded(*file, span, decoded.text, &decoded.map, report);
        }
        decoded.map.align(decoded.text.size(), span.end);
    }
    return decoded;
}

std::string decode_value(const SourceFile& file, Span raw, Report& report) {
    std::string text;
    append_decoded(file, raw, text, nullptr, report);
    return text;
}

bool starts_with_known_entity(std::string_view text) { return entity_at(text).has_value(); }

}  // namespace lw::detail
