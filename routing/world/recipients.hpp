#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include <levelwire/component.hpp>

#include "rows.hpp"

namespace lw::detail {

/// What handlers are given of each component: its handle and its object. They are no part of the
/// world, and never move, since engines keep pointers to their objects.
class Recipients {
public:
    struct alignas(32) Entry : Recipient {
        ComponentIndex index = 0;
        std::uint32_t port_wave =
            0;  ///< Of an instance, its place among the dispatcher's port waves.
    };

    Recipients() { make_room(0); }

    [[nodiscard]] Entry& operator[](ComponentIndex index) const {
        return (*pages_[index / page_size])[index % page_size];
    }

    void make_room(ComponentIndex index) {
        while (index / page_size >= pages_.size()) pages_.push_back(std::make_unique<Page>());
    }

    static Entry& of(Recipient& recipient) { return static_cast<Entry&>(recipient); }

private:
    static constexpr std::uint32_t page_size = 256;
    using Page = std::array<Entry, page_size>;

    std::vector<std::unique_ptr<Page>> pages_;
};

}  // namespace lw::detail
