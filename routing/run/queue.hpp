#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "world/world.hpp"

namespace lw::detail {

/// Names a start-up: by its unit, or by an instance that has been reset, with this bit.
using StartUp = std::uint32_t;
constexpr StartUp restart_bit = 1U << 31;

/// 0 for the start-up of a unit.
constexpr ComponentIndex restarted_by(StartUp start_up) {
    return (start_up & restart_bit) != 0 ? start_up & ~restart_bit : 0;
}

/// Why something is happening.
struct Cause {
    OutputIndex output = 0;    ///< The emission that led to it in the same outside call.
    CellIndex pipe = 0;        ///< The pipe that is delivering.
    StartUp starting = 0;      ///< The start-up that led to it.
    std::uint64_t traced = 0;  ///< The tracer's event that it follows from.
};

/// Something that waits for the waves before it to end.
struct alignas(64) Turn {
    enum class Kind : std::uint32_t {
        emission,
        joint_emission,  ///< The first of several that share a wave.
        joined,          ///< Played in the wave of an earlier turn, which leaves it empty.
        catch_up,
        newcomer,    ///< A member that has joined a group catches up.
        reset,       ///< Of the instance in `cause.starting`, which then has a start-up.
        start_up,    ///< Of `cause.starting`.
        resumption,  ///< A start-up of what is new, after a restore or a reload.
        started,     ///< The catch-ups of that start-up have been played.
    };

    Value payload = {};
    /// In the latest turn of a state: the payload of the state's last wave.
    Value heard = {};
    OutputIndex output = 0;
    Kind kind = Kind::emission;
    Cause cause = {};
    /// In a joint wave, the number of its next emission. Of a newcomer, the member.
    std::uint32_t next = 0;
    ComponentIndex group = 0;  ///< Of a newcomer.

    [[nodiscard]] bool is_emission() const { return kind <= Kind::joined; }
};

/// Queued emissions that share a wave, by the numbers of their first and last turn.
struct JointWave {
    bool is_open = false;
    std::uint32_t first = 0;
    std::uint32_t last = 0;
};

/// First in, first out. It grows as needed and keeps its room.
class Queue {
public:
    /// Something has been queued, or tidying has been asked for, since the scene last settled.
    bool has_news = false;

    [[nodiscard]] bool empty() const { return head_ == tail_; }
    [[nodiscard]] std::uint32_t size() const { return tail_ - head_; }
    [[nodiscard]] bool is_full() const { return size() > mask_; }
    [[nodiscard]] Turn& at(std::uint32_t number) { return turns_[number & mask_]; }
    [[nodiscard]] const Turn& at(std::uint32_t number) const { return turns_[number & mask_]; }
    [[nodiscard]] const Turn& newest() const { return at(tail_ - 1); }
    /// Of the turn that will be pushed next.
    [[nodiscard]] std::uint32_t next_number() const { return tail_; }

    void for_each(auto visit) const {
        for (std::uint32_t number = head_; number != tail_; ++number) visit(at(number));
    }

    void make_room() {
        if (is_full()) move_to(2 * turns_.size());
    }

    void push(const Turn& turn) {
        make_room();
        has_news = true;
        at(tail_++) = turn;
    }

    /// There must be room. `former` is the payload that a state had before this emission.
    LEVELWIRE_INLINE void push_emission(OutputIndex index, Output& output, Value payload,
                                        Value former, const Cause& cause) {
        const Value heard =
            output.is_state() && has_turn(index, output) ? at(output.turn).heard : former;
        has_news = true;
        output.turn = tail_;
        Turn& turn = at(tail_++);
        turn.payload = payload;
        turn.heard = heard;
        turn.output = index;
        turn.kind = Turn::Kind::emission;
        // Word by word, since one wide read of fresh narrow writes would stall the processor.
        turn.cause.output = cause.output;
        turn.cause.pipe = cause.pipe;
        turn.cause.starting = cause.starting;
        turn.cause.traced = cause.traced;
    }

    /// The same into `wave`, which must still be queued. It begins the next wave instead if its
    /// output is in that one already, or would overtake itself.
    LEVELWIRE_INLINE void push_joined(OutputIndex index, Output& output, Value payload,
                                      Value former, const Cause& cause, JointWave& wave) {
        const bool is_apart = !wave.is_open || (output.turn - wave.first < tail_ - wave.first &&
                                                has_turn(index, output));
        const std::uint32_t number = tail_;
        push_emission(index, output, payload, former, cause);
        at(number).next = number;
        if (is_apart) {
            wave = {true, number, number};
            return;
        }
        at(number).kind = Turn::Kind::joined;
        at(wave.first).kind = Turn::Kind::joint_emission;
        at(std::exchange(wave.last, number)).next = number;
    }

    /// The turn lasts until the next push.
    LEVELWIRE_INLINE Turn& pop() { return at(head_++); }
    /// Of the turn that has just been popped.
    [[nodiscard]] std::uint32_t popped() const { return head_ - 1; }

    /// For each emission whose wave begins.
    LEVELWIRE_INLINE void note_played(const Output& output, Value payload) {
        at(output.turn).heard = payload;
    }

    /// The payload of a state's last wave. `Output::state` is ahead of it while emissions are
    /// queued.
    [[nodiscard]] Value heard(OutputIndex index, const Output& output) const {
        return output.is_state() && has_turn(index, output) ? at(output.turn).heard
                                                            : output.state();
    }

    /// It also starts again at the first turn, which keeps that in the cache.
    void clear() { head_ = tail_ = 0; }

    /// Gives back what room is out of the ordinary. It must be empty.
    void shrink() {
        if (turns_.size() > ordinary_room) move_to(ordinary_room);
    }
    [[nodiscard]] std::size_t room() const { return turns_.size(); }

private:
    static constexpr std::size_t ordinary_room = 256;

    /// `Output::turn` is never reset, so it may be the number of any turn.
    [[nodiscard]] LEVELWIRE_INLINE bool has_turn(OutputIndex index, const Output& output) const {
        return output.turn - head_ < size() && at(output.turn).output == index &&
               at(output.turn).is_emission();
    }

    LEVELWIRE_NEVER_INLINE void move_to(std::size_t room) {
        std::vector<Turn> turns(room);
        for (std::uint32_t number = head_; number != tail_; ++number)
            turns[number & (room - 1)] = at(number);
        turns_ = std::move(turns);
        mask_ = static_cast<std::uint32_t>(room - 1);
    }

    std::uint32_t head_ = 0;
    std::uint32_t tail_ = 0;
    std::uint32_t mask_ = 15;
    std::vector<Turn> turns_ = std::vector<Turn>(16);
};

}  // namespace lw::detail
