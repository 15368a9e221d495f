#pragma once

#include <optional>
#include <span>
#include <vector>

#include "program.hpp"

namespace lw::detail {

/// The second pass of writing a list: works out which of its nodes are sure to be updated.
///
/// What follows a gate, such as `{x}`, and is updated only through it, forms a *region* that the
/// gate skips when it does not emit. A node that may or may not have been reached gets a guard,
/// which opens a region too, and the inputs that may reach it leave marks for that guard. So a node
/// that is sure to be updated tests nothing.
class Regions {
public:
    struct Visit {
        std::uint32_t node;
        std::size_t regions_ended = 0;  ///< Just before it.
        bool is_guarded = false;
        InputSet sure = 0;         ///< The inputs that have emitted whenever its turn comes.
        InputSet marked = 0;       ///< Those that say so with a mark.
        std::uint32_t slot = 0;    ///< Of those marks.
        std::uint32_t region = 0;  ///< In which it is sure to emit. The whole list is region 0.
    };

    /// `source`, if any, has emitted before the list starts.
    void plan(const Program& program, std::span<const std::uint32_t> nodes,
              std::optional<std::uint32_t> source);

    [[nodiscard]] std::span<const Visit> visits() const { return visits_; }
    /// Null if the node is not in the list.
    [[nodiscard]] const Visit* find(std::uint32_t node) const;
    /// The most that any list has needed.
    [[nodiscard]] std::size_t slots() const { return most_slots_; }

private:
    void enter(const Program& program, Visit& visit, std::optional<std::uint32_t> source);

    std::vector<Visit> visits_;
    std::vector<std::uint32_t> open_;
    std::uint32_t regions_ = 0;
    std::uint32_t slots_ = 0;
    std::size_t most_slots_ = 0;
};

}  // namespace lw::detail
