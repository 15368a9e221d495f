#pragma once

#include <functional>

#include "image.hpp"

namespace lw::detail {

/// Finds the components with no name of their own that an edit has only moved or tuned. It looks at
/// instances or at the others, and calls `pair` with each one's place in the expansion and its
/// former self.
void pair_nameless(std::span<SavedComponent> saved, const Expansion& expansion, bool of_instances,
                   const std::function<void(std::size_t, SavedComponent&)>& pair);

}  // namespace lw::detail
