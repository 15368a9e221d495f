#include "wave.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "numbers.hpp"
#include "operator_table.hpp"

namespace lw::detail {
namespace {

NodeRef node_at(const Site& site) {
    Script* script = static_cast<const Update&>(site).script;
    return {script, script->node_of(site.cell)};
}

}  // namespace

template <void (Wave::*Member)(const Update&)>
void Wave::as_rule(const Site& site, WaveContext& wave) {
    (static_cast<Wave&>(wave).*Member)(static_cast<const Update&>(site));
}

Update update_for(Script& script, std::uint32_t node) {
    const Node& plan = script.blueprint->nodes[node];
    Rule rule = nullptr;
    switch (plan.kind) {
        case Node::Kind::operation: rule = operator_table()[plan.entry].rule; break;
        case Node::Kind::computed_source:
            rule = Wave::as_rule<&Wave::update_computed_source>;
            break;
        case Node::Kind::named_pipe: rule = Wave::as_rule<&Wave::update_named_pipe>; break;
        case Node::Kind::computed_pipe: rule = Wave::as_rule<&Wave::update_computed_pipe>; break;
        case Node::Kind::constant:
        case Node::Kind::inbox:
        case Node::Kind::memory: break;
    }
    return {{&script.cells[node], plan.inputs}, plan.entry, rule, &script};
}

Wave::Wave(TextPool& texts, const Limits& limits, Linker& linker, Scheduler scheduler,
           Report& report)
    : WaveContext(texts, limits.payload_bytes),
      courier_(report),
      linker_(linker),
      scheduler_(std::move(scheduler)),
      report_(report) {}

void Wave::add_script(Script& script) {
    due_.make_room(script.cells.size());
    if (!script.cells.empty()) scripts_.emplace(script.cells.data(), &script);
}

void Wave::remove_script(Script& script) {
    scripts_.erase(script.cells.data());
    for (const PipeLink& pipe : script.pipes) courier_.free_route(pipe);
}

void Wave::seed(NodeRef node, Tagged payload) {
    emit(node.script->cells[node.node], payload);
    seeds_.push_back(node);
}

void Wave::seed_pulse(NodeRef node, Tagged payload) {
    pulse(node.script->cells[node.node], payload);
    seeds_.push_back(node);
}

void Wave::seed_listeners(Output& output, Tagged payload) {
    for (const auto* listeners :
         {&output.details().named_listeners, &output.details().computed_listeners}) {
        for (const NodeRef inbox : *listeners) {
            if (!is_catch_up_ || inbox.script->cells[inbox.node].value.is_blank())
                seed(inbox, payload);
        }
    }
}

void Wave::finish() {
    spread();
    deliver_all();
}

void Wave::catch_up(Output& output, Tagged payload) {
    begin();
    is_catch_up_ = true;
    seed_listeners(output, payload);
    spread();
    is_catch_up_ = false;
    deliver_all();
}

void Wave::deliver_all() {
    for (const Delivery& delivery : deliveries_) {
        courier_.deliver(*delivery.pipe, delivery.payload);
    }
    deliveries_.clear();
    end_pulses();
}

void Wave::spread() {
    if (!std::is_sorted(seeds_.begin(), seeds_.end(), loaded_earlier)) {
        std::sort(seeds_.begin(), seeds_.end(), loaded_earlier);
    }
    for (auto seed = seeds_.begin(); seed != seeds_.end();) {
        Script& script = *seed->script;
        const Blueprint& blueprint = *script.blueprint;
        for (; seed != seeds_.end() && seed->script == &script; ++seed) {
            due_.add(blueprint.readers_of(seed->node));
        }
        while (!due_.empty()) {
            const std::uint32_t node = due_.take();
            const Update next = update_for(script, node);
            next.rule(next, *this);
            if (emitted(*next.cell)) due_.add(blueprint.readers_of(node));
        }
    }
    seeds_.clear();
}

void Wave::update_by_rule(const Instruction& instruction, Tagged held) {
    Script& script = *std::prev(scripts_.upper_bound(instruction.cell))->second;
    const Update update = update_for(script, script.node_of(instruction.cell));
    // The rule reads cells, and the list may not have kept `held` in one.
    Value& input = update.input_cell(instruction.holds_right ? 1 : 0).value;
    Value kept = std::exchange(input, Value::share(held));
    update.rule(update, *this);
    input = std::move(kept);
}

void Wave::update_computed_source(const Update& source) {
    Value& last_component = source.memory(0);
    Value& last_channel = source.memory(1);
    Cell& inbox = source.input_cell(2);
    if (has_updated_side(source) &&
        (source.input(0) != last_component || source.input(1) != last_channel)) {
        last_component = source.input(0);
        last_channel = source.input(1);
        source.cell->value.clear();
        inbox.value.clear();
        linker_.link_computed(*source.script, source.link, last_component, last_channel);
    } else if (emitted(inbox)) {
        emit(*source.cell, inbox.value);
    }
}

void Wave::update_named_pipe(const Update& pipe) { carry(pipe, pipe.input_cell(0)); }

void Wave::update_computed_pipe(const Update& pipe) {
    if (emitted(pipe.input_cell(2))) carry(pipe, pipe.input_cell(2));
    if (!has_updated_side(pipe)) return;
    // Deliveries are made after the wave, so the one above goes to the new binding.
    linker_.bind(*pipe.script, pipe.link, pipe.input(0), pipe.input(1));
    PipeLink& link = pipe.script->pipes[pipe.link];
    if (!link.has_been_bound && !pipe.input(0).is_blank() && !pipe.input(1).is_blank()) {
        release_held(link);
    }
}

void Wave::carry(const Update& pipe, const Cell& payload) {
    if (payload.value.is_blank()) return;
    const PipeLink& link = pipe.script->pipes[pipe.link];
    if (link.has_been_bound) {
        add_delivery(link, payload.value.tagged());
    } else {
        pipe.cell->value = payload.value;
    }
}

void Wave::release_held(PipeLink& pipe) {
    pipe.has_been_bound = true;
    Cell& held = pipe.script->cells[pipe.node];
    if (held.value.is_blank()) return;
    pulse(held, held.value);
    add_delivery(pipe, held.value.tagged());
}

void Wave::warn(const Site& site, Fault fault, const Value& culprit) {
    const auto [script, node] = node_at(site);
    if (!script->should_warn(node)) return;
    const Where where = script->blueprint->where(node);
    const std::string_view name = operator_table()[script->blueprint->nodes[node].entry].name;
    switch (fault) {
        case Fault::not_a_number:
            report_
                .add(code::not_a_number, where,
                     fmt::format("`{}` needs a number, but got {}", name, quoted(culprit.text())))
                .hint(std::string(number_hint(culprit.text())));
            break;
        case Fault::not_finite:
            report_
                .add(code::not_finite, where, fmt::format("`{}` has no finite result here", name))
                .hint(name == "/" || name == "%" ? "is the right side 0? `when` can hold that back"
                                                 : "`clamp` or `when` can keep its input in range");
            break;
        case Fault::payload_too_large:
            report_
                .add(code::payload_too_large, where,
                     fmt::format("the joined text is longer than the limit of {}",
                                 byte_size(payload_limit())))
                .hint(limit_hint("keep it from growing", "payload_bytes"));
            break;
    }
}

void Wave::schedule(const Site& site, const Value& payload, double seconds) {
    scheduler_(node_at(site), payload, seconds);
}

bool Wave::sets_the_scene_for(const Site& site) const {
    return is_catch_up_ || node_at(site).script->level == courier_.cause.starting_level;
}

}  // namespace lw::detail
