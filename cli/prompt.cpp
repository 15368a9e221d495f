#include "prompt.hpp"

#include <future>
#include <sstream>
#include <thread>

#include "commands.hpp"

namespace lw::cli {
namespace {

constexpr std::chrono::milliseconds time_between_polls(50);

}  // namespace

bool Prompt::run(bool reads_input) {
    if (watches_) console_.err << "Watching for changes.\n";
    if (!reads_input) {
        for (;; std::this_thread::sleep_for(time_between_polls)) poll();
    }

    if (console_.is_in_terminal) console_.out << "Type a step, `help` or `quit`.\n";
    bool went_well = true;
    while (const auto line = next_line()) {
        std::string word;
        std::istringstream(*line) >> word;
        if (word == "quit" || word == "exit") return went_well;
        std::istringstream step(*line);
        if (word == "help" || word == "?") {
            console_.out << steps_help;
        } else {
            went_well &= playthrough_.play(step, "<prompt>") || console_.is_in_terminal;
        }
    }
    if (console_.is_in_terminal) console_.out << '\n';
    return went_well;
}

std::optional<std::string> Prompt::next_line() {
    const auto read = [&in = console_.in] {
        std::string line;
        return std::getline(in, line) ? std::optional(line) : std::nullopt;
    };
    show_prompt();
    if (!watches_) return read();
    // Or the reading thread would flush the output.
    console_.in.tie(nullptr);
    auto line = std::async(std::launch::async, read);
    while (line.wait_for(time_between_polls) != std::future_status::ready) poll();
    poll();
    return line.get();
}

void Prompt::poll() {
    const bool has_reloaded = scene_.reload_changed();
    console_.out.flush();
    if (!has_reloaded) return;
    console_.err << "Reloaded.\n";
    show_prompt();
}

void Prompt::show_prompt() const {
    console_.out << (console_.is_in_terminal ? "> " : "") << std::flush;
}

}  // namespace lw::cli
