#pragma once

#include <cstddef>
#include <cstdint>

// The system's calls for pages of memory.
namespace lw::detail {

/// On x86-64, under every system.
constexpr std::size_t page_bytes = 4096;

/// Either comes with the right to read.
enum class PageRights : std::uint8_t { write, execute };

/// They can only be read at first. Null if the system refuses.
void* allocate_pages(std::size_t bytes);
[[nodiscard]] bool protect_pages(void* first, std::size_t bytes, PageRights rights);
/// Takes what `allocate_pages` gave, whole.
void free_pages(void* first, std::size_t bytes);

}  // namespace lw::detail
