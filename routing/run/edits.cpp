#include <algorithm>

#include "loader.hpp"
#include "scoped.hpp"

// The part of the loader that starts edited statements up beside those that have resumed.

namespace lw::detail {
namespace {

/// Whether its rule can bring it up to date outside a wave.
bool follows_from_inputs(const Operator& row) {
    return row.form == Form::rise || (row.emits == Emits::always && !row.gives_pulses);
}

}  // namespace

void Loader::take_over(NodeRef node, const Takeover& takeover, Resumed& resumed) {
    const std::vector<Value>& values = takeover.former->values;
    const Operator* row = node.plan().operation();
    if (node.plan().is_pipe()) return take_over_payment(node, *takeover.former, resumed);
    // A `delay` has its two memories in the same places, whether it can be called off or not.
    const std::size_t memories =
        row != nullptr && row->keeps_progress ? std::min<std::size_t>(row->memory_cells, 2) : 0;
    if (takeover.term < memories) return;
    if (row == nullptr) {
        // A state catches up by itself, and a newcomer has emitted nothing.
        const ComponentIndex component = components_.find_symbol(
            meanings_[starting(node.script).meanings + node.plan().first].key);
        if (takeover.is_absent_state) {
            if (component == 0) take_over_absent_state(node, values[takeover.term]);
            return;
        }
        if (node.plan().is_temporary != 0 ||
            (component != 0 && (resumed.is_newcomer(component) ||
                                !components_.state(component, node.channel()).is_blank())))
            return;
    }
    if (memories == 0) node.value() = values[takeover.term];
    for (std::uint32_t back = 1; back <= memories; ++back)
        node.at(node.node - back).value() = values[takeover.term - back];
    if (node.plan().form() == Form::rise) {
        // Instruction lists expect "1" or "0" here, and a forged save could hold any text.
        Value& last = node.at(node.node - 1).value();
        if (last.is_true()) last = Value::truth(true);
    }
    for (const StatementState::Delay& delay : takeover.former->delays) {
        if (delay.term == takeover.term && node.plan().emits() == Emits::never &&
            !delay.payload.is_blank())
            resumed.delays.push_back(pending_at(node, delay));
    }
    starting(node.script).taken_over.push_back(node.node);
}

void Loader::take_over_payment(NodeRef pipe, const StatementState& former, const Resumed& resumed) {
    // Only a forged save has a pipe with less.
    const bool is_named = pipe.plan().kind == Node::Kind::named_pipe;
    if (former.links.empty() || (!is_named && former.values.size() < 3)) return;
    Edits::Payment payment;
    Symbol key = 0;
    if (is_named) {
        const std::uint32_t first =
            pipe.program->nodes_of(pipe.program->statement_of(pipe.node)).first;
        // The first step of its statement binds it.
        const StartStep& binding =
            *std::ranges::partition_point(starting(pipe.script).compiled->start_up,
                                          [&](const StartStep& step) { return step.node < first; });
        if (binding.link != StartStep::no_link) key = meaning_of(pipe.script, binding).key;
    } else {
        payment.component = former.values[former.values.size() - 3];
        payment.channel = former.values[former.values.size() - 2];
        if (payment.component.is_id()) key = payment.component.symbol();
    }
    if (key == 0) return;

    const ComponentIndex target = components_.find_symbol(key);
    const bool was_away = is_away(static_cast<LinkState>(former.links.back()));
    const bool was_left_told = resumed.remembers ? resumed.remembers(key) : target == 0;
    if (was_away ? !was_left_told : target == 0 || resumed.is_newcomer(target)) return;
    payment.is_away = target == 0;
    // Or it would hold its payload, and deliver that as news when the target comes back.
    if (is_named && payment.is_away) pipe.value() = Target::away().as_cell();
    edits_.payments.emplace(pipe.cell, payment);
}

/// The event that chose its target is past. Left unbound, it would pay at the next one.
void Loader::bind_as_before(NodeRef pipe, const Edits::Payment& payment) {
    pipe.at(pipe.node - 2).value() = payment.component;
    pipe.at(pipe.node - 1).value() = payment.channel;
    const Scoped starting(in_.wave.deliverer().cause.starting, 0);
    in_.wave.repeats().begin_here();
    in_.wave.repeats().mark(pipe.cell);
    in_.wave.bind(pipe.cell, in_.linker.aim_computed(pipe.cell));
    in_.wave.finish();
}

void Loader::take_over_absent_state(NodeRef source, Value state) {
    world_.links.edit(source.source_link()).reads_state = 1;
    starting(source.script).absent_states.emplace_back(source.source_link(), state);
}

bool Loader::begin_edits(const Resumed& resumed) {
    if (resumed.edited_units.empty()) return false;
    for (const NodeRef rise : resumed.false_rises) {
        if (resumed.edited_units.contains(rise.row().unit))
            edits_.rises[rise.cell].ignores_catch_ups = bool(resumed.remembers);
    }
    in_.wave.repeats().begin();
    in_.wave.set_edits(&edits_);
    return true;
}

/// New statements start up as ever, and are fed what they read from the others, if that tells how
/// things stand. An operator that holds something of a past event waits for the next one, or that
/// event would seem to happen again.
struct Loader::PartialStart {
    struct Facts {
        bool is_new = false;
        bool is_affected = false;  ///< It is new, or reads something that is.
        bool stands = false;       ///< It is made of states and constants.
        bool is_recomputed = false;
        bool is_carried = false;  ///< Its value comes from a memory that has been taken over.
    };

