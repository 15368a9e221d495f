// Tells the trace of the events that a machine does nothing with.

#include <fmt/format.h>

#include <levelwire/spelling.hpp>
#include <levelwire/tracing.hpp>

#include "machine.hpp"

namespace lw::machine {

void Machine::tell_of_drop(std::string_view event) const {
    // A script sends "" when it has no event, as in `found ? "found" : ""`.
    if (is_traced(scene()) && !event.empty()) trace_drop(event);
}

/// It is apart, so that an untraced drop needs no room on the stack for the words.
LEVELWIRE_NEVER_INLINE void Machine::trace_drop(std::string_view event) const {
    add_trace_drop(scene(), self_, event, reason_for_drop());
}

std::string Machine::reason_for_drop() const {
    std::string states = tracks_.size() == 1 ? "the state " : "the states ";
    for (const Position& track : tracks_) {
        if (number_of(track) != 0) states += &track == &tracks_.back() ? " and " : ", ";
        states += spell_text(graph_->states[track.state].name);
    }
    if (data_.is_broken || destroyer_.has_ended()) return "it has stopped in " + states;
    if (!data_.is_running) return fmt::format("it rests in {} while its owner is away", states);
    return fmt::format("no {} matches in {}", graph_->file ? "transition" : "rule", states);
}

}  // namespace lw::machine
