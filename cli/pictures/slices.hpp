#pragma once

#include <levelwire/detail/probe.hpp>

#include "wiring.hpp"

namespace lw::cli {

/// Remembers which slice each component and node came with, so that the page can fold a slice as
/// it folds an instance.
class Slices {
public:
    explicit Slices(const detail::Probe& probe) : probe_(probe) {}

    /// After the wiring has seen it.
    void note(const Trace& trace, const Wiring& wiring);
    /// Gives each slice a box, and makes what came with the slice a part of that.
    void add_boxes(Wiring& wiring) const;

private:
    struct Contents {
        std::vector<std::size_t> boxes;
        std::vector<std::size_t> nodes;
    };

    const detail::Probe& probe_;
    std::map<std::string, Contents> by_path_;
    std::size_t boxes_seen_ = 0;
    std::size_t nodes_seen_ = 0;
};

}  // namespace lw::cli
