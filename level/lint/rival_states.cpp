// Inputs that two states write to.

#include <fmt/format.h>

#include <levelwire/spelling.hpp>

#include "passes.hpp"

namespace lw::detail::analysis {

void RivalStates::look_in(const Inferred& in) {
    constexpr std::size_t most_members = 64;
    for (const Term& pipe : in.terms().all) {
        const Channel* input = in.target(pipe);
        if (input == nullptr || in.sort(pipe).timing != Sort::Timing::state ||
            in.use.is_sample() != input->part->is_sample)
            continue;
        note(in, pipe, *input);
        const std::span members(input->part->members);
        for (Part* member :
             members.first(input->is_made_up ? std::min(members.size(), most_members) : 0)) {
            if (const Channel* own = member->find(Direction::input, input->name))
                note(in, pipe, *own);
        }
    }
}

void RivalStates::note(const Inferred& in, const Term& pipe, const Channel& input) {
    const Term& payload = in.terms().operand(pipe, 2);
    const Writer writer{{&in.use, pipe.operands[2]}, in.sort(pipe).type == Sort::Type::truth};
    // Slices that are never loaded together may write to the same input.
    const auto [known, is_first] = writers_.try_emplace({&input, in.use.level}, writer);
    const auto main = writers_.find({&input, 0});
    if (is_first && (main == writers_.end() || main == known)) return;
    const Writer& first = (is_first ? main : known)->second;
    const bool are_truths = writer.is_truth && first.is_truth;
    // For other values, a memory is the usual way to keep whichever has come last.
    const bool may_be_flag = input.is_made_up || (input.part->is("memory") && input.name == "set");
    if (!input.keeps_last && input.type != "truth" && !(are_truths && may_be_flag)) return;
    const Terms& its = first.payload.use->terms();
    const Term& rival = its.all[first.payload.term];
    in.warn(code::rival_states, payload,
            fmt::format(
                "two states write to the input `{}` of {}, so whichever has changed last wins",
                spell_channel(input.name), input.part->called()))
        .hint(are_truths || input.type == "truth"
                  ? fmt::format("join them in one pipe: `<- {} or {}`, or with `and`",
                                its.written(rival), in.terms().written(payload))
                  : "choose between them in one pipe, with `condition ? this : that`")
        .note(first.payload.use->where(rival), "this is the other");
}

}  // namespace lw::detail::analysis
