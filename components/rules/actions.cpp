// What each action of a rule does.

#include <fmt/format.h>

#include "kit/quantity.hpp"
#include "kit/sum.hpp"
#include "runner.hpp"

namespace lw::rules {
namespace {

/// Its text, or else its numbers with commas between them.
std::string payload_of(const Action& action) {
    if (action.numbers.empty()) return action.text;
    kit::Quantity quantity{{}, action.numbers.size()};
    std::ranges::copy(action.numbers, quantity.parts.begin());
    return quantity.text();
}

}  // namespace

void Runner::perform(const Action& action, Sequence& sequence) {
    const Component subject = sequence.subject;
    const std::string_view channel = action.type->channel;
    const auto named = [&] { return entity_for(action, action.text, subject); };
    switch (action.type->verb) {
        case Verb::announce: return scene_.emit(self_, channel, payload_of(action));
        case Verb::deliver:
            if (channel == "health" &&
                world_.health.set(self_, world_.field(&action, subject, channel),
                                  action.numbers[0]))
                return;
            return deliver(action, entity_for(action, "", subject), channel, payload_of(action));
        case Verb::teleport: return deliver(action, named(), channel, payload_of(action));
        case Verb::enable: return deliver(action, named(), channel, true);
        case Verb::disable: return deliver(action, named(), channel, false);
        case Verb::show_dialogue: return deliver(action, named(), channel, true);
        case Verb::destroy:
            if (const auto place = place_of(subject)) sequence.last_place = place;
            return destroyer_.destroy(named());
        case Verb::spawn: return spawn(action, sequence);
        case Verb::damage:
        case Verb::heal: return change_health(action, entity_for(action, "", subject));
        case Verb::set_variable:
            return deliver(action, world_.keeper(), action.text, action.numbers[0]);
        case Verb::set_flag:
            return deliver(action, world_.keeper(), action.text, action.numbers[0] != 0);
        case Verb::move_toward: return start_moving(action, entity_for(action, "", subject));
        case Verb::fire:
            scene_.emit(self_, channel, action.text);
            return trigger(on_custom, action.text);
        case Verb::delay: return;
    }
}

Component Runner::entity_for(const Action& action, const std::string& name, Component subject) {
    const Component found = name.empty() ? subject : world_.entities.find_even_if_gone(name);
    if (found) return found;
    complain(action.spot,
             fmt::format("`{}` has no effect: {}", action.type->name, why_missing(name)));
    return {};
}

void Runner::deliver(const Action& action, Component to, std::string_view input, Payload payload) {
    if (!scene_.is_alive(to)) return;
    if (input == "position") movers_.stop(to);
    if (world_.field(&action, to, input).set(payload)) return;
    complain(action.spot, fmt::format("`{}` has no effect: {} has no input {}", action.type->name,
                                      kit::called(scene_, to), kit::ticked(input)));
}

/// The presets guard their health, and have inputs for this.
void Runner::change_health(const Action& action, Component subject) {
    Field& health = world_.field(&action, subject, "health");
    const auto before = health.get();
    const auto number = before ? before->number() : std::nullopt;
    const double amount = action.numbers[0];
    const bool heals = action.type->verb == Verb::heal;
    if (number && !health.input_type().empty()) {
        health.set(heals ? kit::decimal_sum(*number, amount)
                         : std::max(kit::decimal_sum(*number, -amount), 0.0));
        return;
    }
    deliver(action, subject, action.type->channel, amount);
    if (amount > 0) world_.health.expect_change(self_, health, heals ? amount : -amount);
}

std::optional<Vector> Runner::place_of(Component entity) const {
    if (const auto own = scene_.state<Vector>(entity, "position")) return own;
    if (scene_.name(entity).empty()) return std::nullopt;
    for (const Component part : scene_.find_all(std::string(scene_.name(entity)) + '/')) {
        const auto place = scene_.state<Vector>(part, "position");
        if (place && scene_.instance_of(part)) return place;
    }
    return std::nullopt;
}

void Runner::spawn(const Action& action, const Sequence& sequence) {
    const Prefab prefab = scene_.find_prefab(action.text, self_);
    if (!prefab) {
        return complain(action.spot, "`SpawnEntity` has no effect: there is no prefab " +
                                         kit::ticked(action.text));
    }
    PropertyValues arguments;
    const Component subject = sequence.subject;
    if (const auto place = scene_.is_alive(subject) ? place_of(subject) : sequence.last_place) {
        arguments.emplace_back("position", Convert<Vector>::write(*place));
    } else if (subject && !scene_.is_alive(subject)) {
        complain(action.spot, "`SpawnEntity` takes the origin: its subject has gone already");
    }
    if (const Component made = scene_.spawn(prefab, "", arguments))
        scene_.emit(self_, "spawned", made);
}

void Runner::start_moving(const Action& action, Component entity) {
    if (!scene_.is_alive(entity)) return;
    if (!scene_.state<Vector>(entity, "position")) {
        return complain(action.spot,
                        fmt::format("`MoveToward` has no effect: {} has no state `position`",
                                    kit::called(scene_, entity)));
    }
    const std::vector<double>& numbers = action.numbers;
    movers_.start(entity, {numbers[0], numbers[1], numbers[2]}, numbers[3]);
}

}  // namespace lw::rules
