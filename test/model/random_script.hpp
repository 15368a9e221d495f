#pragma once

#include "choices.hpp"
#include "program.hpp"

namespace lw::test::model {

/// What the scripts of one random level share.
struct ScriptStyle {
    bool has_crowds;       ///< Shapes for which the fast path has ways of its own.
    bool wants_tangle;     ///< In the next script: more than the fast path can take.
    bool wants_heartbeat;  ///< In the next script: a loop that emits for good.
    int pipes = 0;         ///< Numbers the channels of `Log`.
};

/// `instance` is the one whose prefab holds it, or empty.
Script random_script(Choices& choices, ScriptStyle& style, const std::string& instance);

}  // namespace lw::test::model
