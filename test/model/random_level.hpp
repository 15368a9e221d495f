#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "program.hpp"

namespace lw::test::model {

/// Their first letters say what they are: see `Interpreter`.
constexpr std::array component_names{"A", "B", "C", "Log", "R1", "R2", "M1", "M2"};

/// A load of random scripts, and random steps to play on it. A seed gives the same on any machine.
std::vector<Step> random_steps(std::uint32_t seed);

}  // namespace lw::test::model
