#pragma once

#include <array>

#include "graph.hpp"

namespace lw::detail::explore {

/// Copies of the states that one player has lately been in, so that it seldom has to play a way
/// from the start. It holds those of this round and of the last.
class Shelf {
public:
    /// The player has not started yet.
    Shelf(Player& player, std::size_t most_bytes);
    Shelf(const Shelf&) = delete;
    Shelf& operator=(const Shelf&) = delete;
    ~Shelf() { player_.scene.snapshots.mark_changes = nullptr; }

    [[nodiscard]] bool has(StateIndex state) const {
        return state == Graph::root || find(state) != nullptr;
    }
    /// The player is in that state.
    void keep(StateIndex state);
    void restore(StateIndex state);
    void begin_round();
    void clear();

private:
    /// Its words are the room, the last payloads, and the changes to its base.
    struct Copy {
        StateIndex state;
        std::uint32_t base;
        std::size_t first_word;
        std::size_t end_word;
    };

    struct Round {
        std::vector<Copy> copies;
        std::vector<std::uint64_t> words;
        std::vector<std::shared_ptr<Base>> bases;
        std::size_t base_bytes = 0;
    };

    /// Also gives its round.
    [[nodiscard]] const Copy* find(StateIndex state, const Round** round = nullptr) const;
    std::shared_ptr<Base> take_base();
    std::size_t mark();

    Player& player_;
    std::size_t most_bytes_;
    std::vector<std::shared_ptr<Base>> spare_bases_;
    std::shared_ptr<Base> root_;
    std::shared_ptr<Base> latest_;
    std::size_t copies_ = 0;
    std::array<Round, 2> rounds_;        ///< This one first.
    std::vector<std::uint32_t> places_;  ///< By state. One counts only if it leads back to that.
};

}  // namespace lw::detail::explore
