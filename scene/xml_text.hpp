#pragma once

#include <memory>
#include <string>

#include "report.hpp"

// Decodes entities, which pugixml cannot do without losing track of positions. A `&` that starts no
// entity stands for itself.
namespace lw::detail {

std::string decode_value(const SourceFile& file, Span raw, Report& report);

ScriptText decode_script_attribute(const std::shared_ptr<const SourceFile>& file, Span raw,
                                   Report& report);

/// What is between `<script>` and `</script>`: text, CDATA sections and XML comments.
ScriptText decode_script_element(const std::shared_ptr<const SourceFile>& file, Span raw,
                                 Report& report);

}  // namespace lw::detail
