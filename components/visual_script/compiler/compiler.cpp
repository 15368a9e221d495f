// Puts the class together: its members, a method for each event and function, and its helpers.

#include "compiler.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>

#include <levelwire/spelling.hpp>

#include "statements.hpp"
#include "visual_script/literals.hpp"

namespace lw::vscript {
namespace {

struct Helper {
    std::string_view type;
    std::string_view name;
    std::string_view parameters;
    std::string_view value;
};

/// They are in the class, so that it needs no more of a host than SparkEngine's scripts do.
constexpr auto helpers = std::to_array<Helper>({
    {"float", "divide", "float a, float b", "b == 0.0f ? 0.0f : a / b"},
    {"float", "lerp", "float a, float b, float t", "a + (b - a) * t"},
    {"float", "clamp", "float value, float low, float high",
     "value < low ? low : (value > high ? high : value)"},
    {"float", "randomBetween", "float low, float high",
     "low + (high - low) * (float(rand()) / 2147483647.0f)"},
    // Processors differ in what they make of a number that does not fit.
    {"int", "truncate", "float x",
     "abs(x) < 2147483648.0f ? int(x) : (x != x ? 0 : (x > 0.0f ? 2147483647 : -2147483647))"},
    {"string", "vectorText", "const Vector3 &in v", R"("" + v.x + "," + v.y + "," + v.z)"},
});

/// Whether the event's chain returns, or sets a parameter. Later chains must notice neither.
bool needs_own_method(const Node& event, const Declarations& declarations) {
    for (std::vector<const Node*> unseen{&event}; !unseen.empty();) {
        const Node* node = unseen.back();
        unseen.pop_back();
        if (node == nullptr) continue;
        const bool sets_parameter = node->type->form == Form::set_variable &&
                                    event.type->form == Form::custom_event &&
                                    declarations.may_be_parameter(node->property(), nullptr);
        if (sets_parameter || node->type->form == Form::exit) return true;
        unseen.insert(unseen.end(), node->next.begin(), node->next.end());
    }
    return false;
}

class ClassWriter {
public:
    ClassWriter(const Graph& graph, bool debug) : graph_(graph) {
        compiled_.is_debug = members_.debug = debug;
        for (const Body& body : graph.bodies) sharings_.emplace_back(body, *graph.declarations);
        take_names();
    }

    Compiled write() {
        write_events();
        for (std::size_t at = 1; at < graph_.bodies.size(); ++at)
            write_function(graph_.bodies[at], sharings_[at]);
        for (std::size_t at = 0; at < graph_.bodies.size(); ++at)
            write_shared(graph_.bodies[at], sharings_[at]);
        for (const auto& [type, name, parameters, value] : helpers) {
            if (!members_.called_helpers.contains(name)) continue;
            add_method(fmt::format("private {} {}({})", type, name, parameters),
                       {{0, fmt::format("return {};", value)}});
        }

        std::vector<Line>& lines = compiled_.lines;
        lines = {{0, "class " + compiled_.class_name + " {"}, {1, "uint selfEntity = 0;"}};
        for (const auto& [name, kind, literal] : graph_.script.variables) {
            lines.push_back(
                {1, declaration(kind, members_.variables.at(name), *read_literal(literal, kind))});
        }
        if (std::ranges::any_of(sharings_, &Sharing::any_remembers))
            lines.push_back({1, "private uint64 statementCount = 0;"});
        lines.insert(lines.end(), memories_.begin(), memories_.end());
        std::ranges::move(methods_, std::back_inserter(lines));
        lines.push_back({0, "}"});
        return std::move(compiled_);
    }

private:
    /// The graph's own names have first choice.
    void take_names() {
        Names& names = members_.names;
        compiled_.class_name = names.take(graph_.script.class_name);
        for (const auto& variable : graph_.script.variables)
            members_.variables[variable.name] = names.take(variable.name);
        for (const auto& [name, function] : graph_.declarations->functions)
            members_.callees[&function] = names.take(name);
        for (const auto& [name, event] : graph_.declarations->events) {
            members_.callees[&event] = names.take(fmt::format("On{}", name));
            compiled_.event_methods.emplace(name, members_.callees[&event]);
        }
        for (std::size_t at = 0; at < graph_.bodies.size(); ++at) {
            for (const Node& node : graph_.bodies[at].nodes) take_names(node, sharings_[at]);
        }
    }

