#pragma once

#include <explore/explore.hpp>

#include "conditions.hpp"
#include "fingerprints.hpp"
#include "play/actions.hpp"

namespace lw::detail::explore {

struct Roll {
    std::uint64_t side;
    std::uint64_t sides;
};

/// How a state stands to the goals and the `never`s.
struct Judgement {
    bool is_goal = false;
    std::uint32_t violated = no_index;  ///< The first `never` that is true.
    std::uint32_t met_parts = 0;
};

inline bool has_channel(const Components& components, ComponentIndex component, bool is_input,
                        Symbol channel) {
    if (is_input) return components.find_input(component, channel) != nullptr;
    return components.type(component).has_any_output ||
           components.existing_output(component, channel) != 0;
}

/// Makes a game's moves on a scene of its own.
class Player {
public:
    Player(const Game& game, std::unique_ptr<Stage> stage, const Relevance& relevance);
    Player(const Player&) = delete;
    Player& operator=(const Player&) = delete;
    ~Player() { scene.choose_side = nullptr; }

    Judgement judge();
    /// See `Conditions::distance`.
    float distance_to_goal();
    /// Those that are worth trying now. `take` may still refuse one.
    void list_moves(std::vector<std::uint32_t>& moves);
    /// False if it is not possible, which may leave the scene half-way. The first dice that matter
    /// show the sides in `rolls`, and any further ones are added to those with their first side.
    bool take(std::uint32_t move);
    [[nodiscard]] bool can_do(std::uint32_t action) const;
    void perform(std::uint32_t action);
    Fingerprint fingerprint() { return fingerprints.take(room, conditions.last_payloads()); }

private:
    const Game& game_;

    std::unique_ptr<Stage> stage_;

public:
    SceneCore& scene;
    Survey survey;
    Conditions conditions;
    Fingerprints fingerprints;
    std::uint32_t room = 0;
    std::vector<Roll> rolls;
    /// If set, it gets the steps that are taken.
    Route::Move* transcript = nullptr;
    /// Of the last move: its errors, and who has made a roll with too many outcomes to try.
    std::vector<Diagnostic> errors;
    std::string countless_roller;

private:
    /// A subject of a step, in this scene's symbols.
    struct Operands {
        Symbol component = 0;
        Symbol channel = 0;
        Symbol payload_name = 0;
        Value payload;
    };

    bool play(std::uint32_t number);
    bool start();
    /// It leaves out those that cannot be done, and stops at a goal that comes during a wait. False
    /// if none was done.
    bool perform_all(std::span<const std::uint32_t> actions);
    void emit_or_send(const Step& step, std::span<const Operands> subjects);
    [[nodiscard]] bool has(const Step::Subject& subject, const Operands& operands) const;
    std::optional<std::uint64_t> choose_side(ComponentIndex roller, std::uint64_t sides);
    bool is_at_goal();

    void wait_for_next();
    /// False if the goal is reached before the end, since play ends there.
    bool pass_time(Nanoseconds duration);
    void wait_for(Nanoseconds duration);

    Components& components_;
    Cast cast_{scene};
    Actions actions_{scene, cast_};
    std::vector<std::vector<Operands>> operands_;  ///< By action.
    std::size_t rolled_ = 0;
    Connection diagnostics_;
};

}  // namespace lw::detail::explore
