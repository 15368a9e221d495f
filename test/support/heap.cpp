#include "heap.hpp"

#include <malloc.h>

#include <cstdlib>
#include <new>

lw::test::Heap lw::test::heap;

namespace {

using lw::test::heap;

// The compiler must not see that these pair `new` with `free`.

[[gnu::noinline]] void* take(std::size_t size, std::size_t alignment) {
    void* memory = std::aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
    if (memory == nullptr) std::abort();
    ++heap.allocations;
    heap.bytes_in_use += malloc_usable_size(memory);
    return memory;
}

void* take_or_throw(std::size_t size, std::size_t alignment) {
    if (heap.allocations + 1 != heap.failing) return take(size, alignment);
    heap.failing = 0;
    throw std::bad_alloc();
}

[[gnu::noinline]] void give_back(void* memory) {
    if (memory != nullptr) heap.bytes_in_use -= malloc_usable_size(memory);
    std::free(memory);
}

}  // namespace

void* operator new(std::size_t size) { return take_or_throw(size, alignof(std::max_align_t)); }
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    return take(size, alignof(std::max_align_t));
}
void* operator new(std::size_t size, std::align_val_t alignment) {
    return take_or_throw(size, static_cast<std::size_t>(alignment));
}
void operator delete(void* memory) noexcept { give_back(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { give_back(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { give_back(memory); }
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
    give_back(memory);
}
