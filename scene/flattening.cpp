// Works out what each prefab of a level inherits and holds.

#include <fmt/format.h>

#include "characters.hpp"
#include "prefab_set.hpp"
#include "suggestion.hpp"
#include "tokens.hpp"

namespace lw::detail {
namespace {

/// Sizes multiply with nesting, and need only be told from the limits.
void add(std::size_t& sum, std::size_t more) { sum = std::min(sum + more, SIZE_MAX / 4); }

/// Replaces the entries of `list` that `own` has too, through `merge`, and appends the others.
template <class Entry>
void overlay(std::vector<Entry>& list, const std::vector<Entry>& own, auto merge) {
    std::map<std::string, std::size_t> inherited;
    for (std::size_t i = 0; i < list.size(); ++i) {
        if (!list[i].name.empty()) inherited.emplace(list[i].name, i);
    }
    for (const Entry& entry : own) {
        // Each only once, so that a name which is given twice is still found out.
        const auto found = inherited.extract(entry.name);
        found ? merge(list[found.mapped()], entry) : list.push_back(entry);
    }
}

constexpr auto replace = [](auto& inherited, const auto& own) { inherited = own; };

void inherit(PrefabDefinition& prefab, const PrefabPlan& own) {
    overlay(prefab.parameters, own.parameters, [](Parameter& inherited, const Parameter& given) {
        inherited = {given.name, given.place, given.type ? given.type : inherited.type,
                     given.value};
    });
    overlay(prefab.ports, own.ports, replace);

    const std::size_t inherited_parts = prefab.contents.components.size();
    std::set<std::string_view> overridable(prefab.part_names.begin(), prefab.part_names.end());
    std::vector<std::size_t> positions{inherited_parts};
    for (const ComponentPlan& part : own.contents.components)
        positions.push_back(positions.back() + 1 - overridable.erase(part.name));
    for (const auto& [compiled, position] : own.contents.scripts)
        prefab.contents.scripts.push_back({compiled, positions[position]});
    overlay(prefab.contents.components, own.contents.components,
            [](ComponentPlan& inherited, const ComponentPlan& given) {
                inherited.type == given.type
                    ? overlay(inherited.properties, given.properties, replace)
                    : replace(inherited, given);
            });
}

/// What a base has chosen stays chosen, even if this level has another prefab of that name.
bool is_inherited(const Property& name, const Contents& base, std::size_t part) {
    const Property* chosen = part < base.components.size()
                                 ? find_named(base.components[part].properties, "prefab")
                                 : nullptr;
    return chosen != nullptr && chosen->text_place.file == name.text_place.file &&
           chosen->text_place.span.begin == name.text_place.span.begin;
}

/// Notes the parameters that it uses but lacks, and warns of those that will not be filled in.
class ParameterCheck {
public:
    ParameterCheck(PrefabDefinition& prefab, Report& report) : prefab_(prefab), report_(report) {}

    void check(const CompiledScript& script) {
        for (const StartStep& step : script.start_up) {
            const std::string_view token = step.constant.in(script.text);
            if (token.starts_with('$')) use(token, script.blueprint->map.where(step.constant));
        }
    }

    void check(const Property& property) {
        const std::string_view text = property.text;
        if (is_parameter(text)) return use(text, property.text_place);
        for (auto at = text.find('$'); at != std::string_view::npos; at = text.find('$', at + 1)) {
            const std::string_view token = text.substr(at, scan_parameter(text.substr(at)));
            if (token.empty()) continue;
            at += token.size() - 1;
            if (property.form == Property::Form::coordinates) {
                use(token, property.name_place);
            } else if (is_declared(token)) {
                report_
                    .add(code::parameter_inside_text, property.text_place,
                         ticked(token) + " is not filled in, since it is only a part of this value")
                    .hint(
                        "make the whole value a parameter, or join the parts in a script with `~`");
            }
        }
    }

private:
    [[nodiscard]] bool is_declared(std::string_view token) const {
        return token == "$THIS$" || prefab_.parameter_numbers.contains(parameter_name(token));
    }

