#include "world.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "kit/lookup.hpp"
#include "kit/quantity.hpp"

namespace lw::rules {

std::string why_missing(const std::string& entity) {
    if (entity.empty())
        return "it is about nobody; give the rule a `sourceEntityId`, or the component an `owner`";
    if (!Convert<std::uint32_t>::read(entity))
        return "there is no component " + kit::ticked(entity);
    return fmt::format(R"(say which entity {0} is, with `entity_{0}="Name"`)", entity);
}

World::World(Rulesets& all, const Properties& given)
    : facts(all.options.evaluators),
      health(all.health),
      scene_(all.scene),
      self_(given.self()),
      owner_(given.get<Component>("owner")),
      keeper_(given.get<std::string>("world").empty() ? self_ : given.get<Component>("world")) {
    constexpr std::string_view prefix = "entity_";
    for (const std::string_view name : given.names()) {
        if (!name.starts_with(prefix)) continue;
        numbered_.emplace(name.substr(prefix.size()), given.get<Component>(name));
        numbers_by_name_.emplace(given.component_name(name), name.substr(prefix.size()));
    }
}

Component World::find_even_if_gone(const std::string& entity) {
    Component& last = last_seen_[entity];
    const auto numbered = numbered_.find(entity);
    if (numbered == numbered_.end()) {
        if (const Component found = kit::find_near(scene_, self_, entity)) last = found;
        return last;
    }
    // The event that tells of a component's end comes when it has gone, and has its ID.
    const bool knows_the_last = last && !scene_.is_alive(last);
    if (!knows_the_last || scene_.is_alive(numbered->second))
        last = scene_.current(numbered->second);
    return last;
}

void World::follow_removals() {
    if (last_seen_.empty() || removals_) return;
    removals_ = scene_.on_destroy([this](Component gone) {
        const std::string_view name = scene_.name(gone);
        for (const std::string& known :
             {std::string(name), std::string(name.substr(name.rfind('/') + 1))}) {
            if (last_seen_.contains(known)) find_even_if_gone(known);
        }
        const auto [first, end] = numbers_by_name_.equal_range(name);
        for (auto next = first; next != end; ++next) last_seen_[next->second] = gone;
    });
}

void World::save(SavedData& data) const {
    facts.save(data);
    for (const auto& [name, component] : last_seen_) {
        data.put("name", name);
        data.put("named", component);
    }
}

void World::restore(const SavedData& data) {
    facts.restore(data);
    last_seen_.clear();
    std::size_t at = 0;
    for (const std::string& name : data.list<std::string>("name"))
        last_seen_[name] = data.get<Component>("named", at++).value_or(Component());
}

Field& World::field(const void* user, Component component, std::string_view name) {
    Field& known = fields_[{user, name}];
    if (known.component() != component || !scene_.is_alive(known.component()))
        known = Field(scene_, component, name);
    return known;
}

bool World::holds(const stock::RuleCondition& condition, Component subject,
                  const std::function<void(const std::string&)>& complain) {
    using Kind = stock::RuleCondition::Kind;
    const auto part_holds = [&](const stock::RuleCondition& part) {
        return holds(part, subject, complain);
    };
    switch (condition.kind) {
        case Kind::all: return std::ranges::all_of(condition.parts, part_holds);
        case Kind::any: return std::ranges::any_of(condition.parts, part_holds);
        case Kind::negation: return !part_holds(condition.parts.front());
        case Kind::fact: return facts.holds(condition.name, subject);
        default: break;
    }
    const std::string of = entity_of(condition.of);
    const Component meant = of.empty() ? subject : find_even_if_gone(of);
    const Component whose = condition.kind == Kind::property ? meant : keeper();
    Field& asked = field(&condition, whose, condition.name);
    const auto found = condition.name == "health" ? health.get(asked) : asked.get();
    if (!found) {
        if (!whose) complain(why_missing(of));
        // Nothing is true of what has been destroyed.
        if (scene_.is_alive(whose)) {
            complain(fmt::format("{} has no state {}", kit::called(scene_, whose),
                                 kit::ticked(condition.name)));
        }
        return false;
    }
    if (condition.kind == Kind::flag) return found->truth() && *found != "0";
    const auto comparison = static_cast<kit::Comparison>(
        std::ranges::find(comparison_signs, condition.comparison) - comparison_signs.begin());
    const auto result = kit::compare(*found, comparison, text_of(condition.value));
    if (!result) {
        complain(fmt::format("{} is {}, which cannot be ordered", kit::ticked(condition.name),
                             kit::ticked(found->text())));
    }
    return result.value_or(false);
}

}  // namespace lw::rules
