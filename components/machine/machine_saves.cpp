// Nodes go by their IDs, so that a machine carries on in a graph that has been edited.

#include <algorithm>

#include <levelwire/spelling.hpp>

#include "kit/lookup.hpp"
#include "machine.hpp"

namespace lw::machine {

void Machine::save(SavedData& data) const {
    // With rules, the state says it all.
    if (!graph_->file) return;
    data.put("graph", graph_->digest);
    data.put("broken", data_.is_broken);
    if (data_.missing != StoredPayload()) data.put("missing", scene().read_stored(data_.missing));
    data.put("owner", owner_entry_.name());
    alarm_.save(data);
    data_.random.save(data, "random");
    for (const auto& [name, number] : graph_->spawned_numbers) {
        if (!spawned_[number]) continue;
        data.put("spawned_name", name);
        data.put("spawned", spawned_[number]);
    }
    for (const Position& track : tracks_) {
        save_track(data, track);
        save_frame(data, track);
    }
}

void Machine::save_track(SavedData& data, const Position& track) const {
    const State& state = graph_->states[track.state];
    const auto put = [&](const char* name, const auto& value) {
        data.put(graph_->tracks[number_of(track)].name + name, value);
    };
    put(".state", state.id);
    put(".name", state.name);
    put(".needs_frame", track.awaits != Awaits::event);
    put(".has_flow", state.first_step != none);
    if (track.step == none) return;
    put(".step", step_of(track).id);
    put(".action", step_of(track).wording);
    if (const kit::Time ahead = time_ahead(track); ahead > 0) put(".ahead", ahead);
    if (!track.run.has_begun) return;
    const kit::Time uncounted = data_.is_running ? kit::now(scene()) - data_.counted_until : 0;
    const kit::Time elapsed = kit::within_reach(track.run.elapsed + uncounted);
    // No stock action minds how long it has gone on past its duration.
    put(".elapsed", detail::is_for_search(data)
                        ? std::min(elapsed, step_of(track).action->duration(track.run))
                        : elapsed);
    put(".seconds", track.run.seconds);
    if (track.run.from.size != 0) put(".from", track.run.from.text());
    if (track.run.to.size != 0) put(".to", track.run.to.text());
    put(".memory", scene().read_stored(track.run.memory));
    put(".object", track.run.object);
    put(".has_heard", track.run.has_heard);
}

/// An engine's action is given a whole tick at its start. If the level streams out in that tick,
/// the track has to sit out the rest when it is back.
kit::Time Machine::time_ahead(const Position& track) const {
    if (!data_.is_running) return 0;
    const bool has_had_tick =
        track.awaits == Awaits::next_tick && track.last_tick_end == kit::tick_end(scene());
    if (has_had_tick && track.run.has_begun && step_of(track).action->takes_frame_time)
        return kit::rest_of_tick(scene());
    return track.delay - (kit::now(scene()) - data_.counted_until);
}

/// A tick of no length goes on with the frame of a track that has run at this very moment. Any
/// other track begins a new frame before it runs, so it has nothing to save.
void Machine::save_frame(SavedData& data, const Position& track) const {
    const kit::Time now = kit::now(scene());
    if (track.last_tick_end != now || now - track.last_run >= shortest_pause) return;
    const std::string& prefix = graph_->tracks[number_of(track)].name;
    kit::put_time(data, prefix + ".last_run", track.last_run, scene());
    if (track.steps_taken != 0) data.put(prefix + ".steps_taken", track.steps_taken);
    if (track.waits_cut_short != 0) data.put(prefix + ".waits_cut_short", track.waits_cut_short);
    for (const std::uint64_t word : places_passed(track)) data.put(prefix + ".passed", word);
}

void Machine::restore_frame(const SavedData& data, Position& track) {
    begin_frame(track);
    track.last_run = track.last_tick_end = 0;
    const std::string& prefix = graph_->tracks[number_of(track)].name;
    const auto last_run = data.get<kit::Time>(prefix + ".last_run");
    // An edited graph has other places.
    if (!last_run || data.get<std::uint64_t>("graph") != graph_->digest) return;
    track.last_run = kit::after_absence(data, *last_run);
    track.last_tick_end = kit::now(scene());
    track.steps_taken = data.get<std::uint16_t>(prefix + ".steps_taken").value_or(0);
    track.waits_cut_short = data.get<std::uint8_t>(prefix + ".waits_cut_short").value_or(0);
    std::size_t at = 0;
    for (std::uint64_t& word : places_passed(track))
        word = data.get<std::uint64_t>(prefix + ".passed", at++).value_or(0);
}

void Machine::restore(const SavedData& data) {
    // The first saves have `halted` instead, which is also true when the owner has gone.
    const bool was_broken = data.get<bool>("broken").value_or(
        data.get<bool>("halted") == true && (!owner_ || scene().is_alive(owner_)));
    const std::string missing = data.get<std::string>("missing").value_or("");
    // A machine that has broken gets another try with another file, or with what it has lacked.
    data_.is_broken = was_broken && data.get<std::uint64_t>("graph") == graph_->digest &&
                      (missing.empty() || !kit::find_near(scene(), self_, missing));
    set_missing(data_.is_broken ? missing : "");
    data_.is_running = may_run();
    data_.counted_until = kit::now(scene());
    for (std::size_t at = 0; at < variables_.size(); ++at) {
        // An edit may have changed its type.
        const Variable& variable = graph_->variables[at];
        const Payload value = variables_[at].get().value_or(Payload());
        if (variable.type == Variable::Type::number && !value.number())
            scene().emit(self_, variable.channel, variable.first);
    }
    scene().emit(self_, all_.running, data_.is_running);
    alarm_.restore(data);
    data_.random.restore(data, "random");
    std::ranges::fill(spawned_, Component());
    std::size_t at = 0;
    for (const std::string& name : data.list<std::string>("spawned_name")) {
        const Component latest = data.get<Component>("spawned", at++).value_or(Component());
        const auto number = graph_->spawned_numbers.find(name);
        if (number != graph_->spawned_numbers.end()) spawned_[number->second] = latest;
    }
    for (Position& track : tracks_) {
        restore_track(data, number_of(track));
        restore_frame(data, track);
    }
    data_.is_running ? schedule() : alarm_.cancel();
}

void Machine::restore_track(const SavedData& data, std::size_t number) {
    const std::string& prefix = graph_->tracks[number].name;
    const auto& states = graph_->states;
    const auto id = data.get<std::uint32_t>(prefix + ".state");
    auto name = data.get<std::string>(prefix + ".name");
    if (!name && number == 0) name = scene().state(self_, all_.state);
    auto found = std::ranges::find_if(
        states, [&](const State& state) { return state.id == id && state.name == name; });
    if (found == states.end() && graph_->file) found = std::ranges::find(states, id, &State::id);
    const bool is_same_node = found != states.end();
    if (!is_same_node) found = std::ranges::find(states, name, &State::name);
    if (name && found == states.end()) data.report_lost("the state " + spell_text(*name));

    Position& track = tracks_[number];
    track.awaits = Awaits::event;
    enter(track, found != states.end() ? found - states.begin() : graph_->tracks[number].first);
    if (!is_same_node) return;
    const auto step_id = data.get<std::uint32_t>(prefix + ".step");
    const auto step = std::ranges::find(found->steps, step_id, &Step::id);
    // If its action has gone, or it had none, the flow starts again.
    if (step_id ? step == found->steps.end()
                : data.get<bool>(prefix + ".has_flow") == false && found->first_step != none)
        return;
    track.step = step_id ? static_cast<std::uint32_t>(step - found->steps.begin()) : none;
    const bool has_work = data.get<bool>(prefix + ".needs_frame").value_or(true) ||
                          data.get<std::uint64_t>("graph") != graph_->digest;
    track.awaits = has_work ? Awaits::nothing : Awaits::event;
    // The first saves have the owner's ID, and not its name.
    const Payload former_owner = data.get<Payload>("owner").value_or(Payload());
    const bool has_same_owner = former_owner == owner_entry_.name() || former_owner == owner().id();
    if (step_id && (step->wording != data.get<std::string>(prefix + ".action") ||
                    (step->action->needs_owner && !has_same_owner))) {
        track.awaits = Awaits::nothing;
        return;
    }

    if (!step_id) return;
    track.delay = kit::within_reach(data.get<kit::Time>(prefix + ".ahead").value_or(0));
    if (track.delay > 0) track.awaits = Awaits::time;
    restore_run(data, prefix, track);
}

void Machine::restore_run(const SavedData& data, const std::string& prefix, Position& track) {
    const auto elapsed = data.get<kit::Time>(prefix + ".elapsed");
    if (!elapsed) return;
    const auto quantity = [&](const char* key) {
        const auto payload = data.get<Payload>(prefix + key);
        return (payload ? kit::Quantity::read(*payload) : std::nullopt).value_or(kit::Quantity());
    };
    track.run = {.elapsed = kit::within_reach(*elapsed),
                 .seconds = data.get<double>(prefix + ".seconds").value_or(0),
                 .from = quantity(".from"),
                 .to = quantity(".to"),
                 .memory = scene().store(data.get<Payload>(prefix + ".memory").value_or(Payload())),
                 .object = data.get<Component>(prefix + ".object").value_or(Component()),
                 .has_begun = true,
                 .has_heard = data.get<bool>(prefix + ".has_heard").value_or(false)};
    if (time_left(track) > 0) track.awaits = Awaits::time;
    listen(track);
}

}  // namespace lw::machine
