#ifndef LEVELWIRE_H
#define LEVELWIRE_H

// levelwire for C, and for any language that can call C. docs/c-api.md has an example.
//
// A scene holds components, and the scripts that wire their outputs to their inputs. You define
// the types of your components, load a level, and then emit outputs and tick. Your handlers are
// called for the inputs.
//
// Handles are plain values, which you may copy and keep for good. A zeroed one names nothing. A
// call that fails, as for a null pointer or a stale handle, returns false, a zeroed handle or NULL,
// and `lw_last_error` says why. No exception ever leaves a function.
//
// Texts are UTF-8. The scene copies those that you give it. A text that a function returns lasts
// until that thread next calls a function which returns one, and a text that a callback is given
// lasts until the callback returns.
//
// A scene belongs to one thread at a time, apart from `lw_post`. A callback may call anything but
// `lw_free`, `lw_tick`, and the functions for saves and reloads. It must return, and not `longjmp`.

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
// Two handles name the same component if their `id` is the same. It is 0 for none.
typedef struct lw_component { uint64_t id; uint64_t slot; } lw_component;
// clang-format on

// Such as "0.1.0".
LW_API const char* lw_version(void);
// Why the last call that failed on this thread did so, or "".
LW_API const char* lw_last_error(void);

// Values ------------------------------------------------------------------------------------------

// The type of a payload or a property, and the field of `lw_value` that holds it.
typedef enum lw_kind {
    LW_NONE,       // It says nothing, and travels as 1.
    LW_TRUTH,      // `truth`. Any payload but "" is true.
    LW_NUMBER,     // `number`.
    LW_INTEGER,    // `number`, with no fraction.
    LW_TEXT,       // `text` and `size`.
    LW_COMPONENT,  // `component`.
    LW_ANY         // As `LW_TEXT`, but a schema lets it be of any type.
} lw_kind;

typedef struct lw_value {
    lw_kind kind;
    bool truth;
    double number;
    const char* text;  // One that you are given also ends in a zero byte.
    size_t size;
    lw_component component;
} lw_value;

LW_API lw_value lw_none(void);
LW_API lw_value lw_truth(bool truth);
LW_API lw_value lw_number(double number);
// It points to your text, which ends in a zero byte.
LW_API lw_value lw_text(const char* text);
LW_API lw_value lw_id(lw_component component);

// Scenes ------------------------------------------------------------------------------------------

// Zero it, and then set what you need.
typedef struct lw_options {
    uint64_t seed;  // IDs and dice derive from it.
    // If set, paths start from this folder, and one that leads out of it is refused.
    const char* root;
    // If set, it reads files in place of the disk. It gives the bytes and sets `*size`, or gives
    // NULL if there is no such file. The bytes are copied before anything else is called.
    const char* (*read_file)(const char* path, size_t* size, void* user);
    void* user;
    // The type that stands in for tags that you have not defined. With none, such a tag is an
    // error.
    const char* fallback_type;
    bool interprets;  // Whether to compile no pipe to machine code. Only speed depends on it.
} lw_options;

// `options` may be NULL. A process may have 4,096 scenes at a time.
LW_API lw_scene lw_create(const lw_options* options);
// Each component's `LW_RELEASE` hook is called, and no subscriber.
LW_API bool lw_free(lw_scene scene);

// What a callback is called for.
typedef struct lw_call {
    lw_scene scene;
    lw_component self;    // The component that it is about, if any.
    void* object;         // Yours, for a handler or a hook. `LW_MAKE` sets it.
    const char* channel;  // The input or output, or "".
    lw_value value;       // The payload, as the kind that you have declared.
    void* user;           // What you gave with the callback.
} lw_call;

typedef void (*lw_callback)(lw_call* call);

// Makes the callback that is running fail, once it has returned. That fails the load, the save or
// the restore that has called it. From a handler it is an error, and the scene plays on.
LW_API bool lw_fail(lw_scene scene, const char* message);
// Lets a handler object to its payload. The warning is placed at the pipe that delivered it.
LW_API bool lw_warn(lw_scene scene, const char* message);

// Types. Declare all of a type before its first component exists. A description may be NULL. ------

// All the stock types, such as `timer` and `machine`, and the preset prefabs. `print` gets what a
// `shouter` receives, and may be NULL.
LW_API bool lw_define_stock(lw_scene scene, lw_callback print, void* user);

// Makes `name` a tag that levels can use.
LW_API lw_type lw_define_type(lw_scene scene, const char* name, const char* description);

// A level that gives it another kind of value does not load. With `fallback` NULL, it is required.
LW_API bool lw_declare_property(lw_scene scene, lw_type type, const char* name, lw_kind kind,
                                const lw_value* fallback, const char* description);
