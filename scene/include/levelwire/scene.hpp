#pragma once

// A scene holds components, and the scripts that wire their outputs to their inputs.
//
// One emission is one *wave*. First every operator that it reaches is updated, once. Then the pipes
// deliver, in the order written, and the output's subscribers are called; only then does your code
// run. Whatever that emits waits in a queue, first in, first out, and the outermost call returns
// when the queue is empty. The same calls in the same order always give the same deliveries.
//
// Handlers, factories and subscribers may call anything here but `tick`, the saves and reloads, and
// the destructor. A scene belongs to one thread at a time, apart from `post`, and shares nothing
// with other scenes. It never prints or exits: faults, and exceptions from your code, go to
// `on_diagnostic`, and it plays on.
//
// Unless a function says otherwise, the scene copies what it is given, and what it returns is
// yours. Nothing in `lw::detail` is for users; docs/compatibility.md says what later releases keep.

#include <span>

#include <levelwire/connection.hpp>
#include <levelwire/detail/function_binding.hpp>
#include <levelwire/level.hpp>
#include <levelwire/options.hpp>
#include <levelwire/snapshot.hpp>
#include <levelwire/stored_payload.hpp>
#include <levelwire/task.hpp>
#include <levelwire/type.hpp>

namespace lw {

struct Trace;

class Scene {
public:
    explicit Scene(Options options = {});
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;
    /// Destroys the components' objects. No subscriber is called.
    ~Scene();

    /// Those of its `Options`, for a type that has to bound its own work.
    [[nodiscard]] const Limits& limits() const;

    // Types ---------------------------------------------------------------------------------------

    /// Makes `name` a tag that levels can use. Its components get an `Object()` unless you give it
    /// a factory; see `Type`.
    template <class Object = void>
    Type<Object> define(std::string_view name) {
        Type<Object> type(*core_, add_type(name, detail::layout_of<Object>()));
        if constexpr (std::is_default_constructible_v<Object>) {
            type.factory([](const Properties& /*properties*/) { return Object(); });
        }
        return type;
    }

    /// With `Type::factory`. For both, a name that is taken is reported.
    template <class Object, class Make>
    Type<Object> define(std::string_view name, Make factory) {
        return Type<Object>(*core_, add_type(name, detail::layout_of<Object>()))
            .factory(std::move(factory));
    }

    /// Makes `name` the tag of groups, as docs/components.md has them. Who is a member of which is
    /// a part of the scene's own data, so this is no ordinary type.
    void define_group(std::string_view name);
    /// The same for slices, which stream levels in and out.
    void define_slice(std::string_view name);

    /// For a plug-in that is about to be unloaded: destroys the type's components, and lets go of
    /// all its code. The name is free again, and earlier snapshots are void. It is for between
    /// ticks.
    bool remove_type(std::string_view name);
    /// The same, but the components go on as those of the type that `define_anew` gives that name.
    /// As in a restore, the hooks carry their data over and nothing is delivered. They get new
    /// handles, and attached ones are destroyed. If it fails, the new type is removed instead.
    bool replace_type(std::string_view name, const Callback<void()>& define_anew);

    /// Lets scripts that are read from now on call `name(a, b)`. The function takes one, two or
    /// three payload types, and returns one, or a `std::optional` of one for a result that may be
    /// blank. It runs inside the wave, as often as the scene likes, so it must be pure: the same
    /// values always give the same result, and it changes nothing. A name that is taken is
    /// reported.
    template <class Function>
    void define_function(std::string_view name, Function function,
                         std::string_view description = {}) {
        detail::declare_function(*core_, name, description, std::move(function),
                                 decltype(detail::parameters_of(function))());
    }
    /// Between ticks. Scripts that call it turn blank there, until it is defined anew.
    void remove_function(std::string_view name);

    /// The types with their properties and channels, and the functions, as JSON, for tools.
    [[nodiscard]] std::string schema() const;

