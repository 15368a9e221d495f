#ifndef LEVELWIRE_H
#define LEVELWIRE_H

// This is levelwire's API for C, and for any language that can call C. docs/c-api.md has an
// example, and docs/glossary.md defines the terms.
//
// A scene holds components, and the scripts that wire their outputs to their inputs. You define
// your component types and load a level. Then you call `lw_emit` when something happens, and
// `lw_tick` once a frame. The scene calls your handlers when inputs receive payloads.
//
// Handles. A handle is a plain value that you may copy and keep forever. A zeroed handle refers to
// nothing.
//
// Errors. A call that fails returns false, a zeroed handle or NULL, and `lw_last_error` gives the
// reason. Passing a null pointer or a stale handle is such a failure. No exception ever leaves a
// function.
//
// Strings. All strings are UTF-8, and the scene copies those that you pass in. A string that a
// function returns is valid until the same thread next calls a function that returns one. A string
// that is passed to a callback is valid until the callback returns.
//
// Threads. Only one thread may use a scene at a time, but any thread may call `lw_post`.
//
// Callbacks. A callback may call any function except for `lw_free`, `lw_tick`, and the functions
// for saves and reloads. It must return normally, and must not `longjmp`.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(LEVELWIRE_BUILDS_DLL)
#define LW_API __declspec(dllexport)
#else
#define LW_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

// clang-format off
typedef struct lw_scene { uint64_t bits; } lw_scene;
typedef struct lw_type { uint64_t bits; } lw_type;
typedef struct lw_output { uint64_t bits; } lw_output;
typedef struct lw_subscription { uint64_t bits; } lw_subscription;
typedef struct lw_snapshot { uint64_t bits; } lw_snapshot;
// Two handles refer to the same component if their `id` is equal. An `id` of 0 means no component.
typedef struct lw_component { uint64_t id; uint64_t slot; } lw_component;
// clang-format on

// Returns the library's version, such as "0.1.0".
LW_API const char* lw_version(void);
// Returns the reason for the last failed call on this thread, or "" if no call has failed.
LW_API const char* lw_last_error(void);

// Values ------------------------------------------------------------------------------------------

// A kind is the type of a payload or a property. It says which field of `lw_value` holds the value.
typedef enum lw_kind {
    LW_NONE,       // There is no value. Scripts see the payload 1.
    LW_TRUTH,      // The value is in `truth`. Every payload except "" is true.
    LW_NUMBER,     // The value is in `number`.
    LW_INTEGER,    // The value is in `number`, and has no fraction.
    LW_TEXT,       // The value is in `text` and `size`.
    LW_COMPONENT,  // The value is in `component`.
    LW_ANY         // The value is held like `LW_TEXT`, but the schema allows any type.
} lw_kind;

typedef struct lw_value {
    lw_kind kind;
    bool truth;
    double number;
    const char* text;  // A text that the scene gives you also ends in a zero byte.
    size_t size;
    lw_component component;
} lw_value;

LW_API lw_value lw_none(void);
LW_API lw_value lw_truth(bool truth);
LW_API lw_value lw_number(double number);
// Makes a value that points to your zero-terminated string, without copying it.
LW_API lw_value lw_text(const char* text);
LW_API lw_value lw_id(lw_component component);

// Scenes ------------------------------------------------------------------------------------------

// These are the options for `lw_create`. Zero the struct, and then set the fields that you need.
typedef struct lw_options {
    uint64_t seed;  // Component IDs and dice rolls derive from the seed.
    // If this is set, paths are relative to this folder, and a path that leaves it is refused.
    const char* root;
    // If this is set, the scene calls it to read files, and does not read the disk. Return the
    // bytes and set `*size`, or return NULL if there is no such file. You still own the bytes, and
    // the scene copies them before it calls anything else.
    const char* (*read_file)(const char* path, size_t* size, void* user);
    void* user;  // The scene passes this to `read_file`.
    // The scene uses this type for tags that you have not defined. If it is NULL, such a tag is an
    // error.
    const char* fallback_type;
    bool interprets;  // If true, no pipe is compiled to machine code. This affects only speed.
} lw_options;

// Creates a scene, which you must free with `lw_free`. `options` may be NULL. A process can have up
// to 4,096 scenes at a time.
LW_API lw_scene lw_create(const lw_options* options);
// Destroys a scene. This calls each component's `LW_RELEASE` hook, but no subscriber.
LW_API bool lw_free(lw_scene scene);

