#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "moves_reader.hpp"
#include "scene_core.hpp"

namespace lw::detail::explore {

constexpr std::uint32_t no_index = UINT32_MAX;

/// A channel that conditions read, or with no channel a component's ID.
struct Watch {
    Step::Subject subject;
    bool is_id = false;
    bool is_truth = true;  ///< No condition asks more of it.
};

/// One node of a condition. It comes after its inputs.
struct Term {
    enum class Kind {
        constant,
        room,
        watch,
        computed_source,
        both,
        either,
        opposite,
        choice,
        rule
    };

    Kind kind = Kind::constant;
    Inputs inputs = {};
    const Operator* row = nullptr;
    std::uint32_t watch = 0;
    std::string text = {};
    /// Of a goal's `room == "tower"`: from each room, how many exits lead there, or `no_index`.
    std::vector<std::uint32_t> exits_from = {};
};

/// The terms from `first` to `last`, which is the result.
struct Condition {
    std::uint32_t first = 0;
    std::uint32_t last = 0;
    Where where;
};

/// A step that acts on the scene.
struct Action {
    Step step;
    std::shared_ptr<const SourceFile> file;
    std::string path = {};      ///< Of the level that it names.
    Nanoseconds duration = {};  ///< Of a `wait`.
};

struct Move {
    std::string text;  ///< As a route shows it.
    Where where = {};
    std::uint32_t room = no_index;
    std::uint32_t leads_to = no_index;
    std::optional<Nanoseconds> duration = {};
    std::optional<Condition> condition = {};
    std::vector<std::uint32_t> actions = {};
};

struct Room {
    std::string name;
    Where where = {};
    std::vector<std::uint32_t> moves = {};
    std::vector<std::uint32_t> on_entering = {};
};

/// What a moves file says. It belongs to no scene, so all threads share it.
struct Game {
    // The moves that no file has.
    static constexpr std::uint32_t start = 0;
    static constexpr std::uint32_t wait = 1;
    /// A state has a bit for each of the first `goal_parts`.
    static constexpr std::size_t most_goal_parts = 32;

    std::shared_ptr<const SourceFile> file;
    std::vector<Room> rooms;  ///< If the file has none, there is one with no name.
    std::vector<Move> moves{{"start"}, {"wait"}};
    std::vector<std::uint32_t> moves_everywhere;
    std::vector<Action> actions;
    std::vector<Condition> goals;
    std::vector<Condition> goal_parts;  ///< What `and` joins in them.
    std::vector<Condition> nevers;
    std::vector<Term> terms;
    std::vector<Watch> watches;
};

/// Nothing, with the reasons reported, if the file has errors.
std::optional<Game> read_game(SceneCore& scene, const std::string& path, Report& report);

}  // namespace lw::detail::explore
