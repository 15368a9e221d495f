#include "repeats.hpp"

#include <algorithm>

#include "groups.hpp"
#include "payment_search.hpp"
#include "statement_state.hpp"

namespace lw::detail {
namespace {

/// It names no unit and no instance, so it hides no `rise`.
constexpr StartUp start_up_of_nothing = restart_bit;

bool take_one(auto& all, const auto& wanted) {
    const auto found = all.find(wanted);
    if (found == all.end()) return false;
    all.erase(found);
    return true;
}

}  // namespace

void Repeats::begin_here() {
    begin();
    if (deliverer_.cause.starting == 0) deliverer_.cause.starting = start_up_of_nothing;
}

void Repeats::end() {
    newcomers_.clear();
    if (!std::exchange(is_on_, false)) return;
    end_wave();
    emissions_.clear();
    catch_ups_.clear();
    states_.clear();
    former_truths_.clear();
    owing_.clear();
    group_inputs_.clear();
    senders_.clear();
    receivers_.clear();
    told_.clear();
}

std::uint64_t Repeats::hash_of(Value payload) const {
    return components_.texts().hash(components_.texts().keep(payload));
}

void Repeats::expect(OutputIndex output, Value payload, Value heard) {
    emissions_.emplace(output, hash_of(payload));
    if (scripts_.world().outputs[output].is_state()) states_.try_emplace(output, hash_of(heard));
}

void Repeats::expect(OutputIndex output, Value payload) {
    expect(output, payload, queue_.heard(output, scripts_.world().outputs[output]));
}

void Repeats::expect_catch_up(NodeRef source, Value payload) {
    begin();
    note_former_truth(source);
    // A computed source listens with its inbox.
    const bool is_named = source.plan().kind == Node::Kind::named_source;
    catch_ups_.emplace((is_named ? source : source.input(2)).cell, hash_of(payload));
}

bool Repeats::take_catch_up(NodeRef source, Value payload) {
    if (catch_ups_.empty() || catch_ups_.erase({source.cell, hash_of(payload)}) == 0) return false;
    begin_here();
    is_in_wave_ = true;
    mark(source.cell);
    return true;
}

bool Repeats::take_emission(OutputIndex output, Value payload) {
    if (!is_on_) return false;
    const bool is_repeat = take_one(emissions_, std::pair(output, hash_of(payload)));
    if (const auto state = states_.find(output); state != states_.end()) {
        const auto before = state_keys(components_, output, state->second);
        state->second = hash_of(payload);
        const auto after = state_keys(components_, output, state->second);
        for (std::size_t at = 0; is_repeat && heard_away_.replace && at < before.size(); ++at)
            heard_away_.replace(before.at(at), after.at(at));
    } else if (is_repeat) {
        expect_from_groups(output, payload);
    }
    return is_repeat;
}

bool Repeats::is_read_away(OutputIndex state) const {
    const std::uint64_t payload = hash_of(queue_.heard(state, scripts_.world().outputs[state]));
    return heard_away_.contains &&
           std::ranges::any_of(state_keys(components_, state, payload), heard_away_.contains);
}

void Repeats::expect_from_groups(OutputIndex event, Value payload) {
    const World& world = scripts_.world();
    const ComponentIndex member = components_.owner(event);
    const bool is_group = components_.type(member).is_group;
    // A group passes on the sender that its member has named, and names any other member itself.
    const bool is_sender =
        is_group && event == components_.row(member).slot + Groups::sender_output;
    const bool names_sender =
        is_sender || (!is_group && senders_.emplace(deliverer_.wave, member).second);
    for_each_group_of(components_, member, [&](ComponentIndex group) {
        if (names_sender) {
            expect(components_.row(group).slot + Groups::sender_output,
                   is_sender ? payload : components_.id(member));
        }
        const OutputIndex own = components_.find_output(group, world.output_details[event].name);
        if (world.output_details[own].is_added) expect(own, payload);
    });
}

void Repeats::seed(NodeRef source) {
    is_in_wave_ = true;
    // For a new source it takes the place of the catch-up, and so is the first that it hears.
    if (scripts_.world().links[source.source_link()].is_fresh != 0 && source.value().is_blank())
        return;
    note_former_truth(source);
    mark(source.cell);
}

void Repeats::note_former_truth(NodeRef node) {
    const Value former = (node.plan().form() == Form::rise ? node.at(node.node - 1) : node).value();
    if (!former.is_blank()) former_truths_.try_emplace(node.cell, former.is_true());
}

bool Repeats::makes_news(NodeRef node) const {
    const auto was = [&](NodeRef whose, bool truth) {
        const auto found = former_truths_.find(whose.cell);
        return found != former_truths_.end() && found->second == truth;
    };
    if (node.plan().form() == Form::rise) return !was(node, true);
    // A `when` that the edit opens has held the former payload back.
    if (node.plan().form() == Form::when) return was(node.input(1), false);
    return is_rise_or_once(node.plan());
}

bool Repeats::follow(NodeRef node, InputSet emitted) {
    if (marked_.empty()) return true;
    const Node& plan = node.plan();
    const auto has_emitted = [&](std::size_t input) { return (emitted >> input & 1) != 0; };
    if (plan.is_pipe()) {
        if (has_emitted(plan.arity - 1U) && is_marked(node.payload().cell)) mark(node.cell);
        return true;
    }
    for (std::size_t i = 0; i < plan.arity; ++i) {
        if (has_emitted(i) && !is_marked(node.input(i).cell)) return true;
    }
    // A waiting payload has no room for the mark, so a delay that may pay does not start again.
    if (plan.emits() == Emits::never) {
        return !has_emitted(0) ||
               !may_lead_to_payment(node, std::bind_front(&Repeats::is_read_away, this));
    }
    note_former_truth(node);
    if (!makes_news(node)) mark(node.cell);
    return true;
}

void Repeats::end_wave() {
    marked_.clear();
    is_in_wave_ = false;
}

bool Repeats::admit(const Binding& to, Value payload, bool is_repeat, bool is_new_member) {
    const bool is_first = (is_new_member || newcomers_.contains(to.component)) &&
                          told_.emplace(to.pipe, to.component).second;
    if (owing_.erase(to.pipe) != 0 || is_first || !is_repeat) return true;
    if (to.input->is_cumulative) {
        if (Tracer* tracer = deliverer_.tracer())
            tracer->refuse(to, payload, "it is only tuned, and the input is cumulative");
        return false;
    }
    if (to.input->passes_to) {
        expect(components_.row(to.component).slot + *to.input->passes_to, payload);
    } else if (components_.type(to.component).passes_to_members(to.channel)) {
        group_inputs_.emplace(to.component, components_.texts().hash(to.channel), hash_of(payload));
    } else {
        if (receivers_.empty()) first_response_ = queue_.next_number();
        receivers_.emplace(to.pipe, to.component);
    }
    return true;
}

void Repeats::end_deliveries() {
    if (receivers_.empty()) return;
    for (std::uint32_t number = first_response_; number != queue_.next_number(); ++number) {
        const Turn& turn = queue_.at(number);
        if (turn.is_emission() && scripts_.world().outputs[turn.output].is_state() &&
            receivers_.contains({turn.cause.pipe, components_.owner(turn.output)}))
            expect(turn.output, turn.payload);
    }
    receivers_.clear();
}

bool Repeats::take_group_input(ComponentIndex group, Symbol input, Value payload) {
    return take_one(group_inputs_,
                    std::tuple(group, components_.texts().hash(input), hash_of(payload)));
}

}  // namespace lw::detail
