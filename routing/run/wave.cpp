#include "wave.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "computed_links.hpp"
#include "numbers.hpp"

namespace lw::detail {

template <bool (Wave::*Update)(Site, std::uint32_t)>
bool Wave::as_rule(const Site& site, WaveContext& context) {
    Wave& wave = static_cast<Wave&>(context);
    const NodeRef node = wave.in_.scripts.at(wave.index_of(*site.cell));
    return (wave.*Update)(site, node.program->link_of(node.plan()));
}

Wave::Wave(Parts parts)
    : WaveContext(parts.scripts.components().texts(), parts.scripts.functions(),
                  parts.limits.payload_bytes),
      world_(parts.scripts.world()),

      code_(parts.programs.code()),
      deliverer_(parts.scripts, parts.clock, parts.limits, parts.report, parts.ask_for_tidying),
      prefetcher_(parts.scripts.components()),
      lists_(parts.programs.code()),
      plan_(parts.scripts, parts.programs, lists_),
      in_(std::move(parts)) {
    std::ranges::transform(operator_table(), rules_.begin(), &Operator::rule);
    std::ranges::copy(std::array{as_rule<&Wave::update_computed_source>, update_named_pipe,
                                 as_rule<&Wave::update_computed_pipe>},
                      rules_.begin() + first_link_rule);
}

void Wave::seed(CellIndex node, Value payload) {
    seeds_.push_back(node);
    world_.cells[node] = payload;
    if (Tracer* tracer = deliverer_.tracer()) tracer->seed(in_.scripts.at(node));
}

void Wave::seed_pulse(CellIndex node, Value payload) {
    pulses_.push_back(node);
    seed(node, payload);
}

bool Wave::place_quietly(NodeRef constant, Value value) {
    const Node& plan = constant.plan();
    if (plan.reader == 0 || plan.reader == Node::far || !is_fresh_ || deliverer_.is_traced())
        return false;
    const Node& reader = (&plan)[plan.reader];
    Value* const result = &constant.value() + plan.reader;
    if (!reader.may_hide_blank || reader.arity != 2 || plan.reader_inputs == 3 ||
        !result->is_blank())
        return false;
    if (!(result - (plan.reader_inputs == 1 ? reader.second : reader.first))->is_blank())
        return false;
    constant.value() = value;
    return true;
}

bool Wave::pulse(Value& cell, Value value) {
    pulses_.push_back(index_of(cell));
    cell = value;
    return true;
}

bool Wave::hides_rise(const Value& cell) {
    const bool hides = sets_the_scene(cell);
    if (hides && edits_ != nullptr) edits_->note_hidden_rise(index_of(cell), is_catch_up_);
    return hides;
}

void Wave::seed_listeners(OutputIndex output, Value payload) {
    // First, since it may give a group an output, which moves the rows.
    const bool is_repeat = repeats_.take_emission(output, payload);
    const OutputDetails& details = world_.output_details[output];
    for (const LinkIndex first : {details.listeners, details.computed_listeners}) {
        std::vector<NodeRef> sources;
        Links::for_each(world_.links, first, [&](LinkIndex link) {
            in_.scripts.for_each_node_of(link, [&](NodeRef source) { sources.push_back(source); });
        });
        // Traces show the order, which must not depend on when each was linked.
        std::ranges::sort(sources, {}, &NodeRef::order);
        for (const NodeRef source : sources) {
            if (is_repeat) repeats_.seed(source);
            seed(source.cell, payload);
        }
    }
}

void Wave::finish() {
    if (!seeds_.empty()) {
        spread();
    } else if (repeats_.is_on()) {
        sift_deliveries();
    }
    ++deliverer_.wave;
    if (deliveries_end_ != deliveries_.begin() || !pulses_.empty() || deliverer_.is_traced())
        deliver_all();
}

void Wave::catch_up(OutputIndex output, Value payload) {
    if (Tracer* tracer = deliverer_.tracer())
        tracer->begin_wave(Trace::Kind::catch_up, output, payload);
    // A prefab's lists serve all its instances, but a level's might never be needed again. Only in
    // a start-up do lists ask whether a wave sets the scene.
    bool may_use_lists = deliverer_.cause.starting != 0 && !needs_rules();
    in_.linker.take_fresh(output, [&](LinkIndex link) {
        may_use_lists = may_use_lists && in_.scripts.loaded(world_.links[link].script).is_in_prefab;
        in_.scripts.for_each_node_of(link, [&](NodeRef source) {
            if (!source.value().is_blank() || repeats_.take_catch_up(source, payload))
                may_use_lists = false;
            if (source.value().is_blank()) seed(source.cell, payload);
        });
        if (may_use_lists) plan_.add_link(link, payload);
    });
    is_catch_up_ = true;
    if (may_use_lists) {
        seeds_.clear();
        run_planned();
    } else {
        plan_.clear();
        spread();
    }
    is_catch_up_ = false;
    deliver_all();
}

Value Wave::current_payload(NodeRef pipe) {
    // Lists may leave the cells of derived nodes out of date, so those are worked out anew.
    derived_.clear();
    if (pipe.payload().plan().is_derived()) derived_.push_back(pipe.payload());
    for (std::size_t at = 0; at < derived_.size(); ++at) {
        const NodeRef node = derived_[at];
        for (std::size_t i = 0; i < node.plan().arity; ++i) {
            if (node.input(i).plan().is_derived()) derived_.push_back(node.input(i));
        }
    }
    for (; !derived_.empty(); derived_.pop_back()) {
        const NodeRef node = derived_.back();
        if (const Operator* row = node.plan().operation()) {
            row->rule({&node.value(), node.program->inputs(node.plan()), 0}, *this);
        } else if (const OutputIndex output = node.output()) {
            node.value() = in_.queue.heard(output, world_.outputs[output]);
        }
    }
    return pipe.payload().value();
}

void Wave::deliver_again(NodeRef pipe, bool is_repeat) {
    if (is_repeat) {
        repeats_.begin_here();
        repeats_.mark(pipe.cell);
    }
    carry(pipe.cell, current_payload(pipe));
    finish();
}

LEVELWIRE_INLINE void Wave::call_each_handler() {
    for (const Delivery* next = deliveries_.begin(); next != deliveries_end_; ++next) {
        const Value target = world_.cells[next->pipe];
        if (Target::is_live_in(target)) [[likely]] {
            deliverer_.guard(
                [&] { deliverer_.deliver_unguarded(next->pipe, Target(target), next->payload); });
        } else {
            deliver_to_no_one(next->pipe, next->payload);
        }
    }
    deliveries_end_ = deliveries_.begin();
}

LEVELWIRE_NEVER_INLINE void Wave::call_handlers() { call_each_handler(); }

void Wave::deliver_all() {
    call_each_handler();
    if (repeats_.is_on()) [[unlikely]]
        repeats_.end_deliveries();
    texts().clear_scratch();
    while (!pulses_.empty()) world_.cells[pulses_.pop_back()] = {};
    if (Tracer* tracer = deliverer_.tracer()) [[unlikely]]
        tracer->end_wave();
}

void Wave::deliver_to_no_one(CellIndex pipe, Value payload) {
    if (!Target::is_in(world_.cells[pipe])) {
        world_.cells[pipe] = texts().keep(payload);
        return;
    }
    // A target that is streamed out has now missed something.
    world_.cells[pipe] = Target::cut().as_cell();
    if (Tracer* tracer = deliverer_.tracer())
        tracer->drop(in_.scripts.at(pipe), payload, "its target is gone, or is not valid");
}

void Wave::grow_deliveries(std::size_t more) {
    const std::ptrdiff_t size = deliveries_end_ - deliveries_.begin();
    deliveries_.resize(size + more + 1);
    deliveries_end_ = deliveries_.begin() + size;
}

void Wave::spread() {
    const auto order = [&](CellIndex cell) { return world_.scripts[world_.script_of(cell)].order; };
    if (seeds_.size() > 1 && !std::ranges::is_sorted(seeds_, {}, order))
        std::ranges::sort(seeds_, {}, order);
    for (const CellIndex* seed = seeds_.begin(); seed != seeds_.end();) {
        const NodeRef first = in_.scripts.at(*seed);
        const Node& plan = first.plan();
        if (seeds_.size() == 1 && plan.reader != Node::far) {
            if (plan.reader != 0)
                update_from(first.at(first.node + plan.reader), plan.reader_inputs);
            ++seed;
        }
        for (; seed != seeds_.end() && world_.script_of(*seed) == first.script; ++seed) {
            first.program->for_each_reader(first.node + (*seed - first.cell),
                                           [&](Reader reader) { due_.add(reader); });
        }
        if (!due_.empty()) update_due(first.script);
    }
    seeds_.clear();
    if (repeats_.is_on()) [[unlikely]]
        sift_deliveries();
}

void Wave::update_due(ScriptIndex script) {
    const NodeRef first = in_.scripts.at(script, 0);
    while (!due_.empty()) {
        const Reader next = due_.take();
        update_from(first.at(next.node), next.inputs);
    }
}

void Wave::feed(ScriptIndex script, std::span<const Reader> readers) {
    for (const Reader reader : readers) due_.add(reader);
    update_due(script);
    finish();
}

/// Goes on from reader to reader while nothing else can be due before them.
LEVELWIRE_INLINE void Wave::update_from(NodeRef first, InputSet emitted) {
    const Program& program = *first.program;
    Value* const cells = &world_.cells[first.cell - first.node];
    for (std::uint32_t node = first.node;
         !repeats_.is_on() || mind_edits(first.at(node), emitted);) {
        const Node& plan = program.nodes[node];
        // The cell of a temporary node may be out of date.
        const bool may_hide =
            plan.may_hide_blank && (is_fresh_ || !plan.is_temporary) && cells[node].is_blank();
        const bool emits =
            rules_[rule_of(plan)]({&cells[node], program.inputs(plan), emitted}, *this);
        if (Tracer* tracer = deliverer_.tracer()) [[unlikely]]
            tracer->update(first.at(node), emitted, emits);
        if (!emits || plan.reader == 0 || (may_hide && cells[node].is_blank())) return;
        if (plan.reader == Node::far || !due_.is_before_all(node + plan.reader)) {
            return program.for_each_reader(node, [&](Reader reader) { due_.add(reader); });
        }
        node += plan.reader;
        emitted = plan.reader_inputs;
    }
}

bool Wave::update_named_pipe(const Site& pipe, WaveContext& context) {
    Wave& wave = static_cast<Wave&>(context);
    wave.carry(wave.index_of(*pipe.cell), pipe.input(0));
    return false;
}

LEVELWIRE_NEVER_INLINE void Wave::trace_carry(CellIndex pipe, Value payload) {
    deliverer_.tracer()->carry(in_.scripts.at(pipe), payload);
}

void Wave::deliver_held(CellIndex pipe, Value held) {
    if (Tracer* tracer = deliverer_.tracer()) tracer->release(pipe);
    carry(pipe, held);
}

void Wave::recover() {
    deliverer_.recover();
    plan_.clear();
    repeats_.end_wave();
    seeds_.clear();
    while (!due_.empty()) due_.take();
    while (!pulses_.empty()) world_.cells[pulses_.pop_back()] = {};
    lists_.clear_marks();
    deliveries_end_ = deliveries_.begin();
    resume_at_ = nullptr;

    next_neck_ = 0;
    hides_rise_ = 0;
    is_catch_up_ = is_starting_up_ = is_fresh_ = false;
}

void Wave::warn(const Site& site, Fault fault, Value culprit) {
    const NodeRef node = in_.scripts.at(index_of(*site.cell));
    if (!in_.scripts.should_warn(node)) return;
    const Where where = node.where();
    const Operator& row = *node.plan().operation();
    const std::string_view sign = node.program->sign(node.node);
    const std::string text = texts().string(culprit);
    const bool divides = row.form == Form::divide || row.form == Form::remainder;
    switch (fault) {
        case Fault::not_a_number:
            in_.report
                .add(code::not_a_number, where,
                     fmt::format("`{}` needs a number, but got {}", sign, in_quotes(text)))
                .hint(std::string(number_hint(text)));
            break;
        case Fault::not_a_vector:
            in_.report
                .add(code::not_a_number, where,
                     fmt::format("`{}` needs a vector, but got {}", sign, in_quotes(text)))
                .hint(culprit.is_id()
                          ? "that is a component; read its position, as in `@Hero.position`"
                          : "a vector is numbers between commas, like \"1,0.5,0\"");
            break;
        case Fault::no_function:
            in_.report.add(
                code::payload_refused, where,
                fmt::format("the engine no longer has a function `{}` with {} argument{}", sign,
                            row.arity, row.arity == 1 ? "" : "s"));
            break;
        case Fault::call_refused:
            in_.report.add(code::payload_refused, where, fmt::format("`{}` {}", sign, text));
            break;
        case Fault::not_finite:
            in_.report
                .add(code::not_finite, where, fmt::format("`{}` has no finite result here", sign))
                .hint(divides ? "is the right side 0? `when` can hold that back"
                              : "`clamp` or `when` can keep its input in range");
            break;
        case Fault::payload_too_large:
            in_.report
                .add(code::payload_too_large, where, too_long("the joined text", payload_limit()))
                .hint(limit_hint("keep it from growing", "payload_bytes"));
            break;
    }
}

void Wave::cancel(const Site& site) {
    const CellIndex delay = index_of(*site.cell);
    while (const auto payload = in_.clock.cancel_first_of(delay)) {
        if (Tracer* tracer = deliverer_.tracer())
            tracer->drop(in_.scripts.at(delay), *payload, "the delay is called off");
    }
}

void Wave::schedule(const Site& site, Value payload, double seconds) {
    const CellIndex delay = index_of(*site.cell);
    Tracer* tracer = deliverer_.tracer();
    if (in_.clock.pending_delays() < in_.limits.pending_delays &&
        !in_.clock.is_in_cancelled_family()) {
        const Nanoseconds duration = to_nanoseconds(seconds);
        const std::uint64_t held =
            tracer != nullptr ? tracer->schedule(in_.scripts.at(delay), payload, duration) : 0;
        return in_.clock.schedule({0,
                                   delay,
                                   payload,
                                   0,
                                   {deliverer_.cause.output, in_.guard.call(), held},
                                   site.inputs[2] != 0},
                                  duration);
    }
    const NodeRef node = in_.scripts.at(delay);
    if (tracer != nullptr) tracer->drop(node, payload, "too many delays are pending");
    // A payload that comes due leaves room for one. If it leads to more, they would go on at the
    // limit.
    const bool multiplies = in_.clock.cancel_family();
    if (!in_.scripts.should_warn(node, code::too_many_delays.number)) return;
    in_.report
        .add(code::too_many_delays, node.where(),
             fmt::format("this `delay` drops payloads: the limit of {} are waiting already{}",
                         grouped(in_.limits.pending_delays),
                         multiplies ? ", so the loop that multiplies them is stopped" : ""))
        .hint(limit_hint("look for a loop that multiplies them", "pending_delays"));
}

}  // namespace lw::detail
