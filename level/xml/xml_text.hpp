#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "report.hpp"

// Reads the text of elements and attributes, which pugixml cannot decode without losing track of
// positions. A `&` that starts no entity stands for itself.
namespace lw::detail {

constexpr std::string_view xml_spaces = " \t\n";

/// Markup in which `<` and `&` mean nothing.
struct Section {
    std::string_view opener;
    std::string_view closer;

    /// The offset after the section that opens at `at`, or `npos` if it never ends.
    [[nodiscard]] std::size_t end_in(std::string_view text, std::size_t at) const;
};

inline constexpr Section xml_comment{"<!--", "-->"};
inline constexpr Section xml_cdata{"<![CDATA[", "]]>"};
inline constexpr Section xml_instruction{"<?", "?>"};

/// The one that the text starts with, or null.
const Section* section_at(std::string_view text);

/// A stretch of an element's text with no markup in it.
struct TextPiece {
    Span span;
    bool is_cdata = false;
};
using TextPieces = std::vector<TextPiece>;

/// From `begin` up to the next tag. The file is well-formed there.
TextPieces split_text(const SourceFile& file, std::size_t begin);

/// Adds the text of the script that starts at `begin` to `pieces`. Returns where its `</script>` is
/// (`npos` if there is none), or nothing if a fault has been reported. `name` is its element's.
std::optional<std::size_t> split_script(const SourceFile& file, Span name, std::size_t begin,
                                        TextPieces& pieces, Report& report);

/// Drops the spaces at both ends. One that is written `&#32;` stays.
void trim_pieces(const SourceFile& file, TextPieces& pieces);

ScriptText decode_pieces(const std::shared_ptr<const SourceFile>& file, const TextPieces& pieces,
                         Report& report);

std::string decode_value(const SourceFile& file, Span raw, Report& report);

/// Whether the text starts with `&lt;`, or with another entity that needs no declaration.
bool starts_with_known_entity(std::string_view text);

}  // namespace lw::detail
