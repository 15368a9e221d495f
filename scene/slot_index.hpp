#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "value.hpp"

namespace lw::detail {

/// Finds a component's slot from the hash of its name or ID. Loading a big level is mostly waiting
/// for such lookups, so an entry is eight bytes and can be fetched ahead, which no standard map
/// allows.
class SlotIndex {
public:
    static constexpr std::uint32_t none = UINT32_MAX;

    void add(std::uint32_t hash, std::uint32_t slot) {
        if (3 * ++size_ > 2 * entries_.size()) {
            for (const Entry old :
                 std::exchange(entries_, std::vector<Entry>(2 * entries_.size()))) {
                if (old.slot != none) place(old);
            }
        }
        place({hash, slot});
    }

    /// The slot must be there.
    void remove(std::uint32_t hash, std::uint32_t slot) {
        std::size_t gap = wrap(hash);
        while (entries_[gap].slot != slot) gap = wrap(gap + 1);
        // Those that were pushed past the gap move up, so that no search stops short of them.
        for (std::size_t at = wrap(gap + 1); entries_[at].slot != none; at = wrap(at + 1)) {
            if (wrap(at - entries_[at].hash) >= wrap(at - gap))
                entries_[std::exchange(gap, at)] = entries_[at];
        }
        entries_[gap] = {};
        --size_;
    }

    [[nodiscard]] std::uint32_t find(std::uint32_t hash, auto is_wanted) const {
        for (std::size_t at = wrap(hash);; at = wrap(at + 1)) {
            const Entry entry = entries_[at];
            if (entry.slot == none || (entry.hash == hash && is_wanted(entry.slot)))
                return entry.slot;
        }
    }

    void prefetch([[maybe_unused]] std::uint32_t hash) const {
        LEVELWIRE_PREFETCH(&entries_[wrap(hash)]);
    }
    [[nodiscard]] std::size_t size() const { return size_; }

private:
    struct Entry {
        std::uint32_t hash = 0;
        std::uint32_t slot = none;
    };

    [[nodiscard]] std::size_t wrap(std::size_t at) const { return at & (entries_.size() - 1); }

    void place(Entry entry) {
        std::size_t at = wrap(entry.hash);
        while (entries_[at].slot != none) at = wrap(at + 1);
        entries_[at] = entry;
    }

    std::vector<Entry> entries_ = std::vector<Entry>(16);
    std::size_t size_ = 0;
};

}  // namespace lw::detail
