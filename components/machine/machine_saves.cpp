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
    data.put("broken", is_broken_);
    if (!missing_.name().empty()) data.put("missing", missing_.name());
    data.put("owner", owner_entry_.name());
    if (const auto time = alarm_.set_for()) data.put("alarm", *time);
    random_.save(data, "random");
    for (const auto& [name, component] : spawned_) {
        data.put("spawned_name", name);
        data.put("spawned", component);
    }
    const kit::Time uncounted = is_running_ ? kit::now(scene()) - counted_until_ : 0;
    for (std::size_t at = 0; at < tracks_.size(); ++at) {
        const Position& track = tracks_[at];
        const State& state = graph_->states[track.state];
        const auto put = [&](const char* name, const auto& value) {
            data.put(graph_->tracks[at].name + name, value);
        };
        put(".state", state.id);
        put(".name", state.name);
        put(".needs_frame", track.awaits != Awaits::event);
        put(".has_flow", state.first_step != none);
        if (track.step == none) continue;
        put(".step", state.steps[track.step].id);
        put(".action", state.steps[track.step].wording);
        if (!track.run.has_begun) continue;
        put(".elapsed", track.run.elapsed + uncounted);
        put(".seconds", track.run.seconds);
        if (track.run.from.size != 0) put(".from", track.run.from.text());
        if (track.run.to.size != 0) put(".to", track.run.to.text());
        put(".memory", track.run.memory);
        put(".object", track.run.object);
        put(".has_heard", track.run.has_heard);
    }
}

void Machine::restore(const SavedData& data) {
    // The first saves have `halted` instead, which is also true when the owner has gone.
    const bool was_broken = data.get<bool>("broken").value_or(
        data.get<bool>("halted") == true && (!owner_ || scene().is_alive(owner_)));
    const std::string missing = data.get<std::string>("missing").value_or("");
    // A machine that has broken gets another try with another file, or with what it has lacked.
    is_broken_ = was_broken && data.get<std::uint64_t>("graph") == graph_->digest &&
                 (missing.empty() || !kit::find_near(scene(), self_, missing));
    missing_ = {all_.by_object, is_broken_ ? missing : "", self_};
    is_running_ = may_run();
    counted_until_ = kit::now(scene());
    for (std::size_t at = 0; at < variables_.size(); ++at) {
        // An edit may have changed its type.
        const Variable& variable = graph_->variables[at];
        const Payload value = variables_[at].get().value_or(Payload());
        if (variable.type == Variable::Type::number && !value.number())
            scene().emit(self_, variable.channel, variable.first);
    }
    scene().emit(self_, all_.running, is_running_);
    // In the first saves, an alarm is always for the next tick.
    alarm_.restore(data.get<bool>("has_alarm") == true ? kit::Alarm::tick_start
                                                       : data.get<kit::Time>("alarm"));
    random_.restore(data, "random");
    spawned_.clear();
    std::size_t at = 0;
    for (const std::string& name : data.list<std::string>("spawned_name"))
        spawned_[name] = data.get<Component>("spawned", at++).value_or(Component());
    for (std::size_t number = 0; number < tracks_.size(); ++number) restore_track(data, number);
    is_running_ ? schedule() : alarm_.cancel();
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
    track.begin_frame();
    track.awaits = Awaits::event;
    enter(track, found != states.end() ? found - states.begin() : graph_->tracks[number].first);
    if (!is_same_node) return;
    const auto step_id = data.get<std::uint32_t>(prefix + ".step");
    const auto step = std::ranges::find(found->steps, step_id, &Step::id);
    // If its action has gone, or it had none, the flow starts again.
    if (step_id ? step == found->steps.end()
                : data.get<bool>(prefix + ".has_flow") == false && found->first_step != none)
        return;
    track.step = step_id ? step - found->steps.begin() : none;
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

    if (step_id) restore_run(data, prefix, track);
}

void Machine::restore_run(const SavedData& data, const std::string& prefix, Position& track) {
    const auto elapsed = data.get<kit::Time>(prefix + ".elapsed");
    if (!elapsed) return;
    const auto quantity = [&](const char* key) {
        const auto payload = data.get<Payload>(prefix + key);
        return (payload ? kit::Quantity::read(*payload) : std::nullopt).value_or(kit::Quantity());
    };
    track.run = {true,
                 kit::within_reach(*elapsed),
                 data.get<double>(prefix + ".seconds").value_or(0),
                 quantity(".from"),
                 quantity(".to"),
                 data.get<std::string>(prefix + ".memory").value_or(""),
                 data.get<Component>(prefix + ".object").value_or(Component()),
                 data.get<bool>(prefix + ".has_heard").value_or(false)};
    if (time_left(track) > 0) track.awaits = Awaits::time;
    listen(track);
}

}  // namespace lw::machine
