#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "posts.hpp"
#include "run/statement_state.hpp"
#include "saved_fields.hpp"

namespace lw::detail {

struct SavedState {
    std::string name;
    Value value;
    Value first;  ///< What it was when its component had just been made.
    bool must_resend = false;
    bool is_played = false;  ///< Play has changed it, if only to change it back.

    [[nodiscard]] bool is_the_players() const { return is_played || value != first; }
};

/// The components that subscribe to one output, by their IDs, in the order in which they hear it.
struct SavedListeners {
    std::string output;  ///< "" for all events.
    std::vector<std::uint64_t> ids;
};

struct SavedComponent {
    std::string name;
    std::string type;
    std::uint64_t fingerprint = 0;
    std::uint64_t id = 0;  ///< 0 if it has been destroyed, and so must not come back.
    std::vector<SavedState> states = {};
    SavedFields fields = {};
    std::optional<Countdown> alarm = {};
    std::vector<SavedListeners> listeners = {};
    Expansion::Likeness likeness = {};

    [[nodiscard]] bool is_gone() const { return id == 0; }
    /// Whether play may have changed it.
    [[nodiscard]] bool has_progress() const {
        return alarm || !fields.entries.empty() ||
               std::ranges::any_of(states,
                                   [](const SavedState& state) { return state.is_the_players(); });
    }
};

/// What one `load`, `spawn` or `attach` has put into the scene.
struct Unit {
    using Kind = UnitRow::Kind;

    Kind kind;
    std::vector<SavedComponent> components = {};  ///< Oldest first.
    std::vector<StatementState> statements = {};  ///< In the order of their deliveries.

    // Of a level.
    LevelSource source = {};
    LevelId key = 0;  ///< Among the scene's levels; 0 if it has not been one.
    const LevelPlan* new_version = nullptr;  ///< Null to go by the files in `source`.

    // Of what was spawned.
    ComponentPlan plan = {};
    std::string prefab = {};
    std::string prefab_level = {};  ///< The path of the level that defines it.
    std::shared_ptr<const PrefabDefinition> definition = {};  ///< In case no level does any more.
    std::optional<std::size_t> home = {};  ///< The unit that it is unloaded with.
    std::uint64_t maker = 0;               ///< The ID of the instance whose reset destroys it.
    /// Of a nameless one that was attached: the ID that it has in this scene, or 0 if it is not
    /// here.
    std::uint64_t attached_id = 0;

    [[nodiscard]] bool is_attached_nameless() const {
        return kind == Kind::attached && plan.name.empty();
    }
};

/// A prefab that one level has taken from another, which has been unloaded since.
struct Loan {
    std::string borrower;  ///< Both levels go by their paths.
    std::string prefab;
    std::string lender;
    std::shared_ptr<const PrefabDefinition> definition = {};  ///< If the scene still has it.
};

/// A level that is streamed out.
struct StreamedOut {
    std::shared_ptr<const KeptLevel> kept;
    OutsideTies ties;  ///< In order.
    LevelId key = 0;
};

/// All that decides the future of a scene, with nothing that points into its world. A save is one
/// written down, and a reload is one put back with another version of a level. Its values are the
/// scene's, which must free no text while it lives.
struct Image {
    std::uint64_t seed = 0;
    std::uint64_t serial = 0;
    std::uint64_t nameless_instances = 0;
    Nanoseconds time{};
    std::vector<Unit> units;  ///< Oldest first.
    double carry = 0;         ///< See `Counters::carry`.
    std::vector<SavedPost> posts = {};
    std::vector<Loan> loans = {};
    std::vector<StreamedOut> streamed_out = {};
};

/// Of a scene that has settled. Nothing if a hook has failed, which is reported.
std::optional<Image> capture(const SaveParts& in);

/// The same for one level and what has been spawned in it. Its links to the rest of the scene are
/// cut, and `ties` gets what they led to there.
std::optional<Image> capture_level(const SaveParts& in, LevelId level, OutsideTies& ties);

/// Calls `visit(Value&)` for each value of the image, but not for those of its streamed-out levels.
void for_each_value(auto& image, auto visit) {
    for (auto& post : image.posts) {
        visit(post.component);
        visit(post.payload);
    }
    for (auto& unit : image.units) {
        for (auto& saved : unit.components) {
            for (auto& state : saved.states) {
                visit(state.value);
                visit(state.first);
            }
            for (auto& field : saved.fields.entries) visit(field.second);
        }
        for (auto& statement : unit.statements) {
            std::ranges::for_each(statement.values, visit);
            for (auto& delay : statement.delays) visit(delay.payload);
        }
    }
}

}  // namespace lw::detail
