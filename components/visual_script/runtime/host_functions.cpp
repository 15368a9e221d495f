// All that a script can do.

#include <cmath>

#include "generic_call.hpp"
#include "instance.hpp"

namespace lw::vscript {
namespace {

using Name = const Text&;

/// A spawn takes about as long as this many statements.
constexpr std::size_t steps_a_spawn = 200;

/// Charges for going through that text.
Instance& caller(const Text& text = {}) {
    const Call& call = *Call::current();
    call.charge(text.get().size() / bytes_a_step);
    return call.instance;
}

float dot(const Vector3& a, const Vector3& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

/// The squares may be too large or too small for a float.
float length_of(const Vector3& vector) {
    const auto square = [](double part) { return part * part; };
    return static_cast<float>(std::sqrt(square(vector[0]) + square(vector[1]) + square(vector[2])));
}

}  // namespace

void register_host_functions(asIScriptEngine& engine) {
    const auto add = [&](const char* declaration, auto function) {
        engine.RegisterGlobalFunction(declaration, as_function(function), asCALL_GENERIC);
    };
    add("void print(const string &in)", [](Name text) { caller(text).emit("print", text.get()); });
    add("void playSound(uint, const string &in)",
        [](Entity /*self*/, Name sound) { caller(sound).emit("sound", sound.get()); });
    add("void playAnimation(uint, const string &in)",
        [](Entity /*self*/, Name clip) { caller(clip).emit("animation", clip.get()); });
    add("void fireEvent(const string &in)",
        [](Name event) { caller(event).emit(event.get(), true); });
    add("bool getKey(const string &in)",
        [](Name key) { return caller(key).held_keys.contains(key.get()); });
    add("bool getKeyDown(const string &in)",
        [](Name key) { return caller(key).pressed_keys.contains(key.get()); });
    add("void debugTrace(uint, const string &in, const string &in)",
        [](std::uint32_t /*id*/, Name /*type*/, Name value) { caller(value).trace(value.get()); });

    add("uint getEntityByName(const string &in)",
        [](Name name) { return caller(name).entities.find(name.get()); });
    add("uint createEntity(const string &in)", [](Name prefab) {
        Call::current()->charge(steps_a_spawn);
        return caller(prefab).entities.spawn(prefab.get());
    });
    add("void destroyEntity(uint)", [](Entity doomed) { caller().destroy(doomed); });
    add("Vector3 getPosition(uint)",
        [](Entity of) { return caller().entities.vector(of, "position"); });
    add("Vector3 getRotation(uint)",
        [](Entity of) { return caller().entities.vector(of, "rotation"); });
    add("float getHealth(uint)", [](Entity of) { return caller().entities.number(of, "health"); });
    add("float getSpeed(uint)", [](Entity of) { return caller().entities.number(of, "speed"); });
    add("void setPosition(uint, const Vector3 &in)",
        [](Entity of, const Vector3& to) { caller().entities.set(of, "position", to); });
    add("void setRotation(uint, const Vector3 &in)",
        [](Entity of, const Vector3& to) { caller().entities.set(of, "rotation", to); });
    add("void applyForce(uint, const Vector3 &in)",
        [](Entity on, const Vector3& force) { caller().entities.set(on, "force", force); });
    add("void setHealth(uint, float)",
        [](Entity of, float to) { caller().entities.set_health(of, to); });

    add("int rand()", [] { return caller().roll(); });
    add("float abs(float)", [](float number) { return std::abs(number); });
    add("float dot(const Vector3 &in, const Vector3 &in)",
        [](const Vector3& a, const Vector3& b) { return dot(a, b); });
    add("float distance(const Vector3 &in, const Vector3 &in)",
        [](const Vector3& a, const Vector3& b) {
            return length_of({a[0] - b[0], a[1] - b[1], a[2] - b[2]});
        });
    add("Vector3 normalize(const Vector3 &in)", [](const Vector3& v) {
        const float length = length_of(v);
        return length > 0 ? Vector3{v[0] / length, v[1] / length, v[2] / length} : Vector3{};
    });
}

}  // namespace lw::vscript
