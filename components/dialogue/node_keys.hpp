#pragma once

#include "kit/setting.hpp"
#include "tree.hpp"

namespace lw::dialogue {

/// The keys that mean something on a node of that type, besides its ID and its type.
std::vector<kit::Setting> keys_of(Node::Type type);
/// Those of one entry in `choices`.
std::vector<kit::Setting> keys_of_choice();

}  // namespace lw::dialogue
