#include <algorithm>

#include "list_writer.hpp"

namespace lw::detail {
namespace {

bool has(const std::vector<Draft>& drafts, std::initializer_list<Op> ops) {
    return std::any_of(drafts.begin(), drafts.end(), [&](const Draft& draft) {
        return std::find(ops.begin(), ops.end(), draft.op) != ops.end();
    });
}

/// The register starts out with the payload, and the step that first uses it can keep it too.
void drop_first_take(std::vector<Draft>& drafts) {
    Draft& take = drafts.front();
    if (take.op != Op::take) return;
    take.op = Op::pass;
    Draft& next = drafts[1];
    const bool can_keep = leaves_value(next.op) && next.op != Op::take && next.op != Op::load;
    if (take.then == Then::keep && can_keep) next.keeps_payload = true;
    if (take.then == Then::go_on || next.keeps_payload) drafts.erase(drafts.begin());
}

/// With one pipe and nothing to tidy, the handler need not wait for the wave's end.
void deliver_alone(std::vector<Draft>& drafts, const Inlet& inlet) {
    const auto pipes = std::count_if(drafts.begin(), drafts.end(), [](const Draft& draft) {
        return draft.then == Then::deliver;
    });
    if (pipes != 1 || has(drafts, {Op::pulse, Op::by_rule})) return;
    Draft& last = drafts.end()[-2];
    if (last.then != Then::deliver) return;
    last.then = Then::deliver_alone;
    // A gate that skips to the end now has the inlet to skip too.
    const auto end = std::ssize(drafts) - 1;
    for (std::ptrdiff_t at = 0; at < end; ++at) {
        Draft& gate = drafts[at];
        if ((gate.op == Op::changes || gate.op == Op::guard) && at + 1 + gate.other == end)
            ++gate.other;
    }
    drafts.insert(drafts.end() - 1,
                  {.op = Op::operands, .operands = std::bit_cast<Instruction>(inlet)});
}

}  // namespace

void fuse(std::vector<Draft>& drafts, const Inlet* last_inlet,
          std::vector<Instruction>& instructions) {
    drop_first_take(drafts);
    instructions.clear();
    if (drafts.back().op == Op::end_wave) {
        if (last_inlet != nullptr) deliver_alone(drafts, *last_inlet);
        if (has(drafts, {Op::take, Op::append, Op::prepend}))
            drafts.insert(drafts.begin(), {Op::prepare});
    }
    for (const Draft& draft : drafts) {
        instructions.push_back(draft.op == Op::operands ? draft.operands
                                                        : Instruction{step_for(draft.op, draft.then,
                                                                               draft.keeps_payload),
                                                                      draft.cell, draft.other});
    }
}

}  // namespace lw::detail
