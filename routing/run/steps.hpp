#pragma once

#include <cstdint>
#include <type_traits>
#include <utility>

#include "computations.hpp"
#include "computed_links.hpp"
#include "step.hpp"
#include "wave.hpp"

// What each instruction does.
//
// A step ends by calling the next, which compilers turn into a jump. That keeps the accumulator in
// a register, and gives each jump few targets: the one shared jump of a switch costs several times
// as much. Rare cases are last calls too, so that the usual one saves nothing on the stack.

namespace lw::detail {

struct Steps {
    using Now = const CodeStep*;

    LEVELWIRE_INLINE static void next(Wave& wave, Now now, Value* cells, Value held,
                                      Value payload) {
        return now[1].function(wave, now + 1, cells, held, payload);
    }

    /// With no branch, since whether a gate emits cannot be predicted.
    LEVELWIRE_INLINE static void note_delivery(Wave& wave, std::int32_t pipe, Value payload,
                                               bool counts) {
        Delivery* const delivery = wave.deliveries_end_;
        wave.deliveries_end_ = delivery + (counts ? 1 : 0);
        *delivery = {wave.run_cell_ + pipe, payload};
    }

    LEVELWIRE_INLINE static void deliver_now(Wave& wave, CellIndex pipe, Value target,
                                             Value payload) {
        if (!Target::is_live_in(target)) [[unlikely]]
            return wave.deliver_to_no_one(pipe, payload);
        return wave.deliverer_.deliver_unguarded(pipe, Target(target), payload);
    }

    LEVELWIRE_INLINE static void deliver_now(Wave& wave, const Value* cells, std::int32_t pipe,
                                             Value payload) {
        return deliver_now(wave, wave.run_cell_ + pipe, cells[pipe], payload);
    }

    /// A load takes fewer instructions than working it out.
    LEVELWIRE_INLINE static Value truth(const Wave& wave, bool is) {
        return wave.truths_[is ? 1 : 0];
    }

    /// Updates the memory of the `rise` whose cell that is. `value` is `is` as a value.
    LEVELWIRE_INLINE static bool rises(const Wave& wave, Value* cell, bool is, Value value) {
        const bool was = std::exchange(cell[-1], value) == truth(wave, true);
        // As a sum, since compilers make branches of the truths.
        return static_cast<int>(was) + wave.hides_rise_ < static_cast<int>(is);
    }

    LEVELWIRE_INLINE static bool rises(const Wave& wave, Value* cell, Value held) {
        if (held.is_blank()) [[unlikely]]
            return false;
        return rises(wave, cell, !held.is_false(), truth(wave, !held.is_false()));
    }

    /// `counts` is false if there is nothing to deliver.
    template <Then T>
    LEVELWIRE_INLINE static void finish(Wave& wave, Now now, Value* cells, Value held,
                                        Value payload, bool counts) {
        const std::int32_t cell = now->cell;
        if constexpr (T == Then::deliver) {
            note_delivery(wave, cell + 1, held, counts);
        } else if constexpr (T == Then::deliver_change) {
            note_delivery(wave, cell + 2, held,
                          all(std::exchange(cells[cell + 1], held) != held, counts));
        } else if constexpr (T == Then::deliver_rise) {
            note_delivery(wave, cell + 3, Value::truth(true), rises(wave, cells + cell + 2, held));
        } else if constexpr (T == Then::deliver_now) {
            if (!counts) return;
            return deliver_now(wave, cells, cell + 1, held);
        }
        return next(wave, now, cells, held, payload);
    }

    /// A gate that does not deliver itself skips what it leads to.
    template <Then T>
    LEVELWIRE_INLINE static void finish_gate(Wave& wave, Now now, Value* cells, Value held,
                                             Value payload, bool emits) {
        if constexpr (T == Then::go_on) {
            if (!emits) return next(wave, now + now->skip, cells, held, payload);
            return next(wave, now, cells, held, payload);
        } else {
            return finish<T>(wave, now, cells, held, payload, all(emits, !held.is_blank()));
        }
    }

    /// With no branch.
    LEVELWIRE_INLINE static bool all(auto... truths) {
        return (static_cast<int>(truths) & ...) != 0;
    }

    template <CodeStep::Function Rest>
    static void take_first(Wave& wave, Now now, Value* cells, Value /*held*/, Value payload) {
        cells[now->source] = payload;
        return Rest(wave, now, cells, payload, payload);
    }

    template <Then T>
    static void take(Wave& wave, Now now, Value* cells, Value /*held*/, Value payload) {
        cells[now->cell] = payload;
        return finish<T>(wave, now, cells, payload, payload, true);
    }

