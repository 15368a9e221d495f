#include "revival.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include <levelwire/spelling.hpp>

#include "script_transfer.hpp"

namespace lw::detail {

bool Revival::run(const Image& image, Trial& trial, LevelId returning) {
    std::vector<bool> is_known(in_.world.components.size());
    draft_.for_each_member([&](UnitDraft& unit, std::size_t at, Member& member) {
        if (member.component == 0) return;
        if (member.fate == Member::Fate::made) {
            unit.builder->trace(at, member.component,
                                purpose_ == Purpose::stream_in && member.saved != nullptr);
        }
        if (member.saved == nullptr)
            return in_.runtime.wave.repeats().note_newcomer(member.component);
        is_known[member.component] = true;
        if (purpose_ == Purpose::restore || member.fate != Member::Fate::kept) merge_states(member);
    });
    put_back_states();
    if (purpose_ == Purpose::stream_in) {
        for (Member* member : restored_) {
            member->saved->fields.time_away =
                std::max(in_.runtime.clock.now() - image.time, Nanoseconds());
        }
    } else {
        in_.runtime.clock.jump_to(image.time);
        in_.world.counters.carry = image.carry;
        if (purpose_ == Purpose::restore) in_.world.counters.checkpoint = {};
    }
    const auto is_newcomer = [&](ComponentIndex component) {
        return component >= is_known.size() || !is_known[component];
    };
    Resumed resumed{is_newcomer};
    if (returning != 0) {
        const Library& library = in_.build.library;
        resumed.remembers = [&](Symbol key) {
            return library.told().contains({in_.runtime.texts.hash(key), returning});
        };
        resumed.has_heard = [&](std::uint64_t key) {
            return library.heard().contains({key, returning});
        };
    }
    transfer_scripts(in_, draft_, purpose_, std::move(resumed), report_);

    // From here on engine code runs, and may destroy any component.
    if (purpose_ == Purpose::stream_in) {
        trial.confirm(purpose_);
        return restore_own_data();
    }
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

/// Whether an earlier factory has added it, and the latest has not.
bool Revival::is_left_over(OutputIndex output) const {
    const Output& row = in_.world.outputs[output];
    const OutputDetails& details = in_.world.output_details[output];
    return details.is_added && !components_.type(row.owner).has_any_output &&
           (row.is_state() ? row.last.is_blank() : details.is_left_over);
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
        if (member.fate == Member::Fate::remade && is_left_over(output)) {
            in_.runtime.subscriptions.forget_output(output);
            components_.remove_output(output);
            continue;
        }
        if (!state.is_state()) continue;
        const Value unsaved = in_.world.output_details[output].is_added ? type.any_first : Value();
        const auto found = by_name.extract(components_.output_name(output));
        const SavedState saved = found ? *found.mapped() : SavedState{{}, unsaved, unsaved};
        Value& first = in_.world.output_details.edit(output).first;
        if (found && is_as_saved) first = saved.first;
        merged_.push_back(saved.is_the_players() ? saved.value : first);
        if (merged_.back() != saved.value && !saved.value.is_blank())
            tuned_.push_back({output, first, saved.value});
        in_.world.outputs[output].set_played(saved.is_played);
        changes_.push_back({output, saved.value});
        components_.set_must_resend(output, saved.must_resend);
    }
    for (const auto& [name, saved] : by_name) {
        if (saved->is_the_players())
            report_lost(component, "a value for " + ticked(spell_channel(name)));
    }
}

void Revival::report_lost(ComponentIndex component, std::string_view what) {
    report_.add(code::lost_from_save, {},
                fmt::format("{}{} has {}, which the level no longer has",
                            purpose_ == Purpose::restore ? "the save of " : "",
                            components_.spelling(component), what));
}

void Revival::put_back_states() {
    for (std::size_t at = 0; at < changes_.size(); ++at)
        in_.world.outputs[changes_[at].state].last = merged_[at];
}

void Revival::tell_subscribers(Trial& trial) {
    Lifecycle& lifecycle = in_.build.lifecycle;
    // First, or an object that has been replaced would still act on what it hears.
    trial.confirm(purpose_);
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
    emit_changes();
    return true;
}

void Revival::emit_changes() {
    StartUp& starting = in_.dispatcher.deliverer().cause.starting;
    const Scoped only_for_these(starting, starting);
    Repeats& repeats = in_.runtime.wave.repeats();
    for (const auto [state, payload, heard] : tuned_) {
        // An `on_restore` may have given it another.
        if (in_.world.outputs[state].last != payload) continue;
        repeats.begin_here();
        repeats.expect(state, payload, heard);
    }
    in_.dispatcher.emit_changes(changes_);
}

void Revival::tell_observers() const {
    if (purpose_ == Purpose::stream_in) return;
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

}  // namespace lw::detail