    void take_names(const Node& node, const Sharing& sharing) {
        const auto take = [&](std::string_view start) {
            return members_.names.take(
                fmt::format("{}{}{}", start, node.type->name, node.written->id));
        };
        if (sharing.plan(node).is_method) members_.shared[&node] = take("compute");
        // With more, AngelScript's 16 bits for a member's place could run out.
        constexpr std::size_t most_shared = 768;
        if (members_.shared.size() > most_shared) {
            throw Fault{
                &node,
                fmt::format("is shared, and the limit is {} such large formulas", most_shared),
                "keep some values in variables"};
        }
        if (sharing.plan(node).remembers) memory_names_[&node] = {take("last"), take("when")};
        if (!node.type->is_event()) return;
        const std::string method =
            node.type->form == Form::custom_event
                ? members_.callees.at(graph_.declarations->event(node.property()))
                : std::string(node.type->code);
        std::vector<const Node*>& chains = chains_[method];
        if (!chains.empty() && needs_own_method(*chains.back(), *graph_.declarations)) {
            own_methods_[chains.back()] =
                members_.names.take(fmt::format("run{}{}", method, chains.back()->written->id));
        }
        chains.push_back(&node);
    }

    void add_method(const std::string& head, std::vector<Line> body, const Node* node = nullptr) {
        methods_.emplace_back();
        methods_.push_back({1, head + " {", node});
        for (Line& line : body)
            methods_.push_back({line.indent + 2, std::move(line.text), line.node});
        methods_.push_back({1, "}"});
    }

    void write_events() {
        for (const NodeType& type : node_types()) {
            const std::string method(type.code);
            if (type.form != Form::event || !chains_.contains(method)) continue;
            const Kind kind = graph_.declarations->pins_of(type, "", nullptr)->outputs.back();
            write_event(method, type.noun.empty() ? Parameters()
                                                  : Parameters{{std::string(type.noun), kind}});
        }
        for (const auto& [name, event] : graph_.declarations->events)
            write_event(members_.callees.at(&event), *event.parameters);
    }

    void write_event(const std::string& name, const Parameters& parameters) {
        MethodWriter method(graph_, sharings_[0], members_, parameters);
        for (const Node* event : chains_[name]) {
            if (!own_methods_.contains(event)) {
                method.write(*event);
                continue;
            }
            MethodWriter own(graph_, sharings_[0], members_, parameters);
            own.write(*event);
            const std::string& own_name = own_methods_.at(event);
            add_method(fmt::format("private void {}({})", own_name, own.parameter_list()),
                       own.listing.finish(), event);
            method.listing.add(fmt::format("{}({});", own_name, method.argument_list()), event);
        }
        add_method(fmt::format("void {}({})", name, method.parameter_list()),
                   method.listing.finish(), chains_[name].empty() ? nullptr : chains_[name][0]);
    }

    void write_function(const Body& body, const Sharing& sharing) {
        const VisualScript::Function& function = *body.function;
        MethodWriter method(graph_, sharing, members_, function.parameters);
        const bool returns = std::ranges::any_of(body.nodes, [&](const Node& node) {
            return !node.type->is_value() && node.sources[0].node == nullptr && method.write(node);
        });
        if (!returns && function.result != Kind::execution)
            method.listing.add("return " + spell_literal(zero_of(function.result)) + ';', nullptr);
        add_method(fmt::format("{} {}({})", type_of(function.result),
                               members_.callees.at(graph_.declarations->callee(function.name)),
                               method.parameter_list()),
                   method.listing.finish());
    }

    void write_shared(const Body& body, const Sharing& sharing) {
        for (const Node& node : body.nodes) {
            if (sharing.plan(node).is_method) write_shared(node, sharing);
        }
    }

