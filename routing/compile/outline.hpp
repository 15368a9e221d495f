#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "program.hpp"

namespace lw::detail {

/// What an edit leaves of a statement, so that its new version can find the old one's memories.
/// Saves hold these hashes. To change how they are made is to make those saves forget.
struct Outline {
    /// An operator that keeps progress, a node that may keep what an event or an absent component
    /// has left, or a pipe that may have paid something out.
    struct Memory {
        std::uint32_t place;  ///< Its node; or in a `StatementState`, its place in `values`.
        /// Of an operator and the sources that it reads; of a comparison but for its constants; or
        /// else of the whole expression.
        std::uint64_t key;
        std::uint64_t expression;       ///< Of all of it.
        std::uint64_t other_constants;  ///< Of the constants in the rest of the statement.
        bool is_absent_state =
            false;  ///< It is the last payload of a state whose component is gone or away.
    };

    std::uint64_t shape = 0;  ///< Of all but its constants.
    std::uint64_t head = 0;   ///< Of a pipe's target and channel, or a variable's name.
    std::vector<Memory> memories = {};
};

/// One for each statement. `links` has a hash of the name that each written link means, or 0, and
/// `scope` one of the instance's name. `constant(node)` hashes a constant that is no name.
std::vector<Outline> outlines_of(const Program& program, std::span<const std::uint64_t> links,
                                 std::uint64_t scope,
                                 const std::function<std::uint64_t(std::uint32_t)>& constant);

/// Whether the node keeps its last value for a later wave, and would lose it to an edit.
inline bool keeps_value(const Node& node) {
    const bool is_plain = node.kind == Node::Kind::operation && node.emits() == Emits::always &&
                          !node.operation()->gives_pulses;
    return node.is_temporary == 0 && (is_plain || node.kind == Node::Kind::named_source);
}

}  // namespace lw::detail
