#include "executable_memory.hpp"

#include <algorithm>

#include "pages.hpp"

namespace lw::detail {

ExecutableMemory::~ExecutableMemory() {
    for (const Chunk& chunk : chunks_) free_pages(chunk.first, chunk_bytes);
}

ExecutableMemory::Place ExecutableMemory::find_room(std::size_t bytes) {
    if (chunks_.empty() || chunks_.back().used + bytes > chunk_bytes) {
        if (this->bytes() + chunk_bytes > limit_) return {};
        // So that a wave need not allocate for the next few.
        chunks_.reserve(std::max<std::size_t>(chunks_.size() + 1, 32));
        void* const mapped = allocate_pages(chunk_bytes);
        if (mapped == nullptr) return {};
        chunks_.push_back({static_cast<std::uint8_t*>(mapped)});
    }
    return {chunks_.back().first, chunks_.back().used};
}

bool ExecutableMemory::add(std::span<const std::uint8_t> piece) {
    constexpr std::size_t alignment = 16;
    Chunk& chunk = chunks_.back();
    const std::size_t first_page = chunk.used / page_bytes * page_bytes;
    const auto protect = [&, size = chunk.used + piece.size() - first_page](PageRights rights) {
        return protect_pages(chunk.first + first_page, size, rights);
    };
    if (!protect(PageRights::write)) return false;
    std::ranges::copy(piece, chunk.first + chunk.used);
    chunk.used += (piece.size() + alignment - 1) / alignment * alignment;
    ++chunk.pieces;
    return protect(PageRights::execute);
}

void ExecutableMemory::release(const void* address) {
    const auto chunk = std::ranges::find_if(chunks_, [&](const Chunk& next) {
        return reinterpret_cast<std::uintptr_t>(address) -
                   reinterpret_cast<std::uintptr_t>(next.first) <
               chunk_bytes;
    });
    if (chunk == chunks_.end() || --chunk->pieces != 0) return;
    free_pages(chunk->first, chunk_bytes);
    chunks_.erase(chunk);
}

}  // namespace lw::detail
