#include "visits.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <levelwire/spelling.hpp>

namespace lw::dialogue {
namespace {

/// A `choice_key`, taken apart. It points into the key.
struct KeyParts {
    explicit KeyParts(std::string_view key)
        : node(take_line(key)), target(take_line(key)), words(key) {}

    static std::string_view take_line(std::string_view& text) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        return line;
    }

    std::string_view node;
    std::string_view target;
    std::string_view words;
};

/// Works out what an edit has made of the choices of one node.
class EditedChoices {
public:
    /// `former` has the keys from before the edit. They are in their places if `has_places`.
    EditedChoices(const Node& node, const std::vector<std::string>& former, bool has_places)
        : has_places_(has_places) {
        std::vector<std::string> present;
        present.reserve(node.choices.size());
        for (const stock::DialogueChoice& choice : node.choices)
            present.push_back(choice_key(node, choice));
        gone_ = without(former, present);
        fresh_ = without(present, former);
    }

    /// The key of the choice that has taken the place of this one, if any has.
    [[nodiscard]] std::optional<std::string> successor_of(const std::string& key) const {
        const KeyParts parts(key);
        for (const Choice& fresh : fresh_) {
            if (KeyParts(fresh.key).words == parts.words) return fresh.key;
        }
        const std::vector<Choice> gone = leading_to(parts.target, gone_);
        const std::vector<Choice> fresh = leading_to(parts.target, fresh_);
        const auto former = std::ranges::find(gone, key, &Choice::key);
        if (former == gone.end()) return std::nullopt;
        // If as many have come as have gone, other edits may shift them, but their order holds.
        if (gone.size() == fresh.size()) return fresh[former - gone.begin()].key;
        const auto in_place = std::ranges::find(fresh, former->place, &Choice::place);
        return has_places_ && in_place != fresh.end() ? std::optional(in_place->key) : std::nullopt;
    }

private:
    struct Choice {
        std::string key;
        std::size_t place;
    };

    static std::vector<Choice> without(const std::vector<std::string>& keys,
                                       const std::vector<std::string>& others) {
        const std::set<std::string_view> unwanted(others.begin(), others.end());
        std::vector<Choice> left;
        for (std::size_t at = 0; at < keys.size(); ++at) {
            if (!unwanted.contains(keys[at])) left.push_back({keys[at], at});
        }
        return left;
    }

    static std::vector<Choice> leading_to(std::string_view target, std::vector<Choice> choices) {
        std::erase_if(choices,
                      [&](const Choice& choice) { return KeyParts(choice.key).target != target; });
        return choices;
    }

    bool has_places_;
    std::vector<Choice> gone_;   ///< Those that only the former version has.
    std::vector<Choice> fresh_;  ///< Those that only the present version has.
};

EditedChoices edits_of(const Node& node, const SavedData& data) {
    // The first saves list only the choices that were taken, and not in their places.
    const bool has_places = data.get<Payload>("choice").has_value();
    auto former = data.list<std::string>(has_places ? "choice" : "visited");
    std::erase_if(former, [&](const std::string& key) { return KeyParts(key).node != node.id; });
    return {node, former, has_places};
}

}  // namespace

std::string choice_key(const Node& node, const stock::DialogueChoice& choice) {
    return fmt::format("{}\n{}\n{}", node.id, choice.next,
                       choice.localization_key.empty() ? choice.text : choice.localization_key);
}

/// The choices beside a taken one are saved too. They tell a choice that has been reworded from one
/// that was there all along.
void Visits::save(const Tree& tree, SavedData& data) const {
    std::set<std::size_t> nodes;
    for (const std::string& key : keys_) {
        data.put("visited", key);
        nodes.insert(tree.nodes_by_choice.at(key));
    }
    for (const std::size_t number : nodes) {
        const Node& node = tree.nodes[number];
        for (const stock::DialogueChoice& choice : node.choices)
            data.put("choice", choice_key(node, choice));
    }
}

void Visits::restore(const Tree& tree, const SavedData& data) {
    keys_.clear();
    std::map<std::string_view, EditedChoices> edits;
    const auto successor_of = [&](const std::string& key) -> std::optional<std::string> {
        if (tree.nodes_by_choice.contains(key)) return key;
        const Node* node = tree.find(KeyParts(key).node);
        if (node == nullptr) return std::nullopt;
        if (!edits.contains(node->id)) edits.emplace(node->id, edits_of(*node, data));
        return edits.at(node->id).successor_of(key);
    };
    for (const std::string& key : data.list<std::string>("visited")) {
        if (auto successor = successor_of(key)) {
            keys_.insert(*std::move(successor));
            continue;
        }
        const KeyParts parts(key);
        data.report_lost(fmt::format("a mark on the choice {} of the node {}",
                                     spell_text(parts.words), spell_text(parts.node)));
    }
}

}  // namespace lw::dialogue
