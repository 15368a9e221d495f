#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include <levelwire/payload.hpp>

// An ID is 64 bits that name a component and 64 that check them. The check tells the ID of a
// destroyed component from text that never was one, so a scene need not remember its dead.

namespace lw::detail {

/// XXH64. Saves hold its results.
std::uint64_t derive_id(std::string_view path, std::uint64_t seed);

/// XXH3, which is faster, and also the same on every machine.
std::uint64_t quick_hash(std::string_view bytes, std::uint64_t seed = 0);

/// XXH3 with 128 bits, for when a hash stands in for the bytes.
std::array<std::uint64_t, 2> wide_hash(std::span<const std::uint64_t> words);

/// Adds a word to a hash, for which the order counts.
constexpr std::uint64_t mix_hash(std::uint64_t hash, std::uint64_t word) {
    hash = (hash + 0x9E3779B97F4A7C15) * 0xBF58476D1CE4E5B9 ^ word;
    hash = (hash ^ hash >> 31) * 0x94D049BB133111EB;
    return hash ^ hash >> 29;
}

/// 32 upper-case hex digits.
std::string_view write_id(std::uint64_t id, TextBuffer& buffer);

std::optional<std::uint64_t> id_of(std::string_view text);
std::optional<std::uint64_t> id_of(Tagged payload);

}  // namespace lw::detail
