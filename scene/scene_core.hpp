#pragma once

#include <unordered_map>

#include <levelwire/scene.hpp>

#include "files.hpp"
#include "mailbox.hpp"
#include "registry.hpp"
#include "router.hpp"
#include "signals.hpp"

namespace lw::detail {

/// The parts of a scene, and what needs several of them.
class SceneCore {
public:
    explicit SceneCore(Options given);
    SceneCore(const SceneCore&) = delete;
    SceneCore& operator=(const SceneCore&) = delete;
    ~SceneCore() = default;

    /// Destroys the objects, while the scene that their destructors may call is still whole.
    void close();

    void tick(Nanoseconds duration);
    void add_observer(Observer& observer);

    /// Tells the subscribers of a new component, once.
    void announce(ComponentRecord& record) const;
    void destroy(ComponentRecord& record);
    /// As `destroy`, for a component that subscribers have never heard of.
    void discard(ComponentRecord& record);

    // Diagnostics reach the subscribers as the outermost call ends.
    void publish(const std::vector<Diagnostic>& found);
    void report_at_cause(Code code, std::string message);
    void report_misuse(std::string message) { report_at_cause(code::misuse, std::move(message)); }
    void report_if_foreign_output(Seat seat);

    /// Calls engine code, and turns what it throws into a diagnostic.
    void guarded(std::string_view what, const auto& call) {
        try {
            call();
        } catch (...) {
            report_at_cause(code::engine_threw,
                            std::string(what) + " failed: " + current_exception_text());
        }
    }

    template <class... Arguments>
    std::function<void(Arguments...)> guard_subscriber(Callback<void(Arguments...)> callback) {
        return [this, callback = std::move(callback)](Arguments... arguments) {
            guarded("a subscriber", [&] { callback(arguments...); });
        };
    }

    // In order of need: values hold text of the pool, and the router points into the registry.
    const Options options;
    TextPool texts;
    Report report;
    Files files;
    Types types;
    Registry registry;
    Router router;
    Mailbox mailbox;
    bool is_closed = false;
    std::unordered_map<LevelId, std::vector<Component>> levels;

    Signal<const Diagnostic&> diagnostics;
    Signal<Component> spawns;
    Signal<Component> removals;

private:
    void tidy(std::size_t round);

    std::vector<ComponentRecord*> removed_;
};

}  // namespace lw::detail
