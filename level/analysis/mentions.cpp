// The components and prefabs that properties and data files name.

#include <fmt/format.h>

#include <levelwire/spelling.hpp>

#include "analysis.hpp"
#include "suggestion.hpp"

namespace lw::detail::analysis {
namespace {

/// A data file has no comments, so its component's element takes the `allow`.
Report::Entry warn_in_file(const Part& part, const Mention& mention, std::string message,
                           Analysis& all) {
    const Where element = part.placed->plan->type_place;
    auto entry = all.findings.add_for_element(code::missing_subject, mention.where, element,
                                              std::move(message));
    return mention.is_in_file ? entry.note(element, "this uses the file") : entry;
}

void resolve_prefab(const Part& part, const Mention& mention, Analysis& all) {
    std::vector<const PrefabSet*> sets{all.levels[part.level].prefabs.get()};
    if (part.scope() != nullptr) sets.push_back(part.scope()->prefab->set);
    if (const PrefabDefinition* prefab = find_prefab(mention.name, sets, {all.prefabs}))
        return void(all.spawned_prefabs.insert(prefab));
    if (part.is_sample || all.lacks_components) return;
    if (!mention.is_in_file) {
        return void(
            require_prefab({{}, mention.name, {}, mention.where}, sets, {all.prefabs}, all.faults));
    }
    auto entry = warn_in_file(part, mention, "there is no prefab " + ticked(mention.name), all);
    if (!entry) return;
    Suggestion suggestion(mention.name);
    for (const auto& [order, set] : all.prefabs) {
        for (const auto& known : set->by_name()) suggestion.consider(known.first);
    }
    suggestion
        ? entry.suggest(suggestion.best())
        : entry.hint(fmt::format(R"(give one that name: `<prefab name="{}" extends="..."/>`)",
                                 shortened(mention.name)));
}

void check_channel(const Part& part, const Mention& mention, Analysis& all) {
    Part& meant = *mention.meant;
    if (mention.channel.empty() ||
        meant.find(Direction::output, mention.channel, true) != nullptr ||
        meant.find(Direction::input, mention.channel, true) != nullptr)
        return;
    // Others reach an instance's properties through its parts, or a preset's through its inputs.
    if (meant.own_scope() != nullptr && !part.is("machine")) return;
    Suggestion suggestion(mention.channel);
    for (const std::string_view known : meant.channel_names(Direction::output))
        suggestion.consider(known);
    warn_in_file(part, mention,
                 fmt::format("{} has no channel {}", meant.called(), ticked(mention.channel)), all)
        .hint(suggestion
                  ? did_you_mean(suggestion.best())
                  : "an `entity` has an input and a state for each property that it is given");
}

void resolve_component(const Part& part, Mention& mention, Analysis& all) {
    std::string whole = mention.name;
    if (!mention.is_whole) make_whole_name(part.scope(), whole);
    mention.meant = all.find(whole, part.level);
    if (mention.meant != nullptr) return check_channel(part, mention, all);
    if (mention.is_optional || all.may_come(whole, part.instance)) return;
    std::string message = "there is no component " + ticked(spell_name(mention.name));
    report_unknown_name(mention.name, part.scope(), false,
                        mention.is_in_file
                            ? warn_in_file(part, mention, std::move(message), all)
                            : all.faults.add(code::bad_property, mention.where, std::move(message)),
                        all);
}

/// What a toll takes from is a count, even if no pipe changes it.
void note_payer(const Part& toll) {
    Part* payer = toll.mentions.empty() ? nullptr : toll.mentions.front().meant;
    if (payer != nullptr && payer->is("memory"))
        payer->add(Direction::input, "spend").is_fed_otherwise = true;
}

}  // namespace

void resolve_mentions(Analysis& all) {
    for (const Part& part : all.parts) {
        for (const Mention& mention : part.mentions) {
            if (mention.kind == Mention::Kind::prefab) resolve_prefab(part, mention, all);
            if (mention.kind == Mention::Kind::spawned_name) all.spawned_names.insert(mention.name);
        }
    }
    for (Part& part : all.parts) {
        for (Mention& mention : part.mentions) {
            if (mention.kind == Mention::Kind::component) resolve_component(part, mention, all);
        }
        if (part.is("toll")) note_payer(part);
    }
}

}  // namespace lw::detail::analysis
