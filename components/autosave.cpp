#include <levelwire/stock.hpp>

namespace lw::stock {

void define_autosave(Scene& scene) {
    scene.define("autosave")
        .replayable()
        .describe("Asks the engine for a checkpoint.")
        .input(
            "save",
            [&scene](Component /*self*/, Payload label) { scene.ask_for_checkpoint(label); },
            "The engine gets the payload as the checkpoint's label, when the tick ends.");
}

}  // namespace lw::stock
