#pragma once

// How the C++ peer is wired: each output has a function, and a pointer to the struct it works on.

#include <memory>
#include <span>

#include "levels/level_storms.hpp"

namespace lw::bench {

struct Handler {
    using Function = void (*)(void* object, double payload);

    Function function;
    void* object;
};

struct HandlerTable {
    std::vector<Handler> handlers;  ///< By output.
    std::shared_ptr<void> objects;  ///< Owns what the handlers point to.
};

struct KitType {
    std::size_t size;
    void (*place)(void* room, std::uint32_t first_target);
    std::array<Handler::Function, Kit::outputs> functions;
};

/// Those of `random_kits(most_kits)`. The build generates this function.
std::span<const KitType> kit_types();

HandlerTable handler_table(const KitLevel& level);
HandlerTable handler_table(const Dungeon& level);

}  // namespace lw::bench
