// `test`.

#include <fmt/format.h>

#include <chrono>
#include <filesystem>
#include <map>
#include <ostream>
#include <set>
#include <sstream>

#include <levelwire/spelling.hpp>
#include <levelwire/trace.hpp>

#include "check/project.hpp"
#include "exploration.hpp"
#include "file_names.hpp"
#include "junit.hpp"
#include "level_finder.hpp"

namespace lw::cli {
namespace {

namespace fs = std::filesystem;

/// Levels, each with its playthroughs and moves files.
using Suites = std::map<std::string, std::set<std::string>>;

void find_tests(const fs::path& path, LevelFinder& levels, Suites& suites) {
    const auto add = [&](const fs::path& file, const fs::path& only_for) {
        if (!has_extension(file.generic_string(), {".play", moves_extension})) return;
        const fs::path normal = file.lexically_normal();
        const std::string level = levels.level_of(normal);
        std::error_code missing;
        if (only_for.empty() || fs::equivalent(level, only_for, missing))
            suites[level].insert(normal.generic_string());
    };
    if (fs::is_directory(path)) {
        for (const auto& entry :
             fs::recursive_directory_iterator(path, fs::directory_options::skip_permission_denied))
            add(entry.path(), {});
    } else if (has_extension(path.generic_string(), {level_extension})) {
        for (const auto& entry : files_beside(path)) add(entry.path(), path);
    } else {
        add(path, {});
    }
}

/// Which pipes have delivered. One in a prefab counts once, for all of its instances.
class Coverage {
public:
    void note(const Trace& trace) {
        if (trace.kind == Trace::Kind::reload) {
            for (const auto& [place, pipe] : pipes_) before_reload_.emplace(pipe.text, place);
        }
        if (!trace.node || trace.node->role != Trace::Node::Role::pipe) return;
        if (trace.kind != Trace::Kind::node && trace.kind != Trace::Kind::delivery) return;
        const Place& at = trace.place;
        // The presets' pipes are in no file of the user's.
        const auto [known, is_new] = is_on_disk_.try_emplace(at.file);
        if (is_new) known->second = fs::exists(at.file);
        if (!known->second) return;
        const Position position{fs::path(at.file).lexically_normal().generic_string(), at.line,
                                at.column};
        // One that a reload has only moved counts where it was.
        const auto former = before_reload_.find(trace.node->expression);
        const bool has_moved = former != before_reload_.end() && !pipes_.contains(position);
        Pipe& pipe = pipes_[has_moved ? former->second : position];
        pipe.text = trace.node->expression;
        pipe.has_delivered |= trace.kind == Trace::Kind::delivery;
    }

    [[nodiscard]] std::string idle_pipes() const {
        std::string list;
        std::size_t idle = 0;
        for (const auto& [place, pipe] : pipes_) {
            if (pipe.has_delivered) continue;
            ++idle;
            list += printable(fmt::format("  {}:{}: {}", std::get<0>(place), std::get<1>(place),
                                          pipe.text)) +
                    '\n';
        }
        return idle == 0 ? ""
                         : fmt::format("{} of {} never delivered:\n{}", idle,
                                       counted(pipes_.size(), "pipe"), list);
    }

private:
    using Position = std::tuple<std::string, std::size_t, std::size_t>;

    struct Pipe {
        std::string text;
        bool has_delivered = false;
    };

    std::map<std::string, bool> is_on_disk_;
    std::map<Position, Pipe> pipes_;
    std::map<std::string, Position> before_reload_;  ///< By their text.
};

void print_indented(const std::string& text, std::ostream& out) {
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);)
        out << (line.empty() ? "" : "      ") << line << '\n';
}

void note(const Diagnostic& found, TestResult& result, std::string& shown, const Console& console) {
    if (result.fault.empty() && found.severity == Diagnostic::Severity::error)
        result.fault = found.message;
    result.log += render(found);
    shown += render(found, console.is_out_terminal ? console.colour : Color::off);
}

TestResult finish(TestResult result, std::chrono::steady_clock::time_point start,
                  const std::string& shown, const Console& console) {
    result.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    console.out << (result.fault.empty() ? "pass  " : "FAIL  ") << printable(result.playthrough)
                << '\n';
    print_indented(shown, console.out);
    return result;
}

TestResult play_test(const std::string& level, const std::string& steps, const Setup& setup,
                     Coverage& coverage, const Console& console) {
    const auto start = std::chrono::steady_clock::now();
    TestResult result{steps, {}, {}};
    std::string shown;
    const auto report = [&](const Diagnostic& found) { note(found, result, shown, console); };
    const auto explain = [&](std::string_view lines) {
        result.log += lines;
        shown += lines;
    };
    Session session(level, setup, report);
    const Connection traces =
        session.scene().on_trace([&](const Trace& trace) { coverage.note(trace); });
    Playthrough playthrough(session.scene(), {explain, true});
    session.play(playthrough, steps, console.in);
    return finish(std::move(result), start, shown, console);
}

TestResult explore_test(const std::string& level, const std::string& moves, const Request& request,
                        const Console& console) {
    const auto start = std::chrono::steady_clock::now();
    TestResult result{moves, {}, {}};
    std::string shown;
    const auto report = [&](const Diagnostic& found) { note(found, result, shown, console); };
    if (const auto findings = explore_level(level, moves, request, report, console)) {
        const bool is_proved = findings->verdict == detail::explore::Verdict::proved;
        if (!is_proved) result.fault = headline_of(*findings);
        const std::string text =
            headline_of(*findings) + '\n' + (is_proved ? "" : details_of(*findings));
        result.log += text;
        shown += text;
    }
    return finish(std::move(result), start, shown, console);
}

}  // namespace

int test(const Request& request, const Console& console) {
    Suites suites;
    LevelFinder levels;
    bool has_all = true;
    for (const std::string& path : request.paths) {
        Suites found;
        find_tests(path, levels, found);
        if (found.empty()) {
            console.print(error_of(
                "LW0702", path,
                fs::exists(path) ? "there is no test here" : "there is no such file or folder",
                "a test is a `NAME.play` or a `NAME.moves` beside its `NAME.level.xml`"));
            has_all = false;
        }
        for (auto& [level, tests] : found) suites[level].merge(tests);
    }

    std::vector<LevelResult> results;
    std::size_t passed = 0;
    std::size_t failed = 0;
    Projects projects(request.setup);
    for (const auto& [level, tests] : suites) {
        const auto setup = projects.setup_for(level, std::bind_front(&Console::print, &console));
        has_all &= setup.has_value();
        if (!setup) continue;
        Request in_project = request;
        in_project.setup = *setup;
        Coverage coverage;
        LevelResult& result = results.emplace_back(LevelResult{level, {}, {}});
        for (const std::string& steps : tests) {
            result.tests.push_back(has_extension(steps, {moves_extension})
                                       ? explore_test(level, steps, in_project, console)
                                       : play_test(level, steps, *setup, coverage, console));
            ++(result.tests.back().fault.empty() ? passed : failed);
        }
        result.idle_pipes = coverage.idle_pipes();
        print_indented(result.idle_pipes, console.out);
    }
    console.out << fmt::format("{} passed, {} failed\n", passed, failed);
    const bool is_written =
        !request.output || console.write_file(*request.output, as_junit(results));
    return has_all && failed == 0 && is_written ? success : failure;
}

}  // namespace lw::cli
