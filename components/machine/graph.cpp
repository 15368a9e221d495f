#include "graph.hpp"

#include <algorithm>

namespace lw::machine {

std::size_t Graph::follow(std::size_t state, std::string_view event) const {
    const Transition* best = nullptr;
    for (const auto* transitions : {&states[state].transitions, &from_anywhere}) {
        const auto found = std::ranges::find_if(*transitions, [&](const Transition& next) {
            return !next.event || *next.event == event;
        });
        if (found != transitions->end() && (best == nullptr || found->rank < best->rank))
            best = &*found;
    }
    return best != nullptr ? best->to : none;
}

}  // namespace lw::machine
