#include "reach.hpp"

#include <algorithm>
#include <functional>

namespace lw::detail {

bool Reach::find(const Program& program, std::span<const std::uint32_t> roots, std::size_t most,
                 bool cuts_chains) {
    due_.clear();
    nodes_.clear();
    pieces_.clear();
    ends_at_neck_ = false;
    const auto add_due = [&](std::uint32_t node) {
        due_.push_back(node);
        std::push_heap(due_.begin(), due_.end(), std::greater());
    };
    while (!due_.empty() || !roots.empty()) {
        if (due_.empty()) pieces_.push_back({0, 0});
        if (!roots.empty() && (due_.empty() || roots.front() <= due_.front())) {
            add_due(roots.front());
            roots = roots.subspan(1);
            ++pieces_.back().roots;
        }
        const std::uint32_t node = nodes_.emplace_back(take_due());
        pieces_.back().end = nodes_.size();
        if (nodes_.size() > most) return false;
        if (program.nodes[node].emits() == Emits::never) continue;
        ends_at_neck_ =
            due_.empty() && roots.empty() && is_worth_a_neck(program, node, cuts_chains);
        if (ends_at_neck_) break;
        if (nodes_.size() + program.reader_count(node) > most) return false;
        program.for_each_reader(node, [&](Reader reader) { add_due(reader.node); });
    }
    return true;
}

std::uint32_t Reach::take_due() {
    const std::uint32_t lowest = due_.front();
    while (!due_.empty() && due_.front() == lowest) {
        std::pop_heap(due_.begin(), due_.end(), std::greater());
        due_.pop_back();
    }
    return lowest;
}

bool Reach::is_worth_a_neck(const Program& program, std::uint32_t node, bool cuts_chains) const {
    constexpr std::size_t many_readers = 8;
    constexpr std::size_t long_list = 24;
    // A chain is cut only where it leaves a block of nodes, so that all lists choose the same few.
    constexpr std::uint32_t block = 64;
    if (program.reader_count(node) >= many_readers) return true;
    bool leaves_block = false;
    program.for_each_reader(
        node, [&](Reader reader) { leaves_block |= reader.node / block != node / block; });
    return cuts_chains && leaves_block && nodes_.size() >= long_list;
}

}  // namespace lw::detail
