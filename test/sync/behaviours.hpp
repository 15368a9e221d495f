#pragma once

#include "grammar.hpp"

// The files of the larger components. The grammar must have choices for `time` and `digit`.
namespace lw::test::sync {

/// After each action it logs the action's type.
std::string random_machine(Grammar& grammar);
/// It tweens the part `Body`, and then destroys its owner.
std::string random_wasp_machine(Grammar& grammar);
std::string random_rules(Grammar& grammar);
std::string random_dialogue(Grammar& grammar);
/// It counts ticks and damage, and prints both with a random number.
std::string counting_visual_script();

}  // namespace lw::test::sync
