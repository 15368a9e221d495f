#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <levelwire/limits.hpp>

#include "engine_functions.hpp"
#include "operator_table.hpp"
#include "source.hpp"
#include "syntax_tree.hpp"

namespace lw::detail {

/// A node that takes another's value.
struct Reader {
    std::uint32_t node;
    InputSet inputs;
};

/// A source or a pipe is *named* if both sides are written out, as in `@Door::open`. Its sides then
/// need no nodes. Any other is *computed*, and remembers its sides: the channel in the cell before
/// its own, and the component in the one before that.
struct Node {
    enum class Kind : std::uint32_t {
        constant,
        memory,        ///< A cell that the node after it remembers something in.
        named_source,  ///< Takes what an output emits.
        inbox,         ///< Does so for a computed source.
        operation,
        computed_source,  ///< Inputs: component, channel, inbox.
        named_pipe,       ///< Input: payload.
        computed_pipe,    ///< Inputs: target, channel, payload.
    };

    /// A span of this length is taken to run to the end of its line.
    static constexpr std::uint32_t longest_span = (1 << 9) - 1;
    /// In `reader`: the readers are in `Program::far_readers`.
    static constexpr std::uint32_t far = (1 << 6) - 1;

    // Most of what a big script weighs is its nodes, so they are packed.

    /// The distance back to its first input. For a source, the number of its link.
    std::uint32_t first;
    /// The distance back to its second input. For a named source or pipe, the number of its
    /// channel. With three inputs, its place in `Program::wide`.
    std::uint32_t second;
    std::uint32_t span_begin;
    std::uint32_t row : 6;  ///< In the operator table.
    Kind kind : 3;
    std::uint32_t arity : 2;
    std::uint32_t reader : 6;  ///< The distance to its only reader, or 0, or `far`.
    std::uint32_t reader_inputs : 3;
    /// It may emit after start-up. So may a name, when its component comes later.
    std::uint32_t is_active : 1;
    /// It has one reader, which never needs its value in a later wave.
    std::uint32_t is_temporary : 1;
    /// If it is blank and stays so, telling its readers would change nothing.
    std::uint32_t may_hide_blank : 1;
    std::uint32_t span_size : 9;

    [[nodiscard]] bool is_pipe() const { return kind >= Kind::named_pipe; }
    [[nodiscard]] bool is_source() const {
        return kind == Kind::named_source || kind == Kind::inbox;
    }
    [[nodiscard]] const Operator* operation() const {
        return kind == Kind::operation ? &operator_table()[row] : nullptr;
    }
    [[nodiscard]] Form form() const {
        return kind == Kind::operation ? operator_table()[row].form : Form::rule;
    }
    /// Whether an update makes it emit in the same wave.
    [[nodiscard]] Emits emits() const {
        if (kind == Kind::operation) return operator_table()[row].emits;
        if (kind == Kind::computed_source) return Emits::sometimes;
        return is_source() ? Emits::always : Emits::never;
    }
    /// Whether its cell may be out of date between waves. It then follows from the other cells.
    [[nodiscard]] bool is_derived() const {
        return is_temporary && kind != Kind::inbox && emits() == Emits::always;
    }
};

static_assert(sizeof(Node) == 16);

/// A compiled script. It never changes and belongs to no scene, so any number of running scripts
/// can share it.
///
/// A *link* is what ties a running script to one component. All sources that are written alike
/// share one, and so do all pipes and constants with the same name. A computed source or pipe has
/// its own.
struct Program {
    struct Wide {
        Inputs inputs;
        std::uint32_t link;  ///< Of a computed source or pipe.
    };

    struct FarReader {
        std::uint32_t of;
        Reader reader;
    };

    /// In `links`: the rest is a place in `shared_links`, which has a count and then the nodes.
    static constexpr std::uint32_t shared_bit = 1U << 31;

    explicit Program(SourceMap source_map) : map(std::move(source_map)) {}

    /// Each node comes after its inputs, and pipes are in the order written.
    std::vector<Node> nodes;
    std::vector<Wide> wide;
    std::vector<FarReader> far_readers;  ///< In order.
    std::vector<std::uint32_t> links;    ///< The node of each.
    std::vector<std::uint32_t> shared_links;
    std::vector<std::string> channels;  ///< Of named sources and pipes.
    /// By node. After `a = b` one has several names, of which the first counts.
    std::multimap<std::uint32_t, std::string> variables;
    std::map<std::uint32_t, std::string> calls;  ///< By node, the names of the engine's functions.
    // For each statement that has nodes: the one after its last, and a hash of what it says.
    std::vector<std::uint32_t> statement_ends;
    std::vector<std::uint64_t> statement_keys;
    std::uint64_t digest = 0;  ///< Of all the keys.
    SourceMap map;

