#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace lw::test {

/// A small level with a moves file, and the same moves as data. Each move but a wait uses up one of
/// a few turns, so every way through it ends.
struct RandomGame {
    explicit RandomGame(std::uint32_t seed);

    /// `@component.channel == payload`. With no component, it tests the room.
    struct Test {
        std::string component;
        std::string channel;
        bool is_input = false;
        std::string payload;
        bool is_negated = false;
    };
    using Condition = std::vector<Test>;  ///< All must hold.

    struct Move {
        int room = -1;
        int leads_to = -1;
        std::string button;
        std::string payload;
        int seconds = 0;
        Condition condition;
        std::size_t line = 0;
    };

    std::string level;
    std::string slice;
    std::string moves_file;
    std::vector<Move> moves;
    std::vector<Condition> goals;
    Condition never;
};

/// What a search finds that keeps every way apart, and knows nothing of what matters.
struct NaiveFindings {
    std::string verdict;
    std::optional<std::size_t> win;
    std::optional<std::size_t> fault;  ///< Of a violation or a soft-lock.
    std::vector<std::size_t> impossible_lines;
    std::size_t states = 0;
};

/// The game's files are in the working directory, as `a.level.xml` and `cave.xml`.
NaiveFindings search_naively(const RandomGame& game);

}  // namespace lw::test
