#include <levelwire/stock.hpp>

namespace lw::stock {

void define_relay(Scene& scene) {
    auto relay = scene.define("relay").replayable().describe("Passes payloads on.");
    const auto out = relay.event<Payload>("out", "What `in` received, in a wave of its own.");
    relay.input(
        "in", [&scene, out](Component self, Payload payload) { scene.emit(self, out, payload); },
        "Emits the payload from `out`.");
}

}  // namespace lw::stock
