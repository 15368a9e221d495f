#include "conditions.hpp"

#include <cmath>

namespace lw::detail::explore {

Conditions::Conditions(const Game& game, SceneCore& scene)
    : game_(game),
      scene_(scene),
      components_(scene.runtime.components),
      no_wave_(scene.runtime.texts, scene.runtime.functions, scene.options.limits.payload_bytes),
      distances_(game.terms.size()),
      last_(game.watches.size()),
      arrivals_(scene.lifecycle.spawns.connect([this](Component made) { note_arrival(made); })),
      removals_(scene.lifecycle.removals.connect([this](Component gone) { note_removal(gone); })) {
    Texts& texts = scene.runtime.texts;
    for (const Term& term : game.terms) cells_.push_back(texts.pin(texts.keep(term.text)));
    for (const Room& room : game.rooms) rooms_.push_back(texts.pin(texts.keep(room.name)));
    for (const Watch& watch : game.watches) {
        const Symbol component = texts.pin(watch.subject.component.text);
        by_component_.emplace(component, channels_.size());
        channels_.push_back({component, watch.is_id ? 0 : texts.pin(watch.subject.channel.text)});
    }
}

Conditions::~Conditions() {
    if (is_observing_) scene_.runtime.dispatcher.remove_observer(*this);
}

bool Conditions::holds(const Condition& condition, std::uint32_t room) {
    for (std::uint32_t at = condition.first; at <= condition.last; ++at) {
        const Term& term = game_.terms[at];
        const Site site{&cells_[at], term.inputs, 0};
        Value& result = cells_[at];
        switch (term.kind) {
            case Term::Kind::constant: break;
            case Term::Kind::room: result = rooms_[room]; break;
            case Term::Kind::watch: result = read(term.watch); break;
            case Term::Kind::computed_source:
                result = read_computed(site.input(0), site.input(1));
                break;
            case Term::Kind::both:
                result = Value::truth(site.input(0).is_true() && site.input(1).is_true());
                break;
            case Term::Kind::either:
                result = Value::truth(site.input(0).is_true() || site.input(1).is_true());
                break;
            case Term::Kind::opposite: result = Value::truth(!site.input(0).is_true()); break;
            case Term::Kind::choice: result = site.input(site.input(0).is_true() ? 1 : 2); break;
            case Term::Kind::rule: term.row->rule(site, no_wave_); break;
        }
    }
    return cells_[condition.last].is_true();
}

std::uint32_t Conditions::met_parts() const {
    std::uint32_t met = 0;
    for (std::size_t part = 0; part < game_.goal_parts.size(); ++part)
        met |= (cells_[game_.goal_parts[part].last].is_true() ? 1U : 0U) << part;
    return met;
}

float Conditions::distance(const Condition& goal, std::uint32_t room) {
    // One part that is unmet counts for a half at least, and for 1 at most.
    const auto of_gap = [](double gap) { return static_cast<float>(1 - 1 / (gap + 2)); };
    for (std::uint32_t at = goal.first; at <= goal.last; ++at) {
        const Term& term = game_.terms[at];
        const std::uint32_t left = at - term.inputs[0];
        const std::uint32_t right = at - term.inputs[1];
        float& result = distances_[at] = cells_[at].is_true() ? 0 : 1;
        if (term.row == nullptr || result == 0) continue;
        const bool compares = term.row->form >= Form::less && term.row->form <= Form::equal;
        if (term.kind == Term::Kind::both) {
            result = distances_[left] + distances_[right];
        } else if (term.kind == Term::Kind::either) {
            result = std::min(distances_[left], distances_[right]);
        } else if (!term.exits_from.empty()) {
            result = of_gap(term.exits_from[room]);
        } else if (compares && cells_[left].is_numeric() && cells_[right].is_numeric()) {
            result = of_gap(std::abs(cells_[left].number() - cells_[right].number()));
        }
    }
    return distances_[goal.last];
}

LEVELWIRE_INLINE Value Conditions::standing(std::uint32_t watch, ComponentIndex component) const {
    if (channels_[watch].name == 0) return components_.id(component);
    return game_.watches[watch].subject.is_input
               ? Value()
               : components_.state(component, channels_[watch].name);
}

LEVELWIRE_INLINE Value Conditions::read(std::uint32_t watch) {
    if (!last_[watch].is_blank()) return last_[watch];
    Channel& channel = channels_[watch];
    const World& world = components_.world();
    const ComponentIndex component = components_.find_symbol(channel.component);
    if (component == 0) return {};
    if (channel.state < world.outputs.size() && world.outputs[channel.state].owner == component &&
        world.output_details[channel.state].name == channel.name &&
        world.outputs[channel.state].generation != 0)
        return world.outputs[channel.state].state();
    if (channel.name != 0 && !game_.watches[watch].subject.is_input)
        channel.state = components_.existing_output(component, channel.name);
    return standing(watch, component);
}

Value Conditions::read_computed(Value component, Value channel) const {
    const ComponentIndex found =
        component.is_id() ? components_.find_symbol(component.symbol()) : 0;
    if (found == 0 || !channel.is_true()) return {};
    const std::string name = components_.texts().string(channel);
    components_.probe->read(found, name);
    return components_.state(found, components_.texts().find(name));
}

void Conditions::keep(std::uint32_t watch, Value payload) {
    channels_[watch].is_real = true;
    // A door that has shut again is then as one that has never opened.
    const Value truth = payload.is_true() ? Value::truth(true) : Value();
    last_[watch] = game_.watches[watch].is_truth ? truth : components_.texts().keep(payload);
}

void Conditions::note(ComponentIndex component, Symbol channel, bool is_input, Value payload) {
    for (auto [next, end] = by_component_.equal_range(components_.row(component).name); next != end;
         ++next) {
        const std::uint32_t watch = next->second;
        if (channel != 0 && channels_[watch].name == channel &&
            game_.watches[watch].subject.is_input == is_input)
            keep(watch, payload);
    }
}

void Conditions::emitted(OutputIndex output, Value payload) {
    const World& world = components_.world();
    if (!world.outputs[output].is_state())
        note(components_.owner(output), world.output_details[output].name, false, payload);
}

void Conditions::delivered(const Binding& binding, Value payload) {
    note(binding.component, binding.channel, true, payload);
}

void Conditions::note_arrival(Component newcomer) {
    const ComponentIndex component = components_.find(newcomer);
    for (auto [next, end] = by_component_.equal_range(components_.row(component).name); next != end;
         ++next) {
        const bool stands = !standing(next->second, component).is_blank();
        if (stands || !scene_.lifecycle.is_streaming(component)) last_[next->second] = {};
        const ChannelSet& type = components_.type(component);
        channels_[next->second].is_real |=
            stands || type.is_replayable || !type.inputs.empty() || !type.outputs.empty();
        // An observer slows every wave, so there is none until a watch needs it.
        if (!stands && !std::exchange(is_observing_, true))
            scene_.runtime.dispatcher.add_observer(*this);
    }
}

/// As a script would, a condition goes on seeing the last state of a component that has gone.
void Conditions::note_removal(Component leaver) {
    const ComponentIndex component = components_.find(leaver);
    for (auto [next, end] = by_component_.equal_range(components_.row(component).name); next != end;
         ++next) {
        if (const Value last = standing(next->second, component); !last.is_blank())
            keep(next->second, last);
    }
}

}  // namespace lw::detail::explore
