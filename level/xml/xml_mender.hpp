#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <levelwire/limits.hpp>

#include "xml_text.hpp"

namespace lw::detail {

/// A level with the two things taken out that real ones have and pugixml refuses: attributes with
/// no space between them, and raw `<` in the text of a `<script>`. Its `<!DOCTYPE>` is blanked too.
struct MendedXml {
    std::string text;
    std::vector<std::uint32_t> added_spaces;  ///< Where they are in `text`.
    /// The script texts that were blanked, by where their element's name is. Both are in the file.
    std::map<std::uint32_t, TextPieces> script_texts;

    [[nodiscard]] std::uint32_t file_offset(std::size_t offset) const;
};

/// Also reports the faults whose cause pugixml could not name. It leaves all others to pugixml.
std::optional<MendedXml> mend_xml(const SourceFile& file, const Limits& limits, Report& report);

}  // namespace lw::detail
