#include "table_memory.hpp"

#include <memory>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace lw::detail {
namespace {

constexpr std::align_val_t cache_line{64};

/// Events go all over a big table, and with small pages each would also miss the page table's
/// cache.
void ask_for_huge_pages([[maybe_unused]] void* rows, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
    constexpr std::size_t huge_page = std::size_t{2} << 20;
    if (std::align(huge_page, huge_page, rows, bytes) != nullptr)
        madvise(rows, bytes / huge_page * huge_page, MADV_HUGEPAGE);
#endif
}

}  // namespace

void* allocate_table(std::size_t bytes) {
    void* const rows = ::operator new(bytes, cache_line);
    ask_for_huge_pages(rows, bytes);
    return rows;
}

void free_table(void* rows) { ::operator delete(rows, cache_line); }

}  // namespace lw::detail
