#pragma once

// The engine's side of every benchmark. It is compiled apart, so that no implementation can inline
// it, and has C linkage, so that LuaJIT's FFI calls the very same functions.

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace lw::bench {

extern "C" {
void sink_truth(std::uint32_t target, bool truth);
void sink_number(std::uint32_t target, double number);
/// Takes the two halves of a `string_view`.
void sink_text(std::uint32_t target, const char* characters, std::size_t size);

/// The input of the relay that the peers' engine has. It queues an emission from that relay.
void relay_in(std::uint32_t relay, double number);
}

inline void sink(std::uint32_t target, std::string_view text) {
    sink_text(target, text.data(), text.size());
}

/// What the sinks have received.
struct Tally {
    std::uint64_t deliveries = 0;
    std::uint64_t checksum = 0;  ///< Of targets and payloads, in their order.
};

/// Since the last call.
Tally take_tally();

/// What the relays have emitted, first in, first out.
struct RelayQueue {
    struct Emission {
        std::uint32_t relay;
        double number;
    };

    std::array<Emission, 256> ring{};
    std::uint32_t pushed = 0;
    std::uint32_t popped = 0;

    /// Emits each number from relay 0, and calls `wiring(relay, number)` for that emission and for
    /// all that it causes.
    void play(const auto& numbers, const auto& wiring) {
        for (const double number : numbers) {
            wiring(0, number);
            while (popped != pushed) {
                const Emission& next = ring[popped++ % ring.size()];
                wiring(next.relay, next.number);
            }
        }
    }
};

extern RelayQueue relay_queue;

}  // namespace lw::bench
