#include "repeats.hpp"

#include <vector>

#include "groups.hpp"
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

/// Calls `visit(group)` for those that pass on the member's events.
void for_each_group_of(const Components& components, ComponentIndex member, auto visit) {
    const World& world = components.world();
    GroupsOfMember::for_each(
        world.memberships, components.row(member).groups, [&](std::uint32_t row) {
            const Membership& membership = world.memberships[row];
            if (!membership.has_left && components.row(membership.group).exists())
                visit(membership.group);
        });
}

/// A `once` or a `rise` remembers what has passed.
bool lets_only_news_through(NodeRef node) {
    const Operator* row = node.plan().operation();
    return row != nullptr && (row->form == Form::rise || row->name == "once");
}

/// Looks for a cumulative input, from one node on and by the ways that repeats take.
class PaymentSearch {
public:
    explicit PaymentSearch(const Scripts& scripts)
        : scripts_(scripts), components_(scripts.components()), world_(scripts.world()) {}

    bool finds_one_after(NodeRef first) {
        add_node(first);
        while (!nodes_.empty() || !inputs_.empty() || !outputs_.empty()) {
            if (!nodes_.empty()) visit_node(pop(nodes_));
            if (!outputs_.empty()) visit_output(pop(outputs_));
            if (!inputs_.empty() && visit_input(pop(inputs_))) return true;
        }
        return false;
    }

private:
    using Channel = std::pair<ComponentIndex, Symbol>;

    template <class T>
    static T pop(std::vector<T>& stack) {
        const T last = stack.back();
        stack.pop_back();
        return last;
    }

    void add_node(NodeRef node) {
        if (seen_nodes_.insert(node.cell).second) nodes_.push_back(node);
    }
    void add_input(Channel input) {
        if (input.first != 0 && seen_inputs_.insert(input).second) inputs_.push_back(input);
    }
    void add_output(Channel output) {
        if (seen_outputs_.insert(output).second) outputs_.push_back(output);
    }

    void visit_node(NodeRef node) {
        if (lets_only_news_through(node)) return;
        if (node.plan().is_pipe()) add_input({node.target(), node.channel()});
        node.program->for_each_reader(node.node,
                                      [&](Reader reader) { add_node(node.at(reader.node)); });
    }

    bool visit_input(Channel channel) {
        const ComponentIndex component = channel.first;
        const InputChannel* input = components_.find_input(component, channel.second);
        if (input == nullptr) return false;
        const ChannelSet& type = components_.type(component);
        if (input->passes_to) {
            add_output({component, type.output_list[*input->passes_to]->symbol});
        } else if (type.passes_to_members(channel.second)) {
            MembersOfGroup::for_each(
                world_.memberships, components_.row(component).members, [&](std::uint32_t row) {
                    if (world_.memberships[row].counts())
                        add_input({world_.memberships[row].member, channel.second});
                });
        } else {
            add_states_behind(channel);
        }
        return input->is_cumulative;
    }

    /// An input that its type does not declare is a property, with a state of the same name.
    /// Another's handler may change any state.
    void add_states_behind(Channel input) {
        const ComponentIndex component = input.first;
        const OutputIndex same = components_.existing_output(component, input.second);
        if (components_.type(component).declared_input(input.second) == nullptr && same != 0 &&
            world_.outputs[same].is_state())
            return add_output(input);
        components_.for_each_output(component, [&](OutputIndex output) {
            if (world_.outputs[output].is_state())
                add_output({component, world_.output_details[output].name});
        });
    }

    void visit_output(Channel channel) {
        const OutputIndex output = components_.existing_output(channel.first, channel.second);
        if (output == 0 || !world_.outputs[output].is_state()) {
            for_each_group_of(components_, channel.first, [&](ComponentIndex group) {
                add_output({group, channel.second});
            });
        }
        if (output == 0) return;
        const OutputDetails& details = world_.output_details[output];
        for (const LinkIndex first : {details.listeners, details.computed_listeners}) {
            Links::for_each(world_.links, first, [&](LinkIndex link) {
                scripts_.for_each_node_of(link, [&](NodeRef source) { add_node(source); });
            });
        }
    }

    const Scripts& scripts_;
    const Components& components_;
    const World& world_;
    std::vector<NodeRef> nodes_;
    std::vector<Channel> inputs_;
    std::vector<Channel> outputs_;
    std::set<CellIndex> seen_nodes_;
    std::set<Channel> seen_inputs_;
    std::set<Channel> seen_outputs_;
};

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
    state_keys_.clear();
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
    if (scripts_.world().outputs[output].is_state())
        state_keys_.try_emplace(output, state_key(components_, output, heard));
}

void Repeats::expect(OutputIndex output, Value payload) {
    expect(output, payload, queue_.heard(output, scripts_.world().outputs[output]));
}

void Repeats::expect_catch_up(CellIndex source, Value payload) {
    begin();
    catch_ups_.emplace(source, hash_of(payload));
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
    if (const auto key = state_keys_.find(output); key != state_keys_.end()) {
        const std::uint64_t before =
            std::exchange(key->second, state_key(components_, output, payload));
        if (is_repeat && on_tuned_state) on_tuned_state(before, key->second);
    } else if (is_repeat) {
        expect_from_groups(output, payload);
    }
    return is_repeat;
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
    if (scripts_.world().links[source.source_link()].is_fresh == 0 || !source.value().is_blank())
        mark_change(source);
}

void Repeats::mark_change(NodeRef node) {
    mark(node.cell);
    if (node.value().is_false()) were_false_.insert(node.cell);
}

bool Repeats::makes_news(NodeRef node) const {
    // A `when` that a repeat opens has held the former payload back.
    return lets_only_news_through(node) ||
           (node.plan().form() == Form::when && were_false_.contains(node.input(1).cell));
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
    if (plan.emits() == Emits::never)
        return !has_emitted(0) || !PaymentSearch(scripts_).finds_one_after(node);
    if (!makes_news(node)) mark_change(node);
    return true;
}

void Repeats::end_wave() {
    marked_.clear();
    were_false_.clear();
    is_in_wave_ = false;
}

bool Repeats::admit(const Binding& to, Value payload, bool is_repeat, bool is_new_member) {
    const bool is_first = (is_new_member || newcomers_.contains(to.component)) &&
                          told_.emplace(to.pipe, to.component).second;
    if (is_first || !is_repeat) return true;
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
