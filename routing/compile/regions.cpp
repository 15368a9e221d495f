#include "regions.hpp"

#include <algorithm>

#include "reach.hpp"

namespace lw::detail {

void Regions::plan(const Program& program, std::span<const std::uint32_t> nodes,
                   std::optional<std::uint32_t> source) {
    visits_.clear();
    open_ = {0};
    regions_ = slots_ = 0;
    for (const std::uint32_t node : nodes) {
        Visit visit{node};
        enter(program, visit, source);
        if (visit.is_guarded) open_.push_back(++regions_);
        if (program.nodes[node].emits() == Emits::sometimes) open_.push_back(++regions_);
        visit.region = open_.back();
        visits_.push_back(visit);
    }
    most_slots_ = std::max<std::size_t>(most_slots_, slots_);
}

const Regions::Visit* Regions::find(std::uint32_t node) const {
    const auto found = std::partition_point(visits_.begin(), visits_.end(),
                                            [&](const Visit& visit) { return visit.node < node; });
    return found != visits_.end() && found->node == node ? &*found : nullptr;
}

void Regions::enter(const Program& program, Visit& visit, std::optional<std::uint32_t> source) {
    constexpr std::uint32_t nowhere = UINT32_MAX;
    const Node& node = program.nodes[visit.node];
    std::array<std::uint32_t, 3> emits_in{nowhere, nowhere, nowhere};
    for (std::size_t i = 0; i < node.arity; ++i) {
        if (node.operation() != nullptr && (node.operation()->triggers >> i & 1) == 0) continue;
        const std::uint32_t input = program.input(visit.node, i);
        const Visit* earlier = find(input);
        if (input == source) emits_in[i] = 0;
        if (earlier != nullptr && program.nodes[input].emits() != Emits::never)
            emits_in[i] = earlier->region;
    }

    // Regions are numbered as they open, so one that is still open encloses all later ones.
    const std::uint32_t outermost =
        node.arity == 0 ? 0 : *std::min_element(emits_in.begin(), emits_in.end());
    for (; open_.back() > outermost; open_.pop_back()) ++visit.regions_ended;
    visit.is_guarded = open_.back() != outermost;

    const bool minds_events = node.operation() != nullptr ? node.operation()->minds_events
                                                          : node.kind != Node::Kind::named_pipe;
    for (std::size_t i = 0; i < node.arity; ++i) {
        const auto input = static_cast<InputSet>(1 << i);
        if (emits_in[i] == open_.back()) {
            visit.sure |= input;
        } else if (emits_in[i] != nowhere && (visit.is_guarded || minds_events)) {
            visit.marked |= input;
        }
    }
    if (visit.marked != 0) visit.slot = slots_++;
}

}  // namespace lw::detail
