#pragma once

#include <cstdint>

namespace lw::bench {

/// Where every implementation delivers. It is compiled apart, so that none can inline it.
class Sink {
public:
    void truth(std::uint32_t target, bool value);

    [[nodiscard]] std::uint64_t deliveries() const { return deliveries_; }

private:
    std::uint64_t deliveries_ = 0;
    std::uint64_t checksum_ = 0;
};

}  // namespace lw::bench
