#include <algorithm>
#include <cmath>
#include <string>

#include <levelwire/spelling.hpp>
#include <levelwire/stock.hpp>

#include "kit/optional_number.hpp"
#include "kit/sum.hpp"

namespace lw::stock {
namespace {

/// The scene's state is the only copy of the payload.
class Memory {
public:
    Memory(Scene& scene, Output<Payload> value, const Properties& properties)
        : scene_(scene),
          self_(properties.self()),
          value_(value),
          least_(properties.get("min", -HUGE_VAL)),
          most_(properties.get("max", HUGE_VAL)),
          first_(properties.data<StoredPayload>().front()) {
        if (least_ > most_) properties.refuse("max", "it is less than `min`");
        first_ = scene.store(properties.get<std::string_view>("value"));
        reset();
    }

    void set(Payload payload) { scene_.emit(self_, value_, payload); }

    void reset() { set(scene_.read_stored(first_)); }

    void add(double amount) {
        const auto number = held().number();
        if (!number) return refuse_sum("what it holds is no number");
        const double sum = std::clamp(kit::decimal_sum(*number, amount), least_, most_);
        if (!std::isfinite(sum)) return refuse_sum("the sum is too large");
        set(sum);
    }

    void spend(double amount) {
        const auto number = held().number();
        if (!number) return refuse_spending("what it holds is no number");
        if (amount < 0) return refuse_spending("the amount is negative");
        const double left = kit::decimal_sum(*number, -amount);
        if (left >= std::max(least_, 0.0)) set(left);
    }

    void append(std::string_view text, std::string& buffer) {
        buffer.clear();
        held().append_to(buffer);
        set(buffer += text);
    }

private:
    [[nodiscard]] Payload held() const { return scene_.state(self_, value_).value_or(Payload()); }

    /// It is apart, so that `add` needs no room on the stack for the message.
    LEVELWIRE_NEVER_INLINE void refuse_sum(const char* reason) {
        scene_.warn("cannot add to `" + spell_name(scene_.name(self_)) + "`: " + reason);
    }

    void refuse_spending(const char* reason) {
        scene_.warn("cannot spend from `" + spell_name(scene_.name(self_)) + "`: " + reason);
    }

    Scene& scene_;
    Component self_;
    Output<Payload> value_;
    double least_;
    double most_;
    StoredPayload& first_;  ///< It never changes, but a string would be allocated for each spawn.
};

}  // namespace

void define_memory(Scene& scene) {
    auto memory = scene.define<Memory>("memory").plain().replayable().describe("Keeps a payload.");
    const auto value = memory.state<Payload>("value", std::nullopt, "What it holds.");
    // All memories share one buffer, so that appending does not allocate each time.
    const auto append = [buffer = std::string()](Memory& self, std::string_view text) mutable {
        self.append(text, buffer);
    };
    memory.property<std::string_view>("value", "", "What it holds at first, and after `reset`.")
        .property<kit::OptionalNumber>("min", {},
                                       "The least that `add` and `spend` leave, if given.")
        .property<kit::OptionalNumber>("max", {}, "The most that `add` leaves, if given.")
        .factory([&scene, value](const Properties& given) { return Memory(scene, value, given); })
        .input("set", &Memory::set, "Holds the payload.")
        .input("add", &Memory::add,
               "Adds a number, within the properties `min` and `max` if it has them.")
        .input("spend", &Memory::spend,
               "Subtracts a number, unless that would leave less than 0, or than `min`.")
        .input("append", append, "Joins the payload to the end of what it holds.")
        .input("reset", &Memory::reset, "Goes back to the property `value`.")
        .cumulative("add")
        .cumulative("spend")
        .cumulative("append");
}

}  // namespace lw::stock
