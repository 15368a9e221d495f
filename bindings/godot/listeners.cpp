#include "listeners.hpp"

namespace lw::godot {

Listeners::Listeners(lw_scene scene) : scene_(scene) {
    const auto follow_name = [](lw_call* call) {
        Listeners& self = *static_cast<Listeners*>(call->user);
        const char* found = lw_name(call->scene, call->self);
        const std::string name = found != nullptr ? found : "";
        for (Listener& listener : self.listeners_) {
            if (!name.empty() && listener.name == name) self.subscribe(listener, call->self);
        }
    };
    lw_on_spawn(scene, follow_name, this);
}

bool Listeners::add(lw_component component, const std::string& output, const Variant& callable) {
    std::list<Listener> added{{lw_name(scene_, component), output, callable}};
    subscribe(added.front(), component);
    if (added.front().subscription.bits == 0) return false;
    listeners_.splice(listeners_.end(), added);
    return true;
}

void Listeners::remove(const Variant& callable) {
    const Variant wanted = Variant::construct(GDEXTENSION_VARIANT_TYPE_ARRAY, {});
    wanted.call("append", callable);
    listeners_.remove_if([&](const Listener& listener) {
        if (!wanted.ask("has", listener.callable).truth()) return false;
        lw_disconnect(scene_, listener.subscription);
        return true;
    });
}

void Listeners::renew() {
    for (Listener& listener : listeners_)
        subscribe(listener, lw_find(scene_, listener.name.c_str()));
}

void Listeners::subscribe(Listener& listener, lw_component component) const {
    const auto tell = [](lw_call* call) {
        // The callable may remove itself.
        const Variant callable = static_cast<Listener*>(call->user)->callable;
        if (!callable.ask("is_valid").truth()) return;
        if (callable.ask("get_argument_count").integer() == 0) return callable.call("call");
        callable.call("call", std::string_view(call->value.text, call->value.size));
    };
    lw_disconnect(scene_, listener.subscription);
    listener.subscription = lw_connect(scene_, component, listener.output.c_str(), tell, &listener);
}

}  // namespace lw::godot
