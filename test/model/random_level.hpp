#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "program.hpp"

namespace lw::test::model {

/// Their first letters say what they are: see `Interpreter`.
constexpr std::array component_names{"A",  "B",  "C",  "Log", "R1", "R2",
                                     "M1", "M2", "G1", "G2",  "I1", "I2"};

/// The scene's limit of emissions for that seed. Some are low, so that a long tick needs it anew.
constexpr std::size_t budget_for(std::uint32_t seed) { return seed % 7 == 3 ? 150 : 1'000'000; }

/// A load of random scripts, and random steps to play on it. A seed gives the same on any machine.
/// Each byte of `nudges` that is not 0 alters one of the choices.
std::vector<Step> random_steps(std::uint32_t seed, std::string_view nudges = {});

}  // namespace lw::test::model