    Edits& edits;
    std::vector<Facts> nodes = {};
    std::vector<Reader> fed = {};

    /// In the order of the nodes.
    void add(NodeRef node, bool is_new, bool has_taken_over) {
        Facts own{is_new, is_new, is_new || own_standing(node) == Standing::yes, false,
                  has_taken_over && !node.value().is_blank()};
        bool reads_past_event = false;
        for (std::size_t i = 0; i < node.plan().arity; ++i) {
            const NodeRef input = node.input(i);
            const Facts& read = nodes[input.node];
            const bool is_side = node.plan().kind == Node::Kind::computed_source && i < 2;
            own.stands &= is_side || read.stands;
            own.is_affected |= read.is_affected;
            own.is_carried |= read.is_carried && !is_side;
            if (!is_new || read.is_new || input.value().is_blank()) continue;
            reads_past_event |= !read.stands;
            if (read.stands) fed.push_back({node.node, static_cast<InputSet>(1U << i)});
        }
        if (node.plan().kind == Node::Kind::operation && own.is_affected)
            add_affected(node, own, has_taken_over, reads_past_event);
        if (const auto payment = edits.payments.find(node.cell); payment != edits.payments.end())
            payment->second.is_affected = own.is_affected;
        nodes.push_back(own);
    }

    void add_affected(NodeRef node, Facts& own, bool has_taken_over, bool reads_past_event) {
        const bool keeps_own_value = has_taken_over && !node.value().is_blank();
        const bool is_frozen =
            own.is_carried ||
            (own.is_new ? reads_past_event || is_running_delay(node, has_taken_over)
                        : !may_follow(node, own));
        if (is_frozen) edits.frozen.insert(node.cell);
        own.is_recomputed =
            own.is_carried ? !keeps_own_value : is_frozen && !own.is_new && has_all_inputs(node);
        if (own.is_recomputed) edits.recomputed.push_back(node.cell);
        if (const auto rise = edits.rises.find(node.cell); rise != edits.rises.end())
            rise->second.ignores_catch_ups = false;
        own.is_carried &= !node.plan().operation()->gives_pulses;
    }

    /// Whether it can be worked out from what its inputs hold between waves.
    [[nodiscard]] bool has_all_inputs(NodeRef node) const {
        const Operator& row = *node.plan().operation();
        if (!follows_from_inputs(row)) return false;
        for (std::size_t i = 0; i < node.plan().arity; ++i) {
            const Node& input = node.input(i).plan();
            const Facts& read = nodes[node.input(i).node];
            if (input.operation() != nullptr && input.operation()->gives_pulses) return false;
            if (input.is_temporary != 0 && input.is_active && !read.stands && !read.is_recomputed)
                return false;
        }
        return true;
    }

    /// It has had what its start-up gives.
    static bool is_running_delay(NodeRef node, bool has_taken_over) {
        return has_taken_over && node.plan().emits() == Emits::never &&
               node.at(node.node - 2).value().is_true();
    }

