#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "value.hpp"

namespace lw::detail {

/// All that one node of a running script remembers.
struct Cell {
    Value value;
    std::uint64_t wave = 0;  ///< The latest in which it emitted.
};

/// How many cells before an operator each input lies. Unused entries repeat the first.
using Inputs = std::array<std::uint32_t, 3>;

/// One operator of one running script, as its rule sees it.
struct Site {
    Cell* cell;
    Inputs inputs;

    [[nodiscard]] Cell& input_cell(std::size_t index) const { return *(cell - inputs[index]); }
    [[nodiscard]] const Value& input(std::size_t index) const { return input_cell(index).value; }

    /// The cells that the operator's row asks for lie just before its own.
    [[nodiscard]] Value& memory(std::size_t index) const { return (cell - 1 - index)->value; }
};

enum class Fault { not_a_number, not_finite, payload_too_large };

/// What a rule may know of the wave that updates it, and may ask of it.
class WaveContext {
public:
    WaveContext(TextPool& texts, std::size_t payload_limit)
        : texts_(texts), payload_limit_(payload_limit) {}
    WaveContext(const WaveContext&) = delete;
    WaveContext& operator=(const WaveContext&) = delete;

    [[nodiscard]] bool emitted(const Cell& cell) const { return cell.wave == number_; }

    [[nodiscard]] bool emitted_value(const Cell& cell) const {
        return emitted(cell) && !cell.value.is_blank();
    }

    void emit(Cell& cell, const Value& value) const { emit(cell, value.tagged()); }

    void emit(Cell& cell, Value&& value) const {
        cell.value = std::move(value);
        cell.wave = number_;
    }

    LEVELWIRE_INLINE void emit(Cell& cell, Tagged owned) const {
        cell.value.assign(owned);
        cell.wave = number_;
    }

    void pulse(Cell& cell, const Value& value) { pulse(cell, value.tagged()); }

    void pulse(Cell& cell, Tagged owned) {
        emit(cell, owned);
        pulses_.push_back(&cell);
    }

    [[nodiscard]] TextPool& texts() const { return texts_; }
    [[nodiscard]] std::size_t payload_limit() const { return payload_limit_; }

    virtual void warn(const Site& site, Fault fault, const Value& culprit) = 0;
    virtual void schedule(const Site& site, const Value& payload, double seconds) = 0;
    /// Whether the wave tells how things stand, as opposed to what has just happened.
    [[nodiscard]] virtual bool sets_the_scene_for(const Site& site) const = 0;

protected:
    ~WaveContext() = default;

    void begin() { ++number_; }

    void end_pulses() {
        for (; !pulses_.empty(); pulses_.pop_back()) pulses_.back()->value.clear();
    }

private:
    std::uint64_t number_ = 0;
    std::vector<Cell*> pulses_;
    TextPool& texts_;
    std::size_t payload_limit_;
};

/// Runs once in each wave in which an input of the operator has emitted, after all of its inputs.
using Rule = void (*)(const Site&, WaveContext&);

}  // namespace lw::detail
