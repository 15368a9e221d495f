#pragma once

#include <cstdint>
#include <random>

namespace lw::bench {

/// The same numbers on every run and with every standard library, which `std::`'s distributions do
/// not promise.
class Dice {
public:
    explicit Dice(std::uint32_t seed = 1) : random_(seed) {}

    std::uint32_t below(std::size_t end) { return static_cast<std::uint32_t>(random_() % end); }

    /// Below `end`, but not `old`, which is too.
    std::uint32_t other_than(std::uint32_t old, std::size_t end) {
        return static_cast<std::uint32_t>((old + 1 + below(end - 1)) % end);
    }

    const auto& pick(const auto& choices) { return choices[below(choices.size())]; }

private:
    std::mt19937 random_;
};

}  // namespace lw::bench
