#pragma once

#include <cstdint>
#include <utility>

#include <levelwire/detail/hints.hpp>

namespace lw::detail {

/// A row's place in a circular list of rows of its table.
struct Neighbours {
    std::uint32_t next = 0;
    std::uint32_t previous = 0;
};

/// The operations on such lists, for the rows' member `Place`. Whoever owns a list keeps the index
/// of its first row, or 0.
template <auto Place>
struct Ring {
    LEVELWIRE_INLINE static void insert_after(auto& table, std::uint32_t previous,
                                              std::uint32_t row) {
        const std::uint32_t next = std::exchange((table.edit(previous).*Place).next, row);
        (table.edit(next).*Place).previous = row;
        table.edit(row).*Place = {next, previous};
    }

    LEVELWIRE_INLINE static void push_back(auto& table, std::uint32_t& first, std::uint32_t row) {
        if (first != 0) return insert_after(table, (table[first].*Place).previous, row);
        table.edit(row).*Place = {row, row};
        first = row;
    }

    LEVELWIRE_INLINE static void push_front(auto& table, std::uint32_t& first, std::uint32_t row) {
        push_back(table, first, row);
        first = row;
    }

    LEVELWIRE_INLINE static void remove(auto& table, std::uint32_t& first, std::uint32_t row) {
        const auto [next, previous] = table[row].*Place;
        if (first == row) first = next == row ? 0 : next;
        if (next == row) return;
        (table.edit(previous).*Place).next = next;
        (table.edit(next).*Place).previous = previous;
    }

    /// 0 after the last.
    static std::uint32_t next(const auto& table, std::uint32_t first, std::uint32_t row) {
        const std::uint32_t found = (table[row].*Place).next;
        return found == first ? 0 : found;
    }

    /// `visit(row)` may append rows, which it then visits too, but must remove none.
    static void for_each(const auto& table, std::uint32_t first, auto visit) {
        for (std::uint32_t row = first; row != 0; row = next(table, first, row)) visit(row);
    }
};

}  // namespace lw::detail
