#include "condition_compiler.hpp"

#include "tokens.hpp"

namespace lw::detail::explore {
namespace {

using Syntax = SyntaxNode::Kind;

Term::Kind kind_of(const Operator& row) {
    if (row.form == Form::both) return Term::Kind::both;
    if (row.form == Form::either) return Term::Kind::either;
    if (row.form == Form::opposite) return Term::Kind::opposite;
    return row.name == "?" ? Term::Kind::choice : Term::Kind::rule;
}

bool takes_truth(Term::Kind kind, std::size_t input) {
    return (kind >= Term::Kind::both && kind <= Term::Kind::opposite) ||
           (kind == Term::Kind::choice && input == 0);
}

std::vector<std::uint32_t> exits_to(const Game& game, std::uint32_t goal) {
    std::multimap<std::uint32_t, std::uint32_t> origins;
    for (const Move& move : game.moves) {
        if (move.leads_to != no_index && move.room != no_index)
            origins.emplace(move.leads_to, move.room);
    }
    std::vector<std::uint32_t> exits(game.rooms.size(), no_index);
    exits[goal] = 0;
    std::vector<std::uint32_t> found{goal};
    for (std::size_t at = 0; at < found.size(); ++at) {
        for (auto [next, end] = origins.equal_range(found[at]); next != end; ++next) {
            if (exits[next->second] != no_index) continue;
            exits[next->second] = exits[found[at]] + 1;
            found.push_back(next->second);
        }
    }
    return exits;
}

}  // namespace

Condition ConditionCompiler::compile(const MovesLine::Condition& condition) {
    source_ = &condition;
    const auto first = static_cast<std::uint32_t>(game_.terms.size());
    // The sides of a named source need no terms of their own.
    terms_.assign(condition.tree.size(), 0);
    for (const SyntaxNode& syntax : condition.tree) {
        if (is_named_source(syntax))
            terms_[syntax.operands[0]] = terms_[syntax.operands[1]] = no_index;
    }
    for (std::uint32_t at = 0; at < condition.tree.size(); ++at) {
        if (terms_[at] == no_index) continue;
        terms_[at] = static_cast<std::uint32_t>(game_.terms.size());
        game_.terms.push_back(translate(at));
    }
    refuse_bare_word(static_cast<std::uint32_t>(terms_.size() - 1));
    return {first, terms_.back(), where(Span::at(0, condition.written.text.size()))};
}

void ConditionCompiler::add_goal(const MovesLine::Condition& condition) {
    game_.goals.push_back(compile(condition));
    std::vector<std::uint32_t> unsplit{static_cast<std::uint32_t>(condition.tree.size() - 1)};
    while (!unsplit.empty() && game_.goal_parts.size() < Game::most_goal_parts) {
        const std::uint32_t at = unsplit.back();
        unsplit.pop_back();
        if (game_.terms[terms_[at]].kind == Term::Kind::both) {
            unsplit.insert(unsplit.end(), {node(at).operands[1], node(at).operands[0]});
        } else {
            game_.goal_parts.push_back({terms_[at], terms_[at], where(node(at).extent)});
        }
    }
}

void ConditionCompiler::measure_ways_to_goals() {
    for (const Condition& goal : game_.goals) {
        for (auto next = rooms_tested_.lower_bound(goal.first);
             next != rooms_tested_.end() && next->first <= goal.last; ++next)
            game_.terms[next->first].exits_from = exits_to(game_, next->second);
    }
}

Step::Word ConditionCompiler::word(std::uint32_t at) const {
    return {token_text(token(at)), where(node(at).token).span};
}

bool ConditionCompiler::is_named_source(const SyntaxNode& syntax) const {
    if (syntax.kind != Syntax::source) return false;
    const SyntaxNode& channel = node(syntax.operands[1]);
    // As with a variable in a script, `@Map.(room)` is computed.
    const bool is_room =
        token(syntax.operands[1]) == "room" && syntax.extent.end != channel.token.end;
    return node(syntax.operands[0]).kind == Syntax::name && channel.kind == Syntax::constant &&
           !is_room;
}

Term ConditionCompiler::translate(std::uint32_t at) {
    const SyntaxNode& syntax = node(at);
    if (syntax.kind == Syntax::operation) return translate_operation(at);
    if (syntax.kind == Syntax::name) return watch({{word(at), {}, false, {}}, true});
    if (syntax.kind != Syntax::source) {
        return {.kind = token(at) == "room" ? Term::Kind::room : Term::Kind::constant,
                .text = word(at).text};
    }
    const bool is_input = token(at) != ".";
    if (is_named_source(syntax))
        return watch({{word(syntax.operands[0]), word(syntax.operands[1]), is_input, {}}});
    if (is_input) {
        report_.add(code::bad_move, where(syntax.extent), "an input must be written out to be read")
            .hint("write it like `@Door::open`");
    } else if (node(syntax.operands[0]).kind == Syntax::constant) {
        report_
            .add(code::bad_move, where(node(syntax.operands[0]).token),
                 "a component's name starts with `@`")
            .hint("write it like `@Keys.value`");
    }
    Term term{Term::Kind::computed_source};
    link_inputs(at, term);
    return term;
}

Term ConditionCompiler::translate_operation(std::uint32_t at) {
    const Operator& row = find_operator(token(at), node(at).arity);
    if (row.emits != Emits::always || row.gives_pulses) {
        report_
            .add(
                code::bad_move, where(node(at).token),
                ticked(row.name) + " looks at what happens, but a condition tests how things stand")
            .hint("leave it out: a channel reads as its last payload");
    }
    Term term{.kind = kind_of(row), .row = &row};
    link_inputs(at, term);
    refuse_fixed_result(at, row);
    if (row.form == Form::equal || row.form == Form::not_equal) {
        const std::uint32_t room = room_in(at);
        if (room != no_index && row.form == Form::equal) rooms_tested_.emplace(terms_[at], room);
    }
    return term;
}

/// `goal tower` would be met from the start, and so prove any level.
void ConditionCompiler::refuse_bare_word(std::uint32_t truth) {
    if (node(truth).kind != Syntax::constant || word(truth).text.empty() || word(truth).text == "1")
        return;
    report_
        .add(code::bad_move, where(node(truth).token),
             ticked(token(truth)) + " is text, and so is always true")
        .hint(
            "write it like `room == \"tower\"` or `@Door::open`; a condition cannot read a "
            "script's variables");
}

/// `never keys < 0` could never hold, and so would pass for any level.
void ConditionCompiler::refuse_fixed_result(std::uint32_t operation, const Operator& row) {
    const std::span operands = std::span(node(operation).operands).first(row.arity);
    const auto is_constant = [&](std::uint32_t at) {
        return game_.terms[terms_[at]].kind == Term::Kind::constant;
    };
    const bool compares_constants = (row.form == Form::equal || row.form == Form::not_equal) &&
                                    std::ranges::all_of(operands, is_constant);
    for (const std::uint32_t at : operands) {
        if (!(row.takes_numbers || compares_constants) || !is_constant(at) ||
            Payload(word(at).text).number())
            continue;
        report_
            .add(code::bad_move, where(node(at).token),
                 ticked(token(at)) + " is text, so this never changes")
            .hint(
                "read a channel, like `@Keys.value`; a condition cannot read a script's variables");
        return;
    }
}

void ConditionCompiler::link_inputs(std::uint32_t at, Term& term) {
    for (std::size_t i = 0; i < node(at).arity; ++i) {
        const std::uint32_t input = terms_[node(at).operands[i]];
        term.inputs[i] = terms_[at] - input;
        if (takes_truth(term.kind, i)) refuse_bare_word(node(at).operands[i]);
        const Term& read = game_.terms[input];
        if (read.kind == Term::Kind::watch && !takes_truth(term.kind, i))
            game_.watches[read.watch].is_truth = false;
    }
}

std::uint32_t ConditionCompiler::room_in(std::uint32_t comparison) {
    for (const std::size_t side : {0, 1}) {
        const std::uint32_t other = node(comparison).operands[1 - side];
        if (game_.terms[terms_[node(comparison).operands[side]]].kind == Term::Kind::room &&
            game_.terms[terms_[other]].kind == Term::Kind::constant)
            return find_room_(word(other).text, where(node(other).token));
    }
    return no_index;
}

Term ConditionCompiler::watch(const Watch& wanted) {
    const Step::Subject& subject = wanted.subject;
    const auto [known, is_new] = watch_numbers_.try_emplace(
        {subject.component.text, subject.channel.text, subject.is_input, wanted.is_id},
        game_.watches.size());
    if (is_new) game_.watches.push_back(wanted);
    return {.kind = Term::Kind::watch, .watch = known->second};
}

}  // namespace lw::detail::explore
