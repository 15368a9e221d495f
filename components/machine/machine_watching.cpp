// How a machine watches other components: for their events, and for their return. Subscriptions and
// list entries follow from the plain data alone, so that a restore or a rollback gives the same.

#include "kit/lookup.hpp"
#include "machine.hpp"

namespace lw::machine {

/// Under each name that `kit::find_near` would try. The owner has an entry already.
Machine::Entries Machine::watch_for(std::string_view name) const {
    Entries entries;
    if (name.empty()) return entries;
    entries.emplace_back(all_.by_object, std::string(name), self_);
    for (Component instance = scene().instance_of(self_); instance;
         instance = scene().instance_of(instance)) {
        entries.emplace_back(all_.by_object,
                             std::string(scene().name(instance)).append("/").append(name), self_);
    }
    return entries;
}

void Machine::set_missing(std::string_view name) {
    data_.missing = scene().store(name);
    missing_entries_ = watch_for(name);
}

bool Machine::is_listening(const Position& track) const {
    return !is_broken_for_good() && track.run.has_begun && !track.run.has_heard &&
           !step_of(track).action->awaited_event.empty();
}

void Machine::listen(Position& track) {
    if (!is_listening(track)) return;
    const Action& action = *step_of(track).action;
    // The old subscription ends first, so that the new one can take its place in the order.
    Listening& listening = links_of(track).listening = {};
    listening.action = &action;
    listening.object = track.run.object;
    listening.entries = watch_for(action.object_name);
    listening.connection = scene().connect(
        track.run.object, action.awaited_event,
        [this, &track](Payload payload) {
            if (payload.truth() && data_.is_running) hear(track);
        },
        self_);
}

void Machine::hear(Position& track) {
    track.run.has_heard = true;
    track.awaits = Awaits::nothing;
    links_of(track).listening = {};
    schedule();
}

void Machine::meet(Component newcomer) {
    if (data_.missing != StoredPayload() &&
        look_for_object(scene().read_stored(data_.missing).text())) {
        data_.is_broken = false;
        set_missing("");
    }
    for (Position& track : tracks_) {
        if (is_listening(track)) turn_to(track, newcomer);
    }
    if (!data_.is_running && may_run()) resume();
    schedule();
}

void Machine::come_back() {
    for (Position& track : tracks_) {
        if (!is_listening(track) || scene().is_alive(track.run.object)) continue;
        const Component successor = look_for_object(step_of(track).action->object_name);
        if (scene().is_alive(successor)) turn_to(track, successor);
    }
    if (graph_->file) schedule();
}

void Machine::turn_to(Position& track, Component newcomer) {
    const Action& action = *step_of(track).action;
    const bool has_object = scene().is_alive(track.run.object);
    const bool has_same_id = track.run.object == newcomer;
    if (has_same_id ? has_object : look_for_object(action.object_name) != newcomer) return;
    // One that has only been streamed out is still doing what it was told.
    const bool is_back = has_same_id && scene().is_streaming(newcomer);
    if (action.is_lost_with_object && !has_object && !is_back) {
        go_to_step(track, track.step);
        track.awaits = Awaits::nothing;
    } else {
        track.run.object = newcomer;
        listen(track);
    }
}

/// Each track goes on as it would from a save, which holds less than a `Position` does.
void Machine::resume() {
    count_time();
    data_.is_running = true;
    scene().emit(self_, all_.running, true);
    for (Position& track : tracks_) {
        track.delay = 0;
        track.run.has_shown_end = false;
        if (track.awaits == Awaits::event) continue;
        track.awaits = time_left(track) > 0 ? Awaits::time : Awaits::nothing;
        if (!is_listening(track)) track.run.object = scene().find_id(track.run.object.id());
    }
}

void Machine::roll_back() {
    // With rules, there are no actions to have made any of this.
    if (links_.empty()) return;
    if (data_.missing != StoredPayload() || !missing_entries_.empty())
        missing_entries_ = watch_for(scene().read_stored(data_.missing).text());
    for (Position& track : tracks_) {
        auto& [field, listening] = links_of(track);
        if (field.component()) field = {};
        if (!is_listening(track)) {
            if (listening.action != nullptr) listening = {};
        } else if (listening.action != step_of(track).action.get() ||
                   listening.object != track.run.object ||
                   (!listening.connection && scene().is_alive(track.run.object))) {
            listen(track);
        }
    }
}

}  // namespace lw::machine