    /// Of an operation: its sign, or its function's name.
    [[nodiscard]] std::string_view sign(std::uint32_t node) const {
        const Operator& row = operator_table()[nodes[node].row];
        return row.is_engine_call() ? std::string_view(calls.at(node)) : row.name;
    }
    /// The first `arity` of them count.
    [[nodiscard]] Inputs inputs(const Node& node) const {
        return node.arity == 3 ? wide[node.second].inputs : Inputs{node.first, node.second, 0};
    }
    [[nodiscard]] std::uint32_t input(std::uint32_t node, std::size_t index) const {
        return node - inputs(nodes[node])[index];
    }

    /// Of a computed source or pipe, and otherwise 0.
    [[nodiscard]] std::uint32_t link_of(const Node& node) const {
        return node.arity == 3 && node.kind != Node::Kind::operation ? wide[node.second].link : 0;
    }

    /// In order.
    [[nodiscard]] std::span<const std::uint32_t> nodes_of_link(std::uint32_t link) const {
        if ((links[link] & shared_bit) == 0) return {&links[link], 1};
        const std::uint32_t* count = &shared_links[links[link] & ~shared_bit];
        return {count + 1, *count};
    }

    /// Those that its emissions update.
    void for_each_reader(std::uint32_t node, auto visit) const {
        const Node& read = nodes[node];
        if (read.reader == Node::far) {
            for (const FarReader& far : far_readers_of(node)) visit(far.reader);
        } else if (read.reader != 0) {
            visit(Reader{node + read.reader, static_cast<InputSet>(read.reader_inputs)});
        }
    }

    [[nodiscard]] std::size_t reader_count(std::uint32_t node) const {
        if (nodes[node].reader == Node::far) return far_readers_of(node).size();
        return nodes[node].reader != 0 ? 1 : 0;
    }

    /// The first, and the one after the last.
    [[nodiscard]] std::pair<std::uint32_t, std::uint32_t> nodes_of(std::size_t statement) const {
        return {statement == 0 ? 0 : statement_ends[statement - 1], statement_ends[statement]};
    }

    [[nodiscard]] std::size_t statement_of(std::uint32_t node) const {
        return std::ranges::upper_bound(statement_ends, node) - statement_ends.begin();
    }

    [[nodiscard]] Span span(std::uint32_t node) const {
        const Node& written = nodes[node];
        if (written.span_size == Node::longest_span) return {written.span_begin, INT32_MAX};
        return Span::at(written.span_begin, written.span_size);
    }

private:
    [[nodiscard]] std::span<const FarReader> far_readers_of(std::uint32_t node) const {
        const auto found = std::ranges::equal_range(far_readers, node, {}, &FarReader::of);
        return {found.begin(), found.end()};
    }
};

/// What happens at start-up when the turn of a constant, or of a named link's pair, comes.
struct StartStep {
    enum class Kind : std::uint8_t {
        emit_constant,
        emit_number,  ///< Its spelling cannot matter, so `x * 1.50` need not read text each time.
        link_source,
        bind_pipe,
    };

    /// In `link`, for a constant that is no name and no parameter.
    static constexpr std::uint32_t no_link = UINT32_MAX;

    Kind kind;
    std::uint32_t node;
    Span constant;  ///< Or the component.
    Span channel;
    std::uint32_t link = no_link;

    [[nodiscard]] bool has_channel() const { return kind >= Kind::link_source; }
};

/// A program, and what only start-up needs. A level's script lets go of that once it has started.
struct CompiledScript {
    std::shared_ptr<const Program> program;
    std::vector<StartStep> start_up;
    std::vector<Span> link_tokens;  ///< How each link's component is written. Empty if computed.
    std::string text;               ///< That the spans point into.
};

/// Calls `visit(number, steps)`.
void for_each_statement(const CompiledScript& script, auto visit) {
    auto step = script.start_up.begin();
    const std::vector<std::uint32_t>& ends = script.program->statement_ends;
    for (std::size_t statement = 0; statement < ends.size(); ++statement) {
        const auto first = step;
        while (step != script.start_up.end() && step->node < ends[statement]) ++step;
        visit(statement, std::span(first, step));
    }
}

/// Those of the operator table.
std::vector<Function> functions();
/// And the engine's.
std::vector<Function> functions(const EngineFunctions& of_engine);

/// The row of an operation that the parser has accepted, which may be a call to the engine.
const Operator& find_operator(std::string_view name, std::size_t arity);

/// Null if the script has errors. Otherwise it takes the text.
std::shared_ptr<const CompiledScript> compile(ScriptText& script, const EngineFunctions& of_engine,
                                              const Limits& limits, Report& report);

/// Fills in what each node says of its readers.
void analyse(Program& program);

}  // namespace lw::detail
