// `string` and `Vector3`. AngelScript's add-on for strings spells numbers by the host's locale, and
// lets a text double until memory runs out.

#include <fmt/format.h>

#include <cmath>

#include "generic_call.hpp"
#include "instance.hpp"

namespace lw::vscript {
namespace {

constexpr std::size_t longest_text = std::size_t{1} << 20;

class TextConstants final : public asIStringFactory {
public:
    const void* GetStringConstant(const char* data, asUINT length) override {
        return new Text(std::string_view(data, length));
    }
    int ReleaseStringConstant(const void* constant) override {
        delete static_cast<const Text*>(constant);
        return asSUCCESS;
    }
    int GetRawStringData(const void* constant, char* data, asUINT* length) const override {
        const std::string_view text = static_cast<const Text*>(constant)->get();
        if (length != nullptr) *length = static_cast<asUINT>(text.size());
        if (data != nullptr) text.copy(data, text.size());
        return asSUCCESS;
    }
};

Text copy_of(const Text& text) {
    if (const Call* call = Call::current()) call->charge(text.get().size() / bytes_a_step);
    return text;
}

Text joined_text(const Text* start, std::string_view end) {
    if (const std::size_t size = start->get().size() + end.size(); size <= longest_text) {
        Call::current()->charge(size / bytes_a_step);
        return Text(std::string(start->get()).append(end));
    }
    asGetActiveContext()->SetException("a text would be longer than the limit of 1 MiB");
    return {};
}

void register_text(asIScriptEngine& engine, asIStringFactory& constants) {
    const auto behaviour = [&](asEBehaviours which, const char* declaration, auto function) {
        engine.RegisterObjectBehaviour("string", which, declaration, as_method(function),
                                       asCALL_GENERIC);
    };
    const auto method = [&](const char* declaration, auto function) {
        engine.RegisterObjectMethod("string", declaration, as_method(function), asCALL_GENERIC);
    };
    engine.RegisterObjectType("string", sizeof(Text), asOBJ_VALUE | asOBJ_APP_CLASS_CDAK);
    engine.RegisterStringFactory("string", &constants);
    behaviour(asBEHAVE_CONSTRUCT, "void f()", [](Text* self) { new (self) Text(); });
    behaviour(asBEHAVE_CONSTRUCT, "void f(const string &in)",
              [](Text* self, const Text& other) { new (self) Text(copy_of(other)); });
    behaviour(asBEHAVE_DESTRUCT, "void f()", [](Text* self) { std::destroy_at(self); });
    method("string &opAssign(const string &in)", [](Text* self, const Text& other) {
        *self = copy_of(other);
        return self;
    });
    method("string opAdd(const string &in) const",
           [](Text* self, const Text& end) { return joined_text(self, end.get()); });
    method("string opAdd(bool) const",
           [](Text* self, bool end) { return joined_text(self, end ? "true" : "false"); });
    method("string opAdd(int) const",
           [](Text* self, std::int32_t end) { return joined_text(self, std::to_string(end)); });
    // Processors differ in the sign that they give a NaN.
    method("string opAdd(float) const", [](Text* self, float end) {
        return joined_text(self, std::isnan(end) ? "nan" : fmt::format("{:g}", end + 0.0F));
    });
    method("string opAdd(uint) const", [](Text* self, Entity end) {
        return joined_text(self, Call::current()->instance.entities.name(end));
    });
}

void register_vector(asIScriptEngine& engine) {
    const auto constructor = [&](const char* declaration, auto function) {
        engine.RegisterObjectBehaviour("Vector3", asBEHAVE_CONSTRUCT, declaration,
                                       as_method(function), asCALL_GENERIC);
    };
    engine.RegisterObjectType("Vector3", sizeof(Vector3), asOBJ_VALUE | asOBJ_POD);
    constructor("void f()", [](Vector3* self) { *self = {}; });
    constructor("void f(float, float, float)", [](Vector3* self, float x, float y, float z) {
        *self = {x, y, z};
    });
    int offset = 0;
    for (const char* part : {"float x", "float y", "float z"}) {
        engine.RegisterObjectProperty("Vector3", part,
                                      std::exchange(offset, offset + sizeof(float)));
    }
}

}  // namespace

std::shared_ptr<asIStringFactory> make_text_constants() {
    return std::make_shared<TextConstants>();
}

void register_types(asIScriptEngine& engine, asIStringFactory& text_constants) {
    register_text(engine, text_constants);
    register_vector(engine);
}

}  // namespace lw::vscript
