// `explore`.

#include "exploration.hpp"

#include <fmt/format.h>

#include <chrono>
#include <filesystem>
#include <fstream>
#include <ostream>
#include <thread>

#include "file_names.hpp"
#include "level_finder.hpp"

namespace lw::cli {
namespace {

using detail::explore::Route;
using detail::explore::Verdict;

constexpr std::string_view route_heading =
    "# Found by `levelwire explore`, whose next run replaces this file.";

class SilentStage final : public detail::explore::Stage {
public:
    SilentStage(const std::string& level, const Setup& setup)
        : session_(level, setup, [](const Diagnostic& /*found*/) {}) {}

    Scene& scene() override { return session_.scene(); }
    bool load() override { return session_.load(); }

private:
    Session session_;
};

/// One line on a terminal, which is gone again at the end.
class ProgressLine {
public:
    explicit ProgressLine(std::ostream& terminal) : terminal_(terminal) {}
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() {
        if (width_ != 0) terminal_ << '\r' << std::string(width_, ' ') << '\r' << std::flush;
    }

    void show(std::size_t states, std::size_t depth) {
        const auto now = std::chrono::steady_clock::now();
        if (width_ != 0 && now - shown_at_ < std::chrono::milliseconds(100)) return;
        shown_at_ = now;
        std::string line =
            fmt::format("exploring: {}, {} deep", counted(states, "state"), counted(depth, "move"));
        line.resize(width_ = std::max(width_, line.size()), ' ');
        terminal_ << '\r' << line << std::flush;
    }

private:
    std::ostream& terminal_;
    std::chrono::steady_clock::time_point shown_at_;
    std::size_t width_ = 0;
};

std::string without_extension(const std::string& level) {
    return has_extension(level, {level_extension})
               ? level.substr(0, level.size() - level_extension.size())
               : std::filesystem::path(level).replace_extension().generic_string();
}

/// With no route, it removes that of an earlier run.
bool write_route(const std::optional<Route>& route, const std::filesystem::path& file,
                 const Console& console) {
    std::string first_line;
    std::getline(std::ifstream(file), first_line);
    std::error_code ignored;
    const bool is_ours = first_line.starts_with(route_heading);
    if (!route) {
        if (is_ours) std::filesystem::remove(file, ignored);
        return true;
    }
    if (!is_ours && std::filesystem::exists(file, ignored)) {
        console.print(error_of("LW0006", file.generic_string(),
                               "a route cannot go into this file: `explore` has not written it",
                               "rename it, or give `--routes` another folder"));
        return false;
    }
    std::filesystem::create_directories(file.parent_path(), ignored);
    return console.write_file(
        file.generic_string(),
        fmt::format("{}\n{}", route_heading, route->play(file.parent_path().generic_string())));
}

bool write_routes(const Findings& findings, const Request& request, const Console& console) {
    const std::filesystem::path stem =
        *request.routes / std::filesystem::path(without_extension(request.paths[0])).filename();
    const bool has_win = write_route(findings.win, stem.generic_string() + ".win.play", console);
    return write_route(findings.fault, stem.generic_string() + ".fault.play", console) && has_win;
}

/// `vault.moves` for `vault.level.xml`, in whichever case its extension is on disk.
std::string moves_file_of(const std::string& level) {
    std::string usual = without_extension(level) + std::string(moves_extension);
    std::error_code missing;
    if (std::filesystem::exists(usual, missing)) return usual;
    const std::filesystem::path wanted(usual);
    for (const auto& entry : files_beside(wanted)) {
        if (entry.path().stem() == wanted.stem() &&
            has_extension(entry.path().generic_string(), {moves_extension}))
            return (wanted.parent_path() / entry.path().filename()).generic_string();
    }
    return usual;
}

detail::explore::Request search_for(const std::string& level, const std::string& moves,
                                    const Request& request) {
    return {.moves = request.setup.from_root(moves),
            .make_stage = [&] { return std::make_unique<SilentStage>(level, request.setup); },
            .threads = request.threads != 0 ? request.threads
                                            : std::max(std::thread::hardware_concurrency(), 1U),
            .most_states = request.most_states,
            .most_bytes = request.most_mebibytes << 20,
            .on_progress = {}};
}

}  // namespace

void check_moves(const std::string& moves, const Request& request, const Session::Report& report) {
    const std::string level = LevelFinder().level_of(moves);
    std::vector<Diagnostic> diagnostics;
    detail::explore::check(search_for(level, moves, request), diagnostics);
    std::ranges::for_each(diagnostics, report);
}

std::optional<Findings> explore_level(const std::string& level, const std::string& moves,
                                      const Request& request, const Session::Report& report,
                                      const Console& console) {
    detail::explore::Request search = search_for(level, moves, request);
    std::vector<Diagnostic> diagnostics;
    std::optional<Findings> findings;
    {
        ProgressLine progress(console.err);
        if (console.is_err_terminal)
            search.on_progress = std::bind_front(&ProgressLine::show, &progress);
        findings = detail::explore::explore(search, diagnostics);
    }
    std::ranges::for_each(diagnostics, report);
    return findings;
}

int explore(const Request& request, bool prints_json, const Console& console) {
    const std::string& level = request.paths[0];
    const std::string moves = request.moves.value_or(moves_file_of(level));
    std::vector<Diagnostic> diagnostics;
    const auto report = [&](const Diagnostic& found) {
        diagnostics.push_back(found);
        console.print(found);
    };
    const std::optional<Findings> findings = explore_level(level, moves, request, report, console);
    if (prints_json) {
        console.out << as_json(
            findings, std::filesystem::path(level).parent_path().generic_string(), diagnostics);
    } else if (findings) {
        console.out << headline_of(*findings) << '\n' << details_of(*findings);
    }
    if (!findings || (request.routes && !write_routes(*findings, request, console))) return failure;
    if (findings->verdict == Verdict::undecided) return undecided;
    return findings->verdict == Verdict::proved ? success : failure;
}

}  // namespace lw::cli
