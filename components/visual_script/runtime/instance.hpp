#pragma once

#include <set>

#include "entities.hpp"
#include "kit/dependents.hpp"
#include "kit/destroyer.hpp"
#include "kit/random.hpp"
#include "kit/workload.hpp"

namespace lw::vscript {

/// Going through this much text counts as one step.
constexpr std::size_t bytes_a_step = 64;

/// What the visual scripts of one scene share.
struct Instances {
    Scene& scene;
    kit::Workload workload;
    kit::Health health{scene};
    kit::Dependents by_owner{scene};
    std::uint64_t parts_made = 0;
    Connection spawns = {};
};

/// One `visual_script` component. Its alarm is set for the start of each tick that it needs.
class Instance {
public:
    /// `program` is null only if the load is failing.
    Instance(Instances& all, const Properties& given, std::shared_ptr<const Program> program);
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;
    ~Instance();

    void settle();
    void wake();
    /// Its owner has come, or come back.
    void resume();
    void press(std::string_view key);
    void release(std::string_view key) { held_keys.erase(std::string(key)); }
    void meet(const char* method, Component other);
    void take_damage(float amount);
    void take_event(std::string_view name, Payload payload);

    // In instance_saves.cpp.
    void save(SavedData& data) const;
    void restore(const SavedData& data);

    // For the host's functions.
    void emit(std::string_view output, Payload payload) { scene_.emit(self_, output, payload); }
    void destroy(Entity entity) { destroyer_.destroy(entities.required(entity)); }
    void trace(std::string_view value);
    std::int32_t roll() {
        // A search has to know that it cannot try every outcome.
        detail::chosen_side(scene_, self_, detail::countless_sides);
        return static_cast<std::int32_t>(random.bits() >> 33);
    }
    Entities entities;
    std::set<std::string, std::less<>> held_keys;
    std::set<std::string, std::less<>> pressed_keys;  ///< Since the last Update.
    kit::Random random;

private:
    using Arguments = std::vector<VisualScript::Value>;

    [[nodiscard]] bool has_owner() const { return scene_.is_alive(entities[Entities::owner]); }
    void start();
    void call(asIScriptFunction* method, Arguments arguments);
    void run(asIScriptFunction* method, std::span<const VisualScript::Value> arguments);
    /// Counts a call. False if there have been too many.
    bool admit(const asIScriptFunction& method);
    void report_stop(Diagnostic error);
    std::optional<VisualScript::Value> read_argument(Payload payload, Kind kind);
    void ask_for_tick();
    /// Once for each node.
    void complain(const std::string& reason, const std::string& hint);
    [[nodiscard]] void* variable(std::size_t number) const;

    Scene& scene_;
    kit::Health& health_;
    kit::Workload& workload_;
    kit::Workload::Share share_;
    Component self_;
    kit::Dependents::Entry owner_entry_;
    kit::Destroyer destroyer_{scene_, self_};
    std::shared_ptr<const Program> program_;
    asIScriptObject* object_ = nullptr;
    std::vector<Entity*> entity_variables_;

    bool has_started_ = false;
    /// What the level's start-up has sent, which waits for Start.
    std::vector<std::pair<asIScriptFunction*, Arguments>> early_calls_;
    std::size_t calls_under_way_ = 0;
    bool has_alarm_ = false;
    /// An Update covers its whole tick, so within a tick this is ahead of scene time.
    kit::Time updated_until_ = 0;
    /// Whether the alarm is set for `updated_until_`, and not for the start of a tick.
    bool waits_for_scene_time_ = false;
    std::set<const Node*> complaints_;
    std::set<std::string> errors_;
};

}  // namespace lw::vscript
