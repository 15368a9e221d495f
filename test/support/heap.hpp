#pragma once

#include <cstddef>

namespace lw::test {

/// What has gone through `operator new`, which heap.cpp replaces for the whole program.
struct Heap {
    std::size_t allocations = 0;
    std::size_t bytes_in_use = 0;
    /// The allocation of that number throws `std::bad_alloc`, unless it is 0.
    std::size_t failing = 0;
};

extern Heap heap;

}  // namespace lw::test
