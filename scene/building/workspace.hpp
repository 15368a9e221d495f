#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "blueprint.hpp"
#include "prefabs/expansion.hpp"
#include "run/loader.hpp"
#include "types/types.hpp"

namespace lw::detail {

/// All that is worked out on the way from plans to components. It keeps its room, so a prefab that
/// has one of its own is spawned with no allocation.
struct Workspace {
    ComponentPlan plan;  ///< Of what is spawned.
    Expansion expansion;
    // One for each component of the expansion.
    std::vector<TypeRecord*> types;
    std::vector<Symbol> names;
    std::vector<ComponentIndex> made;
    // One for each script, and one for each link of those.
    std::vector<std::uint32_t> programs;
    std::vector<Meaning> meanings;

    std::unordered_map<const PrefabDefinition*, TypeRecord*> port_types;
    std::string text;
    std::optional<Blueprint> blueprint;
};

}  // namespace lw::detail
