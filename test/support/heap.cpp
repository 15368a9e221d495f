#include "heap.hpp"

#include <malloc.h>

#include <algorithm>
#include <cstdlib>
#include <new>

lw::test::Heap lw::test::heap;

namespace {

using lw::test::heap;

#ifdef _WIN32
// MinGW cannot tell the size of an aligned block, so a header before the block holds it.
struct Header {
    std::size_t size;
    std::size_t offset;
};

Header& header_of(void* memory) { return static_cast<Header*>(memory)[-1]; }

void* allocate_block(std::size_t size, std::size_t alignment) {
    const std::size_t offset = std::max(alignment, sizeof(Header));
    char* const first = static_cast<char*>(_aligned_malloc(offset + size, offset));
    if (first == nullptr) return nullptr;
    header_of(first + offset) = {size, offset};
    return first + offset;
}
std::size_t size_of_block(void* memory) { return header_of(memory).size; }
void free_block(void* memory) {
    if (memory != nullptr) _aligned_free(static_cast<char*>(memory) - header_of(memory).offset);
}
#else
void* allocate_block(std::size_t size, std::size_t alignment) {
    return std::aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}
std::size_t size_of_block(void* memory) { return malloc_usable_size(memory); }
void free_block(void* memory) { std::free(memory); }
#endif

// The compiler must not see that these pair `new` with `free`.

[[gnu::noinline]] void* take(std::size_t size, std::size_t alignment) {
    void* memory = allocate_block(size, alignment);
    if (memory == nullptr) std::abort();
    ++heap.allocations;
    heap.bytes_in_use += size_of_block(memory);
    return memory;
}

void* take_or_throw(std::size_t size, std::size_t alignment) {
    if (heap.allocations + 1 != heap.failing) return take(size, alignment);
    heap.failing = 0;
    throw std::bad_alloc();
}

[[gnu::noinline]] void give_back(void* memory) {
    if (memory != nullptr) heap.bytes_in_use -= size_of_block(memory);
    free_block(memory);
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
