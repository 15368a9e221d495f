#include "snapshots.hpp"

#include "id.hpp"
#include "rebuild.hpp"

namespace lw::detail {
namespace {

std::uint64_t changes_of(SceneCore& scene) {
    return scene.registry.changes() + scene.router.loader().changes();
}

/// Whether a wave may leave a value in it that a later one needs.
bool is_changing(NodeRef node) {
    const Node& plan = node.plan();
    switch (plan.kind) {
        case Node::Kind::constant:
        case Node::Kind::computed_pipe: return false;
        case Node::Kind::named_pipe: return !Target::is_in(*node.cell);
        case Node::Kind::operation:
            return plan.is_active && !plan.operation()->gives_pulses &&
                   (!plan.is_fleeting || plan.operation()->emits != Emits::always);
        case Node::Kind::named_source: {
            // A catch-up goes by whether even a fleeting source is blank.
            const Output* output = output_of(node);
            return output != nullptr &&
                   (!plan.is_fleeting || (output->is_state && output->last.is_blank()));
        }
        default: return true;
    }
}

std::shared_ptr<const SnapshotShape> find_shape(SceneCore& scene) {
    std::optional<Image> image = capture(scene);
    if (!image) return nullptr;
    SnapshotShape shape{scene.shared_texts, scene.reloads, *std::move(image)};
    std::uint32_t number = 0;
    for (const auto& [key, script] : scene.router.loader().scripts()) {
        for (std::uint32_t node = 0; node < script->cells.size(); ++node) {
            if (is_changing(script->at(node))) shape.changing_cells.emplace_back(number, node);
        }
        for (const std::uint32_t node : script->blueprint->computed_links)
            shape.computed_links.emplace_back(number, node);
        ++number;
    }
    return std::make_shared<const SnapshotShape>(std::move(shape));
}

void lay_out_component(SceneCore& scene, const SavedComponent& saved, SnapshotLayout& layout) {
    ComponentRecord* record = scene.registry.find_id(saved.id, SlotIndex::none);
    layout.components += record != nullptr ? 1 : 0;
    if (record == nullptr) record = scene.registry.find_name(saved.name);
    if (record != nullptr && record->written_type() != saved.type) record = nullptr;
    layout.outsiders.erase(record);
    for (const SavedState& state : saved.states)
        layout.states.push_back(record != nullptr ? record->existing_output(state.name) : nullptr);
    const TypeRecord* type = record != nullptr ? &record->type() : scene.types.find(saved.type);
    if (type != nullptr && (type->on_save || type->on_restore)) layout.with_hooks.push_back(record);
}

/// False if the scene's scripts are not those of the shape.
bool lay_out(SceneCore& scene, const std::shared_ptr<const SnapshotShape>& shape) {
    SnapshotLayout layout{shape, changes_of(scene)};
    std::size_t statements = 0;
    for (const auto& [key, script] : scene.router.loader().scripts()) {
        layout.scripts.push_back(script.get());
        statements += script->blueprint->statement_keys.size();
    }
    scene.registry.for_each([&](const ComponentRecord& record) {
        if (record.details->maker == Maker::engine) layout.outsiders.insert(&record);
    });
    for (const Unit& unit : shape->image.units) {
        statements -= unit.statements.size();
        for (const SavedComponent& saved : unit.components) {
            if (!saved.is_gone()) lay_out_component(scene, saved, layout);
        }
    }
    if (statements != 0) return false;
    for (const auto& [script, node] : shape->changing_cells)
        layout.cells.push_back(&layout.scripts[script]->cells[node]);
    for (const auto& [script, node] : shape->computed_links)
        layout.computed_links.push_back(layout.scripts[script]->at(node));
    scene.snapshot_layout = std::make_shared<SnapshotLayout>(std::move(layout));
    return true;
}

bool is_laid_out(SceneCore& scene) {
    return scene.snapshot_layout != nullptr && scene.snapshot_layout->changes == changes_of(scene);
}

void take_values(const SnapshotLayout& layout, Moment& moment) {
    moment.values.resize(layout.cells.size() + layout.states.size());
    Value* next = moment.values.data();
    for (const Value* cell : layout.cells) *next++ = *cell;
    for (const Output* state : layout.states) {
        if (state != nullptr) *next = state->last;
        ++next;
    }
    moment.computed_links.clear();
    for (const NodeRef link : layout.computed_links) {
        const bool holds = link.plan().is_pipe() && !Target::is_in(*link.cell);
        moment.computed_links.emplace_back(link_state(link), holds ? *link.cell : Value());
    }
}

void put_back_values(SceneCore& scene, const SnapshotLayout& layout, const Moment& moment) {
    const Value* next = moment.values.data();
    for (Value* cell : layout.cells) *cell = *next++;
    for (Output* state : layout.states) {
        if (state != nullptr) state->put_back(*next);
        ++next;
    }
    auto saved = moment.computed_links.begin();
    for (const NodeRef link : layout.computed_links) {
        const auto& [was, held] = *saved++;
        if (link.plan().is_pipe()) *link.cell = held;
        scene.router.linker().put_back_computed(link, was);
    }
    scene.router.lists().begin_era();
}

void take_clock(const Clock& clock, const SnapshotLayout& layout, Moment& moment) {
    moment.time = clock.now();
    moment.carry = clock.carry();
    moment.waiting.clear();
    clock.for_each_pending([&](Countdown countdown, const Delayed& delayed) {
        if (delayed.alarm_of != nullptr) {
            moment.waiting.push_back(
                {countdown, {}, tagged_of(delayed.alarm_of->self.id()).bits(), {}});
            return;
        }
        const auto script =
            std::ranges::lower_bound(layout.scripts, delayed.delay.script->key(), {}, &Script::key);
        moment.waiting.push_back(
            {countdown,
             {static_cast<std::uint32_t>(script - layout.scripts.begin()), delayed.delay.node()},
             0,
             delayed.payload});
    });
}

void put_back_clock(SceneCore& scene, const SnapshotLayout& layout, const Moment& moment) {
    std::vector<std::pair<Countdown, Delayed>> all;
    all.reserve(moment.waiting.size());
    for (const auto& [countdown, delay, alarm_of, payload] : moment.waiting) {
        if (alarm_of == 0) {
            all.push_back({countdown, {layout.scripts[delay.first]->at(delay.second), payload}});
        } else if (Endpoint* endpoint = scene.registry.find_id(alarm_of, SlotIndex::none)) {
            all.push_back({countdown, {.alarm_of = endpoint}});
        }
    }
    Clock& clock = scene.router.clock();
    if (!layout.outsiders.empty()) {
        clock.for_each_pending([&](Countdown countdown, const Delayed& delayed) {
            if (layout.outsiders.contains(delayed.alarm_of))
                all.push_back({countdown, {.alarm_of = delayed.alarm_of}});
        });
    }
    clock.clear();
    clock.jump_to(moment.time);
    clock.set_carry(moment.carry);
    clock.put_back(std::move(all));
}

/// The shape's image is of its first moment, and factories and subscribers must not see that.
Image image_at(const Moment& moment) {
    Image image = moment.shape->image;
    image.time = moment.time;
    image.has_own_data = false;
    const Value* next = moment.values.data() + moment.shape->changing_cells.size();
    for (Unit& unit : image.units) {
        for (SavedComponent& saved : unit.components) {
            for (SavedState& state : saved.states) state.value = *next++;
        }
    }
    return image;
}

}  // namespace

bool take_moment(SceneCore& scene, Moment& moment) {
    if (!scene.is_at_rest("saved")) return false;
    if (!is_laid_out(scene) || scene.snapshot_layout->components != scene.registry.size()) {
        const auto shape = find_shape(scene);
        if (shape == nullptr || !lay_out(scene, shape)) return false;
    }
    const auto layout = scene.snapshot_layout;
    if (moment.shape != nullptr && moment.shape->texts != scene.shared_texts) {
        const Moment of_other_scene = std::exchange(moment, {});
    }
    moment.shape = layout->shape;
    take_values(*layout, moment);
    take_clock(scene.router.clock(), *layout, moment);
    moment.posts = capture_posts(scene);
    moment.fields.resize(layout->with_hooks.size());
    moment.is_whole = true;
    scene.router.silently([&] {
        for (std::size_t at = 0; at < moment.fields.size(); ++at) {
            if (ComponentRecord* record = layout->with_hooks[at])
                moment.is_whole &= save_fields(scene, *record, moment.fields[at]);
        }
    });
    return moment.is_whole;
}

bool return_to(SceneCore& scene, Moment* moment) {
    const auto refuse = [&](std::string_view reason) {
        scene.report_misuse("cannot roll back: " + std::string(reason));
        return false;
    };
    if (!scene.is_at_rest("rolled back")) return false;
    if (moment == nullptr || !moment->is_whole) return refuse("the snapshot has not been taken");
    if (moment->shape->texts != scene.shared_texts)
        return refuse("the snapshot is of another scene");
    if (moment->shape->reloads != scene.reloads)
        return refuse("a level has been reloaded since the snapshot");

    if (!is_laid_out(scene) || scene.snapshot_layout->shape != moment->shape) {
        if (!rebuild(scene, image_at(*moment), Purpose::restore)) return false;
        if (!lay_out(scene, moment->shape))
            return refuse("engine code has spawned or destroyed meanwhile");
    }
    const auto layout = scene.snapshot_layout;
    scene.router.silently_but_for_alarms([&] {
        scene.tell(&SceneObserver::restored);
        put_back_values(scene, *layout, *moment);
        put_back_clock(scene, *layout, *moment);
        put_back_posts(scene, moment->posts);
        for (std::size_t at = 0; at < moment->fields.size(); ++at) {
            ComponentRecord* record = layout->with_hooks[at];
            if (record != nullptr && record->details->is_alive)
                restore_fields(scene, *record, moment->fields[at]);
        }
    });
    return true;
}

}  // namespace lw::detail