// The scene passes this to each callback. It is valid until the callback returns.
typedef struct lw_call {
    lw_scene scene;
    lw_component self;    // The component that the call is about, if any.
    void* object;         // Your object, in a handler or a hook. The `LW_MAKE` hook sets it.
    const char* channel;  // The name of the input or output, or "".
    lw_value value;       // The payload, converted to the kind that you declared.
    void* user;           // The pointer that you passed along with the callback.
} lw_call;

typedef void (*lw_callback)(lw_call* call);

// Marks the running callback as failed, which takes effect when it returns. The load, save or
// restore that called it then fails. If the callback is an input's handler, the scene reports an
// error and keeps running.
LW_API bool lw_fail(lw_scene scene, const char* message);
// Reports a warning about the payload that the running handler was given. The warning points to the
// pipe that delivered the payload.
LW_API bool lw_warn(lw_scene scene, const char* message);

// Types -------------------------------------------------------------------------------------------
//
// Declare everything about a type before its first component exists. Any `description` may be NULL.

// Defines all stock types, such as `timer` and `machine`, and the preset prefabs. The scene calls
// `print` with each text that a `shouter` receives. `print` may be NULL.
LW_API bool lw_define_stock(lw_scene scene, lw_callback print, void* user);

// Defines a component type, which levels can then use as the tag `name`.
LW_API lw_type lw_define_type(lw_scene scene, const char* name, const char* description);

// Declares a property. A level that gives it a value of another kind does not load. `fallback` is
// the default value. If `fallback` is NULL, a level that leaves the property out does not load.
LW_API bool lw_declare_property(lw_scene scene, lw_type type, const char* name, lw_kind kind,
                                const lw_value* fallback, const char* description);
// Declares an input. The scene calls `handler` for each delivery. If a payload does not convert to
// `kind`, the scene skips the call and reports a warning at the pipe.
LW_API bool lw_declare_input(lw_scene scene, lw_type type, const char* name, lw_kind kind,
                             lw_callback handler, void* user, const char* description);
// Marks a declared input as one whose deliveries add up, like `add`. If a designer edits
// `@Gold::add <- 100` to 150, a reload then does not deliver the constant a second time.
LW_API bool lw_declare_cumulative(lw_scene scene, lw_type type, const char* input);
// Declares an event: an output that emits on every `lw_emit`, and remembers nothing.
LW_API lw_output lw_declare_event(lw_scene scene, lw_type type, const char* name, lw_kind kind,
                                  const char* description);
// Declares a state: an output that remembers its payload and emits only when that changes. A script
// that links to it later gets the current payload. If `first` is NULL, the state has no payload
// until its first emission.
LW_API lw_output lw_declare_state(lw_scene scene, lw_type type, const char* name, lw_kind kind,
                                  const lw_value* first, const char* description);
// Lets the type have outputs of any name. Every output that is not declared is an event.
LW_API bool lw_declare_any_event(lw_scene scene, lw_type type);

typedef enum lw_hook {
    // Creates a component's object, and stores it in `call->object`. This hook may call
    // `lw_property` and `lw_add_channel`.
    LW_MAKE,
    // Frees the object, which the scene no longer needs.
    LW_RELEASE,
    // Stores the object's data with `lw_put`, for a save or a snapshot. States need no hook.
    LW_SAVE,
    // Reads that data back with `lw_get`. The scene drops any events that this hook emits.
    LW_RESTORE,
    // Runs when an alarm from `lw_set_alarm` is due.
    LW_ALARM,
    // Handles every input that is not declared. Its payloads have the kind `LW_ANY`.
    LW_ANY_INPUT,
    // Works like `LW_ANY_INPUT`, but handles only the inputs from `lw_add_channel`.
    LW_ADDED_INPUT
} lw_hook;

// Sets one of a type's hooks. The scene passes `user` to each call of it.
LW_API bool lw_set_hook(lw_scene scene, lw_type type, lw_hook hook, lw_callback callback,
                        void* user);

// Reads a property, or else its declared fallback, into `*value`. Call this from an `LW_MAKE` hook.
// Returns false if there is neither. If the property does not convert to `kind`, the load fails.
LW_API bool lw_property(lw_scene scene, const char* name, lw_kind kind, lw_value* value);

typedef enum lw_channel { LW_INPUT, LW_EVENT, LW_STATE } lw_channel;

// Adds a channel to the component that is being created, and to no other. Call this from an
// `LW_MAKE` hook. `first` is the first payload of a state, and is ignored for other channels.
LW_API bool lw_add_channel(lw_scene scene, lw_channel channel, const char* name, lw_value first);

