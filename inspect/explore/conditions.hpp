#pragma once

#include <span>
#include <unordered_map>

#include "game.hpp"

namespace lw::detail::explore {

/// Tests a game's conditions on one scene, and keeps the last payloads that they read.
class Conditions final : private Observer {
public:
    Conditions(const Game& game, SceneCore& scene);
    Conditions(const Conditions&) = delete;
    Conditions& operator=(const Conditions&) = delete;
    ~Conditions();

    bool holds(const Condition& condition, std::uint32_t room);

    // These two are for goals that have just been tested.
    /// A bit for each of the `goal_parts` that is true.
    [[nodiscard]] std::uint32_t met_parts() const;
    /// 0 for one that holds, and otherwise the larger, the more is missing.
    float distance(const Condition& goal, std::uint32_t room);

    /// For each watch. It is blank for a state whose component is there. They are a part of the
    /// state of play.
    [[nodiscard]] std::span<Value> last_payloads() { return last_; }

    /// Whether its channel has had a payload, or is one that a type has declared.
    [[nodiscard]] bool is_real(std::uint32_t watch) const { return channels_[watch].is_real; }

private:
    struct Channel {
        Symbol component;
        Symbol name;
        bool is_real = false;
        OutputIndex state = 0;  ///< Where it was last found.
    };

    [[nodiscard]] Value read(std::uint32_t watch);
    [[nodiscard]] Value read_computed(Value component, Value channel) const;
    /// Blank unless the watch is of a state or an ID.
    [[nodiscard]] Value standing(std::uint32_t watch, ComponentIndex component) const;
    void keep(std::uint32_t watch, Value payload);
    void note(ComponentIndex component, Symbol channel, bool is_input, Value payload);
    void note_arrival(Component newcomer);
    void note_removal(Component leaver);

    void emitted(OutputIndex output, Value payload) override;
    void delivered(const Binding& binding, Value payload) override;

    const Game& game_;
    SceneCore& scene_;
    Components& components_;
    WaveContext no_wave_;
    std::vector<Value> cells_;
    std::vector<float> distances_;
    std::vector<Value> rooms_;
    std::vector<Channel> channels_;
    std::vector<Value> last_;
    std::unordered_multimap<Symbol, std::uint32_t> by_component_;
    bool is_observing_ = false;
    Connection arrivals_;
    Connection removals_;
};

}  // namespace lw::detail::explore
