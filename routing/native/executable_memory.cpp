#include "executable_memory.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

namespace lw::detail {

ExecutableMemory::~ExecutableMemory() {
    for (const Chunk& chunk : chunks_) munmap(chunk.first, chunk_bytes);
}

ExecutableMemory::Place ExecutableMemory::find_room(std::size_t bytes) {
    if (chunks_.empty() || chunks_.back().used + bytes > chunk_bytes) {
        if (this->bytes() + chunk_bytes > limit_) return {};
        // So that a wave need not allocate for the next few.
        chunks_.reserve(std::max<std::size_t>(chunks_.size() + 1, 32));
        void* const mapped =
            mmap(nullptr, chunk_bytes, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (mapped == MAP_FAILED) return {};
        chunks_.push_back({static_cast<std::uint8_t*>(mapped)});
    }
    return {chunks_.back().first, chunks_.back().used};
}

bool ExecutableMemory::add(std::span<const std::uint8_t> piece) {
    static const auto page_bytes = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    constexpr std::size_t alignment = 16;
    Chunk& chunk = chunks_.back();
    const std::size_t first_page = chunk.used / page_bytes * page_bytes;
    const auto protect = [&, size = chunk.used + piece.size() - first_page](int rights) {
        return mprotect(chunk.first + first_page, size, rights) == 0;
    };
    if (!protect(PROT_READ | PROT_WRITE)) return false;
    std::ranges::copy(piece, chunk.first + chunk.used);
    chunk.used += (piece.size() + alignment - 1) / alignment * alignment;
    ++chunk.pieces;
    return protect(PROT_READ | PROT_EXEC);
}

void ExecutableMemory::release(const void* address) {
    const auto chunk = std::ranges::find_if(chunks_, [&](const Chunk& next) {
        return reinterpret_cast<std::uintptr_t>(address) -
                   reinterpret_cast<std::uintptr_t>(next.first) <
               chunk_bytes;
    });
    if (chunk == chunks_.end() || --chunk->pieces != 0) return;
    munmap(chunk->first, chunk_bytes);
    chunks_.erase(chunk);
}

}  // namespace lw::detail
