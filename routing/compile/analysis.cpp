#include <algorithm>
#include <span>

#include "program.hpp"

// What can be known of a script's graph before it runs.

namespace lw::detail {
namespace {

void add_reader(Program& program, std::uint32_t node, Reader reader) {
    Node& read = program.nodes[node];
    if (read.reader == 0 && reader.node - node < Node::far) {
        read.reader = (reader.node - node) & Node::far;
        read.reader_inputs = reader.inputs & 7U;
        return;
    }
    if (read.reader != 0 && read.reader != Node::far) {
        program.far_readers.push_back(
            {node, {node + read.reader, static_cast<InputSet>(read.reader_inputs)}});
    }
    read.reader = Node::far;
    program.far_readers.push_back({node, reader});
}

void list_readers(Program& program, std::uint32_t node) {
    const Node& plan = program.nodes[node];
    const Inputs inputs = program.inputs(plan);
    InputSet left = plan.operation() != nullptr ? plan.operation()->triggers : 7;
    for (std::size_t i = 0; i < plan.arity; ++i) {
        InputSet same = 0;
        for (std::size_t j = i; j < plan.arity; ++j) {
            if (inputs[j] == inputs[i]) same |= static_cast<InputSet>(1U << j);
        }
        if ((left >> i & 1) != 0) add_reader(program, node - inputs[i], {node, same});
        left &= static_cast<InputSet>(~same);
    }
}

bool is_active(const Program& program, std::uint32_t node) {
    const Node& plan = program.nodes[node];
    if (plan.is_active || plan.is_source()) return true;
    for (std::size_t i = 0; i < plan.arity; ++i) {
        if (program.nodes[program.input(node, i)].is_active) return true;
    }
    return plan.kind == Node::Kind::operation && plan.emits() == Emits::never;
}

/// The compiler has ruled out variables. This rules out what the node may need when another of its
/// inputs emits. A pulse is blank by then anyway.
void find_lasting_inputs(Program& program, std::uint32_t node) {
    const Inputs inputs = program.inputs(program.nodes[node]);
    const auto distances = std::span(inputs).first(program.nodes[node].arity);
    for (const std::uint32_t distance : distances) {
        Node& input = program.nodes[node - distance];
        if (input.operation() != nullptr && input.operation()->gives_pulses) continue;
        for (const std::uint32_t other : distances) {
            if (other != distance && program.nodes[node - other].is_active)
                input.is_temporary = false;
        }
    }
}

/// Without this, each of a hub's sources would send a blank through all of its pipes at start-up.
bool may_hide_blank(const Program& program, std::uint32_t node) {
    const Operator* row = program.nodes[node].operation();
    if (row == nullptr || row->on_blank != OnBlank::stays_blank) return false;
    bool is_unseen = true;
    program.for_each_reader(node, [&](Reader reader) {
        const Node& next = program.nodes[reader.node];
        is_unseen &=
            next.may_hide_blank || next.kind == Node::Kind::named_pipe ||
            (next.operation() != nullptr && next.operation()->on_blank == OnBlank::ignores);
    });
    return is_unseen;
}

}  // namespace

void analyse(Program& program) {
    const auto size = static_cast<std::uint32_t>(program.nodes.size());
    for (std::uint32_t node = 0; node < size; ++node) {
        if (program.nodes[node].arity != 0) list_readers(program, node);
        program.nodes[node].is_active = is_active(program, node);
        if (program.nodes[node].arity > 1) find_lasting_inputs(program, node);
    }
    std::ranges::stable_sort(program.far_readers, {}, &Program::FarReader::of);
    program.far_readers.shrink_to_fit();
    for (std::uint32_t node = size; node-- > 0;)
        program.nodes[node].may_hide_blank = may_hide_blank(program, node);
}

}  // namespace lw::detail
