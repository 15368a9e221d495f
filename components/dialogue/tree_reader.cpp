#include <fmt/format.h>

#include <algorithm>

#include <levelwire/spelling.hpp>

#include "kit/element.hpp"
#include "node_keys.hpp"
#include "visits.hpp"

namespace lw::dialogue {
namespace {

using kit::Element;
using kit::ticked;

std::vector<std::string_view> spellings(const std::vector<kit::Setting>& keys,
                                        std::vector<std::string_view> known = {}) {
    for (const kit::Setting& setting : keys) {
        for (const std::string_view key : {setting.key, setting.other_key}) {
            if (!key.empty() && std::ranges::count(known, key) == 0) known.push_back(key);
        }
    }
    return known;
}

/// SparkEngine's files have the keys of all types on each node. `position` is for editors alone.
std::vector<std::string_view> keys_of_any_node() {
    std::vector<std::string_view> known{"id", "nodeId", "type", "position"};
    for (std::size_t type = 0; type < node_types.size(); ++type)
        known = spellings(keys_of(static_cast<Node::Type>(type)), std::move(known));
    return known;
}

class TreeReader {
public:
    explicit TreeReader(const Element& root) : root_(root), tree_{{}, root.file()} {}

    Tree read() {
        root_.expect_keys({"id", "startNode", "nodes"});
        tree_.id = root_["id"].text();
        const std::vector<Element> nodes = root_["nodes"].required().items();
        if (nodes.empty()) root_["nodes"].refuse("a dialogue needs a node");
        for (const Element& node : nodes) add_node(node);

        tree_.start = root_["startNode"].text();
        if (tree_.start.empty()) tree_.start = tree_.nodes.front().id;
        if (tree_.find(tree_.start) == nullptr) {
            root_["startNode"].refuse("there is no node " + ticked(tree_.start),
                                      hint_for(tree_.start));
        }
        check_links(nodes);
        return std::move(tree_);
    }

private:
    static Node::Type type_of(const Element& type) {
        std::string word = type.text("text");
        if (!word.empty() && word[0] >= 'A' && word[0] <= 'Z')
            word[0] = static_cast<char>(word[0] - 'A' + 'a');
        const auto found = std::ranges::find(node_types, word);
        return static_cast<Node::Type>(found != node_types.end()
                                           ? found - node_types.begin()
                                           : type.choice(node_types, "a type of node"));
    }

    void add_node(const Element& in) {
        in.expect_keys(node_keys_);
        const Element id = in.either("id", "nodeId");
        Node node{id.required().text(),
                  type_of(in["type"]),
                  in["speaker"].text(),
                  in["text"].text(),
                  in["localizationKey"].text(),
                  in["voiceClip"].text(),
                  in["animation"].text(),
                  in["cameraAngle"].text(),
                  in["displayDuration"].number(Node().seconds)};
        if (node.id.empty()) id.refuse("this cannot be empty");
        if (!tree_.numbers.emplace(node.id, tree_.nodes.size()).second)
            id.refuse(fmt::format("there is a node {} already", ticked(node.id)));
        if (node.seconds < 0) in["displayDuration"].refuse("this cannot be negative");
        links_.emplace_back();
        read_by_type(in, node);
        for (const stock::DialogueChoice& choice : node.choices)
            tree_.nodes_by_choice.emplace(choice_key(node, choice), tree_.nodes.size());
        tree_.nodes.push_back(std::move(node));
        tree_.spots.push_back(in.spot());
    }

    void read_by_type(const Element& in, Node& node) {
        if (node.type != Node::Type::choice && !in["choices"].items().empty())
            in["choices"].refuse("only a node of the type `choice` has these");
        switch (node.type) {
            case Node::Type::choice:
                for (const Element& choice : in["choices"].items()) {
                    choice.expect_keys(choice_keys_);
                    node.choices.push_back(
                        {choice["text"].text(), link(choice.either("nextNode", "nextNodeId")),
                         condition(choice["condition"]), choice["localizationKey"].text()});
                }
                if (node.choices.empty())
                    in["choices"].refuse("a choice needs something to choose");
                node.next = link(in.either("nextNode", "next"));
                return;
            case Node::Type::branch:
                node.condition = condition(in["condition"]);
                node.next = link(in.either("trueNode", "trueNodeId"));
                node.otherwise = link(in.either("falseNode", "falseNodeId"));
                return;
            case Node::Type::event:
                node.event = in["eventName"].required().text();
                node.data = in["eventData"].payload();
                if (node.event.empty()) in["eventName"].refuse("an event needs a name");
                if (std::ranges::count(own_outputs, node.event) != 0) {
                    in["eventName"].refuse(
                        "an event cannot be called " + ticked(node.event),
                        "it becomes an output, beside those that every dialogue has");
                }
                tree_.events.insert(node.event);
                [[fallthrough]];
            case Node::Type::text: node.next = link(in.either("nextNode", "next")); return;
            case Node::Type::end: return;
        }
    }

    std::string link(const Element& in) {
        std::string target = in.text();
        if (!target.empty()) links_.back().push_back(in);
        return target;
    }

    std::string condition(const Element& in) {
        std::string text = in.text();
        if (std::ranges::count(own_inputs, text) != 0) {
            in.refuse("a condition cannot be called " + ticked(text),
                      "it becomes an input, beside those that every dialogue has");
        }
        if (!text.empty() && tree_.conditions.insert(text).second)
            tree_.mentions.push_back({kit::Mention::Kind::condition, text, in.spot()});
        return text;
    }

    [[nodiscard]] std::string hint_for(std::string_view id) const {
        std::vector<std::string_view> ids;
        ids.reserve(tree_.nodes.size());
        for (const Node& node : tree_.nodes) ids.emplace_back(node.id);
        return lw::nearest_spelling(id, ids).empty() ? "" : kit::hint_among(id, ids);
    }

    void check_links(const std::vector<Element>& nodes) {
        for (const std::vector<Element>& links : links_) {
            for (const Element& to : links) {
                if (tree_.find(to.text()) == nullptr && to.is_worth_a_hint()) {
                    to.warn(fmt::format("there is no node {}, so the conversation ends here",
                                        ticked(to.text())),
                            hint_for(to.text()));
                }
            }
        }
        std::vector<bool> is_reached(nodes.size());
        for (std::vector unseen{tree_.numbers.at(tree_.start)}; !unseen.empty();) {
            const std::size_t next = unseen.back();
            unseen.pop_back();
            if (is_reached[next]) continue;
            is_reached[next] = true;
            for (const Element& to : links_[next]) {
                if (tree_.numbers.contains(to.text()))
                    unseen.push_back(tree_.numbers.at(to.text()));
            }
        }
        for (std::size_t at = 0; at < nodes.size(); ++at) {
            if (!is_reached[at]) {
                nodes[at].warn(fmt::format("nothing leads from the start to the node {}",
                                           ticked(tree_.nodes[at].id)));
            }
        }
    }

    const Element& root_;
    Tree tree_;
    std::vector<std::string_view> node_keys_ = keys_of_any_node();
    std::vector<std::string_view> choice_keys_ = spellings(keys_of_choice());
    std::vector<std::vector<Element>> links_;  ///< Those of each node.
};

}  // namespace

std::shared_ptr<const Tree> read_tree(const DataFile& file, std::vector<Diagnostic>& diagnostics) {
    auto tree = Element::read_file(file, diagnostics,
                                   [](const Element& root) { return TreeReader(root).read(); });
    return tree ? std::make_shared<const Tree>(*std::move(tree)) : nullptr;
}

}  // namespace lw::dialogue
