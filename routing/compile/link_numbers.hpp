#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "hash_index.hpp"
#include "program.hpp"

namespace lw::detail {

/// Numbers the links of a script as it is compiled.
class LinkNumbers {
public:
    /// `channel` is that of a source. Pipes and constants give `any_channel`.
    static constexpr std::uint32_t any_channel = UINT32_MAX;

    explicit LinkNumbers(std::string_view text) : text_(text) {}

    /// The same number for the same spelling of the component, and the same channel.
    std::uint32_t named(Span component, std::uint32_t channel);
    std::uint32_t computed(std::uint32_t node);

    /// Fills in the program's links, and gives their tokens.
    std::vector<Span> finish(Program& program, std::span<const StartStep> steps);

private:
    std::string_view text_;
    std::vector<Span> tokens_;
    /// For a computed link, its node.
    std::vector<std::uint32_t> channels_;
    HashIndex index_;  ///< It has each number plus one.
};

}  // namespace lw::detail
