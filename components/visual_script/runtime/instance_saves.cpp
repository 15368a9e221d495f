// A variable goes by its name and type, so that it carries on in a graph that has been edited.

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <set>

#include <levelwire/spelling.hpp>

#include "instance.hpp"
#include "visual_script/literals.hpp"

namespace lw::vscript {
namespace {

std::string key_of(const VisualScript::Variable& variable) {
    return fmt::format("{} {}", name_of(variable.kind), variable.name);
}

/// As text, since a payload has no infinity and no -0.
void put_floats(SavedData& data, const std::string& key, std::span<const float> numbers) {
    for (const float number : numbers) data.put(key, fmt::format("{}", number));
}

template <class T>
void get_floats(const SavedData& data, const std::string& key, const Value& first, void* address) {
    *static_cast<T*>(address) = std::get<T>(first);
    const std::span numbers(static_cast<float*>(address), std::is_same_v<T, float> ? 1 : 3);
    for (std::size_t at = 0; at < numbers.size(); ++at) {
        if (const auto text = data.get<std::string>(key, at))
            fast_float::from_chars(text->data(), text->data() + text->size(), numbers[at]);
    }
}

template <class T, class Stored = T>
void get_into(const SavedData& data, const std::string& key, const Value& first, void* address) {
    *static_cast<Stored*>(address) = Stored(data.get<T>(key).value_or(std::get<T>(first)));
}

/// Gives the variable the value `wanted` if it holds `former`, which is of the same kind.
void replace_value(void* address, const Value& former, const Value& wanted) {
    const auto replace_as = [&]<class T>(const T& value) {
        if constexpr (std::is_same_v<T, std::string>) {
            Text& text = *static_cast<Text*>(address);
            if (text.get() == std::get<T>(former)) text = Text(value);
        } else {
            T& held = *static_cast<T*>(address);
            if (held == std::get<T>(former)) held = value;
        }
    };
    std::visit(replace_as, wanted);
}

}  // namespace

void Instance::save(SavedData& data) const {
    std::size_t number = 0;
    for (const auto& declared : program_->graph->script.variables) {
        const std::string key = key_of(declared);
        data.put("variable", key);
        data.put("default of " + key, declared.literal);
        const void* value = variable(number++);
        if (declared.kind == Kind::entity &&
            *static_cast<const Entity*>(value) == Entities::owner) {
            data.put("owner in " + key, true);
            // The ID of a missing owner would depend on when this object was made.
            if (!has_owner()) continue;
        }
        switch (declared.kind) {
            case Kind::truth: data.put(key, *static_cast<const bool*>(value)); break;
            case Kind::integer: data.put(key, *static_cast<const std::int32_t*>(value)); break;
            case Kind::text: data.put(key, static_cast<const Text*>(value)->get()); break;
            case Kind::number: put_floats(data, key, {static_cast<const float*>(value), 1}); break;
            case Kind::vector: put_floats(data, key, *static_cast<const Vector3*>(value)); break;
            default: data.put(key, entities[*static_cast<const Entity*>(value)]);
        }
    }
    for (const std::string& key : held_keys) data.put("held", key);
    for (const std::string& key : pressed_keys) data.put("pressed", key);
    entities.save(data);
    random.save(data, "random");
    data.put("alarm", has_alarm_);
    data.put("started", has_started_);
    const kit::Time ahead = updated_until_ - kit::now(scene_);
    if (ahead > 0 && has_alarm_ && program_->update != nullptr) data.put("ahead", ahead);
    if (waits_for_scene_time_) data.put("waits", true);
}

void Instance::restore(const SavedData& data) {
    entities.restore(data);
    workload_.reset();
    // A writer that was destroyed has left its writes pending, and may be back now.
    health_.settle();
    const auto saved = data.list<std::string>("variable");
    std::set<std::string> lost(saved.begin(), saved.end());
    std::size_t number = 0;
    for (const auto& declared : program_->graph->script.variables) {
        const std::string key = key_of(declared);
        lost.erase(key);
        // For one that the graph has gained since the save.
        const Value first = *read_literal(declared.literal, declared.kind);
        void* value = variable(number++);
        switch (declared.kind) {
            case Kind::truth: get_into<bool>(data, key, first, value); break;
            case Kind::integer: get_into<std::int32_t>(data, key, first, value); break;
            case Kind::text: get_into<std::string, Text>(data, key, first, value); break;
            case Kind::number: get_floats<float>(data, key, first, value); break;
            case Kind::vector: get_floats<Vector3>(data, key, first, value); break;
            default:
                *static_cast<Entity*>(value) =
                    data.get<bool>("owner in " + key) == true
                        ? Entities::owner
                        : entities.number_for(data.get<Component>(key).value_or(Component()));
        }
        // As a state does, a variable that play has not changed follows an edit of its default.
        const auto former = data.get<std::string>("default of " + key);
        if (former && former != declared.literal)
            replace_value(value, read_literal(*former, declared.kind).value_or(first), first);
    }
    for (const std::string& key : lost) data.report_lost("the variable " + spell_text(key));
    for (const auto& [name, keys] : {std::pair("held", &held_keys), {"pressed", &pressed_keys}}) {
        const auto list = data.list<std::string>(name);
        *keys = {list.begin(), list.end()};
    }
    random.restore(data, "random");
    has_started_ = data.get<bool>("started").value_or(true);
    has_alarm_ = data.get<bool>("alarm").value_or(false);
    waits_for_scene_time_ = data.get<bool>("waits").value_or(false);
    // Its level has streamed out in a tick that it had been given whole, so it sits out the rest.
    const kit::Time ahead = kit::within_reach(data.get<kit::Time>("ahead").value_or(0));
    updated_until_ = kit::now(scene_) + ahead;
    if (ahead > 0 && !std::exchange(waits_for_scene_time_, true))
        scene_.set_alarm(self_, kit::to_seconds(ahead));
    ask_for_tick();
    // An edit has given it an owner at last. OnStart cannot run in a restore, so it waits for a
    // tick.
    if (!has_started_ && has_owner()) scene_.set_alarm(self_, 0);
}

}  // namespace lw::vscript
