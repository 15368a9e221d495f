#include <fmt/format.h>

#include <string>

#include <levelwire/field.hpp>
#include <levelwire/spelling.hpp>
#include <levelwire/stock.hpp>
#include <levelwire/tracing.hpp>

#include "kit/health.hpp"
#include "kit/messages.hpp"
#include "kit/sum.hpp"

namespace lw::stock {
namespace {

struct TollOutputs {
    Output<Payload> paid;
    Output<Payload> refused;
    Output<double> amount;
    Output<bool> is_paid;
};

/// Its states are all that play changes.
class Toll {
public:
    Toll(Scene& scene, const TollOutputs& outputs, const Properties& given)
        : scene_(scene),
          outputs_(outputs),
          self_(given.self()),
          from_(given.get<Component>("from")),
          part_(given.get<std::string>("part")),
          property_(given.get<std::string>("property")),
          is_paid_once_(given.get<bool>("once")) {
        const auto amount = given.get<double>("amount");
        if (amount < 0) given.refuse("amount", "it cannot be negative");
        if (property_.empty()) property_ = memory_state;
        scene.emit(self_, outputs_.amount, amount);
    }

    void ask(Payload payload) const {
        if (is_paid_once_ && scene_.state(self_, outputs_.is_paid) == true) return;
        const Component payer = find_payer(payload);
        const bool has_paid = scene_.is_alive(payer) && charge(payer);
        if (!has_paid) {
            if (is_traced(scene_)) trace_shortfall(payer, payload);
            return scene_.emit(self_, outputs_.refused, payload);
        }
        scene_.emit_together([&] {
            scene_.emit(self_, outputs_.is_paid, true);
            scene_.emit(self_, outputs_.paid, payload);
        });
    }

    void set_amount(double amount) const {
        if (amount >= 0) return scene_.emit(self_, outputs_.amount, amount);
        scene_.warn(fmt::format("the amount of {} cannot be negative", kit::called(scene_, self_)));
    }

private:
    static constexpr std::string_view memory_state = "value";

    /// This lets `why` show the balance beside the refusal.
    void trace_shortfall(Component payer, Payload asker) const {
        const auto held = scene_.is_alive(payer) ? scene_.state(payer, property_) : std::nullopt;
        const double amount = scene_.state(self_, outputs_.amount).value_or(0);
        if (!held || held->number().value_or(amount) >= amount) return;
        add_trace_drop(scene_, self_, asker,
                       fmt::format("it costs {}, and {}.{} is {}", Payload(amount).text(),
                                   spell_name(scene_.name(payer)), spell_channel(property_),
                                   held->text().empty() ? "0" : held->text()));
    }

    /// A payer that has gone is no mistake of the level's, so it gives no warning.
    [[nodiscard]] Component find_payer(Payload asker) const {
        const Component whole = from_ ? scene_.current(from_) : scene_.find_id(asker);
        if (!from_ && !whole) {
            warn(fmt::format("it has no `from`, so `ask` needs a component, but got {}",
                             kit::ticked(asker.text())));
        }
        if (part_.empty() || !scene_.is_alive(whole)) return whole;
        const Component part = scene_.find(fmt::format("{}/{}", scene_.name(whole), part_));
        if (!part) warn_of(whole, "has no part", part_);
        return part;
    }

    [[nodiscard]] bool charge(Component payer) const {
        const double amount = scene_.state(self_, outputs_.amount).value_or(0);
        const auto held = held_by(payer, property_);
        if (!held) return false;
        if (Field field(scene_, payer, property_); !field.input_type().empty())
            return *held >= amount && (amount == 0 || lower(field, *held, amount));
        if (property_ == memory_state && !Field(scene_, payer, "spend").input_type().empty())
            return spend(payer, amount);
        // A preset's ports lag behind, but the memory behind them does not. The dead show 0.
        const Component store =
            property_ == "health" ? kit::health_store(scene_, payer) : Component();
        if (store) return *held > 0 && spend(store, amount);
        warn_of(payer, "cannot pay in one step, since it has no input", property_);
        return false;
    }

    [[nodiscard]] std::optional<double> held_by(Component payer, std::string_view state) const {
        const auto payload = scene_.state(payer, state);
        if (!payload) {
            warn_of(payer, "has no state", state);
            return std::nullopt;
        }
        const auto number = payload->number();
        if (!number) warn_of(payer, "has no number in", state);
        return number;
    }

    /// Only a memory knows its `min`, so it decides for itself.
    [[nodiscard]] bool spend(Component memory, double amount) const {
        const auto held = held_by(memory, memory_state);
        if (!held || *held < amount) return false;
        if (amount == 0) return true;
        scene_.send(memory, "spend", amount);
        return scene_.state<double>(memory, memory_state) != held;
    }

    /// An engine's input may do anything with its payload, so this checks what it has done.
    [[nodiscard]] bool lower(Field& field, double held, double amount) const {
        constexpr double float_error = 1e-7;
        const double wanted = kit::decimal_sum(held, -amount);
        field.set(wanted);
        // A stack of items may destroy itself when it is used up.
        if (!scene_.is_alive(field.component())) return true;
        const double left = field.get().value_or(held).number().value_or(held);
        if (left < held && left - wanted <= wanted * float_error) return true;
        field.set(held);
        warn_of(field.component(), "cannot pay in one step, since it did not at once lower",
                property_);
        return false;
    }

    void warn_of(Component payer, std::string_view fault, std::string_view name) const {
        warn(fmt::format("{} {} {}", kit::called(scene_, payer), fault, kit::ticked(name)));
    }

    void warn(std::string_view reason) const {
        scene_.warn(fmt::format("{} refuses: {}", kit::called(scene_, self_), reason));
    }

    Scene& scene_;
    TollOutputs outputs_;
    Component self_;
    Component from_;
    std::string part_;
    std::string property_;
    bool is_paid_once_;
};

}  // namespace

void define_toll(Scene& scene) {
    auto type = scene.define<Toll>("toll").plain().replayable().describe(
        "Takes an amount if there is enough, and says whether there was.");
    const TollOutputs outputs{
        type.event<Payload>("paid", "The payload of `ask`, if the amount has been taken."),
        type.event<Payload>("refused", "The payload of `ask`, if nothing has been taken."),
        type.state<double>("amount", std::nullopt, "What the next `ask` costs."),
        type.state<bool>("is_paid", false, "Whether it has ever been paid.")};
    type.property<Component>("from", {}, "Who pays; if left out, the component that asks.")
        .property<std::string>("part", "", "The part that pays, if that is an instance.")
        .property<std::string>("property", "", "What it pays with. A memory needs none.")
        .property<double>("amount", 1, "What an `ask` costs at first.")
        .property<bool>("once", false,
                        "Whether it ignores `ask` once it has been paid, as a lock does.")
        .factory([&scene, outputs](const Properties& given) { return Toll(scene, outputs, given); })
        .input("ask", &Toll::ask, "Tests and spends in one step.")
        .cumulative("ask")
        .input("amount", &Toll::set_amount, "Changes what an `ask` costs.");
}

}  // namespace lw::stock
