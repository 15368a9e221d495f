#pragma once

#include <vector>

#include "dice.hpp"

namespace lw::bench {

/// Follows states that each hold a small number, 0 at first, while a list of events is made up. So
/// each event can be a real change, and the list can end by putting them back, to be played again.
class States {
public:
    explicit States(std::size_t count) : values_(count) {}

    /// Gives the state another value below `end`.
    std::uint32_t change(std::uint32_t state, std::size_t end, Dice& dice) {
        return values_[state] = dice.other_than(values_[state], end);
    }

    void for_each_changed(const auto& put_back) const {
        for (std::uint32_t state = 0; state < values_.size(); ++state) {
            if (values_[state] != 0) put_back(state);
        }
    }

private:
    std::vector<std::uint32_t> values_;
};

}  // namespace lw::bench
