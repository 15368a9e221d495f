#include <levelwire/stock.hpp>

namespace lw::stock {

void define_relay(Scene& scene) {
    auto type = scene.define("relay").replayable().describe("Passes payloads on.");
    const auto out = type.event<Payload>("out", "What `in` received, in a wave of its own.");
    type.relay("in", out, "Emits the payload from `out`.");
}

}  // namespace lw::stock
