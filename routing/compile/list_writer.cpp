#include "list_writer.hpp"

#include <algorithm>
#include <utility>

namespace lw::detail {

std::span<const Instruction> ListWriter::write(const Program& program, const Regions& regions,
                                               Start start, Instruction last) {
    program_ = &program;
    regions_ = &regions;
    first_node_ = regions.visits().front().node;
    list_.clear();
    held_ = start.neck;
    is_joint_ = start.is_joint;
    is_held_alone_ = may_deliver_ = false;
    last_pause_ = 0;
    // A list that is a whole wave is short.
    const bool may_pause = last.op != Op::end_wave;
    for (const Visit& visit : regions.visits()) {
        if (may_pause && !is_held_alone_ && list_.size() - last_pause_ >= most_between_pauses)
            write_pause();
        enter(visit);
        write_node(visit);
        write_marks(visit.node);
    }
    if (last.op == Op::fan_out) list_.push_back(std::exchange(last, {Op::end_run}));
    while (!skippers_.empty()) close_region();
    list_.push_back(last);
    if (last.op == Op::end_wave) shorten_end();
    return list_;
}

void ListWriter::enter(const Visit& visit) {
    for (std::size_t i = 0; i < visit.regions_ended; ++i) close_region();
    if (visit.marked == 0) return;
    held_.reset();
    list_.push_back({Op::guard, static_cast<std::int32_t>(visit.slot)});
    if (visit.is_guarded) skippers_.push_back(list_.size() - 1);
}

void ListWriter::close_region() {
    held_.reset();
    const std::size_t skipper = skippers_.back();
    skippers_.pop_back();
    if (skipper == no_skipper) return;
    list_[skipper].skip = static_cast<std::uint32_t>(list_.size() - 1 - skipper);
    // Skipping the region skips its pauses.
    if (last_pause_ > skipper + 1) write_pause();
}

void ListWriter::write_pause() {
    list_.back().is_handed_on = false;
    held_.reset();
    list_.push_back({Op::pause});
    last_pause_ = list_.size();
}

void ListWriter::write_node(const Visit& visit) {
    const Node& node = plan(visit.node);
    if (node.kind == Node::Kind::named_pipe) return write_pipe(visit.node);
    if (node.is_source()) {
        return produce(visit.node, is_joint_ ? Instruction{Op::load, 0, offset_of(visit.node)}
                                             : Instruction{Op::take});
    }
    if (node.form() != Form::rule) return write_operator(visit);
    produce(visit.node, {.op = Op::by_rule,
                         .call = {program_->inputs(node), rule_of(node), visit.sure, visit.marked,
                                  program_->link_of(node)}});
    may_deliver_ = false;
    if (node.emits() == Emits::sometimes) skippers_.push_back(list_.size() - 1);
}

void ListWriter::write_operator(const Visit& visit) {
    const std::uint32_t node = visit.node;
    const Operator& row = *plan(node).operation();
    Instruction computation{.op = Op::compute, .form = row.form};
    if (row.arity == 2) {
        computation.is_reversed = (row.triggers & 2) != 0 && held_ == program_->input(node, 1);
        computation.other = offset_of(program_->input(node, computation.is_reversed ? 0 : 1));
    }
    const bool is_unstored = row.gives_pulses || row.form == Form::join;
    computation.is_handed_on = !is_unstored && row.emits == Emits::always &&
                               plan(node).reader_inputs != 3 && is_handed_on(visit);
    hold(program_->input(node, computation.is_reversed ? 1 : 0));
    if (row.form == Form::pulse) {
        held_ = node;
        may_deliver_ = false;
    } else {
        produce(node, computation);
    }
    if (row.emits == Emits::sometimes) skippers_.push_back(list_.size() - 1);

    is_held_alone_ = is_unstored && is_handed_on(visit);
    if (is_unstored && !is_held_alone_)
        list_.push_back({row.gives_pulses ? Op::keep_pulse : Op::keep_text, offset_of(node)});
    // A gate that delivers goes on either way, so nothing else may depend on it.
    may_deliver_ &= is_unstored ? is_held_alone_
                                : row.emits == Emits::always || program_->reader_count(node) == 1;
}

bool ListWriter::is_handed_on(const Visit& visit) const {
    const Node& node = plan(visit.node);
    if (!node.is_temporary || &visit == &regions_->visits().back()) return false;
    const Visit& next = (&visit)[1];
    if (next.node != visit.node + node.reader || node.reader == Node::far || next.marked != 0 ||
        next.regions_ended != 0)
        return false;
    const Node& reader = plan(next.node);
    if (reader.kind == Node::Kind::named_pipe) return true;
    return node.form() == Form::join ? reader.form() == Form::join : reader.form() != Form::rule;
}

void ListWriter::write_pipe(std::uint32_t pipe) {
    const std::uint32_t payload = program_->input(pipe, 0);
    if (payload == pipe - 1 && held_ == payload && may_deliver_) {
        if (!skippers_.empty() && skippers_.back() == list_.size() - 1)
            skippers_.back() = no_skipper;
    } else if (held_ == payload) {
        // This names no other cell, so the many pipes of one variable share their lists.
        list_.push_back({.op = Op::compute, .cell = offset_of(pipe - 1), .form = Form::pulse});
    } else {
        list_.push_back({Op::load, offset_of(pipe - 1), offset_of(payload)});
    }
    list_.back().then = Then::deliver;
    held_ = payload;
    is_held_alone_ = may_deliver_ = false;
}

void ListWriter::write_marks(std::uint32_t node) {
    if (plan(node).emits() == Emits::never) return;
    // The readers of a neck are not in the list, and may be many.
    if (node == regions_->visits().back().node) return;
    program_->for_each_reader(node, [&](Reader reader) {
        const Visit& visit = *regions_->find(reader.node);
        if ((visit.marked & reader.inputs) == 0) return;
        list_.push_back({Op::mark, static_cast<std::int32_t>(visit.slot), reader.inputs});
        may_deliver_ = false;
    });
}

void ListWriter::hold(std::uint32_t node) {
    if (held_ != node) list_.push_back({Op::load, 0, offset_of(node)});
    held_ = node;
}

void ListWriter::produce(std::uint32_t node, Instruction instruction) {
    instruction.cell = offset_of(node);
    list_.push_back(instruction);
    held_ = node;
    is_held_alone_ = false;
    may_deliver_ = true;
}

void ListWriter::shorten_end() {
    const auto leaves_something = [](const Instruction& instruction) {
        return instruction.op == Op::keep_pulse || instruction.form == Form::join ||
               (instruction.op == Op::by_rule && instruction.call.rule < first_link_rule);
    };
    list_.back().other = std::ranges::any_of(list_, leaves_something) ? 1 : 0;
    // With one pipe and nothing to tidy, the handler need not wait for the wave's end.
    const auto needs_end = [](const Instruction& instruction) {
        return instruction.then == Then::deliver || instruction.op == Op::keep_pulse ||
               instruction.op == Op::keep_text || instruction.op == Op::by_rule;
    };
    Instruction& last = list_.end()[-2];
    if (last.then == Then::deliver && std::ranges::count_if(list_, needs_end) == 1)
        last.then = Then::deliver_now;
}

}  // namespace lw::detail
