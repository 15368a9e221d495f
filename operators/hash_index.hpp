#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <levelwire/detail/hints.hpp>

namespace lw::detail {

/// Finds a number by a hash, for things that are stored elsewhere. Loading a big level is mostly
/// waiting for such lookups, so an entry is eight bytes and can be fetched ahead, which no standard
/// map allows. 0 stands for none.
class HashIndex {
public:
    void add(std::uint32_t hash, std::uint32_t number) {
        if (3 * (size_ + 1) > 2 * entries_.size()) grow();
        ++size_;
        place({hash, number});
    }

    /// The number must be there.
    void remove(std::uint32_t hash, std::uint32_t number) {
        std::size_t gap = wrap(hash);
        while (entries_[gap].number != number) gap = wrap(gap + 1);
        // Those that were pushed past the gap move up, so that no search stops short of them.
        for (std::size_t at = wrap(gap + 1); entries_[at].number != 0; at = wrap(at + 1)) {
            if (wrap(at - entries_[at].hash) >= wrap(at - gap))
                entries_[std::exchange(gap, at)] = entries_[at];
        }
        entries_[gap] = {};
        --size_;
    }

    [[nodiscard]] LEVELWIRE_INLINE std::uint32_t find(std::uint32_t hash, auto is_wanted) const {
        for (std::size_t at = wrap(hash);; at = wrap(at + 1)) {
            const Entry entry = entries_[at];
            if (entry.number == 0 || (entry.hash == hash && is_wanted(entry.number)))
                return entry.number;
        }
    }

    /// For keys that are their own hashes.
    [[nodiscard]] LEVELWIRE_INLINE std::uint32_t find(std::uint32_t key) const {
        return find(key, [](std::uint32_t /*number*/) { return true; });
    }

    void prefetch([[maybe_unused]] std::uint32_t hash) const {
        LEVELWIRE_PREFETCH(&entries_[wrap(hash)]);
    }

    [[nodiscard]] std::size_t bytes() const { return entries_.capacity() * sizeof(Entry); }

private:
    struct Entry {
        std::uint32_t hash = 0;
        std::uint32_t number = 0;
    };

    [[nodiscard]] std::size_t wrap(std::size_t at) const { return at & mask_; }

    void grow() {
        const std::vector<Entry> old =
            std::exchange(entries_, std::vector<Entry>(2 * entries_.size()));
        mask_ = entries_.size() - 1;
        for (const Entry entry : old) {
            if (entry.number != 0) place(entry);
        }
    }

    void place(Entry entry) {
        std::size_t at = wrap(entry.hash);
        while (entries_[at].number != 0) at = wrap(at + 1);
        entries_[at] = entry;
    }

    std::vector<Entry> entries_ = std::vector<Entry>(8);
    std::size_t mask_ = 7;
    std::size_t size_ = 0;
};

}  // namespace lw::detail
