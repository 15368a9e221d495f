#include "transport.hpp"

#include <charconv>
#include <istream>
#include <ostream>

#include "characters.hpp"

namespace lw::cli::language {
namespace {

/// Twice the largest file, since JSON escapes some of its characters.
constexpr std::size_t most_body_bytes = std::size_t{512} << 20;
constexpr std::size_t most_header_bytes = 1024;

/// An editor may send half of an emoji while it is typed. Dropping that edit would put the server's
/// copy out of step, so the half becomes one character of the same width.
void replace_lone_surrogates(std::string& body) {
    const auto half_at = [&](std::size_t at, std::string_view third_digits) {
        const std::string escape =
            detail::lower_ascii(std::string_view(body).substr(std::min(at, body.size()), 6));
        return escape.size() == 6 && escape.starts_with("\\ud") &&
               third_digits.find(escape[3]) != std::string_view::npos;
    };
    for (auto at = body.find('\\'); at != std::string::npos; at = body.find('\\', at + 2)) {
        if (half_at(at, "89ab") && half_at(at + 6, "cdef")) {
            at += 6;
        } else if (half_at(at, "89abcdef")) {
            body.replace(at + 2, 4, "fffd");
        }
    }
}

}  // namespace

Transport::Transport(std::istream& in, std::ostream& out) : in_(in), out_(out) {
    // Or each read would flush the output, behind the back of the thread that writes it.
    in_.tie(nullptr);
}

std::optional<std::size_t> Transport::read_header() {
    constexpr std::string_view field = "content-length:";
    std::optional<std::size_t> length;
    std::string line;
    for (char next = 0; in_.get(next);) {
        if (line.size() == 2 * most_header_bytes) line.erase(0, most_header_bytes);
        if (next != '\n' && next != '\r') line += next;
        if (next != '\n') continue;
        if (line.empty() && length) return length;
        // After a wrong length, the rest of that body stands before the next header.
        const std::size_t at = detail::lower_ascii(line).rfind(field);
        const std::size_t digits =
            at != std::string::npos ? line.find_first_not_of(' ', at + field.size()) : at;
        std::size_t number = 0;
        if (digits != std::string::npos &&
            std::from_chars(&line[digits], line.data() + line.size(), number).ec == std::errc() &&
            number <= most_body_bytes)
            length = number;
        line.clear();
    }
    return std::nullopt;
}

std::optional<Json> Transport::receive() {
    constexpr std::size_t chunk = std::size_t{1} << 16;
    const std::optional<std::size_t> length = read_header();
    if (!length) return std::nullopt;
    std::string body;
    while (body.size() < *length) {
        const std::size_t size = std::min(chunk, *length - body.size());
        body.resize(body.size() + size);
        if (!in_.read(&body[body.size() - size], static_cast<std::streamsize>(size)))
            return std::nullopt;
    }
    replace_lone_surrogates(body);
    return Json::parse(body, nullptr, false);
}

void Transport::send(Json message) {
    message["jsonrpc"] = "2.0";
    const std::string body = message.dump(-1, ' ', false, Json::error_handler_t::replace);
    const std::scoped_lock lock(sending_);
    out_ << "Content-Length: " << std::to_string(body.size()) << "\r\n\r\n" << body << std::flush;
}

}  // namespace lw::cli::language
