#pragma once

#include <levelwire/scene.hpp>

namespace lw::kit {

/// What a name in a component's file means, as it would in a script beside that component: a part
/// of the innermost instance that has one so called, or else the scene's.
inline Component find_near(const Scene& scene, Component asker, std::string_view name) {
    for (Component instance = scene.instance_of(asker); instance;
         instance = scene.instance_of(instance)) {
        if (const Component part =
                scene.find(std::string(scene.name(instance)).append("/").append(name)))
            return part;
    }
    return scene.find(name);
}

}  // namespace lw::kit
