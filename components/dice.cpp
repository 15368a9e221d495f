#include <charconv>
#include <cstdint>

#include <levelwire/stock.hpp>

namespace lw::stock {
namespace {

/// SplitMix64, since the standard distributions differ from one library to the next.
class Dice {
public:
    explicit Dice(const Properties& given)
        : self_(given.self()), sides_(given.get<std::uint32_t>("sides")) {
        if (sides_ == 0) given.refuse("sides", "it must be 1 or more");
        // The ID comes from the scene's seed and the name, so each has a sequence of its own.
        const std::string id = self_.id().text();
        std::from_chars(id.data(), id.data() + id.size() / 2, state_, 16);
    }

    [[nodiscard]] Component self() const { return self_; }

    std::uint32_t roll() {
        std::uint64_t bits = state_ += 0x9E3779B97F4A7C15;
        bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
        bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
        return 1 + static_cast<std::uint32_t>((bits ^ (bits >> 31)) % sides_);
    }

    void save(SavedData& data) const { data.put("state", state_); }
    void restore(const SavedData& data) {
        state_ = data.get<std::uint64_t>("state").value_or(state_);
    }

private:
    Component self_;
    std::uint32_t sides_;
    std::uint64_t state_ = 0;
};

}  // namespace

void define_dice(Scene& scene) {
    auto type = scene.define<Dice>("dice", [](const Properties& given) { return Dice(given); });
    const auto result = type.event<std::uint32_t>("result", "A whole number from 1 to `sides`.");
    type.replayable()
        .describe("Gives random numbers, the same ones for the same seed.")
        .property<std::uint32_t>("sides", 6, "The highest result.")
        .on_save(&Dice::save)
        .on_restore(&Dice::restore)
        .input(
            "roll", [&scene, result](Dice& dice) { scene.emit(dice.self(), result, dice.roll()); },
            "Emits a `result`.");
}

}  // namespace lw::stock
