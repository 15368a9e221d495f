#include "spawner.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "characters.hpp"
#include "suggestion.hpp"

namespace lw::detail {
namespace {

/// Exporters add properties of their own, in lower case, which are not meant for the prefab.
bool is_meant_for(const PrefabDefinition& prefab, const Property& property) {
    if (property.name == "transform" || property.name == "position") return true;
    Suggestion suggestion(property.name);
    for (const Parameter& parameter : prefab.parameters) suggestion.consider(parameter.name);
    return prefab.parameter_numbers.contains(property.name) || suggestion ||
           lower_ascii(property.name) != property.name;
}

/// The component keeps such a property for itself, though the level may mean it for the prefab.
void refuse_if_parameter(const PrefabDefinition& prefab, const ComponentPlan& spawner,
                         const Property& property, Report& report) {
    if (!prefab.parameter_numbers.contains(property.name)) return;
    report
        .add(code::bad_property, property.name_place,
             fmt::format("{} is both a property of this {} and a parameter of {}",
                         ticked(property.name), ticked(spawner.type), ticked(prefab.name)))
        .hint("give the parameter another name");
}

/// It keeps the room of the property's texts.
void set_given(Property& property, const std::pair<std::string, std::string>& given) {
    property.name = given.first;
    property.text = given.second;
    property.name_place = property.text_place = {};
    property.flaw = Property::Flaw::none;
    property.form = Property::Form::text;
}

/// An argument replaces any earlier one of its name, and a `position` replaces a `transform`.
void merge_arguments(const ComponentPlan& preset, const PropertyValues& arguments,
                     ComponentPlan& plan) {
    const auto is_replaced = [&](std::string_view name, std::size_t from) {
        return std::any_of(arguments.begin() + static_cast<std::ptrdiff_t>(from), arguments.end(),
                           [&](const auto& later) {
                               return later.first == name ||
                                      (name == "transform" && later.first == "position");
                           });
    };
    std::size_t count = 0;
    const auto next = [&]() -> Property& {
        if (count == plan.properties.size()) plan.properties.emplace_back();
        return plan.properties[count++];
    };
    for (const Property& property : preset.properties) {
        if (!is_replaced(property.name, 0)) next() = property;
    }
    for (std::size_t at = 0; at < arguments.size(); ++at) {
        if (!is_replaced(arguments[at].first, at + 1)) set_given(next(), arguments[at]);
    }
    plan.properties.resize(count);
}

}  // namespace

/// One of a source's workspaces, for as long as this lives.
class Spawner::Borrowed {
public:
    explicit Borrowed(Source& source) : source_(source) {
        if (source.spare_workspaces.empty()) {
            source.spare_workspaces.reserve(++source.workspaces);
            work_ = std::make_unique<Workspace>();
        } else {
            work_ = std::move(source.spare_workspaces.back());
            source.spare_workspaces.pop_back();
        }
        work_->expansion.clear();
    }
    Borrowed(const Borrowed&) = delete;
    Borrowed& operator=(const Borrowed&) = delete;
    ~Borrowed() { source_.spare_workspaces.push_back(std::move(work_)); }

