#include "expressions.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "visual_script/literals.hpp"

namespace lw::vscript {
namespace {

/// It also bounds how deep AngelScript's parser has to go.
constexpr std::size_t longest_expression = 72;

Expression literal_of(const Value& written, Kind kind) {
    const Value value = is_zero(written) ? zero_of(kind) : written;
    std::string code = spell_literal(value);
    const Grip grip = code.starts_with('-') ? Grip::prefix : Grip::whole;
    const bool is_short = code.size() <= 16;
    // A bare 0 would be an `int`.
    if (kind == Kind::entity) code = "uint(0)";
    return {std::move(code), kind, grip, is_short, value};
}

Expression converted(Expression value, Kind kind, Members& members) {
    if (kind == value.kind || kind == Kind::any) return value;
    if (value.constant && kind == Kind::number)
        return literal_of(static_cast<float>(std::get<std::int32_t>(*value.constant)), kind);
    if (const auto exact = value.constant ? value_as(*value.constant, kind) : std::nullopt)
        return literal_of(*exact, kind);
    const std::string_view function = kind == Kind::number ? "float" : "truncate";
    members.called_helpers.insert(function);
    return {fmt::format("{}({})", function, value.code), kind};
}

/// What the operand at that place must have to do without brackets.
Grip needed_by(Grip grip, std::size_t place) {
    if (grip == Grip::whole) return Grip::choice;
    // Floats do not associate, and `--` is another operator.
    const bool is_leftmost = place == 0 && grip != Grip::prefix && grip != Grip::choice;
    return is_leftmost ? grip : static_cast<Grip>(static_cast<int>(grip) + 1);
}

std::string noun_for(const Node& node, const std::vector<Expression>& inputs) {
    const NodeType& type = *node.type;
    if (type.name == "GetEntityByName") return camel_case(node.property());
    const std::string first = inputs.empty() ? "" : inputs[0].noun;
    if (type.inputs == "E") return camel_case(fmt::format("{} {}", first, type.noun));
    if (first.empty() || (type.name != "Add" && type.name != "Subtract")) return "";
    if (type.name == "Subtract" && first == inputs[1].noun) return camel_case("delta " + first);
    return first.starts_with("new") ? first : camel_case("new " + first);
}

}  // namespace

Kind kind_of_value(const Node& node) {
    return node.type->form == Form::parts ? Kind::vector : node.pins.outputs.back();
}

std::string trace_call(const Node& node, std::string_view text) {
    return fmt::format(R"(debugTrace({}, "{}", {});)", node.written->id, node.type->name, text);
}

Evaluation::Evaluation(const Node& root, const Sharing& sharing, Members& members, Listing& listing,
                       Locals locals)
    : root_(root),
      sharing_(sharing),
      members_(members),
      listing_(listing),
      locals_(std::move(locals)),
      has_counted_statement_(root.type->is_value() || !sharing.any_remembers) {
    count_uses(root);
}

void Evaluation::count_uses(const Node& node) {
    for (const auto& [source, pin] : node.sources) {
        if (source == nullptr || sharing_.is_local(*source)) continue;
        if (++uses_[source] == 1 && !sharing_.plan(*source).is_method) count_uses(*source);
    }
}

std::vector<Expression> Evaluation::inputs() { return inputs_of(root_); }

std::vector<Expression> Evaluation::inputs_of(const Node& node) {
    std::vector<Expression> inputs;
    for (std::size_t pin = node.type->is_value() ? 0 : 1; pin < node.sources.size(); ++pin) {
        const Kind kind = node.pins.inputs[pin];
        const auto& [written_kind, value] = node.written->inputs[pin];
        inputs.push_back(
            converted(node.sources[pin].node != nullptr
                          ? value_at(node.sources[pin])
                          : literal_of(value, written_kind == Kind::any ? kind : written_kind),
                      kind, members_));
    }
    return inputs;
}

Expression Evaluation::value_at(Port port) {
    const Node& node = *port.node;
    if (!node.type->is_value()) return locals_(port);
    auto known = values_.find(&node);
    if (known == values_.end()) known = values_.emplace(&node, evaluate(node)).first;
    const Expression& value = known->second;
    if (node.type->form != Form::parts) return value;
    return {fmt::format("{}.{}", value.at_least(Grip::whole), "xyz"[port.pin]),
            Kind::number,
            Grip::whole,
            value.is_plain,
            {},
            {"xyz"[port.pin]}};
}

Expression Evaluation::evaluate(const Node& node) {
    const bool is_method = sharing_.plan(node).is_method;
    Expression value;
    if (sharing_.is_local(node)) {
        value = locals_({&node, 0});
    } else {
        value = is_method ? call_shared(node) : formula(node, inputs_of(node));
    }
    // Dice roll in a fixed order, whatever `&&` and `?:` would skip.
    const bool is_kept = is_method || node.type->is_random() ||
                         (!value.is_plain && (members_.debug || uses_[&node] > 1 ||
                                              (value.code.size() > longest_expression)));
    if (is_kept) {
        value = {listing_.assign(node, value.kind, value.code, value.noun),
                 value.kind,
                 Grip::whole,
                 true,
                 {},
                 value.noun};
    }
    if (members_.debug) {
        const Expression shown = as_text(value);
        const bool is_text = shown.kind == Kind::text;
        listing_.add(trace_call(node, (is_text ? "" : "\"\" + ") + shown.code), &node);
    }
    return value;
}

Expression Evaluation::call_shared(const Node& node) {
    if (!std::exchange(has_counted_statement_, true)) listing_.add("++statementCount;", &root_);
    std::vector<std::string> arguments;
    for (const Port& local : sharing_.plan(node).locals) arguments.push_back(locals_(local).code);
    return {fmt::format("{}({})", members_.shared.at(&node), fmt::join(arguments, ", ")),
            kind_of_value(node)};
}

Expression Evaluation::as_text(Expression value) {
    if (value.kind != Kind::vector) return value;
    members_.called_helpers.insert("vectorText");
    return {"vectorText(" + value.code + ')', Kind::text};
}

Expression Evaluation::formula(const Node& node, std::vector<Expression> inputs) {
    const NodeType& type = *node.type;
    const Kind kind = kind_of_value(node);
    if (type.form == Form::constant) return literal_of(node.written->outputs[0].value, kind);
    if (type.form == Form::get_variable) {
        const std::string& name = members_.variables.at(node.property());
        return {name, kind, Grip::whole, true, {}, name};
    }
    if (type.form == Form::parts) return inputs[0];
    if (type.name == "AppendString") inputs[1] = as_text(inputs[1]);

    const bool is_safe_division =
        type.name == "Divide" && inputs[1].constant && !is_zero(*inputs[1].constant);
    const std::string_view pattern = is_safe_division ? "{0} / {1}" : type.code;
    const Grip grip = is_safe_division ? Grip::product : type.grip;
    members_.called_helpers.insert(pattern.substr(0, pattern.find('(')));
    std::array<std::string, 3> operands;
    for (std::size_t at = 0; at < inputs.size(); ++at)
        operands.at(at) = inputs[at].at_least(needed_by(grip, at));
    return {fmt::format(fmt::runtime(pattern), operands[0], operands[1], operands[2],
                        fmt::arg("p", quote(node.property()))),
            kind,
            grip,
            is_identifier(pattern),
            {},
            noun_for(node, inputs)};
}

}  // namespace lw::vscript
