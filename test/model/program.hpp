#pragma once

#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

namespace lw::test::model {

/// One constant, operator or pipe. Operands are earlier terms of the same script, so a variable is
/// simply a term that is used more than once.
struct Term {
    /// "const", "@" for a name, "." for a source, "<-" for a pipe, "neg", or else as it is written.
    std::string op;
    std::string text;
    std::vector<std::size_t> operands;
    bool is_variable = false;
};

struct Script {
    std::vector<Term> terms;
    std::string text;           ///< The same, for the real parser.
    std::string instance = {};  ///< Whose prefab holds it; empty for a script of the level.
};

struct Emission {
    std::string component;
    std::string channel;
    std::string payload;  ///< "@Name" stands for an ID.
};

struct Step {
    enum class Kind { emit, send, destroy, wait, tick, load, unload };

    Kind kind;
    std::vector<Emission> emissions = {};  ///< For `send` and `destroy` too.
    int count = 0;                         ///< Tenths of a second to wait, or ticks.
    double seconds = 0;                    ///< Of each tick.
    /// Those that a load brings back. Instances come with their scripts, after these.
    std::vector<std::string> components = {};
    std::vector<Script> scripts = {};
    int level = 0;  ///< To unload, counting loads from 1. It may not be there.

    /// Of a `wait` or a `tick`, in seconds.
    [[nodiscard]] std::vector<double> ticks() const {
        std::vector<double> lengths(kind == Kind::tick ? count : int{count == 0}, seconds);
        for (int i = 0; kind == Kind::wait && i < 6 * count; ++i)
            lengths.push_back((std::round((i + 1) * 1e9 / 60) - std::round(i * 1e9 / 60)) / 1e9);
        return lengths;
    }
};

}  // namespace lw::test::model
