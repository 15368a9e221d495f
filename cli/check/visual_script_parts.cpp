// What a visual script tells the analysis.

#include "data_parts.hpp"
#include "visual_script/graph.hpp"

namespace lw::cli {

std::optional<DataDescription> describe_visual_script(const DataSource& in) {
    using analysis::Sort;
    using Kind = kit::Mention::Kind;
    const auto graph = vscript::read_graph(in.file, in.diagnostics);
    if (graph == nullptr || !graph->declarations) return std::nullopt;
    DataDescription description;
    for (const auto& event : graph->declarations->events)
        description.inputs.emplace_back(event.first, "any");
    for (const vscript::Body& body : graph->bodies) {
        for (const vscript::Node& node : body.nodes) {
            const std::string name(node.property());
            if (node.type->name == "FireEvent")
                description.outputs.emplace_back(name, Sort::of_type("none", Sort::Timing::event));
            const bool spawns = node.type->name == "SpawnEntity";
            if (!spawns && node.type->name != "GetEntityByName") continue;
            description.mentions.push_back(
                in.placed({spawns ? Kind::prefab : Kind::component, name, node.property_spot}));
            if (spawns) continue;
            // A script may look for a component in order to learn whether it is there.
            description.mentions.back().is_optional = true;
        }
    }
    return description;
}

}  // namespace lw::cli
