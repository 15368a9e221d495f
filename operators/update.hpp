#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "texts.hpp"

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
    [[nodiscard]] bool emit(Value value) const {
        *cell = value;
        return true;
    }
};

enum class Fault {
    not_a_number,
    not_a_vector,
    not_finite,
    payload_too_large,
    no_function,
    call_refused,  ///< The culprit is the reason, as text.
};

struct EngineFunctions;

/// What a rule may know of the wave that updates it, and may ask of it. This base serves for
/// working out values outside a wave, where nothing is reported or scheduled.
class WaveContext {
public:
    WaveContext(Texts& texts, const EngineFunctions& functions, std::size_t payload_limit)
        : texts_(texts), functions_(functions), payload_limit_(payload_limit) {}
    WaveContext(const WaveContext&) = delete;
    WaveContext& operator=(const WaveContext&) = delete;
    virtual ~WaveContext() = default;

    [[nodiscard]] Texts& texts() const { return texts_; }
    [[nodiscard]] const EngineFunctions& functions() const { return functions_; }
    [[nodiscard]] std::size_t payload_limit() const { return payload_limit_; }

    /// Like `Site::emit`, but the cell turns blank when the wave ends.
    virtual bool pulse(Value& cell, Value value) {
        cell = value;
        return true;
    }
    virtual void warn(const Site& /*site*/, Fault /*fault*/, Value /*culprit*/) {}
    virtual void schedule(const Site& /*site*/, Value /*payload*/, double /*seconds*/) {}
    /// Drops all that the site has scheduled.
    virtual void cancel(const Site& /*site*/) {}
    /// Asked by a `rise` whose operand has turned true. It stays silent in a wave that tells how
    /// things stand, as opposed to what has just happened.
    [[nodiscard]] virtual bool hides_rise(const Value& /*cell*/) { return true; }

private:
    Texts& texts_;
    const EngineFunctions& functions_;
    std::size_t payload_limit_;
};

/// Runs once in each wave in which an input of the operator has emitted, after all of its inputs.
/// Returns whether the operator emits.
using Rule = bool (*)(const Site&, WaveContext&);

}  // namespace lw::detail
