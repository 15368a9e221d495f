#include "lifecycle.hpp"

#include <ranges>

#include <algorithm>
#include <utility>

namespace lw::detail {

UnitIndex Lifecycle::add_unit(UnitRow::Kind kind, std::uint32_t source, LevelId home) {
    if (ended_.capacity() <= world_.units.size())
        ended_.reserve(2 * std::size_t{world_.units.size()});
    const UnitIndex unit = world_.free.units.allocate(world_.units);
    UnitRow& added = world_.units.edit(unit);
    added.order = ++world_.counters.last_unit;
    added.kind = kind;
    added.source = source;
    added.home = home;
    ++world_.source_uses.edit(source);
    UnitsByAge::push_back(world_.units, world_.counters.units, unit);
    if (kind != UnitRow::Kind::level && home != 0) added.home_unit = library_.unit_of(home);
    if (added.home_unit != 0)
        UnitsInHome::push_back(world_.units, world_.units.edit(added.home_unit).spawned, unit);
    return unit;
}

void Lifecycle::set_maker(UnitIndex unit, ComponentIndex instance) {
    if (const ComponentIndex former = std::exchange(world_.units.edit(unit).maker, instance))
        UnitsOfMaker::remove(world_.units, components_.edit(former).spawned, unit);
    if (instance != 0)
        UnitsOfMaker::push_back(world_.units, components_.edit(instance).spawned, unit);
}

/// What an instance has spawned outlives it, and then belongs to whatever it belonged to.
void Lifecycle::pass_on_spawned(ComponentIndex instance) {
    ComponentIndex heir = components_.row(instance).instance;
    while (heir != 0 && !components_.row(heir).exists()) heir = components_.row(heir).instance;
    if (heir == 0) heir = world_.units[components_.row(instance).unit].maker;
    while (const UnitIndex unit = components_.row(instance).spawned) set_maker(unit, heir);
}

void Lifecycle::set_arguments(UnitIndex unit, const ComponentPlan& plan) {
    world_.units.edit(unit).placed = plan.type_place.span;
    if (plan.properties.empty()) return;
    std::uint32_t next = world_.free.arguments.allocate(world_.arguments, plan.properties.size());
    world_.units.edit(unit).arguments = next;
    world_.units.edit(unit).argument_count = static_cast<std::uint32_t>(plan.properties.size());
    for (const Property& property : plan.properties) {
        const Argument argument{static_cast<std::uint32_t>(property.form),
                                property.text_place.file != nullptr ? 1U : 0U,
                                runtime_.texts.intern(property.name),
                                runtime_.texts.intern(property.text)};
        world_.arguments.edit(next++) = argument;
    }
}

ComponentIndex Lifecycle::add_component(const TypeRecord& type, Symbol name, std::uint64_t id,
                                        std::uint64_t salt) {
    if (removed_.capacity() <= world_.components.size())
        removed_.reserve(world_.components.size() + world_.components.size() / 2 + 8);
    return components_.add(type, name, id, salt);
}

void Lifecycle::enrol(ComponentIndex component, UnitIndex unit, ComponentIndex previous) {
    ComponentRow& row = components_.edit(component);
    row.unit = unit;
    row.next_in_unit = 0;
    row.age = previous != 0 ? components_.row(previous).age + 1 : 1;
    (previous != 0 ? components_.edit(previous).next_in_unit : world_.units.edit(unit).components) =
        component;
}

void Lifecycle::note_arrival(ComponentIndex newcomer) {
    ports_.clear();
    runtime_.subscriptions.note_arrival(newcomer, ports_);
    // A restore brings the ports' values back by itself.
    if (runtime_.dispatcher.is_silent()) return;
    // In an order that a restore keeps.
    std::ranges::sort(ports_, {}, [&](OutputIndex port) {
        return std::pair(components_.row(components_.owner(port)).id, port);
    });
    for (const OutputIndex port : ports_) follow_with_port(port, newcomer);
}

void Lifecycle::follow_with_port(OutputIndex port, ComponentIndex newcomer) {
    const ComponentRow& instance = components_.row(components_.owner(port));
    const Value id = components_.id(newcomer);
    // A port that has been sent something else keeps that.
    if (!instance.exists() ||
        std::exchange(world_.output_details.edit(port).first, id) != world_.outputs[port].last)
        return;
    // A level that comes back has the same IDs, and links that were made from one must be made
    // again. An instance that has come with the newcomer has made none yet.
    components_.set_must_resend(port, instance.is_announced);
    const bool is_played = world_.outputs[port].is_played();
    runtime_.dispatcher.emit(port, id);
    world_.outputs[port].set_played(is_played);
}

void Lifecycle::announce(ComponentIndex component) {
    if (components_.row(component).is_announced) return;
    components_.edit(component).is_announced = true;
    observers_.tell(&SceneObserver::made, component);
    patterns_.admit(component);
    spawns(components_.handle(component));
}

void Lifecycle::announce_return(ComponentIndex component) {
    const Scoped streaming(streaming_, component);
    announce(component);
}

void Lifecycle::destroy(ComponentIndex component) {
    if (!components_.row(component).exists()) return;
    runtime_.dispatcher.run([&] {
        if (components_.row(component).stage == ComponentRow::Stage::being_built) {
            return runtime_.dispatcher.deliverer().report(
                code::misuse, components_.spelling(component) +
                                  " cannot be destroyed while its level is being made");
        }
        // A subscriber to spawns may destroy a component whose turn has not come yet.
        announce(component);
        if (components_.row(component).stage != ComponentRow::Stage::alive) return;
        components_.edit(component).stage = ComponentRow::Stage::being_destroyed;
        try {
            tell_of_end(component);
            runtime_.linker.prepare_cut();
        } catch (...) {
            // Memory has run out. It goes all the same, or it would be neither here nor gone.
            components_.for_each_inside(component, [&](ComponentIndex part) { discard(part); });
            discard(component);
            throw;
        }
        discard(component);
    });
}

void Lifecycle::withdraw(ComponentIndex component) {
    runtime_.groups.leave_all(component);
    runtime_.linker.prepare_cut();
    discard(component);
}

void Lifecycle::tell_of_end(ComponentIndex component) {
    if (Tracer* tracer = runtime_.dispatcher.deliverer().tracer()) tracer->note_removal(component);
    if (components_.type(component).ports) {
        stop_scripts(component);
        components_.for_each_inside(component, [&](ComponentIndex part) { stop_scripts(part); });
        components_.for_each_inside(component, [&](ComponentIndex part) {
            if (components_.row(part).instance == component) destroy(part);
        });
    }
    // In a restore, what streamed-out levels have told whom comes from the save.
    if (!runtime_.dispatcher.is_silent()) library_.forget_told(components_, component);
    runtime_.groups.leave_all(component);
    removals(components_.handle(component));
}

void Lifecycle::stop_scripts(ComponentIndex instance) {
    while (const ScriptIndex script = components_.row(instance).scripts) {
        components_.edit(instance).scripts = world_.scripts[script].next_of_instance;
        runtime_.loader.remove_script(script);
    }
}

void Lifecycle::discard(ComponentIndex component) {
    if (!components_.row(component).exists()) return;
    runtime_.dispatcher.ask_for_tidying();
    stop_scripts(component);
    runtime_.linker.cut_pipes(component);
    runtime_.clock.cancel_alarm(component);
    if (components_.row(component).spawned != 0) pass_on_spawned(component);
    components_.remove(component);
    removed_.push_back(component);
    const ComponentRow& row = components_.row(component);
    if (row.instance == 0 && world_.units[row.unit].kind != UnitRow::Kind::level)
        end_unit(row.unit);
}

void Lifecycle::unload(LevelId level) {
    const UnitIndex unit = library_.unit_of(level);
    if (unit == 0) return;
    runtime_.dispatcher.run([&] {
        library_.remove_level(level);
        try {
            runtime_.scripts.for_each_in(
                unit, [&](ScriptIndex script) { runtime_.loader.remove_script(script); });
            while (const UnitIndex spawned = world_.units[unit].spawned) {
                UnitsInHome::remove(world_.units, world_.units.edit(unit).spawned, spawned);
                world_.units.edit(spawned).home_unit = 0;
                destroy(world_.units[spawned].components);
            }
            for (auto next = world_.units[unit].components; next != 0;
                 next = components_.row(next).next_in_unit) {
                destroy(next);
                // One that a reset is making again cannot be destroyed, but is in groups.
                if (components_.row(next).stage == ComponentRow::Stage::being_built)
                    runtime_.groups.leave_all(next);
            }
        } catch (...) {
            end_unit(unit);
            throw;
        }
        end_unit(unit);
    });
}

std::vector<UnitIndex> Lifecycle::units_of(LevelId level) const {
    std::vector<UnitIndex> units{library_.unit_of(level)};
    UnitsInHome::for_each(world_.units, world_.units[units.front()].spawned,
                          [&](UnitIndex unit) { units.push_back(unit); });
    return units;
}

void Lifecycle::stream_out(LevelId level, std::uint32_t tag) {
    const UnitIndex unit = library_.unit_of(level);
    std::vector<ComponentIndex> leaving;
    for (const UnitIndex own : units_of(level)) {
        for (auto next = world_.units[own].components; next != 0;
             next = components_.row(next).next_in_unit) {
            if (components_.row(next).exists()) leaving.push_back(next);
        }
        runtime_.scripts.for_each_in(
            own, [&](ScriptIndex script) { runtime_.loader.remove_script(script); });
    }
    library_.remove_level(level);
    // All are gone before any subscriber is called, which so cannot change what has been kept.
    for (const ComponentIndex component : leaving) {
        runtime_.groups.go_away(component, tag, [&](ComponentIndex group) {
            return patterns_.is_meant(group, component);
        });
        runtime_.linker.mark_pipes_away(component);
        components_.edit(component).stage = ComponentRow::Stage::being_destroyed;
    }
    const auto finish = [&] {
        for (const ComponentIndex component : leaving) discard(component);
        end_unit(unit);
    };
    try {
        // Parts come before their instance, as when it is destroyed.
        for (const ComponentIndex component : std::views::reverse(leaving)) {
            if (Tracer* tracer = runtime_.dispatcher.deliverer().tracer())
                tracer->note_removal(component);
            const Scoped streaming(streaming_, component);
            removals(components_.handle(component));
            runtime_.linker.prepare_cut();
            discard(component);
        }
    } catch (...) {
        finish();
        throw;
    }
    finish();
}

void Lifecycle::give_up_level(LevelId level, UnitIndex unit) {
    for (auto next = world_.units[unit].components; next != 0;
         next = components_.row(next).next_in_unit) {
        if (!components_.row(next).is_announced) discard(next);
    }
    try {
        unload(level);
    } catch (const std::bad_alloc&) {
        // The caller is about to report why the level has failed.
        end_unit(unit);
    }
    end_unit(unit);
}

void Lifecycle::end_unit(UnitIndex unit) {
    if (std::exchange(world_.units.edit(unit).is_removed, true)) return;
    ended_.push_back(unit);
    runtime_.dispatcher.ask_for_tidying();
    if (const UnitIndex home = std::exchange(world_.units.edit(unit).home_unit, 0))
        UnitsInHome::remove(world_.units, world_.units.edit(home).spawned, unit);
    while (const UnitIndex spawned = world_.units[unit].spawned) end_unit(spawned);
    runtime_.scripts.for_each_in(
        unit, [&](ScriptIndex script) { runtime_.loader.remove_script(script); });
    for (auto next = world_.units[unit].components; next != 0;
         next = components_.row(next).next_in_unit) {
        // One whose subscribers are hearing of its end is discarded when they have.
        if (components_.row(next).stage != ComponentRow::Stage::being_destroyed) discard(next);
    }
    if (world_.units[unit].maker != 0) set_maker(unit, 0);
}

void Lifecycle::tidy() {
    // Destructors and subscribers may destroy more. That waits for the next round, when what those
    // components have emitted has arrived.
    const auto removed = std::ssize(removed_);
    const auto ended = std::ssize(ended_);
    for (std::ptrdiff_t at = 0; at < removed; ++at) runtime_.linker.cut_listeners(removed_[at]);
    for (std::ptrdiff_t at = 0; at < removed; ++at) {
        const ComponentIndex component = removed_[at];
        if (components_.row(component).stage != ComponentRow::Stage::removed) continue;
        observers_.tell(&SceneObserver::freed, components_.handle(component));
        objects_.release(component);
        runtime_.subscriptions.forget(component);
        runtime_.groups.forget(component);
        runtime_.wave.plan().forget_outputs(component);
        if (components_.row(component).is_attached)
            components_.stop_forwarding(components_.handle(component));
        components_.free_channels(component);
    }
    removed_.erase(removed_.begin(), removed_.begin() + removed);
    for (; !retired_.empty(); retired_.pop_back())
        world_.free.components.release(world_.components, retired_.back());
    for (std::ptrdiff_t at = 0; at < ended; ++at) free_unit(ended_[at]);
    ended_.erase(ended_.begin(), ended_.begin() + ended);
}

void Lifecycle::free_unit(UnitIndex unit) {
    const UnitRow row = world_.units[unit];
    for (ComponentIndex next = row.components; next != 0;) {
        world_.free.components.release(world_.components,
                                       std::exchange(next, components_.row(next).next_in_unit));
    }
    if (row.argument_count != 0)
        world_.free.arguments.release(world_.arguments, row.arguments, row.argument_count);
    --world_.source_uses.edit(row.source);
    UnitsByAge::remove(world_.units, world_.counters.units, unit);
    world_.free.units.release(world_.units, unit);
}

void Lifecycle::abandon() {
    removed_.clear();
    ended_.clear();
    retired_.clear();
}

void Lifecycle::close() {
    // All handles go stale first, and the scene stays busy for good, so whatever a destructor asks
    // of it has no effect.
    runtime_.dispatcher.stop();
    is_closed_ = true;
    components_.for_each([&](ComponentIndex component) {
        components_.remove(component);
        removed_.push_back(component);
    });
    for (; !removed_.empty(); removed_.pop_back()) objects_.release(removed_.back());
}

}  // namespace lw::detail
