// The naive interpreter's components: memories, relays, instances and groups.

#include <algorithm>
#include <utility>

#include "arithmetic.hpp"
#include "interpreter.hpp"

namespace lw::test::model {
namespace {

bool is_meant_for(const std::string& group, const std::string& name) {
    return group == "G1" ? name.size() == 1 : name[0] == 'I';
}

bool contains(const std::vector<std::string>& names, const std::string& name) {
    return std::ranges::find(names, name) != names.end();
}

}  // namespace

void Interpreter::make(const std::vector<std::string>& names) {
    for (const std::string& name : names) {
        Component& made = components_[name];
        made = {true, made.life + 1, levels_, ++births_};
        made.is_starting = name[0] == 'I';
        if (name[0] == 'M') made.states = {{"value", "0"}};
        if (name[0] == 'I') made.states = {{"set", "0"}, {"value", "0"}};
    }
    std::map<int, std::string> by_birth;
    for (const auto& [name, component] : components_) by_birth[component.birth] = name;
    for (const std::string& name : names) {
        Component& made = components_.at(name);
        if (name[0] == 'G') {
            for (const auto& [birth, candidate] : by_birth) {
                if (is_meant_for(name, candidate)) add_member(name, candidate);
            }
            made.states = {{"count", std::to_string(made.members.size())}};
        }
        made.heard = made.states;
    }
    for (const std::string& name : names) {
        for (const auto& [group, component] : components_) {
            if (group[0] == 'G' && component.is_alive && is_meant_for(group, name))
                join(group, name);
        }
    }
}

void Interpreter::destroy(const std::string& name) {
    Component& doomed = components_.at(name);
    if (!std::exchange(doomed.is_alive, false)) return;
    if (name[0] == 'I') remove_scripts(doomed.level, name);
    for (const std::string& member : std::exchange(doomed.members, {}))
        std::erase(components_.at(member).groups, name);
    for (const std::string& group : std::exchange(doomed.groups, {})) {
        std::vector<std::string>& members = components_.at(group).members;
        std::erase(members, name);
        Event* together = nullptr;
        emit({group, "count"}, std::to_string(members.size()), together);
        emit({group, "gone"}, ids_.at(name), together);
    }
}

void Interpreter::receive(const Channel& input, const std::string& payload) {
    const auto& [name, channel] = input;
    if (!components_.at(name).is_alive) return;
    switch (name[0]) {
        case 'M': return receive_in_memory(input, payload);
        case 'I': return receive_in_port(input, payload);
        case 'G': return receive_in_group(input, payload);
        case 'R': return channel == "in" ? emit({name, "out"}, payload) : void();
        default: log_.push_back(name + "::" + channel + '=' + payload);
    }
}

void Interpreter::receive_in_memory(const Channel& input, const std::string& payload) {
    const auto& [name, channel] = input;
    const std::string& held = components_.at(name).states.at("value");
    Maybe next;
    if (channel == "set") next = payload;
    if (channel == "reset") next = "0";
    if (channel == "append") next = held + payload;
    if (channel == "add" && to_number(payload) && to_number(held)) {
        next = running_total(*to_number(held), *to_number(payload));
        if (next != to_text(*to_number(held) + *to_number(payload))) ++met_[Rule::sum_is_rounded];
    }
    if (next) emit({name, "value"}, *next);
}

void Interpreter::receive_in_port(const Channel& port, const std::string& payload) {
    const bool is_input = port.second == "x" || port.second == "y" || port.second == "set";
    if (!is_input && port.second != "out" && port.second != "value") return;
    if (is_input && components_.at(port.first).is_starting) {
        ++met_[Rule::port_holds];
        return held_.push_back({port, payload, waves_, starting_level_});
    }
    Event*& together = port_waves_[port.first];
    emit(port, payload, together);
    if (together != nullptr && together->emissions.size() > 1) ++met_[Rule::ports_together];
}

void Interpreter::open_ports(int level) {
    for (auto& [name, component] : components_) {
        if (component.level == level) component.is_starting = false;
    }
    int arrived_in = -1;
    for (const Held& held : std::exchange(held_, {})) {
        if (std::exchange(arrived_in, held.wave) != held.wave) begin_wave();
        starting_level_ = held.starting_level;
        receive_in_port(held.port, held.payload);
    }
}

void Interpreter::receive_in_group(const Channel& input, const std::string& payload) {
    const auto& [group, channel] = input;
    if (channel == "join") {
        if (names_.contains(payload)) join(group, names_.at(payload));
        return;
    }
    if (channel == "leave") {
        if (names_.contains(payload)) leave(group, names_.at(payload));
        return;
    }
    if (++depth_ > 2) throw OutOfHand{};
    for (const std::string& member : std::vector(components_.at(group).members)) {
        for (Event& queued : queue_) {
            if (queued.joining.first == member) queued.heard_pipes.insert(delivering_);
        }
        receive({member, channel}, payload);
    }
    --depth_;
}

bool Interpreter::add_member(const std::string& group, const std::string& member) {
    Component& joining = components_.at(member);
    if (member == group || !joining.is_alive || contains(joining.groups, group)) return false;
    joining.groups.push_back(group);
    components_.at(group).members.push_back(member);
    return true;
}

void Interpreter::join(const std::string& group, const std::string& member) {
    if (!add_member(group, member)) return;
    // There are two groups, so they nest only one deep.
    std::vector<std::string> groups = components_.at(group).groups;
    std::erase(groups, member);
    groups.insert(groups.begin(), group);
    // What it has heard while it waits for one catch-up is not repeated by the next either.
    decltype(Event::heard_pipes) heard;
    for (const Event& queued : queue_) {
        if (queued.joining.first == member)
            heard.insert(queued.heard_pipes.begin(), queued.heard_pipes.end());
    }
    for (const std::string& teller : groups) {
        queue_.push_back({.kind = Event::Kind::newcomer,
                          .starting_level = starting_level_,
                          .joining = {member, teller},
                          .heard_pipes = heard});
    }
    emit({group, "count"}, std::to_string(components_.at(group).members.size()));
}

void Interpreter::leave(const std::string& group, const std::string& member) {
    std::vector<std::string>& members = components_.at(group).members;
    if (std::erase(members, member) == 0) return;
    ++met_[Rule::member_leaves];
    std::erase(components_.at(member).groups, group);
    std::erase(listeners_[member], group);
    emit({group, "count"}, std::to_string(members.size()));
}

void Interpreter::catch_up_member() {
    const Event& event = queue_.front();
    const auto& [member, group] = event.joining;
    starting_level_ = event.starting_level;
    for (const Node* pipe : all_nodes()) {
        if (pipe->term.op != "<-" || !is_linked(*pipe) || pipe->link->first != group) continue;
        if (pipe->link->second == "join" || pipe->link->second == "leave") continue;
        if (event.heard_pipes.contains(pipe)) continue;
        if (!tells_how_things_stand(*pipe)) continue;
        ++met_[Rule::member_catches_up];
        begin_wave();
        delivering_ = pipe;
        receive({member, pipe->link->second}, *pipe->operands[2]->value);
        delivering_ = nullptr;
    }
}

void Interpreter::forward(const Emissions& emissions) {
    for (const auto& [output, payload] : emissions) {
        if (is_state(output)) continue;
        for (const std::string& group : std::exchange(listeners_.at(output.first), {}))
            forward_to(group, output.first, emissions);
    }
}

void Interpreter::forward_to(const std::string& group, const std::string& member,
                             const Emissions& emissions) {
    std::string sender = ids_.at(member);
    Emissions events;
    for (const auto& [output, payload] : emissions) {
        const auto& [name, channel] = output;
        if (name != member || is_state(output) || channel == "count" || channel == "gone") continue;
        if (channel != "sender") {
            events.push_back({{group, channel}, payload});
        } else if (member[0] == 'G') {
            sender = payload;
            ++met_[Rule::sender_is_passed_up];
        }
    }
    if (events.empty()) return;
    Event* together = nullptr;
    emit({group, "sender"}, sender, together);
    for (const auto& [output, payload] : events) emit(output, payload, together);
    if (events.size() > 1) ++met_[Rule::group_forwards_together];
}

}  // namespace lw::test::model
