#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "deliverer.hpp"

namespace lw::detail {

/// A *repeat* is a payload that is sent only because an edit has tuned what was sent before. This
/// follows repeats through operators, ports, relays, groups and the states that they change, and
/// keeps them from cumulative inputs, which have had their share. An event with which any other
/// component responds is news, since something has happened.
///
/// It keeps its notes beside the queue, so that lists and turns need know nothing of them.
class Repeats {
public:
    Repeats(Scripts& scripts, const Queue& queue, Deliverer& deliverer)
        : scripts_(scripts),
          components_(scripts.components()),
          queue_(queue),
          deliverer_(deliverer) {}

    /// What the levels that are streamed out have last heard, by state key.
    struct HeardAway {
        std::function<bool(std::uint64_t key)> contains;
        std::function<void(std::uint64_t before, std::uint64_t after)> replace;
    };
    void set_heard_away(HeardAway heard) { heard_away_ = std::move(heard); }

    /// Meanwhile the waves that a start-up causes must go by the rules.
    [[nodiscard]] bool is_on() const { return is_on_; }
    void begin() { is_on_ = true; }
    /// The same for a repeat that may have no start-up behind it. What follows then counts as one.
    void begin_here();
    /// For when the outside call has settled. This allocates nothing.
    void end();

    /// It has had nothing before the edit, so the first payload of each pipe is news to it.
    void note_newcomer(ComponentIndex component) { newcomers_.insert(component); }

    /// That emission is on its way. `heard` is the payload of a state's last wave.
    void expect(OutputIndex output, Value payload, Value heard);
    /// For a source that returns from streaming, and has missed only repeats of its state.
    void expect_catch_up(NodeRef source, Value payload);
    /// Its target has not had its payload, so the next one is news.
    void note_owing(CellIndex pipe) {
        if (is_on_) owing_.insert(pipe);
    }
    /// For each source that a catch-up is about to reach: whether it is a repeat there.
    bool take_catch_up(NodeRef source, Value payload);
    /// For each emission whose wave begins: whether it is a repeat.
    bool take_emission(OutputIndex output, Value payload);

    // Within one wave.
    void seed(NodeRef source);
    /// Before the node is updated. False if it must be left as it is.
    bool follow(NodeRef node, InputSet emitted);
    void mark(CellIndex node) { marked_.insert(node); }
    [[nodiscard]] bool is_marked(CellIndex node) const { return marked_.contains(node); }
    /// Whether a repeat has reached a source.
    [[nodiscard]] bool is_in_wave() const { return is_in_wave_; }
    void end_wave();

    /// Before each delivery. False, with a trace, if it is to be dropped. `is_new_member` is for a
    /// receiver that has not been in the group which passes it on.
    bool admit(const Binding& to, Value payload, bool is_repeat, bool is_new_member = false);
    /// After the deliveries that were admitted: the states that repeats have changed are repeats.
    void end_deliveries();
    /// For each payload that a group is about to pass on: whether it is a repeat.
    bool take_group_input(ComponentIndex group, Symbol input, Value payload);

private:
    [[nodiscard]] std::uint64_t hash_of(Value payload) const;
    void expect(OutputIndex output, Value payload);
    void expect_from_groups(OutputIndex event, Value payload);
    void note_former_truth(NodeRef node);
    [[nodiscard]] bool is_read_away(OutputIndex state) const;
    [[nodiscard]] bool makes_news(NodeRef node) const;

    Scripts& scripts_;
    Components& components_;
    const Queue& queue_;
    Deliverer& deliverer_;
    HeardAway heard_away_;
    bool is_on_ = false;
    bool is_in_wave_ = false;
    std::set<CellIndex> marked_;
    /// Whether a node was true before its first repeat. For a `rise` that is its condition. The
    /// waves of one edit may turn a condition off and on again, which is no news.
    std::map<CellIndex, bool> former_truths_;
    std::set<CellIndex> owing_;
    /// Pipes, each with a receiver that is getting a repeat from it.
    std::set<std::pair<CellIndex, ComponentIndex>> receivers_;
    std::uint32_t first_response_ = 0;  ///< The number of the first turn that those may queue.
    // These have hashes of payloads and channels, since texts may be freed between waves.
    std::multiset<std::pair<OutputIndex, std::uint64_t>> emissions_;
    std::set<std::pair<CellIndex, std::uint64_t>> catch_ups_;
    std::map<OutputIndex, std::uint64_t> states_;  ///< As of each one's last wave.
    std::multiset<std::tuple<ComponentIndex, std::uint64_t, std::uint64_t>> group_inputs_;
    /// Waves, each with a member whose groups are expected to name it as their `sender`.
    std::set<std::pair<std::uint64_t, ComponentIndex>> senders_;
    std::set<ComponentIndex> newcomers_;
    std::set<std::pair<CellIndex, ComponentIndex>> told_;  ///< Pipes and their new receivers.
};

}  // namespace lw::detail