// Stores a value under `name`. Call this from an `LW_SAVE` hook. Putting the same name several
// times makes a list.
LW_API bool lw_put(lw_scene scene, const char* name, lw_value value);
// Reads a stored value into `*value`. Call this from an `LW_RESTORE` hook. `index` selects an entry
// of a list. Returns false if the value does not convert to `kind` or is missing, as it may be in a
// save from an earlier version of your game.
LW_API bool lw_get(lw_scene scene, const char* name, size_t index, lw_kind kind, lw_value* value);

// A function for scripts sets `*result` and returns true, or returns false to give blank. It must
// be pure: the same arguments always give the same result, and it changes nothing.
typedef bool (*lw_function)(const lw_value* arguments, lw_value* result, void* user);

// Defines a function that scripts can call. Define it before you load a level that uses it. `count`
// is the number of parameters, and must be 1, 2 or 3.
LW_API bool lw_define_function(lw_scene scene, const char* name, const lw_kind* parameters,
                               size_t count, lw_kind result, lw_function function, void* user,
                               const char* description);

// Returns a JSON description of the types and functions, for `levelwire check --schema`.
LW_API const char* lw_schema(lw_scene scene);

// Levels ------------------------------------------------------------------------------------------
//
// A level is identified by its path. If a load or a reload fails, the scene is unchanged.

// Loads a level and starts its scripts. A level that was streamed out comes back as it was left.
LW_API bool lw_load(lw_scene scene, const char* path);
// Loads a level from memory, as if the file at `path` contained `text`.
LW_API bool lw_load_text(lw_scene scene, const char* path, const char* text);
// Loads several levels that refer to each other's components. No level starts up until all have
// been created. If one fails, this returns false, but the others stay loaded.
LW_API bool lw_load_together(lw_scene scene, const char* const* paths, size_t count);
LW_API bool lw_is_loaded(lw_scene scene, const char* path);
// Removes a level, but keeps its progress for the next `lw_load` of the same path.
LW_API bool lw_stream_out(lw_scene scene, const char* path);
// Removes a level and discards its progress. This also works on a level that is streamed out.
LW_API bool lw_unload(lw_scene scene, const char* path);

// Replaces a running level with the new version in `text`, and keeps its progress. If `text` is
// NULL, the scene reads the file again.
LW_API bool lw_reload(lw_scene scene, const char* path, const char* text);
// Reloads each level whose files have changed on disk. It does not notice changes in what
// `read_file` returns. This is cheap enough to call every frame. Returns true if any level was
// reloaded.
LW_API bool lw_reload_changed(lw_scene scene);

// Components --------------------------------------------------------------------------------------
//
// To create a component without giving it a name, pass NULL as `name`.

// A setting is a property or a prefab's argument, written as in a level: { "duration", "3" }.
typedef struct lw_setting {
    const char* name;
    const char* value;
} lw_setting;

// Creates a component of the given type, with `count` properties.
LW_API lw_component lw_spawn(lw_scene scene, const char* type, const char* name,
                             const lw_setting* properties, size_t count);
// Creates an instance of a prefab, with `count` arguments.
LW_API lw_component lw_spawn_prefab(lw_scene scene, const char* prefab, const char* name,
                                    const lw_setting* arguments, size_t count);
// Creates a component for an object that you already have. The `LW_MAKE` hook is not called. A
// restore matches the component by its name.
LW_API lw_component lw_attach(lw_scene scene, lw_type type, const char* name, void* object);
// Destroys a component. A handler may destroy its own component.
LW_API bool lw_destroy(lw_scene scene, lw_component component);
// Resets an instance of a prefab to its initial state.
LW_API bool lw_reset(lw_scene scene, lw_component instance);

// Returns the component with that name, or a zeroed handle if there is none.
LW_API lw_component lw_find(lw_scene scene, const char* name);
// Returns the component for an ID that you have as text, such as an `LW_ANY` payload. The component
// may no longer exist, so check it with `lw_is_alive`.
LW_API lw_component lw_find_id(lw_scene scene, const char* id);
LW_API bool lw_is_alive(lw_scene scene, lw_component component);
// Returns the component's name, or "" if it has none.
LW_API const char* lw_name(lw_scene scene, lw_component component);
// Returns the component's object, or NULL if the component is gone or has another type.
LW_API void* lw_object(lw_scene scene, lw_component component, lw_type type);

// Channels ----------------------------------------------------------------------------------------

// Emits a value from an output. Every delivery that follows from it happens before this returns. If
// a callback calls this, the emission is queued instead. It fails if the value does not convert to
// the output's kind.
LW_API bool lw_emit(lw_scene scene, lw_component component, lw_output output, lw_value value);
// Emits from an output given by name. This is slower than `lw_emit`.
LW_API bool lw_emit_named(lw_scene scene, lw_component component, const char* output,
                          lw_value value);
