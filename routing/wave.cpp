#include "wave.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "numbers.hpp"

namespace lw::detail {
namespace {

/// The kinds of node after `operation` have the first rules.
constexpr auto first_link = static_cast<std::uint32_t>(Node::Kind::computed_source);
constexpr std::uint32_t link_rules = 3;

}  // namespace

template <bool (Wave::*Member)(const Site&)>
bool Wave::as_rule(const Site& site, WaveContext& wave) {
    return (static_cast<Wave&>(wave).*Member)(site);
}

Wave::Wave(TextPool& texts, const Limits& limits, Linker& linker, InstructionLists& lists,
           Scheduler scheduler, Report& report, const Clock& clock,
           std::function<void()> ask_for_tidying)
    : WaveContext(texts, limits.payload_bytes),
      courier_(clock, texts, report, std::move(ask_for_tidying)),
      linker_(linker),
      lists_(lists),
      scheduler_(std::move(scheduler)),
      report_(report),
      rules_{as_rule<&Wave::update_computed_source>, as_rule<&Wave::update_named_pipe>,
             as_rule<&Wave::update_computed_pipe>},
      scratch_(limits.payload_bytes) {
    for (const Operator& row : operator_table()) rules_.push_back(row.rule);
}

std::uint8_t Wave::rule_of(const Node& node) {
    return static_cast<std::uint8_t>(node.kind == Node::Kind::operation
                                         ? link_rules + node.row
                                         : static_cast<std::uint32_t>(node.kind) - first_link);
}

void Wave::seed(NodeRef node, Tagged payload) {
    node.cell->assign(payload);
    seeds_.push_back(node);
    if (Tracer* tracer = courier_.tracer()) tracer->seed(node);
}

void Wave::seed_pulse(NodeRef node, Tagged payload) {
    pulse(*node.cell, payload);
    seeds_.push_back(node);
    if (Tracer* tracer = courier_.tracer()) tracer->seed(node);
}

void Wave::seed_listeners(Output& output, Tagged payload) {
    const auto seed_all = [&](std::span<const NodeRef> listeners) {
        for (const NodeRef listener : listeners) {
            if (!is_catch_up_ || listener.cell->is_blank()) seed(listener, payload);
        }
    };
    seed_all(output.named_listeners());
    seed_all(output.computed_listeners());
}

void Wave::finish() {
    if (!seeds_.empty()) spread();
    deliver_all();
}

void Wave::catch_up(Output& output, Tagged payload) {
    if (Tracer* tracer = courier_.tracer())
        tracer->begin_wave(Trace::Kind::catch_up, output, payload);
    is_catch_up_ = true;
    seed_listeners(output, payload);
    spread();
    is_catch_up_ = false;
    deliver_all();
}

const Value& Wave::current_payload(NodeRef pipe) {
    const NodeRef payload = pipe.payload();
    // Lists leave the cells of fleeting nodes out of date, so those are worked out anew.
    std::vector<NodeRef> fleeting;
    if (payload.plan().is_fleeting) fleeting.push_back(payload);
    for (std::size_t at = 0; at < fleeting.size(); ++at) {
        const NodeRef node = fleeting[at];
        const Operator* row = node.plan().operation();
        if (row == nullptr || row->emits != Emits::always) continue;
        for (const std::uint32_t distance : node.plan().distances()) {
            const NodeRef input{node.script, node.cell - distance};
            if (input.plan().is_fleeting) fleeting.push_back(input);
        }
    }
    enter(*pipe.script);
    std::reverse(fleeting.begin(), fleeting.end());
    for (const NodeRef node : fleeting) {
        const Node& plan = node.plan();
        if (plan.kind == Node::Kind::named_source) {
            if (const Output* output = script().named_links[plan.number()])
                node.cell->assign(output->heard());
        } else if (plan.operation() != nullptr && plan.operation()->emits == Emits::always) {
            plan.operation()->rule({node.cell, plan.inputs, 0}, *this);
        }
    }
    return *payload.cell;
}

void Wave::deliver_again(NodeRef pipe) {
    carry(pipe, current_payload(pipe));
    deliver_all();
}

void Wave::deliver_all() {
    ++courier_.wave;
    for (const auto& [pipe, payload] : deliveries_.all()) {
        if (Target::is_in(*pipe.cell)) [[likely]] {
            if (courier_.is_traced() && !Target(*pipe.cell).is_valid()) [[unlikely]]
                courier_.tracer()->drop(pipe, payload, "its target is gone, or is not valid");
            courier_.deliver(pipe, payload);
        } else {
            *pipe.cell = Value::keep(payload, texts());
        }
    }
    deliveries_.clear();
    released_.clear();
    end_pulses();
    if (Tracer* tracer = courier_.tracer()) tracer->end_wave();
}

void Wave::spread() {
    const auto is_out_of_order = [](NodeRef a, NodeRef b) {
        return a.script != b.script && loaded_earlier(b, a);
    };
    if (std::adjacent_find(seeds_.begin(), seeds_.end(), is_out_of_order) != seeds_.end())
        std::sort(seeds_.begin(), seeds_.end(), loaded_earlier);
    for (auto seed = seeds_.begin(); seed != seeds_.end();) {
        enter(*seed->script);
        const Node& first = seed->plan();
        if (seeds_.size() == 1 && !first.is_shared && first.reader != 0) {
            update_from(first.reader, first.reader_inputs);
            ++seed;
        }
        for (; seed != seeds_.end() && seed->script == &script(); ++seed) {
            wake_readers(*script().blueprint, seed->node());
        }
        update_due();
    }
    seeds_.clear();
}

void Wave::update_due() {
    while (!due_.empty()) {
        const Reader next = due_.take();
        update_from(next.node, next.inputs);
    }
}

void Wave::feed(Script& script, std::span<const Reader> readers) {
    enter(script);
    for (const Reader reader : readers) due_.add(reader);
    update_due();
    deliver_all();
}

/// Goes on from reader to reader while nothing else can be due before them.
void Wave::update_from(std::uint32_t node, InputSet emitted) {
    const Blueprint& blueprint = *script().blueprint;
    Value* const cells = script().cells.data();
    while (frozen_ == nullptr || !(*frozen_)[node]) {
        const Node& plan = blueprint.nodes[node];
        // Lists leave the cell of a fleeting node out of date.
        const bool may_hide = plan.may_hide_blank && !plan.is_fleeting && cells[node].is_blank();
        const bool emits = rules_[rule_of(plan)]({&cells[node], plan.inputs, emitted}, *this);
        if (Tracer* tracer = courier_.tracer()) [[unlikely]]
            tracer->update(script().at(node), emitted, emits);
        if (!emits || (may_hide && cells[node].is_blank())) return;
        if (plan.is_shared || plan.reader == 0 || !due_.is_before_all(plan.reader))
            return wake_readers(blueprint, node);
        node = plan.reader;
        emitted = plan.reader_inputs;
    }
}

void Wave::wake_readers(const Blueprint& blueprint, std::uint32_t node) {
    blueprint.for_each_reader(node, [&](Reader reader) { due_.add(reader); });
}

Tagged Wave::compute_by_rule(Value& cell, Tagged held, const Value& other) {
    const Node& plan = NodeRef{&script(), &cell}.plan();
    const Site site{&cell, plan.inputs, 0};
    // The rule reads cells, and the list may not have kept `held` in one.
    Value& input = site.input(&site.input(0) == &other ? 1 : 0);
    Value kept = std::exchange(input, Value::keep(held, texts()));
    rules_[rule_of(plan)](site, *this);
    input = std::move(kept);
    return cell.tagged();
}

bool Wave::update_computed_source(const Site& source) {
    Value& channel = source.memory(0);
    Value& component = source.memory(1);
    Value& inbox = source.input(2);
    const bool has_updated_side = source.has_emitted(0) || source.has_emitted(1);
    const auto is_same_link = [&] {
        return source.input(0) == component && source.input(1) == channel &&
               !linker_.has_come_back(node_at(source));
    };
    if (!has_updated_side || is_same_link()) return source.has_emitted(2) && source.emit(inbox);
    component = source.input(0);
    channel = source.input(1);
    if (is_starting_up_) {
        linker_.link_computed_silently(node_at(source));
        return false;
    }
    const bool was_blank = source.cell->is_blank();
    linker_.link_computed(node_at(source));
    return !was_blank || !source.cell->is_blank();
}

bool Wave::update_named_pipe(const Site& pipe) {
    carry(node_at(pipe), pipe.input(0));
    return false;
}

bool Wave::update_computed_pipe(const Site& pipe) {
    if (pipe.has_emitted(2)) carry(node_at(pipe), pipe.input(2));
    if (!pipe.has_emitted(0) && !pipe.has_emitted(1)) return false;
    const bool has_sides = !pipe.input(0).is_blank() && !pipe.input(1).is_blank();
    if (!has_sides && !Target::is_in(*pipe.cell)) return false;
    pipe.memory(1) = pipe.input(0);
    pipe.memory(0) = pipe.input(1);
    // Deliveries are made after the wave, so the one above goes to the new target.
    bind(node_at(pipe), linker_.find_target(Sides::of_computed(node_at(pipe))));
    return false;
}

void Wave::carry(NodeRef pipe, const Value& payload) {
    if (Tracer* tracer = courier_.tracer()) [[unlikely]]
        tracer->carry(pipe, payload.tagged());
    if (payload.is_blank()) return;
    if (!Target::is_in(*pipe.cell)) return pipe.cell->assign(payload.tagged());
    deliveries_.make_room(1);
    deliveries_.add(pipe, payload.tagged());
}

void Wave::bind(NodeRef pipe, Target target) {
    const bool has_held = !pipe.cell->is_blank() && !Target::is_in(*pipe.cell);
    if (has_held) released_.push_back(*pipe.cell);
    target.put_in(*pipe.cell);
    if (has_held && courier_.is_traced()) courier_.tracer()->release(pipe);
    if (has_held) carry(pipe, released_.back());
}

void Wave::warn(const Site& site, Fault fault, const Value& culprit) {
    const NodeRef node = node_at(site);
    if (!script().should_warn(node.node())) return;
    const Where where = node.where();
    const std::string_view name = node.plan().operation()->name;
    switch (fault) {
        case Fault::not_a_number:
            report_
                .add(
                    code::not_a_number, where,
                    fmt::format("`{}` needs a number, but got {}", name, in_quotes(culprit.text())))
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
                .add(code::payload_too_large, where, too_long("the joined text", payload_limit()))
                .hint(limit_hint("keep it from growing", "payload_bytes"));
            break;
    }
}

void Wave::schedule(const Site& site, const Value& payload, double seconds) {
    scheduler_(node_at(site), payload, seconds);
}

bool Wave::sets_the_scene() const {
    return is_catch_up_ || script().level == courier_.cause.starting_level;
}

}  // namespace lw::detail
