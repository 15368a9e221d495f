#pragma once

#include <span>
#include <string>
#include <string_view>

// How a script writes things. Whatever the argument holds, a script reads the result back as it.
namespace lw {

/// `@Door.001`, or `@"Front Door"` where the name needs quotes.
[[nodiscard]] std::string spell_name(std::string_view name);

/// `open`, or `"has:key"` where the channel needs quotes.
[[nodiscard]] std::string spell_channel(std::string_view channel);

/// The text in quotes, with `\"`, `\\`, `\n` and `\t`.
[[nodiscard]] std::string spell_text(std::string_view text);

/// For a terminal or a label, and not to be read back: valid UTF-8 on one line, with control
/// characters written like `<U+001B>`.
[[nodiscard]] std::string printable(std::string_view text);

/// The candidate that a misspelt word was most likely meant to be, or "" if none is near.
[[nodiscard]] std::string nearest_spelling(std::string_view word,
                                           std::span<const std::string_view> candidates);

}  // namespace lw
