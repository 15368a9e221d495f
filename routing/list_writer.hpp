#pragma once

#include <span>
#include <vector>

#include "courier.hpp"
#include "operator_table.hpp"

namespace lw::detail {

Emits emits_in_list(const Node& node);

/// Turns the nodes that an output can reach into instructions.
///
/// What follows a gate, such as `{x}`, and is updated only through it, forms a *region* that the
/// gate skips when it does not emit. A node that may or may not have been reached gets a guard,
/// which opens a region too. So a node that is sure to be updated tests nothing.
class ListWriter {
public:
    explicit ListWriter(Courier& courier) : courier_(courier) {}

    void make_room(std::size_t nodes);

    void begin(bool is_state);
    /// `nodes` are in order, and include the output's inboxes.
    void add(Script& script, std::span<const std::uint32_t> nodes);
    /// The instructions point into `updates`, and last until the next `begin`.
    std::span<const Instruction> finish(std::vector<Update>& updates);

private:
    /// Where a region starts: after the instruction that skips it. The whole list is region 0.
    using Region = std::uint32_t;
    static constexpr std::uint32_t none = UINT32_MAX;
    static constexpr std::size_t most_between_pauses = 64;

    void write_pause();
    bool deliver_alone();
    void fuse_first_take();

    void enter_region_of(std::uint32_t node);
    void close_region();
    void open_region();

    void write(std::uint32_t node);
    void write_by_rule(std::uint32_t node, Instruction::Op op);
    void write_binary(std::uint32_t node, Instruction::Op op, Instruction::Op reversed);
    void hold(std::uint32_t node);
    void let_go();
    Instruction& append(Instruction::Op op, std::uint32_t node);

    [[nodiscard]] const Node& plan(std::uint32_t node) const {
        return script_->blueprint->nodes[node];
    }

    Courier& courier_;
    Script* script_ = nullptr;
    bool is_state_ = false;
    std::size_t pipes_ = 0;
    PipeLink* last_pipe_ = nullptr;
    std::size_t last_pause_ = 0;
    std::vector<Instruction> instructions_;
    std::vector<Update> updates_;
    std::vector<Region> open_regions_;
    /// For each node so far, the region in which it is sure to emit; `none` for all others.
    std::vector<Region> emits_in_;
    std::uint32_t held_ = none;  ///< The node whose value is in the register.
    bool held_is_kept_ = true;
};

}  // namespace lw::detail
