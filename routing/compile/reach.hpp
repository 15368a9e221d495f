#pragma once

#include <span>
#include <vector>

#include "program.hpp"

namespace lw::detail {

/// The first pass of writing a list: finds the nodes that some roots lead to, in order, and cuts
/// them into pieces that do not depend on each other.
///
/// It stops early at a *neck*: a node that alone leads to all the rest. What follows a neck is
/// written once, whichever output reaches it, which keeps hubs and long chains linear.
class Reach {
public:
    struct Piece {
        std::size_t end;  ///< Among `nodes()`.
        std::size_t roots;
    };

    /// `roots` are in order. False if they lead to more than `most` nodes. A caller that allows
    /// only few has no need to cut chains.
    bool find(const Program& program, std::span<const std::uint32_t> roots, std::size_t most,
              bool cuts_chains = true);

    [[nodiscard]] std::span<const std::uint32_t> nodes() const { return nodes_; }
    [[nodiscard]] std::span<const Piece> pieces() const { return pieces_; }
    [[nodiscard]] bool ends_at_neck() const { return ends_at_neck_; }

private:
    std::uint32_t take_due();
    [[nodiscard]] bool is_worth_a_neck(const Program& program, std::uint32_t node,
                                       bool cuts_chains) const;

    std::vector<std::uint32_t> due_;  ///< A heap, with repeats.
    std::vector<std::uint32_t> nodes_;
    std::vector<Piece> pieces_;
    bool ends_at_neck_ = false;
};

}  // namespace lw::detail
