#include "graphviz.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>

namespace lw::cli {
namespace {

namespace fs = std::filesystem;

class Scratch {
public:
    Scratch() {
        std::random_device random;
        do {
            path = fs::temp_directory_path() / fmt::format("levelwire-{:x}", random());
        } while (!fs::create_directory(path));
    }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() {
        std::error_code ignored;
        fs::remove_all(path, ignored);
    }

    fs::path path;
};

std::string for_shell(const fs::path& path) {
#ifdef _WIN32
    return '"' + path.string() + '"';
#else
    std::string word = "'";
    for (const char byte : path.string()) word += byte == '\'' ? R"('\'')" : std::string(1, byte);
    return word + '\'';
#endif
}

std::string bytes_of(const fs::path& path) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return bytes.str();
}

/// The command holds nothing of the level's.
bool run_dot(const std::string& arguments, const fs::path& log) {
    const std::string command = fmt::format("dot {} 2> {}", arguments, for_shell(log));
    return std::system(command.c_str()) == 0;  // NOLINT(bugprone-command-processor)
}

/// Graphviz does not notice when the end of its output finds no room on the disk.
bool is_whole(std::string_view picture, std::string_view format) {
    const std::string_view body = picture.substr(0, picture.find_last_not_of("\r\n") + 1);
    if (format == "png") return picture.ends_with("IEND\xAE\x42\x60\x82");
    return body.ends_with(format == "svg" ? "</svg>" : "\n}");
}

/// Its first line that is no warning.
std::string complaint_in(const std::string& log) {
    std::istringstream lines(log);
    for (std::string line; std::getline(lines, line);) {
        if (!line.empty() && !line.starts_with("Warning")) return line;
    }
    return "it gave no reason";
}

}  // namespace

std::optional<std::string> lay_out(const std::string& graph, std::string_view format,
                                   const std::string& if_too_large, const Console& console) {
    const Scratch scratch;
    const fs::path in = scratch.path / "in";
    const fs::path out = scratch.path / "out";
    const fs::path log = scratch.path / "log";
    if (!console.write_file(in.string(), graph)) return std::nullopt;
    // 12,000 pixels a side, in inches. Graphviz's own limit lets a bitmap take 4 GB.
    const char* size = format == "png" ? " -Gsize=125" : "";
    const std::string arguments =
        fmt::format("-T{}{} < {} > {}", format, size, for_shell(in), for_shell(out));
    if (run_dot(arguments, log)) {
        if (std::string picture = bytes_of(out); is_whole(picture, format)) return picture;
        console.print(
            error_of("LW0703", "", "Graphviz has written only a part of the picture",
                     fmt::format("is there room in `{}`?", scratch.path.parent_path().string())));
        return std::nullopt;
    }
    const std::string complaint = complaint_in(bytes_of(log));
    if (!run_dot("-V", log)) {
        console.print(
            error_of("LW0703", "", "this needs Graphviz, whose `dot` is not in PATH",
                     "install it with `sudo apt-get install graphviz`, `brew install graphviz` "
                     "or `winget install graphviz`"));
        return std::nullopt;
    }
    // It lacks a format or a layout if it says so, or fails on the smallest graph too.
    const bool lacks_part =
        complaint.find("not recognized") != std::string::npos ||
        (console.write_file(in.string(), "digraph {a}") && !run_dot(arguments, log));
    console.print(error_of("LW0703", "", "Graphviz failed: " + complaint,
                           lacks_part ? "this Graphviz lacks a plug-in: install all of it, or run "
                                        "`dot -c` to have it find them"
                                      : if_too_large));
    return std::nullopt;
}

}  // namespace lw::cli
