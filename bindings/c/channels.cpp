// Emitting, sending and subscribing.

#include "host.hpp"
#include "values.hpp"

namespace lw::c {
namespace {

Callback<void(Component)> for_component(Host& host, lw_callback callback, void* user) {
    return [&host, hook = Hook{required(callback, "callback"), user}](Component component) {
        host.call(hook, {nullptr, component});
    };
}

}  // namespace

extern "C" {

bool lw_emit(lw_scene scene, lw_component component, lw_output output, lw_value value) {
    return in_scene(scene, [&](const Visit& in) {
        const DeclaredOutput declared = in.host.output(output);
        in.host.scene.emit(in.host.living(component), declared.key, declared.payload_for(value));
    });
}

bool lw_emit_named(lw_scene scene, lw_component component, const char* output, lw_value value) {
    return in_scene(scene, [&](const Visit& in) {
        in.host.scene.emit(in.host.living(component), required(output, "output"),
                           payload_of(value));
    });
}

bool lw_emit_together(lw_scene scene, lw_callback emissions, void* user) {
    return in_scene(scene, [&](const Visit& in) {
        const Hook hook{required(emissions, "emissions"), user};
        // A factory may emit its first states together.
        const Frame inner = in.host.frame != nullptr
                                ? Frame{in.host.frame->properties, in.host.frame->type}
                                : Frame();
        in.host.scene.emit_together([&] { in.host.call(hook, {}, "", {}, inner); });
    });
}

bool lw_post(lw_scene scene, lw_component component, lw_output output, lw_value value) {
    // It must touch nothing that the scene's own thread changes.
    return guarded([&] {
        Host& host = host_of(scene);
        const DeclaredOutput declared = host.output(output);
        host.scene.post(from_c(component), declared.key, declared.payload_for(value));
        return true;
    });
}

bool lw_send(lw_scene scene, lw_component component, const char* input, lw_value value) {
    return in_scene(scene, [&](const Visit& in) {
        in.host.scene.send(in.host.living(component), required(input, "input"), payload_of(value));
    });
}

bool lw_state(lw_scene scene, lw_component component, const char* output, lw_kind kind,
              lw_value* value) {
    return in_scene(scene, [&](const Visit& in) {
        const auto payload =
            in.host.scene.state(in.host.living(component), required(output, "output"));
        give(payload, kind, in, value);
    });
}

lw_subscription lw_connect(lw_scene scene, lw_component component, const char* output,
                           lw_callback callback, void* user) {
    return in_scene(scene, [&](const Visit& in) {
        const Component self = in.host.living(component);
        const auto pass_on = [&host = in.host, hook = Hook{required(callback, "callback"), user},
                              self,
                              name = std::string(required(output, "output"))](Payload payload) {
            host.call(hook, {nullptr, self}, name.c_str(), value_of(payload.text(), LW_ANY));
        };
        Connection connection = in.host.scene.connect(self, output, pass_on);
        in.require(bool(connection), "the component has no such output");
        return in.host.add(std::move(connection));
    });
}

lw_subscription lw_on_spawn(lw_scene scene, lw_callback callback, void* user) {
    return in_scene(scene, [&](const Visit& in) {
        return in.host.add(in.host.scene.on_spawn(for_component(in.host, callback, user)));
    });
}

lw_subscription lw_on_destroy(lw_scene scene, lw_callback callback, void* user) {
    return in_scene(scene, [&](const Visit& in) {
        return in.host.add(in.host.scene.on_destroy(for_component(in.host, callback, user)));
    });
}

lw_subscription lw_on_checkpoint(lw_scene scene, lw_callback callback, void* user) {
    return in_scene(scene, [&](const Visit& in) {
        const auto pass_on = [&host = in.host,
                              hook = Hook{required(callback, "callback"), user}](Payload label) {
            host.call(hook, {}, "", value_of(label.text(), LW_ANY));
        };
        return in.host.add(in.host.scene.on_checkpoint(pass_on));
    });
}

lw_subscription lw_on_diagnostic(lw_scene scene, void (*callback)(const lw_diagnostic*, void*),
                                 void* user) {
    return in_scene(scene, [&](const Visit& in) {
        const auto pass_on = [tell = required(callback, "callback"),
                              user](const Diagnostic& found) {
            const std::string rendered = render(found);
            const lw_diagnostic told{found.severity == Diagnostic::Severity::error,
                                     found.code.c_str(),
                                     found.message.c_str(),
                                     found.hint.c_str(),
                                     found.place.file.c_str(),
                                     found.place.line,
                                     found.place.column,
                                     rendered.c_str()};
            tell(&told, user);
        };
        return in.host.add(in.host.scene.on_diagnostic(pass_on));
    });
}

bool lw_disconnect(lw_scene scene, lw_subscription subscription) {
    return in_scene(scene, [&](const Visit& in) {
        in.require(in.host.subscriptions.erase(subscription.bits) != 0,
                   "this is no subscription of this scene");
    });
}

}  // extern "C"
}  // namespace lw::c
