#pragma once

// For engines that have Boost.Signals2 signals already. No other levelwire header includes Boost.

#include <boost/signals2/connection.hpp>

#include <levelwire/scene.hpp>

namespace lw {

/// Makes `signal` the source of an output: what it is called with is emitted. A `signal<void(T)>`
/// suits an `Output<T>`, and a `signal<void()>` an `Output<>`.
///
/// The signal must be called on the scene's thread, and the connection must end before the scene.
template <class Signal, class T>
[[nodiscard]] boost::signals2::scoped_connection emit_from(Signal& signal, Scene& scene,
                                                           Component component, Output<T> output) {
    return signal.connect([&scene, component, output](const auto&... value) {
        scene.emit(component, output, value...);
    });
}

}  // namespace lw
