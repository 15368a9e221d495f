#include "host.hpp"

#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <utility>

#include "thread_texts.hpp"
#include "values.hpp"

namespace lw::c {
namespace {

constexpr std::size_t most_scenes = 4096;

/// A handle is a serial number that is never used again, above the number of its slot. So a stale
/// one is told with no lock.
struct Slot {
    std::atomic<std::uint64_t> handle;
    Host* host;
};

std::array<Slot, most_scenes> slots;
std::mutex slots_mutex;
std::atomic<std::uint64_t> serials;

}  // namespace

Host::Host(lw_scene its_handle, Options options)
    : handle(its_handle),
      scene(std::move(options)),
      diagnostics_(scene.on_diagnostic([this](const Diagnostic& found) {
          if (found.severity != Diagnostic::Severity::error) return;
          ++errors;
          last_error = render(found);
      })),
      // An attached object has no factory to learn its component from. This is the first to be
      // told.
      spawns_(scene.on_spawn([this](Component made) {
          if (const DefinedType* type = std::exchange(attaching_, nullptr))
              scene.object(made, type->type)->self = made;
      })) {}

Component Host::attach(const DefinedType& type, std::string_view name, void* object) {
    attaching_ = &type;
    const Component made = scene.attach(type.type, {object}, name);
    attaching_ = nullptr;
    return made;
}

std::uint64_t Host::tagged(std::size_t index) const {
    return handle.bits / most_scenes << 32 | index;
}

std::size_t Host::index_in(std::uint64_t bits, std::size_t count, const char* what) const {
    const std::uint64_t index = bits - tagged(0);
    if (index >= count)
        throw std::invalid_argument(std::string("this is no ") + what + " of this scene");
    return static_cast<std::size_t>(index);
}

DefinedType& Host::type(lw_type type) { return types_[index_in(type.bits, types_.size(), "type")]; }

DeclaredOutput Host::output(lw_output output) const {
    return outputs_[index_in(output.bits, outputs_.size(), "output")];
}

Snapshot& Host::snapshot(lw_snapshot snapshot) {
    const auto found = snapshots.find(snapshot.bits);
    if (found == snapshots.end()) throw std::invalid_argument("this is no snapshot of this scene");
    return found->second;
}

Component Host::living(lw_component component) const {
    const Component found = from_c(component);
    // One that is being made is not alive yet, but may emit its first states.
    const bool is_being_made =
        frame != nullptr && frame->properties != nullptr && frame->properties->self() == found;
    if (!is_being_made && !scene.is_alive(found))
        throw std::invalid_argument("this is no component of this scene, or it has gone");
    return found;
}

lw_type Host::add(Type<Held> type) {
    types_.push_back({type});
    return {tagged(types_.size() - 1)};
}

lw_output Host::add(DeclaredOutput output) {
    outputs_.push_back(output);
    return {tagged(outputs_.size() - 1)};
}

lw_subscription Host::add(Connection connection) {
    return {subscriptions.emplace(++serials, std::move(connection)).first->first};
}

lw_snapshot Host::add_snapshot() { return {snapshots.try_emplace(++serials).first->first}; }

void* Host::call(Hook hook, Held held, const char* channel, lw_value value, Frame inner) {
    lw_call call{handle, to_c(held.self), held.object, channel, value, hook.user};
    Frame* const outer = std::exchange(frame, &inner);
    try {
        hook.callback(&call);
    } catch (...) {
        // It may be written in C++.
        frame = outer;
        throw;
    }
    frame = outer;
    if (inner.failure) throw std::runtime_error(*inner.failure);
    return call.object;
}

void Visit::fail(const char* reason) const {
    throw std::runtime_error(host.errors != errors_before_ ? host.last_error : reason);
}

lw_scene create_host(Options options) {
    const std::scoped_lock lock(slots_mutex);
    for (std::size_t at = 0; at < most_scenes; ++at) {
        if (slots[at].host != nullptr) continue;
        const lw_scene handle{++serials * most_scenes + at};
        slots[at].host = std::make_unique<Host>(handle, std::move(options)).release();
        slots[at].handle = handle.bits;
        return handle;
    }
    throw std::length_error("there are 4,096 scenes already");
}

void free_host(lw_scene scene) {
    Host& host = host_of(scene);
    if (host.calls_under_way != 0) throw std::logic_error("a callback cannot free its own scene");
    Slot& slot = slots[scene.bits % most_scenes];
    // To the hooks that its end calls, it is stale already.
    slot.handle = 0;
    std::default_delete<Host>()(&host);
    const std::scoped_lock lock(slots_mutex);
    slot.host = nullptr;
}

Host& host_of(lw_scene scene) {
    const Slot& slot = slots[scene.bits % most_scenes];
    if (scene.bits == 0 || slot.handle != scene.bits)
        throw std::invalid_argument("this is no scene, or it has been freed");
    return *slot.host;
}

void note_exception() noexcept {
    try {
        try {
            throw;
        } catch (const std::exception& exception) {
            thread_texts().last_error = exception.what();
        }
    } catch (...) {
        // This fits into the string itself, so it needs no memory.
        thread_texts().last_error = "it has failed";
    }
}

void give(std::optional<Payload> payload, lw_kind kind, const Visit& in, lw_value* value) {
    std::string room;
    const std::optional<lw_value> read =
        payload ? read_as(kind, *payload, in.host.scene, room) : std::nullopt;
    if (!read) throw std::invalid_argument(payload ? "it is of another kind" : "it is not there");
    *required(value, "value") = *read;
    if (read->text != nullptr) value->text = returned(std::move(room));
}

const char* returned(std::string text) {
    return (thread_texts().returned = std::move(text)).c_str();
}

}  // namespace lw::c

const char* lw_last_error() { return lw::c::thread_texts().last_error.c_str(); }
