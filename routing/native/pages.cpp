#include "pages.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <sys/mman.h>
#endif

namespace lw::detail {

#ifdef _WIN32

void* allocate_pages(std::size_t bytes) {
    return VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READONLY);
}

bool protect_pages(void* first, std::size_t bytes, PageRights rights) {
    DWORD former = 0;
    if (rights == PageRights::write)
        return VirtualProtect(first, bytes, PAGE_READWRITE, &former) != 0;
    // Windows on ARM translates this code, and must hear that it has changed.
    return VirtualProtect(first, bytes, PAGE_EXECUTE_READ, &former) != 0 &&
           FlushInstructionCache(GetCurrentProcess(), first, bytes) != 0;
}

void free_pages(void* first, std::size_t /*bytes*/) { VirtualFree(first, 0, MEM_RELEASE); }

#else

void* allocate_pages(std::size_t bytes) {
    void* const mapped = mmap(nullptr, bytes, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return mapped == MAP_FAILED ? nullptr : mapped;
}

bool protect_pages(void* first, std::size_t bytes, PageRights rights) {
    return mprotect(first, bytes,
                    PROT_READ | (rights == PageRights::write ? PROT_WRITE : PROT_EXEC)) == 0;
}

void free_pages(void* first, std::size_t bytes) { munmap(first, bytes); }

#endif

}  // namespace lw::detail