    // Levels. Paths are UTF-8, and one that ends in `.script` is a script with no level around it.

    /// Changes nothing and reports nothing: its faults are in the result.
    [[nodiscard]] LevelFile read(std::string_view path) const;
    /// As if the file at `path` held `text`.
    [[nodiscard]] LevelFile read(std::string_view path, std::string text) const;

    /// A component's file, for a tool. Nothing, with the reason added to `diagnostics`, if it
    /// cannot be read.
    [[nodiscard]] std::optional<DataFile> read_data(std::string_view path,
                                                    std::vector<Diagnostic>& diagnostics) const;

    /// Calls `use` for each `type="meta"` element of the file that has this name or tag. False if
    /// there is none; or if `use` throws or asks for a bad property, which is reported.
    bool read_meta(const LevelFile& file, std::string_view element,
                   const Callback<void(const Properties&)>& use);

    /// Makes the components, in the order written, and queues the scripts' start-up. If it fails,
    /// the result is false, the faults are reported, and the scene is as it was. A level that is
    /// streamed out comes back as it was left, under the rules of a reload if its file has changed.
    Level load(const LevelFile& file);
    Level load(std::string_view path) { return load(read(path)); }
    /// Unlike other levels from memory, a save holds its text.
    Level load_script(std::string text) { return load(read("<text>.script", std::move(text))); }

    /// Slices that name each other's components: none starts up before all have been made. Each
    /// may fail on its own. The results are in the same order.
    std::vector<Level> load_together(const std::vector<LevelFile>& files);

    /// Stops the level's scripts, drops their delays, and destroys the components that it and its
    /// spawners made. Other levels' links to those are made again when their names come back.
    /// Of a level that is streamed out, it drops what was kept. It does nothing to any other.
    void unload(const Level& level);
    void unload(std::string_view path);

    /// Takes the level away, with what its spawners have made, and keeps all its play state for the
    /// next `load` of that file. No time passes for it, and groups outside keep its members.
    /// Objects are saved through their hooks and released; if a hook throws, the level stays. From
    /// a handler it waits until all has settled.
    void stream_out(const Level& level);

    /// False if it is not loaded. It is how to get at a level that a restore has loaded.
    [[nodiscard]] Level find_level(std::string_view path) const;

    /// Warnings of the language's traps in the file's scripts. It reports and changes nothing. Some
    /// need the types or the links, and so are found only once the file is loaded.
    [[nodiscard]] std::vector<Diagnostic> lint(const LevelFile& file) const;

    /// Of the loaded levels, the last that has one of that name. None if none has. What is spawned
    /// from it belongs to the `maker`, as to a spawner: it goes with that component's level, and in
    /// a reset of its instance. It is not given the name of a spawn that is streamed out.
    [[nodiscard]] Prefab find_prefab(std::string_view name, Component maker = {}) const;

    // Saves and reloads. They are for between ticks, not for handlers or tasks. One that fails
    // reports why and changes nothing, apart from what a new component's factory has done to your
    // own objects.

    /// All that decides the future, in a form that is the same on every machine. "" on failure.
    [[nodiscard]] std::string save();
    /// Makes the scene as it was, and delivers nothing. Levels are loaded and unloaded to match,
    /// and components that are there in both keep their handles and objects. If a level has been
    /// patched since, what no longer matches is reported, and what is new starts up.
    bool restore(std::string_view save);

    /// The same on disk, wherever `Options::root` is. The file is replaced whole or not at all.
    bool save_file(std::string_view path);
    bool restore_file(std::string_view path);

    /// Has `on_checkpoint` called as the tick under way ends, or else the next. Of several requests
    /// the last counts. A handler may call this.
    void ask_for_checkpoint(Payload label = {});

    /// As `save` and `restore`, but for this scene alone and until its next reload. They copy the
    /// scene's data, whatever has been spawned or destroyed. After a rollback, handles and
    /// subscriptions to channels are as they were, unless you have ended the `Connection`.
    bool take_snapshot(Snapshot& snapshot);
    bool roll_back(const Snapshot& snapshot);