// A payload of another kind gives a warning at its pipe, in place of a call.
LW_API bool lw_declare_input(lw_scene scene, lw_type type, const char* name, lw_kind kind,
                             lw_callback handler, void* user, const char* description);
// Says that each delivery to that input counts, as with `add`. A reload then repeats none.
LW_API bool lw_declare_cumulative(lw_scene scene, lw_type type, const char* input);
// An event emits whenever it is told to.
LW_API lw_output lw_declare_event(lw_scene scene, lw_type type, const char* name, lw_kind kind,
                                  const char* description);
// A state emits only changes, and tells a new link how it stands. `first` may be NULL.
LW_API lw_output lw_declare_state(lw_scene scene, lw_type type, const char* name, lw_kind kind,
                                  const lw_value* first, const char* description);
// Every output that is not declared is an event.
LW_API bool lw_declare_any_event(lw_scene scene, lw_type type);

typedef enum lw_hook {
    LW_MAKE,        // Makes a component's object. It may call `lw_property`, and `lw_add_channel`.
    LW_RELEASE,     // The object is done with.
    LW_SAVE,        // For a save or a snapshot. It calls `lw_put`. States need no hook.
    LW_RESTORE,     // Takes that back with `lw_get`. Its events are dropped.
    LW_ALARM,       // The time of `lw_set_alarm` has come.
    LW_ANY_INPUT,   // A handler for every input that is not declared. Its payloads are `LW_ANY`.
    LW_ADDED_INPUT  // The same, but only for those of `lw_add_channel`.
} lw_hook;

LW_API bool lw_set_hook(lw_scene scene, lw_type type, lw_hook hook, lw_callback callback,
                        void* user);

// In `LW_MAKE`: the property, or its declared fallback. False if there is neither. If it is of
// another kind, the load fails.
LW_API bool lw_property(lw_scene scene, const char* name, lw_kind kind, lw_value* value);

typedef enum lw_channel { LW_INPUT, LW_EVENT, LW_STATE } lw_channel;

// In `LW_MAKE`: a channel of this component alone. `first` is for a state.
LW_API bool lw_add_channel(lw_scene scene, lw_channel channel, const char* name, lw_value first);

// In `LW_SAVE`. A name that is put several times is a list.
LW_API bool lw_put(lw_scene scene, const char* name, lw_value value);
// In `LW_RESTORE`. False if it is not there, as in a save of an earlier version of your game.
LW_API bool lw_get(lw_scene scene, const char* name, size_t index, lw_kind kind, lw_value* value);

// It sets `*result`, or returns false for a blank. It must be pure: the same arguments always give
// the same result, and it changes nothing.
typedef bool (*lw_function)(const lw_value* arguments, lw_value* result, void* user);

// Lets scripts that are read from now on call it. It has one, two or three parameters.
LW_API bool lw_define_function(lw_scene scene, const char* name, const lw_kind* parameters,
                               size_t count, lw_kind result, lw_function function, void* user,
                               const char* description);

// The types and functions as JSON, for `levelwire check --schema`.
LW_API const char* lw_schema(lw_scene scene);

// Levels. Each is known by its path. If a load or a reload fails, the scene is as it was. ---------

// A level that is streamed out comes back as it was left.
LW_API bool lw_load(lw_scene scene, const char* path);
// As if the file at `path` held `text`.
LW_API bool lw_load_text(lw_scene scene, const char* path, const char* text);
// For slices that name each other's components. None starts up until all have been made.
LW_API bool lw_load_together(lw_scene scene, const char* const* paths, size_t count);
LW_API bool lw_is_loaded(lw_scene scene, const char* path);
// Takes the level away, and keeps its progress for the next `lw_load`.
LW_API bool lw_stream_out(lw_scene scene, const char* path);
// Throws it away, also if it is streamed out.
LW_API bool lw_unload(lw_scene scene, const char* path);

// Gives a running level its new version, and keeps its progress. With `text` NULL, it reads the
// file.
LW_API bool lw_reload(lw_scene scene, const char* path, const char* text);
// Reloads the levels whose files have changed on disk, where `read_file` has no say. It is cheap
// enough for each frame. True if any has.
LW_API bool lw_reload_changed(lw_scene scene);

// Components. A name may be NULL. -----------------------------------------------------------------

// As a level would write it: { "duration", "3" }.
typedef struct lw_setting {
    const char* name;
    const char* value;
} lw_setting;

LW_API lw_component lw_spawn(lw_scene scene, const char* type, const char* name,
                             const lw_setting* properties, size_t count);
LW_API lw_component lw_spawn_prefab(lw_scene scene, const char* prefab, const char* name,
                                    const lw_setting* arguments, size_t count);
