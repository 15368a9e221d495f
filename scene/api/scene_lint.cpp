#include <levelwire/scene.hpp>

#include "analysis/analysis.hpp"
#include "scene_core.hpp"
#include "types/schema.hpp"

namespace lw {

std::vector<Diagnostic> Scene::lint(const LevelFile& file) const {
    const detail::Components& components = core_->runtime.components;
    const detail::Schema types =
        schema_of(core_->types, core_->files.functions(), core_->options.fallback_type);
    detail::analysis::Setting setting{core_->files, core_->options.limits, types,
                                      core_->library.prefabs(), core_->options.invent_components};
    std::map<const detail::TypeRecord*, detail::TypeSchema> types_in_use;
    components.for_each([&](detail::ComponentIndex component) {
        const detail::TypeRecord& type = core_->types.of(component);
        const auto [known, is_new] = types_in_use.try_emplace(&type);
        if (is_new) known->second = schema_of(type, components.texts());
        setting.others.emplace_back(components.name(component), &known->second);
    });
    detail::analysis::Analysis analysis(setting, {&file.plan()});
    std::vector<Diagnostic> found;
    for (const detail::LevelPlan& slice : analysis.slices) {
        if (slice.has_errors) std::ranges::copy(slice.diagnostics, std::back_inserter(found));
    }
    std::ranges::move(analysis.findings.take(), std::back_inserter(found));
    return found;
}

}  // namespace lw