    /// 64 bits that stand for all that a save holds, for finding desyncs. Scenes that will play
    /// alike have the same checksum on every machine, whether they got there straight, by rollback
    /// or by a restore. It is 0 on failure.
    [[nodiscard]] std::uint64_t checksum();

    /// Gives a running level its new version. Components that have kept their name and type, and
    /// pipes and variables that have kept their text, go on as they were. The rest start up or go,
    /// and an edited statement keeps its memories.
    bool reload(const Level& level, const LevelFile& new_version);
    /// Reloads the levels whose files have changed on disk, and have been left alone for 0.1 s. It
    /// is cheap enough for each frame. True if any has been reloaded.
    bool reload_changed();

    // Components. What is asked of one that is gone does nothing, silently.

    /// A name, if given, must be free. On failure, which is reported, there is no component.
    Component spawn(std::string_view type, std::string_view name = {},
                    const PropertyValues& properties = {});

    /// An instance, whose channels are its ports. Its start-up is queued like a level's. With no
    /// name it gets one like `Cell#7`. Besides parameters, `position` or `transform` may be given.
    /// A component is given by its name, or its ID.
    Component spawn(const Prefab& prefab, std::string_view name = {},
                    const PropertyValues& arguments = {});

    /// Like `spawn`, but with an object that you have already, such as an entity's handle. From
    /// then on it is the scene's like any other, and gets `on_release` at its end. On failure it is
    /// dropped without that. A restore finds it by its name, or with none by the order of
    /// attaching.
    template <class Object>
    Component attach(Type<Object> type, std::type_identity_t<Object> object,
                     std::string_view name = {}) {
        const auto take = [&](const Properties& /*properties*/) { return std::move(object); };
        return attach_object(*type.record_, name, detail::factory<Object>(take));
    }

    /// It receives and emits nothing more, though what it had emitted still arrives. Its object is
    /// destroyed when the outermost call returns, so a handler may destroy its own component.
    /// An instance takes its scripts, their delays and its parts with it. For a part's last
    /// emissions to go through those scripts, destroy it from `on_settled`.
    void destroy(Component component);

    /// Puts an instance back to how it was made: its parts get new objects, destroyed ones come
    /// back, what they have spawned is destroyed, and its scripts start up again. Handles and links
    /// from outside hold. From a handler it is queued, and the instance's inputs wait for it.
    void reset(Component instance);

    /// No component if none has that name.
    [[nodiscard]] Component find(std::string_view name) const;
    /// No component if the payload is no ID. One that has been destroyed is found, but not
    /// `is_alive`.
    [[nodiscard]] Component find_id(Payload id) const;
    /// Those whose name starts with `prefix`, oldest first.
    [[nodiscard]] std::vector<Component> find_all(std::string_view prefix) const;

    /// For a handle from a property, which follows a name: the ordinary handle of the component
    /// that has the name now, or a dead one. Any other handle is returned as it is.
    [[nodiscard]] Component current(Component component) const {
        return detail::current(*core_, component);
    }

    /// The instance that it is a part of, if any.
    [[nodiscard]] Component instance_of(Component part) const;

    /// False from the moment that it is destroyed or unloaded.
    [[nodiscard]] bool is_alive(Component component) const;
    /// For `on_spawn` and `on_destroy`: whether it only comes or goes because its level streams.
    [[nodiscard]] bool is_streaming(Component component) const;
    /// "" if it has none. The view lasts as long as the component.
    [[nodiscard]] std::string_view name(Component component) const;

    /// Null if the component is gone, or of another type. It lasts as long as the component, or
    /// until a restore or a reload gives that other properties. A rollback moves an attached one
    /// that
    /// has taken the name of another since.
    template <class Object>
    [[nodiscard]] Object* object(Component component, Type<Object> type) const {
        detail::ObjectRoom* found = find_object(component, *type.record_);
        return found == nullptr ? nullptr : &detail::object_of<Object>({found, nullptr});
    }

