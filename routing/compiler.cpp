#include <algorithm>
#include <unordered_map>

#include "blueprint.hpp"
#include "numbers.hpp"
#include "operator_table.hpp"
#include "report.hpp"
#include "syntax_tree.hpp"
#include "tokens.hpp"

namespace lw::detail {
namespace {

using Syntax = SyntaxNode::Kind;

std::vector<Function> functions() {
    std::vector<Function> found;
    for (const Operator& row : operator_table()) {
        if (row.is_function()) found.push_back({row.name, row.arity});
    }
    return found;
}

template <class Container>
std::uint32_t size_of(const Container& container) {
    return static_cast<std::uint32_t>(container.size());
}

class Compiler {
public:
    Compiler(const ScriptText& script, const SyntaxTree& tree, Blueprint& blueprint)
        : text_(script.text), tree_(tree), out_(blueprint), results_(tree.size()) {}

    void run() {
        const std::vector<Syntax> named_links = find_named_links();
        for (std::uint32_t at = 0; at < tree_.size(); ++at) {
            if (named_links[at] == Syntax::constant) {
                results_[at] = translate(tree_[at]);
            } else {
                add_named_link(at, named_links[at]);
                ++at;
            }
        }
    }

private:
    [[nodiscard]] bool is_named_link(const SyntaxNode& syntax) const {
        const auto is_written_out = [&](std::uint32_t side) {
            return tree_[side].kind == Syntax::constant || tree_[side].kind == Syntax::name;
        };
        return (syntax.kind == Syntax::source || syntax.kind == Syntax::pipe) &&
               is_written_out(syntax.operands[0]) && is_written_out(syntax.operands[1]);
    }

    /// Marks the first side of each with the link's kind. The second side is the next node.
    [[nodiscard]] std::vector<Syntax> find_named_links() const {
        std::vector<Syntax> marks(tree_.size(), Syntax::constant);
        for (const SyntaxNode& syntax : tree_) {
            if (is_named_link(syntax)) marks[syntax.operands[0]] = syntax.kind;
        }
        return marks;
    }

    /// A pipe is bound where its sides are written, which is before the constants of its payload.
    void add_named_link(std::uint32_t at, Syntax kind) {
        const bool is_pipe = kind == Syntax::pipe;
        results_[at] = add_link(is_pipe ? out_.pipes : out_.sources, tree_[at], tree_[at + 1]);
        out_.start_up.push_back(
            {is_pipe ? StartStep::Kind::bind_pipe : StartStep::Kind::link_source, results_[at],
             add_constant(tree_[at]), add_constant(tree_[at + 1])});
    }

    std::uint32_t translate(const SyntaxNode& syntax) {
        switch (syntax.kind) {
            case Syntax::constant:
            case Syntax::name:
                out_.start_up.push_back(
                    {StartStep::Kind::emit_constant, size_of(out_.nodes), add_constant(syntax), 0});
                return add_node(Node::Kind::constant, size_of(out_.start_up) - 1, syntax.token, {});
            case Syntax::definition:
                out_.nodes[results_[syntax.operands[0]]].is_fleeting = false;
                [[fallthrough]];
            case Syntax::variable: return results_[syntax.operands[0]];
            case Syntax::operation: return add_operation(syntax);
            case Syntax::source: return add_source(syntax);
            case Syntax::pipe: break;
        }
        return add_pipe(syntax);
    }

    std::uint32_t add_operation(const SyntaxNode& syntax) {
        const auto table = operator_table();
        const auto row = std::find_if(table.begin(), table.end(), [&](const Operator& known) {
            return known.arity == syntax.arity && known.name == syntax.token.in(text_);
        });
        if (row->takes_numbers) respell_numbers(syntax);
        add_memory(row->memory_cells, syntax.token);
        const Inputs operands = operand_results(syntax);
        return add_node(Node::Kind::operation, static_cast<std::uint32_t>(row - table.begin()),
                        syntax.token, std::span(operands).first(syntax.arity));
    }

