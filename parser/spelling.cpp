#include <levelwire/spelling.hpp>

#include "suggestion.hpp"
#include "tokens.hpp"

namespace lw {

std::string spell_name(std::string_view name) {
    std::string bare = '@' + std::string(name);
    const bool reads_back = !name.starts_with('"') && detail::scan_name(bare) == bare.size();
    return reads_back ? bare : '@' + spell_text(name);
}

std::string spell_channel(std::string_view channel) {
    const bool reads_back = !channel.empty() && detail::scan_word(channel) == channel.size() &&
                            !detail::is_keyword(channel);
    return reads_back ? std::string(channel) : spell_text(channel);
}

std::string spell_text(std::string_view text) {
    std::string quoted = "\"";
    for (const char byte : text) {
        switch (byte) {
            case '"': quoted += "\\\""; break;
            case '\\': quoted += "\\\\"; break;
            case '\n': quoted += "\\n"; break;
            case '\t': quoted += "\\t"; break;
            default: quoted += byte;
        }
    }
    return quoted += '"';
}

std::string nearest_spelling(std::string_view word, std::span<const std::string_view> candidates) {
    detail::Suggestion suggestion(word);
    for (const std::string_view candidate : candidates) suggestion.consider(candidate);
    return suggestion.best();
}

}  // namespace lw
