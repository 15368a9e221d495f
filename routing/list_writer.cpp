#include "list_writer.hpp"

#include <algorithm>

namespace lw::detail {
namespace {

using Op = Instruction::Op;

/// The operators that have instructions of their own.
struct Shortcut {
    std::string_view name;
    std::size_t arity;
    Op op;
    Op reversed = op;  ///< For when the register holds the right operand.
};

constexpr std::array shortcuts{
    Shortcut{"+", 2, Op::add},
    Shortcut{"-", 2, Op::subtract, Op::subtract_from},
    Shortcut{"*", 2, Op::multiply},
    Shortcut{"/", 2, Op::divide, Op::divide_into},
    Shortcut{"<", 2, Op::less, Op::greater},
    Shortcut{">", 2, Op::greater, Op::less},
    Shortcut{"<=", 2, Op::less_equal, Op::greater_equal},
    Shortcut{">=", 2, Op::greater_equal, Op::less_equal},
    Shortcut{"==", 2, Op::equal},
    Shortcut{"!=", 2, Op::not_equal},
    Shortcut{"and", 2, Op::both},
    Shortcut{"&&", 2, Op::both},
    Shortcut{"or", 2, Op::either},
    Shortcut{"||", 2, Op::either},
    Shortcut{"not", 1, Op::opposite},
    Shortcut{"!", 1, Op::opposite},
    Shortcut{"[", 1, Op::pulse},
    Shortcut{"{", 1, Op::changes},
    Shortcut{"<", 1, Op::changes},
};

const Shortcut* find_shortcut(const Operator& row) {
    const auto* found = std::find_if(
        shortcuts.begin(), shortcuts.end(),
        [&](const Shortcut& known) { return known.arity == row.arity && known.name == row.name; });
    return found == shortcuts.end() ? nullptr : found;
}

}  // namespace

void ListWriter::make_room(std::size_t nodes) {
    emits_in_.resize(std::max(emits_in_.size(), nodes), none);
}

void ListWriter::begin(bool is_state) {
    is_state_ = is_state;
    pipes_ = last_pause_ = 0;
    instructions_.clear();
    updates_.clear();
    open_regions_ = {0};
}

void ListWriter::add(Script& script, std::span<const std::uint32_t> nodes) {
    script_ = &script;
    for (const std::uint32_t node : nodes) {
        if (instructions_.size() - last_pause_ >= most_between_pauses) write_pause();
        enter_region_of(node);
        write(node);
    }
    let_go();
    for (const std::uint32_t node : nodes) emits_in_[node] = none;
}

std::span<const Instruction> ListWriter::finish(std::vector<Update>& updates) {
    const bool may_skip_to_end = open_regions_.size() > 1;
    while (open_regions_.size() > 1) close_region();
    if (!deliver_alone() || may_skip_to_end) instructions_.emplace_back().op = Op::end;
    fuse_first_take();

    updates = updates_;
    const Update* next_update = updates.data();
    for (Instruction& instruction : instructions_) {
        if (instruction.op == Op::guard || instruction.op == Op::by_rule)
            instruction.update = next_update++;
        instruction.step =
            Instruction::step_of(instruction.op, instruction.keeps, instruction.kept_offset != 0);
    }
    return instructions_;
}

void ListWriter::write_pause() {
    let_go();
    instructions_.emplace_back().op = Op::pause;
    last_pause_ = instructions_.size();
}

bool ListWriter::deliver_alone() {
    if (pipes_ != 1 || instructions_.back().op != Op::deliver || !last_pipe_->is_valid())
        return false;
    Instruction& last = instructions_.back();
    last.op = Op::deliver_alone;
    last.endpoint = last_pipe_->endpoint;
    last.number = courier_.number_of(*last_pipe_);
    last.keeps =
        std::any_of(instructions_.begin(), instructions_.end(), [](const Instruction& earlier) {
            return earlier.op == Op::pulse || earlier.op == Op::by_rule;
        });
    return true;
}

/// The register starts out with the payload, and an operator that reads it can keep it too.
void ListWriter::fuse_first_take() {
    Instruction& take = instructions_.front();
    if (take.op != Op::take) return;
    if (take.keeps) {
        take.op = Op::keep;
        Instruction& next = instructions_[1];
        if (next.op < Op::add || next.op > Op::opposite) return;
        const auto offset = (take.cell - next.cell) * Instruction::words_in_cell;
        if (offset < INT8_MIN) return;
        next.kept_offset = static_cast<std::int8_t>(offset);
    }
    instructions_.erase(instructions_.begin());
}

void ListWriter::enter_region_of(std::uint32_t node) {
    Region outermost = plan(node).kind == Node::Kind::inbox ? 0 : none;
    for (const std::uint32_t distance : plan(node).inputs) {
        outermost = std::min(outermost, emits_in_[node - distance]);
    }
    while (open_regions_.back() > outermost) close_region();
    if (open_regions_.back() == outermost) return;
    write_by_rule(node, Op::guard);
    open_region();
}

void ListWriter::open_region() {
    open_regions_.push_back(static_cast<Region>(instructions_.size()));
}

void ListWriter::close_region() {
    let_go();
    const Region region = open_regions_.back();
    open_regions_.pop_back();
    instructions_[region - 1].number = static_cast<std::uint32_t>(instructions_.size() - region);
    // Skipping the region skips its pauses.
    if (last_pause_ > region) write_pause();
}

void ListWriter::write(std::uint32_t node) {
    const Node& planned = plan(node);
    if (planned.kind == Node::Kind::named_pipe || planned.kind == Node::Kind::computed_pipe)
        ++pipes_;
    if (planned.kind == Node::Kind::named_pipe) {
        hold(node - planned.inputs[0]);
        append(Op::deliver, node).pipe = last_pipe_ = &script_->pipes[planned.entry];
        return;
    }

    const Operator* row =
        planned.kind == Node::Kind::operation ? &operator_table()[planned.entry] : nullptr;
    const Shortcut* shortcut = row != nullptr ? find_shortcut(*row) : nullptr;
    bool is_kept = !planned.is_fleeting;
    if (planned.kind == Node::Kind::inbox) {
        let_go();
        // A catch-up goes by whether the inbox is blank.
        is_kept |= is_state_;
        append(Op::take, node).keeps = is_kept;
    } else if (shortcut == nullptr) {
        write_by_rule(node, Op::by_rule);
        is_kept = true;
    } else if (shortcut->arity == 2) {
        write_binary(node, shortcut->op, shortcut->reversed);
        instructions_.back().keeps = is_kept;
    } else {
        hold(node - planned.inputs[0]);
        is_kept |= shortcut->op == Op::changes;
        // A pulse that nobody reads from its cell is no work at all.
        if (shortcut->op != Op::pulse || is_kept) append(shortcut->op, node).keeps = is_kept;
    }
    held_ = node;
    held_is_kept_ = is_kept;

    const Emits emits = emits_in_list(planned);
    if (emits == Emits::sometimes) open_region();
    if (emits != Emits::never) emits_in_[node] = open_regions_.back();
}

void ListWriter::write_by_rule(std::uint32_t node, Op op) {
    let_go();
    append(op, node);
    updates_.push_back(update_for(*script_, node));
}

void ListWriter::write_binary(std::uint32_t node, Op op, Op reversed) {
    const Inputs& inputs = plan(node).inputs;
    const bool holds_right = held_ == node - inputs[1];
    hold(node - inputs[holds_right ? 1 : 0]);
    Instruction& instruction = append(holds_right ? reversed : op, node);
    instruction.holds_right = holds_right;
    instruction.offset =
        -static_cast<std::int32_t>(inputs[holds_right ? 0 : 1]) * Instruction::words_in_cell;
}

void ListWriter::hold(std::uint32_t node) {
    if (held_ == node) {
        // A fleeting value has met its one reader.
        held_is_kept_ = true;
        return;
    }
    let_go();
    append(Op::load, node);
    held_ = node;
}

/// The register is needed for something else, so a value that still has a reader goes to its cell.
void ListWriter::let_go() {
    if (!std::exchange(held_is_kept_, true)) {
        if (instructions_.back().cell == &script_->cells[held_]) {
            instructions_.back().keeps = true;
        } else {
            append(Op::pulse, held_);
        }
    }
    held_ = none;
}

Instruction& ListWriter::append(Op op, std::uint32_t node) {
    Instruction& instruction = instructions_.emplace_back();
    instruction.op = op;
    instruction.cell = &script_->cells[node];
    return instruction;
}

Emits emits_in_list(const Node& node) {
    if (node.kind == Node::Kind::operation) return operator_table()[node.entry].emits;
    // A computed source emits only as a listener, and an output that has one does not use its list.
    return node.kind == Node::Kind::inbox ? Emits::always : Emits::never;
}

}  // namespace lw::detail
