#include <nlohmann/json.hpp>

#include "tree.hpp"

namespace lw::dialogue {

DataFile as_file(const stock::DialogueTree& tree) {
    using Json = nlohmann::ordered_json;
    Json nodes = Json::array();
    for (const Node& node : tree.nodes) {
        Json choices = Json::array();
        for (const stock::DialogueChoice& choice : node.choices) {
            choices.push_back({{"text", choice.text},
                               {"nextNode", choice.next},
                               {"condition", choice.condition},
                               {"localizationKey", choice.localization_key}});
        }
        nodes.push_back({{"id", node.id},
                         {"type", node_types.at(static_cast<std::size_t>(node.type))},
                         {"speaker", node.speaker},
                         {"text", node.text},
                         {"localizationKey", node.localization_key},
                         {"voiceClip", node.voice_clip},
                         {"animation", node.animation},
                         {"cameraAngle", node.camera},
                         {"displayDuration", node.seconds},
                         {"choices", std::move(choices)},
                         {"eventName", node.event},
                         {"eventData", node.data},
                         {"condition", node.condition},
                         {node.type == Node::Type::branch ? "trueNode" : "nextNode", node.next},
                         {"falseNode", node.otherwise}});
    }
    const Json root{{"id", tree.id}, {"startNode", tree.start}, {"nodes", std::move(nodes)}};
    return {"<the tree " + tree.id + '>', root.dump(2, ' ', false, Json::error_handler_t::replace)};
}

}  // namespace lw::dialogue
