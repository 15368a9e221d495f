#pragma once

#include "messages.hpp"

namespace lw::kit {

/// A name in a component's file that means something outside it, for `check` and for renaming.
struct Mention {
    enum class Kind { component, prefab, spawned_name, condition };

    Kind kind;
    std::string name;
    Spot spot;
    std::string channel = {};  ///< Of a component: one that it must have, or "".
};

}  // namespace lw::kit
