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

std::uint64_t quick_hash(std::string_view bytes, std::uint64_t seed) {
    return XXH3_64bits_withSeed(bytes.empty() ? "" : bytes.data(), bytes.size(), seed);
}

std::array<std::uint64_t, 2> wide_hash(std::span<const std::uint64_t> words) {
    const XXH128_hash_t hash = XXH3_128bits(words.data(), words.size_bytes());
    return {hash.low64, hash.high64};
}

std::string_view write_id(std::uint64_t id, TextBuffer& buffer) {
    write_hex(id, buffer.data());
    write_hex(XXH64(buffer.data(), half, 0), buffer.data() + half);
    return {buffer.data(), 2 * half};
}

std::optional<std::uint64_t> id_of(std::string_view text) {
    if (text.size() != 2 * half) return std::nullopt;
    std::uint64_t id = 0;
    if (std::from_chars(text.data(), text.data() + half, id, 16).ptr != text.data() + half)
        return std::nullopt;
    TextBuffer buffer;
    return write_id(id, buffer) == text ? std::optional(id) : std::nullopt;
}

std::optional<std::uint64_t> id_of(Tagged payload) {
    if (payload.kind() == Tagged::Kind::id) return payload.bits();
    return payload.is_text() ? id_of(std::string_view(payload.characters(), payload.size()))
                             : std::nullopt;
}

}  // namespace lw::detail
