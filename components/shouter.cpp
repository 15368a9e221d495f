#include <levelwire/stock.hpp>

namespace lw::stock {

void define_shouter(Scene& scene,
                    std::function<void(std::string_view name, std::string_view text)> print) {
    scene.define("shouter")
        .replayable()
        .describe("Prints what it is told.")
        .input(
            "shout",
            [&scene, print = std::move(print)](Component self, std::string_view text) {
                print(scene.name(self), text);
            },
            "Prints the payload after the shouter's name.");
}

}  // namespace lw::stock
