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
};

struct Script {
    std::vector<Term> terms;
    std::string text;  ///< The same, for the real parser.
};

struct Emission {
    std::string component;
    std::string channel;
    std::string payload;  ///< "@Name" stands for an ID.
};

struct Step {
    enum class Kind { emit, send, destroy, wait, load, unload };

    Kind kind;
    std::vector<Emission> emissions = {};  ///< For `send` and `destroy` too.
    int tenths_of_second = 0;
    std::vector<Script> scripts = {};
    int level = 0;  ///< To unload, counting loads from 1. It may not be there.

    /// Of a `wait`, in nanoseconds.
    [[nodiscard]] std::vector<std::int64_t> ticks() const {
        std::vector<std::int64_t> lengths(tenths_of_second == 0 ? 1 : 0);
        for (int i = 0; i < 6 * tenths_of_second; ++i) {
            lengths.push_back(std::llround((i + 1) * 1e9 / 60) - std::llround(i * 1e9 / 60));
        }
        return lengths;
    }
};

}  // namespace lw::test::model
