#pragma once

#include <functional>
#include <string_view>

#include <levelwire/scene.hpp>

// The components that come with levelwire. A scene has only those that it is given.
namespace lw::stock {

/// `shouter` hands what its input `shout` receives to `print`, with its own name.
void define_shouter(Scene& scene,
                    std::function<void(std::string_view name, std::string_view text)> print);

/// `relay` emits from `out` what `in` receives.
void define_relay(Scene& scene);

/// `memory` keeps a payload in its state `value`, for the inputs `set`, `add`, `append` and
/// `reset`.
void define_memory(Scene& scene);

}  // namespace lw::stock
