#include "late_links.hpp"

#include <algorithm>

#include "target.hpp"

namespace lw::detail {
namespace {

const std::string* find_in(const auto& departed, const auto& key) {
    const auto found = departed.find(key);
    return found == departed.end() ? nullptr : found->second;
}

}  // namespace

void LateLinks::remove_script(const Script& script) {
    nodes_ -= script.cells.size();
    for (auto next = waiters_.lower_bound({script.key(), 0});
         next != waiters_.end() && next->first.first == script.key(); next = waiters_.erase(next)) {
        const auto named = by_name_.find(next->second.name);
        named->second.erase(next->first);
        if (named->second.empty()) by_name_.erase(named);
    }
}

void LateLinks::note_use(Endpoint& endpoint, LevelId level) {
    EndpointDetails& details = *endpoint.details;
    (details.level == level ? details.is_named_at_home : details.is_named_from_afar) = true;
}

void LateLinks::wait(std::string_view name, NodeRef node, std::string_view channel) {
    // A component in arithmetic, as in `$DOOR$ + 1`. Lists rely on such a constant never emitting.
    if (node.plan().kind == Node::Kind::constant && !node.plan().is_active) return;
    const NodeKey place{node.script->key(), node.node()};
    if (waiters_.try_emplace(place, Waiter{node, std::string(name), std::string(channel)}).second)
        by_name_[std::string(name)].insert(place);
}

void LateLinks::note_departure(Endpoint& endpoint, bool with_its_level) {
    const EndpointDetails& details = *endpoint.details;
    if (details.maker == Maker::level) expect_returns();
    const bool is_missed =
        details.is_named_from_afar || (details.is_named_at_home && !with_its_level);
    if (!is_missed || details.name.empty()) return;

    endpoint.for_each_output([&](const Output& output) {
        for (const NodeRef source : output.named_listeners())
            wait(details.name, source, output.name());
    });
    const std::string* name = &*departed_.insert(details.name).first;
    departed_ids_[tagged_of(endpoint.self.id()).bits()] = name;
    departed_targets_[{&endpoint, endpoint.generation()}] = name;
    // Each departure pays for a few nodes of the search, which keeps the notes from piling up.
    constexpr std::size_t nodes_a_departure = 64;
    if (departed_targets_.size() * nodes_a_departure > nodes_) find_cut_links();
}

bool LateLinks::is_awaited(std::string_view name) const {
    return by_name_.contains(name) || departed_.contains(name);
}

void LateLinks::note_arrival(std::string_view name) {
    if (departed_.contains(name)) find_cut_links();
    if (by_name_.contains(name)) arrived_.emplace_back(name);
}

std::vector<LateLinks::Waiter> LateLinks::take_arrived() {
    std::vector<NodeKey> places;
    for (const std::string& name : std::exchange(arrived_, {})) {
        if (const auto named = by_name_.extract(name))
            places.insert(places.end(), named.mapped().begin(), named.mapped().end());
    }
    std::sort(places.begin(), places.end());
    std::vector<Waiter> taken;
    taken.reserve(places.size());
    for (const NodeKey& place : places)
        taken.push_back(std::move(waiters_.extract(place).mapped()));
    return taken;
}

void LateLinks::find_cut_links() {
    for (const auto& [key, script] : scripts_) {
        for (Value& cell : script->cells) {
            const NodeRef node{script.get(), &cell};
            const std::string* name = nullptr;
            if (Target::is_in(cell) && node.plan().kind == Node::Kind::named_pipe) {
                const Target target(cell);
                name = find_in(departed_targets_, std::pair<const Endpoint*, std::uint32_t>(
                                                      &target.endpoint(), target.generation()));
            } else if (cell.tagged().kind() == Tagged::Kind::id &&
                       node.plan().kind == Node::Kind::constant) {
                name = find_in(departed_ids_, cell.tagged().bits());
            }
            if (name != nullptr) wait(*name, node, {});
        }
    }
    forget_departures();
}

void LateLinks::forget_departures() {
    departed_ids_.clear();
    departed_targets_.clear();
    departed_.clear();
}

}  // namespace lw::detail
