#pragma once

#include <map>
#include <memory>
#include <new>
#include <unordered_map>
#include <utility>
#include <vector>

#include "blueprint.hpp"
#include "endpoint.hpp"
#include "name_scope.hpp"

namespace lw::detail {

/// Scripts are in order of this: by level first, since a factory may load one whose scripts come in
/// before those of its own.
using ScriptKey = std::pair<LevelId, std::uint64_t>;

/// A node by its script's key and its own number, which sorts in the order written.
using NodeKey = std::pair<ScriptKey, std::uint32_t>;

/// Starts an array at a cache line.
template <class T>
struct LineAllocator {
    using value_type = T;
    static constexpr std::align_val_t line{cache_line};

    static T* allocate(std::size_t count) {
        return static_cast<T*>(::operator new(count * sizeof(T), line));
    }
    static void deallocate(T* array, std::size_t /*count*/) { ::operator delete(array, line); }
    friend bool operator==(LineAllocator, LineAllocator) = default;
};

struct ComputedLink {
    Output* output = nullptr;
    std::uint32_t position = 0;  ///< Among the output's computed listeners.
};

/// The state of one running copy of a blueprint. Its arrays never move, so waves keep pointers.
struct Script {
    Script(std::shared_ptr<const CompiledScript> compiled, LevelId loaded_with,
           std::uint64_t load_order);
    Script(const Script&) = delete;
    Script& operator=(const Script&) = delete;
    ~Script() = default;

    /// True once for each culprit of a node, and for a few culprits at most, so that a fault in a
    /// busy pipe does not bury all other messages.
    bool should_warn(std::uint32_t node, const Value& culprit = {});

    /// Of a script that has been removed.
    void free_nodes();

    [[nodiscard]] ScriptKey key() const { return {level, order}; }
    [[nodiscard]] Where where(Span span) const {
        Where found = blueprint->map.where(span);
        found.origin = scope.get();
        return found;
    }
    [[nodiscard]] NodeRef at(std::uint32_t node) { return {this, &cells[node]}; }

    std::shared_ptr<const Blueprint> blueprint;
    std::shared_ptr<const NameScope> scope;  ///< Null outside prefabs.
    /// One for each node. A pipe's holds its last payload until it is bound, and then its `Target`.
    std::vector<Value, LineAllocator<Value>> cells;
    std::vector<Output*> named_links;
    std::vector<bool> reads_state;  ///< For each named link; it outlasts the output.
    std::vector<ComputedLink> computed_links;

    LevelId level;
    std::uint64_t order;
    std::size_t pending_delays = 0;
    bool is_removed = false;

    // Until start-up. A script in a prefab keeps `starting`, which the prefab holds anyway.
    std::shared_ptr<const CompiledScript> starting;
    std::vector<bool> has_resumed;  ///< For each statement, if it has come by a restore or reload.
    std::vector<Tagged> names;  ///< The ID for each that the steps mention; blank if it is unknown.

private:
    std::unordered_map<std::uint32_t, std::vector<Value>> warned_of_;
};

using Scripts = std::map<ScriptKey, std::unique_ptr<Script>>;

inline std::uint32_t NodeRef::node() const {
    return static_cast<std::uint32_t>(cell - script->cells.data());
}
inline const Node& NodeRef::plan() const { return script->blueprint->nodes[node()]; }
inline NodeRef NodeRef::input(std::size_t index) const {
    return {script, cell - plan().inputs[index]};
}
inline NodeRef NodeRef::payload() const { return input(plan().arity - 1U); }
inline Tagged NodeRef::channel() const {
    return plan().kind == Node::Kind::computed_pipe
               ? cell[-1].tagged()
               : Tagged::of_text(script->blueprint->channels[plan().number()]);
}
inline Where NodeRef::where() const { return script->where(script->blueprint->span(node())); }

/// What a named source or an inbox listens to, or null.
inline Output* output_of(NodeRef source) {
    const Node& plan = source.plan();
    return plan.kind == Node::Kind::named_source
               ? source.script->named_links[plan.number()]
               : source.script->computed_links[plan.number()].output;
}

inline bool loaded_earlier(NodeRef a, NodeRef b) { return a.script->key() < b.script->key(); }

inline bool written_earlier(NodeRef a, NodeRef b) {
    return a.script == b.script ? a.cell < b.cell : loaded_earlier(a, b);
}

}  // namespace lw::detail
