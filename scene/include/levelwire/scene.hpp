#pragma once

// A scene holds components, and the scripts that wire their outputs to their inputs. You define
// your types, load a level, and then call `emit` when something happens and `tick` once a frame.
// docs/embedding.md has an example, and docs/glossary.md defines the terms.
//
// Order. Each emission is processed as one *wave*. First the scene updates every operator that
// depends on the output, once each. None of your handlers runs during that step. Then the pipes
// deliver, in the order written, and the output's subscribers are called. Anything that they emit
// waits in a first-in, first-out queue. The *outermost call*, which is the one that you made from
// outside any callback, returns when the queue is empty. The scene has then *settled*. The same
// calls in the same order always give the same deliveries.
//
// Callbacks. Handlers, factories and subscribers may call any function here, except for `tick`, the
// destructor, and the functions for saves and reloads.
//
// Threads. Only one thread may use a scene at a time, but any thread may call `post`. Scenes share
// nothing with each other.
//
// Errors. A scene never prints or exits. To *report* a problem, it passes a diagnostic to the
// `on_diagnostic` subscribers and keeps running. It reports exceptions from your code the same way.
//
// Ownership. Unless a function says otherwise, the scene copies its arguments, and you own what it
// returns. Do not use anything in `lw::detail`. docs/compatibility.md says what later releases
// keep.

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
    /// Destroys the objects of all components. No subscriber is called.
    ~Scene();

    /// Returns the limits from the scene's `Options`. A type can use them to bound its own work.
    [[nodiscard]] const Limits& limits() const;

    // Types ---------------------------------------------------------------------------------------

    /// Defines a component type, which levels can then use as the tag `name`. Declare its
    /// properties and channels on the returned `Type`. Each component gets a default-constructed
    /// `Object`, unless you set a factory. A pointer gets no such default, so without a factory its
    /// type can only be attached. If the name is taken, the scene reports an error and keeps the
    /// first type.
    template <class Object = void>
    Type<Object> define(std::string_view name) {
        Type<Object> type(*core_, add_type(name, detail::layout_of<Object>()));
        if constexpr (std::is_default_constructible_v<Object> && !std::is_pointer_v<Object>) {
            type.factory([](const Properties& /*properties*/) { return Object(); });
        }
        return type;
    }

    /// Defines a component type as above, and sets its `Type::factory`.
    template <class Object, class Make>
    Type<Object> define(std::string_view name, Make factory) {
        return Type<Object>(*core_, add_type(name, detail::layout_of<Object>()))
            .factory(std::move(factory));
    }

    /// Defines the group type of docs/components.md under the tag `name`. It cannot be built with
    /// `define`, because the scene itself keeps track of each group's members.
    void define_group(std::string_view name);
    /// Defines the slice type under the tag `name`. A slice component streams a level in and out.
    void define_slice(std::string_view name);

    /// Destroys all components of a type, and releases its factory, handlers and hooks. Call this
    /// between ticks, before you unload the plug-in that defined the type. The name becomes free,
    /// and earlier snapshots become invalid. If there is no such type, this reports an error and
    /// returns false.
    bool remove_type(std::string_view name);
    /// Replaces a type like `remove_type`, but keeps its components. `define_anew` must define a
    /// new type of the same name. As in a restore, the save hooks carry each component's data over,
    /// and nothing is delivered. The components get new handles, and attached ones are destroyed.
    /// On failure this returns false, removes the new type, and keeps the old one.
    bool replace_type(std::string_view name, const Callback<void()>& define_anew);

    /// Defines a function that scripts can call, as in `name(a, b)`. Define it before you read a
    /// level that uses it. If the name is taken or invalid, the scene reports an error.
    ///
    /// The function takes one, two or three payload types and returns one. It may return a
    /// `std::optional`, where `std::nullopt` means blank. The scene calls it inside a wave, any
    /// number of times, so it must be pure: the same arguments always give the same result, and it
    /// changes nothing.
    template <class Function>
    void define_function(std::string_view name, Function function,
                         std::string_view description = {}) {
        detail::declare_function(*core_, name, description, std::move(function),
                                 decltype(detail::parameters_of(function))());
    }
    /// Removes a function. Call this between ticks. In scripts, calls to the function give blank
    /// until you define it again.
    void remove_function(std::string_view name);

    /// Returns a JSON description of the types, their properties and channels, and the functions.
    /// Tools use it to check levels without your engine.
    [[nodiscard]] std::string schema() const;

    // Levels --------------------------------------------------------------------------------------
    //
    // Paths are UTF-8. A path that ends in `.script` names a bare script, with no XML around it.

    /// Reads and compiles a level without loading it. This changes nothing and reports nothing. Any
    /// problems are in the result's `diagnostics`.
    [[nodiscard]] LevelFile read(std::string_view path) const;
    /// Reads a level from memory, as if the file at `path` contained `text`.
    [[nodiscard]] LevelFile read(std::string_view path, std::string text) const;

    /// Reads a component's data file, such as a dialogue, for use in a tool. On failure this
    /// returns `std::nullopt` and adds the reason to `diagnostics`.
    [[nodiscard]] std::optional<DataFile> read_data(std::string_view path,
                                                    std::vector<Diagnostic>& diagnostics) const;

    /// Calls `use` for each `type="meta"` element of the file whose name or tag is `element`.
    /// Returns false if there is no such element. If `use` throws or asks for a bad property, this
    /// reports an error and also returns false.
    bool read_meta(const LevelFile& file, std::string_view element,
                   const Callback<void(const Properties&)>& use);

    /// Loads a level: creates its components in the order written, and queues the start-up of its
    /// scripts. On failure the errors are reported, the result converts to false, and the scene is
    /// unchanged.
    ///
    /// A level that was streamed out comes back as it was left. If its file has changed meanwhile,
    /// the rules of `reload` apply.
    Level load(const LevelFile& file);
    Level load(std::string_view path) { return load(read(path)); }
    /// Loads a bare script from memory. A save contains the text of such a script. It does not
    /// contain the text of other levels that were read from memory.
    Level load_script(std::string text) { return load(read("<text>.script", std::move(text))); }

    /// Loads several levels that refer to each other's components. No level starts up until all
    /// have been created. Each level may fail on its own. The results are in the order of `files`.
    std::vector<Level> load_together(const std::vector<LevelFile>& files);

    /// Unloads a level: stops its scripts, drops their delays, and destroys the components that the
    /// level and its spawners created. Other levels link to those names again when components with
    /// the same names appear.
    ///
    /// If the level is streamed out, this discards its kept state. If it is neither loaded nor
    /// streamed out, this does nothing.
    void unload(const Level& level);
    void unload(std::string_view path);

    /// Removes a level and everything that its spawners created, but keeps their play state for the
    /// next `load` of the same file. No time passes for the level meanwhile, and its components
    /// stay members of groups outside it.
    ///
    /// The scene calls each object's `on_save` hook and then releases the object. If a hook throws,
    /// the level stays loaded. If a handler calls this, the level is removed once the scene has
    /// settled.
    void stream_out(const Level& level);

    /// Returns the level that is loaded from `path`. The result converts to false if there is none.
    /// Use this to get a level that `restore` has loaded.
    [[nodiscard]] Level find_level(std::string_view path) const;

    /// Returns warnings about common mistakes in the file's scripts. This reports nothing and
    /// changes nothing. Some checks need the types or the links, so they run only if the file is
    /// loaded.
    [[nodiscard]] std::vector<Diagnostic> lint(const LevelFile& file) const;

    /// Finds a prefab by name. If several loaded levels define it, the last one counts. The result
    /// converts to false if none does.
    ///
    /// If you pass a `maker`, that component owns the instances spawned from the result, as a
    /// spawner would. They are unloaded with the maker's level, and destroyed when the instance
    /// that contains the maker is reset. If a streamed-out spawn has the name that you ask for,
    /// such an instance gets a generated name instead.
    [[nodiscard]] Prefab find_prefab(std::string_view name, Component maker = {}) const;

    // Saves and reloads ---------------------------------------------------------------------------
    //
    // Call these functions between ticks, and not from a handler or a task. A call that fails
    // reports the reason and leaves the scene unchanged. It cannot undo what a new component's
    // factory has done to your own objects.

    /// Returns the scene's whole play state, in a form that is the same on every machine. Returns
    /// "" on failure.
    [[nodiscard]] std::string save();
    /// Puts the scene into the saved state, without delivering anything. Levels are loaded and
    /// unloaded to match the save. A component that exists both now and in the save keeps its
    /// handle and its object. If a level's file has changed since the save, the scene reports what
    /// no longer matches, and starts up what is new.
    bool restore(std::string_view save);

    /// These two are `save` and `restore` with a file on disk. `Options::root` and
    /// `Options::read_file` do not apply to it. `save_file` replaces the file atomically, so a
    /// failure leaves the old file intact.
    bool save_file(std::string_view path);
    bool restore_file(std::string_view path);

    /// Asks the scene to call the `on_checkpoint` subscribers at the end of the current tick, or of
    /// the next tick if none is running. If there are several requests, the last label is used. A
    /// handler may call this.
    void ask_for_checkpoint(Payload label = {});

    /// These two are a fast, in-memory `save` and `restore` for rollback. A snapshot works only
    /// with this scene, and only until its next reload. Components may be spawned and destroyed
    /// between the two calls. A rollback also puts handles and subscriptions to channels back as
    /// they were, but a `Connection` that you have ended stays ended.
    bool take_snapshot(Snapshot& snapshot);
    bool roll_back(const Snapshot& snapshot);

    /// Returns a hash of everything that a save contains, for finding desyncs. Scenes in the same
    /// play state have the same checksum on every machine, whether they reached that state by
    /// playing, by a rollback or by a restore. Returns 0 on failure.
    [[nodiscard]] std::uint64_t checksum();

    /// Replaces a running level with a new version, and keeps its progress. A component keeps its
    /// state if its name and type are unchanged. A pipe or a variable keeps its state if its text
    /// is unchanged. Whatever is new starts up, and whatever was deleted is removed. In an edited
    /// statement, operators such as `once` and `delay` keep what they remember; see docs/saves.md.
    bool reload(const Level& level, const LevelFile& new_version);
    /// Reloads each level whose files have changed on disk and then stayed unchanged for 0.1 s.
    /// This is cheap enough to call every frame. Returns true if any level was reloaded.
    bool reload_changed();

    // Components ----------------------------------------------------------------------------------
    //
    // A call on a component that no longer exists does nothing and reports nothing.

    /// Creates a component of the given type. The name is optional, and must not be in use. On
    /// failure this reports an error and returns a null handle.
    Component spawn(std::string_view type, std::string_view name = {},
                    const PropertyValues& properties = {});

    /// Creates an instance of a prefab, and queues its start-up. The instance's channels are the
    /// prefab's ports. If you give no name, the instance gets one like `Cell#7`. `arguments` sets
    /// the prefab's parameters, and may also set `position` or `transform`. To pass a component as
    /// an argument, give its name or its ID.
    Component spawn(const Prefab& prefab, std::string_view name = {},
                    const PropertyValues& arguments = {});

    /// Creates a component for an object that you already have, such as an entity handle. The scene
    /// then owns the object like any other, and calls `on_release` before destroying it. On failure
    /// the object is destroyed without `on_release`.
    ///
    /// A restore matches attached components by name. It matches nameless ones by the order in
    /// which you attached them.
    template <class Object>
    Component attach(Type<Object> type, std::type_identity_t<Object> object,
                     std::string_view name = {}) {
        const auto take = [&](const Properties& /*properties*/) { return std::move(object); };
        return attach_object(*type.record_, name, detail::factory<Object>(take));
    }

    /// Destroys a component. It receives and emits nothing from now on, but its earlier emissions
    /// still arrive. Its object lives until the outermost call returns, so a handler may destroy
    /// its own component.
    ///
    /// Destroying an instance also destroys its parts, its scripts and their delays. If a part's
    /// last emissions must still pass through those scripts, destroy the instance from
    /// `on_settled`.
    void destroy(Component component);

    /// Resets an instance of a prefab to its initial state. Its parts get new objects, destroyed
    /// parts come back, whatever the parts have spawned is destroyed, and its scripts start up
    /// again. Handles and links from outside stay valid. If a handler calls this, the reset is
    /// queued, and payloads for the instance's inputs wait until it is done.
    void reset(Component instance);

    /// Returns the component with that name, or a null handle if there is none.
    [[nodiscard]] Component find(std::string_view name) const;
    /// Returns the component with that ID, or a null handle if the payload is not an ID. The ID of
    /// a destroyed component gives a handle for which `is_alive` is false.
    [[nodiscard]] Component find_id(Payload id) const;
    /// Returns the components whose names start with `prefix`, oldest first.
    [[nodiscard]] std::vector<Component> find_all(std::string_view prefix) const;

    /// A handle from `Properties::get` follows a name; see `Component`. For such a handle, this
    /// returns the ordinary handle of the component that has the name now, or a dead handle if none
    /// has. It returns any other handle unchanged.
    [[nodiscard]] Component current(Component component) const {
        return detail::current(*core_, component);
    }

    /// Returns the instance that contains `part`, or a null handle if there is none.
    [[nodiscard]] Component instance_of(Component part) const;

    /// Returns whether the component exists. This is false as soon as it is destroyed or unloaded.
    [[nodiscard]] bool is_alive(Component component) const;
    /// Returns whether the component is appearing or disappearing only because its level is
    /// streaming in or out. Call this from an `on_spawn` or `on_destroy` subscriber.
    [[nodiscard]] bool is_streaming(Component component) const;
    /// Returns the component's name, or "" if it has none. The view is valid as long as the
    /// component exists.
    [[nodiscard]] std::string_view name(Component component) const;

    /// Returns the component's object, which the scene owns. Returns null if the component is gone
    /// or has another type.
    ///
    /// The pointer is valid until the component is destroyed, or until a restore or a reload
    /// changes its properties. A rollback also moves the object of an attached component that has
    /// taken another component's name since the snapshot.
    template <class Object>
    [[nodiscard]] Object* object(Component component, Type<Object> type) const {
        detail::ObjectRoom* found = find_object(component, *type.record_);
        return found == nullptr ? nullptr : &detail::object_of<Object>({found, nullptr});
    }

    // Channels ------------------------------------------------------------------------------------
    //
    // If you pass the name of a channel that the component does not have, the scene reports it.

    /// Emits a value from an output, and runs the wave before returning. If a handler calls this,
    /// the wave is queued instead. A state emits nothing if it already holds the value. If the
    /// output belongs to another type than the component's, the scene reports an error.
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

    /// Emits from an output given by name. This is slower, and does not check the value's type.
    template <detail::PassesAs<Payload> Value>
    void emit(Component component, std::string_view output, const Value& value) {
        emit_named(component, output, detail::write<Payload>(*core_, value));
    }

    /// Calls `emissions()` and runs everything that it emits as one wave, so that no operator sees
    /// only some of the changes. If an output emits twice, its second emission begins the next
    /// wave. No emission is lost.
    template <class Emissions>
    void emit_together(Emissions emissions) {
        join_emissions([](void* stored) { (*static_cast<Emissions*>(stored))(); }, &emissions);
    }

    /// Queues an emission for the next tick. Any thread may call this while the scene exists. The
    /// tick begins by running posted emissions in the order they were posted.
    ///
    /// Saves and snapshots include the emissions that are waiting. A restore or a rollback
    /// therefore replaces the waiting emissions with the saved ones.
    template <class T, detail::PassesAs<T> Value>
    void post(Component component, Output<T> output, const Value& value) {
        post_payload(component, output.channel_, detail::write<T>(value));
    }
    void post(Component component, Output<> output) {
        post_payload(component, output.channel_, true);
    }

    /// Sends a value to an input, as a pipe would. The input's handler is called immediately.
    template <detail::PassesAs<Payload> Value = bool>
    void send(Component component, std::string_view input, const Value& value = true) {
        send_payload(component, input, detail::write<Payload>(*core_, value));
    }

    /// Returns the last value emitted from a state, even if its wave is still queued. Returns
    /// `std::nullopt` if the state has no payload yet. A returned `Payload` is valid until the
    /// state changes.
    template <class T>
    [[nodiscard]] std::optional<T> state(Component component, Output<T> output) const {
        return detail::read_as<T>(*core_, state_payload(component, output.channel_));
    }
    /// Reads a state given by name. This also returns `std::nullopt` if there is no such state, or
    /// if its payload does not convert to `T`.
    template <class T = Payload>
    [[nodiscard]] std::optional<T> state(Component component, std::string_view output) const {
        return detail::read_as<T>(*core_, named_state(component, output));
    }

    /// Converts a payload into a form that can be kept in a component's `Properties::data`.
    [[nodiscard]] StoredPayload store(Payload payload);
    /// Returns a stored payload. The result is valid as long as some component's `Properties::data`
    /// holds the `StoredPayload`.
    [[nodiscard]] Payload read_stored(StoredPayload stored) const;

    /// Reports a warning about the payload that the running handler was given. The warning points
    /// to the pipe that delivered the payload. Each pipe warns only once.
    void warn(std::string_view message);
    /// Reports a diagnostic that has a place of its own, such as a line in a component's data file.
    void report(const Diagnostic& diagnostic);
    /// Adds a step to the trace that describes what the component is doing. This does nothing if
    /// there is no `on_trace` subscriber.
    void add_trace_step(Component component, std::string_view step, const Place& place = {});

    /// Asks the scene to call the component's `on_settled` handler after all queued waves have run,
    /// and before the outermost call returns. If a factory calls this, the handler runs after the
    /// level's start-up. If the type has no such handler, the scene reports an error.
    void call_when_settled(Component component);

    // Time ----------------------------------------------------------------------------------------

    /// Advances the scene by running its tasks. The built-in tasks first run the posted emissions.
    /// They then advance scene time, and run each delay and alarm at the time when it is due.
    ///
    /// Scene time counts whole nanoseconds, and the rounding error of one tick carries over to the
    /// next. If `seconds` is negative or not finite, the scene reports an error and skips the tick.
    void tick(double seconds);

    /// Returns scene time in seconds. In an alarm's handler this is the time when the alarm was
    /// due, which may be in the middle of the tick.
    [[nodiscard]] double time() const;
    /// Returns the scene time at which the current tick will end. Between ticks it equals `time()`.
    [[nodiscard]] double tick_end() const;
    /// Returns whether a tick is running. This is still true while the scene runs the delays and
    /// alarms that are due at the very end of the tick.
    [[nodiscard]] bool is_ticking() const;

    /// Adds a task. Each tick from the next one on calls `run`, until the connection ends. When a
    /// task calls `emit`, the scene settles before `emit` returns. If the name is taken or the
    /// order is impossible, the scene reports an error and does not add the task.
    Connection add_task(std::string_view name, TaskOrder order, Callback<void(double seconds)> run);

    /// Asks the scene to call the component's `on_alarm` handler after `seconds` of scene time.
    /// Alarms and the delays of scripts run in order of time. If `seconds` is 0 or less, the alarm
    /// goes off at the start of the next tick. A component has only one alarm, so this replaces an
    /// earlier one. If the type has no such handler, the scene reports an error.
    void set_alarm(Component component, double seconds);
    /// Cancels the component's alarm. This does nothing if no alarm is set.
    void cancel_alarm(Component component);

    // Subscriptions -------------------------------------------------------------------------------
    //
    // The scene keeps each callback until its `Connection` ends. Callbacks of the same kind are
    // called in the order they were connected. If the channel does not exist, the returned
    // `Connection` converts to false.

    /// Calls `callback(T)` for each later emission of the output, or `callback()` for an
    /// `Output<>`.
    ///
    /// If a component subscribes on its own behalf, pass its handle as `listener`. Saves then
    /// record its position among the output's listeners, and it gets that position back when it
    /// subscribes again during a restore.
    template <class T, class Subscriber>
    Connection connect(Component component, Output<T> output, Subscriber callback,
                       Component listener = {}) {
        return connect_payload(component, output.channel_,
                               detail::subscriber<T>(*core_, std::move(callback)), listener);
    }
    /// Subscribes to an output given by name.
    Connection connect(Component component, std::string_view output,
                       Callback<void(Payload)> callback, Component listener = {});
    /// Calls `callback` for each emission of any of the component's events. States are not
    /// included.
    Connection connect_events(Component component,
                              Callback<void(std::string_view output, Payload)> callback,
                              Component listener = {});

    /// Calls `callback` for each new component, after its whole level has been created and before
    /// that level starts up.
    Connection on_spawn(Callback<void(Component)> callback);
    /// Calls `callback` for each component that `destroy` or `unload` removes. `is_alive` is
    /// already false by then, but the component still has its name and its object.
    Connection on_destroy(Callback<void(Component)> callback);
    /// Calls `callback` at the very end of a tick if a checkpoint has been requested. The callback
    /// may save the scene.
    Connection on_checkpoint(Callback<void(Payload label)> callback);
    /// Calls `callback` for each error and warning, as the outermost call ends. If the callback
    /// keeps causing new diagnostics, the scene breaks off that loop.
    Connection on_diagnostic(Callback<void(const Diagnostic&)> callback);
    /// Calls `callback` after each wave, once for each thing that happened in it; see
    /// `<levelwire/trace.hpp>`. Connect before loading a level to be told of its wiring too. Waves
    /// are much slower while a subscriber is connected, and return to full speed afterwards.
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

    detail::SceneCore* core_;  ///< The scene owns this.
};

}  // namespace lw
