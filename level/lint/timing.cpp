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
    const std::string written = terms.written(trigger);
    auto entry =
        in.warn(code::state_as_event, trigger,
                fmt::format("{} is a state, so {} also when it turns false, and at start-up",
                            ticked(written), effect));
    if (sort.type == Sort::Type::truth) {
        entry.hint(fmt::format("write `rise({})`", written))
            .fix(terms.wrapped(trigger, trigger, "rise(", ")"));
    } else {
        entry.hint(
            fmt::format("write `rise({0})` for when it turns true, or `when({0}, {0})` for each "
                        "value but `\"\"`",
                        written));
    }
}

/// `once(is_open)` reads like a latch, but keeps the false of start-up.
void check_latch(const Inferred& in, const Term& state) {
    const Sort& sort = in.sort(state);
    if (sort.timing != Timing::state || sort.type != Sort::Type::truth || !sort.may_be_false)
        return;
    const Terms& terms = in.terms();
    const std::string written = terms.written(state);
    in.warn(code::state_as_event, state,
            fmt::format("{} is a state, so `once` keeps its first value, even if that is false",
                        ticked(written)))
        .hint(fmt::format("write `once(rise({}))`, which waits until it turns true", written))
        .fix(terms.wrapped(state, state, "rise(", ")"));
}

/// A value that depends on the state is meant for both of its sides.
bool has_value_from_trigger(const Term& on, const Terms& terms) {
    const Term& trigger = terms.operand(on, 0);
    for (std::uint32_t at = on.operands[0] + 1; at <= on.operands[1]; ++at) {
        if (terms.all[at].kind == trigger.kind &&
            terms.whole(terms.all[at]) == terms.whole(trigger))
            return true;
    }
    return false;
}

bool is_and(const Term& term) { return term.is("and") || term.is("&&"); }

/// In `a and b and c`: a, b and c.
void add_conjuncts(const Term& term, const Terms& terms, std::vector<const Term*>& conjuncts,
                   std::vector<bool>& is_open) {
    for (std::vector<const Term*> unseen{&term}; !unseen.empty();) {
        const Term& next = *unseen.back();
        unseen.pop_back();
        if (!is_and(next)) {
            conjuncts.push_back(&next);
            continue;
        }
        is_open[&next - terms.all.data()] = false;
        unseen.insert(unseen.end(), {&terms.operand(next, 1), &terms.operand(next, 0)});
    }
}

void check_and(const Inferred& in, const Term& whole, std::vector<const Term*> conjuncts) {
    const auto is_lasting_event = [&](const Term* term) {
        const Sort& sort = in.sort(*term);
        const bool is_never_false = sort.type == Sort::Type::one ||
                                    sort.type == Sort::Type::component ||
                                    sort.type == Sort::Type::number;
        return in.channel(*term) != nullptr && sort.timing == Timing::event && is_never_false;
    };
    const auto has_timing = [&](Timing timing) {
        return std::ranges::find_if(
            conjuncts, [&](const Term* term) { return in.sort(*term).timing == timing; });
    };
    // Beside a pulse, it is plain that the event is remembered.
    if (std::ranges::count_if(conjuncts, is_lasting_event) != 1 ||
        has_timing(Timing::state) == conjuncts.end() ||
        has_timing(Timing::pulse) != conjuncts.end())
        return;
    const Terms& terms = in.terms();
    const Term& state = **has_timing(Timing::state);
    const Term& event = **std::ranges::find_if(conjuncts, is_lasting_event);
    std::erase(conjuncts, &event);
    std::string condition;
    for (const Term* term : conjuncts) {
        const bool is_loose =
            conjuncts.size() > 1 && (term->is("or") || term->is("||") || term->is("?"));
        condition += (condition.empty() ? "" : " and ") +
                     terms.wrapped(*term, *term, is_loose ? "(" : "", is_loose ? ")" : "");
    }
    auto entry = in.warn(
        code::event_as_state, whole,
        fmt::format("{} is an event that stays true, so an old one still counts when {} changes",
                    ticked(terms.written(event)), ticked(terms.written(state))));
    entry.hint(fmt::format("write `when({0}, {1})`; to remember it on purpose, write `once({0})`",
                           terms.written(event),
                           shortened(condition.substr(0, condition.find('\n')))));
    if (!terms.may_have_comment(whole))
        entry.fix(fmt::format("when({}, {})", terms.whole(event), condition));
}

}  // namespace

void lint_timing(const Inferred& in) {
    const Terms& terms = in.terms();
    std::vector<bool> triggers = find_triggers(terms);
    // Backwards, so that a chain of `and`s is met at its top.
    for (std::size_t at = terms.all.size(); at-- > 0;) {
        const Term& term = terms.all[at];
        if (term.is("on") && !has_value_from_trigger(term, terms)) {
            check_trigger(in, terms.operand(term, 0), "this fires");
        } else if (term.is("once")) {
            check_latch(in, terms.operand(term, 0));
        } else if (is_and(term) && triggers[at]) {
            std::vector<const Term*> conjuncts;
            add_conjuncts(term, terms, conjuncts, triggers);
            check_and(in, term, std::move(conjuncts));
        } else if (const Channel* input = in.target(term);
                   input != nullptr && input->type == "none") {
            check_trigger(
                in, terms.operand(term, 2),
                fmt::format("`{}`, which ignores its payload, acts", spell_channel(input->name)));
        }
    }
}

}  // namespace lw::detail::analysis
