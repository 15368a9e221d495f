#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "instruction.hpp"
#include "regions.hpp"

namespace lw::detail {

/// The number of the rule that updates an operator, a computed source or a pipe.
inline std::uint8_t rule_of(const Node& node) {
    constexpr auto first_link = static_cast<std::uint32_t>(Node::Kind::computed_source);
    return static_cast<std::uint8_t>(node.kind == Node::Kind::operation
                                         ? node.row
                                         : first_link_rule + static_cast<std::uint32_t>(node.kind) -
                                               first_link);
}

/// The last pass of writing a list: turns nodes into instructions.
class ListWriter {
public:
    /// What has happened before a list. By default an emission has, and its sources are yet to take
    /// it.
    struct Start {
        std::optional<std::uint32_t> neck =
            {};                 ///< It has emitted, and the accumulator holds its value.
        bool is_joint = false;  ///< Each source has its own payload in its cell.
    };

    /// `last` ends the list; `fan_out` is reached only if the last node emits.
    std::span<const Instruction> write(const Program& program, const Regions& regions, Start start,
                                       Instruction last);

private:
    using Visit = Regions::Visit;

    static constexpr std::size_t most_between_pauses = 64;
    /// Stands for a gate that skips nothing, since its pipe is a part of its instruction.
    static constexpr std::size_t no_skipper = SIZE_MAX;

    void enter(const Visit& visit);
    void close_region();
    void write_pause();
    void write_node(const Visit& visit);
    void write_operator(const Visit& visit);
    void write_pipe(std::uint32_t pipe);
    void write_marks(std::uint32_t node);
    /// Whether the next instruction is its only reader, and takes its value from the accumulator.
    [[nodiscard]] bool is_handed_on(const Visit& visit) const;
    void hold(std::uint32_t node);
    void produce(std::uint32_t node, Instruction instruction);
    /// Of a list that is a whole wave.
    void shorten_end();

    [[nodiscard]] const Node& plan(std::uint32_t node) const { return program_->nodes[node]; }
    [[nodiscard]] std::int32_t offset_of(std::uint32_t node) const {
        return static_cast<std::int32_t>(node - first_node_);
    }

    const Program* program_ = nullptr;
    const Regions* regions_ = nullptr;
    std::uint32_t first_node_ = 0;
    bool is_joint_ = false;
    std::vector<Instruction> list_;
    /// For each open region, the instruction that skips it.
    std::vector<std::size_t> skippers_;
    std::size_t last_pause_ = 0;
    std::optional<std::uint32_t> held_;  ///< The node whose value is in the accumulator.
    bool is_held_alone_ = false;         ///< Its cell lacks that value.
    /// The last instruction has produced it, and can deliver it too.
    bool may_deliver_ = false;
};

}  // namespace lw::detail
