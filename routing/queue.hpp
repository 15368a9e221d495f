#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "endpoint.hpp"

namespace lw::detail {

/// Something that waits for the waves before it to end.
struct Turn {
    enum class Kind : std::uint8_t {
        emission,
        joint_emission,  ///< The first of several that share a wave.
        joined,          ///< Played in the wave of an earlier turn, which leaves it empty.
        catch_up,
        newcomer,    ///< A member that has joined a group catches up.
        start_up,    ///< Of `cause.starting_level`.
        resumption,  ///< A start-up of what is new, after a restore or a reload.
        started,     ///< The catch-ups of that start-up have been played.
    };

    Kind kind = Kind::emission;
    std::uint32_t to_next = 0;  ///< In a joint wave, how many turns later its next emission is.
    std::uint64_t traced_cause = 0;
    Output* output = nullptr;
    Value payload = {};
    Cause cause = {};
};

/// Queued emissions that share a wave, by the numbers of their first and last turn. Turns count
/// from 1.
struct JointWave {
    std::uint64_t first = 0;
    std::uint64_t last = 0;
};

/// First in, first out. It grows as needed and keeps its room.
class Queue {
public:
    /// `cause` is that of whatever is pushed, and each push sets `has_news`.
    Queue(const Cause& cause, const std::uint64_t& traced_cause, bool& has_news)
        : cause_(cause), traced_cause_(traced_cause), has_news_(has_news) {}
    Queue(const Queue&) = delete;
    Queue& operator=(const Queue&) = delete;
    ~Queue() = default;

    /// Most handlers emit once, when nothing else is waiting. Such an emission needs no turn: as
    /// *successor* it is the next to run, and has the cause that is current then. Its payload is no
    /// text.
    [[nodiscard]] bool allows_successor() const { return allows_successor_; }
    void allow_successor() { allows_successor_ = empty(); }
    void forbid_successor() { allows_successor_ = false; }
    LEVELWIRE_INLINE void put_successor(Output& output, Tagged payload) {
        allows_successor_ = false;
        successor_ = &output;
        successor_payload_.set(payload);
    }
    /// Null if there is none.
    LEVELWIRE_INLINE Output* take_successor(Tagged& payload) {
        payload.set(successor_payload_);
        return std::exchange(successor_, nullptr);
    }

    void push(Turn::Kind kind, Output* output, Value payload) {
        if (is_full()) make_room();
        push_plain(kind, output, {});
        newest().payload = std::move(payload);
        newest().traced_cause = traced_cause_;
    }

    /// For a payload that is no text, when there is room.
    LEVELWIRE_INLINE void push_plain(Turn::Kind kind, Output* output, Tagged payload) {
        allows_successor_ = false;
        has_news_ = true;
        ++pushed_;
        Turn& turn = *end_++;
        turn.kind = kind;
        turn.output = output;
        turn.payload.overwrite(payload);
        // Word by word, for the reason given at `Tagged::set`.
        turn.cause.output = cause_.output;
        turn.cause.pipe.script = cause_.pipe.script;
        turn.cause.pipe.cell = cause_.pipe.cell;
        turn.cause.starting_level = cause_.starting_level;
    }

    /// Moves the emission that has just been pushed into `wave`, which must still be queued. It
    /// begins the next wave instead if its output is in that one already, or would overtake itself.
    void join_newest(JointWave& wave) {
        Turn& added = newest();
        added.to_next = 0;
        if (wave.first == 0 || at(wave.first).output == added.output ||
            added.output->details().latest_turn >= wave.first) {
            wave = {pushed_, pushed_};
            return;
        }
        added.kind = Turn::Kind::joined;
        at(wave.first).kind = Turn::Kind::joint_emission;
        at(wave.last).to_next = static_cast<std::uint32_t>(pushed_ - wave.last);
        wave.last = pushed_;
    }

    /// The turn lasts until the next push. A text must be moved out of it by then.
    LEVELWIRE_INLINE Turn& pop() {
        Turn& turn = *first_++;
        if (first_ == end_) first_ = end_ = room_.data();
        return turn;
    }

    /// If it has to grow, it takes room for this many more in one step.
    void expect(std::size_t turns) { expected_ = turns; }

    /// Gives back what room is out of the ordinary. It must be empty.
    void shrink() {
        if (room_.size() > ordinary_room) move_to(std::vector<Turn>(ordinary_room));
    }

    [[nodiscard]] std::size_t room() const { return room_.size(); }
    [[nodiscard]] bool empty() const { return first_ == end_; }
    [[nodiscard]] bool is_full() const { return end_ == room_.data() + room_.size(); }
    [[nodiscard]] Turn& newest() { return end_[-1]; }
    [[nodiscard]] std::uint64_t newest_number() const { return pushed_; }
    [[nodiscard]] std::span<Turn> turns() const { return {first_, end_}; }

private:
    static constexpr std::size_t ordinary_room = 256;

    Turn& at(std::uint64_t number) { return *(end_ - 1 - (pushed_ - number)); }

    LEVELWIRE_NEVER_INLINE void make_room() {
        if (2 * turns().size() >= room_.size()) {
            return move_to(std::vector<Turn>(2 * room_.size() + 16 + std::exchange(expected_, 0)));
        }
        end_ = std::move(first_, end_, room_.data());
        first_ = room_.data();
    }

    void move_to(std::vector<Turn> room) {
        end_ = std::move(first_, end_, room.data());
        first_ = room.data();
        room_.swap(room);
    }

    bool allows_successor_ = false;
    Output* successor_ = nullptr;
    Tagged successor_payload_;
    Turn* first_ = nullptr;
    Turn* end_ = nullptr;
    std::vector<Turn> room_;
    std::uint64_t pushed_ = 0;
    std::size_t expected_ = 0;
    const Cause& cause_;
    const std::uint64_t& traced_cause_;
    bool& has_news_;
};

}  // namespace lw::detail
