#include "engine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include <levelwire/dialogue.hpp>
#include <levelwire/machine.hpp>
#include <levelwire/rules.hpp>
#include <levelwire/stock.hpp>
#include <levelwire/visual_script.hpp>

namespace lw::test::sync {
namespace {

/// An engine's type that is not plain, so that snapshots need its hooks.
struct HookedChest {
    Component self;
    std::vector<double> coins = {};
};

void define_hooked_chest(Scene& scene) {
    auto type = scene.define<HookedChest>(
        "chest", [](const Properties& given) { return HookedChest{given.self()}; });
    const auto total = type.event<double>("total");
    type.input("put", [&scene, total](HookedChest& chest, double coin) {
        if (chest.coins.size() == 3) chest.coins.erase(chest.coins.begin());
        chest.coins.push_back(coin);
        scene.emit(chest.self, total, chest.coins.front() + coin);
    });
    type.on_save([](const HookedChest& chest, SavedData& data) {
        for (const double coin : chest.coins) data.put("coin", coin);
    });
    type.on_restore(
        [](HookedChest& chest, const SavedData& data) { chest.coins = data.list<double>("coin"); });
}

/// An engine's action that counts its frames in its memory, and ends in the middle of the third.
std::optional<std::size_t> stutter(const stock::ActionFrame& frame) {
    frame.memory += "one more frame;";
    if (std::ranges::count(frame.memory, ';') < 3) return std::nullopt;
    frame.seconds_used = frame.seconds / 2;
    return 0;
}

Options serving(const Files& files, std::uint32_t seed, bool native_code) {
    const auto read = [&files](const std::string& path) {
        const auto found = files.find(path);
        return found != files.end() ? std::optional(found->second) : std::nullopt;
    };
    Options options{.seed = seed, .read_file = read};
    options.native_code = native_code;
    return options;
}

}  // namespace

Engine::Engine(const Files& files, std::uint32_t seed, bool native_code)
    : scene(serving(files, seed, native_code)) {
    // A machine stops when it lacks a component, as these often do.
    diagnostics_ = scene.on_diagnostic([this](const Diagnostic& found) {
        const bool is_meant = found.message.find(" has stopped: ") != std::string::npos;
        if (found.severity == Diagnostic::Severity::error && !is_meant) errors += render(found);
    });
    // A subscription ends with its component, even if a slice brings that ID back.
    removals_ = scene.on_destroy([this](Component gone) { std::erase(state.watched, gone); });
    define_types();
}

std::int64_t Engine::nanoseconds() const {
    return std::llround((scene.time() - seconds_away) * 1e9);
}

void Engine::define_types() {
    for (const auto define : {stock::define_relay, stock::define_memory, stock::define_timer,
                              stock::define_group, stock::define_dice, stock::define_entity,
                              stock::define_spawner, stock::define_slice, stock::define_sequence,
                              stock::define_inventory, stock::define_toll, define_hooked_chest}) {
        define(scene);
    }
    stock::define_machine(scene, {.actions = {{"FsmStutter", {stutter}}}});
    stock::define_rules(scene);
    stock::define_dialogue(scene);
    stock::define_visual_script(scene);

    scene.define("sink").any_input(
        [this](Component self, std::string_view input, std::string_view text) {
            log_.push_back(
                fmt::format("{} ns: {}::{} <- {}", nanoseconds(), scene.name(self), input, text));
            signs.emplace(input);
            if (input == "machine" || input == "rules" || input == "running" || input == "present")
                signs.insert(fmt::format("{}={}", input, text));
        });
    auto pad = scene.define("pad");
    pad_ = {pad.event("clicked"),       pad.event("animation_finished"),
            pad.event<int>("number"),   pad.event<int>("posted"),
            pad.state<int>("level", 0), pad.event<std::string>("word"),
            pad.event<Component>("who")};
    pad.input("click", [this](Component self) { scene.emit(self, pad_.clicked); });
    pad.input("animation", [this](Component self) {
        log_.push_back(fmt::format("{} ns: {} is animated", nanoseconds(), scene.name(self)));
    });
}

bool Engine::start() {
    // The main level has owners in the west, and the east places the main level's prefabs.
    for (const std::size_t at : {2, 0, 1}) {
        if (!scene.load(level_paths.at(at))) return false;
    }
    state.pads = state.watched = scene.find_all("Pad");
    subscribe();
    signs.clear();
    return true;
}

void Engine::subscribe() {
    subscriptions_.clear();
    for (const Component pad : state.watched) {
        const auto note = [this, id = pad.id().text()](std::string_view output, Payload payload) {
            log_.push_back(fmt::format("heard {}.{} {}", id, output, payload.text()));
            signs.emplace("heard");
        };
        subscriptions_.push_back(scene.connect_events(pad, note));
        subscriptions_.push_back(
            scene.connect(pad, pad_.level, [note](double level) { note("level", level); }));
    }
}

void Engine::find_handles_by_id() {
    for (auto* handles : {&state.spawned, &state.watched}) {
        for (Component& handle : *handles) handle = scene.find_id(handle.id());
    }
    subscribe();
}

std::vector<std::string> Engine::play_frame(std::uint32_t input) {
    constexpr std::array lengths{1.0 / 60, 0.05, 0.05, 0.1, 0.1, 0.25, 0.0};
    log_.clear();
    random_.seed(input);
    spawn();
    for (std::size_t left = 1 + below(4); left-- > 0;) use_pad();
    if (below(3) == 0) swap_slice();
    scene.tick(lengths.at(below(lengths.size())));
    destroy();
    if (below(6) == 0) reset();
    // Whatever comes after the tick leaves work for the next, which a snapshot has to hold.
    if (below(2) == 0) use_pad();
    if (below(6) == 0) swap_slice();
    const Component poster = any_pad();
    scene.post(poster, below(2) == 0 ? pad_.posted : pad_.number, below(5));
    return take_log();
}

void Engine::play_with_main_level(std::uint32_t input) {
    random_.seed(input);
    for (std::size_t left = 1 + below(4); left-- > 0;) use_pad();
    if (below(8) == 0) destroy_named();
    if (below(10) == 0) reset();
}

/// A pad of a slice has a new handle each time that it comes, but the same ID.
Component Engine::any_pad() { return scene.find_id(state.pads[below(state.pads.size())].id()); }

void Engine::use_pad() {
    constexpr std::array words{"", "go", "0451", "a text that is too long for a short string"};
    const Component pad = any_pad();
    const Component other = any_pad();
    const auto number = static_cast<int>(below(5));
    switch (below(8)) {
        case 0: return scene.emit(pad, pad_.number, number);
        case 1: return scene.emit(pad, pad_.level, number);
        case 2: return scene.emit(pad, pad_.word, words.at(below(words.size())));
        case 3: return scene.emit(pad, pad_.who, other);
        case 4: return scene.emit(pad, pad_.animation_finished);
        case 5:
            return scene.emit_together([&] {
                scene.emit(pad, pad_.number, number);
                scene.emit(other, pad_.level, number);
                scene.emit(pad, pad_.word, "together");
            });
        default: return scene.emit(pad, pad_.clicked);
    }
}

void Engine::spawn() {
    constexpr std::array prefabs{"Wasp", "Wasp", "Cell", "Tower"};
    const std::string number = std::to_string(below(4));
    const auto if_free = [&](const std::string& name) { return scene.find(name) ? "" : name; };
    Component made;
    switch (below(6)) {
        case 0: made = state.pads.emplace_back(scene.spawn("pad", if_free("Pad" + number))); break;
        case 1: made = scene.spawn("sink", if_free("Lamp" + number)); break;
        case 2:
            made = scene.spawn("entity", if_free("Imp"), {{"mood", number}, {"health", "5"}});
            break;
        case 3:
            made = scene.spawn("chest");
            scene.send(made, "put", number);
            break;
        default:
            made = scene.spawn(scene.find_prefab(prefabs.at(below(prefabs.size()))));
            scene.send(made, "call");
    }
    state.spawned.push_back(made);
}

/// A level's own components go too, so that a rollback has to bring them back.
void Engine::destroy_named() {
    constexpr std::array victims{"Pad1", "Pad2", "PadEast", "Imp", "Lamp0", "Rival", "Numbered"};
    constexpr std::array parts{"Camp/Cook",      "Camp/Law",      "Camp/Fort",
                               "Camp/Fort/Bell", "Camp/Fort/Low", "Camp/Fort/High/Hold"};
    scene.destroy(scene.find(below(2) == 0 ? victims.at(below(victims.size()))
                                           : parts.at(below(parts.size()))));
}

void Engine::reset() {
    constexpr std::array names{"Camp", "Camp", "Camp/Fort", "Camp/Fort/High"};
    std::vector<Component> instances = scene.find_all("Tower#");
    std::erase_if(instances, [&](Component part) { return bool(scene.instance_of(part)); });
    for (const char* name : names) instances.push_back(scene.find(name));
    const std::size_t parts = scene.find_all("Camp/").size();
    scene.reset(instances.at(below(instances.size())));
    if (scene.find_all("Camp/").size() > parts) signs.emplace("part is back");
}

void Engine::destroy() {
    if (below(3) == 0) destroy_named();
    if (state.spawned.size() > 2 + below(4)) {
        const auto doomed = state.spawned.begin() + std::ptrdiff_t(below(state.spawned.size()));
        scene.destroy(*doomed);
        std::erase(state.pads, *doomed);
        state.spawned.erase(doomed);
    }
}

void Engine::swap_slice() {
    const char* path = level_paths.at(1 + below(level_paths.size() - 1));
    const Level slice = scene.find_level(path);
    if (!slice) {
        signs.emplace("loaded");
        scene.load(path);
    } else if (below(3) == 0) {
        signs.emplace("unloaded");
        scene.unload(slice);
    } else {
        signs.emplace("streamed out");
        scene.stream_out(slice);
    }
}

}  // namespace lw::test::sync
