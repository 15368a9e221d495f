#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

// Free lists. A free row holds the index of the next in its first bytes, so the lists are a part of
// their tables, and freeing never allocates.

namespace lw::detail {

struct FreeRow {
    std::uint32_t next = 0;
    std::uint32_t size = 0;

    static FreeRow in(const auto& table, std::uint32_t index) {
        FreeRow free;
        std::memcpy(static_cast<void*>(&free), &table[index], sizeof(free));
        return free;
    }

    void put_in(auto& table, std::uint32_t index) const {
        static_assert(sizeof(table[0]) >= sizeof(FreeRow));
        std::memcpy(static_cast<void*>(&table.edit(index)), this, sizeof(FreeRow));
    }
};

/// Hands out the rows of a table one by one, each as new.
class FreeRows {
public:
    friend bool operator==(FreeRows, FreeRows) = default;
    std::uint32_t allocate(auto& table) {
        if (first_ == 0) {
            table.resize(table.size() + 1);
            return table.size() - 1;
        }
        const std::uint32_t index = std::exchange(first_, FreeRow::in(table, first_).next);
        table.edit(index) = {};
        return index;
    }

    void release(auto& table, std::uint32_t index) {
        table.edit(index) = {};
        FreeRow{std::exchange(first_, index)}.put_in(table, index);
    }

    /// Makes that row the next to be handed out, unless it is in use.
    void prefer(auto& table, std::uint32_t index) {
        while (table.size() <= index) {
            table.resize(table.size() + 1);
            release(table, table.size() - 1);
        }
        for (std::uint32_t at = first_ != index ? first_ : 0; at != 0;
             at = FreeRow::in(table, at).next) {
            if (FreeRow::in(table, at).next != index) continue;
            FreeRow::in(table, index).put_in(table, at);
            return release(table, index);
        }
    }

    /// The same for some row that `is_unfit` does not rule out. It looks at a few free ones only.
    void prefer_unless(auto& table, auto is_unfit) {
        constexpr int most_tried = 8;
        std::uint32_t row = first_;
        for (int tried = 0; row != 0 && is_unfit(row); ++tried)
            row = tried < most_tried ? FreeRow::in(table, row).next : 0;
        if (row == 0) {
            for (row = table.size(); is_unfit(row);) ++row;
        }
        prefer(table, row);
    }

private:
    std::uint32_t first_ = 0;
};

/// Hands out runs of neighbouring rows, each as new. Short runs are rounded up to one of a few
/// sizes and have a list for each; long ones are merged with their free neighbours.
class FreeRuns {
public:
    /// `size` is not 0.
    std::uint32_t allocate(auto& table, std::size_t size) {
        size = rounded(size);
        std::uint32_t first = 0;
        if (size > longest_short) {
            first = take_long(table, size);
        } else if (std::uint32_t& head = short_[class_of(size)]; head != 0) {
            first = std::exchange(head, FreeRow::in(table, head).next);
        }
        if (first != 0) {
            table.edit(first) = {};
            return first;
        }
        first = table.size();
        table.resize(first + size);
        return first;
    }

    void release(auto& table, std::uint32_t first, std::size_t size) {
        for (std::size_t at = 0; at < size; ++at) table.edit(first + at) = {};
        size = rounded(size);
        if (size > longest_short)
            return release_long(table, first, static_cast<std::uint32_t>(size));
        FreeRow{std::exchange(short_[class_of(size)], first)}.put_in(table, first);
    }

private:
    static constexpr std::size_t longest_exact = 32;
    static constexpr std::size_t longest_short = 4096;

    /// There are eight sizes between one power of two and the next.
    static int step_bits(std::size_t size) {
        return static_cast<int>(std::bit_width(size - 1)) - 4;
    }

    static std::size_t rounded(std::size_t size) {
        if (size <= longest_exact || size > longest_short) return size;
        return ((size - 1) | ((std::size_t{1} << step_bits(size)) - 1)) + 1;
    }

    static std::size_t class_of(std::size_t size) {
        return size <= longest_exact ? size : 8 + 8 * step_bits(size) + (size >> step_bits(size));
    }

    void link_long(auto& table, std::uint32_t before, std::uint32_t next) {
        if (before == 0) {
            long_ = next;
        } else {
            FreeRow{next, FreeRow::in(table, before).size}.put_in(table, before);
        }
    }

    /// From the end of the first run that is long enough, or 0.
    std::uint32_t take_long(auto& table, std::size_t size) {
        for (std::uint32_t before = 0, at = long_; at != 0;) {
            FreeRow run = FreeRow::in(table, at);
            if (run.size >= size) {
                run.size -= static_cast<std::uint32_t>(size);
                run.size == 0 ? link_long(table, before, run.next) : run.put_in(table, at);
                return at + run.size;
            }
            before = std::exchange(at, run.next);
        }
        return 0;
    }

    /// The list is in the order of the rows.
    void release_long(auto& table, std::uint32_t first, std::uint32_t size) {
        std::uint32_t before = 0;
        std::uint32_t next = long_;
        while (next != 0) {
            const FreeRow run = FreeRow::in(table, next);
            if (next > first + size) break;
            if (next + run.size < first) {
                before = next;
            } else {
                table.edit(next) = {};
                first = std::min(first, next);
                size += run.size;
            }
            next = run.next;
        }
        const bool is_last = first + size == table.size();
        is_last ? table.resize(first) : FreeRow{next, size}.put_in(table, first);
        link_long(table, before, is_last ? 0 : first);
    }

    std::array<std::uint32_t, 89> short_{};
    std::uint32_t long_ = 0;
};

}  // namespace lw::detail
