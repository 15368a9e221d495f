#pragma once

#include <cstdint>
#include <set>
#include <tuple>
#include <utility>

#include "deliverer.hpp"

namespace lw::detail {

/// A *repeat* is a payload that is sent only because an edit has tuned what was sent before. This
/// follows repeats through operators, ports, relays and groups, and keeps them from cumulative
/// inputs, which have had their share. What any other component does in response is news.
///
/// It keeps its notes beside the queue, so that lists and turns need know nothing of them.
class Repeats {
public:
    Repeats(Scripts& scripts, Deliverer& deliverer)
        : scripts_(scripts), components_(scripts.components()), deliverer_(deliverer) {}

    /// Meanwhile the waves that a start-up causes must go by the rules.
    [[nodiscard]] bool is_on() const { return is_on_; }
    void begin() { is_on_ = true; }
    /// The same for a repeat that may have no start-up behind it. What follows then counts as one.
    void begin_here();
    /// For when the outside call has settled. This allocates nothing.
    void end();

    /// It has had nothing before the edit, so the first payload of each pipe is news to it.
    void note_newcomer(ComponentIndex component) { newcomers_.insert(component); }

    /// That emission is on its way.
    void expect(OutputIndex output, Value payload);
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
    /// For each payload that a group is about to pass on: whether it is a repeat.
    bool take_group_input(ComponentIndex group, Symbol input, Value payload);

private:
    [[nodiscard]] std::uint64_t hash_of(Value payload) const;
    void expect_from_groups(OutputIndex event, Value payload);

    Scripts& scripts_;
    Components& components_;
    Deliverer& deliverer_;
    bool is_on_ = false;
    bool is_in_wave_ = false;
    std::set<CellIndex> marked_;
    // These have hashes of payloads and channels, since texts may be freed between waves.
    std::multiset<std::pair<OutputIndex, std::uint64_t>> emissions_;
    std::multiset<std::tuple<ComponentIndex, std::uint64_t, std::uint64_t>> group_inputs_;
    /// Waves, each with a member whose groups are expected to name it as their `sender`.
    std::set<std::pair<std::uint64_t, ComponentIndex>> senders_;
    std::set<ComponentIndex> newcomers_;
    std::set<std::pair<CellIndex, ComponentIndex>> told_;  ///< Pipes and their new receivers.
};

}  // namespace lw::detail
