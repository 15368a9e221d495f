#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace lw::cli::language {

/// What kind of text an offset is in. It comes from the text before it alone, so it is right in a
/// line that is half written. The views point into that text.
struct Cursor {
    enum class In { nothing, script, steps, moves, tag, attribute_name, attribute_value };

    In in = In::nothing;
    std::size_t start = 0;  ///< Of the script, the tag's name, or the attribute's name or value.
    char quote = 0;         ///< Of the attribute around it, which may hold a script.

    std::string_view tag = {};
    std::string_view attribute = {};
    std::string_view parent = {};    ///< The element around the tag.
    std::string_view prefab = {};    ///< The name of the innermost `<prefab>` around it.
    bool is_in_prefab = false;       ///< A file's one prefab may have no name.
    std::string_view tag_text = {};  ///< From the tag's name on, also past the offset.

    /// The value that the tag gives that attribute, or nothing.
    [[nodiscard]] std::optional<std::string_view> value_of(std::string_view name) const;
};

Cursor cursor_at(const std::string& path, std::string_view text, std::size_t offset);

/// With entities for `<`, `&` and that quote.
std::string escaped(std::string_view text, char quote);

}  // namespace lw::cli::language