// For an object that you have already. `LW_MAKE` is not called. A restore finds it by its name.
LW_API lw_component lw_attach(lw_scene scene, lw_type type, const char* name, void* object);
// A handler may destroy its own component.
LW_API bool lw_destroy(lw_scene scene, lw_component component);
// Puts an instance of a prefab back to how it was made.
LW_API bool lw_reset(lw_scene scene, lw_component instance);

LW_API lw_component lw_find(lw_scene scene, const char* name);
// For an ID that has come as text, as in an `LW_ANY` payload. The component may have gone.
LW_API lw_component lw_find_id(lw_scene scene, const char* id);
LW_API bool lw_is_alive(lw_scene scene, lw_component component);
// "" if it has none.
LW_API const char* lw_name(lw_scene scene, lw_component component);
// NULL if the component is of another type.
LW_API void* lw_object(lw_scene scene, lw_component component, lw_type type);

// Channels ----------------------------------------------------------------------------------------

// Plays the wave, and all that follows from it. From a callback, it is queued.
LW_API bool lw_emit(lw_scene scene, lw_component component, lw_output output, lw_value value);
// The same, and slower.
LW_API bool lw_emit_named(lw_scene scene, lw_component component, const char* output,
                          lw_value value);
// Makes one wave of all that `emissions` emits.
LW_API bool lw_emit_together(lw_scene scene, lw_callback emissions, void* user);
// An `lw_emit` that any thread may call, once all types are declared. The next tick plays it.
LW_API bool lw_post(lw_scene scene, lw_component component, lw_output output, lw_value value);
// Calls the input's handler, as a pipe would.
LW_API bool lw_send(lw_scene scene, lw_component component, const char* input, lw_value value);
// False if the state has no payload of that kind.
LW_API bool lw_state(lw_scene scene, lw_component component, const char* output, lw_kind kind,
                     lw_value* value);

// Time, in seconds --------------------------------------------------------------------------------

// Moves scene time on, and plays the delays and timers that come due.
LW_API bool lw_tick(lw_scene scene, double seconds);
LW_API double lw_time(lw_scene scene);
// A component has one alarm, so this replaces any that is set.
LW_API bool lw_set_alarm(lw_scene scene, lw_component component, double seconds);
LW_API bool lw_cancel_alarm(lw_scene scene, lw_component component);

// Subscriptions -----------------------------------------------------------------------------------

// For each later emission of that output, as `LW_ANY`.
LW_API lw_subscription lw_connect(lw_scene scene, lw_component component, const char* output,
                                  lw_callback callback, void* user);
LW_API lw_subscription lw_on_spawn(lw_scene scene, lw_callback callback, void* user);
// The component is no longer alive, but still has its name and its object.
LW_API lw_subscription lw_on_destroy(lw_scene scene, lw_callback callback, void* user);
// As a tick ends, if an `autosave` has asked. The value is its label. This callback may save.
LW_API lw_subscription lw_on_checkpoint(lw_scene scene, lw_callback callback, void* user);

typedef struct lw_diagnostic {
    bool is_error;     // Or else it is a warning.
    const char* code;  // Such as "LW0301".
    const char* message;
    const char* hint;      // How to mend it, or "".
    const char* file;      // "" if no file is at fault.
    size_t line;           // From 1, or 0 for the whole file.
    size_t column;         // From 1, in code points.
    const char* rendered;  // All of it, with the line and a caret, as a compiler would print it.
} lw_diagnostic;

// A scene never prints, so subscribe to this first.
LW_API lw_subscription lw_on_diagnostic(
    lw_scene scene, void (*callback)(const lw_diagnostic* diagnostic, void* user), void* user);

LW_API bool lw_disconnect(lw_scene scene, lw_subscription subscription);

// Saves and snapshots. One that fails changes nothing. --------------------------------------------

// All that decides the future, as text that is the same on every machine.
LW_API const char* lw_save(lw_scene scene);
// Loads and unloads levels to match, and delivers nothing.
LW_API bool lw_restore(lw_scene scene, const char* save);
// The file is replaced whole or not at all.
LW_API bool lw_save_file(lw_scene scene, const char* path);
LW_API bool lw_restore_file(lw_scene scene, const char* path);

// Room for a moment of this scene, for rollback. It is far quicker than a save.
LW_API lw_snapshot lw_create_snapshot(lw_scene scene);
LW_API bool lw_free_snapshot(lw_scene scene, lw_snapshot snapshot);
LW_API bool lw_take_snapshot(lw_scene scene, lw_snapshot snapshot);
LW_API bool lw_roll_back(lw_scene scene, lw_snapshot snapshot);

// For finding desyncs: scenes that will play alike have the same. It is 0 on failure.
LW_API uint64_t lw_checksum(lw_scene scene);

#ifdef __cplusplus
}
#endif

#endif
