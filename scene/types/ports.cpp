#include "ports.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <levelwire/spelling.hpp>

#include "suggestion.hpp"

namespace lw::detail {
namespace {

struct Forwarder {
    Dispatcher& dispatcher;
    std::uint32_t port;
    Direction direction;

    static void call(void* forwarder, Recipient to, Value payload) {
        const Forwarder& self = *static_cast<Forwarder*>(forwarder);
        self.dispatcher.pass_through_port(to, self.port, self.direction, payload);
    }
};

struct ResetInput {
    Dispatcher& dispatcher;
    const Components& components;

    static void call(void* input, Recipient to, Value /*payload*/) {
        const ResetInput& self = *static_cast<ResetInput*>(input);
        self.dispatcher.reset(self.components.index_of(to));
    }
};

}  // namespace

TypeRecord& type_for_ports(Types& types, Dispatcher& dispatcher, const std::vector<Port>& ports) {
    std::string key;
    for (const Port& port : ports) {
        key += port.direction == Direction::input ? 'i' : 'o';
        key += port.is_state ? 's' : 'e';
        key.append(port.name).push_back('\0');
    }
    TypeRecord& type = types.hidden(key);
    if (type.ports) return type;

    // An earlier try may have run out of memory halfway.
    type = {};
    type.type_name = ComponentPlan::instance;
    type.is_replayable = true;
    Components& components = types.components();
    components.add_type(type);
    std::vector<Direction> directions;
    const std::string any(Convert<Payload>::name);
    for (const Port& port : ports) {
        const Forwarder forwarder{dispatcher, static_cast<std::uint32_t>(directions.size()),
                                  port.direction};
        directions.push_back(port.direction);
        components.declare_output(
            type,
            {.name = port.name, .payload_type = any, .description = {}, .is_state = port.is_state});
        components.declare_input(type, {.receiver = {Forwarder::call, Shared::of(forwarder)},
                                        .name = port.name,
                                        .payload_type = any,
                                        .description = {},
                                        .passes_to = forwarder.port});
    }
    if (std::ranges::count(ports, "reset", &Port::name) == 0) {
        components.declare_input(
            type, {{ResetInput::call, Shared::of(ResetInput{dispatcher, components})},
                   "reset",
                   std::string(type_name<void>()),
                   {}});
    }
    type.ports = std::move(directions);
    return type;
}

void report_port(const TypeRecord& type, std::string_view instance, std::string_view port,
                 std::optional<Direction> side, Where where, Report& report) {
    const std::string name = ticked(spell_name(instance));
    const std::string spelt = spell_channel(shortened(port));
    if (const auto known = std::ranges::find(type.outputs, port, &OutputChannel::name);
        known != type.outputs.end()) {
        const bool is_input = (*type.ports)[known->index] == Direction::input;
        report
            .add(code::unknown_port, where,
                 fmt::format("`{}` is an {} of {}", spelt, is_input ? "input" : "output", name))
            .hint(fmt::format(fmt::runtime(is_input ? "from outside it can only be sent to: `::{}`"
                                                    : "from outside it can only be read: `.{}`"),
                              spelt));
        return;
    }
    Suggestion suggestion(port);
    for (const OutputChannel& known : type.outputs) {
        if (!side || (*type.ports)[known.index] == side) suggestion.consider(known.name);
    }
    report.add(code::unknown_port, where, fmt::format("{} has no port `{}`", name, spelt))
        .hint(suggestion ? did_you_mean(spell_channel(suggestion.best()))
                         : "a prefab declares its ports with `<input>` and `<output>`");
}

}  // namespace lw::detail
