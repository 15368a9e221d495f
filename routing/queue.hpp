#pragma once

#include <boost/circular_buffer.hpp>

#include "channels.hpp"

namespace lw::detail {

/// Something that waits for the waves before it to end.
struct Turn {
    enum class Kind : std::uint8_t {
        emission,
        joint_emission,  ///< Shares its wave with the next turn.
        catch_up,
        start_up,  ///< Of `cause.starting_level`.
    };

    Kind kind;
    Output* output;
    Value payload;
    Cause cause;
};

/// First in, first out. It grows as needed and keeps its room.
class Queue {
public:
    /// `cause` is that of whatever is pushed.
    explicit Queue(const Cause& cause) : cause_(cause) {}

    void push(Turn::Kind kind, Output* output, Value payload) {
        if (turns_.full()) turns_.set_capacity(2 * turns_.capacity() + 16);
        turns_.push_back({kind, output, std::move(payload), cause_});
    }

    Turn pop() {
        Turn turn = std::move(turns_.front());
        turns_.pop_front();
        return turn;
    }

    /// Gives back what room is out of the ordinary. It must be empty.
    void shrink() {
        constexpr std::size_t ordinary_room = 4096;
        if (turns_.capacity() > ordinary_room) turns_.set_capacity(ordinary_room);
    }

    [[nodiscard]] bool empty() const { return turns_.empty(); }
    [[nodiscard]] Turn& newest() { return turns_.back(); }
    [[nodiscard]] const auto& turns() const { return turns_; }

private:
    const Cause& cause_;
    boost::circular_buffer<Turn> turns_;
};

}  // namespace lw::detail
