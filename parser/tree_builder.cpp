#include "tree_builder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "characters.hpp"
#include "suggestion.hpp"

namespace lw::detail {

using Kind = SyntaxNode::Kind;

TreeBuilder::TreeBuilder(const ScriptText& script, std::span<const Function> functions,
                         const Limits& limits, Report& report)
    : script_(script), functions_(functions), limits_(limits), report_(report) {}

void TreeBuilder::begin_statement() {
    tree_.clear();
    operands_.clear();
    waiting_.clear();
    brackets_.clear();
}

void TreeBuilder::abandon_statement() {
    if (waiting_.empty() || waiting_.front().kind != Waiting::Kind::variable) return;
    const Span name = waiting_.front().token;
    variables_.emplace(spelling(name),
                       Variable{static_cast<std::uint32_t>(variables_.size()), name, 0});
}

void TreeBuilder::define(Span name) {
    if (const auto earlier = variables_.find(spelling(name)); earlier != variables_.end()) {
        add(code::variable_defined_twice, name,
            fmt::format("the variable {} is defined twice", ticked(spelling(name))))
            .hint("pick another name; for a value that is set from several places, use a `memory`")
            .note(script_.map.where(earlier->second.name), "it is first defined here");
    }
    wait(Waiting::Kind::variable, name);
}

void TreeBuilder::end_definition() {
    const Span name = take_waiting().token;
    combine(Kind::definition, name, 1);
    const auto number = static_cast<std::uint32_t>(variables_.size());
    variables_.emplace(spelling(name), Variable{number, name, operands_.back().operators_on_path});
}

void TreeBuilder::end_pipe() {
    warn_if_variable(operands_[1], operands_[0], "::");
    combine(Kind::pipe, operands_[0].extent, 3);
}

void TreeBuilder::word(Span token) {
    const auto variable = variables_.empty() ? variables_.end() : variables_.find(spelling(token));
    if (variable == variables_.end()) return leaf(Kind::constant, token);
    leaf(Kind::variable, token);
    tree_.back().operands[0] = variable->second.number;
    operands_.back().operators_on_path = variable->second.operators_on_path;
}

void TreeBuilder::text(Span token) { leaf(Kind::constant, token); }

void TreeBuilder::name(Span token) { leaf(Kind::name, token); }

void TreeBuilder::parameter(Span token) {
    if (script_.may_have_parameters) return leaf(Kind::parameter, token);
    add(code::unfilled_parameter, token,
        fmt::format("nothing has filled in the parameter {}", ticked(spelling(token))))
        .hint("set it on the object that carries this script and export again, or write `@Name`");
    leaf(Kind::constant, token);
}

void TreeBuilder::infix(Span sign) { wait(Waiting::Kind::infix, sign); }

void TreeBuilder::apply_infix() { combine(Kind::operation, take_waiting().token, 2); }

void TreeBuilder::apply_source() {
    warn_if_variable(operands_.back(), operands_[operands_.size() - 2], ".");
    combine(Kind::source, take_waiting().token, 2);
}

void TreeBuilder::prefix(Span sign) { wait(Waiting::Kind::prefix, sign); }

void TreeBuilder::apply_prefixes() { apply_while(Waiting::Kind::prefix, 1); }

void TreeBuilder::negation(Span sign) { wait(Waiting::Kind::negation, sign); }

void TreeBuilder::apply_negations() { apply_while(Waiting::Kind::negation, 1); }

void TreeBuilder::question(Span sign) { wait(Waiting::Kind::question, sign); }

void TreeBuilder::colon(Span /*sign*/) {
    apply_conditionals();
    waiting_.back().kind = Waiting::Kind::colon;
}

void TreeBuilder::apply_conditionals() { apply_while(Waiting::Kind::colon, 3); }

void TreeBuilder::open(Span bracket) {
    if (brackets_.size() == limits_.nesting) {
        add(code::nested_too_deep, bracket,
            fmt::format("brackets are nested deeper than the limit of {}", limits_.nesting))
            .hint(limit_hint("move an inner part into a variable", "nesting"));
        throw PastLimit{};
    }
    brackets_.push_back(bracket);
    wait(Waiting::Kind::bracket, bracket);
}

void TreeBuilder::close(Span bracket) {
    brackets_.pop_back();
    last_closed_ = bracket;
    const Waiting opening = take_waiting();
    if (spelling(opening.token) != "(") {
        combine(Kind::operation, opening.token, 1);
        tree_.back().extent.end = bracket.end;
    }
    if (operands_.size() == opening.operands_before + 1) {
        operands_.back().extent = {opening.token.begin, bracket.end};
    }
}

void TreeBuilder::function(Span name) { wait(Waiting::Kind::function, name); }

void TreeBuilder::apply_call() {
    const Waiting call = take_waiting();
    const std::size_t arguments = operands_.size() - call.operands_before;
    const auto is_called = [&](const Function& known) {
        return known.arity == arguments && known.name == spelling(call.token);
    };
    if (std::ranges::any_of(functions_, is_called)) {
        combine(Kind::operation, call.token, arguments);
    } else {
        report_bad_call(call.token, arguments);
        operands_.resize(call.operands_before);
        leaf(Kind::constant, call.token);
    }
    tree_.back().extent.end = operands_.back().extent.end = last_closed_.end;
}

bool TreeBuilder::is_function(Span word) const {
    return std::ranges::find(functions_, spelling(word), &Function::name) != functions_.end();
}

bool TreeBuilder::inside_angle_brackets() const {
    return !brackets_.empty() && spelling(brackets_.back()) == "<";
}

std::optional<Span> TreeBuilder::open_bracket() const {
    if (brackets_.empty()) return std::nullopt;
    return brackets_.back();
}

std::optional<Span> TreeBuilder::unanswered_question() const {
    const auto unanswered = std::find_if(waiting_.rbegin(), waiting_.rend(), [](const auto& entry) {
        return entry.kind != Waiting::Kind::colon;
    });
    if (unanswered == waiting_.rend() || unanswered->kind != Waiting::Kind::question) {
        return std::nullopt;
    }
    return unanswered->token;
}

void TreeBuilder::wait(Waiting::Kind kind, Span token) {
    // Whatever waits, but for brackets and the variable's name, ends up on one path.
    const std::size_t not_operators = brackets_.size() + 1;
    if (waiting_.size() > not_operators &&
        waiting_.size() - not_operators > limits_.operators_on_path) {
        refuse_long_path(token);
    }
    waiting_.push_back({kind, token, operands_.size()});
}

bool TreeBuilder::next_is(Waiting::Kind kind) const {
    return !waiting_.empty() && waiting_.back().kind == kind;
}

TreeBuilder::Waiting TreeBuilder::take_waiting() {
    const Waiting last = waiting_.back();
    waiting_.pop_back();
    return last;
}

void TreeBuilder::apply_while(Waiting::Kind kind, std::size_t arity) {
    while (next_is(kind)) combine(Kind::operation, take_waiting().token, arity);
}

void TreeBuilder::leaf(Kind kind, Span token) { combine(kind, token, 0); }

void TreeBuilder::combine(Kind kind, Span token, std::size_t arity) {
    SyntaxNode node{kind, static_cast<std::uint8_t>(arity), token, token, {}};
    std::size_t path = 0;
    const std::size_t first = operands_.size() - arity;
    for (std::size_t i = 0; i < arity; ++i) {
        const Operand& operand = operands_[first + i];
        node.operands[i] = operand.node;
        node.extent.begin = std::min(node.extent.begin, operand.extent.begin);
        node.extent.end = std::max(node.extent.end, operand.extent.end);
        path = std::max(path, operand.operators_on_path);
    }
    // `@Button.state` is where a path starts, and so is not on it.
    const bool is_named_source =
        kind == Kind::source && (tree_[node.operands[0]].kind == Kind::name ||
                                 tree_[node.operands[0]].kind == Kind::parameter);
    if (kind == Kind::operation || (kind == Kind::source && !is_named_source)) ++path;
    if (path > limits_.operators_on_path) refuse_long_path(token);

    operands_.resize(first);
    operands_.push_back({static_cast<std::uint32_t>(tree_.size()), node.extent, path});
    tree_.push_back(node);
}

void TreeBuilder::report_bad_call(Span name, std::size_t arguments) {
    const std::string_view word = spelling(name);
    std::string counts;
    for (const Function& known : functions_) {
        if (known.name == word)
            counts += fmt::format("{}{}", counts.empty() ? "" : " or ", known.arity);
    }
    if (!counts.empty()) {
        add(code::argument_count, name,
            fmt::format("`{}` takes {} value{}, but is given {}", word, counts,
                        counts == "1" ? "" : "s", arguments))
            .hint("values are separated by commas, and decimals are written with a point: `4.5`");
        return;
    }
    Suggestion suggestion(word);
    for (const Function& known : functions_) {
        // Any other letter is as near to `x`.
        if (known.name.size() > 1) suggestion.consider(known.name);
    }
    auto entry =
        add(code::unknown_function, name, fmt::format("there is no function {}", ticked(word)));
    if (suggestion && !is_digit(word.front())) {
        entry.suggest(suggestion.best());
    } else {
        entry.hint("a word before `(` is read as a function; is an operator missing between them?");
    }
}

void TreeBuilder::warn_if_variable(const Operand& channel, const Operand& component,
                                   std::string_view joint) {
    const SyntaxNode& node = tree_[channel.node];
    if (node.kind != Kind::variable || channel.extent.begin != node.token.begin) return;
    const std::string word = shortened(spelling(node.token));
    add(code::variable_as_channel, node.token,
        fmt::format("`{}` is a variable, so its value names the channel here", word))
        .hint(fmt::format("write `{0}{1}\"{2}\"` for the channel called {2}, or `{0}{1}({2})` if "
                          "you mean the variable",
                          shortened(spelling(component.extent)), joint, word))
        .fix(fmt::format("\"{}\"", spelling(node.token)))
        .note(script_.map.where(variables_.at(spelling(node.token)).name),
              "the variable is defined here");
}

void TreeBuilder::refuse_long_path(Span token) {
    add(code::path_too_long, token,
        fmt::format("a payload would pass through more operators than the limit of {}",
                    grouped(limits_.operators_on_path)))
        .hint(limit_hint("break the chain with a `relay`", "operators_on_path"));
    throw PastLimit{};
}

Report::Entry TreeBuilder::add(Code code, Span span, std::string message) {
    return report_.add(code, script_.map.where(span), std::move(message));
}

}  // namespace lw::detail
