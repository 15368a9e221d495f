// From syntax trees to nodes and start-up steps.

#include <algorithm>
#include <unordered_map>

#include "blueprint.hpp"
#include "id.hpp"
#include "report.hpp"
#include "syntax_tree.hpp"
#include "tokens.hpp"

namespace lw::detail {
namespace {

using Syntax = SyntaxNode::Kind;

template <class Container>
std::uint32_t size_of(const Container& container) {
    return static_cast<std::uint32_t>(container.size());
}

class Compiler {
public:
    Compiler(std::string_view text, Blueprint& blueprint, std::vector<StartStep>& start_up)
        : text_(text), out_(blueprint), start_up_(start_up) {}

    void add_statement(const SyntaxTree& statement) {
        tree_ = statement;
        find_named_links();
        for (std::uint32_t at = 0; at < tree_.size(); ++at) {
            if (results_[at].first_side_of == Syntax::constant) {
                results_[at].node = translate(at);
            } else {
                add_named_link(at++);
            }
        }
        const std::uint32_t first = out_.statement_ends.empty() ? 0 : out_.statement_ends.back();
        if (out_.nodes.size() == first) return;
        out_.statement_ends.push_back(size_of(out_.nodes));
        out_.statement_keys.push_back(key_of_statement());
    }

private:
    /// What became of a piece of syntax.
    struct Result {
        std::uint32_t node = 0;
        std::uint32_t step = 0;
        /// The kind of named link that it begins, if any. The second side is the next piece.
        Syntax first_side_of = Syntax::constant;
    };

    /// Saves hold these keys, so this must stay as docs/saves.md has it.
    std::uint64_t key_of_statement() {
        constexpr std::string_view marks = "\"@$vo.=<";  // One for each kind of syntax.
        spelling_.clear();
        for (std::size_t at = 0; at < tree_.size(); ++at) {
            const SyntaxNode& syntax = tree_[at];
            spelling_ += marks[static_cast<std::size_t>(syntax.kind)];
            if (syntax.kind == Syntax::variable) {
                // With `a = b`, this is `b`.
                spelling_ += out_.variables.at(results_[at].node);
            } else if (syntax.kind == Syntax::operation) {
                spelling_ += static_cast<char>('0' + syntax.arity);
                spelling_ += syntax.token.in(text_);
            } else if (syntax.kind != Syntax::source && syntax.kind != Syntax::pipe) {
                spelling_ += token_text(syntax.token.in(text_), unquoted_);
            }
            spelling_ += '\0';
        }
        return derive_id(spelling_, 0);
    }

    void find_named_links() {
        const auto is_written_out = [&](std::uint32_t side) {
            return tree_[side].kind <= Syntax::parameter;
        };
        results_.assign(tree_.size(), {});
        for (const SyntaxNode& syntax : tree_) {
            if ((syntax.kind == Syntax::source || syntax.kind == Syntax::pipe) &&
                is_written_out(syntax.operands[0]) &&
                tree_[syntax.operands[1]].kind == Syntax::constant) {
                results_[syntax.operands[0]].first_side_of = syntax.kind;
            }
        }
    }

    [[nodiscard]] bool is_named(const SyntaxNode& link) const {
        return results_[link.operands[0]].first_side_of == link.kind;
    }

    /// A pipe is bound where its sides are written, which is before the constants of its payload.
    void add_named_link(std::uint32_t at) {
        const bool is_pipe = results_[at].first_side_of == Syntax::pipe;
        results_[at].step = size_of(start_up_);
        start_up_.push_back({is_pipe ? StartStep::Kind::bind_pipe : StartStep::Kind::link_source, 0,
                             tree_[at].token, tree_[at + 1].token});
    }

    std::uint32_t translate(std::uint32_t at) {
        const SyntaxNode& syntax = tree_[at];
        switch (syntax.kind) {
            case Syntax::constant:
            case Syntax::name:
            case Syntax::parameter:
                results_[at].step = size_of(start_up_);
                start_up_.push_back(
                    {StartStep::Kind::emit_constant, size_of(out_.nodes), syntax.token, {}});
                add_node(Node::Kind::constant, syntax.token);
                out_.nodes.back().is_active = syntax.kind != Syntax::constant;
                return start_up_.back().node;
            case Syntax::definition:
                variables_.push_back(results_[syntax.operands[0]].node);
                out_.nodes[variables_.back()].is_fleeting = false;
                out_.variables.emplace(variables_.back(), syntax.token.in(text_));
                return variables_.back();
            case Syntax::variable: return variables_[syntax.operands[0]];
            case Syntax::operation: return add_operation(syntax);
            case Syntax::source: return add_source(syntax);
            case Syntax::pipe: break;
        }
        return add_pipe(syntax);
    }

