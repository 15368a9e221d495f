#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include <levelwire/limits.hpp>

#include "source.hpp"
#include "update.hpp"

namespace lw::detail {

struct Node {
    enum class Kind : std::uint8_t {
        constant,
        memory,  ///< A cell that the operator after it remembers something in.
        inbox,   ///< Takes what an output emits. `@Button.state` is this and nothing more.
        operation,
        computed_source,  ///< Inputs: component, channel, inbox.
        named_pipe,       ///< Input: payload.
        computed_pipe,    ///< Inputs: target, channel, payload.
    };

    Kind kind;
    /// It has one reader, which never needs its value in a later wave.
    bool is_fleeting;
    /// Its row in the operator table, or its place among the blueprint's sources, pipes or steps.
    std::uint32_t entry;
    Inputs inputs;
};

/// Where a script meets a component. A link is *named* if both sides are written out, as in
/// `@Door::open`. Its sides then need no nodes, and it is made once. Any other link is *computed*.
struct LinkPlan {
    std::uint32_t node;  ///< The inbox, or the pipe.
    Span component;
    Span channel;
};

struct Constant {
    std::string text;
    bool is_name;
};

/// What happens at start-up when the turn of a constant, or of a named link's pair, comes.
struct StartStep {
    enum class Kind : std::uint8_t { emit_constant, link_source, bind_pipe };

    Kind kind;
    std::uint32_t subject;  ///< The node, source or pipe.
    std::uint32_t constant;
    std::uint32_t channel_constant;
};

/// A compiled script. It never changes and belongs to no scene, so any number of running scripts
/// can share it.
struct Blueprint {
    explicit Blueprint(SourceMap source_map) : map(std::move(source_map)) {}

    /// Each node comes after its inputs, and pipes are in the order written.
    std::vector<Node> nodes;
    std::vector<LinkPlan> sources;
    std::vector<LinkPlan> pipes;
    std::vector<Constant> constants;
    std::vector<StartStep> start_up;

    SourceMap map;
    std::vector<Span> spans;  ///< One for each node.

    std::vector<std::uint32_t> readers;       ///< Those of node 0, then those of node 1, and so on.
    std::vector<std::uint32_t> first_reader;  ///< Where each node's begin, and where the last end.

    [[nodiscard]] std::span<const std::uint32_t> readers_of(std::uint32_t node) const {
        return {readers.data() + first_reader[node], readers.data() + first_reader[node + 1]};
    }
    [[nodiscard]] Where where(std::uint32_t node) const { return map.where(spans[node]); }
};

/// Fills in the readers, and which nodes are fleeting.
void analyse(Blueprint& blueprint);

/// Null if the script has errors.
std::shared_ptr<const Blueprint> compile(const ScriptText& script, const Limits& limits,
                                         Report& report);

}  // namespace lw::detail
