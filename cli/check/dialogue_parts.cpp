// What a dialogue's file tells the analysis.

#include "data_parts.hpp"
#include "dialogue/tree.hpp"

namespace lw::cli {

std::optional<DataDescription> describe_dialogue(const DataSource& in) {
    using Timing = analysis::Sort::Timing;
    const auto tree = dialogue::read_tree(in.file, in.diagnostics);
    if (tree == nullptr) return std::nullopt;
    DataDescription description;
    for (const std::string& condition : tree->conditions)
        description.inputs.emplace_back(condition, "truth");
    analysis::Words nodes{""};
    std::map<std::string, analysis::Words> payloads;
    for (const dialogue::Node& node : tree->nodes) {
        nodes.push_back(node.id);
        if (node.type == dialogue::Node::Type::event) payloads[node.event].push_back(node.data);
    }
    description.outputs.emplace_back("node", in.sorts.of_words(std::move(nodes), Timing::state));
    for (auto& [event, words] : payloads) {
        // What an event with no data carries is the conversation's to say.
        const bool has_data = std::ranges::count(words, "") == 0;
        description.outputs.emplace_back(
            event, has_data ? in.sorts.of_words(std::move(words), Timing::event)
                            : analysis::Sort().with(Timing::event));
    }
    for (const kit::Mention& mention : tree->mentions)
        description.mentions.push_back(in.placed(mention));
    return description;
}

}  // namespace lw::cli
