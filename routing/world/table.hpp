#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>

#include <levelwire/detail/hints.hpp>

#include "table_memory.hpp"

namespace lw::detail {

/// An array of plain rows, which a snapshot copies whole. It keeps its room, so copying an earlier
/// state back never allocates. Growing moves the rows: hold indices, not references.
template <class Row>
class Table {
    static_assert(std::is_trivially_copyable_v<Row>);

public:
    Table() = default;
    explicit Table(std::size_t size) { resize(size); }
    Table(const Table&) = delete;
    Table& operator=(const Table&) = delete;
    ~Table() { free_table(rows_); }

    [[nodiscard]] std::uint32_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] std::size_t bytes() const { return capacity_ * sizeof(Row); }
    [[nodiscard]] Row* begin() { return rows_; }
    [[nodiscard]] Row* end() { return rows_ + size_; }
    [[nodiscard]] const Row* begin() const { return rows_; }
    [[nodiscard]] const Row* end() const { return rows_ + size_; }
    [[nodiscard]] Row& operator[](std::size_t index) { return rows_[index]; }
    [[nodiscard]] const Row& operator[](std::size_t index) const { return rows_[index]; }
    [[nodiscard]] Row& edit(std::size_t index) { return rows_[index]; }

    void reserve(std::size_t size) {
        if (size > capacity_) [[unlikely]]
            grow(size);
    }

    /// New rows are as `Row()`.
    void resize(std::size_t size) {
        reserve(size);
        if (size > size_) std::uninitialized_fill_n(end(), size - size_, Row());
        size_ = static_cast<std::uint32_t>(size);
    }

    /// For a caller that is about to overwrite the new rows.
    void resize_for_overwrite(std::size_t size) {
        reserve(size);
        size_ = static_cast<std::uint32_t>(size);
    }

    void push_back(Row row) { emplace_back() = row; }

    /// A new last row, which the caller overwrites.
    LEVELWIRE_INLINE Row& emplace_back() {
        if (size_ == capacity_) [[unlikely]]
            grow(std::size_t{size_} + 1);
        return rows_[size_++];
    }

    Row pop_back() { return rows_[--size_]; }
    void clear() { size_ = 0; }

    void copy_from(const Table& other) {
        resize_for_overwrite(other.size_);
        std::copy_n(other.rows_, size_, rows_);
    }

private:
    LEVELWIRE_NEVER_INLINE void grow(std::size_t size) {
        if (size > INT32_MAX) throw std::bad_alloc();
        const auto capacity = std::max<std::size_t>({size, capacity_ + capacity_ / 2, 8});
        auto* const rows = static_cast<Row*>(allocate_table(capacity * sizeof(Row)));
        std::copy_n(rows_, size_, rows);
        free_table(std::exchange(rows_, rows));
        capacity_ = static_cast<std::uint32_t>(capacity);
    }

    Row* rows_ = nullptr;
    std::uint32_t size_ = 0;
    std::uint32_t capacity_ = 0;
};

/// A table that waves seldom change. It knows which pages of rows have been edited, so a snapshot
/// copies only those. Row 0 is never used, and so an index of 0 means none.
template <class Row>
class TrackedTable {
public:
    static constexpr std::uint32_t page_rows = 64;

    TrackedTable() { resize(1); }

    [[nodiscard]] std::uint32_t size() const { return rows_.size(); }
    [[nodiscard]] std::size_t bytes() const { return rows_.bytes() + stamps_.bytes(); }
    [[nodiscard]] const Row* begin() const { return rows_.begin(); }
    [[nodiscard]] const Row* end() const { return rows_.end(); }
    [[nodiscard]] const Row& operator[](std::size_t index) const { return rows_[index]; }

    [[nodiscard]] Row& edit(std::size_t index) {
        stamps_[index / page_rows] = stamp_ = edited;
        return rows_[index];
    }

    void resize(std::size_t size) {
        const std::size_t pages = (size + page_rows - 1) / page_rows;
        const std::size_t first_changed = std::min<std::size_t>(size, rows_.size()) / page_rows;
        stamps_.reserve(pages);
        rows_.resize(size);
        stamps_.resize(pages);
        if (first_changed < pages) stamps_[first_changed] = edited;
        stamp_ = edited;
    }

    /// Gives each edited page a stamp that no other content has had. Only a stamped table is
    /// copied.
    void stamp(std::uint64_t unique) {
        if (stamp_ == edited) std::ranges::replace(stamps_, edited, stamp_ = unique);
    }

    void copy_from(const TrackedTable& other) {
        if (is_as(other)) return;
        stamp_ = edited;
        stamps_.reserve(other.stamps_.size());
        rows_.resize_for_overwrite(other.size());
        stamps_.resize(other.stamps_.size());
        for (std::uint32_t page = 0; page < stamps_.size(); ++page) {
            if (std::exchange(stamps_[page], other.stamps_[page]) == other.stamps_[page]) continue;
            const std::uint32_t first = page * page_rows;
            std::copy_n(other.begin() + first, std::min(page_rows, size() - first), &rows_[first]);
        }
        stamp_ = other.stamp_;
    }

    /// Calls `visit(index)` for each row of either table that may differ from the other's.
    void for_each_change(const TrackedTable& stamped, auto visit) const {
        const std::uint32_t rows = std::max(size(), stamped.size());
        for (std::uint32_t page = 0; page * page_rows < rows; ++page) {
            if (page < std::min(stamps_.size(), stamped.stamps_.size()) &&
                stamps_[page] == stamped.stamps_[page])
                continue;
            for (std::uint32_t row = page * page_rows; row < std::min(rows, (page + 1) * page_rows);
                 ++row)
                visit(row);
        }
    }

    [[nodiscard]] bool is_as(const TrackedTable& stamped) const { return stamp_ == stamped.stamp_; }

    /// Past the end it is the unused row 0.
    [[nodiscard]] const Row& or_none(std::size_t index) const {
        return rows_[index < size() ? index : 0];
    }

private:
    static constexpr std::uint64_t edited = 0;

    Table<Row> rows_;
    Table<std::uint64_t> stamps_;
    std::uint64_t stamp_ = edited;  ///< Of the whole table.
};

}  // namespace lw::detail
