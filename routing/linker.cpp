#include "linker.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <levelwire/spelling.hpp>

#include "id.hpp"
#include "suggestion.hpp"

namespace lw::detail {
namespace {

Output*& named_link(NodeRef source) { return source.script->named_links[source.plan().number()]; }

ComputedLink& computed_link(NodeRef inbox) {
    return inbox.script->computed_links[inbox.plan().number()];
}

bool is_named(NodeRef link) {
    return link.plan().kind == Node::Kind::named_source ||
           link.plan().kind == Node::Kind::named_pipe;
}

bool is_void(Tagged side) { return side.is_blank() || !side.is_true(); }

void drop(ComputedLink& link) {
    if (link.output == nullptr) return;
    auto& listeners = std::exchange(link.output, nullptr)->details().computed_listeners;
    if (link.position + 1 != listeners.size()) {
        listeners[link.position] = listeners.back();
        computed_link(listeners.back()).position = link.position;
    }
    listeners.pop_back();
}

}  // namespace

Where Sides::where_component() const {
    if (step != nullptr) return link.script->where(step->constant);
    return is_named(link) ? link.where() : NodeRef{link.script, link.cell - 2}.where();
}

Where Sides::where_channel() const {
    if (step != nullptr) return link.script->where(step->channel);
    return is_named(link) ? link.where() : NodeRef{link.script, link.cell - 1}.where();
}

void Linker::link_named(const Sides& sides) {
    if (Output* output = attach_named(sides)) queue_catch_up(*output);
}

Output* Linker::attach_named(const Sides& sides) {
    Output*& link = named_link(sides.link);
    // Its last component has been destroyed, but not yet let go of.
    if (link != nullptr) cut_listeners(*link);
    link = find_output(sides);
    if (link == nullptr) return nullptr;
    sides.link.script->reads_state[sides.link.plan().number()] = link->is_state;
    lists_.discard(*link);
    const auto others = link->named_listeners();
    const bool is_last = others.empty() || written_earlier(others.back(), sides.link);
    const auto place =
        is_last ? others.end()
                : std::upper_bound(others.begin(), others.end(), sides.link, written_earlier);
    link->add_named_listener(sides.link, place - others.begin());
    return link;
}

bool Linker::has_come_back(NodeRef link) const {
    if (link.plan().is_pipe()) {
        if (link_state(link) != LinkState::cut) return false;
    } else if (const Output* output = computed_link(link.input(2)).output) {
        if (output->owner().details->is_alive) return false;
    }
    const Tagged component = Sides::of_computed(link).component;
    const auto id = id_of(component);
    return id && directory_.find_id(*id, likely_slot(component)) != nullptr;
}

void Linker::link_computed(NodeRef source) {
    const Output* output = attach_computed(source);
    // The inbox too, so that no catch-up that is waiting takes it for a new link.
    source.input(2).cell->assign(output != nullptr ? output->heard() : Tagged());
    *source.cell = *source.input(2).cell;
}

void Linker::link_computed_silently(NodeRef source) {
    source.cell->clear();
    source.input(2).cell->clear();
    if (Output* output = attach_computed(source)) queue_catch_up(*output);
}

Output* Linker::attach_computed(NodeRef source) {
    const NodeRef inbox = source.input(2);
    ComputedLink& link = computed_link(inbox);
    drop(link);
    Output* output = find_output(Sides::of_computed(source));
    if (output == nullptr) return nullptr;
    auto& listeners = output->details().computed_listeners;
    link = {output, static_cast<std::uint32_t>(listeners.size())};
    output->close_fast_path();
    listeners.push_back(inbox);
    return output;
}

void Linker::relink(const Sides& named) {
    if (named.link.plan().is_pipe()) return find_target(named).put_in(*named.link.cell);
    attach_named(named);
}

void Linker::put_back_computed(NodeRef link, LinkState was) {
    const Sides sides = Sides::of_computed(link);
    if (link.plan().is_pipe()) {
        if (was == LinkState::unmade) return;
        (was == LinkState::live ? find_target(sides) : courier_.no_target()).put_in(*link.cell);
    } else if (was == LinkState::live) {
        attach_computed(link);
    } else {
        drop(computed_link(link.input(2)));
    }
}

Target Linker::find_target(const Sides& sides) {
    Endpoint* endpoint = find_component(sides);
    TextBuffer buffer;
    const InputChannel* input =
        endpoint == nullptr ? nullptr : endpoint->find_input(text_of(sides.channel, buffer));
    if (Tracer* tracer = courier_.tracer())
        tracer->link(sides.link, input != nullptr ? endpoint : nullptr, sides.channel);
    if (input == nullptr) {
        if (endpoint != nullptr) warn_of_channel(sides, *endpoint, Direction::input);
        return courier_.no_target();
    }
    if (endpoint->channels().is_group) group_pipes_.add(sides.link, *endpoint);
    return courier_.target_for(*endpoint, *input);
}

void Linker::unlink(Script& script) {
    group_pipes_.remove_script(script);
    for (Value& cell : script.cells) {
        if (Target::is_in(cell)) Target(cell).cut().put_in(cell);
    }
    for (ComputedLink& link : script.computed_links) drop(link);
    for (Output* output : script.named_links) {
        if (output == nullptr) continue;
        const auto listeners = output->named_listeners();
        const auto [first, last] = std::equal_range(listeners.begin(), listeners.end(),
                                                    NodeRef{&script, nullptr}, loaded_earlier);
        std::for_each(first, last, [](NodeRef source) { named_link(source) = nullptr; });
        output->remove_named_listeners({first, last});
    }
}

void Linker::cut_listeners(Output& output) {
    lists_.discard(output);
    for (const NodeRef source : output.named_listeners()) {
        named_link(source) = nullptr;
        // Lists have not kept a fleeting source up to date.
        if (output.is_state && source.plan().is_fleeting && !source.cell->is_blank())
            source.cell->assign(output.state());
    }
    for (const NodeRef inbox : output.computed_listeners()) computed_link(inbox).output = nullptr;
    output.remove_named_listeners(output.named_listeners());
    if (output.has_details()) output.details().computed_listeners.clear();
}

Endpoint* Linker::find_component(const Sides& sides) {
    if (is_void(sides.component) || is_void(sides.channel)) return nullptr;
    if (const auto bits = id_of(sides.component))
        return directory_.find_id(*bits, likely_slot(sides.component));
    warn_of_id(sides);
    return nullptr;
}

Output* Linker::find_output(const Sides& sides) {
    Endpoint* endpoint = find_component(sides);
    TextBuffer buffer;
    Output* output =
        endpoint == nullptr ? nullptr : endpoint->find_output(text_of(sides.channel, buffer));
    if (Tracer* tracer = courier_.tracer())
        tracer->link(sides.link, output != nullptr ? endpoint : nullptr, sides.channel);
    if (output == nullptr && endpoint != nullptr)
        warn_of_channel(sides, *endpoint, Direction::output);
    return output;
}

bool Linker::should_warn(const Sides& sides, Tagged culprit) {
    return sides.link.script->should_warn(sides.link.node(), Value::keep(culprit, texts_));
}

void Linker::warn_of_id(const Sides& sides) {
    if (!should_warn(sides, sides.component)) return;
    const std::string text = Payload(sides.component).text();
    auto entry = report_.add(code::not_a_component, sides.where_component(),
                             fmt::format("{} is text, not a component", in_quotes(text)));
    if (!entry) return;
    if (sides.step != nullptr &&
        sides.link.script->starting->text[sides.step->constant.begin] == '$') {
        entry.hint("give the parameter `type=\"component\"`");
        return;
    }
    const std::string similar = directory_.similar_name(text);
    entry.hint(similar.empty() ? "a component is written with `@`, as in `@Door`"
                               : did_you_mean(spell_name(similar)));
}

void Linker::warn_of_channel(const Sides& sides, const Endpoint& endpoint, Direction direction) {
    if (!should_warn(sides, sides.channel)) return;
    report_unknown_channel(endpoint, direction, Payload(sides.channel).text(),
                           code::unknown_channel, sides.where_channel(), report_);
}

void Linker::queue_catch_up(Output& output) {
    if (output.state().is_blank() || output.catch_up_is_waiting) return;
    output.catch_up_is_waiting = true;
    queue_.push(Turn::Kind::catch_up, &output, output.last);
}

}  // namespace lw::detail
