#include "id.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <charconv>

namespace lw::detail {
namespace {

constexpr std::size_t half = 16;

void write_hex(std::uint64_t bits, char* digits) {
    for (std::size_t i = half; i-- > 0; bits >>= 4) digits[i] = "0123456789ABCDEF"[bits & 0xF];
}

}  // namespace

std::uint64_t derive_id(std::string_view path, std::uint64_t seed) {
    return XXH64(path.empty() ? "" : path.data(), path.size(), seed);
}

std::uint32_t hash_of(std::string_view name) {
    return static_cast<std::uint32_t>(XXH3_64bits(name.empty() ? "" : name.data(), name.size()));
}

std::string_view write_id(std::uint64_t id, TextBuffer& buffer) {
    write_hex(id, buffer.data());
    write_hex(XXH64(buffer.data(), half, 0), buffer.data() + half);
    return {buffer.data(), 2 * half};
}

std::optional<std::uint64_t> id_of(Tagged value) {
    if (value.kind() == Tagged::Kind::id) return value.bits();
    if (!value.is_text() || value.size() != 2 * half) return std::nullopt;
    std::uint64_t id = 0;
    std::from_chars(value.characters(), value.characters() + half, id, 16);
    TextBuffer buffer;
    if (write_id(id, buffer) != std::string_view(value.characters(), value.size()))
        return std::nullopt;
    return id;
}

}  // namespace lw::detail