    std::uint32_t add_operation(const SyntaxNode& syntax) {
        const Operator* row = &find_operator(syntax.token.in(text_), syntax.arity);
        for (std::size_t i = 0; i < syntax.arity && row->takes_numbers; ++i) {
            const Syntax kind = tree_[syntax.operands[i]].kind;
            if (kind != Syntax::constant && kind != Syntax::parameter) continue;
            const Result& number = results_[syntax.operands[i]];
            start_up_[number.step].kind = StartStep::Kind::emit_number;
            out_.nodes[number.node].is_active = false;
        }
        for (std::size_t i = 0; i < row->memory_cells; ++i)
            add_node(Node::Kind::memory, syntax.token);
        const Inputs operands = operand_nodes(syntax);
        const std::uint32_t node =
            add_node(Node::Kind::operation, syntax.token, std::span(operands).first(syntax.arity));
        out_.nodes.back().row = static_cast<std::uint8_t>(row - operator_table().data());
        return node;
    }

    std::uint32_t add_source(const SyntaxNode& syntax) {
        if (is_named(syntax)) {
            start_up_[results_[syntax.operands[0]].step].node = size_of(out_.nodes);
            return add_node(Node::Kind::named_source, syntax.extent, {}, out_.named_sources++);
        }
        Inputs operands = operand_nodes(syntax);
        operands[2] = add_node(Node::Kind::inbox, syntax.extent, {}, out_.computed_sources++);
        return add_computed_link(Node::Kind::computed_source, syntax, operands);
    }

    std::uint32_t add_pipe(const SyntaxNode& syntax) {
        const Inputs operands = operand_nodes(syntax);
        if (!is_named(syntax))
            return add_computed_link(Node::Kind::computed_pipe, syntax, operands);
        StartStep& step = start_up_[results_[syntax.operands[0]].step];
        step.node = size_of(out_.nodes);
        const std::string_view channel = step.channel.in(text_);
        const auto [known, is_new] = channels_.try_emplace(channel, size_of(out_.channels));
        if (is_new) out_.channels.push_back(token_text(channel));
        return add_node(Node::Kind::named_pipe, syntax.extent, {&operands[2], 1}, known->second);
    }

    std::uint32_t add_computed_link(Node::Kind kind, const SyntaxNode& link,
                                    const Inputs& operands) {
        add_node(Node::Kind::memory, tree_[link.operands[0]].extent);
        add_node(Node::Kind::memory, tree_[link.operands[1]].extent);
        return out_.computed_links.emplace_back(add_node(kind, link.extent, operands));
    }

    [[nodiscard]] Inputs operand_nodes(const SyntaxNode& syntax) const {
        Inputs nodes{};
        for (std::size_t i = 0; i < syntax.arity; ++i) nodes[i] = results_[syntax.operands[i]].node;
        return nodes;
    }

    std::uint32_t add_node(Node::Kind kind, Span span, std::span<const std::uint32_t> operands = {},
                           std::uint32_t number = 0) {
        const std::uint32_t index = size_of(out_.nodes);
        Node& node = out_.nodes.emplace_back();
        node.inputs.back() = number;
        for (std::size_t i = 0; i < operands.size(); ++i) node.inputs[i] = index - operands[i];
        node.span_begin = span.begin;
        node.span_size = std::min(span.end - span.begin, Node::longest_span) & Node::longest_span;
        node.kind = kind;
        node.arity = operands.size() & 3;
        node.is_fleeting = true;
        return index;
    }

    std::string_view text_;
    Blueprint& out_;
    std::vector<StartStep>& start_up_;
    std::span<const SyntaxNode> tree_;
    std::vector<Result> results_;  ///< One for each piece of the statement.
    std::vector<std::uint32_t> variables_;
    std::unordered_map<std::string_view, std::uint32_t> channels_;
    std::string spelling_;
    std::string unquoted_;
};

}  // namespace

std::vector<Function> functions() {
    std::vector<Function> found;
    for (const Operator& row : operator_table()) {
        if (row.is_function()) found.push_back({row.name, row.arity});
    }
    return found;
}

const Operator& find_operator(std::string_view name, std::size_t arity) {
    return *std::ranges::find_if(operator_table(), [&](const Operator& known) {
        return known.name[0] == name[0] && known.arity == arity && known.name == name;
    });
}

std::shared_ptr<const CompiledScript> compile(ScriptText& script, const Limits& limits,
                                              Report& report) {
    const std::size_t errors_before = report.errors();
    auto blueprint = std::make_shared<Blueprint>(script.map);
    std::vector<StartStep> start_up;
    // Room that is never touched costs nothing, and growing would copy all.
    blueprint->nodes.reserve(script.text.size() / 8);
    start_up.reserve(script.text.size() / 12);
    Compiler compiler(script.text, *blueprint, start_up);
    parse_script(script, functions(), limits, report,
                 [&](const SyntaxTree& statement) { compiler.add_statement(statement); });
    if (report.errors() != errors_before || report.has_enough_errors()) return nullptr;
    blueprint->nodes.shrink_to_fit();
    blueprint->statement_ends.shrink_to_fit();
    blueprint->statement_keys.shrink_to_fit();
    if (start_up.size() < start_up.capacity() / 4) start_up.shrink_to_fit();
    analyse(*blueprint);
    return std::make_shared<const CompiledScript>(
        CompiledScript{std::move(blueprint), std::move(start_up), std::move(script.text)});
}

}  // namespace lw::detail
