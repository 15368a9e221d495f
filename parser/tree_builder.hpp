#pragma once

#include <optional>
#include <unordered_map>

#include "report.hpp"
#include "syntax_tree.hpp"

namespace lw::detail {

/// Thrown once a limit has been reported: the rest of the script is not worth reading.
struct PastLimit {};

/// Turns the tokens that the grammar recognises into a tree. Operators wait on a stack of its own
/// until their operands are there, so that only brackets make the grammar recurse.
class TreeBuilder {
public:
    TreeBuilder(const ScriptText& script, std::span<const Function> functions, const Limits& limits,
                Report& report);

    void begin_statement();
    /// A variable whose value has an error is a variable all the same, for what follows.
    void abandon_statement();
    void define(Span name);
    void end_definition();
    void end_pipe();

    void word(Span token);
    void text(Span token);
    void name(Span token);
    void parameter(Span token);

    void infix(Span sign);
    void apply_infix();
    void apply_source();
    void prefix(Span sign);
    void apply_prefixes();
    void negation(Span sign);
    void apply_negations();
    void question(Span sign);
    void colon(Span sign);
    void apply_conditionals();

    void open(Span bracket);
    void close(Span bracket);
    void function(Span name);
    void apply_call();

    [[nodiscard]] bool is_function(Span word) const;
    [[nodiscard]] bool inside_angle_brackets() const;
    [[nodiscard]] std::optional<Span> open_bracket() const;
    [[nodiscard]] std::optional<Span> unanswered_question() const;

    [[nodiscard]] const SyntaxTree& statement() const { return tree_; }

private:
    struct Operand {
        std::uint32_t node;
        Span extent;  ///< With any parentheses around it.
        std::size_t operators_on_path;
    };

    struct Variable {
        std::uint32_t number;
        Span name;
        std::size_t operators_on_path;
    };

    struct Waiting {
        enum class Kind { infix, prefix, negation, question, colon, bracket, function, variable };
        Kind kind;
        Span token;
        std::size_t operands_before;
    };

    void wait(Waiting::Kind kind, Span token);
    [[nodiscard]] bool next_is(Waiting::Kind kind) const;
    Waiting take_waiting();
    void apply_while(Waiting::Kind kind, std::size_t arity);

    void leaf(SyntaxNode::Kind kind, Span token);
    void combine(SyntaxNode::Kind kind, Span token, std::size_t arity);

    void report_bad_call(Span name, std::size_t arguments);
    void warn_if_variable(const Operand& channel, const Operand& component, std::string_view joint);
    [[noreturn]] void refuse_long_path(Span token);

    [[nodiscard]] std::string_view spelling(Span span) const { return span.in(script_.text); }
    Report::Entry add(Code code, Span span, std::string message);

    const ScriptText& script_;
    std::span<const Function> functions_;
    const Limits& limits_;
    Report& report_;

    SyntaxTree tree_;
    std::unordered_map<std::string_view, Variable> variables_;
    std::vector<Operand> operands_;
    std::vector<Waiting> waiting_;
    std::vector<Span> brackets_;
    Span last_closed_;
};

}  // namespace lw::detail
