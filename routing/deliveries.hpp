#pragma once

#include <span>
#include <vector>

#include "node_ref.hpp"

namespace lw::detail {

/// What the pipes of one wave are to deliver. Room is made ahead, so that adding is four stores.
class Deliveries {
public:
    struct Delivery {
        NodeRef pipe;
        Tagged payload;  ///< Its text belongs to a cell, the emission or the wave.
    };

    /// There is room for this many when a wave begins.
    static constexpr std::size_t least_room = 64;

    Deliveries() = default;
    Deliveries(const Deliveries&) = delete;
    Deliveries& operator=(const Deliveries&) = delete;
    ~Deliveries() = default;

    void make_room(std::size_t more) {
        const std::size_t size = all().size();
        if (size + more <= room_.size()) return;
        room_.resize(size + more);
        end_ = room_.data() + size;
    }

    LEVELWIRE_INLINE void add(NodeRef pipe, Tagged payload) {
        Delivery& delivery = *end_++;
        delivery.pipe = pipe;
        delivery.payload.set(payload);
    }

    [[nodiscard]] std::span<const Delivery> all() const { return {room_.data(), end_}; }
    void clear() { end_ = room_.data(); }

private:
    std::vector<Delivery> room_ = std::vector<Delivery>(least_room);
    Delivery* end_ = room_.data();
};

}  // namespace lw::detail
