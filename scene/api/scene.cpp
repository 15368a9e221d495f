#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include <levelwire/scene.hpp>

#include "saves/kept_level.hpp"
#include "scene_core.hpp"

// The scene's components. The rest of `Scene` is in the other files of this folder.

namespace lw {

using detail::ComponentIndex;

Scene::Scene(Options options) : core_(new detail::SceneCore(std::move(options))) {}

Scene::~Scene() {
    core_->lifecycle.close();
    delete core_;
}

const Limits& Scene::limits() const { return core_->options.limits; }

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
        const auto& made_from = *static_cast<const detail::Recipe*>(recipe.get());
        // A maker cannot know of the name, and taking it would keep that level from coming back.
        if (made_from.maker && !name.empty() && detail::is_name_kept(core_->library, name))
            name = {};
        return core_->spawner.spawn(made_from, name, arguments);
    }
    core_->faults.report(detail::code::unknown_prefab, "there is no prefab to spawn");
    return {};
}

Component Scene::attach_object(detail::TypeRecord& type, std::string_view name,
                               const detail::Factory& factory) {
    // Making a component would move the tables under the wave.
    if (core_->runtime.is_calling_function) {
        core_->faults.report_misuse("a script's function cannot attach a component");
        return {};
    }
    if (type.owner == &core_->types && !type.is_removed) {
        core_->snapshots.make_way_for_attaching();
        return core_->spawner.attach(type, name, factory);
    }
    core_->faults.report_misuse("the type " + detail::ticked(type.type_name) +
                                (type.is_removed ? " has been removed" : " is another scene's"));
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

void Scene::reset(Component instance) {
    const detail::Components& components = core_->runtime.components;
    const ComponentIndex found = components.find(instance);
    if (found == 0 || core_->runtime.dispatcher.is_silent()) return;
    if (!components.type(found).ports) {
        return core_->faults.report_misuse(components.spelling(found) +
                                           " cannot be reset, since it is no instance of a prefab");
    }
    core_->observers.tell(&detail::SceneObserver::resetting, found);
    core_->runtime.dispatcher.reset(found);
}

bool Scene::is_streaming(Component component) const {
    return core_->lifecycle.is_streaming(core_->runtime.components.find(component));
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
