#include <map>
#include <unordered_map>

#include <levelwire/detail/probe.hpp>
#include <levelwire/detail/search.hpp>

#include "explain/wording.hpp"
#include "saves/saved_fields.hpp"
#include "scene_core.hpp"

namespace lw::detail {

/// Notes the level of each component and node as it is made, since a trace is told only later.
class Probe::Watcher final : Observer {
public:
    Watcher(SceneCore& core, std::string main_path)
        : scene(core), main_path_(std::move(main_path)) {
        scene.runtime.dispatcher.add_observer(*this);
    }
    Watcher(const Watcher&) = delete;
    Watcher& operator=(const Watcher&) = delete;
    ~Watcher() { scene.runtime.dispatcher.remove_observer(*this); }

    /// A level keeps its first path, even if a reload gives it another file.
    std::string slice_in(const auto& levels, const auto& key) {
        const auto level = levels.find(key);
        if (level == levels.end() || level->second == 0) return "";
        const auto [known, is_new] = slices_.try_emplace(level->second);
        if (is_new && level->second != scene.library.find(scene.files.locate(main_path_)))
            known->second = scene.levels.path_of(level->second);
        return known->second;
    }

    [[nodiscard]] std::optional<Property> property(Component component,
                                                   std::string_view name) const {
        const ComponentIndex found = scene.runtime.components.find(component);
        if (found == 0 || !scene.plans.has_plan(found)) return std::nullopt;
        Expansion expansion;
        const std::size_t place = scene.plans.write_out(found, expansion);
        const Property* given = find_named(expansion.components[place].plan->properties, name);
        return given != nullptr ? std::optional(*given) : std::nullopt;
    }

    SceneCore& scene;
    std::map<Component, LevelId> component_levels;
    std::unordered_map<std::uint64_t, LevelId> node_levels;

private:
    [[nodiscard]] bool wants_traces() const override { return true; }

    void traced(const Event& event) override {
        const Components& components = scene.runtime.components;
        const auto& units = components.world().units;
        if (event.kind == Trace::Kind::node) {
            node_levels[id_of_node(event.node)] = units[event.node.row().unit].home;
        } else if (event.kind == Trace::Kind::component) {
            component_levels[components.handle(event.component)] =
                units[components.row(event.component).unit].home;
        }
    }

    std::string main_path_;
    std::map<LevelId, std::string> slices_;
};

Probe::Probe(Scene& scene, std::string main_path)
    : scene_(scene), watcher_(std::make_unique<Watcher>(core_of(scene), std::move(main_path))) {}

Probe::~Probe() = default;

std::string Probe::slice_of(Component component) const {
    return watcher_->slice_in(watcher_->component_levels, component);
}

std::string Probe::slice_of_node(std::uint64_t id) const {
    return watcher_->slice_in(watcher_->node_levels, id);
}

std::vector<Component> Probe::members_of(Component group) const {
    const Runtime& runtime = watcher_->scene.runtime;
    std::vector<Component> members;
    if (const ComponentIndex found = runtime.components.find(group)) {
        runtime.groups.for_each_member(found, [&](const Membership& membership) {
            if (!membership.counts()) return;
            if (membership.member != 0)
                return members.push_back(runtime.components.handle(membership.member));
            const std::string id =
                runtime.texts.string(Value::tagged(Value::Tag::id, membership.away));
            members.push_back(scene_.find_id(id));
        });
    }
    return members;
}

std::optional<std::string> Probe::property(Component component, std::string_view name) const {
    const auto given = watcher_->property(component, name);
    return given ? std::optional(given->text) : std::nullopt;
}

std::string Probe::file(Component component, std::string_view name) const {
    const auto given = watcher_->property(component, name);
    if (!given || given->text.empty()) return "";
    // What a step spawns starts its paths from the root, and not from the step's file.
    const SceneCore& scene = watcher_->scene;
    const Components& components = scene.runtime.components;
    const ComponentRow& row = components.row(components.find(component));
    const bool is_in_file = given->text_place.file != nullptr &&
                            (row.instance != 0 || components.world().units[row.unit].home != 0);
    return normal_path(is_in_file ? resolve_path(given->text_place.file->name(), given->text)
                                  : scene.files.locate(given->text));
}

std::vector<std::pair<std::string, std::string>> saved_data_of(Scene& scene, Component component) {
    const SceneCore& core = core_of(scene);
    std::vector<std::pair<std::string, std::string>> data;
    const ComponentIndex found = core.runtime.components.find(component);
    SavedFields fields;
    if (found == 0 || !save_fields(core.save_parts, found, fields, false)) return data;
    data.reserve(fields.entries.size());
    for (const auto& [name, value] : fields.entries)
        data.emplace_back(name, core.runtime.texts.string(value));
    return data;
}

}  // namespace lw::detail
