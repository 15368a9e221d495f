// Levels and components.

#include <algorithm>

#include "host.hpp"
#include "values.hpp"

namespace lw::c {
namespace {

Level loaded_level(const Visit& in, const char* path) {
    Level level = in.host.scene.find_level(required(path, "path"));
    in.require(bool(level), "that level is not loaded");
    return level;
}

PropertyValues values_of(const lw_setting* settings, std::size_t count) {
    PropertyValues values;
    if (count == 0) return values;
    for (const lw_setting& setting : std::span(required(settings, "properties"), count))
        values.emplace_back(required(setting.name, "name"), required(setting.value, "value"));
    return values;
}

lw_component made(const Visit& in, Component component) {
    in.require(bool(component));
    return to_c(component);
}

}  // namespace

extern "C" {

bool lw_load(lw_scene scene, const char* path) {
    return in_scene(scene, [&](const Visit& in) {
        return in.succeeds(bool(in.host.scene.load(required(path, "path"))));
    });
}

bool lw_load_text(lw_scene scene, const char* path, const char* text) {
    return in_scene(scene, [&](const Visit& in) {
        Scene& own = in.host.scene;
        return in.succeeds(
            bool(own.load(own.read(required(path, "path"), required(text, "text")))));
    });
}

bool lw_load_together(lw_scene scene, const char* const* paths, size_t count) {
    return in_scene(scene, [&](const Visit& in) {
        std::vector<LevelFile> files;
        for (const char* path : std::span(required(paths, "paths"), count))
            files.push_back(in.host.scene.read(required(path, "paths[i]")));
        return in.succeeds(std::ranges::all_of(in.host.scene.load_together(files),
                                               [](const Level& level) { return bool(level); }));
    });
}

bool lw_is_loaded(lw_scene scene, const char* path) {
    return in_scene(scene, [&](const Visit& in) {
        return bool(in.host.scene.find_level(required(path, "path")));
    });
}

bool lw_stream_out(lw_scene scene, const char* path) {
    return in_scene(scene,
                    [&](const Visit& in) { in.host.scene.stream_out(loaded_level(in, path)); });
}

bool lw_unload(lw_scene scene, const char* path) {
    return in_scene(scene, [&](const Visit& in) { in.host.scene.unload(required(path, "path")); });
}

bool lw_reload(lw_scene scene, const char* path, const char* text) {
    return in_scene(scene, [&](const Visit& in) {
        Scene& own = in.host.scene;
        const Level level = loaded_level(in, path);
        return in.succeeds(
            own.reload(level, text != nullptr ? own.read(path, text) : own.read(path)));
    });
}

bool lw_reload_changed(lw_scene scene) {
    return in_scene(scene, [](const Visit& in) { return in.host.scene.reload_changed(); });
}

lw_component lw_spawn(lw_scene scene, const char* type, const char* name,
                      const lw_setting* properties, size_t count) {
    return in_scene(scene, [&](const Visit& in) {
        return made(in, in.host.scene.spawn(required(type, "type"), or_empty(name),
                                            values_of(properties, count)));
    });
}

lw_component lw_spawn_prefab(lw_scene scene, const char* prefab, const char* name,
                             const lw_setting* arguments, size_t count) {
    return in_scene(scene, [&](const Visit& in) {
        const Prefab found = in.host.scene.find_prefab(required(prefab, "prefab"));
        in.require(bool(found), "no loaded level has a prefab of that name");
        return made(in, in.host.scene.spawn(found, or_empty(name), values_of(arguments, count)));
    });
}

lw_component lw_attach(lw_scene scene, lw_type type, const char* name, void* object) {
    return in_scene(scene, [&](const Visit& in) {
        return made(in, in.host.attach(in.host.type(type), or_empty(name), object));
    });
}

bool lw_destroy(lw_scene scene, lw_component component) {
    return in_scene(scene,
                    [&](const Visit& in) { in.host.scene.destroy(in.host.living(component)); });
}

bool lw_reset(lw_scene scene, lw_component instance) {
    return in_scene(scene, [&](const Visit& in) { in.host.scene.reset(in.host.living(instance)); });
}

lw_component lw_find(lw_scene scene, const char* name) {
    return in_scene(scene, [&](const Visit& in) {
        const Component found = in.host.scene.find(required(name, "name"));
        in.require(bool(found), "no component has that name");
        return to_c(found);
    });
}

lw_component lw_find_id(lw_scene scene, const char* id) {
    return in_scene(scene, [&](const Visit& in) {
        const Component found = in.host.scene.find_id(required(id, "id"));
        in.require(bool(found), "that text is no ID");
        return to_c(found);
    });
}

bool lw_is_alive(lw_scene scene, lw_component component) {
    return in_scene(scene,
                    [&](const Visit& in) { return in.host.scene.is_alive(from_c(component)); });
}

const char* lw_name(lw_scene scene, lw_component component) {
    return in_scene(scene, [&](const Visit& in) {
        // One that is being made or destroyed has its name, though it is not alive.
        const std::string_view name = in.host.scene.name(from_c(component));
        if (name.empty()) std::ignore = in.host.living(component);
        return returned(std::string(name));
    });
}

void* lw_object(lw_scene scene, lw_component component, lw_type type) {
    return in_scene(scene, [&](const Visit& in) {
        const Held* held = in.host.scene.object(from_c(component), in.host.type(type).type);
        in.require(held != nullptr, "the component has gone, or is of another type");
        return held->object;
    });
}

}  // extern "C"
}  // namespace lw::c
