#include "revival.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include <levelwire/spelling.hpp>

#include "script_transfer.hpp"

namespace lw::detail {

bool Revival::run(const Image& image, Trial& trial) {
    std::vector<bool> is_known(in_.world.components.size());
    draft_.for_each_member([&](UnitDraft& unit, std::size_t at, Member& member) {
        if (member.component == 0) return;
        if (member.fate == Member::Fate::made) unit.builder->trace(at, member.component);
        if (member.saved == nullptr) return;
        is_known[member.component] = true;
        if (purpose_ == Purpose::restore || member.fate != Member::Fate::kept) merge_states(member);
    });
    put_back_states();
    in_.runtime.clock.jump_to(image.time);
    in_.world.counters.carry = image.carry;
    const auto is_newcomer = [&](ComponentIndex component) {
        return component >= is_known.size() || !is_known[component];
    };
    transfer_scripts(in_, draft_, purpose_, is_newcomer, report_);

    // From here on engine code runs, and may destroy any component.
    if (purpose_ == Purpose::reload) {
        if (!restore_own_data()) return false;
        tell_subscribers(trial);
        return true;
    }
    has_called_hooks_ = true;
    put_back_posts(in_, image.posts);
    in_.dispatcher.silently([&] { tell_subscribers(trial); });
    put_back_states();
    return restore_own_data();
}

/// A state that play has not changed follows the level.
void Revival::merge_states(Member& member) {
    const ComponentIndex component = member.component;
    const ChannelSet& type = components_.type(component);
    restored_.push_back(&member);
    std::map<std::string_view, const SavedState*> by_name;
    for (const SavedState& saved : member.saved->states) {
        by_name.emplace(saved.name, &saved);
        // A playthrough's `state` has made it one.
        if (type.has_any_output) {
            components_.make_state(
                components_.find_output(component, in_.runtime.texts.intern(saved.name)));
        }
    }
    // A factory need not give the same twice, so the first payloads are the save's if they can be.
    const bool is_as_saved = member.saved->fingerprint == member.fingerprint && !type.ports;
    for (const OutputIndex output : components_.outputs_in_order(component)) {
        const Output& state = in_.world.outputs[output];
        if (!state.is_state()) continue;
        // An earlier factory has added it, and the latest has not.
        if (member.fate == Member::Fate::remade && in_.world.output_details[output].is_added &&
            state.last.is_blank() && !type.has_any_output) {
            in_.runtime.subscriptions.forget_output(output);
            components_.remove_output(output);
            continue;
        }
        const Value unsaved = in_.world.output_details[output].is_added ? type.any_first : Value();
        const auto found = by_name.extract(components_.output_name(output));
        const SavedState saved = found ? *found.mapped() : SavedState{{}, unsaved, unsaved};
        Value& first = in_.world.output_details.edit(output).first;
        if (found && is_as_saved) first = saved.first;
        states_.push_back({output, saved.value != saved.first ? saved.value : first, saved.value});
        components_.set_must_resend(output, saved.must_resend);
    }
    for (const auto& [name, saved] : by_name) {
        if (saved->value != saved->first)
            report_lost(component, "a value for " + ticked(spell_channel(name)));
    }
}

void Revival::report_lost(ComponentIndex component, std::string_view what) {
    if (purpose_ != Purpose::restore) return;
    report_.add(code::lost_from_save, {},
                fmt::format("the save of {} has {}, which the level no longer has",
                            components_.spelling(component), what));
}

void Revival::put_back_states() {
    for (const State& state : states_) in_.world.outputs[state.output].last = state.merged;
}

void Revival::tell_subscribers(Trial& trial) {
    Lifecycle& lifecycle = in_.build.lifecycle;
    // First, or an object that has been replaced would still act on what it hears.
    trial.confirm();
    for (const ComponentIndex doomed : draft_.doomed) lifecycle.destroy(doomed);
    for (const UnitIndex unit : trial.former_units()) lifecycle.end_unit(unit);
    draft_.for_each_member([&](UnitDraft& /*unit*/, std::size_t /*at*/, const Member& member) {
        if (member.fate == Member::Fate::made && components_.row(member.component).exists())
            lifecycle.announce(member.component);
    });
}

/// Where that leaves a state other than it was, as a patch may, the state emits.
bool Revival::restore_own_data() {
    bool is_whole = has_called_hooks_ = true;
    in_.dispatcher.silently_but_for_work([&] {
        for (Member* member : restored_) {
            if (is_whole) is_whole = restore_fields(in_, member->component, member->saved->fields);
            for (const std::string& what : member->saved->fields.lost)
                report_lost(member->component, what);
        }
    });
    if (!is_whole) return false;
    tell_observers();
    draft_.for_each_member([&](UnitDraft& /*unit*/, std::size_t /*at*/, const Member& member) {
        order_listeners(member);
    });
    for (auto first = states_.begin(); first != states_.end();) {
        const auto end = std::find_if(first, states_.end(), [&](const State& state) {
            return components_.owner(state.output) != components_.owner(first->output);
        });
        emit_changes({std::exchange(first, end), end});
    }
    return true;
}

void Revival::tell_observers() const {
    if (purpose_ == Purpose::restore) return in_.observers.tell(&SceneObserver::restored);
    for (const UnitDraft& unit : draft_.units) {
        if (unit.unit->new_version != nullptr)
            in_.observers.tell(&SceneObserver::reloaded, unit.level_source->files.path);
    }
}

void Revival::order_listeners(const Member& member) {
    if (member.saved == nullptr || !components_.row(member.component).exists()) return;
    for (const auto& [name, ids] : member.saved->listeners) {
        const OutputIndex output =
            components_.existing_output(member.component, in_.runtime.texts.find(name));
        if (name.empty()) {
            in_.runtime.subscriptions.put_in_order({Subscription::Kind::events, member.component},
                                                   ids);
        }
        if (output != 0)
            in_.runtime.subscriptions.put_in_order({Subscription::Kind::output, output}, ids);
    }
}

/// Those of one component are one wave, so that no operator sees half of the change.
void Revival::emit_changes(std::span<const State> states) {
    const auto has_changed = [&](const State& state) {
        const Output& output = in_.world.outputs[state.output];
        return output.last != state.heard && !output.last.is_blank() && output.generation != 0;
    };
    const auto emit_all = [&] {
        for (const State& state : states) {
            if (has_changed(state)) {
                in_.dispatcher.emit(
                    state.output, std::exchange(in_.world.outputs[state.output].last, state.heard));
            }
        }
    };
    std::ranges::count_if(states, has_changed) > 1 ? in_.dispatcher.emit_together(emit_all)
                                                   : emit_all();
}

}  // namespace lw::detail
