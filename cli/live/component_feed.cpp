#include "component_feed.hpp"

#include <utility>

#include "data_files.hpp"

namespace lw::cli {
namespace {

Message channel_list(std::vector<Overlay::Channel> channels, std::set<std::string> linked) {
    for (const Overlay::Channel& channel : channels) linked.erase(channel.name);
    for (const std::string& name : linked)
        channels.push_back({name, std::string(Convert<Payload>::name)});
    Message list = Message::array();
    for (const Overlay::Channel& channel : channels) {
        list.push_back(
            {{"name", channel.name}, {"type", channel.type}, {"state", channel.is_state}});
    }
    return list;
}

}  // namespace

Message payload_message(const StandIns& stand_ins, const std::string& payload) {
    const std::string_view name = stand_ins.name_in(payload);
    return name.empty() ? Message(payload) : Message{{"component", name}};
}

ComponentFeed::ComponentFeed(Session& session)
    : session_(session),
      probe_(session.scene(), ""),
      traces_(session.scene().on_trace([this](const Trace& trace) { note(trace); })) {}

void ComponentFeed::note(const Trace& trace) {
    using Kind = Trace::Kind;
    is_all_touched_ |= trace.kind == Kind::reload || trace.kind == Kind::restore;
    if (trace.name.empty()) return;
    touched_.insert(trace.name);
    if (trace.kind == Kind::component) {
        const bool has_file = std::ranges::count(data_tags, trace.detail) != 0;
        files_[trace.name] = has_file ? probe_.file(trace.component, "file") : "";
    }
    if (trace.kind == Kind::link && trace.node && !trace.channel.empty()) {
        Linked& linked = linked_[trace.name];
        (trace.node->role == Trace::Node::Role::pipe ? linked.inputs : linked.outputs)
            .insert(trace.channel);
    }
}

void ComponentFeed::add_changes(Message& reply) {
    if (std::exchange(is_all_touched_, false)) {
        for (const auto& known : told_) touched_.insert(known.first);
        for (const Component component : session_.scene().find_all(""))
            touched_.emplace(session_.scene().name(component));
        touched_.erase("");
    }
    for (const char* key : {"removed", "components", "states"}) reply[key] = Message::array();
    for (const std::string& name : std::exchange(touched_, {})) add_changes_of(name, reply);
}

void ComponentFeed::add_changes_of(const std::string& name, Message& reply) {
    const Component component = session_.scene().find(name);
    if (!session_.scene().is_alive(component)) {
        if (told_.erase(name) != 0) reply["removed"].push_back(name);
        linked_.erase(name);
        files_.erase(name);
        return;
    }
    const Overlay::Description about = Overlay(session_.scene()).describe(component);
    Told now{describe(component, about), {}};
    for (const Overlay::Channel& output : about.outputs) {
        if (output.payload) now.states.emplace(output.name, *output.payload);
    }
    Told& told = told_[name];
    const auto has_lost = [&](const auto& state) { return !now.states.contains(state.first); };
    // A client forgets the states of a component that is described anew.
    if (now.description != told.description || std::ranges::any_of(told.states, has_lost)) {
        reply["components"].push_back(now.description);
        told.states.clear();
    }
    for (const auto& [channel, payload] : now.states) {
        const auto known = told.states.find(channel);
        if (known != told.states.end() && known->second == payload) continue;
        reply["states"].push_back({{"component", name},
                                   {"channel", channel},
                                   {"payload", payload_message(session_.stand_ins(), payload)}});
    }
    told = std::move(now);
}

Message ComponentFeed::describe(Component component, Overlay::Description about) const {
    const Scene& scene = session_.scene();
    const auto found = linked_.find(about.name);
    Linked linked = found != linked_.end() ? found->second : Linked();
    // The scripts inside an instance link to its ports from the other side.
    if (!about.prefab.empty()) linked = {};
    const auto file = files_.find(about.name);
    return {{"name", about.name},
            {"type", about.type},
            {"prefab", about.prefab},
            {"file", file != files_.end() ? file->second : ""},
            {"instance", scene.name(scene.instance_of(component))},
            {"inputs", channel_list(std::move(about.inputs), std::move(linked.inputs))},
            {"outputs", channel_list(std::move(about.outputs), std::move(linked.outputs))}};
}

}  // namespace lw::cli
