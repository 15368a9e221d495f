#include "table_memory.hpp"

#include <new>

namespace lw::detail {
namespace {

constexpr std::align_val_t cache_line{64};

}  // namespace

void* allocate_table(std::size_t bytes) { return ::operator new(bytes, cache_line); }

void free_table(void* rows, std::size_t /*bytes*/) { ::operator delete(rows, cache_line); }

}  // namespace lw::detail
