#pragma once

#include "findings.hpp"
#include "operator_table.hpp"
#include "syntax_tree.hpp"
#include "tokens.hpp"

namespace lw::detail::analysis {

/// A piece of syntax among those of a whole script. A variable's one operand is its definition,
/// unless that has an error.
struct Term : SyntaxNode {
    const Operator* row;  ///< Of an operation.
    Span statement;

    [[nodiscard]] bool is(std::string_view sign) const {
        return row != nullptr && row->name == sign;
    }
    [[nodiscard]] bool is_alias() const {
        return (kind == Kind::variable || kind == Kind::definition) && arity == 1;
    }
    [[nodiscard]] bool is_logic() const {
        return is("and") || is("&&") || is("or") || is("||") || is("not") || is("!");
    }
    [[nodiscard]] bool is_comparison() const {
        return row != nullptr && arity == 2 && row->name.find_first_of("<>=") != std::string::npos;
    }
    /// Whether its payloads may be that operand's.
    [[nodiscard]] bool passes_on(std::size_t operand) const {
        if (row == nullptr || is_strict() || is("rise") || is("valid") || row->is_engine_call())
            return is_alias();
        if (is("?")) return operand != 0;
        return is("default") || operand == (is("on") ? 1 : 0);
    }
    [[nodiscard]] bool takes_truth_as(std::size_t operand) const {
        return is_logic() || is("rise") || (is("?") && operand == 0) ||
               (is("when") && operand == 1) || (is("delay") && operand == 2);
    }
    [[nodiscard]] bool takes_number_as(std::size_t operand) const {
        return (row != nullptr && row->takes_numbers) || (is("delay") && operand == 1);
    }
    /// Whether it is blank until all of its operands have values.
    [[nodiscard]] bool is_strict() const {
        return row != nullptr && row->on_blank == OnBlank::stays_blank;
    }
};

/// A script for the lints. Each term comes after its operands.
struct Terms {
    const ScriptText& script;
    std::vector<Term> all = {};
    bool has_errors = false;  ///< Then some statements are missing.

    void parse(std::span<const Function> functions, const Limits& limits);

    [[nodiscard]] const Term& operand(const Term& term, std::size_t index) const {
        return all[term.operands[index]];
    }
    [[nodiscard]] std::string_view token(const Term& term) const {
        return term.token.in(script.text);
    }
    [[nodiscard]] std::string meaning(const Term& term) const { return token_text(token(term)); }
    [[nodiscard]] std::string_view whole(const Term& term) const {
        return term.extent.in(script.text);
    }
    /// A fix that puts the text together anew would lose it.
    [[nodiscard]] bool may_have_comment(const Term& term) const {
        return whole(term).find('#') != std::string_view::npos ||
               whole(term).find("//") != std::string_view::npos;
    }
    /// Shortened to one line.
    [[nodiscard]] std::string written(const Term& term) const {
        const std::string_view text = term.extent.in(script.text).substr(0, 100);
        return shortened(text.substr(0, text.find('\n')));
    }
    /// The text of `term`, with something before and after one of its operands.
    [[nodiscard]] std::string wrapped(const Term& term, const Term& inner, std::string_view before,
                                      std::string_view after) const {
        return std::string(Span{term.extent.begin, inner.extent.begin}.in(script.text))
            .append(before)
            .append(whole(inner))
            .append(after)
            .append(Span{inner.extent.end, term.extent.end}.in(script.text));
    }
    [[nodiscard]] Where where(const Term& term) const { return script.map.where(term.extent); }

    Report::Entry warn(Findings& findings, Code code, const Term& term, std::string message) const {
        const Span span = term.kind == Term::Kind::definition ? term.token : term.extent;
        return findings.add(code, script.map.where(span), script.map.where(term.statement),
                            std::move(message));
    }
};

}  // namespace lw::detail::analysis