    /// Whether an operator that has resumed may be updated by a start-up.
    [[nodiscard]] bool may_follow(NodeRef node, Facts own) const {
        return own.stands || (node.plan().form() == Form::rise && nodes[node.input(0).node].stands);
    }
};

void Loader::start_what_is_new(ScriptIndex script) {
    const NodeRef first = in_.scripts.at(script, 0);
    const std::vector<bool> has_resumed = starting(script).has_resumed;
    const CompiledScript& compiled = *starting(script).compiled;

    PartialStart start{edits_};
    for (std::size_t statement = 0; statement < has_resumed.size(); ++statement) {
        for (auto [node, end] = first.program->nodes_of(statement); node < end; ++node) {
            start.add(first.at(node), !has_resumed[statement],
                      std::ranges::binary_search(starting(script).taken_over, node));
        }
    }

    if (!start.fed.empty()) in_.wave.feed(script, start.fed);
    for_each_statement(compiled, [&](std::size_t number, std::span<const StartStep> steps) {
        for (const StartStep& step : has_resumed[number] ? steps.first(0) : steps) {
            if (first.row().is_removed) return;
            const LinkIndex link = first.row().links + step.link;
            // An older statement waits for the same name, and both are linked as it arrives.
            const bool is_arriving = step.link != StartStep::no_link &&
                                     world_.links[link].is_waiting != 0 &&
                                     std::ranges::count(arrived_, world_.links[link].owner) != 0;
            if (!is_arriving && !waits_for_absent(first.at(step.node), step))
                run_step(first.at(step.node), compiled, step);
        }
    });
    play_absent_states(script);
}

/// A component that has left a state, or has been paid, is no unknown name, and gets no warning.
bool Loader::waits_for_absent(NodeRef node, const StartStep& step) {
    if (!step.has_channel() || step.link == StartStep::no_link ||
        (link_state(node) != LinkState::cut_from_state && link_state(node) != LinkState::away))
        return false;
    const Symbol key = meaning_of(node.script, step).key;
    if (key == 0 || components_.find_symbol(key) != 0) return false;
    in_.linker.wait(node.row().links + step.link, key, true);
    return true;
}

/// They stand in for the catch-ups that their components would have given.
void Loader::play_absent_states(ScriptIndex script) {
    // A handler may add scripts, which moves the list.
    for (std::size_t at = 0; at < starting(script).absent_states.size(); ++at) {
        const auto [link, state] = starting(script).absent_states[at];
        if (world_.scripts[script].is_removed) return;
        in_.scripts.for_each_node_of(link, [&, last = state](NodeRef source) {
            if (source.value().is_blank() && !has_begun(source)) in_.wave.seed(source.cell, last);
        });
        in_.wave.finish();
    }
}

void Loader::end_edits() {
    for (const auto& [cell, payment] : edits_.payments) {
        const NodeRef pipe = in_.scripts.at(cell);
        // A handler may have removed the script.
        if (pipe.plan().kind == Node::Kind::computed_pipe && !pipe.row().is_removed &&
            !Target::is_in(pipe.value()))
            bind_as_before(pipe, payment);
    }
    in_.wave.set_edits(nullptr);
    Edits edits = std::exchange(edits_, {});
    WaveContext no_wave(components_.texts(), in_.scripts.functions(), in_.limits.payload_bytes);
    for (const CellIndex cell : edits.recomputed) {
        const NodeRef node = in_.scripts.at(cell);
        const Operator& row = *node.plan().operation();
        const Site site{&node.value(), node.program->inputs(node.plan()), 0};
        if (row.form == Form::rise && site.memory(0).is_false())
            edits.note_hidden_rise(cell, false);
        if (follows_from_inputs(row)) row.rule(site, no_wave);
    }

    std::vector<NodeRef> risen;
    for (const auto& [cell, rise] : edits.rises) {
        if (rise.has_risen && world_.cells[cell - 1].is_true())
            risen.push_back(in_.scripts.at(cell));
    }
    std::ranges::sort(risen, {}, &NodeRef::order);
    for (const NodeRef rise : risen) {
        // A handler may have removed the script.
        if (rise.row().is_removed) continue;
        in_.wave.seed_pulse(rise.cell, Value::truth(true));
        in_.wave.finish();
    }
}

}  // namespace lw::detail
