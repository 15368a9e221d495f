// From syntax trees to nodes and start-up steps.

#include <algorithm>
#include <bit>
#include <unordered_map>

#include "id.hpp"
#include "link_numbers.hpp"
#include "program.hpp"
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
    Compiler(std::string_view text, Program& program, std::vector<StartStep>& start_up)
        : text_(text), out_(program), start_up_(start_up), links_(text) {}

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
        out_.digest =
            (std::rotl(out_.digest, 29) ^ out_.statement_keys.back()) * 0x9E3779B97F4A7C15;
    }

    /// Gives the tokens of the links.
    std::vector<Span> finish() { return links_.finish(out_, start_up_); }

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
                spelling_ += out_.variables.lower_bound(results_[at].node)->second;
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
                if (syntax.kind != Syntax::constant) {
                    out_.nodes.back().is_active = true;
                    start_up_.back().link = links_.named(syntax.token, LinkNumbers::any_channel);
                }
                return start_up_.back().node;
            case Syntax::definition:
                variables_.push_back(results_[syntax.operands[0]].node);
                out_.nodes[variables_.back()].is_temporary = false;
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
        out_.nodes.back().row = static_cast<std::uint32_t>(row - operator_table().data()) & 63;
        if (row->is_engine_call()) out_.calls.emplace(node, syntax.token.in(text_));
        return node;
    }

    std::uint32_t add_source(const SyntaxNode& syntax) {
        if (is_named(syntax)) {
            StartStep& step = start_up_[results_[syntax.operands[0]].step];
            const std::uint32_t channel = number_of_channel(step);
            step.link = links_.named(step.constant, channel);
            step.node = add_node(Node::Kind::named_source, syntax.extent);
            out_.nodes.back().first = step.link;
            out_.nodes.back().second = channel;
            return step.node;
        }
        Inputs operands = operand_nodes(syntax);
        operands[2] = add_node(Node::Kind::inbox, syntax.extent);
        out_.nodes.back().first = links_.computed(operands[2]);
        const std::uint32_t source =
            add_computed_link(Node::Kind::computed_source, syntax, operands);
        out_.wide.back().link = out_.nodes[operands[2]].first;
        return source;
    }

    std::uint32_t add_pipe(const SyntaxNode& syntax) {
        const Inputs operands = operand_nodes(syntax);
        if (!is_named(syntax)) {
            const std::uint32_t pipe =
                add_computed_link(Node::Kind::computed_pipe, syntax, operands);
            out_.wide.back().link = links_.computed(pipe);
            return pipe;
        }
        StartStep& step = start_up_[results_[syntax.operands[0]].step];
        step.link = links_.named(step.constant, LinkNumbers::any_channel);
        step.node = add_node(Node::Kind::named_pipe, syntax.extent, {&operands[2], 1});
        out_.nodes.back().second = number_of_channel(step);
        return step.node;
    }

    std::uint32_t number_of_channel(const StartStep& step) {
        const std::string_view channel = step.channel.in(text_);
        const auto [known, is_new] = channels_.try_emplace(channel, size_of(out_.channels));
        if (is_new) out_.channels.push_back(token_text(channel));
        return known->second;
    }

    std::uint32_t add_computed_link(Node::Kind kind, const SyntaxNode& link,
                                    const Inputs& operands) {
        add_node(Node::Kind::memory, tree_[link.operands[0]].extent);
        add_node(Node::Kind::memory, tree_[link.operands[1]].extent);
        return add_node(kind, link.extent, operands);
    }

    [[nodiscard]] Inputs operand_nodes(const SyntaxNode& syntax) const {
        Inputs nodes{};
        for (std::size_t i = 0; i < syntax.arity; ++i) nodes[i] = results_[syntax.operands[i]].node;
        return nodes;
    }

    std::uint32_t add_node(Node::Kind kind, Span span,
                           std::span<const std::uint32_t> operands = {}) {
        const std::uint32_t index = size_of(out_.nodes);
        Inputs distances{};
        for (std::size_t i = 0; i < operands.size(); ++i) distances[i] = index - operands[i];
        Node& node = out_.nodes.emplace_back();
        node.first = distances[0];
        node.second = operands.size() == 3 ? size_of(out_.wide) : distances[1];
        if (operands.size() == 3) out_.wide.push_back({distances, 0});
        node.span_begin = span.begin;
        node.span_size = std::min(span.end - span.begin, Node::longest_span) & Node::longest_span;
        node.kind = kind;
        node.arity = operands.size() & 3;
        node.is_temporary = true;
        return index;
    }

    std::string_view text_;
    Program& out_;
    std::vector<StartStep>& start_up_;
    LinkNumbers links_;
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
        if (row.is_function() && !row.is_engine_call()) found.push_back({row.name, row.arity});
    }
    return found;
}

std::vector<Function> functions(const EngineFunctions& of_engine) {
    std::vector<Function> known = functions();
    for (const auto& [symbol, function] : of_engine)
        known.push_back({function.name, function.parameters.size()});
    return known;
}

const Operator& find_operator(std::string_view name, std::size_t arity) {
    for (const Operator& known : operator_table()) {
        if (known.name[0] == name[0] && known.arity == arity && known.name == name) return known;
    }
    return *std::ranges::find_if(operator_table(), [&](const Operator& known) {
        return known.is_engine_call() && known.arity == arity;
    });
}

std::shared_ptr<const CompiledScript> compile(ScriptText& script, const EngineFunctions& of_engine,
                                              const Limits& limits, Report& report) {
    const std::size_t errors_before = report.errors();
    auto program = std::make_shared<Program>(script.map);
    std::vector<StartStep> start_up;
    // Room that is never touched costs nothing, and growing would copy all.
    program->nodes.reserve(script.text.size() / 8);
    start_up.reserve(script.text.size() / 12);
    Compiler compiler(script.text, *program, start_up);
    parse_script(script, functions(of_engine), limits, report, [&](const SyntaxTree& statement) {
        if (report.errors() == errors_before) compiler.add_statement(statement);
    });
    if (report.errors() != errors_before || report.has_enough_errors()) return nullptr;
    std::vector<Span> link_tokens = compiler.finish();
    program->nodes.shrink_to_fit();
    program->wide.shrink_to_fit();
    program->statement_ends.shrink_to_fit();
    program->statement_keys.shrink_to_fit();
    if (start_up.size() < start_up.capacity() / 4) start_up.shrink_to_fit();
    analyse(*program);
    return std::make_shared<const CompiledScript>(CompiledScript{
        std::move(program), std::move(start_up), std::move(link_tokens), std::move(script.text)});
}

}  // namespace lw::detail
