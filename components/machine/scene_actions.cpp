// The actions that wait, send events, and act on whole components.

#include <fmt/format.h>

#include "operands.hpp"

namespace lw::machine {
namespace {

using kit::ticked;

std::string event_name(const ActionSource& source) {
    std::string name = source.values["eventName"].text("EVENT");
    if (name.empty()) source.values["eventName"].refuse("an event needs a name");
    return name;
}

void deliver(Machine& machine, Component object, std::string_view input, Payload payload) {
    if (!Field(machine.scene(), object, input).set(payload)) {
        throw Fault{
            fmt::format("{} has no input `{}`", kit::called(machine.scene(), object), input)};
    }
}

class Wait final : public Action {
public:
    explicit Wait(const ActionSource& source) : duration_(source, "seconds", "secondsVariable", 1) {
        summary = "wait " + duration_.summary;
    }

    void begin(Machine& machine, Run& run) const override { run.seconds = duration_.read(machine); }

private:
    Duration duration_;
};

class SendEvent final : public Action {
public:
    explicit SendEvent(const ActionSource& source)
        : event_(event_name(source)), delay_(kit::to_time(source.values["delaySec"].number())) {
        summary = "send " + event_ +
                  (delay_ > 0 ? fmt::format(" after {} s", kit::to_seconds(delay_)) : "");
    }

    [[nodiscard]] kit::Time duration(const Run& /*run*/) const override { return delay_; }
    std::size_t step(Machine& machine, Run& /*run*/) const override {
        machine.take_event(event_);
        return 0;
    }

private:
    std::string event_;
    kit::Time delay_;
};

class Log final : public Action {
public:
    explicit Log(const ActionSource& source) : message_(source.values["message"].payload()) {
        summary = "log " + message_;
    }

    std::size_t step(Machine& machine, Run& /*run*/) const override {
        machine.scene().emit(machine.self(), machine.all().log, message_);
        return 0;
    }

private:
    std::string message_;
};

/// The editor saves `{"guid": ..., "source": ...}`, and a file that is written by hand a name.
std::string prefab_name(const ActionSource& source) {
    const kit::Element scene = source.values["scene"];
    return source.mention(kit::Mention::Kind::prefab,
                          !scene || scene.is<std::string>() ? scene : scene["guid"]);
}

class SpawnScene final : public Action {
public:
    explicit SpawnScene(const ActionSource& source)
        : prefab_(prefab_name(source)),
          position_{source.values["x"].number(), source.values["y"].number()} {
        if (prefab_.empty()) source.values["scene"].refuse("there is nothing to spawn");
        spawned_name =
            source.mention(kit::Mention::Kind::spawned_name, source.values["spawnedName"]);
        needs_owner = source.values["relative"].truth();
        summary = "spawn " + (spawned_name.empty() ? prefab_ : spawned_name);
    }

    std::size_t step(Machine& machine, Run& /*run*/) const override {
        Scene& scene = machine.scene();
        const Prefab prefab = scene.find_prefab(prefab_, machine.self());
        if (!prefab) {
            throw Fault{"there is no prefab " + ticked(prefab_),
                        R"(give one that name: `<prefab name="..." extends="Wasp"/>`)"};
        }
        const auto origin =
            needs_owner ? scene.state<Vector>(machine.owner(), "position") : Vector();
        if (!origin) throw Fault{"its owner has no state `position`"};
        const Vector position{origin->x + position_.x, origin->y + position_.y, origin->z};
        const Component made = scene.spawn(prefab, scene.find(spawned_name) ? "" : spawned_name,
                                           {{"position", Convert<Vector>::write(position)}});
        if (!made) throw Fault{ticked(prefab_) + " could not be spawned"};
        machine.note_spawn(spawned_name, made);
        return 0;
    }

private:
    std::string prefab_;
    Vector position_;
};

/// One that names a component, or with no name means the owner.
class ObjectAction : public Action {
public:
    void begin(Machine& machine, Run& run) const override {
        run.object = machine.find_object(object_name);
    }

protected:
    ObjectAction(const ActionSource& source, std::string_view key) {
        object_name = source.mention(kit::Mention::Kind::component, source.values[key]);
        needs_owner = object_name.empty();
    }

    [[nodiscard]] std::string object() const { return needs_owner ? "owner" : object_name; }
};

class SendEventTo final : public ObjectAction {
public:
    explicit SendEventTo(const ActionSource& source)
        : ObjectAction(source, "targetObject"), event_(event_name(source)) {
        summary = fmt::format("send {} to {}", event_, object());
    }

    std::size_t step(Machine& machine, Run& run) const override {
        std::vector<Component> machines = machine.all().by_owner.of(run.object);
        if (machines.empty()) machines.push_back(run.object);
        for (const Component next : machines) deliver(machine, next, "event", event_);
        return 0;
    }

private:
    std::string event_;
};

class DestroyObject final : public ObjectAction {
public:
    explicit DestroyObject(const ActionSource& source) : ObjectAction(source, "targetObject") {
        summary = "destroy " + object();
    }

    /// Not in `step`, which is called again if a save has the machine stopped in this action.
    void begin(Machine& machine, Run& run) const override {
        ObjectAction::begin(machine, run);
        machine.destroyer().destroy(run.object);
    }
};

class SetParent final : public ObjectAction {
public:
    explicit SetParent(const ActionSource& source)
        : ObjectAction(source, "targetObject"),
          parent_(source.mention(kit::Mention::Kind::component, source.values["newParent"])) {
        summary = fmt::format("put {} under {}", object(), parent_.empty() ? "nothing" : parent_);
    }

