#include "linker.hpp"

#include <utility>

#include <fmt/format.h>

#include <levelwire/spelling.hpp>

#include "suggestion.hpp"
#include "world/unknown_names.hpp"

namespace lw::detail {
namespace {

/// `back` is how far before a computed node the side's memory cell lies.
Where where_side(const Sides& sides, Span StartStep::*written, std::uint32_t back) {
    if (sides.step != nullptr) return sides.node.where(sides.step->*written);
    return sides.node.plan().arity == 3 ? sides.node.at(sides.node.node - back).where()
                                        : sides.node.where();
}

Symbol id_in(Value side) { return side.is_id() ? side.symbol() : 0; }

}  // namespace

LEVELWIRE_INLINE void Linker::close_list(OutputIndex output) { world_.outputs[output].code = 0; }

LEVELWIRE_INLINE void Linker::unlist(LinkIndex link) {
    Link& row = world_.links.edit(link);
    const std::uint32_t owner = std::exchange(row.owner, 0);
    if (owner == 0) return;
    if (row.is_on_output == 0)
        return Links::remove(world_.links, world_.names.edit(owner).links, link);
    OutputDetails& details = world_.output_details.edit(owner);
    if (row.is_computed != 0) return Links::remove(world_.links, details.computed_listeners, link);
    Links::remove(world_.links, details.listeners, link);
    details.stamp = world_.unique();
    close_list(owner);
}

LEVELWIRE_INLINE void Linker::move_under(LinkIndex link, Symbol key) {
    NameRow& name = world_.edit_name(key);
    unlist(link);
    Link& row = world_.links.edit(link);
    row.is_on_output = row.is_fresh = row.is_passed_over = 0;
    row.owner = key;
    if (key != 0) Links::push_front(world_.links, name.links, link);
}

/// For a link that is in no list.
LEVELWIRE_INLINE void Linker::move_computed(LinkIndex link, OutputIndex output) {
    Links::push_back(world_.links, world_.output_details.edit(output).computed_listeners, link);
    if (components_.probe != nullptr) [[unlikely]]
        components_.probe->linked(link, output);
    Output& heard = world_.outputs[output];
    if (heard.code < empty_list) return;
    heard.code = planned_wave;
    heard.cell = 0;
}

LEVELWIRE_INLINE void Linker::move_to_output(LinkIndex link, OutputIndex output, bool is_computed) {
    unlist(link);
    Link& row = world_.links.edit(link);
    row.is_on_output = 1;
    row.is_computed = is_computed ? 1 : 0;
    row.is_waiting = row.is_fresh = 0;
    row.owner = output;
    if (is_computed) return move_computed(link, output);
    OutputDetails& details = world_.output_details.edit(output);
    Links::push_back(world_.links, details.listeners, link);
    details.stamp = world_.unique();
    close_list(output);
}

LEVELWIRE_INLINE ComponentIndex Linker::find_component(const Sides& sides) {
    if (sides.component.is_id()) [[likely]]
        return sides.channel != 0 ? components_.find_symbol(sides.component.symbol()) : 0;
    if (sides.component.is_true() && sides.channel != 0) warn_of_id(sides);
    return 0;
}

LEVELWIRE_INLINE OutputIndex Linker::find_output(const Sides& sides) {
    const ComponentIndex component = find_component(sides);
    const OutputIndex output =
        component != 0 ? components_.find_output(component, sides.channel) : 0;
    if (Tracer* tracer = deliverer_.tracer()) [[unlikely]]
        tracer->link(sides.node, output != 0 ? component : 0, sides.channel);
    if (output == 0 && component != 0) [[unlikely]]
        warn_of_channel(sides, component, Direction::output);
    return output;
}

Target Linker::find_target(const Sides& sides) {
    const ComponentIndex component = find_component(sides);
    const InputChannel* input =
        component != 0 ? components_.find_input(component, sides.channel) : nullptr;
    if (Tracer* tracer = deliverer_.tracer()) [[unlikely]]
        tracer->link(sides.node, input != nullptr ? component : 0, sides.channel);
    if (input != nullptr) [[likely]]
        return deliverer_.target_for(component, *input);
    if (component != 0) warn_of_channel(sides, component, Direction::input);
    return Target::cut();
}

void Linker::link_source(const Sides& sides, Symbol key) {
    if (const OutputIndex output = attach_source(sides, key))
        queue_catch_up(sides.node.source_link(), output);
}

bool Linker::link_source(LinkIndex link, OutputIndex output) {
    if (output == 0) return false;
    attach_named(link, output);
    if (world_.links[link].is_fresh == 0) queue_catch_up(link, output);
    return true;
}

OutputIndex Linker::attach_source(const Sides& sides, Symbol key) {
    const LinkIndex link = sides.node.source_link();
    const OutputIndex output = find_output(sides);
    output != 0 ? attach_named(link, output) : list(link, key);
    return output;
}

LEVELWIRE_INLINE void Linker::attach_named(LinkIndex link, OutputIndex output) {
    if (world_.links[link].is_on_output != 0 && world_.links[link].owner == output) return;
    move_to_output(link, output, false);
    world_.links.edit(link).reads_state = world_.outputs[output].is_state() ? 1 : 0;
}

void Linker::list(LinkIndex link, Symbol key) {
    if (world_.links[link].owner == 0 || world_.links[link].is_passed_over != 0)
        move_under(link, key);
}

void Linker::wait(LinkIndex link, Symbol key, bool has_missed) {
    list(link, key);
    Link& row = world_.links.edit(link);
    if (row.is_on_output == 0) row.is_waiting = 1;
    if (has_missed) row.has_missed = 1;
}

OutputIndex Linker::move_source(CellIndex source, std::uint32_t link) {
    const Value* const cell = &world_.cells[source];
    const ComponentIndex component = usual_component(cell);
    const std::uint32_t place =
        component != 0 ? components_.type(component).output_numbers.find(cell[-1].symbol()) : 0;
    const LinkIndex moving = link_of(source, link);
    if (place == 0 || world_.links[moving].is_on_output == 0) [[unlikely]]
        return attach_computed(source);
    const OutputIndex output = components_.row(component).slot + place - 1;
    Link& row = world_.links.edit(moving);
    row.is_fresh = 0;
    Links::remove(world_.links,
                  world_.output_details.edit(std::exchange(row.owner, output)).computed_listeners,
                  moving);
    move_computed(moving, output);
    return output;
}

LEVELWIRE_NEVER_INLINE OutputIndex Linker::attach_computed(CellIndex cell) {
    const NodeRef source = scripts_.at(cell);
    const OutputIndex output = find_output(computed_sides(source));
    output != 0 ? move_to_output(link_of(source), output, true) : wait_computed(source);
    return output;
}

void Linker::link_computed_silently(CellIndex cell) {
    const NodeRef source = scripts_.at(cell);
    source.value() = source.input(2).value() = {};
    if (const OutputIndex output = attach_computed(cell)) queue_catch_up(link_of(source), output);
}

Target Linker::move_pipe(CellIndex pipe, std::uint32_t link) {
    const Value* const cell = &world_.cells[pipe];
    const ComponentIndex component = usual_component(cell);
    const InputChannel* input =
        component != 0 ? components_.type(component).declared_input(cell[-1].symbol()) : nullptr;
    const LinkIndex moving = link_of(pipe, link);
    if (input == nullptr || input->number == 0 || world_.links[moving].owner == 0) [[unlikely]]
        return aim_computed(pipe);
    Link& row = world_.links.edit(moving);
    row.is_passed_over = 0;
    const Symbol key = cell[-2].symbol();
    Links::remove(world_.links, world_.names.edit(std::exchange(row.owner, key)).links, moving);
    Links::push_front(world_.links, world_.names.edit(key).links, moving);
    return {component, input->number};
}

LEVELWIRE_NEVER_INLINE Target Linker::aim_computed(CellIndex cell) {
    const NodeRef pipe = scripts_.at(cell);
    const Sides sides = computed_sides(pipe);
    move_under(link_of(pipe), id_in(sides.component));
    return find_target(sides);
}

void Linker::wait_computed(NodeRef node) { move_under(link_of(node), id_in((&node.value())[-2])); }

bool Linker::has_come_back(CellIndex cell) const {
    const NodeRef node = scripts_.at(cell);
    if (node.plan().is_pipe()) {
        if (!Target::is_in(node.value()) || Target::is_live_in(node.value())) return false;
    } else if (const OutputIndex output = node.output();
               output != 0 && world_.outputs[output].generation != 0) {
        return false;
    }
    return components_.find_symbol(id_in((&node.value())[-2])) != 0;
}

void Linker::unlink(ScriptIndex script) {
    const NodeRef first = scripts_.at(script, 0);
    for (Value& cell : std::span(&first.value(), first.program->nodes.size())) {
        if (Target::is_in(cell)) cell = Target::cut().as_cell();
    }
    const LinkIndex links = first.row().links;
    for (std::uint32_t link = 0; link < first.program->links.size(); ++link) {
        unlist(links + link);
        world_.links.edit(links + link).is_on_output = 0;
    }
}

void Linker::mark_pipes_away(ComponentIndex component) const {
    for_each_pipe_to(component, [](NodeRef pipe) { pipe.value() = Target::away().as_cell(); });
}

void Linker::rejoin_source(NodeRef source, Value component, Symbol key) {
    const bool is_named = source.plan().kind == Node::Kind::named_source;
    const OutputIndex output = is_named ? attach_source({source, component, source.channel()}, key)
                                        : attach_computed(source.cell);
    const Value state = queue_.heard(output, world_.outputs[output]);
    if (state.is_blank() || state == source.value()) return;
    source.value() = {};
    if (!is_named) source.input(2).value() = {};
    queue_catch_up(source.source_link(), output);
}

void Linker::cut_pipes(ComponentIndex component) {
    bool has_listeners = false;
    components_.for_each_output(component, [&](OutputIndex output) {
        has_listeners |= (world_.output_details[output].listeners |
                          world_.output_details[output].computed_listeners) != 0;
    });
    const ComponentRow& row = components_.row(component);
    for (const Symbol key : {row.name, row.id_symbol}) {
        // After a restore or a reload, another may have taken the key.
        if (key == 0 || components_.find_symbol(key) != component) continue;
        Links::for_each(world_.links, world_.names[key].links,
                        [&](LinkIndex link) { cut_link(link, component); });
        // With no room, as when memory has run out, the listeners are cut only as the call ends.
        if (!has_listeners || departed_.size() == departed_.capacity()) continue;
        departed_.push_back({component, world_.names[key].departed, key});
        world_.names.edit(key).departed = static_cast<std::uint32_t>(departed_.size() - 1);
    }
}

void Linker::cut_link(LinkIndex link, ComponentIndex component) {
    Link& row = world_.links.edit(link);
    row.is_waiting = row.has_missed = 1;
    scripts_.for_each_node_of(link, [&](NodeRef node) {
        if (node.target() == component) node.value() = Target::cut().as_cell();
    });
}

void Linker::cut_listeners(ComponentIndex component) {
    components_.for_each_output(component, [&](OutputIndex output) { cut_output(output); });
}

void Linker::cut_departed(Symbol key) {
    for (auto next = std::exchange(world_.edit_name(key).departed, 0); next != 0;
         next = departed_[next].next) {
        const ComponentIndex former = departed_[next].row;
        const bool is_id = key == components_.row(former).id_symbol;
        components_.for_each_output(former, [&](OutputIndex output) {
            if (is_id || world_.output_details[output].listeners != 0) cut_output(output);
        });
    }
}

void Linker::cut_output(OutputIndex output) {
    const OutputDetails& details = world_.output_details[output];
    const ComponentRow& owner = components_.row(components_.owner(output));
    const Value state = world_.outputs[output].state();
    while (const LinkIndex link = details.listeners) {
        scripts_.for_each_node_of(link, [&](NodeRef source) {
            if (source.plan().is_derived() && !state.is_blank() && !source.value().is_blank())
                source.value() = state;
        });
        move_under(link, owner.name != 0 ? owner.name : owner.id_symbol);
        world_.links.edit(link).is_waiting = 1;
    }
    while (const LinkIndex link = details.computed_listeners) move_under(link, owner.id_symbol);
}

void Linker::pass_over(LinkIndex link) {
    LinkIndex& first = world_.names.edit(world_.links[link].owner).links;
    Links::remove(world_.links, first, link);
    Links::push_back(world_.links, first, link);
    world_.links.edit(link).is_passed_over = 1;
}

void Linker::tidy() {
    for (const Noted& noted : std::span(departed_).subspan(1)) {
        if (world_.names.or_none(noted.key).departed != 0)
            world_.names.edit(noted.key).departed = 0;
    }
    departed_.resize(1);
    fresh_.resize(1);
    constexpr std::size_t ordinary_room = 1024;
    if (fresh_.capacity() > ordinary_room) fresh_.shrink_to_fit();
}

void Linker::queue_catch_up(LinkIndex link, OutputIndex output) {
    const Value state = world_.outputs[output].state();
    if (state.is_blank() || world_.links[link].is_fresh != 0) return;
    const std::uint32_t waiting = world_.output_details[output].catch_up;
    fresh_.push_back({link, waiting});
    if (waiting == 0) queue_.push({state, {}, output, Turn::Kind::catch_up, deliverer_.cause});
    world_.output_details.edit(output).catch_up = static_cast<std::uint32_t>(fresh_.size() - 1);
    world_.links.edit(link).is_fresh = 1;
}

void Linker::warn_of_id(const Sides& sides) {
    const Texts& texts = components_.texts();
    if (!scripts_.should_warn(sides.node, texts.hash(sides.component))) return;
    const std::string text = texts.string(sides.component);
    auto entry = report_.add(code::not_a_component, where_side(sides, &StartStep::constant, 2),
                             fmt::format("{} is text, not a component", in_quotes(text)));
    if (!entry) return;
    if (sides.is_parameter) return void(entry.hint("give the parameter `type=\"component\"`"));
    const std::string similar = components_.similar_name(text);
    entry.hint(similar.empty() ? "a component is written with `@`, as in `@Door`"
                               : did_you_mean(spell_name(similar)));
}

void Linker::warn_of_channel(const Sides& sides, ComponentIndex component, Direction direction) {
    const Texts& texts = components_.texts();
    if (!scripts_.should_warn(sides.node, texts.hash(sides.channel))) return;
    report_unknown_channel(components_, component, direction, texts.text(sides.channel),
                           code::unknown_channel, where_side(sides, &StartStep::channel, 1),
                           report_);
}

}  // namespace lw::detail
