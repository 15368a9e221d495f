#pragma once

#include <cstdint>

#include "linker.hpp"
#include "wave.hpp"

// The rules of computed sources and pipes. Lists have them inline.
namespace lw::detail {

LEVELWIRE_INLINE bool Wave::update_computed_source(Site source, std::uint32_t link) {
    const auto pass_on = [&] { return source.has_emitted(2) && source.emit(source.input(2)); };
    if (!source.has_emitted(0) && !source.has_emitted(1)) return pass_on();
    const CellIndex cell = index_of(*source.cell);
    const Value component = source.input(0);
    const Value channel = source.input(1);
    if (component == source.memory(1) && channel == source.memory(0) &&
        !in_.linker.has_come_back(cell))
        return pass_on();
    source.memory(1) = component;
    source.memory(0) = channel;
    if (is_starting_up_) [[unlikely]] {
        in_.linker.link_computed_silently(cell);
        return false;
    }
    const bool was_blank = source.cell->is_blank();
    const OutputIndex output = in_.linker.move_source(cell, link);
    // The inbox too, so that no catch-up that is waiting takes it for a new link.
    *source.cell = source.input(2) = in_.queue.heard(output, world_.outputs[output]);
    return !was_blank || !source.cell->is_blank();
}

LEVELWIRE_INLINE bool Wave::update_computed_pipe(Site pipe, std::uint32_t link) {
    const CellIndex cell = index_of(*pipe.cell);
    if (pipe.has_emitted(2)) carry(cell, pipe.input(2));
    if (!pipe.has_emitted(0) && !pipe.has_emitted(1)) return false;
    const Value component = pipe.input(0);
    const Value channel = pipe.input(1);
    if ((component.is_blank() || channel.is_blank()) && !Target::is_in(*pipe.cell)) return false;
    pipe.memory(1) = component;
    pipe.memory(0) = channel;
    // Deliveries are made after the wave, so the one above goes to the new target.
    bind(cell, in_.linker.move_pipe(cell, link));
    return false;
}

}  // namespace lw::detail
