#include "heap.hpp"

#include <malloc.h>

#include <cstdlib>
#include <new>

lw::test::Heap lw::test::heap;

namespace {

using lw::test::heap;

#ifdef _WIN32
// MinGW cannot tell the size of an aligned block, so a header before the block holds it.
constexpr std::size_t header_bytes = 64;

void* header_of(void* memory) { return static_cast<char*>(memory) - header_bytes; }

void* allocate_block(std::size_t size, std::size_t alignment) {
    void* header =
        alignment <= header_bytes ? _aligned_malloc(header_bytes + size, header_bytes) : nullptr;
    if (header == nullptr) return nullptr;
    *static_cast<std::size_t*>(header) = size;
    return static_cast<char*>(header) + header_bytes;
}
std::size_t size_of_block(void* memory) { return *static_cast<std::size_t*>(header_of(memory)); }
void free_block(void* memory) {
    if (memory != nullptr) _aligned_free(header_of(memory));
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
