#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "clock.hpp"
#include "compile/outline.hpp"
#include "scripts.hpp"

namespace lw::detail {

/// How a source or a pipe stands to its component. Saves hold these letters.
enum class LinkState : char {
    unmade = '-',
    live = 'l',
    cut = 'c',
    cut_from_state = 's',
    away = 'a',   ///< A pipe that streaming has cut, and that has dropped nothing since.
    tuned = 't',  ///< The same, but it has dropped a repeat.
};

inline bool is_away(LinkState state) {
    return state == LinkState::away || state == LinkState::tuned;
}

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
    Outline outline = {};  ///< Empty unless it has memories.
};

/// What stands for a link's component in an outline. An ID may differ from run to run, so it does
/// not count.
inline std::uint64_t name_hash(const Texts& texts, Symbol name) {
    return texts.text(name).empty() ? 0 : texts.hash(name);
}

inline Pending pending_at(NodeRef node, const StatementState::Delay& delay) {
    return {delay.countdown,
            {0, node.cell, delay.payload, delay.family, {}, node.plan().arity == 3}};
}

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

/// A *state key* hashes a state with the hash of one payload, alike in every run. There is one by
/// the component's name and one by its ID, since a source that is cut knows only one of those.
std::array<std::uint64_t, 2> state_keys(const Components& components, OutputIndex state,
                                        std::uint64_t payload);

/// How a level that is streamed out has left things with the rest of the scene.
struct OutsideTies {
    /// Hashes of the names and IDs of the components that its pipes have left up to date.
    std::vector<std::uint64_t> told = {};
    std::vector<std::uint64_t> heard = {};  ///< The state keys of what its sources have.
};

/// For a script that streams out with the components that are `inside`: has its statements say that
/// their other links are cut, and adds those to `ties`.
void cut_outside_links(NodeRef first, std::span<StatementState> statements,
                       const std::function<bool(ComponentIndex)>& is_inside, OutsideTies& ties);

/// Whether the statement's nodes can take it, which only a forged save's would not.
bool fits(const StatementState& state, const Program& program, std::size_t statement);

}  // namespace lw::detail
