#pragma once

#include <memory>
#include <unordered_map>
#include <utility>
#include <vector>

#include "blueprint.hpp"
#include "channels.hpp"

namespace lw::detail {

/// Tells apart what was loaded by different calls. 0 is none.
using LevelId = std::uint64_t;

struct SourceLink {
    Output* output = nullptr;
    std::uint32_t position = 0;  ///< Among the output's computed listeners.
    bool is_computed = false;
};

struct PipeLink : Binding {
    Script* script = nullptr;
    std::uint32_t node = 0;
    /// Until then the pipe's own cell holds the last payload.
    bool has_been_bound = false;
    std::optional<std::uint32_t> route;  ///< See `Courier`.

    [[nodiscard]] Where where() const;
};

/// The state of one running copy of a blueprint. Its arrays never move, so waves keep pointers.
struct Script {
    Script(std::shared_ptr<const Blueprint> compiled, LevelId loaded_with,
           std::uint64_t load_order);
    Script(const Script&) = delete;
    Script& operator=(const Script&) = delete;
    ~Script() = default;

    [[nodiscard]] std::uint32_t node_of(const Cell* cell) const {
        return static_cast<std::uint32_t>(cell - cells.data());
    }

    /// True once for each culprit of a node, and for a few culprits at most, so that a fault in a
    /// busy pipe does not bury all other messages.
    bool should_warn(std::uint32_t node, const Value& culprit = {});

    std::shared_ptr<const Blueprint> blueprint;
    LevelId level;
    std::uint64_t order;

    std::size_t pending_delays = 0;
    bool is_removed = false;

    std::vector<Cell> cells;  ///< One for each node.
    std::vector<SourceLink> sources;
    std::vector<PipeLink> pipes;
    std::vector<Value> constants;  ///< Until start-up. An unknown name is blank.

private:
    std::unordered_map<std::uint32_t, std::vector<Value>> warned_of_;
};

/// By level first: a factory may load one whose scripts come in before those of its own.
inline bool loaded_earlier(NodeRef a, NodeRef b) {
    return std::pair(a.script->level, a.script->order) <
           std::pair(b.script->level, b.script->order);
}

}  // namespace lw::detail
