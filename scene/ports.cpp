#include "ports.hpp"

#include <fmt/format.h>

#include <unordered_map>

#include <levelwire/spelling.hpp>

#include "scene_core.hpp"
#include "suggestion.hpp"
#include "tokens.hpp"

namespace lw::detail {
namespace {

struct Forwarder {
    SceneCore& scene;
    std::size_t port;
    Direction direction;

    static void call(void* forwarder, Recipient& to, Tagged payload) {
        const Forwarder& self = *static_cast<Forwarder*>(forwarder);
        self.scene.router.pass_through_port(static_cast<Endpoint&>(to).output(self.port),
                                            self.direction, payload);
    }
};

bool is_inside(const InstanceScope* scope, std::string_view instance) {
    while (scope != nullptr && scope->path != instance) scope = scope->outer.get();
    return scope != nullptr;
}

/// Inside its instance a port has both directions, and then there is no `side`.
void report_port(const TypeRecord& type, std::string_view instance, std::string_view port,
                 std::optional<Direction> side, Where where, Report& report) {
    const std::string name = ticked(spell_name(instance));
    const std::string spelt = spell_channel(shortened(port));
    if (const auto index = type.declared_output(port)) {
        const bool is_input = (*type.ports)[*index] == Direction::input;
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

class PortCheck {
public:
    PortCheck(SceneCore& scene, const Expansion& expansion, Report& report)
        : scene_(scene), report_(report) {
        for (const Expansion::Placed& placed : expansion.components) {
            if (placed.scope != nullptr) planned_.emplace(placed.scope->path, placed.scope.get());
        }
    }

    [[nodiscard]] bool has_instances() const {
        return !planned_.empty() || !scene_.instances.empty();
    }

    void check(const CompiledScript& script, const StartStep& step, const InstanceScope* scope) {
        const std::string_view token = step.constant.in(script.text);
        if (!token.starts_with('@') && !token.starts_with('$')) return;
        std::string room;
        const auto [kind, name] =
            scope != nullptr
                ? scope->meaning_of(token, room)
                : NameScope::Meaning{NameScope::Meaning::Kind::name, token_text(token, room)};
        const TypeRecord* type = kind == NameScope::Meaning::Kind::name ? type_of(name) : nullptr;
        if (type == nullptr || !type->ports) return;

        const std::string port = token_text(step.channel.in(script.text));
        const auto side =
            step.kind == StartStep::Kind::bind_pipe ? Direction::input : Direction::output;
        const auto index = type->declared_output(port);
        if (index && ((*type->ports)[*index] == side || is_inside(scope, name))) return;
        Where where = script.blueprint->map.where(step.channel);
        where.origin = scope;
        report_port(*type, name, port, is_inside(scope, name) ? std::nullopt : std::optional(side),
                    where, report_);
    }

private:
    const TypeRecord* type_of(std::string_view name) {
        if (const auto found = planned_.find(name); found != planned_.end()) {
            const TypeRecord*& type = types_[found->second->prefab.get()];
            if (type == nullptr) type = &type_for_ports(scene_, found->second->prefab->ports);
            return type;
        }
        const ComponentRecord* record = scene_.registry.find_name(name);
        return record != nullptr ? &record->type() : nullptr;
    }

    SceneCore& scene_;
    Report& report_;
    std::unordered_map<std::string_view, const InstanceScope*> planned_;
    std::unordered_map<const PrefabDefinition*, const TypeRecord*> types_;
};

}  // namespace

TypeRecord& type_for_ports(SceneCore& scene, const std::vector<Port>& ports) {
    std::string key;
    for (const Port& port : ports) {
        key += port.direction == Direction::input ? 'i' : 'o';
        key += port.is_state ? 's' : 'e';
        key.append(port.name).push_back('\0');
    }
    TypeRecord& type = scene.types.hidden(key);
    if (type.ports) return type;
    type.type_name = ComponentPlan::instance;
    type.ports.emplace();
    type.is_replayable = true;
    const std::string any(Convert<Payload>::name);
    for (const Port& port : ports) {
        type.ports->push_back(port.direction);
        const Forwarder forwarder{scene, type.outputs.size(), port.direction};
        type.add_output({forwarder.port, port.name, any, {}, port.is_state, {}});
        type.add_input({{Forwarder::call, Shared::of(forwarder)}, port.name, any, {}});
    }
    return type;
}

void check_ports(SceneCore& scene, const Expansion& expansion, Report& report) {
    PortCheck ports(scene, expansion, report);
    if (!ports.has_instances()) return;
    for (const auto& [script, instance] : expansion.scripts) {
        for (const StartStep& step : script->start_up) {
            if (step.kind == StartStep::Kind::link_source ||
                step.kind == StartStep::Kind::bind_pipe)
                ports.check(*script, step, expansion.scope_of(instance));
        }
    }
}

}  // namespace lw::detail
