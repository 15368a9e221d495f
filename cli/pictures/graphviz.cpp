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

}  // namespace

std::optional<std::string> lay_out(const std::string& graph, std::string_view format,
                                   const Console& console) {
    const Scratch scratch;
    const fs::path in = scratch.path / "in";
    const fs::path out = scratch.path / "out";
    const fs::path log = scratch.path / "log";
    if (!run_dot("-V", log)) {
        console.print(
            error_of("LW0703", "", "this needs Graphviz, whose `dot` is not in PATH",
                     "install it with `sudo apt-get install graphviz`, `brew install graphviz` "
                     "or `winget install graphviz`"));
        return std::nullopt;
    }
    if (!console.write_file(in.string(), graph)) return std::nullopt;
    // 12,000 pixels a side, in inches. Graphviz's own limit lets a bitmap take 4 GB.
    const char* size = format == "png" ? " -Gsize=125" : "";
    if (run_dot(fmt::format("-T{}{} < {} > {}", format, size, for_shell(in), for_shell(out)), log))
        return bytes_of(out);
    const std::string said = bytes_of(log);
    console.print(error_of("LW0703", "", "Graphviz failed: " + said.substr(0, said.find('\n')),
                           "draw a part, with `--around NAME`"));
    return std::nullopt;
}

}  // namespace lw::cli
