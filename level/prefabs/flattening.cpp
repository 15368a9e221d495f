// Follows each prefab of a level to its base and to those that it holds, and sizes it.

#include <fmt/format.h>

#include "inheritance.hpp"
#include "parameter_check.hpp"
#include "prefab_set.hpp"

namespace lw::detail {
namespace {

/// Sizes multiply with nesting, and need only be told from the limits.
void add(std::size_t& sum, std::size_t more) { sum = std::min(sum + more, SIZE_MAX / 4); }

}  // namespace

class PrefabSet::Flattener {
public:
    Flattener(PrefabSet& set, const LevelPlan& plan, const Lenders& lenders, const Limits& limits,
              Report& report)
        : set_(set),
          plan_(plan),
          lenders_{lenders.catalog, lenders.former, &set.borrowed_},
          limits_(limits),
          report_(report),
          progress_(plan.prefabs.size()) {}

    void run() {
        set_.definitions_.resize(plan_.prefabs.size());
        for (const auto& [name, number] : plan_.prefab_names)
            set_.by_name_.emplace(name, &set_.definitions_[number]);
        for (std::size_t number = 0; number < progress_.size(); ++number) {
            if (progress_[number] == Progress::not_begun && !is_hopeless_) flatten(number);
        }
    }

private:
    enum class Progress { not_begun, begun, done };

    /// How one prefab leads to the next.
    struct Step {
        std::size_t from;
        const Property* to;
    };

    void flatten(std::size_t number) {
        progress_[number] = Progress::begun;
        const PrefabPlan& own = plan_.prefabs[number];
        PrefabDefinition& prefab = set_.definitions_[number];
        const PrefabDefinition* base =
            own.extends ? follow({number, &*own.extends}, true) : nullptr;
        if (base != nullptr && has_room_for(*base, own.place)) {
            prefab = *base;
            prefab.unknown_parameters.clear();
        }
        prefab.set = &set_;
        prefab.name = own.name;
        prefab.place = own.place;
        inherit(prefab, own, report_);
        find_nested(number, base);
        index(prefab);
        check_parameters(prefab, report_);
        progress_[number] = Progress::done;
    }

    /// Each prefab holds a copy of its base, which a small file can multiply.
    bool has_room_for(const PrefabDefinition& base, Where where) {
        add(copied_, base.own_bytes);
        if (copied_ > limits_.file_bytes && !std::exchange(is_hopeless_, true))
            report_too_much_text(where, limits_, report_);
        return !is_hopeless_;
    }

    void find_nested(std::size_t number, const PrefabDefinition* base) {
        PrefabDefinition& prefab = set_.definitions_[number];
        const std::vector<ComponentPlan>& parts = prefab.contents.components;
        prefab.nested.resize(parts.size());
        for (std::size_t i = 0; i < parts.size(); ++i) {
            const Property* name =
                parts[i].type == ComponentPlan::instance ? prefab_of(parts[i], report_) : nullptr;
            if (name == nullptr) {
                prefab.nested[i] = nullptr;
            } else if (base == nullptr || !is_inherited(*name, base->contents, i)) {
                prefab.nested[i] = follow({number, name}, false);
            }
        }
    }

    static void index(PrefabDefinition& prefab) {
        for (const Parameter& parameter : prefab.parameters)
            prefab.parameter_numbers.try_emplace(parameter.name, prefab.parameter_numbers.size());
        PrefabDefinition::Size& size = prefab.size = {};
        prefab.own_bytes = sizeof(Port) * (prefab.ports.size() + prefab.parameters.size() +
                                           prefab.contents.scripts.size());
        size.bytes = prefab.fixed_bytes();
        for (const Contents::Script& script : prefab.contents.scripts)
            add(size.bytes, script.compiled->text.size());
        for (std::size_t i = 0; i < prefab.nested.size(); ++i) {
            const ComponentPlan& part = prefab.contents.components[i];
            prefab.own_bytes += sizeof(ComponentPlan) + part.name.size();
            if (!part.name.empty()) prefab.part_names.insert(part.name);
            for (const Property& property : part.properties) {
                add(size.bytes, property.text.size());
                prefab.own_bytes += sizeof(Property) + property.text.size();
            }
            const auto inner = prefab.nested[i] != nullptr ? prefab.nested[i]->size
                                                           : PrefabDefinition::Size{1, 0, 0};
            add(size.components, inner.components);
            add(size.bytes, inner.bytes + part.name.size());
            size.depth = std::max(size.depth, inner.depth + 1);
        }
    }

