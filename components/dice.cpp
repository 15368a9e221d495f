#include <levelwire/stock.hpp>

#include "kit/random.hpp"

namespace lw::stock {
namespace {

class Dice {
public:
    Dice(const Properties& given, std::string& buffer)
        : self_(given.self()),
          sides_(given.get<std::uint32_t>("sides")),
          random_(given.data<kit::Random>().front()) {
        random_.seed(self_, buffer);
        if (sides_ == 0) given.refuse("sides", "it must be 1 or more");
    }

    [[nodiscard]] Component self() const { return self_; }
    std::uint32_t roll(Scene& scene) {
        const std::uint64_t side = 1 + random_.bits() % sides_;
        return static_cast<std::uint32_t>(detail::chosen_side(scene, self_, sides_).value_or(side));
    }

    void save(SavedData& data) const { random_.save(data, "state"); }
    void restore(const SavedData& data) { random_.restore(data, "state"); }

private:
    Component self_;
    std::uint32_t sides_;
    kit::Random& random_;
};

}  // namespace

void define_dice(Scene& scene) {
    auto type = scene.define<Dice>(
        "dice",
        [buffer = std::string()](const Properties& given) mutable { return Dice(given, buffer); });
    const auto result = type.event<std::uint32_t>("result", "A whole number from 1 to `sides`.");
    type.plain()
        .replayable()
        .describe("Gives random numbers, the same ones for the same seed.")
        .property<std::uint32_t>("sides", 6, "The highest result.")
        .on_save(&Dice::save)
        .on_restore(&Dice::restore)
        .input(
            "roll",
            [&scene, result](Dice& dice) { scene.emit(dice.self(), result, dice.roll(scene)); },
            "Emits a `result`.");
}

}  // namespace lw::stock
