// What can be known of a script's graph before it runs.

#include "blueprint.hpp"

namespace lw::detail {
namespace {

void add_reader(Blueprint& blueprint, Node& read, Reader reader) {
    if (!read.is_shared && (read.reader == 0 || read.reader == reader.node)) {
        read.reader = reader.node;
        read.reader_inputs = (read.reader_inputs | reader.inputs) & 7U;
        return;
    }
    if (!read.is_shared) {
        blueprint.shared_readers.push_back(
            {{read.reader, static_cast<InputSet>(read.reader_inputs)}});
        read.reader = static_cast<std::uint32_t>(blueprint.shared_readers.size() - 1);
        read.is_shared = true;
    }
    std::vector<Reader>& readers = blueprint.shared_readers[read.reader];
    if (readers.back().node != reader.node) readers.push_back({reader.node, 0});
    readers.back().inputs |= reader.inputs;
}

void list_readers(Blueprint& blueprint, std::uint32_t node) {
    InputSet input = 1;
    for (const std::uint32_t distance : blueprint.nodes[node].distances()) {
        add_reader(blueprint, blueprint.nodes[node - distance], {node, input});
        input = static_cast<InputSet>(input << 1);
    }
}

bool is_active(const Blueprint& blueprint, std::uint32_t node) {
    const Node& plan = blueprint.nodes[node];
    if (plan.is_active || plan.kind == Node::Kind::named_source || plan.kind == Node::Kind::inbox)
        return true;
    for (const std::uint32_t distance : plan.distances()) {
        if (blueprint.nodes[node - distance].is_active) return true;
    }
    return plan.kind == Node::Kind::operation && plan.operation()->emits == Emits::never;
}

/// The compiler has ruled out variables. This rules out what the node may need when another of its
/// inputs emits. A pulse is blank by then anyway.
void find_lasting_inputs(Blueprint& blueprint, std::uint32_t node) {
    const auto distances = blueprint.nodes[node].distances();
    for (const std::uint32_t distance : distances) {
        Node& input = blueprint.nodes[node - distance];
        if (input.kind == Node::Kind::operation && input.operation()->name == "[") continue;
        for (const std::uint32_t other : distances) {
            if (other != distance && blueprint.nodes[node - other].is_active)
                input.is_fleeting = false;
        }
    }
}

/// Without this, each of a hub's sources would send a blank through all of its pipes at start-up.
bool may_hide_blank(const Blueprint& blueprint, std::uint32_t node) {
    const Operator* row = blueprint.nodes[node].operation();
    if (row == nullptr || row->on_blank != OnBlank::stays_blank) return false;
    bool is_unseen = true;
    blueprint.for_each_reader(node, [&](Reader reader) {
        const Node& next = blueprint.nodes[reader.node];
        is_unseen &=
            next.may_hide_blank || next.kind == Node::Kind::named_pipe ||
            (next.operation() != nullptr && next.operation()->on_blank == OnBlank::ignores);
    });
    return is_unseen;
}

}  // namespace

void analyse(Blueprint& blueprint) {
    const auto size = static_cast<std::uint32_t>(blueprint.nodes.size());
    for (std::uint32_t node = 0; node < size; ++node) {
        list_readers(blueprint, node);
        blueprint.nodes[node].is_active = is_active(blueprint, node);
        find_lasting_inputs(blueprint, node);
    }
    for (auto& readers : blueprint.shared_readers) readers.shrink_to_fit();
    for (std::uint32_t node = size; node-- > 0;) {
        blueprint.nodes[node].may_hide_blank = may_hide_blank(blueprint, node);
    }
}

}  // namespace lw::detail
