#pragma once

#include "endpoint.hpp"

namespace lw::detail {

/// Where a pipe delivers. It lies in the pipe's cell, so that a wave finds it beside the operands.
/// Destroying the component cuts it.
class Target {
public:
    /// `input` is the courier's number for it.
    Target(Endpoint& endpoint, std::uint32_t generation, std::uint32_t input)
        : tagged_(Tagged::Kind::target, reinterpret_cast<std::uintptr_t>(&endpoint), generation,
                  input) {}

    static bool is_in(const Value& cell) { return cell.tagged().kind() == Tagged::Kind::target; }
    explicit Target(const Value& cell) { tagged_.set(cell.tagged()); }
    void put_in(Value& cell) const { cell.assign(tagged_); }

    [[nodiscard]] Endpoint& endpoint() const {
        return *std::bit_cast<Endpoint*>(static_cast<std::uintptr_t>(tagged_.bits()));
    }
    [[nodiscard]] std::uint32_t input() const { return tagged_.note(); }
    [[nodiscard]] std::uint32_t generation() const { return tagged_.size(); }
    [[nodiscard]] bool is_valid() const { return endpoint().generation() == generation(); }

    /// It still names the input, for a handler that the pipe is delivering to.
    [[nodiscard]] Target cut() const { return {endpoint(), Output::gone, input()}; }

private:
    Tagged tagged_;
};

}  // namespace lw::detail
