#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "value.hpp"

namespace lw::detail {

/// How many cells before an operator each input lies. A cell is the value of one node.
using Inputs = std::array<std::uint32_t, 3>;

/// A bit for each input of an operator, the first lowest.
using InputSet = std::uint8_t;

/// One operator of one running script, as its rule sees it.
struct Site {
    Value* cell;
    Inputs inputs;
    /// Those that have emitted in this wave. Exact only for a row that `minds_events`.
    InputSet emitted;

    [[nodiscard]] Value& input(std::size_t index) const { return *(cell - inputs[index]); }
    [[nodiscard]] bool has_emitted(std::size_t index) const { return (emitted >> index & 1) != 0; }
    [[nodiscard]] bool has_emitted_value(std::size_t index) const {
        return has_emitted(index) && !input(index).is_blank();
    }

    /// The cells that the operator's row asks for lie just before its own.
    [[nodiscard]] Value& memory(std::size_t index) const { return *(cell - 1 - index); }

    /// For a rule to return.
    [[nodiscard]] LEVELWIRE_INLINE bool emit(const Value& value) const {
        cell->assign(value.tagged());
        return true;
    }
};

enum class Fault { not_a_number, not_finite, payload_too_large };

/// What a rule may know of the wave that updates it, and may ask of it.
class WaveContext {
public:
    WaveContext(TextPool& texts, std::size_t payload_limit)
        : texts_(texts), payload_limit_(payload_limit) {}
    WaveContext(const WaveContext&) = delete;
    WaveContext& operator=(const WaveContext&) = delete;

    /// Like `Site::emit`, but the cell turns blank when the wave ends.
    bool pulse(Value& cell, Tagged owned) {
        cell.assign(owned);
        pulses_.push_back(&cell);
        return true;
    }

    [[nodiscard]] TextPool& texts() const { return texts_; }
    [[nodiscard]] std::size_t payload_limit() const { return payload_limit_; }

    virtual void warn(const Site& site, Fault fault, const Value& culprit) = 0;
    virtual void schedule(const Site& site, const Value& payload, double seconds) = 0;
    /// Whether the wave tells how things stand, as opposed to what has just happened.
    [[nodiscard]] virtual bool sets_the_scene() const = 0;

protected:
    ~WaveContext() = default;

    void end_pulses() {
        for (; !pulses_.empty(); pulses_.pop_back()) pulses_.back()->clear();
    }

private:
    std::vector<Value*> pulses_;
    TextPool& texts_;
    std::size_t payload_limit_;
};

/// Runs once in each wave in which an input of the operator has emitted, after all of its inputs.
/// Returns whether the operator emits.
using Rule = bool (*)(const Site&, WaveContext&);

}  // namespace lw::detail
