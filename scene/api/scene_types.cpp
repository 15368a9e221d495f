#include <levelwire/scene.hpp>

#include "scene_core.hpp"
#include "types/schema.hpp"

// Defining, removing and replacing types.

namespace lw {

using detail::TypeRecord;

namespace {

TypeRecord* removable_type(detail::SceneCore& scene, std::string_view name) {
    if (!scene.ticks.is_at_rest("rid of a type")) return nullptr;
    TypeRecord* type = scene.types.find(name);
    if (type == nullptr) scene.faults.report_misuse("there is no type " + detail::ticked(name));
    return type;
}

/// The type is unlisted, so none can be added meanwhile.
void retire_type(detail::SceneCore& scene, TypeRecord& type) {
    type.is_removed = true;
    std::vector<detail::ComponentIndex> doomed;
    scene.runtime.components.for_each([&](detail::ComponentIndex component) {
        if (&scene.types.of(component) == &type) doomed.push_back(component);
    });
    scene.runtime.dispatcher.run([&] {
        for (const detail::ComponentIndex component : doomed) {
            scene.observers.tell(&detail::SceneObserver::destroying,
                                 scene.runtime.components.handle(component));
            scene.lifecycle.destroy(component);
        }
    });
    scene.snapshots.forget_data_files();
    scene.data_files.forget_type(&type);
    detail::Types::clear(type);
}

}  // namespace

TypeRecord& Scene::add_type(std::string_view name, detail::ObjectLayout layout) {
    return core_->types.add(name, layout);
}

void Scene::define_group(std::string_view name) {
    TypeRecord& record = add_type(name, detail::layout_of<detail::Group>());
    core_->group_patterns.declare(Type<detail::Group>(*core_, record), record);
}

void Scene::define_slice(std::string_view name) {
    TypeRecord& record = add_type(name, detail::layout_of<detail::Slice>());
    core_->slices.declare(Type<detail::Slice>(*core_, record), record);
}

bool Scene::remove_type(std::string_view name) {
    TypeRecord* type = removable_type(*core_, name);
    if (type == nullptr) return false;
    core_->types.unlist(*type);
    retire_type(*core_, *type);
    return true;
}

bool Scene::replace_type(std::string_view name, const Callback<void()>& define_anew) {
    TypeRecord* former = removable_type(*core_, name);
    if (former == nullptr) return false;
    const auto swap = [&] {
        core_->types.unlist(*former);
        core_->faults.guarded("defining a type anew", define_anew);
        const bool is_defined = core_->types.find(former->type_name) != nullptr;
        if (!is_defined) {
            core_->faults.report_misuse("nothing has defined the type " +
                                        detail::ticked(former->type_name) + " anew");
        }
        return is_defined;
    };
    if (core_->saves.rebuild_around(swap)) {
        retire_type(*core_, *former);
        return true;
    }
    TypeRecord* const unwanted = core_->types.find(former->type_name);
    if (unwanted == former) return false;
    if (unwanted != nullptr) core_->types.unlist(*unwanted);
    core_->types.list(*former);
    if (unwanted != nullptr) retire_type(*core_, *unwanted);
    return false;
}

std::string Scene::schema() const {
    return write_schema(
        schema_of(core_->types, core_->runtime.functions, core_->options.fallback_type));
}

}  // namespace lw
