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
        joint_emission,  ///< Shares its wave with the next turn.
        catch_up,
        start_up,    ///< Of `cause.starting_level`.
        resumption,  ///< A start-up of what is new, after a restore or a reload.
    };

    Kind kind : 8;
    std::uint64_t traced_cause : 56;  ///< Beside the kind, so that a turn stays one cache line.
    Output* output;
    Value payload;
    Cause cause;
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
        newest().traced_cause = traced_cause_ & (UINT64_MAX >> 8);
    }

    /// For a payload that is no text, when there is room.
    LEVELWIRE_INLINE void push_plain(Turn::Kind kind, Output* output, Tagged payload) {
        allows_successor_ = false;
        has_news_ = true;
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
    [[nodiscard]] std::span<const Turn> turns() const { return {first_, end_}; }

private:
    static constexpr std::size_t ordinary_room = 256;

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
    std::size_t expected_ = 0;
    const Cause& cause_;
    const std::uint64_t& traced_cause_;
    bool& has_news_;
};

}  // namespace lw::detail
