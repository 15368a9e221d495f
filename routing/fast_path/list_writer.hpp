#pragma once

#include <optional>
#include <span>
#include <vector>

#include "instruction.hpp"
#include "regions.hpp"

namespace lw::detail {

/// An instruction that can still be changed.
struct Draft {
    Op op;
    std::int32_t cell = 0;
    std::int32_t other = 0;
    Then then = Then::go_on;
    bool keeps_payload = false;
    Instruction operands = {};  ///< Of an `Op::operands`.
};

/// The third pass of writing a list: turns nodes into instructions.
class ListWriter {
public:
    /// The register starts with the value of `source`, or if there is none with the payload.
    /// `last` ends the list; `fan_out` is reached only if the last node emits.
    std::vector<Draft>& write(const Blueprint& blueprint, const Regions& regions,
                              std::optional<std::uint32_t> source, Draft last);

private:
    static constexpr std::size_t most_between_pauses = 64;

    void enter(const Regions::Visit& visit);
    void write_node(const Regions::Visit& visit);
    void write_pipe(std::uint32_t pipe);
    void write_by_rule(const Regions::Visit& visit);
    void write_binary(std::uint32_t node, Op op, Op reversed);
    void write_marks(std::uint32_t node);
    void write_pause();
    void close_region();

    void hold(std::uint32_t node);
    void let_go();
    void produce(Op op, std::uint32_t node, std::int32_t other = 0);

    [[nodiscard]] const Node& plan(std::uint32_t node) const { return blueprint_->nodes[node]; }
    [[nodiscard]] std::int32_t offset_of(std::uint32_t node) const {
        return static_cast<std::int32_t>(node - first_node_) * Instruction::words_in_cell;
    }

    const Blueprint* blueprint_ = nullptr;
    const Regions* regions_ = nullptr;
    std::uint32_t first_node_ = 0;
    std::vector<Draft> drafts_;
    /// For each open region, the instruction that skips it, and where the region starts.
    std::vector<std::pair<std::size_t, std::size_t>> skips_;
    std::size_t last_pause_ = 0;

    std::optional<std::uint32_t> held_;  ///< The node whose value is in the register.
    /// Its cell lacks the value, and its reader has not had it.
    bool held_is_unsaved_ = false;
    /// The instruction that computed it. A pulse that is not kept has none.
    std::optional<std::size_t> producer_;
};

/// The last pass: merges instructions that can be one, and gives each its step.
/// `last_inlet`, if any, is that of the pipe that ends the list.
void fuse(std::vector<Draft>& drafts, const Inlet* last_inlet,
          std::vector<Instruction>& instructions);

}  // namespace lw::detail
