#include <algorithm>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>

#include "attached_across.hpp"
#include "snapshots.hpp"

// Going back to a snapshot. The world is copied; what takes work is the engine's objects, which are
// released and made again for the components that go and come back.

namespace lw::detail {

bool Snapshots::return_values_to(const SnapshotData& data, World::Changes changes) {
    Runtime& runtime = in_.runtime;
    if (data.hooked != 0 || !data.posts.empty() || !in_.mailbox.is_empty() ||
        !in_.observers.empty() || in_.dispatcher.deliverer().is_traced() ||
        data.ended_subscriptions != runtime.subscriptions.ended_count() ||
        !has_structure_of(data) || !in_.build.objects.with_roll_back_hooks().empty())
        return false;
    in_.world.copy_values_from(data.world);
    in_.world.apply(changes);
    runtime.clock.forget_causes();
    runtime.wave.plan().begin_era();
    return true;
}

bool Snapshots::return_to(SnapshotData& data, Attached* attached, bool calls_hooks,
                          World::Changes changes) {
    Runtime& runtime = in_.runtime;
    const World& then = data.world;
    Tracer* tracer = in_.dispatcher.deliverer().tracer();
    if (tracer != nullptr)
        runtime.scripts.for_each([&](ScriptIndex script) { tracer->note_script_removal(script); });

    in_.dispatcher.frozenly([&] {
        tell_of_leavers(then, attached != nullptr);
        release_objects(then, attached != nullptr);
        // A destructor may have destroyed what it had attached.
        release_objects(then, attached != nullptr);
    });
    if (attached != nullptr) attached->take_out();
    find_changes(then);

    in_.dispatcher.abandon();
    in_.build.lifecycle.abandon();
    in_.world.copy_from(then);
    in_.world.apply(changes);
    in_.build.library.go_back_to(data.library);
    runtime.clock.forget_causes();
    runtime.wave.plan().begin_era();
    if (!changes_.empty()) in_.build.objects.forget_order();
    for (const Change& change : changes_) in_.components.adopt(change.component);
    std::ranges::sort(changes_, {},
                      [&](const Change& change) { return in_.components.age(change.component); });
    if (tracer != nullptr) trace_wiring();

    runtime.subscriptions.begin_rollback();
    if (attached != nullptr) attached->put_back();
    bool is_whole = make_objects_again();
    tell_of_returners();
    // Factories and subscribers write to plain data as if all were new.
    if (!changes_.empty()) {
        in_.world.data.copy_from(then.data);
        World::apply_to_data(changes, in_.world.data);
    }
    if (attached != nullptr) attached->join_groups();
    if (attached != nullptr || calls_hooks) put_back_posts(in_, data.posts);
    if (calls_hooks) is_whole &= call_hooks(data);
    runtime.subscriptions.drop_ended(data.ended_subscriptions);
    return is_whole;
}

void Snapshots::tell_of_leavers(const World& then, bool keeps_attached) {
    components_.clear();
    in_.world.components.for_each_change(then.components, [&](ComponentIndex component) {
        const ComponentRow& now = in_.world.components.or_none(component);
        const bool leaves = now.exists() &&
                            !is_same_component(now, then.components.or_none(component)) &&
                            !(now.is_attached && keeps_attached);
        if (leaves && now.is_announced) components_.push_back(component);
    });
    // Oldest first, but an instance's parts before it, as when it is destroyed.
    const auto depth = [&](ComponentIndex component) {
        int count = 0;
        while ((component = in_.components.row(component).instance) != 0) ++count;
        return count;
    };
    std::ranges::sort(components_, {}, [&](ComponentIndex component) {
        const auto [unit, age] = in_.components.age(component);
        return std::tuple(unit, -depth(component), age);
    });
    for (const ComponentIndex component : components_)
        in_.components.edit(component).stage = ComponentRow::Stage::being_destroyed;
    for (const ComponentIndex component : components_) {
        if (Tracer* tracer = in_.dispatcher.deliverer().tracer()) tracer->note_removal(component);
        in_.build.lifecycle.removals(in_.components.handle(component));
    }
}

void Snapshots::release_objects(const World& then, bool keeps_attached) {
    const auto for_each_outdated = [&](auto visit) {
        in_.world.components.for_each_change(then.components, [&](ComponentIndex component) {
            const ComponentRow& now = in_.world.components.or_none(component);
            const ComponentRow& former = then.components.or_none(component);
            if (now.exists() && now.is_attached && keeps_attached) return;
            if (!former.exists() || in_.build.objects.stamp(component) != former.object_stamp)
                visit(component, now, former);
        });
    };
    // All handles go stale first, as they do before any other destructor runs.
    for_each_outdated(
        [&](ComponentIndex component, const ComponentRow& now, const ComponentRow& former) {
            if (now.exists() && !is_same_component(now, former)) in_.components.remove(component);
        });
    for_each_outdated(
        [&](ComponentIndex component, const ComponentRow& /*now*/, const ComponentRow& /*former*/) {
            in_.build.objects.release(component);
        });
}

void Snapshots::find_changes(const World& then) {
    changes_.clear();
    in_.world.components.for_each_change(then.components, [&](ComponentIndex component) {
        const ComponentRow& now = in_.world.components.or_none(component);
        const ComponentRow& former = then.components.or_none(component);
        if (!former.exists()) return;
        const bool is_same = is_same_component(now, former);
        const bool needs_object = in_.build.objects.stamp(component) != former.object_stamp;
        // A restore that has failed may have taken its name, or given it another age.
        const bool has_moved =
            in_.components.find_symbol(former.id_symbol) != component || now.unit != former.unit;
        if (!is_same || needs_object || has_moved) {
            changes_.push_back({component, !is_same && !(former.is_attached && needs_object),
                                needs_object && !former.is_attached});
        }
    });
}

bool Snapshots::make_objects_again() {
    static const std::function<bool(std::string_view)> any_name = [](std::string_view /*name*/) {
        return true;
    };
    Objects& objects = in_.build.objects;
    Report report;
    in_.dispatcher.frozenly([&] {
        for (const Change& change : changes_) {
            if (!change.needs_object) continue;
            const TypeRecord& type = in_.build.types.of(change.component);
            objects.begin(change.component);
            if (!type.factory) continue;
            const UnitRow& unit = in_.world.units[in_.components.row(change.component).unit];
            Source& source = in_.build.library.source(unit.source);
            work_.expansion.clear();
            Builder(in_.build, work_, {source, unit.home, &source.borrowed, &any_name}, report)
                .make_object(in_.plans.write_out(change.component, work_.expansion),
                             change.component, type);
        }
    });
    if (report.errors() == 0) return true;
    // Its handlers could not be called.
    for (const Change& change : changes_) {
        if (change.needs_object && !objects.is_whole(change.component))
            in_.build.lifecycle.withdraw(change.component);
    }
    in_.build.faults.publish(report);
    return false;
}

void Snapshots::tell_of_returners() {
    if (std::ranges::none_of(changes_, &Change::is_told)) return;
    in_.dispatcher.frozenly([&] {
        for (const Change& change : changes_) {
            if (!change.is_told || !in_.components.row(change.component).exists()) continue;
            in_.observers.tell(&SceneObserver::made, change.component);
            in_.build.lifecycle.spawns(in_.components.handle(change.component));
        }
    });
}

bool Snapshots::call_hooks(SnapshotData& data) {
    bool is_whole = true;
    in_.dispatcher.silently_but_for_work([&] {
        for (auto& [component, fields] : std::span(data.fields).first(data.hooked)) {
            if (component != 0 && in_.components.row(component).object_stamp ==
                                      data.world.components[component].object_stamp)
                is_whole &= restore_fields(in_, component, fields);
        }
    });
    const std::span<const ComponentIndex> hooked = in_.build.objects.with_roll_back_hooks();
    components_.assign(hooked.begin(), hooked.end());
    in_.dispatcher.frozenly([&] {
        for (const ComponentIndex component : components_) {
            if (!in_.build.objects.is_whole(component)) continue;
            in_.build.faults.guarded("`on_roll_back`", [&] {
                in_.build.types.of(component).on_roll_back(in_.components.recipient(component));
            });
        }
    });
    return is_whole;
}

void Snapshots::trace_wiring() {
    Tracer& tracer = *in_.dispatcher.deliverer().tracer();
    tracer.note({Trace::Kind::restore});
    for (const Change& change : changes_) {
        if (!change.is_told) continue;
        Event event{.kind = Trace::Kind::component,
                    .component = change.component,
                    .detail = std::string(in_.components.written_type(change.component))};
        work_.expansion.clear();
        if (in_.plans.has_plan(change.component)) {
            const std::size_t place = in_.plans.write_out(change.component, work_.expansion);
            const Expansion::Placed& placed = work_.expansion.components[place];
            if (placed.scope != nullptr) event.detail = placed.scope->prefab->name;
            event.where = placed.plan->type_place;
        }
        tracer.note(std::move(event));
    }
    in_.runtime.scripts.for_each([&](ScriptIndex script) { tracer.declare_with_links(script); });
}

}  // namespace lw::detail
