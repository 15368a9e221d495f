#include "tree.hpp"

namespace lw::stock {
namespace {

Chart::Box box_for(const DialogueNode& node) {
    using Role = Chart::Box::Role;
    if (node.type == DialogueNode::Type::branch)
        return {Role::decision, node.id, {node.condition + '?'}};
    if (node.type == DialogueNode::Type::event)
        return {Role::step, node.id, {"emits " + node.event + ' ' + node.data}};
    Role role = node.type == DialogueNode::Type::choice ? Role::decision : Role::step;
    if (node.type == DialogueNode::Type::end) role = Role::end;
    if (node.text.empty()) return {role, node.id};
    return {role, node.id, {node.speaker.empty() ? node.text : node.speaker + ": " + node.text}};
}

}  // namespace

std::optional<Chart> chart_dialogue(const DataFile& file, std::vector<Diagnostic>& diagnostics) {
    const auto tree = dialogue::read_tree(file, diagnostics);
    if (tree == nullptr) return std::nullopt;
    Chart chart;
    for (const DialogueNode& node : tree->nodes) chart.boxes.push_back(box_for(node));
    auto numbers = tree->numbers;
    const auto add_arrow = [&](std::size_t from, const std::string& id, std::string label) {
        if (id.empty() && label.empty()) return;
        const auto [to, is_new] = numbers.try_emplace(id, chart.boxes.size());
        if (is_new) {
            chart.boxes.push_back({id.empty() ? Chart::Box::Role::end : Chart::Box::Role::missing,
                                   id.empty() ? "end" : id});
        }
        chart.arrows.push_back({from, to->second, std::move(label)});
    };
    chart.boxes.push_back({Chart::Box::Role::start, "start"});
    add_arrow(chart.boxes.size() - 1, tree->start, "");
    for (std::size_t at = 0; at < tree->nodes.size(); ++at) {
        const DialogueNode& node = tree->nodes[at];
        const bool is_branch = node.type == DialogueNode::Type::branch;
        add_arrow(at, node.next, is_branch ? "yes" : "");
        if (is_branch) add_arrow(at, node.otherwise, "no");
        for (const DialogueChoice& choice : node.choices) {
            add_arrow(at, choice.next,
                      choice.condition.empty() ? choice.text
                                               : choice.text + " (if " + choice.condition + ')');
        }
    }
    return chart;
}

}  // namespace lw::stock
