// The library's entry, and all that GDScript sees of a `LevelwireLevel`.

#include "class_builder.hpp"

namespace lw::godot {
namespace {

constexpr const char* class_name = "LevelwireLevel";

constexpr Type any = GDEXTENSION_VARIANT_TYPE_NIL;
constexpr Type truth = GDEXTENSION_VARIANT_TYPE_BOOL;
constexpr Type integer = GDEXTENSION_VARIANT_TYPE_INT;
constexpr Type number = GDEXTENSION_VARIANT_TYPE_FLOAT;
constexpr Type text = GDEXTENSION_VARIANT_TYPE_STRING;
constexpr Type node_path = GDEXTENSION_VARIANT_TYPE_NODE_PATH;
constexpr Type callable = GDEXTENSION_VARIANT_TYPE_CALLABLE;

void add_properties(const ClassBuilder& builder) {
    builder.property(
        {"level_path", text},
        [](LevelNode& self, Arguments /*none*/) { return Variant(self.path()); },
        [](LevelNode& self, Arguments given) {
            self.set_path(given[0].text());
            return Variant();
        },
        "*.xml,*.script");
    builder.property(
        {"root_path", node_path},
        [](LevelNode& self, Arguments /*none*/) {
            return Variant::construct(node_path, std::array{Variant(self.root_path)});
        },
        [](LevelNode& self, Arguments given) {
            self.root_path = given[0].text();
            return Variant();
        });
    builder.property(
        {"random_seed", integer},
        [](LevelNode& self, Arguments /*none*/) { return Variant(self.seed); },
        [](LevelNode& self, Arguments given) {
            self.seed = Variant::construct(integer, given).integer();
            return Variant();
        });
    builder.property(
        {"hot_reload", truth},
        [](LevelNode& self, Arguments /*none*/) { return Variant(self.reloads); },
        [](LevelNode& self, Arguments given) {
            self.reloads = given[0].truth();
            return Variant();
        });
}

void add_channel_methods(const ClassBuilder& builder) {
    builder.method("emit", std::nullopt, {{"component", any}, {"output", text}, {"value", any}},
                   [](LevelNode& self, Arguments given) {
                       if (const auto level = self.needed_level())
                           level->emit(given[0], given[1].text(), given[2]);
                       return Variant();
                   },
                   {1});
    builder.method("send", std::nullopt, {{"component", any}, {"input", text}, {"value", any}},
                   [](LevelNode& self, Arguments given) {
                       if (const auto level = self.needed_level())
                           level->send(given[0], given[1].text(), given[2]);
                       return Variant();
                   },
                   {1});
    builder.method("get_state", any, {{"component", any}, {"output", text}},
                   [](LevelNode& self, Arguments given) {
                       const auto level = self.needed_level();
                       return level ? level->state(given[0], given[1].text()) : Variant();
                   });
    builder.method("listen", truth, {{"component", any}, {"output", text}, {"callable", callable}},
                   [](LevelNode& self, Arguments given) {
                       const auto level = self.needed_level();
                       return Variant(level && level->listen(given[0], given[1].text(), given[2]));
                   });
    builder.method("stop_listening", std::nullopt, {{"callable", callable}},
                   [](LevelNode& self, Arguments given) {
                       if (const auto level = self.level()) level->stop_listening(given[0]);
                       return Variant();
                   });
}

void add_level_methods(const ClassBuilder& builder) {
    builder.method("is_loaded", truth, {}, [](LevelNode& self, Arguments /*none*/) {
        const auto level = self.level();
        return Variant(level && level->is_loaded());
    });
    builder.method("get_time", number, {}, [](LevelNode& self, Arguments /*none*/) {
        const auto level = self.level();
        return Variant(level ? level->time() : 0.0);
    });
    builder.method("save", text, {}, [](LevelNode& self, Arguments /*none*/) {
        const auto level = self.needed_level();
        return Variant(level ? level->save() : "");
    });
    builder.method("restore", truth, {{"save", text}}, [](LevelNode& self, Arguments given) {
        const auto level = self.needed_level();
        return Variant(level && level->restore(given[0].text()));
    });
    builder.method("reload", truth, {}, [](LevelNode& self, Arguments /*none*/) {
        const auto level = self.needed_level();
        return Variant(level && level->reload());
    });
}

void begin(void* /*user*/, GDExtensionInitializationLevel stage) {
    if (stage != GDEXTENSION_INITIALIZATION_SCENE) return;
    const ClassBuilder builder(class_name);
    add_properties(builder);
    add_channel_methods(builder);
    add_level_methods(builder);
    builder.signal("loaded", {});
    builder.signal("reloaded", {});
    builder.signal("shouted", {{"shouter", text}, {"text", text}});
    builder.signal("checkpoint_reached", {{"label", text}});
    builder.signal("diagnosed",
                   {{"code", text}, {"message", text}, {"file", text}, {"line", integer}});
}

void end(void* /*user*/, GDExtensionInitializationLevel stage) {
    if (stage == GDEXTENSION_INITIALIZATION_SCENE)
        engine.unregister_class(engine.library, Name(class_name).pointer());
}

}  // namespace

extern "C" [[gnu::visibility("default")]] GDExtensionBool levelwire_godot_init(
    GDExtensionInterfaceGetProcAddress address_of, GDExtensionClassLibraryPtr library,
    GDExtensionInitialization* initialization) {
    *initialization = {GDEXTENSION_INITIALIZATION_SCENE, nullptr, begin, end};
    return find_engine(address_of, library) ? 1 : 0;
}

}  // namespace lw::godot
