// Scenes, their time and their saves.

#include "host.hpp"
#include "values.hpp"

namespace lw::c {
namespace {

Options options_of(const lw_options& given) {
    Options options{.seed = given.seed,
                    .root = std::string(or_empty(given.root)),
                    .fallback_type = std::string(or_empty(given.fallback_type)),
                    .native_code = !given.interprets};
    if (given.read_file == nullptr) return options;
    options.read_file = [read = given.read_file, user = given.user](const std::string& path) {
        std::size_t size = 0;
        const char* bytes = read(path.c_str(), &size, user);
        return bytes != nullptr ? std::optional(std::string(bytes, size)) : std::nullopt;
    };
    return options;
}

}  // namespace

extern "C" {

const char* lw_version() { return LEVELWIRE_VERSION; }

lw_scene lw_create(const lw_options* options) {
    return guarded(
        [&] { return create_host(options != nullptr ? options_of(*options) : Options()); });
}

bool lw_free(lw_scene scene) {
    return guarded([&] {
        free_host(scene);
        return true;
    });
}

bool lw_fail(lw_scene scene, const char* message) {
    return in_scene(scene, [&](const Visit& in) {
        in.require(in.host.frame != nullptr, "only a callback can fail");
        in.host.frame->failure = required(message, "message");
    });
}

bool lw_warn(lw_scene scene, const char* message) {
    return in_scene(scene,
                    [&](const Visit& in) { in.host.scene.warn(required(message, "message")); });
}

bool lw_tick(lw_scene scene, double seconds) {
    return in_scene(scene, [&](const Visit& in) { in.host.scene.tick(seconds); });
}

double lw_time(lw_scene scene) {
    return in_scene(scene, [](const Visit& in) { return in.host.scene.time(); });
}

bool lw_set_alarm(lw_scene scene, lw_component component, double seconds) {
    return in_scene(scene, [&](const Visit& in) {
        in.host.scene.set_alarm(in.host.living(component), seconds);
    });
}

bool lw_cancel_alarm(lw_scene scene, lw_component component) {
    return in_scene(
        scene, [&](const Visit& in) { in.host.scene.cancel_alarm(in.host.living(component)); });
}

const char* lw_save(lw_scene scene) {
    return in_scene(scene, [](const Visit& in) {
        std::string save = in.host.scene.save();
        in.require(!save.empty());
        return returned(std::move(save));
    });
}

bool lw_restore(lw_scene scene, const char* save) {
    // It may be the text that `lw_save` has returned, which a hook's own calls would replace.
    return in_scene(scene, [&](const Visit& in) {
        return in.succeeds(in.host.scene.restore(std::string(required(save, "save"))));
    });
}

bool lw_save_file(lw_scene scene, const char* path) {
    return in_scene(scene, [&](const Visit& in) {
        return in.succeeds(in.host.scene.save_file(required(path, "path")));
    });
}

bool lw_restore_file(lw_scene scene, const char* path) {
    return in_scene(scene, [&](const Visit& in) {
        return in.succeeds(in.host.scene.restore_file(required(path, "path")));
    });
}

lw_snapshot lw_create_snapshot(lw_scene scene) {
    return in_scene(scene, [](const Visit& in) { return in.host.add_snapshot(); });
}

bool lw_free_snapshot(lw_scene scene, lw_snapshot snapshot) {
    return in_scene(scene, [&](const Visit& in) {
        in.require(in.host.calls_under_way == 1,
                   "a callback cannot free a snapshot, which may be in use");
        in.require(in.host.snapshots.erase(snapshot.bits) != 0,
                   "this is no snapshot of this scene");
    });
}

bool lw_take_snapshot(lw_scene scene, lw_snapshot snapshot) {
    return in_scene(scene, [&](const Visit& in) {
        return in.succeeds(in.host.scene.take_snapshot(in.host.snapshot(snapshot)));
    });
}

bool lw_roll_back(lw_scene scene, lw_snapshot snapshot) {
    return in_scene(scene, [&](const Visit& in) {
        return in.succeeds(in.host.scene.roll_back(in.host.snapshot(snapshot)));
    });
}

uint64_t lw_checksum(lw_scene scene) {
    return in_scene(scene, [](const Visit& in) {
        const std::uint64_t checksum = in.host.scene.checksum();
        in.require(checksum != 0);
        return checksum;
    });
}

}  // extern "C"
}  // namespace lw::c
