// From plans to parts and to uses of scripts.

#include <unordered_map>

#include "analysis.hpp"
#include "component_faults.hpp"

namespace lw::detail::analysis {
namespace {

/// A library may hold a huge prefab that this level has no use for.
constexpr std::size_t most_sampled_components = 100'000;

class Outliner {
public:
    explicit Outliner(Analysis& all) : all_(all) {}

    void run(const std::vector<const LevelPlan*>& plans) {
        for (const LevelPlan* plan : plans) {
            if (!plan->files.empty())
                known_paths_.insert(all_.in.files.real_path(plan->files.front()->name()));
            all_.levels.push_back({plan, true});
        }
        for (const auto& [path, named_at] : all_.in.loaded_levels) add_slice(path, named_at);
        // The list grows as slices are found.
        for (std::size_t level = 0; level < all_.levels.size(); ++level) add_level(level);
        for (std::size_t level = 0; level < all_.levels.size(); ++level) add_samples(level);
        for (const auto& [name, type] : all_.in.others) {
            if (name.empty() || all_.by_name.contains(name)) continue;
            Part& part = all_.parts.emplace_back(
                Part{.name = name, .type = type, .level = all_.levels.size()});
            part.has_any_input = part.has_any_output = true;
            all_.by_name.emplace(name, &part);
        }
    }

private:
    void add_level(std::size_t number) {
        Level& level = all_.levels[number];
        const LevelPlan& plan = *level.plan;
        const bool lacks_file = std::ranges::any_of(
            plan.named_files, [](const NamedFile& named) { return named.file == nullptr; });
        all_.lacks_pipes |= plan.has_errors;
        all_.lacks_components |= plan.root == LevelPlan::Root::unreadable;
        if (plan.root == LevelPlan::Root::unreadable) return;
        for (const auto& compiled : plan.scripts) script_of(*compiled).is_own = true;
        for (const auto& broken : plan.broken_scripts) script_of(*broken).is_own = true;

        // The prefabs of a file that has errors are not known to be missing.
        Report echoes;
        all_.lacks_components |= plan.names_prefab_files && (lacks_file || has_broken_xml(plan));
        Report& report = all_.lacks_components ? echoes : all_.faults;
        level.prefabs = PrefabSet::flatten(plan, {all_.prefabs}, all_.in.limits, report);
        Expander expander(level.expansion, all_.in.limits, surroundings(), report);
        expander.add_level(plan.contents, *level.prefabs, {all_.prefabs});
        nameless_ = expander.nameless_instances();
        all_.lacks_components |= expander.is_past_limit() || report.has_enough_errors();
        all_.prefabs.emplace(all_.prefabs.empty() ? 0 : all_.prefabs.rbegin()->first + 1,
                             level.prefabs);
        add_parts(level.expansion, number, false);
        add_unplaced_instances(level, number);
        for (const auto& broken : plan.contents.broken_scripts)
            all_.uses.push_back({&script_of(*broken), nullptr, number});
    }

    static bool has_broken_xml(const LevelPlan& plan) {
        return std::ranges::any_of(plan.diagnostics, [](const Diagnostic& found) {
            return found.code == spelling_of(code::malformed_xml) ||
                   found.code == spelling_of(code::attribute_cut_short);
        });
    }

    /// Those with no prefab keep their names, so that one fault does not cause many.
    void add_unplaced_instances(const Level& level, std::size_t number) {
        for (const ComponentPlan& plan : level.plan->contents.components) {
            if (plan.type != ComponentPlan::instance || plan.name.empty() ||
                all_.by_name.contains(plan.name))
                continue;
            Part& part = all_.parts.emplace_back(Part{.name = plan.name, .level = number});
            part.has_any_input = part.has_any_output = all_.lacks_pipes = true;
            all_.by_name.emplace(part.name, &part);
        }
    }

    void add_samples(std::size_t number) {
        Level& level = all_.levels[number];
        if (level.prefabs == nullptr) return;
        // A base, or a part of another prefab, may use names that only that one has.
        std::set<std::string_view> bases;
        for (const PrefabPlan& prefab : level.plan->prefabs) {
            if (prefab.extends && prefab.extends->text != prefab.name)
                bases.insert(prefab.extends->text);
        }
        for (const auto& [name, prefab] : level.prefabs->by_name())
            placed_.insert(prefab->nested.begin(), prefab->nested.end());
        Report missing_arguments;
        Expander expander(level.samples, all_.in.limits, surroundings(), missing_arguments);
        for (const auto& [name, prefab] : level.prefabs->by_name()) {
            const std::size_t size = level.samples.components.size() + prefab->size.components;
            if (bases.contains(name) || !placed_.insert(prefab).second ||
                size > most_sampled_components)
                continue;
            expander.add_instance(level.sample_plans.emplace_back(ComponentPlan{
                                      std::string(ComponentPlan::instance), {}, prefab->place}),
                                  *prefab);
            missing_arguments.take();
            for (const Property& use : prefab->unknown_parameters)
                report_unknown_parameter(*prefab, use.text, use.text_place, all_.faults);
        }
        nameless_ = expander.nameless_instances();
        add_parts(level.samples, number, true);
    }

