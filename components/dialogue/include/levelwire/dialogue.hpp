#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <levelwire/chart.hpp>
#include <levelwire/evaluators.hpp>
#include <levelwire/scene.hpp>

// This header defines the `dialogue` component, which docs/dialogue.md describes.
namespace lw::stock {

struct DialogueChoice {
    std::string text;
    std::string next = {};  ///< The next node's `id`. If it is empty, the conversation ends.
    std::string condition = {};
    std::string localization_key = {};
};

struct DialogueNode {
    enum class Type { text, choice, branch, event, end };

    std::string id;
    Type type = Type::text;
    std::string speaker = {};
    std::string text = {};
    std::string localization_key = {};
    std::string voice_clip = {};
    std::string animation = {};
    std::string camera = {};
    /// A text node advances by itself after this time. If it is 0, the node waits for `advance`.
    double seconds = 3;
    std::vector<DialogueChoice> choices = {};
    std::string event = {};
    std::string data = {};
    std::string condition = {};
    std::string next = {};  ///< The next node's `id`. A branch goes there if its condition holds.
    std::string otherwise = {};  ///< A branch goes to this node if its condition does not hold.
};

struct DialogueTree {
    std::string id;
    std::string start = {};  ///< The starting node's `id`. If it is empty, the first node starts.
    std::vector<DialogueNode> nodes = {};
};

struct DialogueOptions {
    Evaluators evaluators = {};
    /// Returns the translated text for a key, or `std::nullopt` to use the text in the file.
    std::function<std::optional<std::string>(std::string_view key)> localize = {};
    /// A level can use these trees with `<dialogue tree="ID"/>`. `define_dialogue` checks them like
    /// files, and reports any problems immediately.
    std::vector<DialogueTree> trees = {};
};

/// Defines the type `dialogue`, which plays the conversation in its `file` or `tree`. The scene
/// keeps the options.
void define_dialogue(Scene& scene, DialogueOptions options = {});

/// Returns a chart of a dialogue file, or `std::nullopt` if the file has errors. Errors and
/// warnings are added to `diagnostics`.
[[nodiscard]] std::optional<Chart> chart_dialogue(const DataFile& file,
                                                  std::vector<Diagnostic>& diagnostics);

}  // namespace lw::stock
