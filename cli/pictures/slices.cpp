#include "slices.hpp"

#include <filesystem>

namespace lw::cli {

void Slices::note(const Trace& trace, const Wiring& wiring) {
    // A trace adds one box or one node at most.
    if (boxes_seen_ < wiring.boxes.size() && wiring.boxes[boxes_seen_++].instance == Wiring::none)
        by_path_[probe_.slice_of(trace.component)].boxes.push_back(boxes_seen_ - 1);
    if (nodes_seen_ < wiring.nodes.size() && wiring.nodes[nodes_seen_++].instance == Wiring::none)
        by_path_[probe_.slice_of_node(trace.node->id)].nodes.push_back(nodes_seen_ - 1);
}

void Slices::add_boxes(Wiring& wiring) const {
    for (const auto& [path, contents] : by_path_) {
        if (path.empty()) continue;
        for (const std::size_t box : contents.boxes)
            wiring.boxes[box].instance = wiring.boxes.size();
        for (const std::size_t node : contents.nodes)
            wiring.nodes[node].instance = wiring.boxes.size();
        wiring.boxes.push_back({.name = std::filesystem::path(path).filename().string(),
                                .type = "slice",
                                .place = {},
                                .is_instance = true,
                                .is_slice = true});
    }
}

}  // namespace lw::cli