    [[nodiscard]] Expander::Surroundings surroundings() const {
        return {.components = all_.parts.size(), .nameless_instances = nameless_};
    }

    void add_parts(const Expansion& expansion, std::size_t level, bool are_samples) {
        const std::size_t first = all_.parts.size();
        const auto part_at = [&](std::size_t place) {
            return place == Expansion::top ? nullptr : &all_.parts[first + place];
        };
        std::set<const Part*> repeated;
        for (const Expansion::Placed& placed : expansion.components) {
            Part& part = all_.parts.emplace_back(Part{
                placed.plan->name, &placed, nullptr, part_at(placed.instance), level, are_samples});
            if (!part.name.empty()) add_name(part, repeated);
            describe(part, all_);
            if (part.is("slice") && !are_samples) follow_slice(part);
            if (placed.scope == nullptr) continue;
            placed_.insert(placed.scope->prefab);
            for (const auto& broken : placed.scope->prefab->contents.broken_scripts)
                all_.uses.push_back({&script_of(*broken), &part, level});
        }
        for (const auto& [compiled, instance] : expansion.scripts)
            all_.uses.push_back({&script_of(**compiled), part_at(instance), level});
    }

    void add_name(Part& part, std::set<const Part*>& repeated) {
        const Part* first = all_.find(part.name, part.level);
        // The first level is there whenever one of its slices is.
        const bool clashes = first != nullptr && (first->level == part.level || first->level == 0);
        if (clashes) repeated.insert(&part);
        if (clashes && !repeated.contains(part.instance)) {
            auto entry = report_repeated_name(*part.placed->plan, all_.faults);
            if (first->placed != nullptr)
                entry.note(first->placed->plan->name_place, "this is the first");
        }
        if (!clashes) all_.by_name.emplace(part.name, &part);
    }

    void follow_slice(const Part& slice) {
        const Property* file = slice.property("file");
        if (file == nullptr || file->text_place.file == nullptr || file->text.empty()) return;
        add_slice(normal_path(resolve_path(file->text_place.file->name(), file->text)),
                  file->text_place);
    }

    void add_slice(const std::string& path, Where named_at) {
        if (!known_paths_.insert(all_.in.files.real_path(path)).second) return;
        Report report;
        const auto source = all_.in.files.open_untrusted(path, named_at, report);
        all_.levels.push_back({&all_.slices.emplace_back(read_level(
                                   source, all_.in.files, all_.in.limits, std::move(report))),
                               false});
    }

    Script& script_of(const CompiledScript& compiled) {
        Script*& known = scripts_[&compiled];
        if (known != nullptr) return *known;
        // Its level may have been compiled by a scene with other functions.
        std::vector<Function> callable = functions();
        std::set<std::string_view> called;
        for (const auto& [node, name] : compiled.program->calls) {
            if (called.insert(name).second)
                callable.push_back({name, compiled.program->nodes[node].arity});
        }
        return *(known = &parse({compiled.text, compiled.program->map, true}, callable));
    }

    Script& script_of(const ScriptText& broken) {
        Script*& known = scripts_[&broken];
        if (known != nullptr) return *known;
        known = &parse(broken, functions(all_.in.files.functions()));
        known->terms.has_errors = true;
        return *known;
    }

    Script& parse(ScriptText text, std::span<const Function> callable) {
        Script& script = all_.scripts.emplace_back(std::move(text));
        script.terms.parse(callable, all_.in.limits);
        return script;
    }

    Analysis& all_;
    std::set<std::string> known_paths_;
    std::set<const PrefabDefinition*> placed_;
    std::unordered_map<const void*, Script*> scripts_;
    std::uint64_t nameless_ = 0;
};

}  // namespace

void add_levels(Analysis& all, const std::vector<const LevelPlan*>& plans) {
    Outliner(all).run(plans);
}

}  // namespace lw::detail::analysis