    /// So that `x * 1.50` does not read its constant from text in every wave.
    void respell_numbers(const SyntaxNode& operation) {
        for (std::size_t i = 0; i < operation.arity; ++i) {
            if (tree_[operation.operands[i]].kind != Syntax::constant) continue;
            StartStep& step = out_.start_up[out_.nodes[results_[operation.operands[i]]].entry];
            const std::string& text = out_.constants[step.constant].text;
            const auto number = parse_number(text);
            if (!number || Payload(*number) == Payload(text)) continue;
            step.constant = size_of(out_.constants);
            out_.constants.push_back({Payload(*number).text(), false});
        }
    }

    std::uint32_t add_source(const SyntaxNode& syntax) {
        Inputs operands = operand_results(syntax);
        const bool is_named = is_named_link(syntax);
        const std::uint32_t link = is_named ? operands[0] : add_link(out_.sources, syntax);
        const std::uint32_t inbox = add_node(Node::Kind::inbox, link, syntax.extent, {});
        out_.sources[link].node = inbox;
        if (is_named) return inbox;

        add_memory(2, syntax.extent);  // The sides that it was last given.
        operands[2] = inbox;
        return add_node(Node::Kind::computed_source, link, syntax.extent, operands);
    }

    std::uint32_t add_pipe(const SyntaxNode& syntax) {
        const Inputs operands = operand_results(syntax);
        const bool is_named = is_named_link(syntax);
        const std::uint32_t link = is_named ? operands[0] : add_link(out_.pipes, syntax);
        out_.pipes[link].node = size_of(out_.nodes);
        return is_named ? add_node(Node::Kind::named_pipe, link, syntax.extent, {&operands[2], 1})
                        : add_node(Node::Kind::computed_pipe, link, syntax.extent, operands);
    }

    [[nodiscard]] Inputs operand_results(const SyntaxNode& syntax) const {
        Inputs operands{};
        for (std::size_t i = 0; i < syntax.arity; ++i) operands[i] = results_[syntax.operands[i]];
        return operands;
    }

    std::uint32_t add_link(std::vector<LinkPlan>& links, const SyntaxNode& link) const {
        return add_link(links, tree_[link.operands[0]], tree_[link.operands[1]]);
    }

    static std::uint32_t add_link(std::vector<LinkPlan>& links, const SyntaxNode& component,
                                  const SyntaxNode& channel) {
        links.push_back({0, component.extent, channel.extent});
        return size_of(links) - 1;
    }

    std::uint32_t add_constant(const SyntaxNode& syntax) {
        const std::string_view token = syntax.token.in(text_);
        const auto [known, is_new] = constants_.try_emplace(token, size_of(out_.constants));
        if (is_new) out_.constants.push_back({token_text(token), syntax.kind == Syntax::name});
        return known->second;
    }

    void add_memory(std::size_t cells, Span span) {
        for (std::size_t i = 0; i < cells; ++i) add_node(Node::Kind::memory, 0, span, {});
    }

    std::uint32_t add_node(Node::Kind kind, std::uint32_t entry, Span span,
                           std::span<const std::uint32_t> operands) {
        const std::uint32_t index = size_of(out_.nodes);
        Node node{kind, true, entry, {}};
        for (std::size_t i = 0; i < node.inputs.size() && !operands.empty(); ++i) {
            node.inputs[i] = index - operands[i < operands.size() ? i : 0];
        }
        out_.nodes.push_back(node);
        out_.spans.push_back(span);
        return index;
    }

    std::string_view text_;
    const SyntaxTree& tree_;
    Blueprint& out_;
    /// The node that each piece of syntax became; for the first side of a named link, the link.
    std::vector<std::uint32_t> results_;
    std::unordered_map<std::string_view, std::uint32_t> constants_;
};

}  // namespace

std::shared_ptr<const Blueprint> compile(const ScriptText& script, const Limits& limits,
                                         Report& report) {
    const std::size_t errors_before = report.errors();
    const SyntaxTree tree = parse_script(script, functions(), limits, report);
    if (report.errors() != errors_before || report.has_enough_errors()) return nullptr;
    auto blueprint = std::make_shared<Blueprint>(script.map);
    Compiler(script, tree, *blueprint).run();
    analyse(*blueprint);
    return blueprint;
}

}  // namespace lw::detail
