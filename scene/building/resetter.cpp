#include "resetter.hpp"

#include <algorithm>

namespace lw::detail {

void Resetter::for_each_member(auto visit) {
    for (std::size_t at = root_; at < work_.made.size(); ++at) {
        if (components_.row(work_.made[at]).exists()) visit(at, work_.made[at]);
    }
}

void Resetter::reset(ComponentIndex instance) {
    static const std::function<bool(std::string_view)> any_name = [](std::string_view /*name*/) {
        return true;
    };
    const UnitRow unit = world_.units[components_.row(instance).unit];
    Source& source = in_.library.source(unit.source);
    Report report;
    Builder builder(in_, work_,
                    {.source = source,
                     .home = unit.home,
                     .borrowed = &source.borrowed,
                     .may_be_missing = &any_name,
                     .first_script = components_.row(instance).first_script},
                    report);

    bool is_possible = components_.row(instance).exists() && write_out(instance, report);
    if (is_possible) builder.check_components();
    is_possible = is_possible && report.errors() == 0 && find_parts(instance, report);
    if (is_possible) {
        stop_scripts();
        destroy_spawned();
        // Subscribers may have destroyed more, or taken a name.
        is_possible = components_.row(instance).exists() && find_parts(instance, report);
    }
    // What the old life has emitted is ahead of this in the queue, so the new scripts do not hear
    // it.
    in_.runtime.loader.queue_restart(instance, is_possible);
    if (is_possible) {
        try {
            clear_parts(builder);
            add_destroyed_parts(builder);
            make_objects(builder);
        } catch (...) {
            for_each_member(
                [&](std::size_t /*at*/, ComponentIndex member) { in_.lifecycle.withdraw(member); });
            throw;
        }
        if (report.errors() == 0) add_scripts(builder);
        // A part with no object could not be sent to.
        report.errors() == 0 ? tell_others(builder) : in_.lifecycle.destroy(instance);
    }
    // Warnings were given when the instance was made, so only errors are news.
    if (report.errors() != 0) in_.faults.publish(report);
}

bool Resetter::write_out(ComponentIndex instance, Report& report) {
    work_.expansion.clear();
    work_.port_types.clear();
    root_ = plans_.write_out(instance, work_.expansion);
    if (!in_.spawner.may_make(*work_.expansion.scope_of(root_)->prefab,
                              work_.expansion.components[root_].plan))
        return false;

    // Only the rows that a save holds, so that a restored scene invents the same names.
    Expander::Former former;
    components_.for_each_inside(instance, [&](ComponentIndex part) {
        const ComponentRow& row = components_.row(part);
        if (components_.row(row.instance).exists() &&
            components_.written_type(part) == ComponentPlan::instance)
            former.names.emplace(row.fingerprint, components_.name(part));
    });
    Expander::Surroundings around = in_.spawner.surroundings();
    around.former = &former;
    Expander expander(work_.expansion, in_.options.limits, around, report);
    expander.add_parts(root_);
    world_.counters.nameless_instances = expander.nameless_instances();
    return report.errors() == 0;
}

bool Resetter::find_parts(ComponentIndex instance, Report& report) {
    const std::vector<Expansion::Placed>& placed = work_.expansion.components;
    work_.made.assign(placed.size(), 0);
    work_.made[root_] = instance;
    // The living parts are in the order of the expansion.
    std::size_t at = root_ + 1;
    after_ = components_.row(instance).next_in_unit;
    components_.for_each_inside(instance, [&](ComponentIndex part) {
        const ComponentRow& row = components_.row(part);
        after_ = row.next_in_unit;
        if (!row.exists()) return;
        while (work_.made[placed.at(at).instance] != row.instance ||
               placed[at].position != row.plan)
            ++at;
        work_.made[at++] = part;
    });

    was_destroyed_.assign(placed.size(), false);
    std::size_t count = world_.counters.components;
    for (at = root_; at < placed.size(); ++at) {
        was_destroyed_[at] = work_.made[at] == 0;
        if (!was_destroyed_[at]) continue;
        if (components_.find_symbol(work_.names[at]) != 0)
            report_repeated_name(*placed[at].plan, report);
        if (count++ == in_.options.limits.components)
            report_too_many_components(placed[at].plan->type_place, in_.options.limits, report);
    }
    return report.errors() == 0;
}

void Resetter::stop_scripts() {
    former_scripts_.clear();
    for_each_member([&](std::size_t /*at*/, ComponentIndex member) {
        for (auto script = components_.row(member).scripts; script != 0;
             script = world_.scripts[script].next_of_instance)
            former_scripts_.emplace(world_.scripts[script].order, script);
        in_.lifecycle.stop_scripts(member);
    });
}

/// What those have spawned in turn passes to their makers as they go.
void Resetter::destroy_spawned() {
    // A subscriber may answer each destroy with a spawn, and that is left alone.
    const std::uint64_t last_unit = world_.counters.last_unit;
    for (std::vector<std::pair<std::uint64_t, ComponentIndex>> doomed;; doomed.clear()) {
        for_each_member([&](std::size_t /*at*/, ComponentIndex member) {
            UnitsOfMaker::for_each(
                world_.units, components_.row(member).spawned, [&](UnitIndex unit) {
                    const UnitRow& row = world_.units[unit];
                    if (row.order <= last_unit &&
                        components_.row(row.components).stage == ComponentRow::Stage::alive)
                        doomed.emplace_back(row.order, row.components);
                });
        });
        if (doomed.empty()) return;
        std::ranges::sort(doomed);
        for (const auto& [order, spawned] : doomed) in_.lifecycle.destroy(spawned);
    }
}

void Resetter::clear_parts(Builder& builder) {
    changes_.clear();
    for_each_member([&](std::size_t /*at*/, ComponentIndex member) {
        for (const OutputIndex output : components_.outputs_in_order(member)) {
            if (world_.outputs[output].is_state())
                changes_.push_back({output, world_.outputs[output].last});
        }
    });
    for_each_member([&](std::size_t /*at*/, ComponentIndex member) {
        in_.runtime.dispatcher.silently([&] { in_.objects.release(member); });
        in_.runtime.clock.cancel_alarm(member);
        in_.runtime.groups.remove_members(member);
        in_.library.forget_told(components_, member);
        world_.data.release(std::exchange(components_.edit(member).data, 0));
        builder.clear(member);
    });
}

void Resetter::add_destroyed_parts(Builder& builder) {
    if (std::ranges::count(was_destroyed_, true) == 0) return;
    const ComponentIndex instance = work_.made[root_];
    const UnitIndex unit = components_.row(instance).unit;
    const bool has_id_of_name = world_.units[unit].kind == UnitRow::Kind::level;
    const std::uint64_t salt = ++world_.counters.incarnation;
    // Each gets a new row, and the old ones are taken out of the list.
    std::vector<ComponentIndex> gone;
    components_.for_each_inside(instance, [&](ComponentIndex part) {
        if (!components_.row(part).exists()) gone.push_back(part);
    });
    for (std::size_t at = root_ + 1; at < work_.made.size(); ++at) {
        if (!was_destroyed_[at]) continue;
        const std::uint64_t fingerprint = work_.expansion.fingerprint_of(at);
        work_.made[at] = in_.lifecycle.add_component(
            builder.type(at), work_.names[at],
            components_.next_id(work_.expansion.components[at].plan->name, has_id_of_name),
            salt + fingerprint);
        components_.edit(work_.made[at]).fingerprint = fingerprint;
        components_.edit(work_.made[at]).unit = unit;
        builder.describe(at, work_.made[at], work_.made[work_.expansion.components[at].instance]);
    }
    for (std::size_t at = root_ + 1; at < work_.made.size(); ++at)
        in_.lifecycle.enrol(work_.made[at], unit, work_.made[at - 1]);
    components_.edit(work_.made.back()).next_in_unit = after_;
    // After a restore, the parts of a destroyed instance have left no ages free.
    for (ComponentIndex before = work_.made.back(), next = after_;
         next != 0 && components_.row(next).age <= components_.row(before).age;
         before = std::exchange(next, components_.row(next).next_in_unit))
        components_.edit(next).age = components_.row(before).age + 1;
    for (const ComponentIndex part : gone) in_.lifecycle.retire(part);
    in_.objects.forget_order();
}

void Resetter::make_objects(Builder& builder) {
    for_each_member([&](std::size_t at, ComponentIndex member) {
        builder.set_ports(at, member);
        builder.make_object(at, member, builder.type(at));
    });
    for (const Dispatcher::Change& change : changes_) {
        // No factory gives its payload to a state that a playthrough has declared.
        Value& state = world_.outputs[change.state].last;
        if (state.is_blank()) state = world_.output_details[change.state].first;
    }
    for_each_member([&](std::size_t /*at*/, ComponentIndex member) {
        components_.set_stage(member, ComponentRow::Stage::alive);
    });
}

void Resetter::add_scripts(Builder& builder) {
    builder.resolve_scripts();
    const UnitIndex unit = components_.row(work_.made[root_]).unit;
    std::size_t first_meaning = 0;
    ScriptIndex near = former_scripts_.empty() ? 0 : former_scripts_.begin()->second;
    for (std::size_t number = 0; number < work_.expansion.scripts.size(); ++number) {
        const auto [compiled, instance] = work_.expansion.scripts[number];
        const auto former = former_scripts_.find(
            Scripts::order_of(world_.units[unit],
                              builder.making().first_script + static_cast<std::uint32_t>(number)));
        if (components_.row(work_.made[instance]).exists()) {
            near = builder.add_script(number, first_meaning,
                                      {unit, work_.made[instance], 0,
                                       former != former_scripts_.end() ? former->second : near},
                                      false);
        }
        first_meaning += (*compiled)->link_tokens.size();
    }
}

void Resetter::tell_others(Builder& builder) {
    for (const auto [state, heard] : changes_) {
        if (!heard.is_blank() && world_.outputs[state].last.is_blank())
            in_.runtime.loader.note_emptied(work_.made[root_], state);
    }
    in_.runtime.dispatcher.emit_changes(changes_);
    for_each_member([&](std::size_t at, ComponentIndex member) {
        if (!was_destroyed_[at]) return in_.runtime.groups.tell_again(member, work_.made[root_]);
        in_.runtime.loader.note_arrival(member);
        in_.lifecycle.note_arrival(member);
        builder.trace(at, member);
    });
    for_each_member(
        [&](std::size_t /*at*/, ComponentIndex member) { in_.lifecycle.announce(member); });
}

}  // namespace lw::detail
