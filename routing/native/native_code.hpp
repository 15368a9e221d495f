#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "run/step.hpp"

namespace lw::detail {

/// What native code needs of the wave whose list it runs.
struct WaveAccess {
    // Offsets from the wave's address.
    std::int32_t run_cell = 0;
    std::int32_t deliveries_end = 0;
    std::int32_t truths = 0;
    std::int32_t hides_rise = 0;
    /// Calls a pipe's handler. `target` is what the pipe's cell holds.
    void (*deliver_now)(Wave&, CellIndex pipe, Value target, Value payload) = nullptr;
    /// Ends a wave that has nothing to tidy.
    void (*end_wave)(Wave&, Delivery* end) = nullptr;
};

/// Compiles lists to machine code. That code only computes, and leaves by a jump: to the
/// interpreter's step for whatever it has no form for, or to C++ that delivers. So it is never on
/// the stack, and no exception passes through it.
class NativeCode {
public:
    /// A longer list is left to the interpreter, so that no compilation takes long.
    static constexpr std::size_t most_steps = 128;

    static bool is_worth_compiling(std::span<const CodeStep> list);
    /// Null if this build or this processor has none. It takes up to `limit` bytes.
    static std::unique_ptr<NativeCode> make(const WaveAccess& wave, std::size_t limit);
    NativeCode() = default;
    NativeCode(const NativeCode&) = delete;
    NativeCode& operator=(const NativeCode&) = delete;
    virtual ~NativeCode() = default;

    /// Points the list's first step, and some others, to new code. At the limit it leaves them
    /// alone. False if the system has refused executable memory: all lists must then be
    /// interpreted.
    [[nodiscard]] virtual bool compile(std::span<CodeStep> list) = 0;
    /// Takes the function of a list's first step, which need not be native.
    virtual void release(CodeStep::Function function) = 0;
    [[nodiscard]] virtual std::size_t bytes() const = 0;
};

}  // namespace lw::detail
