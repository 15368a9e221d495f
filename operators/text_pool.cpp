#include "text_pool.hpp"

#include <bit>
#include <new>
#include <utility>

namespace lw::detail {

TextPool::~TextPool() {
    for (Block* block : free_) {
        while (block != nullptr) ::operator delete(std::exchange(block, block->next_free));
    }
}

char* TextPool::allocate(std::size_t size) {
    const auto size_class =
        static_cast<std::uint32_t>(std::bit_width((sizeof(Block) + size - 1) | 31));
    void* memory = free_[size_class];
    if (memory == nullptr) {
        memory = ::operator new (std::size_t{1} << size_class);
    } else {
        free_[size_class] = free_[size_class]->next_free;
    }
    return reinterpret_cast<char*>(new (memory) Block{{this}, 1, size_class} + 1);
}

}  // namespace lw::detail
