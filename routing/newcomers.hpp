#pragma once

#include <deque>
#include <map>
#include <set>

#include "group_pipes.hpp"
#include "sender.hpp"
#include "wave.hpp"

namespace lw::detail {

/// Tells a member that has joined a group late how things stand: the group's pipes that are made of
/// states and constants deliver again, to that member alone.
class Newcomers {
public:
    Newcomers(const Scripts& scripts, GroupPipes& pipes, Wave& wave, Sender& sender, Report& report)
        : scripts_(scripts), pipes_(pipes), wave_(wave), sender_(sender), report_(report) {}

    /// False if there is nothing to tell. Otherwise it needs a turn of `catch_up_next`.
    bool add(Endpoint& newcomer, Endpoint& group);

    /// What a pipe gets through to a newcomer before its turn is not delivered a second time.
    void note_sent(const Endpoint& to, NodeRef pipe) {
        if (waiting_.empty() || !pipe) return;
        if (const auto found = waiting_.find(&to); found != waiting_.end())
            found->second.heard_pipes.insert(pipe.cell);
    }

    void catch_up_next();

private:
    struct Waiting {
        std::size_t turns = 0;
        std::set<const Value*> heard_pipes;
    };

    void deliver(NodeRef pipe, Endpoint& newcomer, const Endpoint& group);

    const Scripts& scripts_;
    GroupPipes& pipes_;
    Wave& wave_;
    Sender& sender_;
    Report& report_;
    std::deque<std::pair<Endpoint*, Endpoint*>> joins_;  ///< Each newcomer, with its group.
    std::map<const Endpoint*, Waiting> waiting_;  ///< Only looked up, so addresses decide no order.
};

}  // namespace lw::detail
