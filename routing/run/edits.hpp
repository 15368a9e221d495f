#pragma once

#include <map>
#include <unordered_set>
#include <vector>

#include "world/rows.hpp"

namespace lw::detail {

/// What holds while edited statements start up beside those that have kept their memory. It lasts
/// until the scene has settled.
struct Edits {
    /// Start-ups and catch-ups leave these operators alone, or a past event would happen again.
    std::unordered_set<CellIndex> frozen;
    /// Those of them that read a memory which has been taken over, each after its inputs. They get
    /// their values at the end, and emit nothing.
    std::vector<CellIndex> recomputed;
    /// The `rise`s that were false before the edit, and whether a start-up has made each true. They
    /// fire at the end, since an expression that is half started may be true for a moment.
    std::map<CellIndex, bool> rises;

    void note_hidden_rise(CellIndex cell) {
        if (const auto found = rises.find(cell); found != rises.end()) found->second = true;
    }
};

}  // namespace lw::detail
