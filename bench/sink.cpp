#include "sink.hpp"

#include <bit>
#include <utility>

namespace lw::bench {
namespace {

Tally tally;

void count(std::uint32_t target, std::uint64_t payload) {
    ++tally.deliveries;
    tally.checksum = tally.checksum * 31 + (std::uint64_t{target} << 32) + payload;
}

}  // namespace

RelayQueue relay_queue;

void sink_truth(std::uint32_t target, bool truth) { count(target, truth ? 1 : 0); }

void sink_number(std::uint32_t target, double number) {
    // Round numbers differ only in their top bits, which a sum would soon carry away.
    count(target, std::rotl(std::bit_cast<std::uint64_t>(number), 32));
}

void sink_text(std::uint32_t target, const char* characters, std::size_t size) {
    // A sample: hashing all of the text would cost as much as making it.
    const auto at = [&](std::size_t n) -> std::uint64_t {
        return static_cast<unsigned char>(characters[n]);
    };
    count(target, size == 0 ? 0 : size << 24 | at(0) << 16 | at(size / 2) << 8 | at(size - 1));
}

void relay_in(std::uint32_t relay, double number) {
    relay_queue.ring[relay_queue.pushed++ % relay_queue.ring.size()] = {relay, number};
}

Tally take_tally() { return std::exchange(tally, {}); }

}  // namespace lw::bench
