#include "ports.hpp"

#include <algorithm>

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

}  // namespace lw::detail
