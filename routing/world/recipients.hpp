#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include <levelwire/component.hpp>

#include "rows.hpp"
#include "table.hpp"

namespace lw::detail {

/// What handlers are given of each component: its handle and its object. They are no part of the
/// world. Objects lie close together, and never move, since engines keep pointers to them.
class Recipients {
public:
    Recipients() { make_room(0); }

    [[nodiscard]] Recipient operator[](ComponentIndex index) const {
        return {&(*pages_[index / page_size])[index % page_size], &handles_[index]};
    }
    [[nodiscard]] Component handle(ComponentIndex index) const { return handles_[index]; }
    [[nodiscard]] ComponentIndex index_of(Recipient recipient) const {
        return static_cast<ComponentIndex>(recipient.self - handles_.begin());
    }

    [[nodiscard]] std::size_t bytes() const {
        return handles_.bytes() + pages_.size() * sizeof(Page);
    }
    void set_handle(ComponentIndex index, Component handle) { handles_[index] = handle; }

    void make_room(ComponentIndex index) {
        if (index < handles_.size()) return;
        while (index / page_size >= pages_.size()) pages_.push_back(std::make_unique<Page>());
        handles_.resize(index + 1);
    }

private:
    static constexpr std::uint32_t page_size = 256;
    using Page = std::array<ObjectRoom, page_size>;

    Table<Component> handles_;
    std::vector<std::unique_ptr<Page>> pages_;
};

}  // namespace lw::detail
