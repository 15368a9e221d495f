#include "linker.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <levelwire/spelling.hpp>

#include "id.hpp"
#include "suggestion.hpp"

namespace lw::detail {
namespace {

SourceLink& link_of(NodeRef inbox) {
    return inbox.script->sources[inbox.script->blueprint->nodes[inbox.node].entry];
}

void drop_computed(SourceLink& link) {
    if (link.output == nullptr) return;
    auto& listeners = std::exchange(link.output, nullptr)->details().computed_listeners;
    listeners[link.position] = listeners.back();
    link_of(listeners.back()).position = link.position;
    listeners.pop_back();
}

}  // namespace

void Linker::link_named(Script& script, std::uint32_t source, const Value& id,
                        const Value& channel) {
    Output* output = find_output(script, source, id, channel);
    if (output == nullptr) return;
    script.sources[source].output = output;
    lists_.discard(*output);
    output->details().named_listeners.push_back({&script, script.blueprint->sources[source].node});
    queue_catch_up(*output);
}

void Linker::link_computed(Script& script, std::uint32_t source, const Value& id,
                           const Value& channel) {
    SourceLink& link = script.sources[source];
    drop_computed(link);
    Output* output = find_output(script, source, id, channel);
    if (output == nullptr) return;
    auto& listeners = output->details().computed_listeners;
    link = {output, static_cast<std::uint32_t>(listeners.size()), true};
    output->close_fast_path();
    listeners.push_back({&script, script.blueprint->sources[source].node});
    queue_catch_up(*output);
}

void Linker::bind(Script& script, std::uint32_t pipe, const Value& id, const Value& channel) {
    const LinkPlan& plan = script.blueprint->pipes[pipe];
    Binding& binding = script.pipes[pipe];
    binding.endpoint = nullptr;
    Endpoint* endpoint = find_component(script, plan, id, channel);
    if (endpoint == nullptr) return;

    TextBuffer buffer;
    const InputChannel* input = endpoint->find_input(text_of(channel.tagged(), buffer));
    if (input == nullptr)
        return warn_of_channel(script, plan, *endpoint, Direction::input, channel);
    binding = {endpoint, input, endpoint->generation(), channel};
}

void Linker::unlink(Script& script) {
    // The endpoint stays, since this may be called by a handler that the pipe is still delivering
    // to.
    for (PipeLink& pipe : script.pipes) pipe.generation = Output::gone;
    for (SourceLink& link : script.sources) {
        if (link.output == nullptr) continue;
        if (link.is_computed) {
            drop_computed(link);
            continue;
        }
        Output& output = *link.output;
        lists_.discard(output);
        auto& listeners = output.details().named_listeners;
        const auto [first, last] = std::equal_range(listeners.begin(), listeners.end(),
                                                    NodeRef{&script, 0}, loaded_earlier);
        std::for_each(first, last, [](NodeRef inbox) { link_of(inbox).output = nullptr; });
        listeners.erase(first, last);
    }
}

void Linker::cut_listeners(Output& output) {
    if (!output.has_details()) return;
    lists_.discard(output);
    for (auto* listeners :
         {&output.details().named_listeners, &output.details().computed_listeners}) {
        for (const NodeRef inbox : *listeners) link_of(inbox).output = nullptr;
        listeners->clear();
    }
}

Endpoint* Linker::find_component(Script& script, const LinkPlan& plan, const Value& id,
                                 const Value& channel) {
    if (id.is_blank() || channel.is_blank()) return nullptr;
    if (const auto bits = id_of(id.tagged()))
        return directory_.find_id(*bits, likely_slot(id.tagged()));
    warn_of_id(script, plan, id);
    return nullptr;
}

Output* Linker::find_output(Script& script, std::uint32_t source, const Value& id,
                            const Value& channel) {
    const LinkPlan& plan = script.blueprint->sources[source];
    Endpoint* endpoint = find_component(script, plan, id, channel);
    if (endpoint == nullptr) return nullptr;

    TextBuffer buffer;
    Output* output = endpoint->find_output(text_of(channel.tagged(), buffer));
    if (output == nullptr) warn_of_channel(script, plan, *endpoint, Direction::output, channel);
    return output;
}

void Linker::warn_of_id(Script& script, const LinkPlan& plan, const Value& id) {
    if (!script.should_warn(plan.node, id)) return;
    const std::string text = id.text();
    auto entry = report_.add(code::not_a_component, script.blueprint->map.where(plan.component),
                             fmt::format("{} is text, not a component", quoted(text)));
    if (!entry) return;
    const std::string similar = directory_.similar_name(text);
    entry.hint(similar.empty() ? "a component is written with `@`, as in `@Door`"
                               : did_you_mean(spell_name(similar)));
}

void Linker::warn_of_channel(Script& script, const LinkPlan& plan, const Endpoint& endpoint,
                             Direction direction, const Value& channel) {
    if (!script.should_warn(plan.node, channel)) return;
    report_unknown_channel(endpoint, direction, channel.text(), code::unknown_channel,
                           script.blueprint->map.where(plan.channel), report_);
}

void Linker::queue_catch_up(Output& output) {
    if (output.state.is_blank() || std::exchange(output.details().catch_up_is_waiting, true))
        return;
    queue_.push(Turn::Kind::catch_up, &output, output.state);
}

}  // namespace lw::detail
