#pragma once

#include "draft.hpp"

namespace lw::detail {

/// A script that the scene is to have, and what its statements get from the image.
struct ScriptDraft {
    UnitDraft* unit;
    std::size_t number;  ///< In the unit's expansion.
    std::size_t first_meaning;
    const Program* program;
    std::vector<std::uint64_t> keys;
    std::vector<const StatementState*> formers;  ///< Null for a statement that is new.
    std::vector<Takeover> takeovers = {};        ///< By the new ones, in the order of their nodes.
};

/// Gives the new statements the memories of those that the image has and the scripts lack. One
/// memory replaces another if both are of one operator, and read the same sources.
void find_takeovers(Runtime& runtime, const SceneDraft& draft, std::span<ScriptDraft> scripts);

}  // namespace lw::detail
