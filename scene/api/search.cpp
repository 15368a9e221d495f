#include <levelwire/detail/search.hpp>
#include <levelwire/scene.hpp>

#include "scene_core.hpp"

namespace lw::detail {

SceneCore& core_of(Scene& scene) { return *scene.core_; }

std::optional<std::uint64_t> chosen_side(Scene& scene, Component roller, std::uint64_t sides) {
    const SceneCore& core = core_of(scene);
    if (!core.choose_side) return std::nullopt;
    return core.choose_side(core.runtime.components.find(roller), sides);
}

bool is_for_search(const SavedData& data) { return data.fields_->is_for_search; }

}  // namespace lw::detail
