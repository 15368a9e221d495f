// `run`.

#include <iostream>
#include <sstream>

#include <levelwire/spelling.hpp>

#include "commands.hpp"
#include "prompt.hpp"
#include "trace_tree.hpp"

namespace lw::cli {

const char* const steps_help =
    R"(Steps, one a line. A payload is a word, a number, "text" or @Name; 1 if left out.
  emit @Button.state 1        an output emits; `emit @S.r 0, @S.g 5` is one wave
  send @Score::add 10         an input receives
  spawn timer @T, duration 3  a component comes
  destroy @Boss               or `reset @Room`, for an instance
  wait 2.5                    seconds pass, in ticks of 1/60 s
  tick 0.02 50                fifty ticks of that length
  load cave.level.xml         a slice comes; `unload` throws it away
  stream_out cave.level.xml   it goes, and `load` brings it back as it was
  save vault.save             writes the scene down; `restore` brings it back
  reload                      takes in what has changed on disk; or `reload LEVEL`
  expect @Door::open 1        the last payload of an input, or of @Score.value
  expect @Score.value >= 10   with == != < <= > or >=
  expect quiet @Door::open    nothing came during the step before
  print @Score.value          its last payload
  include intro.play          the steps of that file
  why @Door::open             what led to its last payload, or what is missing
)";

int run(const Request& request, const Console& console) {
    std::ostream* out = &console.out;
    const auto transcript = [&](const std::string& text) {
        if (!console.is_out_terminal) {
            *out << text << '\n';
            return;
        }
        std::istringstream lines(text);
        for (std::string line; std::getline(lines, line);) *out << printable(line) << '\n';
    };
    Session session(request.paths[0], request.setup, std::bind_front(&Console::print, &console),
                    transcript);
    std::optional<TraceTree> tree;
    if (request.traces) out = &tree.emplace(session, console.out).below();
    const bool has_prompt = !request.steps && console.is_in_terminal;
    Playthrough playthrough(session.scene(),
                            {[&](std::string_view lines) { console.out << lines; }, has_prompt});
    // While watching, steps from standard input are taken as they come.
    const bool reads_lines = has_prompt || (request.watches && request.steps == "-");
    if (request.steps && !reads_lines) {
        session.play(playthrough, *request.steps, console.in);
    } else {
        session.load();
    }
    if (session.is_loaded() && (reads_lines || request.watches)) {
        // A slip at the prompt, or in a file that is being edited, is no fault of the level.
        const bool was_good = session.errors() == 0;
        Prompt prompt(session.scene(), playthrough, console, request.watches);
        const bool went_well = prompt.run(reads_lines || console.is_in_terminal);
        return was_good && went_well ? success : failure;
    }
    return session.errors() == 0 ? success : failure;
}

}  // namespace lw::cli
