#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include <levelwire/scene.hpp>

#include "scene_core.hpp"
#include "types/schema.hpp"

// The scene's types and components. The rest of `Scene` is in the other files of this folder.

namespace lw {

using detail::ComponentIndex;

Scene::Scene(Options options) : core_(new detail::SceneCore(std::move(options))) {}

Scene::~Scene() {
    core_->lifecycle.close();
    delete core_;
}

const Limits& Scene::limits() const { return core_->options.limits; }

detail::TypeRecord& Scene::add_type(std::string_view name, detail::ObjectLayout layout) {
    return core_->types.add(name, layout);
}

void Scene::define_group(std::string_view name) {
    detail::TypeRecord& record = add_type(name, detail::layout_of<detail::Group>());
    core_->group_patterns.declare(Type<detail::Group>(*core_, record), record);
}

std::string Scene::schema() const {
    return write_schema(core_->types, core_->options.fallback_type);
}

Component Scene::spawn(std::string_view type, std::string_view name,
                       const PropertyValues& properties) {
    if (core_->runtime.dispatcher.is_silent()) return find(name);
    return core_->spawner.spawn(type, name, properties);
}

Component Scene::spawn(const Prefab& prefab, std::string_view name,
                       const PropertyValues& arguments) {
    if (core_->runtime.dispatcher.is_silent()) return find(name);
    // A handler could drop the caller's last reference.
    const detail::Shared recipe = prefab.recipe_;
    if (prefab) {
        return core_->spawner.spawn(*static_cast<const detail::Recipe*>(recipe.get()), name,
                                    arguments);
    }
    core_->faults.report(detail::code::unknown_prefab, "there is no prefab to spawn");
    return {};
}

Component Scene::attach_object(detail::TypeRecord& type, std::string_view name,
                               const detail::Factory& factory) {
    if (type.owner == &core_->types) {
        core_->snapshots.make_way_for_attaching();
        return core_->spawner.attach(type, name, factory);
    }
    core_->faults.report_misuse("the type " + detail::ticked(type.type_name) +
                                " is another scene's");
    return {};
}

void Scene::destroy(Component component) {
    const detail::Components& components = core_->runtime.components;
    const ComponentIndex found = components.find(component);
    if (found == 0 || (core_->runtime.dispatcher.is_silent() && !components.row(found).is_attached))
        return;
    core_->observers.tell(&detail::SceneObserver::destroying, component);
    core_->lifecycle.destroy(found);
}

Component Scene::instance_of(Component part) const {
    const detail::Components& components = core_->runtime.components;
    return components.handle(components.row(components.find(part)).instance);
}

Component Scene::find(std::string_view name) const {
    return core_->runtime.components.handle(core_->runtime.components.find_name(name));
}

Component Scene::find_id(Payload id) const {
    return core_->runtime.components.handle_of(id).value_or(Component());
}

std::vector<Component> Scene::find_all(std::string_view prefix) const {
    std::vector<ComponentIndex> found;
    core_->runtime.components.find_all(prefix, found);
    std::vector<Component> handles(found.size());
    std::ranges::transform(found, handles.begin(), [&](ComponentIndex component) {
        return core_->runtime.components.handle(component);
    });
    return handles;
}

bool Scene::is_alive(Component component) const {
    using Stage = detail::ComponentRow::Stage;
    const Stage stage =
        core_->runtime.components.row(core_->runtime.components.find(component)).stage;
    return stage == Stage::alive || stage == Stage::being_built;
}

std::string_view Scene::name(Component component) const {
    return core_->runtime.components.name(core_->runtime.components.find(component));
}

detail::ObjectRoom* Scene::find_object(Component component, const detail::TypeRecord& type) const {
    const ComponentIndex found = core_->runtime.components.find(component);
    return core_->objects.has_object(found) && &core_->types.of(found) == &type
               ? core_->runtime.components.recipient(found).object
               : nullptr;
}

Connection Scene::on_spawn(Callback<void(Component)> callback) {
    return core_->lifecycle.spawns.connect(core_->faults.guard_subscriber(std::move(callback)));
}

Connection Scene::on_destroy(Callback<void(Component)> callback) {
    return core_->lifecycle.removals.connect(core_->faults.guard_subscriber(std::move(callback)));
}

Connection Scene::on_diagnostic(Callback<void(const Diagnostic&)> callback) {
    return core_->diagnostics.connect(
        [callback = std::move(callback)](const Diagnostic& diagnostic) {
            try {
                callback(diagnostic);
            } catch (...) {
                return;  // To report its failure would be to call it again.
            }
        });
}

}  // namespace lw
