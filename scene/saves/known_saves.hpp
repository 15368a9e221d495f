#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <vector>

namespace lw::detail {

/// The saves with nameless attached components that a scene has lately written or restored, by
/// their hashes. Each has the IDs that those components have in the scene, unless they are the
/// save's own.
class KnownSaves {
public:
    using Ids = std::vector<std::uint64_t>;

    /// Null if it is not known.
    [[nodiscard]] const Ids* find(std::uint64_t hash) const {
        const auto found = ids_.find(hash);
        return found != ids_.end() ? &found->second : nullptr;
    }

    void add(std::uint64_t hash, Ids ids) {
        if (ids_.insert_or_assign(hash, std::move(ids)).second) oldest_first_.push_back(hash);
        if (oldest_first_.size() <= most) return;
        ids_.erase(oldest_first_.front());
        oldest_first_.pop_front();
    }

private:
    /// So that an engine which saves in each frame does not fill memory.
    static constexpr std::size_t most = 10'000;

    std::map<std::uint64_t, Ids> ids_;
    std::deque<std::uint64_t> oldest_first_;
};

}  // namespace lw::detail
