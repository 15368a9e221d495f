#pragma once

// This header is for engines that already use Boost.Signals2. No other levelwire header includes
// Boost.

#include <boost/signals2/connection.hpp>

#include <levelwire/scene.hpp>

namespace lw {

/// Connects a signal to an output, so that each call of the signal emits its argument. Use a
/// `signal<void(T)>` for an `Output<T>`, and a `signal<void()>` for an `Output<>`.
///
/// Call the signal only on the scene's thread. End the connection before you destroy the scene.
template <class Signal, class T>
[[nodiscard]] boost::signals2::scoped_connection emit_from(Signal& signal, Scene& scene,
                                                           Component component, Output<T> output) {
    return signal.connect([&scene, component, output](const auto&... value) {
        scene.emit(component, output, value...);
    });
}

}  // namespace lw
