#pragma once

#include <levelwire/scene.hpp>

#include "files.hpp"
#include "registry.hpp"
#include "router.hpp"
#include "signals.hpp"

namespace lw::detail {

/// The parts of a scene, and the life of a component from its removal to its end.
class SceneCore {
public:
    explicit SceneCore(Options given);
    SceneCore(const SceneCore&) = delete;
    SceneCore& operator=(const SceneCore&) = delete;
    ~SceneCore() = default;

    /// Destroys the objects, while the scene that their destructors may call is still whole.
    void close();

    void destroy(ComponentRecord& record);

    /// As `destroy`, for a component that subscribers have never heard of.
    void discard(ComponentRecord& record);

    /// A fault in how engine code uses the scene.
    void report_misuse(std::string message);
    void report_if_foreign_output(Component component);

    /// Turns what the callback throws into a diagnostic, so that later subscribers are still
    /// called.
    template <class Argument>
    std::function<void(Argument)> guard_subscriber(std::function<void(Argument)> callback) {
        return [this, callback = std::move(callback)](Argument argument) {
            try {
                callback(argument);
            } catch (...) {
                router.courier().report(code::engine_threw,
                                        "a subscriber failed: " + current_exception_text());
            }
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

    Signal<const Diagnostic&> diagnostics;
    Signal<Component> removals;

private:
    void tidy();

    std::vector<ComponentRecord*> removed_;
};

}  // namespace lw::detail
