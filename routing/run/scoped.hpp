#pragma once

#include <cstdint>
#include <utility>

namespace lw::detail {

/// Gives a variable another value for as long as it lives.
template <class T>
class Scoped {
public:
    Scoped(T& variable, std::type_identity_t<T> value)
        : variable_(variable), former_(std::exchange(variable, std::move(value))) {}
    Scoped(const Scoped&) = delete;
    Scoped& operator=(const Scoped&) = delete;
    ~Scoped() { variable_ = std::move(former_); }

private:
    T& variable_;
    T former_;
};

/// Sets some bits of a variable for as long as it lives. The other bits may change meanwhile.
class ScopedBits {
public:
    ScopedBits(std::uint8_t& variable, std::uint8_t bits)
        : variable_(variable), added_(bits & ~variable) {
        variable_ |= bits;
    }
    ScopedBits(const ScopedBits&) = delete;
    ScopedBits& operator=(const ScopedBits&) = delete;
    ~ScopedBits() { variable_ &= static_cast<std::uint8_t>(~added_); }

private:
    std::uint8_t& variable_;
    std::uint8_t added_;
};

}  // namespace lw::detail
