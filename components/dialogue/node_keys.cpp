#include "node_keys.hpp"

namespace lw::dialogue {

std::vector<kit::Setting> keys_of(Node::Type type) {
    using enum kit::Setting::Kind;
    const auto spoken = [](std::vector<kit::Setting> own) {
        own.insert(own.begin(), {{"speaker", "Speaker", text}, {"text", "Text", long_text}});
        own.insert(own.end(), {{"localizationKey", "Localization key", text},
                               {"voiceClip", "Voice clip", text},
                               {"animation", "Animation", text},
                               {"cameraAngle", "Camera angle", text}});
        return own;
    };
    switch (type) {
        case Node::Type::text:
            return spoken({{"displayDuration", "Seconds", number, "3"},
                           {"nextNode", "next", link, "", "", "next"}});
        case Node::Type::choice:
            return spoken({{"choices", "Choices", choices},
                           {"nextNode", "if none is on offer", link, "", "", "next"}});
        case Node::Type::branch:
            return {{"condition", "Condition", condition},
                    {"trueNode", "true", link, "", "", "trueNodeId"},
                    {"falseNode", "false", link, "", "", "falseNodeId"}};
        case Node::Type::event:
            return {{"eventName", "Event", text},
                    {"eventData", "Payload", text},
                    {"nextNode", "next", link, "", "", "next"}};
        case Node::Type::end: break;
    }
    return spoken({});
}

std::vector<kit::Setting> keys_of_choice() {
    using enum kit::Setting::Kind;
    return {{"text", "Answer", text},
            {"condition", "Only if", condition},
            {"localizationKey", "Localization key", text},
            {"nextNode", "next", link, "", "", "nextNodeId"}};
}

}  // namespace lw::dialogue
