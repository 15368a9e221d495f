#pragma once

#include <charconv>
#include <cstdint>
#include <string>

#include <levelwire/saved_data.hpp>

namespace lw::kit {

/// SplitMix64, since the standard distributions differ from one library to the next.
class Random {
public:
    Random() = default;
    /// An ID comes from the scene's seed and the name, so each has a sequence of its own.
    explicit Random(Component owner) {
        std::string buffer;
        seed(owner, buffer);
    }

    /// The same, with no allocation once `buffer` has grown.
    void seed(Component owner, std::string& buffer) {
        buffer.clear();
        owner.id().append_to(buffer);
        std::from_chars(buffer.data(), buffer.data() + buffer.size() / 2, state_, 16);
    }

    std::uint64_t bits() {
        std::uint64_t mixed = state_ += 0x9E3779B97F4A7C15;
        mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9;
        mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EB;
        return mixed ^ (mixed >> 31);
    }

    /// From 0 up to just below 1.
    double fraction() { return static_cast<double>(bits() >> 11) * 0x1p-53; }

    void save(SavedData& data, std::string_view name) const {
        if (!detail::is_for_search(data)) data.put(name, state_);
    }
    void restore(const SavedData& data, std::string_view name) {
        state_ = data.get<std::uint64_t>(name).value_or(state_);
    }

private:
    std::uint64_t state_ = 0;
};

}  // namespace lw::kit
