#include "wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include <levelwire/spelling.hpp>

#include "report.hpp"
#include "tokens.hpp"

namespace lw::detail {
namespace {

constexpr std::size_t deepest = 4;
constexpr std::size_t longest_expression = 100;

/// Higher binds tighter.
std::size_t precedence(NodeRef node) {
    constexpr std::array<std::string_view, 8> levels{
        " ? ", " or || ", " and && ", " not ", " == != < > <= >= ", " ~ ", " + - ", " * / % "};
    const Operator* row = node.plan().operation();
    if (row == nullptr || (row->arity == 1 && row->name != "not")) return levels.size();
    const std::string spaced = std::string(" ").append(row->name) + ' ';
    const auto has_it = [&](std::string_view level) {
        return level.find(spaced) != std::string_view::npos;
    };
    return std::ranges::find_if(levels, has_it) - levels.begin();
}

std::string write(NodeRef node, std::size_t depth);

std::string operand(NodeRef node, std::size_t depth, std::size_t loosest = 0) {
    if (const std::string_view name = variable_of(node); !name.empty()) return shortened(name);
    const std::string text = write(node, depth + 1);
    return precedence(node) < loosest && text != "..." ? '(' + text + ')' : text;
}

std::string write_operation(NodeRef node, std::size_t depth) {
    const Operator& row = *node.plan().operation();
    const std::size_t own = precedence(node);
    const auto at = [&](std::size_t index, std::size_t loosest) {
        return operand(node.input(index), depth, loosest);
    };
    if (row.is_function()) {
        std::vector<std::string> arguments(row.arity);
        for (std::size_t i = 0; i < row.arity; ++i) arguments[i] = at(i, 0);
        return fmt::format("{}({})", node.program->sign(node.node), fmt::join(arguments, ", "));
    }
    if (row.arity == 3) return fmt::format("{} ? {} : {}", at(0, 1), at(1, 1), at(2, 0));
    if (row.arity == 2) return fmt::format("{} {} {}", at(0, own), row.name, at(1, own + 1));
    if (row.name == "[") return '[' + at(0, 0) + ']';
    if (row.name == "{" || row.name == "<") return '{' + at(0, 0) + '}';
    return fmt::format("{}{}{}", row.name, row.name == "not" ? " " : "", at(0, own));
}

std::string write(NodeRef node, std::size_t depth) {
    const auto at = [&](std::size_t index) { return operand(node.input(index), depth); };
    if (node.plan().arity == 0) return sign_of(node);
    if (depth > deepest) return "...";
    switch (node.plan().kind) {
        case Node::Kind::named_pipe: return sign_of(node) + " <- " + at(0);
        case Node::Kind::computed_pipe: return at(0) + "::" + at(1) + " <- " + at(2);
        case Node::Kind::computed_source: return at(0) + '.' + at(1);
        default: return write_operation(node, depth);
    }
}

}  // namespace

std::string sign_of(NodeRef node) {
    const Node& plan = node.plan();
    if (plan.kind == Node::Kind::operation) return std::string(node.program->sign(node.node));
    if (plan.kind == Node::Kind::computed_source) return ".";
    if (plan.kind == Node::Kind::computed_pipe) return "::";
    const Where where = node.place();
    const std::string_view written = where.span.in(where.file->text());
    if (plan.kind != Node::Kind::named_pipe) return shortened(written);
    const std::string_view from = written.substr(written.find_first_not_of("( "));
    const std::size_t size =
        std::max({scan_name(from), scan_parameter(from), scan_word(from), scan_quoted(from)});
    return shortened(from.substr(0, size)) + "::" + spell_channel(shortened(channel_of(node)));
}

std::string expression_of(NodeRef node) { return shortened(write(node, 0), longest_expression); }

std::string_view variable_of(NodeRef node) {
    const auto& variables = node.program->variables;
    const auto found = variables.lower_bound(node.node);
    return found == variables.end() || found->first != node.node ? std::string_view()
                                                                 : found->second;
}

std::string channel_of(NodeRef pipe) {
    const Texts& texts = pipe.scripts->components().texts();
    if (pipe.plan().kind != Node::Kind::computed_pipe)
        return std::string(texts.text(pipe.channel()));
    const Value bound = pipe.at(pipe.node - 1).value();
    return texts.string(bound.is_blank() ? pipe.input(1).value() : bound);
}

std::string spell_component(const Components& components, ComponentIndex component) {
    const std::string_view name = components.name(component);
    return name.empty() ? components.spelling(component) : spell_name(name);
}

std::string spell_link(const Components& components, ComponentIndex component, Direction direction,
                       std::string_view channel) {
    return spell_component(components, component) + (direction == Direction::input ? "::" : ".") +
           spell_channel(shortened(channel));
}

std::string spell_payload(const Components& components, Value payload) {
    return payload.is_blank()
               ? "blank"
               : spell_payload(components, Payload(components.texts().payload(payload)));
}

std::string spell_payload(const Components& components, Payload payload) {
    const std::string_view name =
        components.name(components.find(components.handle_of(payload).value_or(Component())));
    return !name.empty() ? spell_name(name) : in_quotes(payload.text());
}

std::string file_and_line(Where where) {
    if (where.file == nullptr) return "";
    return fmt::format("{}:{}", where.file->name(), where.file->line_of(where.span.begin));
}

}  // namespace lw::detail
