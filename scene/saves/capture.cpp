#include <algorithm>

#include "image.hpp"

namespace lw::detail {
namespace {

class Capture {
public:
    explicit Capture(SceneCore& scene) : scene_(scene) {}

    std::optional<Image> take() {
        Clock& clock = scene_.router.clock();
        for (const Pending& pending : clock.pending()) {
            if (const Endpoint* endpoint = pending.delayed->alarm_of) {
                alarms_.emplace(endpoint, pending.countdown);
            } else {
                delays_[pending.delayed->delay.script].push_back(pending);
            }
        }
        for (const auto& [key, level] : scene_.levels) add_level(key, level);
        for (const Component component : scene_.registry.all()) {
            ComponentRecord* record = scene_.registry.find(component);
            if (record != nullptr && !add_component(*record)) return std::nullopt;
        }
        for (const auto& [key, script] : scene_.router.loader().scripts()) add_script(*script);

        Image image{scene_.registry.seed(),
                    scene_.registry.serial(),
                    scene_.nameless_instances,
                    clock.now(),
                    {}};
        image.carry = clock.carry();
        image.posts = capture_posts(scene_);
        std::map<LevelId, std::size_t> level_numbers;
        for (auto& [birth, gathered] : by_birth_) {
            Unit& unit = image.units.emplace_back(std::move(gathered.unit));
            for (auto& born : gathered.components)
                unit.components.push_back(std::move(born.second));
            if (unit.kind == Unit::Kind::level) level_numbers[unit.key] = image.units.size() - 1;
            if (level_numbers.contains(gathered.home)) unit.home = level_numbers[gathered.home];
        }
        return image;
    }

private:
    struct Gathered {
        Unit unit;
        std::map<std::uint64_t, SavedComponent> components = {};  ///< By birth.
        LevelId home = 0;
    };

    Gathered& add_unit(Unit::Kind kind, std::uint64_t birth, LevelId start_up,
                       const std::vector<Departed>& departed) {
        Gathered& added = by_birth_.emplace(birth, Gathered{{kind}}).first->second;
        by_start_up_[start_up] = &added.unit;
        for (const Departed& gone : departed) {
            if (gone.instance && scene_.registry.find(gone.instance) == nullptr) continue;
            added.components.emplace(gone.birth,
                                     SavedComponent{gone.name, gone.type, gone.fingerprint});
        }
        return added;
    }

    void add_level(LevelId key, const LoadedLevel& level) {
        Unit& unit = add_unit(Unit::Kind::level, level.birth, level.start_up, level.departed).unit;
        unit.source = level.source;
        unit.key = key;
    }

    void add_spawned(const ComponentRecord& record) {
        const EndpointDetails& details = *record.details;
        const auto found = scene_.spawn_records.find(&record);
        const SpawnRecord plain;
        const SpawnRecord& spawn = found != scene_.spawn_records.end() ? found->second : plain;
        auto kind = spawn.definition != nullptr ? Unit::Kind::instance : Unit::Kind::component;
        if (details.maker == Maker::engine) kind = Unit::Kind::attached;
        Gathered& added = add_unit(kind, details.birth, details.level, spawn.departed);
        added.unit.plan = {record.written_type(), details.name, {}, {}, spawn.properties};
        if (added.unit.is_attached_nameless())
            added.unit.attached_id = tagged_of(record.self.id()).bits();
        if (spawn.definition == nullptr) return;
        added.unit.prefab = spawn.definition->name;
        added.unit.prefab_level = spawn.definition->set->level_path();
        added.unit.definition = spawn.definition;
        added.home = scene_.instances.at(&record).home;
    }

    bool add_component(ComponentRecord& record) {
        const EndpointDetails& details = *record.details;
        const Endpoint* root = &record;
        while (root->details->instance != nullptr) root = root->details->instance;
        const bool is_of_level = details.maker == Maker::level;
        if (!is_of_level && root == &record) add_spawned(record);

        SavedComponent saved{details.name, record.written_type(), details.fingerprint,
                             tagged_of(record.self.id()).bits()};
        record.for_each_state(scene_.texts, [&](const Output& state, const Value& first) {
            saved.states.push_back({std::string(state.name()), state.last, first});
        });
        if (const auto alarm = alarms_.find(&record); alarm != alarms_.end())
            saved.alarm = alarm->second;
        if (!save_fields(scene_, record, saved.fields)) return false;
        by_birth_.at(is_of_level ? scene_.levels.at(details.home).birth : root->details->birth)
            .components.emplace(details.birth, std::move(saved));
        return true;
    }

    void add_script(Script& script) {
        std::ranges::move(capture_statements(script, delays_[&script], scene_.texts,
                                             scene_.options.limits.payload_bytes),
                          std::back_inserter(by_start_up_.at(script.level)->statements));
    }

    SceneCore& scene_;
    std::map<std::uint64_t, Gathered> by_birth_;
    std::unordered_map<LevelId, Unit*> by_start_up_;
    std::unordered_map<const Endpoint*, Countdown> alarms_;
    std::unordered_map<const Script*, std::vector<Pending>> delays_;
};

}  // namespace

std::optional<Image> capture(SceneCore& scene) {
    std::optional<Image> image;
    scene.router.silently([&] { image = Capture(scene).take(); });
    return image;
}

std::vector<SavedPost> capture_posts(SceneCore& scene) {
    std::vector<SavedPost> posts;
    scene.mailbox.for_each([&](Seat seat, const OutputChannel* channel, Tagged payload) {
        const Output* output = scene.registry.find_output(seat, channel);
        // The others would be dropped at their tick.
        const bool fits =
            !payload.is_text() || payload.size() <= scene.options.limits.payload_bytes;
        if (output == nullptr || !fits) return;
        posts.push_back({Value::share(tagged_of(output->owner().self.id())), channel->name,
                         Value::keep(payload, scene.texts)});
    });
    return posts;
}

void put_back_posts(SceneCore& scene, std::span<const SavedPost> posts) {
    scene.mailbox.clear();
    for (const auto& [component, output, payload] : posts) {
        const ComponentRecord* record =
            scene.registry.find_id(component.tagged().bits(), SlotIndex::none);
        if (record == nullptr) continue;
        const TypeRecord& type = record->type();
        if (const auto index = type.declared_output(output))
            scene.mailbox.post(Seat(record->self), &type.outputs[*index], payload.tagged());
    }
}

}  // namespace lw::detail
