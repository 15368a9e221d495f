#include "machine.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "kit/lookup.hpp"

namespace lw::machine {

Machine::Machine(Machines& all, const Properties& given, std::shared_ptr<const Graph> graph)
    : all_(all),
      self_(given.self()),
      owner_(given.get<Component>("owner")),
      owner_entry_(all.by_owner, given.component_name("owner"), self_),
      graph_(std::move(graph)),
      data_(given.data<MachineData>().front()) {
    data_.random = kit::Random(self_);
    data_.counted_until = kit::now(scene());
    if (graph_ == nullptr) return;
    if (graph_->needs_owner && !owner_)
        given.refuse("file", "its graph acts on an owner, so add `owner=\"...\"`");
    tracks_ = given.data<Position>(graph_->tracks.size());
    if (graph_->file) {
        add_variables(given);
        passed_ = given.data<std::uint64_t>(tracks_.size() * ((graph_->places + 63) / 64));
        links_.resize(tracks_.size());
    }
    if (tells_of_entering()) given.add_event(entered_output);
    if (!graph_->spawned_numbers.empty())
        spawned_ = given.data<Component>(graph_->spawned_numbers.size());
    for (std::size_t at = 0; at < tracks_.size(); ++at) {
        const Track& track = graph_->tracks[at];
        if (tracks_.size() > 1)
            given.add_state(track.name + "_state", graph_->states[track.first].name);
        enter(tracks_[at], track.first);
    }
    if (!given.is_made_again() && is_running()) schedule();
}

void Machine::add_variables(const Properties& given) {
    constexpr std::array<std::string_view, 4> own_properties{"file", "owner", "transform",
                                                             "position"};
    std::vector<std::string_view> names;
    for (const Variable& variable : graph_->variables) {
        const bool is_given =
            given.has(variable.name) && variable.name != "file" && variable.name != "owner";
        std::string first = variable.first;
        if (is_given && variable.type == Variable::Type::text)
            first = given.get<std::string>(variable.name);
        if (is_given && variable.type == Variable::Type::truth)
            first = Payload(given.get<bool>(variable.name)).text();
        if (is_given && variable.type == Variable::Type::number)
            first = Payload(given.get<double>(variable.name)).text();
        given.add_input(variable.channel);
        given.add_state(variable.channel, first);
        variables_.emplace_back(scene(), self_, variable.channel);
        names.emplace_back(variable.name);
    }
    for (const std::string_view name : given.names()) {
        if (std::ranges::count(own_properties, name) != 0 ||
            graph_->variable_numbers.contains(name))
            continue;
        const std::string hint = kit::hint_among(name, names);
        given.refuse(name, "its graph has no such variable" + (hint.empty() ? "" : "; " + hint));
    }
}

void Machine::set_variable(std::string_view channel, Payload payload) {
    constexpr std::string_view prefix = "variable:";
    auto found = graph_->variable_numbers.find(channel);
    if (found == graph_->variable_numbers.end())
        found = graph_->variable_numbers.find(channel.substr(prefix.size()));
    const Variable::Type type = graph_->variables[found->second].type;
    if (type == Variable::Type::text) return scene().emit(self_, channel, payload);
    if (type == Variable::Type::truth) return scene().emit(self_, channel, payload.truth());
    if (const auto number = payload.number()) return scene().emit(self_, channel, *number);
    kit::warn_of_no_number(scene(), self_, channel, payload);
}

Component Machine::look_for_object(const std::string& name) const {
    if (name.empty()) return owner();
    const auto own = graph_->spawned_numbers.find(name);
    return own != graph_->spawned_numbers.end() && scene().is_alive(spawned_[own->second])
               ? spawned_[own->second]
               : kit::find_near(scene(), self_, name);
}

Component Machine::find_object(const std::string& name) const {
    if (const Component found = look_for_object(name)) return found;
    throw Fault{.message = "there is no component " + kit::ticked(name), .missing = name};
}

void Machine::note_spawn(const std::string& name, Component made) {
    if (!name.empty()) spawned_[graph_->spawned_numbers.at(name)] = made;
    scene().emit(self_, all_.spawned, made);
}

bool Machine::may_run() const {
    return !data_.is_broken && !destroyer_.has_ended() && (!owner_ || scene().is_alive(owner_));
}

bool Machine::is_running() {
    if (data_.is_running && !may_run()) stop();
    return data_.is_running;
}

/// No time passes for a machine that has stopped.
void Machine::stop() {
    count_time();
    data_.is_running = false;
    alarm_.cancel();
    scene().emit(self_, all_.running, false);
}

void Machine::fail(const kit::Spot& spot, const Fault& fault) {
    scene().report(kit::diagnostic_at(
        kit::stopped, graph_->file.value(), spot,
        fmt::format("{} has stopped: {}", kit::called(scene(), self_), fault.message), fault.hint));
    data_.is_broken = true;
    set_missing(fault.missing);
    for (const Position& track : tracks_) {
        if (!is_listening(track)) links_of(track).listening = {};
    }
    stop();
}

void Machine::take_event(std::string_view event) {
    if (!is_running()) return tell_of_drop(event);
    if (acting_ != nullptr) return queued_.push_back({std::string(event)});
    // Rules have no actions, and so no use for the time.
    if (!graph_->file) return void(follow({std::string(event)}));
    queued_.push_back({std::string(event)});
    // A Tween that the event ends must have come as far as this moment.
    catch_up();
    take_queued_events();
    schedule();
}

bool Machine::follow(const Event& event) {
    bool has_moved = false;
    for (Position& track : tracks_) {
        if (event.track != nullptr && (event.track != &track || event.visit != track.visit))
            continue;
        const std::size_t next = graph_->follow(track.state, event.name);
        if (next == none) continue;
        enter(track, next);
        if (tells_of_entering()) scene().emit(self_, entered_output, graph_->states[next].name);
        has_moved = true;
    }
    // Most flows finish with no transition for that, so it is no news.
    if (!has_moved && event.track == nullptr) tell_of_drop(event.name);
    return has_moved;
}

void Machine::enter(Position& track, std::size_t state) {
    // A state that takes time is not polling, so each of a few hits at one moment starts it anew.
    if (track.awaits == Awaits::time && track.waits_cut_short < most_transitions_at_once) {
        ++track.waits_cut_short;
        std::ranges::fill(places_passed(track), 0);
    }
    track.state = static_cast<std::uint32_t>(state);
    ++track.visit;
    go_to_step(track, graph_->states[state].first_step);
    track.steps_taken = 0;
    track.awaits = graph_->states[state].has_work ? Awaits::nothing : Awaits::event;
    tell_state(track);
}

void Machine::tell_state(const Position& track) {
    const std::string& name = graph_->states[track.state].name;
    const std::size_t number = number_of(track);
    if (number == 0) scene().emit(self_, all_.state, name);
    if (tracks_.size() > 1) scene().emit(self_, graph_->tracks[number].name + "_state", name);
}

void Machine::take_queued_events() {
    std::size_t transitions = 0;
    for (const Event& event : queued_) {
        if (is_broken_for_good() || destroyer_.has_ended()) {
            if (event.track == nullptr) tell_of_drop(event.name);
            continue;
        }
        if (!follow(event) || ++transitions <= most_transitions_at_once) continue;
        fail(graph_->states[tracks_.front().state].spot,
             {fmt::format("its actions have caused more than {} transitions in one frame",
                          most_transitions_at_once)});
    }
    queued_.clear();
}

}  // namespace lw::machine
