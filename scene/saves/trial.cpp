#include "trial.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

namespace lw::detail {

bool Trial::run(Purpose purpose, Report& report) {
    for (const ComponentIndex doomed : draft_.doomed) components_.unlist(doomed);
    if (purpose != Purpose::stream_in) empty_former_units();
    add_components();

    Library& library = in_.build.library;
    std::map<LevelId, std::shared_ptr<Source>> former_levels;
    if (purpose != Purpose::stream_in) {
        for (const auto& [key, level] : library.levels())
            former_levels.emplace(key, library.share()->sources[level.source]);
    }
    for (const auto& [key, source] : former_levels) library.remove_level(key);
    for (UnitDraft& unit : draft_.units) add_unit(unit, former_levels);
    in_.build.objects.forget_order();

    draft_.for_each_member([&](UnitDraft& unit, std::size_t at, const Member& member) {
        if (member.fate >= Member::Fate::remade && !unit.report.has_enough_errors())
            make(unit, at, purpose);
    });
    bool is_good = true;
    for (UnitDraft& unit : draft_.units) {
        is_good &= unit.report.errors() == 0;
        if (unit.report.errors() != 0 || purpose == Purpose::reload)
            report.append(unit.report.take());
    }
    draft_.for_each_member([&](UnitDraft& /*unit*/, std::size_t /*at*/, Member& member) {
        // A factory may have destroyed it.
        if (!components_.row(member.component).exists())
            member = {Member::Fate::gone, member.saved, 0, member.fingerprint};
        if (member.fate >= Member::Fate::remade)
            components_.set_stage(member.component, ComponentRow::Stage::alive);
    });
    return is_good;
}

/// Those that live on leave their units. What the engine has attached, and the image lacks, stays.
void Trial::empty_former_units() {
    World& world = in_.world;
    std::vector<bool> lives_on(world.components.size());
    draft_.for_each_member([&](UnitDraft& /*unit*/, std::size_t /*at*/, const Member& member) {
        lives_on[member.component] = member.component != 0;
    });
    UnitsByAge::for_each(world.units, world.counters.units, [&](UnitIndex unit) {
        const ComponentIndex first = world.units[unit].components;
        if (world.units[unit].kind == UnitRow::Kind::attached && !lives_on[first]) return;
        former_units_.push_back(unit);
        ComponentIndex* end = &(world.units.edit(unit).components = 0);
        for (ComponentIndex next = first; next != 0;) {
            const ComponentIndex component =
                std::exchange(next, components_.row(next).next_in_unit);
            if (lives_on[component]) continue;
            *end = component;
            end = &(components_.edit(component).next_in_unit = 0);
        }
    });
}

void Trial::add_components() {
    const std::uint64_t salt = ++in_.world.counters.incarnation;
    // Those that come back go first, or a newcomer might take one's ID.
    for (const bool is_known : {true, false}) {
        draft_.for_each_member([&](UnitDraft& unit, std::size_t at, Member& member) {
            if (member.fate != Member::Fate::made || (member.saved != nullptr) != is_known) return;
            const std::uint64_t id =
                is_known ? member.saved->id
                         : components_.next_id(unit.expansion().components[at].plan->name,
                                               unit.is_level());
            member.component = in_.build.lifecycle.add_component(unit.builder->type(at),
                                                                 unit.work.names[at], id, salt);
        });
    }
}

void Trial::add_unit(UnitDraft& unit,
                     const std::map<LevelId, std::shared_ptr<Source>>& former_levels) {
    Library& library = in_.build.library;
    if (!unit.is_level() && unit.members.front().component == 0) return;
    if (unit.is_level()) {
        Source& source = *unit.level_source;
        source.files = unit.unit->source;
        if (unit.unit->new_version != nullptr) source.files.become(*unit.unit->new_version);
        if (const auto former = former_levels.find(unit.home); former != former_levels.end())
            inherit(unit, *former->second);
        unit.source = library.add_source(unit.level_source);
    }
    unit.index = in_.build.lifecycle.add_unit(unit.unit->kind, unit.source, unit.home);
    if (unit.is_level()) {
        library.add_level(unit.home, {unit.index, unit.source});
        library.lend_prefabs(unit.home);
    } else {
        in_.build.lifecycle.set_arguments(unit.index, unit.unit->plan);
        const ComponentIndex maker = components_.find_id(unit.unit->maker);
        // A maker is older than what it has made, and so is in its unit already.
        if (maker != 0 && components_.row(maker).unit != 0 && components_.type(maker).ports &&
            maker != unit.members.front().component)
            in_.build.lifecycle.set_maker(unit.index, maker);
    }
    // Queued before the factories run, so that the scripts hear the events that those emit.
    if (unit.is_level() || unit.unit->kind == Unit::Kind::instance)
        in_.runtime.loader.queue_start_up(unit.index, Turn::Kind::resumption);
    enrol_members(unit);
}

void Trial::inherit(UnitDraft& unit, const Source& former) const {
    Source& source = *unit.level_source;
    if (unit.unit->new_version == nullptr) {
        source.watched = former.watched;
        source.may_be_behind = former.may_be_behind;
        source.is_being_saved = former.is_being_saved;
    }
    // A spawner that is kept does not look for its prefab again.
    for (const std::string& name : former.spawned_prefabs)
        find_prefab(name, {}, {in_.build.library.prefabs(), &unit.loans, &source.borrowed});
    source.spawned_prefabs = former.spawned_prefabs;
}

void Trial::enrol_members(UnitDraft& unit) {
    ComponentIndex previous = 0;
    for (std::size_t at = 0; at < unit.members.size(); ++at) {
        const Member& member = unit.members[at];
        if (member.component == 0 && member.saved == nullptr) continue;
        const ComponentIndex component =
            member.component != 0 ? member.component : add_gone(unit, at);
        in_.build.lifecycle.enrol(component, unit.index, std::exchange(previous, component));
        components_.edit(component).fingerprint = member.fingerprint;
        components_.edit(component).scripts = 0;
        if (unit.builder) unit.builder->describe(at, component, unit.instance_of(at));
        if (member.fate == Member::Fate::remade) set_aside(unit, component);
    }
}

ComponentIndex Trial::add_gone(const UnitDraft& unit, std::size_t at) {
    const Symbol type = in_.runtime.texts.intern(unit.expansion().components[at].plan->type);
    const ComponentIndex component = in_.world.free.components.allocate(in_.world.components);
    ComponentRow& row = components_.edit(component);
    row.name = unit.work.names[at];
    row.written_type = type;
    row.instance = unit.instance_of(at);
    row.stage = ComponentRow::Stage::gone;
    return component;
}

void Trial::set_aside(UnitDraft& unit, ComponentIndex component) {
    formers_.emplace_back();
    formers_.back() = {component, std::exchange(components_.edit(component).data, 0),
                       in_.build.objects.take(component)};
    unit.builder->clear(component);
}

void Trial::make(UnitDraft& unit, std::size_t at, Purpose purpose) {
    const Member& member = unit.members[at];
    if (!components_.row(member.component).exists()) return;
    const bool was_made_so = purpose == Purpose::restore && member.saved != nullptr &&
                             member.saved->fingerprint == member.fingerprint;
    const std::function<bool(std::string_view)> may_be_missing = [&](std::string_view name) {
        return was_made_so || (purpose == Purpose::stream_in && member.saved != nullptr) ||
               draft_.gone_names.contains(name);
    };
    const Scoped lenient(unit.builder->making().may_be_missing, &may_be_missing);
    unit.builder->set_ports(at, member.component);
    const auto make_object = [&] {
        unit.builder->make_object(at, member.component, unit.builder->type(at));
    };
    member.saved != nullptr ? in_.dispatcher.silently(make_object) : make_object();
    keep_ids_of_the_gone(unit, at);
}

/// A port whose value names a component that has gone still holds the ID of the last one, and only
/// the image knows that.
void Trial::keep_ids_of_the_gone(const UnitDraft& unit, std::size_t at) {
    const Member& instance = unit.members[at];
    const Expansion::Placed& placed = unit.expansion().components[at];
    if (placed.scope == nullptr || instance.saved == nullptr ||
        instance.saved->fingerprint != instance.fingerprint)
        return;
    const std::vector<SavedState>& states = instance.saved->states;
    for (const Property& first : placed.plan->properties) {
        if (first.form != Property::Form::whole_name || first.text.empty() ||
            components_.find_name_or_id(first.text) != 0)
            continue;
        const auto saved = std::ranges::find(states, first.name, &SavedState::name);
        if (saved != states.end() && saved->first.is_id()) {
            in_.world
                .outputs[components_.existing_output(instance.component,
                                                     in_.runtime.texts.find(first.name))]
                .last = saved->first;
        }
    }
}

void Trial::take_back() {
    in_.dispatcher.frozenly([&] {
        for (Former& former : formers_) {
            in_.build.objects.release(former.component);
            in_.build.objects.put(former.component, std::move(former.object));
        }
    });
    formers_.clear();
}

void Trial::confirm(Purpose purpose) {
    for (Former& former : std::exchange(formers_, {})) {
        in_.build.objects.release(former.object);
        in_.world.data.release(former.data);
    }
    draft_.for_each_member([&](UnitDraft& /*unit*/, std::size_t /*at*/, const Member& member) {
        if (member.fate != Member::Fate::made || !components_.row(member.component).exists())
            return;
        const auto note_arrival = [&] { in_.build.lifecycle.note_arrival(member.component); };
        // A port that follows its name has not lost it.
        purpose == Purpose::stream_in&& member.saved != nullptr
            ? in_.dispatcher.silently(note_arrival)
            : note_arrival();
    });
}

}  // namespace lw::detail