    std::size_t step(Machine& machine, Run& run) const override {
        deliver(machine, run.object, "parent",
                (parent_.empty() ? Component() : machine.find_object(parent_)).id());
        return 0;
    }

private:
    std::string parent_;
};

class PlayAnimation final : public ObjectAction {
public:
    explicit PlayAnimation(const ActionSource& source)
        : ObjectAction(source, "targetObject"),
          sequence_(source.values["sequence"].whole()),
          loops_(source.values["loop"].truth(true)) {
        if (source.values["waitForFinish"].truth()) awaited_event = "animation_finished";
        is_lost_with_object = true;
        summary = fmt::format("play animation {} on {}{}", sequence_, object(),
                              awaited_event.empty() ? "" : " to its end");
    }

    void begin(Machine& machine, Run& run) const override {
        ObjectAction::begin(machine, run);
        Field(machine.scene(), run.object, "loop").set(loops_);
        deliver(machine, run.object, "animation", sequence_);
    }
    std::size_t step(Machine& /*machine*/, Run& run) const override {
        return awaited_event.empty() || run.has_heard ? 0 : when_heard;
    }

private:
    double sequence_;
    bool loops_;
};

class WatchButton final : public ObjectAction {
public:
    explicit WatchButton(const ActionSource& source) : ObjectAction(source, "buttonObject") {
        awaited_event = "clicked";
        summary = "wait for a click on " + object();
    }

    std::size_t step(Machine& /*machine*/, Run& run) const override {
        return run.has_heard ? 0 : when_heard;
    }
};

class EngineAction final : public Action {
public:
    EngineAction(const ActionSource& source, const std::string& type,
                 const stock::MachineAction& action)
        : run_(action.run) {
        pins = action.pins;
        takes_frame_time = true;
        summary = type;
        source.values.flatten(values_);
    }

    std::size_t step(Machine& machine, Run& run) const override {
        const kit::Time time = machine.take_frame_time();
        std::string memory = machine.scene().read_stored(run.memory).text();
        const bool is_first = !std::exchange(run.has_heard, true);
        const stock::ActionFrame frame{.machine = machine.self(),
                                       .owner = machine.owner(),
                                       .values = values_,
                                       .seconds = kit::to_seconds(time),
                                       .elapsed = kit::to_seconds(run.elapsed + time),
                                       .is_first = is_first,
                                       .memory = memory,
                                       .seconds_used = is_first ? 0 : kit::to_seconds(time)};
        std::optional<std::size_t> pin;
        try {
            pin = run_(frame);
        } catch (const std::exception& exception) {
            throw Fault{exception.what()};
        } catch (...) {
            throw Fault{"it has thrown an exception"};
        }
        run.memory = machine.scene().store(memory);
        if (pin && *pin >= pins)
            throw Fault{fmt::format("it has finished on pin {}, which it does not have", *pin)};
        if (pin) machine.use_time(std::min(kit::to_time(frame.seconds_used), time));
        return pin.value_or(next_frame);
    }

private:
    decltype(stock::MachineAction::run) run_;
    std::map<std::string, std::string, std::less<>> values_;
};

}  // namespace

std::vector<ActionType> scene_actions() {
    using enum kit::Setting::Kind;
    const kit::Setting its_event{"eventName", "Event", event, R"("EVENT")"};
    const kit::Setting object{"targetObject", "Object", component};
    // clang-format off
    return {
        {"FsmWait", make_action<Wait>, "Flow", "Waits for some seconds.",
         {{"seconds", "Seconds", number, "1", "secondsVariable"}}},
        {"FsmSendEvent", make_action<SendEvent>, "Flow", "Sends an event to this machine.",
         {its_event, {"delaySec", "Delay", number}}},
        {"FsmSendEventTo", make_action<SendEventTo>, "Flow", "Sends an event to the machines of another object.",
         {object, its_event}},
        {"FsmWatchButton", make_action<WatchButton>, "Flow", "Waits until a button emits `clicked`.",
         {{"buttonObject", "Button", component}}, {"clicked"}},
        {"FsmLog", make_action<Log>, "Flow", "Emits a message from the machine's output `log`.",
         {{"message", "Message", text}}},
        {"FsmSpawnScene", make_action<SpawnScene>, "Objects", "Spawns an instance of a prefab.",
         {{"scene", "Prefab", prefab}, {"x", "X", number}, {"y", "Y", number}, {"relative", "From the owner", truth},
          {"spawnedName", "Call it", text}}},
        {"FsmDestroyObject", make_action<DestroyObject>, "Objects", "Destroys an object.", {object}},
        {"FsmSetParent", make_action<SetParent>, "Objects", "Sends a new parent to an object's input `parent`.",
         {object, {"newParent", "Parent", component}}},
        {"FsmPlayAnimation", make_action<PlayAnimation>, "Objects", "Plays an animation, and can wait for its end.",
         {object, {"sequence", "Sequence", whole}, {"loop", "Loop", truth, "true"}, {"waitForFinish", "Wait for its end", truth}}}};
    // clang-format on
}

std::unique_ptr<const Action> make_engine_action(const ActionSource& source,
                                                 const std::string& type,
                                                 const stock::MachineAction& action) {
    return std::make_unique<const EngineAction>(source, type, action);
}

}  // namespace lw::machine
