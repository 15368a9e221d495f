#include "rig.hpp"

#include <stdexcept>

#include <levelwire/stock.hpp>

#include "sink.hpp"
#include "storms.hpp"

namespace lw::bench {

Rig::Rig(bool native_code)
    : scene({.native_code = native_code}),
      log_(
          scene.on_diagnostic([this](const Diagnostic& found) { diagnostics_ += render(found); })) {
    const auto number = [this](const Properties& /*given*/) { return next_number_++; };
    const auto take_truth = [](std::uint32_t self, bool truth) { sink_truth(self, truth); };
    const auto take_number = [](std::uint32_t self, double amount) { sink_number(self, amount); };
    scene.define<std::uint32_t>("target", number)
        .input("open", take_truth)
        .input("on", take_truth)
        .input("damage", take_number)
        .input("text", [](std::uint32_t self, std::string_view text) { sink(self, text); });

    pressed = scene.define("button").state<bool>("state", false);
    angle = scene.define("sun").state<double>("angle", 0);
    out = scene.define("source").event<double>("out");
    aim = scene.define("turret").state<Component>("aim", std::nullopt);

    auto player = scene.define<std::uint32_t>("player", number).input("damage", take_number);
    hit = player.event<double>("hit");
    boost = player.state<double>("boost", 0);
    armor = player.state<double>("armor", 0);

    auto scorer = scene.define("scorer");
    name = scorer.state<std::string_view>("name", Text::names[0]);
    score = scorer.state<std::int32_t>("score", 0);

    auto sensor = scene.define("sensor");
    red = sensor.event<double>("red");
    green = sensor.event<double>("green");
    blue = sensor.event<double>("blue");

    stock::define_relay(scene);
    stock::define_memory(scene);
}

Rig::Rig(const Layout& layout, bool native_code) : Rig(native_code) {
    spawn(layout.rows);
    scene.load_script(layout.script);
    check();
}

void Rig::spawn(const std::vector<Layout::Row>& rows) {
    for (const auto& [type, prefix, count, first] : rows) {
        for (std::uint32_t n = first; n < first + count; ++n) {
            next_number_ = n;
            scene.spawn(type, std::string(prefix) + std::to_string(n));
        }
    }
}

std::vector<Component> Rig::row(std::string_view prefix) const {
    // Not `find_all`, whose index of names would count as the level's memory.
    std::vector<Component> row;
    while (const Component next = scene.find(std::string(prefix) + std::to_string(row.size()))) {
        row.push_back(next);
    }
    return row;
}

void Rig::check() const {
    if (!diagnostics_.empty()) throw std::runtime_error(diagnostics_);
}

}  // namespace lw::bench
