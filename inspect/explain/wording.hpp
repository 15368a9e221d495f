#pragma once

#include <unordered_map>

#include <string>

#include "run/scripts.hpp"
#include "world/components.hpp"

// How traces and explanations write the parts of a running scene.
namespace lw::detail {

/// An operator's sign or name, or else a constant or a link's two sides as written.
std::string sign_of(NodeRef node);

/// The node with its operands, shortened. Operands that are variables go by their names.
std::string expression_of(NodeRef node);

/// "" if none names it.
std::string_view variable_of(NodeRef node);

/// The input that it is bound to, or was last, or else will be.
std::string channel_of(NodeRef pipe);

std::string spell_component(const Components& components, ComponentIndex component);

/// `@Door::open`, or `@Button.state`.
std::string spell_link(const Components& components, ComponentIndex component, Direction direction,
                       std::string_view channel);

/// `"text"`, `@Name` for an ID, or `blank`.
std::string spell_payload(const Components& components, Value payload);

std::string spell_payload(const Components& components, Payload payload);

/// `vault.level.xml:12`, or "" if it is nowhere.
std::string file_and_line(Where where);

/// No other node of the scene ever has it.
inline std::uint64_t id_of_node(NodeRef node) { return node.row().stamp << 32 | node.node; }

/// What has been worked out for the nodes that were met lately. Wording one takes far longer than
/// updating it.
template <class Words>
class WordCache {
public:
    const Words& of(NodeRef node, const auto& work_out) {
        constexpr std::size_t most = 20'000;
        const auto known = words_.find(id_of_node(node));
        if (known != words_.end()) return known->second;
        if (words_.size() == most) words_.clear();
        return words_.emplace(id_of_node(node), work_out(node)).first->second;
    }

private:
    std::unordered_map<std::uint64_t, Words> words_;
};

}  // namespace lw::detail