    void write_shared(const Node& node, const Sharing& sharing) {
        Listing listing(members_.names);
        std::map<Port, Expression> locals;
        std::vector<std::string> parameters;
        for (const Port& port : sharing.plan(node).locals) {
            const Kind kind = port.node->pins.outputs[port.pin];
            const bool is_named = port.node->type->form == Form::get_variable;
            const std::string_view noun = is_named ? port.node->property() : port.node->type->noun;
            locals[port] =
                Expression::of_name(listing.names.take(noun.empty() ? "given" : noun), kind);
            parameters.push_back(fmt::format("{} {}", parameter_type_of(kind), locals[port].code));
        }
        const Kind kind = kind_of_value(node);
        const bool remembers = sharing.plan(node).remembers;
        const auto& [last, when] = memory_names_[&node];
        if (remembers) {
            memories_.push_back({1, "private " + declaration(kind, last, zero_of(kind))});
            memories_.push_back({1, fmt::format("private uint64 {} = 0;", when)});
            listing.add(fmt::format("if ({} == statementCount) return {};", when, last), &node);
            listing.add(when + " = statementCount;", &node);
        }
        const auto local_at = [&](Port port) { return locals.at(sharing.local_at(port)); };
        const std::string value =
            Evaluation(node, sharing, members_, listing, local_at).code().code;
        if (remembers) listing.add(fmt::format("{} = {};", last, value), &node);
        listing.add(fmt::format("return {};", remembers ? last : value), &node);
        add_method(fmt::format("private {} {}({})", type_of(kind), members_.shared.at(&node),
                               fmt::join(parameters, ", ")),
                   listing.finish(), &node);
    }

    const Graph& graph_;
    std::vector<Sharing> sharings_;  ///< For each body.
    Members members_;
    std::map<std::string, std::vector<const Node*>> chains_;  ///< The events, by their method.
    std::map<const Node*, std::string> own_methods_;
    /// Of the members that keep a shared node's value, and the statement that it was for.
    std::map<const Node*, std::pair<std::string, std::string>> memory_names_;
    std::vector<Line> memories_;
    std::vector<Line> methods_;
    Compiled compiled_;
};

void warn_of_loose_statements(const Graph& graph, std::vector<Diagnostic>& diagnostics) {
    for (const Node& node : graph.bodies.front().nodes) {
        if (node.type->is_value() || node.type->is_event() || node.sources[0].node != nullptr)
            continue;
        diagnostics.push_back(kit::diagnostic_at(kit::doubtful_file, graph.file, node.spot,
                                                 node.title() + " never runs: nothing leads to it",
                                                 "wire an Execution output to its first input"));
    }
}

std::string as_comment(std::string_view text) {
    std::istringstream lines{std::string(text)};
    std::string comment;
    for (std::string line; std::getline(lines, line);) {
        if (line.ends_with('\r')) line.pop_back();
        comment += (line.empty() ? "//" : "// " + printable(line)) + '\n';
    }
    return comment.empty() ? "" : comment + '\n';
}

}  // namespace

std::string Compiled::text() const {
    std::string text;
    for (const Line& line : lines) text.append(4 * line.indent, ' ').append(line.text) += '\n';
    return text;
}

std::optional<Compiled> compile(const Graph& graph, bool debug,
                                std::vector<Diagnostic>& diagnostics) {
    try {
        Compiled compiled = ClassWriter(graph, debug).write();
        warn_of_loose_statements(graph, diagnostics);
        return compiled;
    } catch (const Fault& fault) {
        diagnostics.push_back(kit::diagnostic_at(kit::bad_file, graph.file, fault.node->spot,
                                                 fault.node->title() + ' ' + fault.message,
                                                 fault.hint));
        return std::nullopt;
    }
}

}  // namespace lw::vscript

std::optional<std::string> lw::stock::compile_visual_script(const DataFile& file,
                                                            std::vector<Diagnostic>& diagnostics,
                                                            VisualScriptCompileOptions options) {
    const auto graph = vscript::read_graph(file, diagnostics);
    if (graph == nullptr) return std::nullopt;
    const auto compiled = compile(*graph, options.debug, diagnostics);
    if (!compiled) return std::nullopt;
    std::string comments = vscript::as_comment(graph->script.description);
    for (const vscript::Body& body : graph->bodies) {
        for (const vscript::Node& node : body.nodes) {
            if (node.type->form == vscript::Form::comment)
                comments += vscript::as_comment(node.property());
        }
    }
    return comments + compiled->text();
}
