#pragma once

#include <cstdint>
#include <string>

#include "interpreter.hpp"

namespace lw::test::model {

struct Comparison {
    std::string difference;  ///< With the steps that led to it. Empty if there is none.
    std::size_t deliveries = 0;
    RuleCounts rules_met;
    bool got_out_of_hand = false;
};

/// Plays the `random_steps` through the naive interpreter, and through the runtime with and without
/// native code. Those two must also agree on every warning, checksum and save.
Comparison compare_with_interpreter(std::uint32_t seed, std::string_view nudges = {});

}  // namespace lw::test::model
