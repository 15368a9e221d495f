#pragma once

#include <cstddef>

namespace lw::detail {

/// The rows of a table start at a cache line.
void* allocate_table(std::size_t bytes);
void free_table(void* rows);

}  // namespace lw::detail
