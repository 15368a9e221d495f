#pragma once

#include <levelwire/field.hpp>

#include "agenda.hpp"
#include "book.hpp"
#include "kit/dependents.hpp"
#include "kit/facts.hpp"
#include "kit/health.hpp"
#include "kit/workload.hpp"
#include "named_entities.hpp"

namespace lw::rules {

/// What the `rules` components of one scene share.
struct Rulesets {
    Rulesets(Scene& home, stock::RulesOptions given) : scene(home), options(std::move(given)) {}

    Scene& scene;
    stock::RulesOptions options;
    kit::Health health{scene};
    kit::Workload workload{scene};
    Departures departures{scene};
    DelayCount delays;
    kit::Dependents by_moved{scene};  ///< By the IDs of the entities that they move.
    Connection spawns;
    Connection removals;
};

/// Why `NamedEntities::find_even_if_gone` has found nothing.
std::string why_missing(const std::string& entity);

/// The game as one component's rules see it: its entities, their properties, and the facts.
class World {
public:
    World(Rulesets& all, const Properties& given);

    [[nodiscard]] Component owner() const { return scene_.current(owner_); }
    /// What has the flags and variables.
    [[nodiscard]] Component keeper() const { return scene_.current(keeper_); }

    /// `user` is the action or condition that asks, and keeps it for the next time.
    Field& field(const void* user, Component component, std::string_view name);

    /// `complain` is told why a property could not be compared, which then counts as false.
    bool holds(const stock::RuleCondition& condition, Component subject,
               const std::function<void(const std::string&)>& complain);

    void save(SavedData& data) const;
    void restore(const SavedData& data);

    kit::Facts facts;
    kit::Health& health;
    NamedEntities entities;

private:
    Scene& scene_;
    Component self_;
    Component owner_;
    Component keeper_;
    std::map<std::pair<const void*, std::string_view>, Field> fields_;  ///< Only looked up.
};

}  // namespace lw::rules
