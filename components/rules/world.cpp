#include "world.hpp"

#include <fmt/format.h>

#include <algorithm>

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
      entities(all.scene, all.departures, given),
      scene_(all.scene),
      self_(given.self()),
      owner_(given.get<Component>("owner")),
      keeper_(given.get<std::string>("world").empty() ? self_ : given.get<Component>("world")) {}

void World::save(SavedData& data) const {
    facts.save(data);
    entities.save(data);
}

void World::restore(const SavedData& data) {
    facts.restore(data);
    entities.restore(data);
    // A writer that was destroyed has left its writes pending, and may be back now.
    health.settle();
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
    const Component meant = of.empty() ? subject : entities.find_even_if_gone(of);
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
