#include "instruction_lists.hpp"

#include <algorithm>
#include <memory>

namespace lw::detail {

using Status = InstructionList::Status;

void InstructionLists::add_script(const Script& script) {
    spare_ += spare_for_node * script.cells.size();
    due_.make_room(script.cells.size());
    writer_.make_room(script.cells.size());
}

void InstructionLists::remove_script(const Script& script) {
    spare_ -= std::min(spare_, spare_for_node * script.cells.size());
}

bool InstructionLists::open_fast_path(Output& output) {
    OutputDetails& details = output.details();
    if (!details.computed_listeners.empty() || output.must_resend) return false;
    if (details.list.status == Status::stale) build(output);
    return output.has_fast_path = details.list.status == Status::ready;
}

void InstructionLists::discard(Output& output) {
    const InstructionList list = std::exchange(output.details().list, {});
    if (!list.instructions.empty()) {
        memory_.deallocate(list.instructions.data(), list.instructions.size_bytes(),
                           alignof(Instruction));
    }
    spare_ += list.borrowed;
    output.close_fast_path();
}

void InstructionLists::build(Output& output) {
    InstructionList& list = output.details().list;
    const auto& listeners = output.details().named_listeners;
    const std::size_t share = share_of_listener * listeners.size();
    std::size_t nodes = 0;
    writer_.begin(output.is_state);
    for (auto first = listeners.begin(); first != listeners.end();) {
        const auto last = std::find_if(first, listeners.end(),
                                       [&](NodeRef next) { return next.script != first->script; });
        if (!reach({first, last}, share + spare_ - nodes)) {
            // This spends the spare, so that the next to fail gives up after its own share.
            spare_ = 0;
            list.status = Status::too_long;
            return;
        }
        writer_.add(*first->script, reached_);
        nodes += reached_.size();
        first = last;
    }
    place(writer_.finish(list.updates), output);
    list.borrowed = static_cast<std::uint32_t>(nodes - std::min(nodes, share));
    list.status = Status::ready;
    spare_ -= list.borrowed;
}

void InstructionLists::place(std::span<const Instruction> instructions, Output& output) {
    // So short a list has no `take` and no `pause`, which only work behind a `jump`.
    if (instructions.size() <= output.fast_path.size()) {
        std::copy(instructions.begin(), instructions.end(), output.fast_path.begin());
        return;
    }
    Instruction* copy =
        std::pmr::polymorphic_allocator<Instruction>(&memory_).allocate(instructions.size());
    output.details().list.instructions = {
        copy, std::uninitialized_copy(instructions.begin(), instructions.end(), copy)};

    const NodeRef first_inbox = output.details().named_listeners.front();
    output.fast_path[0].step = Instruction::step_of(Instruction::Op::jump, false, false);
    output.fast_path[0].target = copy;
    output.fast_path[1].cell = &first_inbox.script->cells[first_inbox.node];
}

bool InstructionLists::reach(std::span<const NodeRef> inboxes, std::size_t most) {
    const Blueprint& blueprint = *inboxes.front().script->blueprint;
    for (const NodeRef& inbox : inboxes) due_.add({&inbox.node, 1});
    reached_.clear();
    bool fits = true;
    while (!due_.empty()) {
        const std::uint32_t node = reached_.emplace_back(due_.take());
        const auto readers = emits_in_list(blueprint.nodes[node]) == Emits::never
                                 ? std::span<const std::uint32_t>()
                                 : blueprint.readers_of(node);
        fits = fits && reached_.size() + readers.size() <= most;
        if (fits) due_.add(readers);
    }
    return fits;
}

}  // namespace lw::detail
