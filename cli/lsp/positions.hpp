#pragma once

#include <string>
#include <string_view>

#include "source.hpp"
#include "transport.hpp"

// The protocol counts lines from 0, and columns in UTF-16. The texts here have LF between lines, as
// a `SourceFile` does, which changes no position.
namespace lw::cli::language {

/// The offset of a position. One past the end of its line is that end.
std::size_t offset_of(std::string_view text, const Json& position);
/// For a text that has no index of its lines. The span is on one line.
Json range_in(std::string_view text, std::size_t begin, std::size_t end);

Json range_of(const detail::SourceFile& file, detail::Span span);
/// Of a diagnostic's line and column, which count from 1 and in code points.
std::uint32_t offset_of(const detail::SourceFile& file, std::size_t line, std::size_t column);

/// "" if it is no file's.
std::string path_of_uri(std::string_view uri);
std::string uri_of(const std::string& path);

}  // namespace lw::cli::language
