#include "positions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "characters.hpp"
#include "check/project.hpp"

namespace lw::cli::language {
namespace {

/// The UTF-16 units of the character that starts with this byte, or 0 if none does.
std::size_t units_at(char byte) {
    if (detail::continues_character(byte)) return 0;
    return (byte & 0xF8) == 0xF0 ? 2 : 1;
}

Json position_in(std::string_view before, std::size_t line) {
    std::size_t units = 0;
    for (const char byte : before.substr(before.rfind('\n') + 1)) units += units_at(byte);
    return {{"line", line}, {"character", units}};
}

}  // namespace

std::size_t offset_of(std::string_view text, const Json& position) {
    const auto number = [&](const char* key) {
        const Json& value = position.at(key);
        if (!value.is_number_unsigned()) {
            throw Refusal(fmt::format("`{}` must be a whole number from 0 up", key),
                          Refusal::invalid_params);
        }
        return value.get<std::size_t>();
    };
    std::size_t at = 0;
    for (std::size_t line = number("line"); line > 0; --line) {
        at = text.find('\n', at);
        if (at++ == std::string_view::npos) return text.size();
    }
    for (std::size_t left = number("character");
         at < text.size() && text[at] != '\n' && units_at(text[at]) <= left; ++at)
        left -= units_at(text[at]);
    return at;
}

Json range_in(std::string_view text, std::size_t begin, std::size_t end) {
    const auto line = static_cast<std::size_t>(std::ranges::count(text.substr(0, begin), '\n'));
    return {{"start", position_in(text.substr(0, begin), line)},
            {"end", position_in(text.substr(0, end), line)}};
}

Json range_of(const detail::SourceFile& file, detail::Span span) {
    const auto position = [&](std::uint32_t offset) {
        return Json{{"line", file.line_of(offset) - 1}, {"character", file.utf16_column(offset)}};
    };
    return {{"start", position(span.begin)}, {"end", position(span.end)}};
}

std::uint32_t offset_of(const detail::SourceFile& file, std::size_t line, std::size_t column) {
    const std::string_view text = file.text();
    std::size_t at = file.start_of_line(line);
    for (; column > 1 && at < text.size(); --column)
        at += detail::first_character(text.substr(at)).size;
    return static_cast<std::uint32_t>(at);
}

std::string path_of_uri(std::string_view uri) {
    constexpr std::string_view scheme = "file://";
    if (!uri.starts_with(scheme)) return "";
    uri.remove_prefix(std::min(uri.find('/', scheme.size()), uri.size()));
    std::string path;
    for (std::size_t at = 0; at < uri.size(); ++at) {
        unsigned char byte = 0;
        const bool is_escape =
            uri[at] == '%' && at + 2 < uri.size() &&
            std::from_chars(&uri[at + 1], &uri[at + 2] + 1, byte, 16).ptr == &uri[at + 2] + 1;
        path += is_escape ? static_cast<char>(byte) : uri[at];
        if (is_escape) at += 2;
    }
#ifdef _WIN32
    // `/C:/levels` is `C:/levels`.
    if (path.size() > 2 && path[2] == ':') path.erase(0, 1);
#endif
    return path.empty() || path.find('\0') != std::string::npos ? "" : full_path(path);
}

std::string uri_of(const std::string& path) {
    constexpr std::string_view plain =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~/";
    std::string uri = path.starts_with('/') ? "file://" : "file:///";
    for (const char byte : path) {
        uri += plain.find(byte) != std::string_view::npos
                   ? std::string(1, byte)
                   : fmt::format("%{:02X}", static_cast<unsigned char>(byte));
    }
    return uri;
}

}  // namespace lw::cli::language