    // Channels. One that is given by name, and that the component lacks, is reported.

    /// Plays the wave, or from a handler queues it. A state that is told what it holds emits
    /// nothing. An output of another type is reported.
    template <class T, detail::PassesAs<T> Value>
    void emit(Component component, Output<T> output, const Value& value) {
        const detail::SlotHandle handle(component);
        if constexpr (std::is_same_v<T, bool>) {
            detail::emit_value(*core_, handle, output.channel_, detail::Value::truth(value));
        } else {
            detail::emit(*core_, handle, output.channel_, detail::write<T>(*core_, value));
        }
    }
    void emit(Component component, Output<> output) {
        detail::emit(*core_, detail::SlotHandle(component), output.channel_, true);
    }

    /// The same by name, which is slower, and checks no type.
    template <detail::PassesAs<Payload> Value>
    void emit(Component component, std::string_view output, const Value& value) {
        emit_named(component, output, detail::write<Payload>(*core_, value));
    }

    /// Makes one wave of all that `emissions()` emits, so that no operator sees only a part. An
    /// output that emits a second time begins the next wave, so nothing is lost.
    template <class Emissions>
    void emit_together(Emissions emissions) {
        join_emissions([](void* stored) { (*static_cast<Emissions*>(stored))(); }, &emissions);
    }

    /// An `emit` that any thread may call while the scene lives. The next tick begins with these,
    /// in the order posted. Until then they are a part of saves and snapshots, so a restore or a
    /// rollback replaces them with those that were waiting at that time.
    template <class T, detail::PassesAs<T> Value>
    void post(Component component, Output<T> output, const Value& value) {
        post_payload(component, output.channel_, detail::write<T>(value));
    }
    void post(Component component, Output<> output) {
        post_payload(component, output.channel_, true);
    }

    /// Calls the input's handler at once, as a pipe would.
    template <detail::PassesAs<Payload> Value = bool>
    void send(Component component, std::string_view input, const Value& value = true) {
        send_payload(component, input, detail::write<Payload>(*core_, value));
    }

    /// What the state was last told, even if that is still queued; nothing if it has no payload
    /// yet. A `Payload` from here lasts until the state changes.
    template <class T>
    [[nodiscard]] std::optional<T> state(Component component, Output<T> output) const {
        return detail::read_as<T>(*core_, state_payload(component, output.channel_));
    }
    /// Also nothing if there is no such state, or its payload is no `T`.
    template <class T = Payload>
    [[nodiscard]] std::optional<T> state(Component component, std::string_view output) const {
        return detail::read_as<T>(*core_, named_state(component, output));
    }

    /// For a text in a component's `Properties::data`. The result of `read_stored` lasts for as
    /// long as such data holds the text.
    [[nodiscard]] StoredPayload store(Payload payload);
    [[nodiscard]] Payload read_stored(StoredPayload stored) const;

    /// Lets a handler object to its payload. The warning is placed at the pipe that delivered it,
    /// and each pipe warns once.
    void warn(std::string_view message);
    /// For a fault that has a place of its own, as in a component's file.
    void report(const Diagnostic& diagnostic);
    /// Adds a step of the component's own work to the trace, if anyone is listening to that.
    void add_trace_step(Component component, std::string_view step, const Place& place = {});

    /// Calls the type's `on_settled` handler once all that is queued has been played, and before
    /// the outermost call returns. From a factory, that is after the level's start-up.
    void call_when_settled(Component component);

    // Time ----------------------------------------------------------------------------------------

    /// Runs the tasks. levelwire's own play what was posted, and then move scene time on and play
    /// what comes due, each at its time. Scene time is whole nanoseconds, and what rounding takes
    /// from a tick goes into the next. A negative or infinite tick is reported, and left out.
    void tick(double seconds);

