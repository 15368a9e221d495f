#include "source.hpp"

#include <algorithm>

#include "characters.hpp"
#include "report.hpp"

namespace lw::detail {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
constexpr std::size_t excerpt_bytes = 100;
constexpr std::size_t block_bytes = 1024;

std::size_t first_byte_that_is_not_text(std::string_view text) {
    const auto is_plain = [](char byte) { return static_cast<signed char>(byte) > 0; };
    std::size_t at = 0;
    while ((at = std::find_if_not(text.begin() + at, text.end(), is_plain) - text.begin()) <
           text.size()) {
        const Character next = first_character(text.substr(at));
        if (!next.valid || next.code_point == 0) return at;
        at += next.size;
    }
    return std::string_view::npos;
}

std::string tail_excerpt(std::string_view text) {
    if (text.size() <= excerpt_bytes) return std::string(text);
    text.remove_prefix(text.size() - excerpt_bytes);
    while (!text.empty() && continues_character(text.front())) text.remove_prefix(1);
    return "..." + std::string(text);
}

}  // namespace

void unify_line_breaks(std::string& text) {
    std::size_t kept = std::min(text.find('\r'), text.size());
    for (std::size_t at = kept; at < text.size(); ++at) {
        if (text[at] != '\r') {
            text[kept++] = text[at];
        } else if (text[at + 1] != '\n') {
            text[kept++] = '\n';
        }
    }
    text.resize(kept);
}

void hide_excerpt(Place& place) {
    place.before.clear();
    place.marked.clear();
    place.after = "...";
}

std::shared_ptr<const SourceFile> SourceFile::decode(std::string name, std::string bytes,
                                                     Provenance provenance, Report& report) {
    auto file = std::make_shared<const SourceFile>(std::move(name), std::move(bytes),
                                                   std::move(provenance));
    const std::size_t fault = first_byte_that_is_not_text(file->text());
    if (fault == std::string_view::npos) return file;
    report.add(code::not_utf8, {file.get(), Span::at(fault, 1)}, "this file is not UTF-8 text")
        .hint("save it as UTF-8; UTF-16 and code pages such as Windows-1252 are not read");
    return nullptr;
}

SourceFile::SourceFile(std::string name, std::string bytes, Provenance provenance)
    : name_(std::move(name)),
      text_(std::move(bytes)),
      provenance_(std::move(provenance)),
      line_starts_{0} {
    if (text_.starts_with(byte_order_mark)) text_.erase(0, byte_order_mark.size());
    unify_line_breaks(text_);
    for (auto at = text_.find('\n'); at != std::string::npos; at = text_.find('\n', at + 1)) {
        line_starts_.push_back(static_cast<std::uint32_t>(at + 1));
    }
    for (std::size_t at = 0; at <= text_.size(); at += block_bytes) {
        const std::size_t before =
            at == 0 ? 0 : characters_up_to(at - 1) + (continues_character(text_[at - 1]) ? 0 : 1);
        characters_before_.push_back(static_cast<std::uint32_t>(before));
    }
    const auto starts_four = [](char byte) { return (byte & 0xF8) == 0xF0; };
    for (auto at = text_.begin(); (at = std::find_if(at, text_.end(), starts_four)) != text_.end();
         ++at)
        four_byte_characters_.push_back(static_cast<std::uint32_t>(at - text_.begin()));
    // They are kept for as long as the level runs.
    text_.shrink_to_fit();
    line_starts_.shrink_to_fit();
}

std::size_t SourceFile::characters_up_to(std::size_t offset) const {
    const std::string_view rest =
        text().substr(offset - offset % block_bytes, offset % block_bytes);
    const auto continuations =
        std::ranges::count_if(rest, [](char byte) { return continues_character(byte); });
    return characters_before_[offset / block_bytes] + rest.size() - continuations;
}

std::size_t SourceFile::line_of(std::uint32_t offset) const {
    return std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin();
}

std::size_t SourceFile::utf16_column(std::uint32_t offset) const {
    const std::uint32_t start = line_starts_[line_of(offset) - 1];
    const auto pairs = std::ranges::lower_bound(four_byte_characters_, offset) -
                       std::ranges::lower_bound(four_byte_characters_, start);
    return characters_up_to(offset) - characters_up_to(start) + pairs;
}

std::uint32_t SourceFile::start_of_line(std::size_t line) const {
    return line_starts_[std::clamp<std::size_t>(line, 1, line_starts_.size()) - 1];
}

Place SourceFile::place(Span span) const {
    const auto next_line = std::upper_bound(line_starts_.begin(), line_starts_.end(), span.begin);
    const auto line_end =
        next_line == line_starts_.end() ? static_cast<std::uint32_t>(text_.size()) : *next_line - 1;
    const std::uint32_t mark_end = std::clamp(span.end, span.begin, line_end);
    const std::string_view before = Span{next_line[-1], span.begin}.in(text_);
    Place place{
        .file = name_,
        .line = static_cast<std::size_t>(next_line - line_starts_.begin()),
        .column = 1 + characters_up_to(span.begin) - characters_up_to(next_line[-1]),
        .before = tail_excerpt(before),
        .marked = shortened(Span{span.begin, mark_end}.in(text_), excerpt_bytes),
        .after = shortened(Span{mark_end, line_end}.in(text_), excerpt_bytes),
    };
    if (provenance_.is_private) hide_excerpt(place);
    return place;
}

void SourceMap::align(std::size_t text_offset, std::size_t file_offset) {
    anchors_.push_back(
        {static_cast<std::uint32_t>(text_offset), static_cast<std::uint32_t>(file_offset)});
}

Where SourceMap::where(Span in_text) const {
    // What has been left out of the text, such as a comment, is no part of a span that ends before
    // it.
    const auto at_end = std::ranges::lower_bound(anchors_, in_text.end, {}, &Anchor::text_offset);
    const bool ends_at_gap = in_text.end > in_text.begin && at_end != anchors_.end() &&
                             at_end->text_offset == in_text.end;
    return {
        file_.get(),
        {file_offset(in_text.begin), ends_at_gap ? at_end->file_offset : file_offset(in_text.end)}};
}

std::uint32_t SourceMap::file_offset(std::uint32_t text_offset) const {
    const auto after = std::partition_point(anchors_.begin(), anchors_.end(), [&](Anchor anchor) {
        return anchor.text_offset <= text_offset;
    });
    if (after == anchors_.begin()) return text_offset;
    return after[-1].file_offset + (text_offset - after[-1].text_offset);
}

}  // namespace lw::detail
