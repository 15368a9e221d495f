#include <cstdio>

#include <levelwire/scene.hpp>

struct Door {
    double speed;
    void open(bool wide) const { std::printf("%s at speed %g\n", wide ? "opens" : "shuts", speed); }
};

int main() {
    lw::Scene scene;
    const auto log = scene.on_diagnostic(
        [](const lw::Diagnostic& found) { std::fputs(lw::render(found).c_str(), stderr); });

    const auto make = [](const lw::Properties& given) { return Door{given.get<double>("speed")}; };
    scene.define<Door>("door", make)
        .property<double>("speed", 1, "Metres a second.")
        .input("open", &Door::open, "Opens or shuts it.");
    const auto pulled = scene.define("lever").event<bool>("pulled", "Whether it went down.");

    if (!scene.load("vault.level.xml")) return 1;
    scene.emit(scene.find("Lever"), pulled, true);
    for (int frame = 0; frame < 60; ++frame) scene.tick(1.0 / 60);
}
