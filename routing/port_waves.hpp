#pragma once

#include <vector>

#include "queue.hpp"

namespace lw::detail {

/// For each instance whose ports the current wave has reached, the wave that passes all that on.
class PortWaves {
public:
    /// It is empty at the instance's first delivery in `wave`.
    JointWave& of(const Endpoint& instance, std::uint64_t wave) {
        if (std::exchange(wave_, wave) != wave) open_.clear();
        std::uint32_t& place = instance.details->port_wave;
        if (place >= open_.size() || open_[place].first != &instance) {
            place = static_cast<std::uint32_t>(open_.size());
            open_.emplace_back(&instance, JointWave());
        }
        return open_[place].second;
    }

private:
    std::uint64_t wave_ = 0;
    std::vector<std::pair<const Endpoint*, JointWave>> open_;
};

}  // namespace lw::detail
