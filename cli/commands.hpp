#pragma once

#include "session.hpp"

// The program's commands. Each returns the exit status.
namespace lw::cli {

/// What the command line says. Each command reads a part.
struct Request {
    std::vector<std::string> paths;
    Setup setup;
    std::optional<std::string> schema;
    std::optional<std::string> steps;
    std::optional<std::string> output;
    std::optional<std::string> around;
    std::optional<std::string> moves;
    std::optional<std::string> routes;
    std::size_t threads = 0;  ///< With 0, as many as there are cores.
    std::size_t most_states = 2'000'000;
    std::size_t most_mebibytes = 2048;
    bool traces = false;
    bool watches = false;
    bool debugs = false;
    bool speaks_json_lines = false;
    bool opens_browser = true;
};

int run(const Request& request, const Console& console);
int run_json_lines(const Request& request, const Console& console);
int edit(const Request& request, const Console& console);
int check(const Request& request, const Session::Report& report);
int lsp(const Console& console);
int test(const Request& request, const Console& console);
int explore(const Request& request, bool prints_json, const Console& console);
int graph(const Request& request, const Console& console);
int compile(const Request& request, const Console& console);
int view(const Request& request, const Console& console);

extern const char* const steps_help;

}  // namespace lw::cli
