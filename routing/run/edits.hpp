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
    struct Rise {
        /// In a level that comes back from streaming, a catch-up is the world's news and not the
        /// edit's.
        bool ignores_catch_ups = false;
        bool has_risen = false;
    };
    /// The `rise`s that were false before the edit. Those that a start-up makes true fire at the
    /// end, since an expression that is half started may be true for a moment.
    std::map<CellIndex, Rise> rises;
    /// What the former self of a pipe has delivered to.
    struct Payment {
        // The sides of a computed pipe.
        Value component = {};
        Value channel = {};
        bool is_away = false;      ///< That component is streamed out.
        bool is_affected = false;  ///< The pipe is new, or reads something that is.
    };
    /// By pipe. What the edit has such a pipe deliver there is a repeat.
    std::map<CellIndex, Payment> payments;

    void note_hidden_rise(CellIndex cell, bool is_catch_up) {
        const auto found = rises.find(cell);
        if (found != rises.end() && !(is_catch_up && found->second.ignores_catch_ups))
            found->second.has_risen = true;
    }
};

}  // namespace lw::detail
