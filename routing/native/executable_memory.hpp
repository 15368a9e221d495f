#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace lw::detail {

/// Room for machine code, in chunks that go back to the system when their last piece does. A page
/// is writable only while a piece is copied in, and is not executable meanwhile.
class ExecutableMemory {
public:
    static constexpr std::size_t chunk_bytes = std::size_t{64} << 10;

    explicit ExecutableMemory(std::size_t limit) : limit_(limit) {}
    ExecutableMemory(const ExecutableMemory&) = delete;
    ExecutableMemory& operator=(const ExecutableMemory&) = delete;
    ~ExecutableMemory();

    /// Where the next piece of up to that size will lie.
    struct Place {
        std::uint8_t* chunk = nullptr;  ///< Null at the limit, or if the system refuses.
        std::size_t offset = 0;
    };
    Place find_room(std::size_t bytes);
    /// Puts the piece at that place. After false, no code in here may be run any more.
    [[nodiscard]] bool add(std::span<const std::uint8_t> piece);
    /// Of the piece that the address is in, if it is in one.
    void release(const void* address);

    [[nodiscard]] std::size_t bytes() const { return chunks_.size() * chunk_bytes; }

private:
    struct Chunk {
        std::uint8_t* first;
        std::size_t used = 0;
        std::size_t pieces = 0;
    };

    std::size_t limit_;
    std::vector<Chunk> chunks_;  ///< The last is being filled.
};

}  // namespace lw::detail