    Workspace& operator*() const { return *work_; }
    Workspace* operator->() const { return work_.get(); }

private:
    Source& source_;
    std::unique_ptr<Workspace> work_;
};

Expander::Surroundings Spawner::surroundings() const {
    const Counters& counters = in_.runtime.world.counters;
    return {counters.components, counters.nameless_instances, &is_name_taken_};
}

LoadResult Spawner::load(const LevelPlan& plan, LevelId key, const std::function<void()>& made) {
    LoadResult result;

    in_.data_files.forget_unused();
    in_.runtime.dispatcher.run([&] {
        Report report;
        report.append(plan.diagnostics);
        in_.runtime.dispatcher.ask_for_tidying();
        result.level = build_level(plan, key, made, report);
        result.diagnostics = report.take();
        in_.faults.publish(result.diagnostics);
    });
    return result;
}

/// 0 if there were errors, which go to `report`; those of the plan itself are not repeated there.
LevelId Spawner::build_level(const LevelPlan& plan, LevelId key, const std::function<void()>& made,
                             Report& report) {
    // Prefabs that could not be read would make each of their instances another error.
    if (plan.has_errors && (plan.files.empty() || !plan.prefabs.empty() || plan.names_prefab_files))
        return 0;
    const auto source = std::make_shared<Source>();
    source->prefabs = PrefabSet::flatten(plan, {in_.library.prefabs()}, in_.options.limits, report);
    if (report.errors() != 0) return 0;
    Workspace work;
    Expander expander(work.expansion, in_.options.limits, surroundings(), report);
    expander.add_level(plan.contents, *source->prefabs,
                       {in_.library.prefabs(), nullptr, &source->borrowed});
    if (report.errors() != 0) return 0;
    report_unknown_parameters(*source->prefabs, report);

    World& world = in_.runtime.world;
    const LevelId level = key != 0 ? key : world.unique();
    Builder builder(in_, work, {*source, level}, report);
    if (!builder.check() || plan.has_errors) return 0;

    source->files.become(plan);
    const std::uint32_t number = in_.library.add_source(source);
    const UnitIndex unit = in_.lifecycle.add_unit(UnitRow::Kind::level, number, level);
    const std::uint64_t nameless =
        std::exchange(world.counters.nameless_instances, expander.nameless_instances());
    const auto take_back = [&] {
        world.counters.nameless_instances = nameless;
        in_.lifecycle.give_up_level(level, unit);
    };
    try {
        // So that what a factory spawns at once goes with the level too.
        in_.library.add_level(level, {unit, number});
        // Queued before the factories run, so that the scripts hear the events that those emit.
        in_.runtime.loader.queue_start_up(unit);
        if (builder.build(unit, true)) {
            in_.library.lend_prefabs(level);
            if (made) made();
            builder.announce();
            return level;
        }
    } catch (...) {
        take_back();
        throw;
    }
    take_back();
    return 0;
}

Component Spawner::spawn(std::string_view type, std::string_view name,
                         const PropertyValues& properties) {
    Source& source = in_.library.source(0);
    const Borrowed work(source);
    ComponentPlan& plan = work->plan;
    plan.type = type;
    plan.name = name;
    plan.properties.resize(properties.size());
    for (std::size_t at = 0; at < properties.size(); ++at)
        set_given(plan.properties[at], properties[at]);
    observers_.tell(&SceneObserver::spawning, plan, "");
    return build_one(*work, plan, {source}, false);
}

Component Spawner::spawn(const ComponentPlan& plan) {
    observers_.tell(&SceneObserver::spawning, plan, "");
    return build_one(*Borrowed(in_.library.source(0)), plan, {in_.library.source(0)}, false);
}

Component Spawner::attach(TypeRecord& type, std::string_view name, const Factory& factory) {
    const ComponentPlan plan{type.type_name, std::string(name)};
    observers_.tell(&SceneObserver::spawning, plan, "");
    // A name gives the ID, whatever was attached before. It still takes a serial, as the spawn does
    // that
    // stands for it in a recording.
    Source& source = in_.library.source(0);
    return build_one(*Borrowed(source), plan,
                     {.source = source, .type = &type, .factory = &factory}, !name.empty());
}

Component Spawner::invent(std::string_view name) {
    if (!in_.options.invent_components || name.empty()) return {};
    return build_one(*Borrowed(in_.library.source(0)),
                     {in_.options.fallback_type, std::string(name)}, {in_.library.source(0)}, true);
}

Component Spawner::build_one(Workspace& work, const ComponentPlan& plan, const Making& making,
                             bool has_id_of_name) {
    Component made;
    in_.runtime.dispatcher.run([&] {
        Report report;
        work.expansion.components.push_back({&plan, &plan});
        Builder builder(in_, work, making, report);
        if (builder.check()) {
            const bool is_attached = making.factory != nullptr;
            const UnitIndex unit = in_.lifecycle.add_unit(
                is_attached ? UnitRow::Kind::attached : UnitRow::Kind::component, 0, 0);
            const std::uint64_t serial = in_.runtime.world.counters.serial + 1;
            if (is_attached && has_id_of_name) in_.runtime.components.next_id({}, false);
            const bool is_awaited =
                in_.runtime.linker.is_awaited(work.names.front()) ||
                (has_id_of_name && in_.runtime.linker.is_awaited(in_.runtime.texts.find_id(
                                       in_.runtime.components.next_id(plan.name, true))));
            if (build(builder, unit, plan, {has_id_of_name, is_awaited}))
                made = in_.runtime.components.handle(work.made.front());
            if (made && is_attached)
                in_.runtime.components.keep_serial_for(work.made.front(), serial);
        }
        in_.faults.publish(report);
    });
    return made;
}

bool Spawner::build(Builder& builder, UnitIndex unit, const ComponentPlan& plan, Manner manner) {
    bool is_built = false;
    try {
        in_.lifecycle.set_arguments(unit, plan);
        // Queued before the factories run, so that the scripts hear the events that those emit.
        if (manner.starts_up) in_.runtime.loader.queue_start_up(unit);
        is_built = builder.build(unit, manner.has_id_of_name);
    } catch (...) {
        in_.lifecycle.end_unit(unit);
        throw;
    }
    is_built ? builder.announce() : in_.lifecycle.end_unit(unit);
    return is_built;
}

Component Spawner::spawn(const Recipe& recipe, std::string_view name,
                         const PropertyValues& arguments) {
    const PrefabSet* set = latest_version(recipe.definition->set);
    const PrefabDefinition* newer =
        set != recipe.definition->set ? set->find(recipe.definition->name) : nullptr;
    const PrefabDefinition& prefab = newer != nullptr ? *newer : *recipe.definition;
    Component made;
    in_.runtime.dispatcher.run([&] {
        const std::uint32_t source =
            in_.library.source_for(prefab, latest_version(recipe.level_prefabs.get()),
                                   recipe.instance.type_place.file, recipe.written_in);
        const Borrowed work(in_.library.source(source));
        ComponentPlan& plan = work->plan;
        if (plan.type.empty()) plan.type = ComponentPlan::instance;
        plan.name = name;
        plan.type_place = recipe.instance.type_place;
        plan.name_place = recipe.instance.name_place;
        merge_arguments(recipe.instance, arguments, plan);
        observers_.tell(&SceneObserver::spawning, plan, recipe.definition->name);
        in_.runtime.dispatcher.ask_for_tidying();
        if (may_make(*recipe.definition)) made = build_instance(recipe, *work, source);
    });
    return made;
}

Component Spawner::build_instance(const Recipe& recipe, Workspace& work, std::uint32_t source) {
    const LevelId home =
        recipe.scene == this && in_.library.unit_of(recipe.home) != 0 ? recipe.home : 0;
    Report report;
    Expander expander(work.expansion, in_.options.limits, surroundings(), report);
    expander.add_instance(work.plan, *in_.library.source(source).definition);
    Builder builder(in_, work, {in_.library.source(source), home}, report);
    Component made;
    if (report.errors() == 0 && builder.check()) {
        in_.runtime.world.counters.nameless_instances = expander.nameless_instances();
        const UnitIndex unit = in_.lifecycle.add_unit(UnitRow::Kind::instance, source, home);
        if (recipe.maker && recipe.scene == this) {
            const Components& components = in_.runtime.components;
            in_.lifecycle.set_maker(unit, components.row(components.find(recipe.maker)).instance);
        }
        if (build(builder, unit, work.plan, {.starts_up = true}))
            made = in_.runtime.components.handle(work.made.front());
    }
    in_.faults.publish(report);
    return made;
}

/// Start-ups are not emissions, so a prefab that spawns itself would pass the runaway guard.
bool Spawner::may_make(const PrefabDefinition& prefab, const ComponentPlan* to_reset) {
    constexpr std::size_t emissions_a_spawn = 16;
    const std::size_t most = in_.options.limits.emissions;
    const std::uint64_t renewals = in_.runtime.due_player.renewals();
    if (std::exchange(spent_.renewals, renewals) != renewals && !spent_.has_refused)
        spent_.spawned = 0;
    if (spent_.spawned <= most) {
        spent_.spawned += emissions_a_spawn + prefab.size.components;
        return true;
    }
    if (std::exchange(spent_.has_refused, true)) return false;
    std::string message = fmt::format(
        "one event keeps {} {}, and was stopped at the limit of {} emissions",
        to_reset != nullptr ? "resetting" : "spawning", ticked(prefab.name), grouped(most));
    std::string hint = limit_hint("spread them over time with `delay`", "emissions");
    // A reset has a turn of its own, in which no pipe is delivering.
    if (to_reset != nullptr) {
        in_.runtime.report.add(code::runaway, to_reset->type_place, std::move(message))
            .hint(std::move(hint));
    } else {
        in_.runtime.dispatcher.deliverer().report(code::runaway, std::move(message),
                                                  std::move(hint));
    }
    return false;
}

/// A spawner or an engine may hold a prefab from before its level was reloaded.
const PrefabSet* Spawner::latest_version(const PrefabSet* prefabs) const {
    if (prefabs == nullptr || in_.library.is_loaded(*prefabs)) return prefabs;
    for (const auto& [key, level] : in_.library.levels()) {
        const Source& source = in_.library.source(level.source);
        if (!source.prefabs->by_name().empty() && source.files.has_had_path(prefabs->level_path()))
            return source.prefabs.get();
    }
    return prefabs;
}

Prefab Spawner::prepare_prefab(const ComponentPlan& spawner, const TypeRecord& type,
                               const Property& name, Surroundings around, Component maker,
                               Report& report) {
    Source unkept;
    Source& source = around.making != nullptr ? around.making->source : unkept;
    std::vector<const PrefabSet*> sets;
    if (source.prefabs != nullptr) sets.push_back(source.prefabs.get());
    if (around.scope != nullptr) sets.push_back(around.scope->prefab->set);
    const PrefabDefinition* prefab = require_prefab(
        name, sets,
        {in_.library.prefabs(), around.making != nullptr ? around.making->borrowed : nullptr,
         &source.borrowed},
        report);
    if (prefab == nullptr) return {};
    if (std::ranges::count(sets, prefab->set) == 0) source.spawned_prefabs.insert(name.text);

    Recipe recipe{.definition = prefab->shared(),
                  .level_prefabs = source.prefabs,
                  .scene = this,
                  .home = around.making != nullptr ? around.making->home : 0,
                  .maker = maker};
    if (!sets.empty()) recipe.written_in = sets.back()->shared_from_this();
    recipe.instance.type_place = recipe.instance.name_place = spawner.type_place;
    for (const Property& property : spawner.properties) {
        const bool is_own = type.declared_property(property.name) != nullptr;
        if (is_own && type.is_replayable) refuse_if_parameter(*prefab, spawner, property, report);
        if (is_own || !is_meant_for(*prefab, property)) continue;
        const Parameter* parameter = find_named(prefab->parameters, property.name);
        Property& argument = recipe.instance.properties.emplace_back(property);
        if (parameter != nullptr && parameter->type == Parameter::Type::component)
            make_argument(argument, *parameter, around.scope, report);
    }
    if (!in_.runtime.dispatcher.is_frozen()) try_out(recipe, report);

    // The instances around the spawner may be gone by the time it is used, and so may a
    // playthrough.
    const Where place =
        sets.empty() ? Where() : Where{spawner.type_place.file, spawner.type_place.span};
    recipe.instance.type_place = recipe.instance.name_place = place;
    for (Property& argument : recipe.instance.properties)
        argument.name_place = argument.text_place = place;
    return Prefab(Shared::of(std::move(recipe)));
}

void Spawner::try_out(const Recipe& recipe, Report& report) {
    // Many spawners of a big prefab would multiply. The later ones are checked when they spawn.
    constexpr std::size_t most_tried = 100'000;
    if (spent_.tried >= most_tried) return;
    spent_.tried += recipe.definition->size.components + recipe.definition->size.bytes / 256;
    in_.runtime.dispatcher.ask_for_tidying();
    Source& source =
        in_.library.source(in_.library.source_for(*recipe.definition, nullptr, nullptr, nullptr));
    const Borrowed work(source);
    Expander(work->expansion, in_.options.limits, surroundings(), report)
        .add_instance(recipe.instance, *recipe.definition);
    if (report.errors() == 0) Builder(in_, *work, {source}, report).check_parts();
}

}  // namespace lw::detail
