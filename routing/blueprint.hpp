#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <levelwire/limits.hpp>

#include "operator_table.hpp"
#include "syntax_tree.hpp"

namespace lw::detail {

/// A node that takes another's value.
struct Reader {
    std::uint32_t node;
    InputSet inputs;
};

/// A link is *named* if both sides are written out, as in `@Door::open`. Its sides then need no
/// nodes, and it is made once. Any other link is *computed*, and remembers its sides: the channel
/// in the cell before its own, and the component in the one before that.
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
    static constexpr std::uint32_t longest_span = (1 << 12) - 1;

    // Most of what a big script weighs is its nodes, so they are packed.
    Inputs inputs;
    /// Its only reader, or 0; if it `is_shared`, its place in `Blueprint::shared_readers`.
    std::uint32_t reader;
    std::uint32_t span_begin;
    std::uint32_t row : 8;  ///< In the operator table.
    Kind kind : 3;
    std::uint32_t arity : 2;
    std::uint32_t reader_inputs : 3;
    std::uint32_t is_shared : 1;
    /// It may emit after start-up. So may a name, when its component comes later.
    std::uint32_t is_active : 1;
    /// It has one reader, which never needs its value in a later wave.
    std::uint32_t is_fleeting : 1;
    /// If it is blank and stays so, telling its readers would change nothing.
    std::uint32_t may_hide_blank : 1;
    std::uint32_t span_size : 12;

    /// Of a source's link among those of its kind, or of a named pipe's channel.
    [[nodiscard]] std::uint32_t number() const { return inputs.back(); }
    [[nodiscard]] std::span<const std::uint32_t> distances() const {
        return {inputs.data(), arity};
    }
    [[nodiscard]] bool is_pipe() const { return kind >= Kind::named_pipe; }
    [[nodiscard]] const Operator* operation() const {
        return kind == Kind::operation ? &operator_table()[row] : nullptr;
    }
};

static_assert(sizeof(Node) == 24);

/// The graph of a script. It never changes and belongs to no scene, so any number of running
/// scripts can share it.
struct Blueprint {
    explicit Blueprint(SourceMap source_map) : map(std::move(source_map)) {}

    /// Each node comes after its inputs, and pipes are in the order written.
    std::vector<Node> nodes;
    std::vector<std::vector<Reader>> shared_readers;  ///< Each in order.
    std::vector<std::string> channels;                ///< Of named pipes.
    std::map<std::uint32_t, std::string> variables;   ///< By node, the first name of each.
    // For each statement that has nodes: the one after its last, and a hash of what it says.
    std::vector<std::uint32_t> statement_ends;
    std::vector<std::uint64_t> statement_keys;
    std::vector<std::uint32_t> computed_links;  ///< The nodes of computed sources and pipes.
    std::uint32_t named_sources = 0;
    std::uint32_t computed_sources = 0;
    SourceMap map;

    void for_each_reader(std::uint32_t node, auto visit) const {
        const Node& read = nodes[node];
        if (read.is_shared) {
            for (const Reader reader : shared_readers[read.reader]) visit(reader);
        } else if (read.reader != 0) {
            visit(Reader{read.reader, static_cast<InputSet>(read.reader_inputs)});
        }
    }
    [[nodiscard]] std::size_t reader_count(std::uint32_t node) const {
        const Node& read = nodes[node];
        if (read.is_shared) return shared_readers[read.reader].size();
        return read.reader != 0 ? 1 : 0;
    }

    /// The first, and the one after the last.
    [[nodiscard]] std::pair<std::uint32_t, std::uint32_t> nodes_of(std::size_t statement) const {
        return {statement == 0 ? 0 : statement_ends[statement - 1], statement_ends[statement]};
    }

    [[nodiscard]] Span span(std::uint32_t node) const {
        const Node& written = nodes[node];
        if (written.span_size == Node::longest_span) return {written.span_begin, INT32_MAX};
        return Span::at(written.span_begin, written.span_size);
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

    Kind kind;
    std::uint32_t node;
    Span constant;  ///< Or the component.
    Span channel;
};

/// A blueprint, and what only start-up needs. A level's script lets go of that once it has started.
struct CompiledScript {
    std::shared_ptr<const Blueprint> blueprint;
    std::vector<StartStep> start_up;
    std::string text;  ///< That the steps point into.
};

/// Calls `visit(number, steps)`.
void for_each_statement(const CompiledScript& script, auto visit) {
    auto step = script.start_up.begin();
    const std::vector<std::uint32_t>& ends = script.blueprint->statement_ends;
    for (std::size_t statement = 0; statement < ends.size(); ++statement) {
        const auto first = step;
        while (step != script.start_up.end() && step->node < ends[statement]) ++step;
        visit(statement, std::span(first, step));
    }
}

/// Those of the operator table.
std::vector<Function> functions();

/// The row of an operation that the parser has accepted.
const Operator& find_operator(std::string_view name, std::size_t arity);

/// Null if the script has errors. Otherwise it takes the text.
std::shared_ptr<const CompiledScript> compile(ScriptText& script, const Limits& limits,
                                              Report& report);

/// Fills in what each node says of its readers.
void analyse(Blueprint& blueprint);

}  // namespace lw::detail
