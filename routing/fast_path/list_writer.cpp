#include "list_writer.hpp"

#include <algorithm>
#include <utility>

#include "reach.hpp"
#include "wave.hpp"

namespace lw::detail {
namespace {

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
    Shortcut{"min", 2, Op::minimum},
    Shortcut{"max", 2, Op::maximum},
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
    Shortcut{"~", 2, Op::append, Op::prepend},
    Shortcut{"not", 1, Op::opposite},
    Shortcut{"!", 1, Op::opposite},
    Shortcut{"[", 1, Op::pulse},
    Shortcut{"{", 1, Op::changes},
    Shortcut{"<", 1, Op::changes},
};

const Shortcut* find_shortcut(const Operator* row) {
    if (row == nullptr) return nullptr;
    const auto found = std::ranges::find_if(shortcuts, [&](const auto& known) {
        return known.arity == row->arity && known.name == row->name;
    });
    return found == shortcuts.end() ? nullptr : &*found;
}

}  // namespace

std::vector<Draft>& ListWriter::write(const Blueprint& blueprint, const Regions& regions,
                                      std::optional<std::uint32_t> source, Draft last) {
    blueprint_ = &blueprint;
    regions_ = &regions;
    first_node_ = regions.visits().front().node;
    drafts_.clear();
    held_ = source;
    // A list that is a whole wave is short.
    const bool may_pause = last.op != Op::end_wave;
    last_pause_ = 0;

    for (const Regions::Visit& visit : regions.visits()) {
        if (may_pause && drafts_.size() - last_pause_ >= most_between_pauses) write_pause();
        enter(visit);
        write_node(visit);
        write_marks(visit.node);
    }
    let_go();
    if (last.op == Op::fan_out) drafts_.push_back(std::exchange(last, {Op::end_run}));
    while (!skips_.empty()) close_region();
    drafts_.push_back(last);
    return drafts_;
}

void ListWriter::enter(const Regions::Visit& visit) {
    for (std::size_t i = 0; i < visit.regions_ended; ++i) close_region();
    if (visit.marked == 0) return;
    let_go();
    drafts_.push_back({Op::guard, static_cast<std::int32_t>(visit.slot)});
    if (visit.is_guarded) skips_.emplace_back(drafts_.size() - 1, drafts_.size());
}

void ListWriter::close_region() {
    let_go();
    const auto [skipper, start] = skips_.back();
    skips_.pop_back();
    drafts_[skipper].other = static_cast<std::int32_t>(drafts_.size() - start);
    // Skipping the region skips its pauses.
    if (last_pause_ > start) write_pause();
}

void ListWriter::write_pause() {
    let_go();
    drafts_.push_back({Op::pause});
    last_pause_ = drafts_.size();
}

void ListWriter::write_node(const Regions::Visit& visit) {
    const std::uint32_t node = visit.node;
    const Node& planned = plan(node);
    if (planned.kind == Node::Kind::named_pipe) return write_pipe(node);

    const Shortcut* shortcut = find_shortcut(planned.operation());
    if (planned.kind == Node::Kind::named_source) {
        let_go();
        produce(Op::take, node);
    } else if (shortcut == nullptr) {
        write_by_rule(visit);
    } else if (shortcut->arity == 2) {
        write_binary(node, shortcut->op, shortcut->reversed);
    } else {
        hold(node - planned.inputs[0]);
        produce(shortcut->op, node);
    }
    if (emits_in_list(planned) == Emits::sometimes) skips_.emplace_back(*producer_, drafts_.size());
}

void ListWriter::write_pipe(std::uint32_t pipe) {
    const std::uint32_t payload = pipe - plan(pipe).inputs[0];
    const bool is_fresh = payload == pipe - 1 && held_ == payload && held_is_unsaved_;
    hold(payload);
    if (!is_fresh || producer_ != drafts_.size() - 1)
        drafts_.push_back({Op::pass, offset_of(pipe - 1)});
    drafts_.back().then = Then::deliver;
}

void ListWriter::write_by_rule(const Regions::Visit& visit) {
    let_go();
    produce(Op::by_rule, visit.node);
    const Node& planned = plan(visit.node);
    const RuleCall call{planned.inputs, Wave::rule_of(planned), visit.sure, visit.marked};
    drafts_.push_back({.op = Op::operands, .operands = std::bit_cast<Instruction>(call)});
}

void ListWriter::write_binary(std::uint32_t node, Op op, Op reversed) {
    const Inputs& inputs = plan(node).inputs;
    const bool holds_right = held_ == node - inputs[1];
    hold(node - inputs[holds_right ? 1 : 0]);
    produce(holds_right ? reversed : op, node, offset_of(node - inputs[holds_right ? 0 : 1]));
}

void ListWriter::write_marks(std::uint32_t node) {
    if (emits_in_list(plan(node)) == Emits::never) return;
    // The readers of a neck are not in the list, and may be many.
    if (node == regions_->visits().back().node) return;
    blueprint_->for_each_reader(node, [&](Reader reader) {
        const Regions::Visit& visit = *regions_->find(reader.node);
        if ((visit.marked & reader.inputs) != 0)
            drafts_.push_back({Op::mark, static_cast<std::int32_t>(visit.slot), reader.inputs});
    });
}

void ListWriter::produce(Op op, std::uint32_t node, std::int32_t other) {
    held_ = node;
    held_is_unsaved_ = plan(node).is_fleeting && op != Op::changes && op != Op::by_rule;
    // A pulse that nobody reads from its cell is no work at all.
    if (op == Op::pulse && held_is_unsaved_) {
        producer_.reset();
        return;
    }
    producer_ = drafts_.size();
    const bool is_kept = !held_is_unsaved_ && leaves_value(op);
    drafts_.push_back({op, offset_of(node), other, is_kept ? Then::keep : Then::go_on});
}

void ListWriter::hold(std::uint32_t node) {
    if (held_ == node) {
        held_is_unsaved_ = false;
        return;
    }
    let_go();
    drafts_.push_back({Op::load, 0, offset_of(node)});
    held_ = node;
}

/// The register is needed for something else, so a value that still has a reader goes to its cell.
void ListWriter::let_go() {
    if (std::exchange(held_is_unsaved_, false)) {
        if (producer_) {
            drafts_[*producer_].then = Then::keep;
        } else {
            drafts_.push_back({Op::pulse, offset_of(*held_)});
        }
    }
    held_.reset();
}

}  // namespace lw::detail
