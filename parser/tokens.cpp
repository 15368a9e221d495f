#include "tokens.hpp"

#include <algorithm>

#include "characters.hpp"

namespace lw::detail {
namespace {

constexpr std::size_t blender_suffix_digits = 3;

template <auto Accepts>
std::size_t scan_while(std::string_view text) {
    std::size_t size = 0;
    while (size < text.size()) {
        const Character next = first_character({text.data() + size, text.size() - size});
        if (!Accepts(next.code_point)) break;
        size += next.size;
    }
    return size;
}

bool is_inline_space(char32_t code_point) { return code_point != U'\n' && is_space(code_point); }

bool all_digits(std::string_view text) { return std::all_of(text.begin(), text.end(), is_digit); }

}  // namespace

std::size_t scan_gap(std::string_view text) {
    std::size_t size = 0;
    while (true) {
        size += scan_while<is_space>(text.substr(size));
        const std::string_view rest = text.substr(size);
        if (!rest.starts_with('#') && !rest.starts_with("//")) return size;
        size += std::min(rest.find('\n'), rest.size());
    }
}

std::size_t scan_inline_space(std::string_view text) { return scan_while<is_inline_space>(text); }

std::size_t scan_letters(std::string_view text) { return scan_while<is_word_character>(text); }

std::size_t scan_word(std::string_view text) {
    const std::size_t size = scan_letters(text);
    if (size == 0 || !text.substr(size).starts_with('.') || !all_digits(text.substr(0, size))) {
        return size;
    }
    return size + 1 + scan_letters(text.substr(size + 1));
}

std::size_t scan_quoted(std::string_view text) {
    if (!text.starts_with('"')) return 0;
    for (std::size_t at = 1; at < text.size(); ++at) {
        if (text[at] == '"') return at + 1;
        if (text[at] == '\\') ++at;
    }
    return 0;
}

std::size_t scan_name(std::string_view text) {
    if (!text.starts_with('@')) return 0;
    if (const std::size_t quoted = scan_quoted(text.substr(1)); quoted != 0) return 1 + quoted;
    std::size_t size = 1 + scan_letters(text.substr(1));
    if (size == 1) return 0;
    while (text.substr(size).starts_with('.')) {
        const std::string_view suffix = text.substr(size + 1, scan_letters(text.substr(size + 1)));
        if (suffix.size() < blender_suffix_digits || !all_digits(suffix)) break;
        size += 1 + suffix.size();
    }
    return size;
}

std::size_t scan_parameter(std::string_view text) {
    if (!text.starts_with('$')) return 0;
    const std::size_t letters = scan_letters(text.substr(1));
    return letters != 0 && text.substr(1 + letters).starts_with('$') ? letters + 2 : 0;
}

bool is_keyword(std::string_view word) { return word == "and" || word == "or" || word == "not"; }

std::string token_text(std::string_view token) {
    std::string room;
    return std::string(token_text(token, room));
}

std::string_view token_text(std::string_view token, std::string& room) {
    if (token.starts_with('@')) token.remove_prefix(1);
    if (!token.starts_with('"')) return token;

    room.clear();
    for (std::size_t at = 1; at + 1 < token.size(); ++at) {
        // Files have lost their CRs by now, but XML can write one as &#13;.
        if (token.substr(at).starts_with("\r\n")) continue;
        if (token[at] != '\\') {
            room += token[at];
            continue;
        }
        switch (const char escaped = token[++at]) {
            case 'n': room += '\n'; break;
            case 't': room += '\t'; break;
            default: room += escaped;
        }
    }
    return room;
}

}  // namespace lw::detail
