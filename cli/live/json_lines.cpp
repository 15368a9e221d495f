// `run --json-lines`.

#include <iostream>
#include <limits>

#include "commands.hpp"
#include "live_level.hpp"

namespace lw::cli {
namespace {

constexpr std::size_t longest_request = 1 << 20;

/// Nothing at the end of the input. A line past the limit is cut to one byte more than that.
std::optional<std::string_view> read_line(std::istream& in, std::string& buffer) {
    buffer.resize(longest_request + 2);
    in.getline(buffer.data(), std::ssize(buffer));
    const auto size = static_cast<std::size_t>(in.gcount());
    if (size == 0) return std::nullopt;
    if (!in.fail()) return std::string_view(buffer).substr(0, in.eof() ? size : size - 1);
    in.clear();
    in.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
    return std::string_view(buffer).substr(0, size);
}

Message answer_line(LiveLevel& level, std::string_view line) {
    Message reply = Message::object();
    try {
        if (line.size() > longest_request) throw BadRequest("a request may have 1 MiB");
        const Message request = parse_request(line);
        if (request.contains("id")) reply["id"] = request["id"];
        reply.update(level.answer(request));
    } catch (const BadRequest& fault) {
        reply.update({{"ok", false}, {"error", fault.what()}});
    }
    return reply;
}

}  // namespace

int run_json_lines(const Request& request, const Console& console) {
    LiveLevel level(request.paths[0], request.setup);
    const auto write = [&](const Message& reply) {
        console.out << one_line(reply) << '\n' << std::flush;
    };
    write(level.start());
    std::string buffer;
    while (const auto line = read_line(console.in, buffer)) {
        if (line->find_first_not_of(" \t\r") != std::string_view::npos)
            write(answer_line(level, *line));
        if (!console.out) return failure;
    }
    return success;
}

}  // namespace lw::cli
