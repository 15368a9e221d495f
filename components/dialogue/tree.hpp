#pragma once

#include <map>
#include <memory>
#include <set>

#include <levelwire/dialogue.hpp>

#include "kit/mention.hpp"

namespace lw::dialogue {

using Node = stock::DialogueNode;

/// A dialogue's own, which no event or condition can be called.
constexpr std::array<std::string_view, 5> own_inputs{"start", "advance", "choose", "stop", "set"};
constexpr std::array<std::string_view, 11> own_outputs{
    "active",  "node",       "speaker",   "text",   "choices", "choice_count",
    "visited", "voice_clip", "animation", "camera", "ended"};
/// Files had events of this name before dialogues did, so a tree's own takes the output over.
constexpr std::string_view line_output = "line";
constexpr std::array<std::string_view, 5> node_types{"text", "choice", "branch", "event", "end"};

/// A tree that has been checked. All of its conversations share it.
struct Tree : stock::DialogueTree {
    DataFile file;
    std::vector<kit::Spot> spots = {};  ///< One for each node.
    std::map<std::string, std::size_t, std::less<>> numbers = {};
    std::map<std::string, std::size_t> nodes_by_choice = {};  ///< By `choice_key`.
    std::set<std::string> conditions = {};
    std::set<std::string, std::less<>> events = {};
    std::vector<kit::Mention> mentions = {};

    /// Null if there is none.
    [[nodiscard]] const Node* find(std::string_view node) const {
        const auto found = numbers.find(node);
        return found != numbers.end() ? &nodes[found->second] : nullptr;
    }
};

/// Null if it has errors.
std::shared_ptr<const Tree> read_tree(const DataFile& file, std::vector<Diagnostic>& diagnostics);

/// So that a tree from C++ is checked, and its faults are shown, as a file's are.
DataFile as_file(const stock::DialogueTree& tree);

}  // namespace lw::dialogue
