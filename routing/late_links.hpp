#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "script.hpp"

namespace lw::detail {

/// Knows which nodes name a component that is not there, so that they can be linked when it comes.
///
/// A list of who names whom would weigh as much as the pipes. So when a component goes, only its
/// name is noted. Its pipes and constants are found by one search through all scripts, once a noted
/// name comes back or there are many.
class LateLinks {
public:
    /// A named source, a named pipe, or a constant that is a name.
    struct Waiter {
        NodeRef node;
        std::string name;
        std::string channel;  ///< Of a source.
    };

    explicit LateLinks(const Scripts& scripts) : scripts_(scripts) {}

    void add_script(const Script& script) { nodes_ += script.cells.size(); }
    void remove_script(const Script& script);

    /// A script of that level names it.
    static void note_use(Endpoint& endpoint, LevelId level);
    void wait(std::string_view name, NodeRef node, std::string_view channel);

    /// Before it is removed. `with_its_level` if all scripts that came with it have gone.
    void note_departure(Endpoint& endpoint, bool with_its_level);
    /// For when all scripts that knew of them have gone.
    void forget_departures();
    /// Payloads may hold the IDs of components that are gone, and that a level can bring back.
    void expect_returns() { may_see_returns_ = true; }
    [[nodiscard]] bool may_see_returns() const { return may_see_returns_; }
    [[nodiscard]] bool is_awaited(std::string_view name) const;
    void note_arrival(std::string_view name);

    /// In the order of their scripts and nodes.
    std::vector<Waiter> take_arrived();

private:
    void find_cut_links();

    const Scripts& scripts_;
    std::size_t nodes_ = 0;
    bool may_see_returns_ = false;
    std::map<NodeKey, Waiter> waiters_;
    std::map<std::string, std::set<NodeKey>, std::less<>> by_name_;
    std::vector<std::string> arrived_;

    std::set<std::string, std::less<>> departed_;
    std::map<std::uint64_t, const std::string*> departed_ids_;
    /// By endpoint and generation. Only looked up, so addresses decide no order.
    std::map<std::pair<const Endpoint*, std::uint32_t>, const std::string*> departed_targets_;
};

}  // namespace lw::detail
