#include "analysis.hpp"

#include <fmt/format.h>

#include <levelwire/spelling.hpp>

#include "lint/passes.hpp"
#include "suggestion.hpp"
#include "world/unknown_names.hpp"

namespace lw::detail::analysis {

Where Use::where(const Term& term) const {
    Where place = terms().where(term);
    place.origin = instance != nullptr ? instance->own_scope() : nullptr;
    return place;
}

Report::Entry Use::warn(Findings& findings, Code code, const Term& term,
                        std::string message) const {
    return findings.add(code, where(term), script->written.map.where(term.statement),
                        std::move(message));
}

Analysis::Analysis(const Setting& setting, const std::vector<const LevelPlan*>& plans)
    : in(setting), prefabs(setting.prefabs) {
    add_levels(*this, plans);
    resolve_mentions(*this);
    find_members(*this);
    resolve_links(*this);
    join_groups(*this);
    infer_channels(*this);
    lint(*this);
}

Part* Analysis::find(std::string name, const InstanceScope* scope, std::size_t level) const {
    make_whole_name(scope, name);
    return find(name, level);
}

Part* Analysis::find(std::string_view name, std::size_t level) const {
    // Slices that are never loaded together may share a name.
    const auto first = by_name.lower_bound(name);
    if (first == by_name.end() || first->first != name) return nullptr;
    if (first->second->level >= level) return first->second;
    const auto last = std::prev(by_name.upper_bound(name));
    for (auto next = last; next != first && next->second->level >= level; --next) {
        if (next->second->level == level) return next->second;
    }
    return first->second;
}

bool Analysis::may_come(std::string_view name, const Part* instance) const {
    if (lacks_components || in.invents_names || name.find('#') != std::string_view::npos)
        return true;
    const std::string_view outermost = name.substr(0, name.find('/'));
    if (spawned_names.contains(outermost)) return true;
    for (auto slash = name.find('/'); slash != std::string_view::npos;
         slash = name.find('/', slash + 1)) {
        // An instance whose prefab is missing has been reported, and its parts are unknown.
        const Part* around = find(name.substr(0, slash), 0);
        if (around != nullptr && around->type == nullptr && around->own_scope() == nullptr)
            return true;
    }
    if (instance == nullptr || !instance->is_sample) return false;
    const Part* root = instance;
    while (root->instance != nullptr) root = root->instance;
    // A prefab that nothing here spawns may be meant for another level.
    const bool is_in_level = levels[root->level].plan->root == LevelPlan::Root::level;
    return !name.starts_with(root->name) &&
           !(is_in_level && spawned_prefabs.contains(root->own_scope()->prefab));
}

std::string Analysis::similar_name(std::string_view name, const InstanceScope* scope) const {
    Suggestion suggestion(name);
    for (; scope != nullptr; scope = scope->outer) {
        const std::string prefix = scope->path + '/';
        for (auto next = by_name.lower_bound(prefix);
             next != by_name.end() && next->first.starts_with(prefix); ++next)
            suggestion.consider(next->first.substr(prefix.size()));
    }
    for (const auto& [known, part] : by_name) {
        if (!part->is_sample) suggestion.consider(known);
    }
    return suggestion.best();
}

const TypeSchema* Analysis::find_type(std::string_view name) const {
    const std::vector<TypeSchema>& types = in.schema.types;
    const auto found = std::ranges::lower_bound(types, name, std::less(), &TypeSchema::name);
    return found != types.end() && found->name == name ? &*found : nullptr;
}

const SourceFile* Analysis::open_data(const Property& path) {
    if (path.text_place.file == nullptr || path.text.empty()) return nullptr;
    const std::string whole = normal_path(resolve_path(path.text_place.file->name(), path.text));
    const auto [known, is_new] = data_files.try_emplace(whole);
    if (is_new) known->second = in.files.open_untrusted(whole, path.text_place, faults);
    return known->second.get();
}

bool is_fed_loosely(const Channel& input, const Analysis& all) {
    return all.lacks_pipes || input.part->has_computed_input ||
           all.loose_inputs.contains(input.name);
}

void report_unknown_name(std::string_view name, const InstanceScope* scope, bool is_in_script,
                         Report::Entry entry, const Analysis& all) {
    if (!entry) return;
    const std::string similar = all.similar_name(name, scope);
    if (similar.empty()) return void(entry.hint(unknown_name_hint));
    entry.hint(did_you_mean(spell_name(similar))).fix(is_in_script ? spell_name(similar) : similar);
}

void report_unknown_channel(Part& part, Direction direction, std::string_view channel, Code code,
                            Where where, Report& report) {
    const bool is_input = direction == Direction::input;
    const auto entry =
        report.add(code, where,
                   fmt::format("{} has no {} `{}`", part.called(), is_input ? "input" : "output",
                               spell_channel(shortened(channel))));
    if (!entry) return;
    const bool has_opposite =
        std::ranges::count(part.channel_names(is_input ? Direction::output : Direction::input),
                           channel) != 0;
    hint_at_channel(entry, part.channel_names(direction), channel, direction, has_opposite);
}

}  // namespace lw::detail::analysis
