#pragma once

#include <algorithm>
#include <functional>
#include <type_traits>

#include "text_scratch.hpp"

// What the instructions of operators compute. `usual` is inlined into each step: it replaces `held`
// with the result, or returns false. `unusual` is tried next if neither side is blank, and gives
// the result or blank. What is left goes to the operator's rule, which is the definition.
namespace lw::detail::computations {

struct OfTwo {
    static constexpr bool may_give_text = false;
    static Tagged unusual(Tagged /*held*/, Tagged /*other*/, TextScratch& /*scratch*/) {
        return {};
    }
};

/// Only a product or a quotient can be -0.
template <class Function, bool Reversed = false, bool MayGiveMinusZero = false>
struct Numeric : OfTwo {
    LEVELWIRE_INLINE static bool usual(Tagged& held, Tagged other, TextScratch& /*scratch*/) {
        if (!both_numeric(held, other)) [[unlikely]]
            return false;
        const auto result = Reversed ? Function{}(other.number(), held.number())
                                     : Function{}(held.number(), other.number());
        if constexpr (std::is_same_v<decltype(result), const bool>) {
            held = Tagged::of_truth(result);
        } else {
            if (!Tagged::is_finite(result)) [[unlikely]]
                return false;
            held = MayGiveMinusZero
                       ? Tagged::of_finite(result)
                       : Tagged(Tagged::Kind::number, std::bit_cast<std::uint64_t>(result), 1);
        }
        return true;
    }
};

struct Lesser {
    double operator()(double a, double b) const { return std::min(a, b); }
};
struct Greater {
    double operator()(double a, double b) const { return std::max(a, b); }
};

template <bool IfSame>
struct Compare : OfTwo {
    LEVELWIRE_INLINE static bool usual(Tagged& held, Tagged other, TextScratch& scratch) {
        if (!both_numeric(held, other)) [[unlikely]]
            return false;
        held = unusual(held, other, scratch);
        return true;
    }
    static Tagged unusual(Tagged held, Tagged other, TextScratch& /*scratch*/) {
        return Tagged::of_truth(same_text(held, other) == IfSame);
    }
};

/// `Function` works on bits, since `&&` would branch on a truth.
template <class Function>
struct Logical : OfTwo {
    LEVELWIRE_INLINE static bool usual(Tagged& held, Tagged other, TextScratch& /*scratch*/) {
        if (held.kind() != Tagged::Kind::truth || other.kind() != Tagged::Kind::truth) [[unlikely]]
            return false;
        held = bitwise(held, other, Function{});
        return true;
    }
    static Tagged unusual(Tagged held, Tagged other, TextScratch& /*scratch*/) {
        return Tagged::of_truth(Function{}(held.is_true(), other.is_true()) != 0);
    }
};

template <bool Reversed>
struct Join : OfTwo {
    static constexpr bool may_give_text = true;
    LEVELWIRE_INLINE static bool usual(Tagged& held, Tagged other, TextScratch& scratch) {
        const Tagged joined =
            Reversed ? scratch.join_usual(other, held) : scratch.join_usual(held, other);
        if (joined.is_blank()) [[unlikely]]
            return false;
        held = joined;
        return true;
    }
    static Tagged unusual(Tagged held, Tagged other, TextScratch& scratch) {
        if (!held.is_true() && !other.is_true()) return Tagged::of_truth(false);
        return Reversed ? scratch.join(other, held) : scratch.join(held, other);
    }
};

}  // namespace lw::detail::computations