    void use(std::string_view token, Where where) {
        if (!is_declared(token)) {
            prefab_.unknown_parameters.push_back(
                {{}, std::string(parameter_name(token)), {}, where});
        }
    }

    PrefabDefinition& prefab_;
    Report& report_;
};

}  // namespace

class PrefabSet::Flattener {
public:
    Flattener(PrefabSet& set, const LevelPlan& plan, const PrefabCatalog& catalog,
              const Limits& limits, Report& report)
        : set_(set),
          plan_(plan),
          catalog_(catalog),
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
        warn_of_slips(prefab, own);
        inherit(prefab, own);
        find_nested(number, base);
        index(prefab);
        progress_[number] = Progress::done;
    }

    /// `prefab` has only its base yet.
    void warn_of_slips(const PrefabDefinition& prefab, const PrefabPlan& own) {
        for (const Parameter& added : own.parameters) {
            if (prefab.parameter_numbers.contains(added.name)) continue;
            const auto twin =
                std::ranges::find(prefab.parameters, lower_ascii(added.name),
                                  [](const Parameter& known) { return lower_ascii(known.name); });
            if (twin == prefab.parameters.end()) continue;
            report_
                .add(code::misspelt_property, added.place,
                     "this adds a parameter, and overrides none")
                .hint(did_you_mean(twin->name));
        }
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

    void index(PrefabDefinition& prefab) {
        for (const Parameter& parameter : prefab.parameters)
            prefab.parameter_numbers.try_emplace(parameter.name, prefab.parameter_numbers.size());
        ParameterCheck parameters(prefab, report_);
        PrefabDefinition::Size& size = prefab.size = {};
        prefab.own_bytes = sizeof(Port) * (prefab.ports.size() + prefab.parameters.size() +
                                           prefab.contents.scripts.size());
        size.bytes = prefab.fixed_bytes();
        for (const Parameter& parameter : prefab.parameters) {
            if (parameter.value) parameters.check(*parameter.value);
        }
        for (const Port& port : prefab.ports) {
            if (port.first_payload) parameters.check(*port.first_payload);
        }
        for (const Contents::Script& script : prefab.contents.scripts) {
            parameters.check(*script.compiled);
            add(size.bytes, script.compiled->text.size());
        }
        for (std::size_t i = 0; i < prefab.nested.size(); ++i) {
            const ComponentPlan& part = prefab.contents.components[i];
            prefab.own_bytes += sizeof(ComponentPlan) + part.name.size();
            if (!part.name.empty()) prefab.part_names.insert(part.name);
            for (const Property& property : part.properties) {
                parameters.check(property);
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
                                find_prefab(step.to->text, {}, catalog_) != nullptr;
        if (own == plan_.prefab_names.end() || hides_base) {
            const std::array<const PrefabSet*, 1> sets{&set_};
            const auto* found = require_prefab(*step.to, std::span(sets).first(hides_base ? 0 : 1),
                                               catalog_, report_);
            if (found != nullptr) set_.borrowed_.insert(found->set->shared_from_this());
            return found;
        }
        path_.push_back(step);
        if (progress_[own->second] == Progress::begun) {
            report_cycle(own->second);
        } else if (progress_[own->second] == Progress::not_begun && !is_hopeless_) {
            path_.size() < limits_.nesting ? flatten(own->second) : report_depth();
        }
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
    const PrefabCatalog& catalog_;
    const Limits& limits_;
    Report& report_;
    std::vector<Progress> progress_;
    std::vector<Step> path_;
    std::size_t copied_ = 0;
    bool is_hopeless_ = false;
};

std::shared_ptr<const PrefabSet> PrefabSet::flatten(const LevelPlan& plan,
                                                    const PrefabCatalog& catalog,
                                                    const Limits& limits, Report& report) {
    auto set = std::make_shared<PrefabSet>();
    set->files_ = plan.files;
    Flattener(*set, plan, catalog, limits, report).run();
    return set;
}

}  // namespace lw::detail