    /// Scene time, in seconds. An alarm goes off at its own time within a tick.
    [[nodiscard]] double time() const;
    /// The time that the tick under way leads to. Between ticks it is `time`.
    [[nodiscard]] double tick_end() const;
    /// Whether a tick is under way, which it still is while it plays what is due at its very end.
    [[nodiscard]] bool is_ticking() const;

    /// Has each tick from the next on call `run`, until the connection ends. What a task emits has
    /// settled when `emit` returns. A name that is taken, or an order that cannot be met, is
    /// reported, and the task is left out.
    Connection add_task(std::string_view name, TaskOrder order, Callback<void(double seconds)> run);

    /// Calls the type's `on_alarm` handler after that much scene time, in order with scripts'
    /// delays. A component has one alarm, so this replaces any that is set. With 0 or less it is
    /// the next tick's start.
    void set_alarm(Component component, double seconds);
    /// It does nothing if none is set.
    void cancel_alarm(Component component);

    // Subscriptions. Callbacks of one kind are called in the order connected. The scene keeps each
    // until its `Connection` ends, which is false from the start if there is no such channel.

    /// `callback(T)`, or `callback()` for an `Output<>`, for each later emission. A component that
    /// subscribes for itself gives its handle as `listener`. Saves then hold its place among the
    /// output's other listeners, which it gets back when it subscribes again in a restore.
    template <class T, class Subscriber>
    Connection connect(Component component, Output<T> output, Subscriber callback,
                       Component listener = {}) {
        return connect_payload(component, output.channel_,
                               detail::subscriber<T>(*core_, std::move(callback)), listener);
    }
    /// The same by name.
    Connection connect(Component component, std::string_view output,
                       Callback<void(Payload)> callback, Component listener = {});
    /// For each emission of any of the component's events, but not its states.
    Connection connect_events(Component component,
                              Callback<void(std::string_view output, Payload)> callback,
                              Component listener = {});

    /// Called for each new component once its whole level has been made, before that starts up.
    Connection on_spawn(Callback<void(Component)> callback);
    /// Called as `destroy` or `unload` removes a component. It is no longer `is_alive`, but still
    /// has its name and object.
    Connection on_destroy(Callback<void(Component)> callback);
    /// Called last in a `tick`, when the scene can be saved, if a level has asked for a checkpoint.
    Connection on_checkpoint(Callback<void(Payload label)> callback);
    /// Called as the outermost call ends. If each call causes another diagnostic, that is cut off.
    Connection on_diagnostic(Callback<void(const Diagnostic&)> callback);
    /// Called after each wave with what happened in it; see `<levelwire/trace.hpp>`. Connect before
    /// loading to learn the wiring too. Waves are much slower meanwhile, and no slower afterwards.
    Connection on_trace(Callback<void(const Trace&)> callback);

private:
    friend class Field;
    friend class Overlay;
    friend class Playthrough;
    friend class Recording;
    friend detail::SceneCore& detail::core_of(Scene& scene);
    using Channel = detail::OutputKey;

    detail::TypeRecord& add_type(std::string_view name, detail::ObjectLayout layout);
    Component attach_object(detail::TypeRecord& type, std::string_view name,
                            const detail::Factory& factory);
    [[nodiscard]] detail::ObjectRoom* find_object(Component component,
                                                  const detail::TypeRecord& type) const;
    void emit_named(Component component, std::string_view output, Payload payload);
    void join_emissions(void (*call)(void*), void* emissions);
    void post_payload(Component component, Channel channel, Payload payload);
    void send_payload(Component component, std::string_view input, Payload payload);
    [[nodiscard]] std::optional<Payload> state_payload(Component component, Channel channel) const;
    [[nodiscard]] std::optional<Payload> named_state(Component component,
                                                     std::string_view output) const;
    Connection connect_payload(Component component, Channel channel,
                               Callback<void(Payload)> callback, Component listener);

    detail::SceneCore* core_;  ///< Owned.
};

}  // namespace lw
