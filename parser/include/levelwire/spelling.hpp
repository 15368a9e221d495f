#pragma once

#include <span>
#include <string>
#include <string_view>

// The `spell_` functions format names and texts for use in a script. They quote and escape as
// needed, so that a script reads the result back as exactly the argument.
namespace lw {

/// Returns a component's name as a script writes it: `@Door.001`, or `@"Front Door"` if it needs
/// quotes.
[[nodiscard]] std::string spell_name(std::string_view name);

/// Returns a channel's name as a script writes it: `open`, or `"has:key"` if it needs quotes.
[[nodiscard]] std::string spell_channel(std::string_view channel);

/// Returns the text in quotes, with the escapes `\"`, `\\`, `\n` and `\t`.
[[nodiscard]] std::string spell_text(std::string_view text);

/// Returns the text as one line of valid UTF-8, for a terminal or a label. Control characters are
/// written like `<U+001B>`. A script cannot read the result back.
[[nodiscard]] std::string printable(std::string_view text);

/// Returns the candidate that is the most likely correction of a misspelt word, or "" if none is
/// close.
[[nodiscard]] std::string nearest_spelling(std::string_view word,
                                           std::span<const std::string_view> candidates);

}  // namespace lw
