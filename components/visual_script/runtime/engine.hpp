#pragma once

#include <angelscript.h>

#include <functional>
#include <set>

#include "text.hpp"
#include "visual_script/compiler/compiler.hpp"

namespace lw::vscript {

#ifdef AS_USE_NAMESPACE
using namespace AngelScript;
#endif

using Vector3 = std::array<float, 3>;

class Instance;
class Program;

/// One method of one instance, while it runs.
struct Call {
    Instance& instance;
    const Program& program;
    asIScriptContext& context;
    std::int64_t& steps_left;

    /// The one that a host function is called from. Null in a constructor.
    static Call* current();

    /// Where it is.
    [[nodiscard]] const Node& node() const;
    /// For work that takes longer than a statement.
    void charge(std::size_t steps) const { steps_left -= static_cast<std::int64_t>(steps); }
};

/// AngelScript with the host's functions and nothing else, so that a script reaches no files.
class Engine {
public:
    explicit Engine(std::uint32_t most_steps);
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    ~Engine();

    /// Null, with AngelScript's words in `complaint`, if it does not compile.
    asIScriptModule* build(const std::string& source, std::string& complaint);
    /// The caller owns it.
    asIScriptObject* construct(asITypeInfo& type);

    struct Outcome {
        std::uint64_t steps = 0;
        std::optional<Diagnostic> error = {};  ///< If it had to be stopped.
    };
    Outcome run(Instance& instance, const Program& program, asIScriptObject& object,
                asIScriptFunction& method, std::span<const VisualScript::Value> arguments);

private:
    asIScriptContext& enter(asIScriptFunction& function);
    void leave(asIScriptContext& context);

    /// This is not a static, since a global scene would outlive that.
    std::shared_ptr<asIStringFactory> text_constants_;
    asIScriptEngine* engine_;
    std::vector<asIScriptContext*> contexts_;  ///< One for each call inside another.
    std::size_t depth_ = 0;
    std::uint64_t modules_ = 0;
    std::uint32_t most_steps_;
    std::int64_t steps_left_ = 0;
};

/// A graph that is ready to run, for all the components that name its file.
class Program {
public:
    /// Null if it has errors.
    static std::shared_ptr<const Program> build(std::shared_ptr<Engine> engine,
                                                std::shared_ptr<const Graph> graph, bool debug,
                                                std::vector<Diagnostic>& diagnostics);
    Program() = default;
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program();

    /// Null if the graph has no such event.
    [[nodiscard]] asIScriptFunction* method(const char* name) const {
        return type->GetMethodByName(name);
    }
    /// The node to blame for a method's work: its first loop, or else its first statement. Null if
    /// it is empty.
    [[nodiscard]] const Node* main_node_of(const asIScriptFunction& function) const;

    std::shared_ptr<Engine> engine;
    std::shared_ptr<const Graph> graph;
    Compiled compiled;
    asITypeInfo* type = nullptr;
    asIScriptFunction* update = nullptr;
    std::set<std::string_view> fired_events;
};

/// AngelScript keeps some memory for each thread that calls it. Call this before it, so that the
/// thread frees that as it ends.
void clean_up_with_thread();

// These give the engine what scripts know of. `text_constants` must outlive it.
std::shared_ptr<asIStringFactory> make_text_constants();
void register_types(asIScriptEngine& engine, asIStringFactory& text_constants);
void register_host_functions(asIScriptEngine& engine);

}  // namespace lw::vscript
