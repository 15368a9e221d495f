#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <type_traits>

#include <levelwire/detail/hints.hpp>
#include <levelwire/detail/value.hpp>

#include "numbers.hpp"

// The usual cases of the operators with two inputs. Each `apply` gives its result to `held`, or
// returns false. What is left goes to the operator's rule, which is the definition.

namespace lw::detail {

template <class Function>
struct Arithmetic {
    using Result = Value;

    LEVELWIRE_INLINE static bool apply(Value& held, Value left, Value right) {
        // An operand that is no number is a NaN, and so is the result then.
        const Value result = Value::finite(Function{}(left.as_double(), right.as_double()));
        if (!result.is_numeric()) [[unlikely]]
            return false;
        held = result;
        return true;
    }
};

/// For a function that may hide a NaN.
template <class Function>
struct OfNumbers {
    using Result =
        std::conditional_t<std::is_same_v<decltype(Function{}(0.0, 0.0)), bool>, bool, Value>;

    LEVELWIRE_INLINE static bool apply(Result& held, Value left, Value right) {
        if (std::isunordered(left.as_double(), right.as_double())) [[unlikely]]
            return false;
        const auto result = Function{}(left.as_double(), right.as_double());
        if constexpr (std::is_same_v<Result, bool>) {
            held = result;
        } else {
            held = Value::finite(result);
        }
        return true;
    }
};

template <class Function>
struct OfValues {
    using Result = bool;

    LEVELWIRE_INLINE static bool apply(bool& held, Value left, Value right) {
        if (left.is_blank() || right.is_blank()) [[unlikely]]
            return false;
        held = Function{}(left, right);
        return true;
    }
};

struct Remainder {
    LEVELWIRE_INLINE double operator()(double a, double b) const {
        return has_usual_remainder(a, b) ? usual_remainder(a, b)
                                         : std::numeric_limits<double>::quiet_NaN();
    }
};

struct Lesser {
    double operator()(double a, double b) const { return std::min(a, b); }
};

struct Greater {
    double operator()(double a, double b) const { return std::max(a, b); }
};

// On integers, since `&&` would branch on a truth.

struct Both {
    bool operator()(Value a, Value b) const {
        return (static_cast<int>(a.is_false()) | static_cast<int>(b.is_false())) == 0;
    }
};

struct Either {
    bool operator()(Value a, Value b) const {
        return (static_cast<int>(a.is_false()) & static_cast<int>(b.is_false())) == 0;
    }
};

}  // namespace lw::detail
