#pragma once

#include <deque>
#include <map>

#include <levelwire/field.hpp>
#include <levelwire/scene.hpp>

namespace lw::kit {

/// The memory in which an instance of the preset `Mortal` keeps its health. No component for
/// anything else.
Component health_store(const Scene& scene, Component mortal);

/// Reads and writes `health` for the components of one type, so that a read sees the write before
/// it. A preset's health is an output alone, and changes only when the write has gone through the
/// preset's pipes. Until then this remembers what it is going to be.
class Health {
public:
    explicit Health(Scene& scene) : scene_(scene) {}

    [[nodiscard]] std::optional<Payload> get(Field& health);

    // `writer` must have an `on_settled` handler, which calls `settle`.

    /// Sends to `health`, or if that is no input to `set_health`. False if there is neither.
    bool set(Component writer, Field& health, double wanted);
    /// For when `damage` or `heal` has been sent: the health is about to change by that much.
    void expect_change(Component writer, Field& health, double change);
    void settle() { pending_.clear(); }

private:
    struct Pending {
        Component writer;
        std::deque<double> values;  ///< What it is now, and then what each write will make it.
    };

    void expect(Component writer, Field& health, double wanted);

    Scene& scene_;
    std::map<Component, Pending> pending_;
};

}  // namespace lw::kit
