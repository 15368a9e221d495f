// Pipes that deliver twice at start-up, since each constant is a wave of its own.

#include <fmt/format.h>

#include <algorithm>

#include "passes.hpp"

namespace lw::detail::analysis {
namespace {

/// A term once all constants have come. Their turns are their places among the terms.
struct Start {
    Value value = {};
    std::size_t first_value = 0;
    std::size_t last_update = 0;
};

/// Lets an operator's own rule work out a constant.
Value rehearse(const Operator& row, std::array<Value, most_operands + 1> cells,
               WaveContext& rehearsal) {
    row.rule({&cells.back(), {3, 2, 1}, 0}, rehearsal);
    return cells.back();
}

Start start_of_operation(const Term& term, const std::vector<Start>& starts,
                         WaveContext& rehearsal) {
    const auto operand = [&](std::size_t index) -> const Start& {
        return starts[term.operands[index]];
    };
    if (term.is("{") || term.is("<") || term.is("once"))
        return {operand(0).value, operand(0).first_value, operand(0).first_value};
    if (term.is("[") || term.is("skip_invalid")) return operand(0);
    if (term.row->emits != Emits::always || term.is("valid") || term.row->is_engine_call())
        return {};

    Start start;
    std::array<Value, most_operands + 1> cells;
    for (std::size_t i = 0; i < term.arity; ++i) {
        cells[i] = operand(i).value;
        start.last_update = std::max(start.last_update, operand(i).last_update);
        start.first_value = std::max(start.first_value, operand(i).first_value);
    }
    start.value = rehearse(*term.row, cells, rehearsal);
    if (term.is("?")) {
        start.first_value =
            std::max(operand(0).first_value, operand(cells[0].is_true() ? 1 : 2).first_value);
    }
    if (term.is("default") && !cells[0].is_blank()) start.first_value = operand(0).first_value;
    return start;
}

}  // namespace

void lint_start_up(const Terms& terms, Findings& findings) {
    Texts texts;
    const EngineFunctions none;
    WaveContext rehearsal(texts, none, 1024);
    std::vector<Start> starts;
    for (const Term& term : terms.all) {
        const std::size_t turn = starts.size();
        Start start;
        if (term.kind == Term::Kind::constant || term.kind == Term::Kind::name) {
            start = {texts.keep(std::string_view(terms.meaning(term))), turn, turn};
        } else if (term.is_alias()) {
            start = starts[term.operands[0]];
        } else if (term.row != nullptr) {
            start = start_of_operation(term, starts, rehearsal);
        }
        starts.push_back(start);

        if (term.kind != Term::Kind::pipe) continue;
        const Start& payload = starts[term.operands[2]];
        // Until its channel has come, a pipe only holds its payload.
        const std::size_t first_delivery =
            std::max<std::size_t>(payload.first_value, term.operands[1]);
        const bool is_bound = !starts[term.operands[0]].value.is_blank() ||
                              terms.operand(term, 0).kind == Term::Kind::parameter;
        if (!is_bound || payload.value.is_blank() || payload.last_update <= first_delivery)
            continue;
        const Term& written = terms.operand(term, 2);
        terms
            .warn(findings, code::delivered_twice, written,
                  "this delivers more than once at start-up, since each constant is a wave of its "
                  "own")
            .hint(fmt::format("write `{{{}}}`, which passes only changes", terms.written(written)))
            .fix(terms.wrapped(written, written, "{", "}"))
            .note(terms.where(terms.all[payload.last_update]), "this one sends it again");
    }
}

}  // namespace lw::detail::analysis
