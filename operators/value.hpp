#pragma once

#include <levelwire/detail/hints.hpp>
#include <levelwire/payload.hpp>

#include "text_pool.hpp"

namespace lw::detail {

/// A payload that owns its text, or blank. 16 bytes; copies share the text.
class Value {
public:
    Value() = default;
    Value(const Value& other) { tagged_.set(retained(other.tagged_)); }
    Value(Value&& other) noexcept { tagged_.set(other.give_up()); }
    ~Value() { release(); }

    Value& operator=(const Value& other) {  // NOLINT(bugprone-unhandled-self-assignment)
        assign(other.tagged_);
        return *this;
    }
    Value& operator=(Value&& other) noexcept {
        replace(other.give_up());
        return *this;
    }

    /// `owned` comes from a value, or holds no text.
    static Value share(Tagged owned) { return Value(retained(owned)); }
    LEVELWIRE_INLINE void assign(Tagged owned) {
        if (either_text(tagged_, owned)) [[unlikely]]
            return assign_text(owned);
        tagged_.set(owned);
    }
    /// When neither holds text.
    void overwrite(Tagged plain) { tagged_.set(plain); }

    static Value truth(bool truth) { return Value(Tagged::of_truth(truth)); }
    static Value finite(double number) { return Value(Tagged::of_finite(number)); }

    static Value keep(Tagged payload, TextPool& pool) {
        return payload.is_text() ? keep_text(payload, pool) : Value(payload);
    }

    /// A number if that spells it the same way, so that arithmetic need not read it each time.
    static Value constant(std::string_view text, TextPool& pool);

    static Value joined(std::string_view left, std::string_view right, TextPool& pool);

    [[nodiscard]] const Tagged& tagged() const { return tagged_; }
    [[nodiscard]] bool is_blank() const { return tagged_.is_blank(); }
    [[nodiscard]] bool is_true() const { return tagged_.is_true(); }
    [[nodiscard]] std::string text() const { return Payload(tagged_).text(); }

    void clear() { replace({}); }

    /// Blank equals only blank.
    [[nodiscard]] bool equals(Tagged other) const {
        if (both_numeric(tagged_, other)) [[likely]]
            return same_text(tagged_, other);
        return is_blank() == other.is_blank() && spelt_alike(tagged_, other);
    }
    friend bool operator==(const Value& left, const Value& right) {
        return left.equals(right.tagged_);
    }

private:
    explicit Value(Tagged tagged) : tagged_(tagged) {}
    static Value keep_text(Tagged payload, TextPool& pool);

    LEVELWIRE_NEVER_INLINE void assign_text(Tagged owned) { replace(retained(owned)); }

    static Tagged retained(Tagged owned) {
        if (owned.is_pooled()) TextPool::retain(owned.characters());
        return owned;
    }
    void release() const {
        if (tagged_.is_pooled()) TextPool::release(tagged_.characters());
    }
    void replace(Tagged tagged) {
        release();
        tagged_.set(tagged);
    }
    Tagged give_up() {
        Tagged owned;
        owned.set(tagged_);
        tagged_.set({});
        return owned;
    }

    Tagged tagged_;
};

}  // namespace lw::detail
