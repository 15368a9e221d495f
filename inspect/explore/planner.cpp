#include "planner.hpp"

#include <algorithm>

#include "liveness.hpp"

// No index goes into the structure's fingerprint, since the same state may have other rows when it
// is reached another way.

namespace lw::detail::explore {

Planner::Planner(SceneCore& scene, Survey& survey)
    : scene_(scene),
      world_(scene.runtime.world),
      components_(scene.runtime.components),
      survey_(survey),
      arrivals_(scene.lifecycle.spawns.connect([this](Component newcomer) {
          const ComponentIndex component = components_.find(newcomer);
          if (is_numbered(component)) numbered_.insert(components_.row(component).id);
      })) {}

void Planner::remember(const std::shared_ptr<const KeptLevel>& kept, KeptSummary summary) {
    if (kept_.size() >= most_kept_) {
        std::erase_if(kept_, [](const auto& known) { return known.first.expired(); });
        most_kept_ = 2 * kept_.size() + 16;
    }
    kept_.emplace(kept, std::move(summary));
}

bool Planner::is_numbered(ComponentIndex component) const {
    const std::string_view name = components_.name(component);
    return name.empty() || name.find('#') != std::string_view::npos ||
           world_.units[components_.row(component).unit].kind != UnitRow::Kind::level;
}

std::uint64_t Planner::hash_of_level(LevelId level) const {
    return level != 0 ? Texts::hash_of(scene_.library.source_of(level).files.path) : 0;
}

Plan Planner::make(LevelId only) {
    plan_ = {};
    only_ = only;
    keeps_numbers_ = survey_.matters({Item::Kind::spawn_numbers});

    words_.clear();
    left_out_.clear();
    if (keeps_numbers_) add(world_.counters.nameless_instances, world_.counters.serial);
    UnitsByAge::for_each(world_.units, world_.counters.units, [&](UnitIndex unit) {
        if (!world_.units[unit].is_removed && (only == 0 || world_.units[unit].home == only))
            add_unit(unit);
    });
    // That there are any still counts, so that the search sees what a later group makes of them.
    std::ranges::sort(left_out_);
    words_.insert(words_.end(), left_out_.begin(), std::unique(left_out_.begin(), left_out_.end()));
    if (only == 0) add_kept_levels();
    plan_.structure = wide_hash(words_);
    return std::move(plan_);
}

const Planner::Nodes& Planner::nodes_of(ScriptIndex script) {
    const auto [known, is_new] = nodes_.try_emplace(survey_.study_script(script));
    Nodes& nodes = known->second;
    if (!is_new) return nodes;
    const NodeRef first = scene_.runtime.scripts.at(script, 0);
    const Key key = survey_.key_of_script(script);
    std::vector<bool> matters(first.program->nodes.size());
    for (std::uint32_t node = 0; node < matters.size(); ++node)
        matters[node] = survey_.matters({Item::Kind::node, key, node});
    nodes.is_live = find_live_cells(first, matters);
    for (std::uint32_t node = 0; node < matters.size(); ++node) {
        if (matters[node] || nodes.is_live[node]) nodes.all.push_back(node);
    }
    return nodes;
}

void Planner::add_unit(UnitIndex unit) {
    const UnitRow& row = world_.units[unit];
    const bool is_level = row.kind == UnitRow::Kind::level;
    const std::string_view name = components_.name(row.components);
    bool matters =
        is_level || keeps_numbers_ || (!name.empty() && name.find('#') == std::string_view::npos);
    parts_.clear();
    for (ComponentIndex next = row.components; next != 0;
         next = components_.row(next).next_in_unit) {
        if (!components_.row(next).exists()) continue;
        const Key key = survey_.key_of(next);
        parts_.push_back({next, key, survey_.study(next, key)});

        matters = matters || survey_.matters({Item::Kind::existence, key});
    }
    scripts_.clear();
    scene_.runtime.scripts.for_each_in(unit, [&](ScriptIndex script) {
        matters |= !scripts_.emplace_back(script, &nodes_of(script)).second->all.empty();
    });
    if (!matters) {
        for (const Part& part : parts_) {
            plan_.aliases[components_.row(part.component).id] = {part.key, true};
            left_out_.push_back(part.key);
        }
        return;
    }

    const std::uint64_t tag = is_level ? hash_of_level(row.home) : ++plan_.spawns;
    add(tag, parts_.size(), scripts_.size());
    if (!is_level) add_origin(row);

    std::uint64_t place = 0;
    for (const Part& part : parts_) {
        const std::uint64_t id = components_.row(part.component).id;
        if (needs_alias(id)) plan_.aliases[id] = {mix_hash(tag, ++place), false};
        add_part(part);
    }
    for (const auto& [script, nodes] : scripts_) {
        add(survey_.key_of_script(script));
        const NodeRef first = scene_.runtime.scripts.at(script, 0);
        for (const std::uint32_t node : nodes->all) add_node(first.at(node), nodes->is_live[node]);
    }
}

void Planner::add_origin(const UnitRow& unit) {
    const Source& source = scene_.library.source(unit.source);
    if (source.definition != nullptr) {
        add(Texts::hash_of(source.definition->name),
            Texts::hash_of(source.definition->set->level_path()));
    }
    add(hash_of_level(unit.home), unit.argument_count);
    add_id(components_.row(unit.maker).id);
    const Texts& texts = components_.texts();
    for (std::uint32_t at = 0; at < unit.argument_count; ++at) {
        const Argument& argument = world_.arguments[unit.arguments + at];
        const ComponentIndex named = components_.find_name_or_id(texts.text(argument.text));
        add(texts.hash(argument.name));
        const bool is_numbered_id = named != 0 && needs_alias(components_.row(named).id);
        is_numbered_id ? add_id(components_.row(named).id) : add(texts.hash(argument.text));
    }
}

void Planner::add_part(const Part& part) {
    const ComponentRow& row = components_.row(part.component);
    add(part.key, row.plan, components_.texts().hash(row.written_type),
        keeps_numbers_ ? row.id : 0);
    if ((row.groups | row.members) != 0) add_memberships(part.component);
    if (!survey_.matters({Item::Kind::existence, part.key})) return;
    add_states(part);
    add_listeners({Subscription::Kind::events, part.component});
    if (!survey_.matters({Item::Kind::core, part.key})) return;
    const TypeRecord& type = scene_.types.of(part.component);
    if (type.on_save) plan_.with_fields.push_back(part.component);
    if (type.alarm) plan_.alarms.emplace(part.component, 2 * plan_.alarms.size());
}

void Planner::add_states(const Part& part) {
    const bool is_whole = survey_.matters({Item::Kind::core, part.key});
    states_.clear();
    components_.for_each_output(part.component, [&](OutputIndex output) {
        const OutputDetails& details = world_.output_details[output];
        const std::uint64_t name = components_.texts().hash(details.name);
        if (details.subscriptions != 0 ||
            (world_.outputs[output].is_state() &&
             (is_whole || survey_.matters({Item::Kind::output, part.key, name}))))
            states_.emplace_back(name, output);
    });
    // The order of added outputs differs from scene to scene.
    std::ranges::sort(states_);
    const Value first = components_.type(part.component).any_first;
    for (const auto& [name, output] : states_) {
        add_listeners({Subscription::Kind::output, output});
        if (!first.is_blank()) {
            plan_.counts.push_back({output, mix_hash(words_.size(), name), first});
        } else if (world_.outputs[output].is_state()) {
            add(name);
            plan_.states.push_back(output);
        }
    }
}

void Planner::add_memberships(ComponentIndex component) {
    const Groups& groups = scene_.runtime.groups;
    groups.for_each_member(component, [&](const Membership& membership) {
        add_id(membership.away != 0 ? components_.texts().hash(membership.away)
                                    : components_.row(membership.member).id);
        add((membership.has_left ? 1U : 0U) + 2 * std::uint64_t{membership.away_with});
        for (const auto [input, is_tuned] : groups.missed_by(membership))
            add(components_.texts().hash(input) + (is_tuned ? 1U : 0U));
    });
    GroupsOfMember::for_each(
        world_.memberships, components_.row(component).groups,
        [&](std::uint32_t row) { add_id(components_.row(world_.memberships[row].group).id); });
}

void Planner::add_listeners(Subscriptions::List list) {
    for (const std::uint64_t listener : scene_.runtime.subscriptions.listeners(list))
        add_id(listener);
}

void Planner::add_node(NodeRef node, bool is_live) {
    const Node& plan = node.plan();
    if (plan.is_source()) return add_source(node, is_live);
    if (is_delay(plan)) plan_.delays.emplace(node.cell, 2 * plan_.delays.size() + 1);
    if (plan.kind == Node::Kind::constant) {
        if (plan.is_active != 0) add_id(components_.texts().hash(node.value()));
    } else if (plan.kind == Node::Kind::named_pipe && Target::is_live_in(node.value())) {
        add(1U);
    } else if (is_live || plan.is_pipe()) {
        add(2U);
        plan_.cells.push_back(node.cell);
    }
}

void Planner::add_source(NodeRef source, bool is_live) {
    const Link& link = world_.links[source.source_link()];
    const OutputIndex output = source.output();
    const bool reads_state =
        source.plan().kind == Node::Kind::named_source && link.reads_state != 0;
    add(output != 0 ? 1U : 0U, reads_state ? 1U : 0U);
    if (reads_state && output != 0) {
        // A level that streams out takes along what it has heard from outside.
        if (only_ != 0) plan_.states.push_back(output);
    } else if (is_live || reads_state) {
        plan_.cells.push_back(source.cell);
    }
}

void Planner::add_kept_levels() {
    if (scene_.library.kept_levels().empty()) return;
    for (const StreamedOut& level : list_streamed_out(scene_.library)) {
        const std::uint64_t path = Texts::hash_of(level.kept->source().path);
        add(path, level.ties.told.size());
        for (const std::uint64_t name_or_id : level.ties.told) add_id(name_or_id);
        const auto known = kept_.find(level.kept);
        // It is to start anew.
        if (known == kept_.end()) continue;
        const KeptSummary& summary = known->second;
        add(summary.fingerprint[0], summary.fingerprint[1]);
        for (const std::uint64_t id : summary.outside_ids) add_id(id);
        for (const auto& [id, alias] : summary.aliases) {
            plan_.aliases[id] =
                alias.is_left_out ? alias : Alias{mix_hash(path, alias.word), false};
        }
    }
}

void Planner::add_id(std::uint64_t id) {
    const bool is_later = needs_alias(id);
    add(is_later ? 3U : id);
    if (is_later) plan_.ids.push_back(id);
}

}  // namespace lw::detail::explore
