// Diagnostics, and their fixes as code actions.

#include <fmt/format.h>

#include "cursor.hpp"
#include "features.hpp"
#include "file_names.hpp"

namespace lw::cli::language {
namespace {

detail::Span span_of(const detail::SourceFile& file, const Place& place) {
    const std::uint32_t begin = offset_of(file, place.line, place.column);
    // A long stretch is cut short, with dots.
    const std::string_view rest = file.text().substr(begin);
    return detail::Span::at(begin, std::ranges::mismatch(rest, place.marked).in1 - rest.begin());
}

Json range_of_place(const Workspace& workspace, const Place& place) {
    if (const detail::SourceFile* file =
            place.line != 0 ? workspace.source(full_path(place.file)) : nullptr)
        return range_of(*file, span_of(*file, place));
    // A file that was refused has no text to count in.
    const Json start{{"line", std::max<std::size_t>(place.line, 1) - 1},
                     {"character", std::max<std::size_t>(place.column, 1) - 1}};
    return {{"start", start}, {"end", start}};
}

Json json_of(const Workspace& workspace, const Diagnostic& found) {
    Json related = Json::array();
    for (const Diagnostic::Note& note : found.notes) {
        const std::string path = full_path(note.place.file);
        if (workspace.source(path) == nullptr) continue;
        related.push_back(
            {{"location",
              {{"uri", workspace.uri(path)}, {"range", range_of_place(workspace, note.place)}}},
             {"message", note.message}});
    }
    return {{"range", range_of_place(workspace, found.place)},
            {"severity", found.severity == Diagnostic::Severity::error ? 1 : 2},
            {"code", found.code},
            {"source", "levelwire"},
            {"message", found.hint.empty() ? found.message : found.message + '\n' + found.hint},
            {"relatedInformation", std::move(related)}};
}

Json edit_of(const detail::SourceFile& file, detail::Span span, const std::string& text) {
    const Cursor cursor = cursor_at(file.name(), file.text(), span.begin);
    const std::string_view old = span.in(file.text());
    const bool has_entities =
        old.find("&lt;") != std::string_view::npos || old.find("&amp;") != std::string_view::npos;
    std::string written = cursor.quote != 0 || (has_entities && !cursor.tag.empty())
                              ? escaped(text, cursor.quote)
                              : text;
    if (has_extension(file.name(), {".json", ".asset", ".vscript"})) {
        written = Json(text).dump();
        written = written.substr(1, written.size() - 2);
    }
    return {{"range", range_of(file, span)}, {"newText", written}};
}

/// A tag's fix has to reach its closing tag too.
void add_closing_tag(const detail::SourceFile& file, detail::Span span, const std::string& text,
                     Json& edits) {
    const std::string_view whole = file.text();
    if (span.begin == 0 || whole[span.begin - 1] != '<' ||
        cursor_at(file.name(), whole, span.begin).in != Cursor::In::tag)
        return;
    const std::string tag(span.in(whole));
    const std::size_t closing = whole.find("</" + tag, span.end);
    if (closing < whole.find('<' + tag, span.end) &&
        detail::scan_letters(whole.substr(closing + 2)) <= tag.size())
        edits.push_back(edit_of(file, detail::Span::at(closing + 2, tag.size()), text));
}

}  // namespace

Json diagnostics_of(const Workspace& workspace, std::span<const Diagnostic* const> found) {
    Json list = Json::array();
    for (const Diagnostic* next : found) list.push_back(json_of(workspace, *next));
    return list;
}

Json code_actions(const Workspace& workspace, const At& start, std::size_t end) {
    Json actions = Json::array();
    const detail::SourceFile* file = workspace.source(start.path);
    if (file == nullptr) return actions;
    const auto line_at = [&](std::size_t offset) {
        return file->line_of(static_cast<std::uint32_t>(offset));
    };
    auto by_file = workspace.diagnostics();
    for (const Diagnostic* found : by_file[start.path]) {
        if (!found->fix || found->fix->end_line < line_at(start.offset) ||
            found->place.line > line_at(end))
            continue;
        const auto& [text, end_line, end_column] = *found->fix;
        const detail::Span span{offset_of(*file, found->place.line, found->place.column),
                                offset_of(*file, end_line, end_column)};
        Json edits = Json::array({edit_of(*file, span, text)});
        add_closing_tag(*file, span, text, edits);
        const std::string old = detail::ticked(span.in(file->text()));
        actions.push_back(
            {{"title", text.empty() ? "Remove " + old
                                    : fmt::format("Change {} to {}", old, detail::ticked(text))},
             {"kind", "quickfix"},
             {"isPreferred", true},
             {"diagnostics", Json::array({json_of(workspace, *found)})},
             {"edit", {{"changes", {{workspace.uri(start.path), std::move(edits)}}}}}});
    }
    return actions;
}

}  // namespace lw::cli::language
