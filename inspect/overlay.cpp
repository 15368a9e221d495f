#include <algorithm>

#include <levelwire/overlay.hpp>

#include "scene_core.hpp"

namespace lw {

using namespace detail;

namespace {

std::optional<std::string> text_if_any(const Texts& texts, Value value) {
    return value.is_blank() ? std::nullopt : std::optional(texts.string(value));
}

void add_inputs(const Components& components, ComponentIndex component,
                std::vector<Overlay::Channel>& inputs) {
    const ChannelSet& type = components.type(component);
    for (const InputChannel& input : type.inputs) {
        // An instance's output has an input too, but that is for its own scripts.
        const OutputChannel* port =
            type.ports ? type.declared_output(components.texts().find(input.name)) : nullptr;
        if (port == nullptr || (*type.ports)[port->index] == Direction::input)
            inputs.push_back({input.name, input.payload_type});
    }
    const auto declared = std::ssize(inputs);
    for (const AddedChannel& added : components.added_channels(component)) {
        if (added.has_input && type.added_input && type.declared_input(added.name) == nullptr) {
            inputs.push_back(
                {std::string(components.texts().text(added.name)), type.added_input->payload_type});
        }
    }
    std::ranges::sort(inputs.begin() + declared, inputs.end(), {}, &Overlay::Channel::name);
}

void add_outputs(const Components& components, ComponentIndex component,
                 Overlay::Description& described) {
    const ChannelSet& type = components.type(component);
    for (const OutputIndex output : components.outputs_in_order(component)) {
        const detail::Output& row = components.world().outputs[output];
        const OutputChannel* declared =
            type.declared_output(components.world().output_details[output].name);
        Overlay::Channel channel{
            std::string(components.output_name(output)),
            declared != nullptr ? declared->payload_type : std::string(Convert<Payload>::name),
            row.is_state(), text_if_any(components.texts(), row.state())};
        if (type.ports && declared != nullptr &&
            (*type.ports)[declared->index] == Direction::input) {
            *std::ranges::find(described.inputs, channel.name, &Overlay::Channel::name) = channel;
        } else {
            described.outputs.push_back(std::move(channel));
        }
    }
}

void add_variables(const Runtime& runtime, ScriptIndex script,
                   std::vector<Overlay::Variable>& variables) {
    const NodeRef first = runtime.scripts.at(script, 0);
    for (const auto& [node, name] : first.program->variables) {
        const Where where = first.at(node).place();
        variables.push_back({name, text_if_any(runtime.texts, first.at(node).value()),
                             where.file->place(where.span)});
    }
}

}  // namespace

std::vector<Component> Overlay::components() const {
    const Components& components = scene_.runtime.components;
    std::vector<Component> all;
    components.for_each(
        [&](ComponentIndex component) { all.push_back(components.handle(component)); });
    return all;
}

Overlay::Description Overlay::describe(Component component) const {
    const Components& components = scene_.runtime.components;
    const ComponentIndex found = components.find(component);
    Description described;
    if (found == 0) return described;
    described.name = components.name(found);
    described.type = components.written_type(found);
    described.level =
        scene_.levels.path_of(components.world().units[components.row(found).unit].home);
    if (components.type(found).ports) {
        Expansion expansion;
        described.prefab =
            expansion.scope_of(scene_.plans.write_out(found, expansion))->prefab->name;
    }
    add_inputs(components, found, described.inputs);
    add_outputs(components, found, described);
    return described;
}

std::vector<Overlay::Variable> Overlay::variables(const Level& level) const {
    std::vector<Variable> found;
    const Runtime& runtime = scene_.runtime;
    runtime.scripts.for_each_in(
        level.scene_ == scene_.number ? scene_.library.unit_of(level.id_) : 0,
        [&](ScriptIndex script) {
            if (runtime.world.scripts[script].instance == 0) add_variables(runtime, script, found);
        });
    return found;
}

std::vector<Overlay::Variable> Overlay::variables(Component instance) const {
    const Runtime& runtime = scene_.runtime;
    std::vector<ScriptIndex> scripts;
    for (auto next = runtime.components.row(runtime.components.find(instance)).scripts; next != 0;
         next = runtime.world.scripts[next].next_of_instance)
        scripts.insert(scripts.begin(), next);
    std::vector<Variable> found;
    for (const ScriptIndex script : scripts) add_variables(runtime, script, found);
    return found;
}

Overlay::Memory Overlay::memory() const {
    const Runtime& runtime = scene_.runtime;
    Memory memory{runtime.world.bytes() + runtime.components.bytes() + scene_.objects.bytes(),
                  runtime.texts.bytes(), runtime.programs.bytes(), scene_.library.bytes()};
    for (const auto& [level, kept] : scene_.library.kept_levels())
        memory.streamed_out += kept->bytes();
    memory.native_code = runtime.programs.code().native_bytes();
    return memory;
}

}  // namespace lw
