#pragma once

#include <optional>

#include <levelwire/playthrough.hpp>

#include "console.hpp"

namespace lw::cli {

/// Keeps a level running: takes steps a line at a time, and meanwhile may watch its files.
class Prompt {
public:
    Prompt(Scene& scene, Playthrough& playthrough, const Console& console, bool watches)
        : scene_(scene), playthrough_(playthrough), console_(console), watches_(watches) {}

    /// Until `quit` or the end of the input; if it reads none, until the program is stopped. False
    /// if a step has failed that was not typed at a terminal.
    bool run(bool reads_input);

private:
    std::optional<std::string> next_line();
    void poll();
    void show_prompt() const;

    Scene& scene_;
    Playthrough& playthrough_;
    const Console& console_;
    bool watches_;
};

}  // namespace lw::cli