    /// Null after an error.
    const PrefabDefinition* follow(Step step, bool is_base) {
        const auto own = plan_.prefab_names.find(step.to->text);
        // `<prefab name="Door" extends="Door">` varies a preset.
        const bool hides_base = is_base && own != plan_.prefab_names.end() &&
                                own->second == step.from &&
                                find_prefab(step.to->text, {}, lenders_) != nullptr;
        if (own == plan_.prefab_names.end() || hides_base) {
            const std::array<const PrefabSet*, 1> sets{&set_};
            return require_prefab(*step.to, std::span(sets).first(hides_base ? 0 : 1), lenders_,
                                  report_);
        }
        path_.push_back(step);
        if (progress_[own->second] == Progress::begun) {
            report_cycle(own->second);
        } else if (progress_[own->second] == Progress::not_begun && !is_hopeless_) {
            path_.size() < limits_.nesting ? flatten(own->second) : report_depth();
        }
        // So that it makes no difference which is written first.
        heights_[step.from] = std::max(heights_[step.from], heights_[own->second] + 1);
        if (heights_[step.from] >= limits_.nesting && !is_hopeless_) report_depth();
        path_.pop_back();
        return progress_[own->second] == Progress::done ? &set_.definitions_[own->second] : nullptr;
    }

    void report_cycle(std::size_t start) {
        const auto first = std::ranges::find(path_, start, &Step::from);
        std::string chain = ticked(plan_.prefabs[start].name);
        for (auto step = first; step != path_.end(); ++step) {
            chain += step == first ? " " : ", which ";
            chain += step->to->name == "extends" ? "extends " : "holds ";
            chain += ticked(step->to->text);
        }
        auto entry = report_.add(code::prefab_contains_itself, path_.back().to->text_place,
                                 "a prefab contains itself: " + chain);
        entry.hint("to make more of itself while the game runs, a prefab can hold a `spawner`");
        note_steps(entry, {first, path_.end() - 1});
    }

    void report_depth() {
        is_hopeless_ = true;
        auto entry = report_too_deep(path_.back().to->text_place, limits_, report_);
        note_steps(entry, {path_.begin(), path_.end() - 1});
    }

    void note_steps(Report::Entry& entry, std::span<const Step> steps) const {
        std::for_each(steps.rbegin(), steps.rend(), [&](Step step) {
            entry.note(step.to->text_place,
                       fmt::format("{} leads to {} here", ticked(plan_.prefabs[step.from].name),
                                   ticked(step.to->text)));
        });
    }

    PrefabSet& set_;
    const LevelPlan& plan_;
    Lenders lenders_;
    const Limits& limits_;
    Report& report_;
    std::vector<Progress> progress_;
    /// For each prefab, the longest chain of bases and instances below it.
    std::vector<std::size_t> heights_ = std::vector<std::size_t>(progress_.size());
    std::vector<Step> path_;
    std::size_t copied_ = 0;
    bool is_hopeless_ = false;
};

std::shared_ptr<const PrefabSet> PrefabSet::flatten(const LevelPlan& plan, const Lenders& lenders,
                                                    const Limits& limits, Report& report) {
    auto set = std::make_shared<PrefabSet>();
    set->files_ = plan.files;
    set->level_path_ = normal_path(plan.files.front()->name());
    Flattener(*set, plan, lenders, limits, report).run();
    return set;
}

}  // namespace lw::detail