// Calls `emissions` and runs everything that it emits as one wave, so that no script sees only some
// of the changes.
LW_API bool lw_emit_together(lw_scene scene, lw_callback emissions, void* user);
// Queues an emission for the next tick. Any thread may call this, once all types are declared.
LW_API bool lw_post(lw_scene scene, lw_component component, lw_output output, lw_value value);
// Sends a value to an input, as a pipe would. The input's handler is called immediately.
LW_API bool lw_send(lw_scene scene, lw_component component, const char* input, lw_value value);
// Reads a state's payload into `*value`. Returns false if the state has no payload, or if the
// payload does not convert to `kind`.
LW_API bool lw_state(lw_scene scene, lw_component component, const char* output, lw_kind kind,
                     lw_value* value);

// Time, in seconds --------------------------------------------------------------------------------

// Advances scene time, and runs the delays and timers that become due.
LW_API bool lw_tick(lw_scene scene, double seconds);
LW_API double lw_time(lw_scene scene);
// Asks the scene to call the component's `LW_ALARM` hook after `seconds` of scene time. A component
// has only one alarm, so this replaces an earlier one.
LW_API bool lw_set_alarm(lw_scene scene, lw_component component, double seconds);
LW_API bool lw_cancel_alarm(lw_scene scene, lw_component component);

// Subscriptions -----------------------------------------------------------------------------------

// Calls `callback` for each later emission of the output. The payload has the kind `LW_ANY`.
LW_API lw_subscription lw_connect(lw_scene scene, lw_component component, const char* output,
                                  lw_callback callback, void* user);
// Calls `callback` for each new component, before its level starts up.
LW_API lw_subscription lw_on_spawn(lw_scene scene, lw_callback callback, void* user);
// Calls `callback` for each component that is removed. The component is no longer alive, but still
// has its name and its object.
LW_API lw_subscription lw_on_destroy(lw_scene scene, lw_callback callback, void* user);
// Calls `callback` at the end of a tick if an `autosave` component has asked for a checkpoint.
// `call->value` is the checkpoint's label. This callback may save the scene.
LW_API lw_subscription lw_on_checkpoint(lw_scene scene, lw_callback callback, void* user);

typedef struct lw_diagnostic {
    bool is_error;     // This is false for a warning.
    const char* code;  // The diagnostic's code, such as "LW0301".
    const char* message;
    const char* hint;      // How to fix the problem, or "".
    const char* file;      // The file's path, or "" if the problem is not in a file.
    size_t line;           // Lines count from 1, and 0 means the whole file.
    size_t column;         // Columns count from 1, in code points.
    const char* rendered;  // The whole diagnostic as a compiler prints it, with line and caret.
} lw_diagnostic;

// Calls `callback` for each error and warning. A scene never prints, so subscribe to this first.
LW_API lw_subscription lw_on_diagnostic(
    lw_scene scene, void (*callback)(const lw_diagnostic* diagnostic, void* user), void* user);

// Ends a subscription.
LW_API bool lw_disconnect(lw_scene scene, lw_subscription subscription);

// Saves and snapshots -----------------------------------------------------------------------------
//
// A call that fails leaves the scene unchanged.

// Returns the scene's whole play state, as text that is the same on every machine.
LW_API const char* lw_save(lw_scene scene);
// Puts the scene into the saved state, without delivering anything. Levels are loaded and unloaded
// to match the save.
LW_API bool lw_restore(lw_scene scene, const char* save);
// Writes a save to disk. The file is replaced atomically, so a failure leaves the old file intact.
LW_API bool lw_save_file(lw_scene scene, const char* path);
LW_API bool lw_restore_file(lw_scene scene, const char* path);

// Creates an empty snapshot for rollback. `lw_take_snapshot` copies the scene's play state into it,
// which is much faster than a save. It lives until you call `lw_free_snapshot` or free the scene.
LW_API lw_snapshot lw_create_snapshot(lw_scene scene);
LW_API bool lw_free_snapshot(lw_scene scene, lw_snapshot snapshot);
LW_API bool lw_take_snapshot(lw_scene scene, lw_snapshot snapshot);
LW_API bool lw_roll_back(lw_scene scene, lw_snapshot snapshot);

// Returns a hash of the play state, for finding desyncs. Scenes in the same play state have the
// same checksum. Returns 0 on failure.
LW_API uint64_t lw_checksum(lw_scene scene);

#ifdef __cplusplus
}
#endif

#endif
