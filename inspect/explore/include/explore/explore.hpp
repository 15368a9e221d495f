#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <levelwire/scene.hpp>

// Searches all states of a level, by the moves of its moves file. docs/explore.md has the rules.
namespace lw::detail::explore {

/// A scene with the stock types and stand-ins, and no level yet. Each thread gets its own.
class Stage {
public:
    Stage() = default;
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;
    virtual ~Stage() = default;

    virtual Scene& scene() = 0;
    /// False if the level has errors. It is called again after each rollback to the empty scene.
    virtual bool load() = 0;
};

struct Request {
    std::string moves;  ///< The file's path, as the scene would be given it.
    std::function<std::unique_ptr<Stage>()> make_stage;
    std::size_t threads = 1;
    std::size_t most_states = 0;
    std::size_t most_bytes = 0;
    /// Called now and then, on the caller's thread.
    std::function<void(std::size_t states, std::size_t depth)> on_progress;
};

/// A line of the moves file, or a part of one.
struct Quote {
    std::string text;
    Place place;
};

struct Route {
    /// A line of a playthrough. Its file, if it names one, follows the text.
    struct Line {
        std::string text;
        std::string file = {};
    };

    struct Move {
        std::string text;
        std::vector<Line> lines = {};
    };

    Move start;
    std::vector<Move> moves;

    /// As a playthrough in that folder.
    [[nodiscard]] std::string play(const std::string& folder) const;
};

struct Growth {
    std::string value;
    std::string from;
    std::string to;
};

enum class Verdict { violation, unwinnable, soft_lock, proved, undecided };

/// Why a search has not covered everything.
enum class Gap { none, states, memory, error, dice, engine_function };

struct Findings {
    Verdict verdict = Verdict::undecided;
    std::size_t states = 0;
    std::optional<Route> win;
    /// The way to the violation, the nearest miss, the soft-lock or the error.
    std::optional<Route> fault;
    std::optional<Quote> violated;

    // What is out of reach after the soft-lock, or in an unwinnable level from the start.
    std::vector<Quote> shut_exits;
    std::vector<Quote> lost_rooms;
    std::vector<Quote> unmet_goals;

    // These two are empty unless the search has ended by itself.
    std::vector<Quote> impossible_moves;
    std::vector<Quote> impossible_rooms;

    Gap gap = Gap::none;
    std::string culprit;  ///< The component with such dice, or the engine's function.
    std::vector<Growth> growing;
};

/// Finds the mistakes in the moves file, with no search.
void check(const Request& request, std::vector<Diagnostic>& diagnostics);

/// Nothing if the level or the moves file has errors.
std::optional<Findings> explore(const Request& request, std::vector<Diagnostic>& diagnostics);

}  // namespace lw::detail::explore