    /// The whole list of a pipe with no operator. Its cells are known with no look at the step.
    static void forward(Wave& wave, Now /*now*/, Value* cells, Value /*held*/, Value payload) {
        cells[0] = payload;
        return deliver_now(wave, cells, 1, payload);
    }

    template <Then T>
    static void load(Wave& wave, Now now, Value* cells, Value /*held*/, Value payload) {
        return finish<T>(wave, now, cells, cells[now->other], payload,
                         !cells[now->other].is_blank());
    }

    template <Then T>
    LEVELWIRE_INLINE static void pass(Wave& wave, Now now, Value* cells, Value held,
                                      Value payload) {
        return finish<T>(wave, now, cells, held, payload, !held.is_blank());
    }

    template <Then T>
    LEVELWIRE_INLINE static void opposite(Wave& wave, Now now, Value* cells, Value held,
                                          Value payload) {
        if (!held.is_blank()) held = Value::truth(held.is_false());
        cells[now->cell] = held;
        return pass<T>(wave, now, cells, held, payload);
    }

    template <class Computation, bool IsReversed, Then T>
    LEVELWIRE_INLINE static void compute(Wave& wave, Now now, Value* cells, Value held,
                                         Value payload) {
        const Value other = cells[now->other];
        typename Computation::Result result{};
        if (!Computation::apply(result, IsReversed ? other : held, IsReversed ? held : other))
            [[unlikely]] {
            return compute_slowly<T>(wave, now, cells, held, payload);
        }
        if constexpr (std::is_same_v<decltype(result), Value>) {
            return finish<T>(wave, now, cells, cells[now->cell] = result, payload, true);
        } else if constexpr (T == Then::deliver_rise) {
            const std::int32_t cell = now->cell;
            held = cells[cell] = truth(wave, result);
            note_delivery(wave, cell + 3, held, rises(wave, cells + cell + 2, result, held));
            return next(wave, now, cells, held, payload);
        } else {
            return finish<T>(wave, now, cells, cells[now->cell] = truth(wave, result), payload,
                             true);
        }
    }

    template <Then T>
    LEVELWIRE_NEVER_INLINE static void compute_slowly(Wave& wave, Now now, Value* cells, Value held,
                                                      Value payload) {
        const bool is_blank = held.is_blank() || cells[now->other].is_blank();
        held = cells[now->cell] =
            is_blank ? Value() : wave.compute_by_rule(cells[now->cell], held, cells[now->other]);
        return pass<T>(wave, now, cells, held, payload);
    }

    template <bool IsReversed, Then T>
    LEVELWIRE_INLINE static void join(Wave& wave, Now now, Value* cells, Value held,
                                      Value payload) {
        const Value other = cells[now->other];
        const Value joined = wave.texts().join_short(
            IsReversed ? other : held, IsReversed ? held : other, wave.payload_limit());
        if (joined.is_blank()) [[unlikely]]
            return join_slowly<T>(wave, now, cells, held, payload);
        if constexpr (T == Then::deliver_now) wave.texts().clear_scratch();
        return finish<T>(wave, now, cells, joined, payload, true);
    }

    template <Then T>
    LEVELWIRE_NEVER_INLINE static void join_slowly(Wave& wave, Now now, Value* cells, Value held,
                                                   Value payload) {
        const Value other = cells[now->other];
        const bool is_reversed = now->kind.is_reversed;
        const Value joined = wave.texts().join_in_scratch(
            is_reversed ? other : held, is_reversed ? held : other, wave.payload_limit());
        if constexpr (T == Then::deliver_now) wave.texts().clear_scratch();
        if (joined.is_blank()) return compute_slowly<T>(wave, now, cells, held, payload);
        return finish<T>(wave, now, cells, joined, payload, true);
    }

    template <Then T>
    LEVELWIRE_INLINE static void changes(Wave& wave, Now now, Value* cells, Value held,
                                         Value payload) {
        return finish_gate<T>(wave, now, cells, held, payload,
                              std::exchange(cells[now->cell], held) != held);
    }

    template <Then T>
    LEVELWIRE_INLINE static void rise(Wave& wave, Now now, Value* cells, Value held,
                                      Value payload) {
        return finish_gate<T>(wave, now, cells, Value::truth(true), payload,
                              rises(wave, cells + now->cell, held));
    }

    template <Then T>
    LEVELWIRE_INLINE static void on(Wave& wave, Now now, Value* cells, Value held, Value payload) {
        const Value value = cells[now->other];
        return finish_gate<T>(wave, now, cells, value, payload,
                              all(!held.is_blank(), !value.is_blank()));
    }

