// Slips in a component's element or file that show only beside the rest of the level.

#include <fmt/format.h>

#include <levelwire/spelling.hpp>

#include "characters.hpp"
#include "name_pattern.hpp"
#include "passes.hpp"
#include "suggestion.hpp"

namespace lw::detail::analysis {
namespace {

/// Two neighbours swapped, or a letter doubled or left single. No other word is that near.
bool is_typing_slip(std::string word, std::string meant) {
    if (word.size() < meant.size()) std::swap(word, meant);
    const auto at = std::ranges::mismatch(word, meant).in1;
    if (word.size() == meant.size() && word.end() - at >= 2) std::iter_swap(at, at + 1);
    if (word.size() > meant.size() && at != word.begin() && *at == at[-1]) word.erase(at);
    return word == meant;
}

/// `<slide>` is as near to `slice` as `<timr>` is to `timer`, so its use has to speak for the slip.
bool is_used_as(const Part& part, const TypeSchema& type) {
    const auto has_channel = [&](const auto& keyed) {
        return find_named(keyed.first.first == Direction::input ? type.inputs : type.outputs,
                          keyed.first.second) != nullptr;
    };
    const auto has_property = [&](const Property& given) {
        return find_named(type.properties, given.name) != nullptr;
    };
    // A `delay` or a `replay` has an `in` and an `out` as well.
    const bool is_telling = !part.channels.empty() && type.name != "relay";
    return std::ranges::all_of(part.channels, has_channel) &&
           (is_telling || std::ranges::any_of(part.placed->plan->properties, has_property));
}

void check_type(const Part& part, Analysis& all, std::map<std::string_view, std::string>& nearest) {
    const ComponentPlan& plan = *part.placed->plan;
    if (part.type == nullptr || part.type->name == plan.type) return;
    const auto [known, is_new] = nearest.try_emplace(plan.type);
    if (is_new && all.find_type(lower_ascii(plan.type)) == nullptr) {
        Suggestion suggestion(plan.type);
        for (const TypeSchema& type : all.in.schema.types) suggestion.consider(type.name);
        suggestion.consider(ComponentPlan::instance);
        known->second = suggestion.best();
    }
    const std::string& meant = known->second;
    if (meant.empty()) return;
    const TypeSchema* type = all.find_type(meant);
    const bool is_used_so =
        type != nullptr ? is_used_as(part, *type) : part.property("prefab") != nullptr;
    if (!is_used_so && !is_typing_slip(lower_ascii(plan.type), meant)) return;
    all.findings
        .add_for_element(
            code::misspelt_type, plan.type_place, plan.type_place,
            fmt::format("there is no type {}, so a stand-in takes its place", ticked(plan.type)))
        .suggest(meant);
}

/// It may be a part of whichever instance asks.
void check_payer(const Part& toll, const Words& part_names, Analysis& all) {
    const Property* name = toll.property("part");
    if (name == nullptr || name->text.empty() || toll.is_sample || all.lacks_components ||
        has_word(part_names, name->text.substr(0, name->text.find('/'))))
        return;
    auto entry = all.findings.add_for_element(code::missing_subject, name->text_place,
                                              toll.placed->plan->type_place,
                                              "no prefab has a part " + ticked(name->text));
    const std::string meant = entry ? slip_for(name->text, part_names) : "";
    meant.empty() ? entry.hint("`part` names a part of the instance that pays")
                  : entry.suggest(meant);
}

/// With another case, or with a slip mended in the part before its first `*` or `?`.
std::string pattern_meant(const Part& group, const std::string& pattern, const Analysis& all) {
    const std::string scope =
        group.instance != nullptr ? std::string(group.instance->name) + '/' : "";
    const std::size_t first_wildcard = std::min(pattern.find_first_of("*?"), pattern.size());
    const bool is_at_end = first_wildcard == 0;
    const std::size_t last_wildcard = pattern.find_last_of("*?");
    const std::string fixed =
        is_at_end ? pattern.substr(last_wildcard + 1) : pattern.substr(0, first_wildcard);
    Suggestion suggestion(fixed);
    for (auto next = all.by_name.lower_bound(scope);
         next != all.by_name.end() && next->first.starts_with(scope); ++next) {
        const std::string_view name = next->first.substr(scope.size());
        for (const std::size_t size : {fixed.size(), fixed.size() + 1, fixed.size() - 1}) {
            if (size > name.size() || next->second->is("group")) continue;
            const std::string piece(is_at_end ? name.substr(name.size() - size)
                                              : name.substr(0, size));
            const std::string mended = is_at_end ? pattern.substr(0, last_wildcard + 1) + piece
                                                 : piece + pattern.substr(first_wildcard);
            if (matches_pattern(mended, name)) suggestion.consider(piece);
        }
    }
    if (!suggestion) return "";
    return is_at_end ? pattern.substr(0, last_wildcard + 1) + suggestion.best()
                     : suggestion.best() + pattern.substr(first_wildcard);
}

void check_pattern(const Part& group, Analysis& all) {
    const Property* pattern = group.property("members");
    if (pattern == nullptr || pattern->text.empty() || !group.members.empty() ||
        group.may_match_others)
        return;
    auto entry = all.findings.add_for_element(
        code::empty_group, pattern->text_place, group.placed->plan->type_place,
        fmt::format("the pattern {} matches no component", ticked(pattern->text)));
    if (!entry) return;
    if (pattern->text.find_first_of(",;|") != std::string::npos) {
        entry.hint(
            fmt::format("`members` is one pattern, and no list; give the names a common start, as "
                        "for `Key*`, or write `{}::join <- @Name` for each",
                        spell_name(group.written().name)));
    } else if (const std::string meant = pattern_meant(group, pattern->text, all);
               !meant.empty() && meant != pattern->text) {
        entry.suggest(meant);
    } else {
        entry.hint(
            "`*` is any text and `?` one character, and only a pattern with a `/` reaches into "
            "instances");
    }
}

/// What a dialogue's `set` is known to get. Null if that may be anything.
const Words* assignments_of(Part& part, Analysis& all) {
    const Channel* set = part.is("dialogue") ? part.find(Direction::input, "set") : nullptr;
    if (set == nullptr || !set->is_fed()) return all.sorts.keep({});
    return set->groups.empty() ? set->sort.words : nullptr;
}

bool is_fed(Part& part, const std::string& condition, const Words& assignments,
            const Analysis& all) {
    const Channel* fact = part.find(Direction::input, condition);
    const std::size_t colon = condition.find(':');
    const std::string name = condition.substr(0, colon);
    if (fact == nullptr || fact->is_fed() || is_fed_loosely(*fact, all) ||
        std::ranges::count(part.type->evaluators, name) != 0)
        return true;
    if (colon == std::string::npos)
        return has_word(assignments, name + "=1") || has_word(assignments, name + "=true");
    return has_word(assignments, name + '=' + condition.substr(colon + 1));
}

void warn_of_condition(const Part& part, const Mention& condition, const Words& assignments,
                       Analysis& all) {
    const Where element = part.placed->plan->type_place;
    auto entry = all.findings.add_for_element(
        code::unfed_condition, condition.where, element,
        fmt::format("nothing feeds the condition {}, so it is always false",
                    ticked(condition.name)));
    entry.note(element, "this uses the file");
    Words fed = assignments;
    for (std::string& word : fed) std::ranges::replace(word, '=', ':');
    const std::string meant = entry ? slip_for(condition.name, fed) : "";
    if (!meant.empty()) return void(entry.suggest(meant));
    entry.hint(
        fmt::format("add a pipe such as `{}::{} <- @Lever.down`; if the engine answers it, check "
                    "with its schema",
                    spell_name(part.written().name), spell_channel(condition.name)));
}

/// Several components may share a file, and each feed only some of its conditions.
void check_conditions(Analysis& all) {
    struct Unfed {
        const Part* part;
        const Mention* condition;
        const Words* assignments;
    };
    std::vector<Unfed> unfed;
    std::set<std::pair<const SourceFile*, std::string_view>> settled;
    for (Part& part : all.parts) {
        const Words* assignments = nullptr;
        if (part.is("dialogue") || part.is("rules")) assignments = assignments_of(part, all);
        const bool is_set_loosely =
            part.is("dialogue") && is_fed_loosely(part.add(Direction::input, "set"), all);
        for (const Mention& condition : part.mentions) {
            if (condition.kind != Mention::Kind::condition) continue;
            if (assignments == nullptr || is_set_loosely ||
                is_fed(part, condition.name, *assignments, all)) {
                settled.emplace(condition.where.file, condition.name);
            } else if (!part.is_sample) {
                unfed.push_back({&part, &condition, assignments});
            }
        }
    }
    for (const auto& [part, condition, assignments] : unfed) {
        if (settled.emplace(condition->where.file, condition->name).second)
            warn_of_condition(*part, *condition, *assignments, all);
    }
}

}  // namespace

void lint_parts(Analysis& all) {
    std::map<std::string_view, std::string> nearest_types;
    Words names;
    for (const auto& [order, set] : all.prefabs) {
        for (const auto& [name, prefab] : set->by_name())
            names.insert(names.end(), prefab->part_names.begin(), prefab->part_names.end());
    }
    const Words& part_names = *all.sorts.keep(std::move(names));
    for (const Part& part : all.parts) {
        if (part.placed == nullptr) continue;
        check_type(part, all, nearest_types);
        if (part.is("group")) check_pattern(part, all);
        if (part.is("toll")) check_payer(part, part_names, all);
    }
    check_conditions(all);
}

}  // namespace lw::detail::analysis
