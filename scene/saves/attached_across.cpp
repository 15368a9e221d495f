#include "attached_across.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace lw::detail {

void Snapshots::Attached::for_each_newcomer(auto visit) const {
    in_.world.components.for_each_change(then_.components, [&](ComponentIndex component) {
        const ComponentRow& now = in_.world.components.or_none(component);
        if (now.exists() && now.is_attached &&
            !is_same_component(now, then_.components.or_none(component)))
            visit(component, now);
    });
}

ComponentIndex Snapshots::Attached::find_usurper() const {
    ComponentIndex usurper = 0;
    for_each_newcomer([&](ComponentIndex component, const ComponentRow& now) {
        const ComponentRow& former = then_.components[then_.names.or_none(now.name).component];
        if (former.exists() && !former.is_attached) usurper = component;
    });
    return usurper;
}

void Snapshots::Attached::take_out() {
    for_each_newcomer([&](ComponentIndex component, const ComponentRow& now) {
        newcomers_.push_back({component,
                              now,
                              in_.components.handle(component),
                              in_.components.age(component).first,
                              {},
                              {},
                              in_.runtime.subscriptions.take_along(component),
                              {}});
        in_.components.for_each_output(component, [&](OutputIndex output) {
            const OutputDetails& details = in_.world.output_details[output];
            if (in_.world.outputs[output].is_state()) {
                newcomers_.back().states.push_back({details.name, in_.world.outputs[output].last,
                                                    details.first,
                                                    in_.world.outputs[output].is_played()});
            }
        });
    });
    std::vector<Pending> pending;
    if (std::ranges::any_of(newcomers_, [&](const Newcomer& newcomer) {
            return in_.runtime.clock.has_alarm(newcomer.index);
        }))
        in_.runtime.clock.list_pending(pending);
    for (const auto& [countdown, due] : pending) {
        const auto found = std::ranges::lower_bound(newcomers_, due.alarm_of, {}, &Newcomer::index);
        if (found != newcomers_.end() && found->index == due.alarm_of)
            found->alarm = countdown.remaining;
    }
    for (Newcomer& newcomer : newcomers_) {
        newcomer.object = in_.build.objects.take(newcomer.index);
        in_.components.remove(newcomer.index);
    }
    std::ranges::sort(newcomers_, {}, &Newcomer::order);
    in_.world.components.for_each_change(then_.components, [&](ComponentIndex component) {
        const ComponentRow& former = then_.components.or_none(component);
        if (former.exists() && former.is_attached &&
            in_.build.objects.stamp(component) != former.object_stamp)
            lost_.push_back(component);
    });
}

void Snapshots::Attached::put_back() {
    Objects& objects = in_.build.objects;
    std::erase_if(newcomers_, [&](Newcomer& newcomer) {
        const ComponentIndex same = in_.components.find_symbol(
            newcomer.row.name != 0 ? newcomer.row.name : newcomer.row.id_symbol);
        const ComponentRow& former = in_.components.row(same);
        const bool is_itself = former.name != 0 || former.generation == newcomer.row.generation;
        if (!former.is_attached || former.type != newcomer.row.type || !is_itself ||
            objects.has_object(same))
            return false;
        newcomer.object.slot.stamp = former.object_stamp;
        objects.put(same, std::move(newcomer.object));
        in_.components.forward(newcomer.handle, same);

        return true;
    });
    for (const ComponentIndex component : lost_) {
        if (objects.has_object(component)) continue;
        in_.build.faults.report(
            code::lost_from_save,
            fmt::format("the snapshot has {}, which the engine has not attached",
                        in_.components.spelling(component)));
        in_.build.lifecycle.withdraw(component);
    }
    for (Newcomer& newcomer : newcomers_) add_again(newcomer);
    in_.components.skip_kept_serials();
}

void Snapshots::Attached::add_again(Newcomer& newcomer) {
    Components& components = in_.components;
    Lifecycle& lifecycle = in_.build.lifecycle;
    // A small object lies in its recipient, and the engine may have a pointer to it.
    in_.world.free.components.prefer(in_.world.components, newcomer.index);
    const UnitIndex unit = lifecycle.add_unit(UnitRow::Kind::attached, 0, 0);
    const ComponentIndex component =
        lifecycle.add_component(*newcomer.object.slot.type, newcomer.row.name, newcomer.row.id, 0);
    lifecycle.enrol(component, unit, 0);
    components.set_generation(component, newcomer.row.generation);
    components.forward(newcomer.handle, component);
    ComponentRow& row = components.edit(component);
    row.fingerprint = newcomer.row.fingerprint;
    row.object_stamp = newcomer.row.object_stamp;
    row.is_attached = row.is_announced = true;
    in_.build.objects.put(component, std::move(newcomer.object));
    components.set_stage(component, ComponentRow::Stage::alive);
    for (const State& state : newcomer.states) {
        const OutputIndex output = components.find_output(component, state.name);
        components.make_state(output);
        in_.world.outputs[output].last = state.last;
        in_.world.outputs[output].set_played(state.is_played);
        in_.world.output_details.edit(output).first = state.first;
    }
    if (newcomer.alarm) in_.runtime.clock.set_alarm(component, *newcomer.alarm);
    in_.runtime.subscriptions.put_back(component, newcomer.subscriptions);

    in_.runtime.loader.queue_start_up(unit);
    in_.runtime.loader.note_arrival(component);
    lifecycle.note_arrival(component);
    newcomer.index = component;
}

void Snapshots::Attached::join_groups() {
    for (const Newcomer& newcomer : newcomers_) {
        if (in_.components.row(newcomer.index).exists()) in_.group_patterns.admit(newcomer.index);
    }
}

}  // namespace lw::detail
