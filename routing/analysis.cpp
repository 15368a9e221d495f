// What can be known of a script's graph before it runs.

#include <numeric>

#include "blueprint.hpp"
#include "operator_table.hpp"

namespace lw::detail {
namespace {

/// Visits each input of each node once, even if the node reads it twice.
void for_each_edge(const Blueprint& blueprint, auto visit) {
    for (std::uint32_t reader = 0; reader < blueprint.nodes.size(); ++reader) {
        const auto [first, second, third] = blueprint.nodes[reader].inputs;
        if (first != 0) visit(reader - first, reader);
        if (second != first) visit(reader - second, reader);
        if (third != first && third != second) visit(reader - third, reader);
    }
}

void list_readers(Blueprint& blueprint) {
    auto& first = blueprint.first_reader;
    first.assign(blueprint.nodes.size() + 1, 0);
    for_each_edge(blueprint,
                  [&](std::uint32_t input, std::uint32_t /*reader*/) { ++first[input]; });
    std::partial_sum(first.begin(), first.end(), first.begin());
    blueprint.readers.resize(first.back());
    for_each_edge(blueprint, [&](std::uint32_t input, std::uint32_t reader) {
        blueprint.readers[--first[input]] = reader;
    });
}

/// The nodes that may emit after start-up.
std::vector<bool> find_active(const Blueprint& blueprint) {
    std::vector<bool> is_active;
    for (const Node& node : blueprint.nodes) {
        const bool is_delay = node.kind == Node::Kind::operation &&
                              operator_table()[node.entry].emits == Emits::never;
        is_active.push_back(node.kind == Node::Kind::inbox || is_delay);
    }
    for_each_edge(blueprint, [&](std::uint32_t input, std::uint32_t reader) {
        if (is_active[input]) is_active[reader] = true;
    });
    return is_active;
}

/// The compiler has ruled out variables. This rules out what a reader may need when another of its
/// inputs emits. A pulse is blank by then anyway.
void find_fleeting(Blueprint& blueprint) {
    const std::vector<bool> is_active = find_active(blueprint);
    for_each_edge(blueprint, [&](std::uint32_t input, std::uint32_t reader) {
        Node& node = blueprint.nodes[input];
        if (node.kind == Node::Kind::operation && operator_table()[node.entry].name == "[") return;
        for (const std::uint32_t distance : blueprint.nodes[reader].inputs) {
            if (reader - distance != input && is_active[reader - distance])
                node.is_fleeting = false;
        }
    });
}

}  // namespace

void analyse(Blueprint& blueprint) {
    list_readers(blueprint);
    find_fleeting(blueprint);
}

}  // namespace lw::detail
