#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "clock.hpp"
#include "scripts.hpp"

namespace lw::detail {

/// How a source or a pipe stands to its component. Saves hold these letters.
enum class LinkState : char {
    unmade = '-',
    live = 'l',
    cut = 'c',
    cut_from_state = 's',
};

/// All that one pipe or variable remembers. It is the same whichever way its waves were played.
struct StatementState {
    struct Delay {
        std::size_t term;  ///< Its operator's place in `values`.
        Countdown countdown;
        Value payload;
        std::uint64_t family;  ///< As `Clock::list_pending` gives it.
    };

    std::uint64_t key = 0;
    std::uint64_t lineage = 0;
    /// One for each node but inboxes. Blank for a constant text, and for a pipe that is bound.
    std::vector<Value> values = {};
    std::string links = {};  ///< A `LinkState` for each source and pipe.
    std::vector<Delay> delays = {};
};

/// Whether the node has a `LinkState`.
inline bool has_link_state(const Node& node) {
    return node.kind == Node::Kind::named_source || node.kind >= Node::Kind::computed_source;
}

LinkState link_state(NodeRef node);

/// For each statement, its key with the lineages of the variables that it reads. That tells twins
/// in different scripts apart.
std::vector<std::uint64_t> lineages(const Program& program, std::vector<std::uint64_t> keys);

/// One for each statement of a script that has started. `first` is its first node, and `delays` are
/// its own.
std::vector<StatementState> capture_statements(NodeRef first,
                                               const std::vector<std::uint64_t>& keys,
                                               std::span<const Pending> delays,
                                               std::size_t payload_limit);

/// Whether the statement's nodes can take it, which only a forged save's would not.
bool fits(const StatementState& state, const Program& program, std::size_t statement);

}  // namespace lw::detail