    template <Then T>
    LEVELWIRE_INLINE static void when(Wave& wave, Now now, Value* cells, Value held,
                                      Value payload) {
        const Value condition = cells[now->other];
        return finish_gate<T>(wave, now, cells, held, payload,
                              all(!held.is_blank(), !condition.is_blank(), !condition.is_false()));
    }

    // A rule takes two steps. The first has the inputs that are sure and marked in `other` and
    // `source`, and the second the distances to its inputs, and the number of its rule or link.

    LEVELWIRE_INLINE static Site site_of(const Wave& wave, Now now, Value* cells) {
        const auto distance = [](std::int32_t field) { return static_cast<std::uint32_t>(field); };
        return {cells + now->cell,
                {distance(now[1].cell), distance(now[1].other), distance(now[1].source)},
                static_cast<InputSet>(now->other | (now->source & wave.marks_))};
    }

    LEVELWIRE_NEVER_INLINE static bool call_rule(Wave& wave, Now now, Value* cells) {
        return wave.rules_[now[1].skip](site_of(wave, now, cells), wave);
    }

    static void by_rule(Wave& wave, Now now, Value* cells, Value /*held*/, Value payload) {
        const bool emits = call_rule(wave, now, cells);
        return next(wave, now + 1 + (emits ? 0 : now->skip), cells, cells[now->cell], payload);
    }

    template <bool (Wave::*Update)(Site, std::uint32_t)>
    static void relink(Wave& wave, Now now, Value* cells, Value /*held*/, Value payload) {
        const bool emits = (wave.*Update)(site_of(wave, now, cells), now[1].skip);
        return next(wave, now + 1 + (emits ? 0 : now->skip), cells, cells[now->cell], payload);
    }

    static constexpr CodeStep::Function relink_source = relink<&Wave::update_computed_source>;
    static constexpr CodeStep::Function relink_pipe = relink<&Wave::update_computed_pipe>;

    static void warm_up(Wave& wave, Now now, Value* cells, Value held, Value payload) {
        return wave.code_.note_cold_run(now)(wave, now, cells, held, payload);
    }

    static void deliver_for_native_code(Wave& wave, CellIndex pipe, Value target, Value payload) {
        return deliver_now(wave, pipe, target, payload);
    }

    /// For a wave with nothing to tidy. Most have one delivery or none, and need no loop.
    static void end_wave_for_native_code(Wave& wave, Delivery* end) {
        Delivery* const first = wave.deliveries_.begin();
        if (end > first + 1) {
            wave.deliveries_end_ = end;
            return wave.call_handlers();
        }
        wave.deliveries_end_ = first;
        if (end != first)
            return deliver_now(wave, first->pipe, wave.world_.cells[first->pipe], first->payload);
    }

    static void keep_text(Wave& wave, Now now, Value* cells, Value held, Value payload) {
        held = cells[now->cell] = wave.texts().keep(held);
        return next(wave, now, cells, held, payload);
    }

    static void keep_pulse(Wave& wave, Now now, Value* cells, Value held, Value payload) {
        wave.pulses_.push_back(wave.run_cell_ + now->cell);
        cells[now->cell] = held;
        return next(wave, now, cells, held, payload);
    }

    static void mark(Wave& wave, Now now, Value* cells, Value held, Value payload) {
        wave.lists_.marks(now->cell) |= static_cast<InputSet>(now->other);
        return next(wave, now, cells, held, payload);
    }

    static void guard(Wave& wave, Now now, Value* cells, Value held, Value payload) {
        wave.marks_ = std::exchange(wave.lists_.marks(now->cell), 0);
        return next(wave, wave.marks_ != 0 ? now : now + now->skip, cells, held, payload);
    }

    static void pause(Wave& wave, Now now, Value* /*cells*/, Value /*held*/, Value /*payload*/) {
        wave.resume_at_ = now + 1;
    }

    static void fan_out(Wave& wave, Now now, Value* /*cells*/, Value /*held*/, Value /*payload*/) {
        wave.next_neck_ = wave.run_cell_ + now->cell;
    }

    static void end_run(Wave& /*wave*/, Now /*now*/, Value* /*cells*/, Value /*held*/,
                        Value /*payload*/) {}

    static void end_wave(Wave& wave, Now /*now*/, Value* /*cells*/, Value /*held*/,
                         Value /*payload*/) {
        wave.deliver_all();
    }

    static void end_tidy_wave(Wave& wave, Now /*now*/, Value* /*cells*/, Value /*held*/,
                              Value /*payload*/) {
        return end_wave_for_native_code(wave, wave.deliveries_end_);
    }
};

}  // namespace lw::detail
