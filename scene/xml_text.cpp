#include "xml_text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

#include "characters.hpp"
#include "xml_mender.hpp"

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

/// Follows a script as it grows, to know whether it ends inside quoted text or a comment.
class ScriptContext {
public:
    bool is_in_code(std::string_view script) {
        for (; at_ < script.size(); ++at_) {
            const char next = script[at_];
            if (ends_with_ == 0 && next == '"') {
                ends_with_ = '"';
            } else if (ends_with_ == 0 && (next == '#' || script.substr(at_, 2) == "//")) {
                ends_with_ = '\n';
            } else if (next == ends_with_) {
                ends_with_ = 0;
            } else if (ends_with_ == '"' && next == '\\') {
                ++at_;
            }
        }
        return ends_with_ == 0;
    }

private:
    std::size_t at_ = 0;
    char ends_with_ = 0;
};

}  // namespace

std::string decode_value(const SourceFile& file, Span raw, Report& report) {
    std::string text;
    append_decoded(file, raw, text, nullptr, report);
    return text;
}

ScriptText decode_script_attribute(const std::shared_ptr<const SourceFile>& file, Span raw,
                                   Report& report) {
    ScriptText script{{}, SourceMap(file)};
    append_decoded(*file, raw, script.text, &script.map, report);
    return script;
}

ScriptText decode_script_element(const std::shared_ptr<const SourceFile>& file, Span raw,
                                 Report& report) {
    const std::string_view source = file->text().substr(0, raw.end);
    ScriptText script{{}, SourceMap(file)};
    ScriptContext context;
    std::size_t copied = raw.begin;
    const auto copy_up_to = [&](std::size_t end) {
        append_decoded(*file, Span::at(copied, end - copied), script.text, &script.map, report);
        copied = end;
    };

    for (auto at = source.find("<!", copied); at != std::string_view::npos;
         at = source.find("<!", std::max(at + 1, copied))) {
        copy_up_to(at);
        if (source.substr(at).starts_with(cdata_start)) {
            const std::size_t begin = at + cdata_start.size();
            const std::size_t end = source.find(cdata_end, at);
            script.map.align(script.text.size(), begin);
            script.text += source.substr(begin, end - begin);
            copied = end + cdata_end.size();
        } else if (source.substr(at).starts_with("<!--") && context.is_in_code(script.text)) {
            const std::size_t end = source.find("-->", at);
            if (end == std::string_view::npos) {
                report
                    .add(code::malformed_xml, {file.get(), Span::at(at, 4)},
                         "this comment never ends")
                    .hint("end it with `-->`, or start a comment of one line with `#`");
            }
            copied = end == std::string_view::npos ? source.size() : end + 3;
        }
    }
    copy_up_to(source.size());
    return script;
}

}  // namespace lw::detail
