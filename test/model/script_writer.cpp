#include "script_writer.hpp"

#include <fmt/format.h>

namespace lw::test::model {
namespace {

/// With no more parentheses than precedence needs.
std::string spell(Form form, const std::vector<Written>& in) {
    const auto at_least = [&](std::size_t i, int precedence) {
        return in[i].precedence >= precedence ? in[i].text : '(' + in[i].text + ')';
    };
    const std::string op = form.op;
    if (op == "?") return at_least(0, either) + " ? " + in[1].text + " : " + in[2].text;
    if (op == "[" || op == "{") return op + in[0].text + (op == "[" ? "]" : "}");
    if (op == "<>") return '<' + at_least(0, join) + " >";
    if (op == ".")
        return at_least(0, dot) + " ." + at_least(1, in[1].precedence == unary ? unary : atom);
    if (form.precedence == atom) {
        std::string call = op + '(' + in[0].text;
        for (std::size_t i = 1; i < in.size(); ++i) call += ", " + in[i].text;
        return call + ')';
    }
    if (form.arity == 1) return (op == "neg" ? "-" : op) + ' ' + at_least(0, form.precedence);
    const int left = form.precedence == comparison ? join : form.precedence;
    return at_least(0, left) + ' ' + op + ' ' + at_least(1, form.precedence + 1);
}

}  // namespace

Written ScriptWriter::name(const std::string& component) {
    return {add("@", {}, component), '@' + component};
}

Written ScriptWriter::constant(const std::string& text, bool prefers_bare) {
    const bool can_be_bare = !text.empty() && text.find_first_of(" +-.,") == std::string::npos;
    // A bare number would swallow a dot that follows it.
    if (can_be_bare && prefers_bare) return {add("const", {}, text), text, unary};
    return {add("const", {}, text), '"' + text + '"'};
}

Written ScriptWriter::source(const char* component, const char* channel) {
    return apply({".", 2, dot}, {name(component), constant(channel, true)});
}

Written ScriptWriter::apply(Form form, const std::vector<Written>& operands) {
    std::vector<std::size_t> terms;
    terms.reserve(operands.size());
    for (const Written& operand : operands) terms.push_back(operand.term);
    return {add(form.op, terms), spell(form, operands), form.precedence};
}

Written ScriptWriter::define(const Written& value) {
    script_.terms[value.term].is_variable = true;
    variables_.push_back({value.term, fmt::format("v{}", variables_.size())});
    script_.text += fmt::format("{} = {};\n", variables_.back().text, value.text);
    return variables_.back();
}

void ScriptWriter::pipe(const Written& target, const Written& channel, const Written& payload) {
    add("<-", {target.term, channel.term, payload.term});
    script_.text += fmt::format("{}::{} <- {};\n", target.text, channel.text, payload.text);
}

std::size_t ScriptWriter::add(std::string op, std::vector<std::size_t> operands, std::string text) {
    script_.terms.push_back({std::move(op), std::move(text), std::move(operands)});
    return script_.terms.size() - 1;
}

}  // namespace lw::test::model
