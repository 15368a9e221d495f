// Values that are true though they look false.

#include <fmt/format.h>

#include "numbers.hpp"
#include "passes.hpp"

namespace lw::detail::analysis {
namespace {

void warn_of_number(const Inferred& in, const Term& reader, const Term& operand) {
    const Terms& terms = in.terms();
    const bool is_plain = operand.row == nullptr;
    const std::string_view form = is_plain ? "{} != 0" : "({}) != 0";
    std::string fixed =
        fmt::format(fmt::runtime(operand.is("?") ? "({}) != 0" : "{} != 0"), terms.whole(operand));
    if (reader.is("!")) fixed = '(' + fixed + ')';
    in.warn(code::always_true, operand,
            is_plain ? ticked(terms.written(operand)) +
                           " is a number, and a number is always true, even 0"
                     : "a computed number is always true, even 0")
        .hint("write `" + fmt::format(fmt::runtime(form), terms.written(operand)) + '`')
        .fix(fixed);
}

void warn_of_literal(const Inferred& in, const Term& operand, const Literal& literal) {
    const Where used = in.use.where(operand);
    const Where statement = in.terms().script.map.where(operand.statement);
    const std::string spelt = shortened(
        literal.is_in_script ? literal.where.span.in(literal.where.file->text()) : literal.text);
    const std::string message = ticked(spelt) + " is true: only `\"\"` is false";
    std::string hint = "write `\"\"` for false";
    if (in.sort(operand).constant() == nullptr)
        hint += fmt::format(", or compare it, as in `x != {}`", spelt);
    const bool is_here = literal.where.file == statement.file &&
                         literal.where.span.begin >= statement.span.begin &&
                         literal.where.span.end <= statement.span.end;
    // The line to mend is the one that has the value.
    auto entry = in.all.findings.add(code::always_true, literal.where, statement, message);
    entry.hint(hint).fix(literal.is_in_script ? "\"\"" : "");
    if (!is_here) entry.note(used, "it is used as a truth here");
}

void check_truth(const Inferred& in, const Term& reader, const Term& operand) {
    const Sort& used = in.sort(operand);
    // An event that carries a number is a fair trigger.
    const bool is_trigger = used.timing >= Sort::Timing::event &&
                            (reader.kind == Term::Kind::pipe || operand.row == nullptr);
    const bool is_count = used.type == Sort::Type::number && used.is_counted;
    if (is_count && !(is_trigger && used.timing != Sort::Timing::unknown))
        return warn_of_number(in, reader, operand);
    // Beside 2 or 3, and with `""` for none, a 0 is a choice like the others.
    const auto is_index = [](const std::string& word) {
        return parse_number(word).value_or(0) > 1;
    };
    if (used.may_be_false && used.words != nullptr && std::ranges::any_of(*used.words, is_index))
        return;
    if (!is_count && used.looks_false != nullptr && used.looks_false->where.file != nullptr)
        warn_of_literal(in, operand, *used.looks_false);
}

bool takes_truth(const Channel& input) {
    if (input.type == "truth") return true;
    const std::vector<Part*>& members = input.part->members;
    const Channel* first = input.is_made_up && !members.empty()
                               ? members.front()->find(Direction::input, input.name)
                               : nullptr;
    return first != nullptr && first->type == "truth";
}

}  // namespace

void note_truths_of_presets(Analysis& all) {
    for (const Use& use : all.uses) {
        if (use.script->is_own) continue;
        for (const Term& term : use.terms().all) {
            for (std::size_t i = 0; i < term.arity; ++i) {
                const Channel* read =
                    term.takes_truth_as(i) ? use.meanings[term.operands[i]].channel : nullptr;
                if (read != nullptr && read->port != nullptr) read->fed_by.front()->type = "truth";
            }
        }
    }
}

void lint_truths(const Inferred& in) {
    for (const Term& term : in.terms().all) {
        for (std::size_t i = 0; i < term.arity; ++i) {
            const Channel* input = i == 2 ? in.target(term) : nullptr;
            if (term.takes_truth_as(i) || (input != nullptr && takes_truth(*input)))
                check_truth(in, term, in.terms().operand(term, i));
        }
    }
}

}  // namespace lw::detail::analysis
