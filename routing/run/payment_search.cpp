#include "payment_search.hpp"

#include <set>
#include <utility>
#include <vector>

#include "groups.hpp"
#include "statement_state.hpp"

namespace lw::detail {
namespace {

class PaymentSearch {
public:
    PaymentSearch(const Scripts& scripts, const std::function<bool(OutputIndex)>& is_read_away)
        : scripts_(scripts),
          components_(scripts.components()),
          world_(scripts.world()),
          is_read_away_(is_read_away) {}

    bool finds_one_after(NodeRef first) {
        add_node(first);
        while (!is_found_ && (!nodes_.empty() || !inputs_.empty() || !outputs_.empty())) {
            if (!nodes_.empty()) visit_node(pop(nodes_));
            if (!outputs_.empty()) visit_output(pop(outputs_));
            if (!inputs_.empty()) visit_input(pop(inputs_));
        }
        return is_found_;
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
        if (is_rise_or_once(node.plan())) return;
        if (node.plan().is_pipe()) {
            is_found_ |= is_away(link_state(node));
            add_input({node.target(), node.channel()});
        }
        node.program->for_each_reader(node.node,
                                      [&](Reader reader) { add_node(node.at(reader.node)); });
    }

    void visit_input(Channel channel) {
        const ComponentIndex component = channel.first;
        const InputChannel* input = components_.find_input(component, channel.second);
        if (input == nullptr) return;
        is_found_ |= input->is_cumulative;
        const ChannelSet& type = components_.type(component);
        if (input->passes_to) {
            add_output({component, type.output_list[*input->passes_to]->symbol});
        } else if (type.passes_to_members(channel.second)) {
            MembersOfGroup::for_each(
                world_.memberships, components_.row(component).members, [&](std::uint32_t row) {
                    is_found_ |= world_.memberships[row].away != 0;
                    if (world_.memberships[row].counts())
                        add_input({world_.memberships[row].member, channel.second});
                });
        } else {
            add_states_behind(channel);
        }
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
        is_found_ |= world_.outputs[output].is_state() && is_read_away_(output);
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
    const std::function<bool(OutputIndex)>& is_read_away_;
    bool is_found_ = false;
    std::vector<NodeRef> nodes_;
    std::vector<Channel> inputs_;
    std::vector<Channel> outputs_;
    std::set<CellIndex> seen_nodes_;
    std::set<Channel> seen_inputs_;
    std::set<Channel> seen_outputs_;
};

}  // namespace

bool may_lead_to_payment(NodeRef node, const std::function<bool(OutputIndex)>& is_read_away) {
    return PaymentSearch(*node.scripts, is_read_away).finds_one_after(node);
}

}  // namespace lw::detail
