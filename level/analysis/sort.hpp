#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "source.hpp"

namespace lw::detail::analysis {

/// Sorted, with no word twice.
using Words = std::vector<std::string>;

bool has_word(const Words& words, std::string_view word);

/// A value as it is written, in a script or in a property.
struct Literal {
    std::string text;
    Where where;
    bool is_in_script;
};

/// What is known of the payloads of an expression or a channel.
struct Sort {
    enum class Type : std::uint8_t {
        nothing,  ///< No payload is known to come.
        one,      ///< Always `1`, which is both a truth and a number.
        truth,
        number,
        component,
        text,
        any,
    };
    /// An operator has the last of its operands' timings, apart from `pulse`.
    enum class Timing : std::uint8_t { constant, state, event, pulse, unknown };

    Type type = Type::any;
    Timing timing = Timing::unknown;
    bool is_counted = false;   ///< A number that varies, and so may come to be 0.
    bool is_computed = false;  ///< A number that is spelt as results are.
    bool may_be_false = false;
    /// Only the level can give it a payload, so `words` has them all. An engine may send others to
    /// a memory or a port.
    bool is_closed = false;
    const Words* words = nullptr;          ///< Null if they are not known, or are many.
    const Literal* looks_false = nullptr;  ///< One such as `0` or `false` that it may be.

    static Sort nothing() { return {.type = Type::nothing}; }
    /// Of a type of the schema.
    static Sort of_type(std::string_view type, Timing timing);

    /// Null unless it is always the same.
    [[nodiscard]] const std::string* constant() const {
        return timing == Timing::constant && words != nullptr && words->size() == 1
                   ? &words->front()
                   : nullptr;
    }
    [[nodiscard]] Sort with(Timing other) const {
        Sort changed = *this;
        changed.timing = other;
        return changed;
    }

    friend bool operator==(const Sort&, const Sort&) = default;
};

bool looks_false(const std::string& text);

/// Keeps what sorts point to.
class Sorts {
public:
    const Words* keep(Words words);
    Sort of_words(Words words, Sort::Timing timing);
    Sort of_literal(Literal literal);
    /// Of a payload that is one or the other. The timing is the later one's.
    Sort either(const Sort& a, const Sort& b);
    /// Of `a ~ b`.
    Sort joined(const Sort& a, const Sort& b);

private:
    using Pair = std::pair<const Words*, const Words*>;

    std::deque<Words> words_;
    std::deque<Literal> literals_;
    // The same operands give the same pointer, so sorts can be compared cheaply.
    std::map<Pair, const Words*> unions_;
    std::map<Pair, const Words*> products_;
};

}  // namespace lw::detail::analysis
