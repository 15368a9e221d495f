#include "liveness.hpp"

#include <algorithm>
#include <set>

#include "run/groups.hpp"

// An *emitter* is a source, a gate or a delay. Any other operator emits exactly when one of the
// nearest emitters before it does. A cell is dead if each emitter that makes anyone read it also
// writes it anew.

namespace lw::detail::explore {
namespace {

using Emitters = std::set<std::uint32_t>;

/// More are not worth telling apart, and would take time that grows faster than the script.
constexpr std::size_t most_emitters = 16;

class Liveness {
public:
    explicit Liveness(NodeRef first) : first_(first), nodes_(first.program->nodes.size()) {
        for (std::uint32_t at = 0; at < nodes_.size(); ++at) find_emitters(first.at(at));
    }

    std::vector<bool> find(const std::vector<bool>& matters) {
        std::vector<bool> is_live(nodes_.size());
        for (auto at = static_cast<std::uint32_t>(nodes_.size()); at-- > 0;) {
            if (!matters[at]) continue;
            const NodeRef node = first_.at(at);
            const Node& plan = node.plan();
            const Facts& own = nodes_[at];
            const bool is_read_later =
                own.readings.size() > most_emitters ||
                !std::ranges::all_of(own.readings, [&](std::uint32_t emitter) {
                    return is_written_with(node, emitter);
                });
            const bool is_pulse = plan.operation() != nullptr && plan.operation()->gives_pulses;
            // A gate or a computed source looks at its own last value.
            is_live[at] = (is_read_later || plan.emits() == Emits::sometimes) && !is_pulse &&
                          !plan.is_derived() && plan.kind != Node::Kind::inbox;
            // An operator whose cell is dead might as well be updated only when it is read.
            const bool is_lazy = plan.emits() == Emits::always && !is_read_later;
            for (std::size_t i = 0; i < plan.arity; ++i)
                add_readings(node.input(i), is_lazy ? own.readings : own.triggers);
            for (std::size_t i = 1; i <= memories_of(plan); ++i) is_live[at - i] = true;
        }
        return is_live;
    }

private:
    struct Facts {
        Emitters triggers;  ///< Those that update it.
        Emitters emitters;  ///< Those that it emits with.
        Emitters readings;  ///< Those in whose waves its value counts.
    };

    /// The third memory of a delay only lists its timers.
    static std::size_t memories_of(const Node& plan) {
        if (plan.operation() != nullptr)
            return std::min<std::size_t>(plan.operation()->memory_cells, 2);
        return plan.arity == 3 ? 2 : 0;
    }

    void find_emitters(NodeRef node) {
        const Node& plan = node.plan();
        Facts& own = nodes_[node.node];
        for_each_trigger(node, [&](std::uint32_t input) {
            own.triggers.insert(nodes_[input].emitters.begin(), nodes_[input].emitters.end());
        });
        if (plan.kind == Node::Kind::named_source) {
            own.emitters = {node.program->nodes_of_link(plan.first).front()};
        } else if (plan.emits() == Emits::always && plan.arity != 0 &&
                   own.triggers.size() <= most_emitters) {
            own.emitters = own.triggers;
        } else if (plan.arity != 0 || may_emit(node)) {
            own.emitters = {node.node};
        }
    }

    void add_readings(NodeRef input, const Emitters& more) {
        Emitters& readings = nodes_[input.node].readings;
        if (readings.size() <= most_emitters) readings.insert(more.begin(), more.end());
    }

    /// Whether the node emits in each wave in which the emitter does.
    [[nodiscard]] bool is_written_with(NodeRef node, std::uint32_t emitter) const {
        for (std::size_t gates = 0; gates < most_emitters; ++gates) {
            if (nodes_[node.node].emitters.contains(emitter) ||
                is_sender_of(node, first_.at(emitter)))
                return true;
            const Emitters& before = nodes_[emitter].triggers;
            if (before.size() != 1 || is_delay(first_.at(emitter).plan())) break;
            emitter = *before.begin();
        }
        return false;
    }

    /// A group's `sender` comes with each event that it forwards.
    static bool is_sender_of(NodeRef sender, NodeRef source) {
        const Components& components = sender.scripts->components();
        const OutputIndex output =
            source.plan().kind == Node::Kind::named_source ? source.output() : 0;
        return output != 0 && is_sender(sender) &&
               components.owner(output) == components.owner(sender.output()) &&
               components.world().output_details[output].is_added;
    }

    NodeRef first_;
    std::vector<Facts> nodes_;
};

}  // namespace

bool may_emit(NodeRef node) {
    const Node& plan = node.plan();
    return plan.is_source() || (plan.kind == Node::Kind::constant && plan.is_active != 0 &&
                                (node.value().is_blank() || node.value().is_id()));
}

bool is_sender(NodeRef node) {
    const Components& components = node.scripts->components();
    const OutputIndex output = node.plan().kind == Node::Kind::named_source ? node.output() : 0;
    return output != 0 && components.type(components.owner(output)).is_group &&
           output == components.row(components.owner(output)).slot + Groups::sender_output;
}

std::vector<bool> find_live_cells(NodeRef first, const std::vector<bool>& matters) {
    return Liveness(first).find(matters);
}

}  // namespace lw::detail::explore
