#pragma once

#include <map>
#include <vector>

#include "script.hpp"

namespace lw::detail {

/// Knows which pipes lead into each group, so that a member's joining need not search all scripts.
/// A group here is a component whose type `is_group`.
class GroupPipes {
public:
    /// Makes it a type of groups, and finds the pipes that have been bound before that was known.
    void add_type(ChannelSet& type, const Scripts& scripts);

    /// The pipe is being bound to the group.
    void add(NodeRef pipe, const Endpoint& group);
    void remove(NodeRef pipe);
    void remove_script(const Script& script);

    [[nodiscard]] bool has_any_into(const Endpoint& group) const;
    /// In the order written. A computed pipe among them may have been bound elsewhere since.
    [[nodiscard]] std::vector<NodeRef> into(const Endpoint& group) const;

private:
    // Groups go by their IDs, which outlast them.
    std::map<std::pair<std::uint64_t, NodeKey>, NodeRef> by_group_;
    std::map<NodeKey, std::uint64_t> by_pipe_;
};

}  // namespace lw::detail
