#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <type_traits>

#include <levelwire/levelwire.h>
#include <levelwire/scene.hpp>

#include "values.hpp"

namespace lw::c {

/// What a component of a C type keeps.
struct Held {
    void* object = nullptr;
    Component self = {};
};

struct Hook {
    lw_callback callback = nullptr;
    void* user = nullptr;
};

struct DefinedType {
    Type<Held> type;
    Hook make = {};
    std::set<std::string, std::less<>> has_fallback = {};  ///< Of its properties.
};

/// The callback that is running, with what only it may use.
struct Frame {
    const Properties* properties = nullptr;
    const DefinedType* type = nullptr;
    SavedData* to_save = nullptr;
    const SavedData* to_restore = nullptr;
    std::optional<std::string> failure = {};
};

/// A scene, and all that its C handles stand for.
class Host {
public:
    Host(lw_scene its_handle, Options options);

    /// They throw if the handle is stale, or is another scene's.
    DefinedType& type(lw_type type);
    [[nodiscard]] DeclaredOutput output(lw_output output) const;
    Snapshot& snapshot(lw_snapshot snapshot);
    [[nodiscard]] Component living(lw_component component) const;

    lw_type add(Type<Held> type);
    lw_output add(DeclaredOutput output);
    lw_subscription add(Connection connection);
    lw_snapshot add_snapshot();

    Component attach(const DefinedType& type, std::string_view name, void* object);

    /// Gives the object as the callback has left it. It throws if that has called `lw_fail`.
    void* call(Hook hook, Held held, const char* channel = "", lw_value value = {},
               Frame inner = {});

    const lw_scene handle;
    Frame* frame = nullptr;
    std::size_t calls_under_way = 0;
    /// The errors that the scene has reported, and the last one's text.
    std::size_t errors = 0;
    std::string last_error;
    std::map<std::uint64_t, Connection> subscriptions;
    std::map<std::uint64_t, Snapshot> snapshots;

private:
    /// Its upper half tells it from those of other scenes.
    [[nodiscard]] std::uint64_t tagged(std::size_t index) const;
    [[nodiscard]] std::size_t index_in(std::uint64_t bits, std::size_t count,
                                       const char* what) const;

    std::deque<DefinedType> types_;
    std::deque<DeclaredOutput> outputs_;
    const DefinedType* attaching_ = nullptr;

public:
    /// After the rest, since its end calls hooks.
    Scene scene;

private:
    Connection diagnostics_;
    Connection spawns_;
};

lw_scene create_host(Options options);
void free_host(lw_scene scene);
/// It throws if the handle is stale.
Host& host_of(lw_scene scene);

/// For a `catch (...)`.
void note_exception() noexcept;

/// Runs `work()`. If that throws, the result is zeroed.
template <class Work>
auto guarded(Work work) noexcept -> std::invoke_result_t<Work> {
    try {
        return work();
    } catch (...) {
        note_exception();
        return {};
    }
}

/// Keeps the scene from being freed by a callback, and tells of the errors that it reports.
class Visit {
public:
    explicit Visit(lw_scene scene) : host(host_of(scene)), errors_before_(host.errors) {
        ++host.calls_under_way;
    }
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;
    ~Visit() { --host.calls_under_way; }

    /// Throws unless it has worked, with the scene's own error if there is one.
    void require(bool has_worked,
                 const char* reason = "it has failed; the diagnostics say why") const {
        if (!has_worked) fail(reason);
    }
    [[noreturn]] void fail(const char* reason) const;
    /// For a call whose own result counts, whatever the start-up that it causes reports.
    [[nodiscard]] bool succeeds(bool has_worked) const {
        require(has_worked);
        return true;
    }
    void require_no_error() const { require(host.errors == errors_before_); }

    Host& host;

private:
    std::size_t errors_before_;
};

/// Gives what `work(visit)` does. If that gives nothing: whether it has caused no error.
template <class Work>
auto in_scene(lw_scene scene, Work work) noexcept {
    return guarded([&] {
        const Visit visit(scene);
        if constexpr (std::is_void_v<std::invoke_result_t<Work, const Visit&>>) {
            work(visit);
            visit.require_no_error();
            return true;
        } else {
            return work(visit);
        }
    });
}

/// It throws for null. `what` is the parameter's name.
template <class Pointer>
Pointer required(Pointer pointer, const char* what) {
    if (pointer == nullptr) throw std::invalid_argument(std::string("`") + what + "` is NULL");
    return pointer;
}

inline std::string_view or_empty(const char* text) { return text != nullptr ? text : ""; }

/// Sets `*value`, or throws if the payload is missing or of another kind.
void give(std::optional<Payload> payload, lw_kind kind, const Visit& in, lw_value* value);

/// It lasts until this thread's next.
const char* returned(std::string text);

}  // namespace lw::c
