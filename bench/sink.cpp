#include "sink.hpp"

namespace lw::bench {

void Sink::truth(std::uint32_t target, bool value) {
    ++deliveries_;
    checksum_ = checksum_ * 31 + std::uint64_t{target} * 2 + (value ? 1 : 0);
}

}  // namespace lw::bench
