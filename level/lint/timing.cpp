// States that are used as events, and events as states.

#include <fmt/format.h>

#include <levelwire/spelling.hpp>

#include "passes.hpp"

namespace lw::detail::analysis {
namespace {

using Timing = Sort::Timing;

/// For each term, whether an update of it can lead to a delivery by itself.
std::vector<bool> find_triggers(const Terms& terms) {
    std::vector<bool> triggers(terms.all.size());
    for (std::size_t at = terms.all.size(); at-- > 0;) {
        const Term& term = terms.all[at];
        if (term.kind == Term::Kind::pipe) triggers[term.operands[2]] = true;
        if (!triggers[at]) continue;
        const bool only_first = term.is("on") || term.is("when") || term.is("delay");
        for (std::size_t i = 0; i < (only_first ? 1 : term.arity); ++i)
            triggers[term.operands[i]] = true;
    }
    return triggers;
}

void check_trigger(const Inferred& in, const Term& trigger, std::string_view effect) {
    const Sort& sort = in.sort(trigger);
    if (sort.timing != Timing::state || !sort.may_be_false) return;
    const Terms& terms = in.terms();
    in.warn(code::state_as_event, trigger,
            fmt::format("{} is a state, so {} also when it turns false, and at start-up",
                        ticked(terms.written(trigger)), effect))
        .hint(fmt::format("write `rise({})`", terms.written(trigger)))
        .fix(terms.wrapped(trigger, trigger, "rise(", ")"));
}

void check_and(const Inferred& in, const Term& both, const Term& event, const Term& state) {
    const Sort& sort = in.sort(event);
    const bool is_never_false = sort.type == Sort::Type::one ||
                                sort.type == Sort::Type::component ||
                                sort.type == Sort::Type::number;
    if (in.channel(event) == nullptr || sort.timing != Timing::event || !is_never_false ||
        in.sort(state).timing != Timing::state)
        return;
    const Terms& terms = in.terms();
    in.warn(
          code::event_as_state, both,
          fmt::format("{} is an event that stays true, so an old one still counts when {} changes",
                      ticked(terms.written(event)), ticked(terms.written(state))))
        .hint(fmt::format("write `when({0}, {1})`; to remember it on purpose, write `once({0})`",
                          terms.written(event), terms.written(state)))
        .fix(fmt::format("when({}, {})", terms.whole(event), terms.whole(state)));
}

}  // namespace

void lint_timing(const Inferred& in) {
    const Terms& terms = in.terms();
    const std::vector<bool> triggers = find_triggers(terms);
    for (const Term& term : terms.all) {
        if (term.is("on")) {
            const Term& trigger = terms.operand(term, 0);
            // A value that depends on the state is meant for both of its sides.
            const std::string_view value = terms.whole(terms.operand(term, 1)).substr(0, 1000);
            if (value.find(terms.whole(trigger)) == std::string_view::npos)
                check_trigger(in, trigger, "this fires");
        } else if ((term.is("and") || term.is("&&")) && triggers[in.number(term)]) {
            check_and(in, term, terms.operand(term, 0), terms.operand(term, 1));
            check_and(in, term, terms.operand(term, 1), terms.operand(term, 0));
        } else if (const Channel* input = in.target(term);
                   input != nullptr && input->type == "none") {
            check_trigger(
                in, terms.operand(term, 2),
                fmt::format("`{}`, which ignores its payload, acts", spell_channel(input->name)));
        }
    }
}

void RivalStates::look_in(const Inferred& in) {
    for (const Term& pipe : in.terms().all) {
        const Channel* input = in.target(pipe);
        if (input == nullptr || in.sort(pipe).timing != Timing::state ||
            in.use.is_sample() != input->part->is_sample)
            continue;
        const Term& payload = in.terms().operand(pipe, 2);
        const Writer writer{{&in.use, pipe.operands[2]}, in.sort(pipe).type == Sort::Type::truth};
        // Slices that are never loaded together may write to the same input.
        const auto [known, is_first] = writers_.try_emplace({input, in.use.level}, writer);
        const auto main = writers_.find({input, 0});
        if (is_first && (main == writers_.end() || main == known)) continue;
        const Writer& first = (is_first ? main : known)->second;
        const bool are_truths = writer.is_truth && first.is_truth;
        if (!input->keeps_last && input->type != "truth" && !(are_truths && input->is_made_up))
            continue;
        const Terms& its = first.payload.use->terms();
        const Term& rival = its.all[first.payload.term];
        in.warn(code::rival_states, payload,
                fmt::format(
                    "two states write to the input `{}` of {}, so whichever has changed last wins",
                    spell_channel(input->name), input->part->called()))
            .hint(are_truths || input->type == "truth"
                      ? fmt::format("join them in one pipe: `<- {} or {}`, or with `and`",
                                    its.written(rival), in.terms().written(payload))
                      : "choose between them in one pipe, with `condition ? this : that`")
            .note(first.payload.use->where(rival), "this is the other");
    }
}

}  // namespace lw::detail::analysis
