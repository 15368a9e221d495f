#include "connection.hpp"

#include <memory>

namespace lw::godot {
namespace {

Variant callable_for(Connection::Handler handler) {
    GDExtensionCallableCustomInfo2 info{};
    info.callable_userdata = std::make_unique<Connection::Handler>(std::move(handler)).release();
    info.token = engine.library;
    info.call_func = [](void* self, const GDExtensionConstVariantPtr* arguments,
                        GDExtensionInt count, GDExtensionVariantPtr /*result*/,
                        GDExtensionCallError* error) {
        error->error = GDEXTENSION_CALL_OK;
        (*static_cast<Connection::Handler*>(self))(Variant::copies(arguments, count));
    };
    info.free_func = [](void* self) { delete static_cast<Connection::Handler*>(self); };

    std::array<std::uint64_t, 2> bare{};
    engine.new_callable(bare.data(), &info);
    Variant callable = Variant::wrap(GDEXTENSION_VARIANT_TYPE_CALLABLE, bare.data());
    engine.destructor(GDEXTENSION_VARIANT_TYPE_CALLABLE)(bare.data());
    return callable;
}

}  // namespace

Connection::Connection(const Variant& object, std::string signal, Handler handler)
    : object_(object.id()),
      signal_(std::move(signal)),
      callable_(callable_for(std::move(handler))) {
    object.call("connect", signal_, callable_);
}

Connection::~Connection() {
    const Variant object = Variant::of_object(object_);
    // A node that is being freed has lost its script, and so that script's signals.
    if (object.ask("has_signal", signal_).truth() &&
        object.ask("is_connected", signal_, callable_).truth()) {
        object.call("disconnect", signal_, callable_);
    }
}

}  // namespace lw::godot
