#include "engine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <list>

namespace lw::vscript {
namespace {

constexpr asPWORD deepest_calls = 512;

void note_complaint(const asSMessageInfo* message, std::string* complaint) {
    if (message->type == asMSGTYPE_ERROR && complaint->empty()) *complaint = message->message;
}

void count_step(asIScriptContext* context, void* /*nothing*/) {
    const auto* call = static_cast<Call*>(context->GetUserData());
    if (call != nullptr && --call->steps_left < 0) context->Abort();
}

struct ArgumentSetter {
    asIScriptContext& context;
    asUINT place;
    std::list<Text>& texts;  ///< They are passed by reference.

    void operator()(std::monostate /*none*/) const {}
    void operator()(bool truth) const { context.SetArgByte(place, truth ? 1 : 0); }
    void operator()(std::int32_t integer) const { context.SetArgDWord(place, integer); }
    void operator()(float number) const { context.SetArgFloat(place, number); }
    void operator()(Vector3 vector) const { context.SetArgObject(place, &vector); }
    void operator()(const std::string& text) const {
        context.SetArgAddress(place, &texts.emplace_back(text));
    }
};

/// Where the call is, and then the loops and calls that it is inside, from the innermost.
std::vector<const Node*> way_back(const Call& call, std::size_t most) {
    const std::vector<Line>& lines = call.program.compiled.lines;
    std::vector<const Node*> nodes;
    for (asUINT level = 0; level < call.context.GetCallstackSize(); ++level) {
        std::size_t at = std::max(call.context.GetLineNumber(level), 1) - 1;
        if (lines.at(at).node != nullptr) nodes.push_back(lines[at].node);
        for (std::size_t indent = lines[at].indent; indent > 2 && nodes.size() < most;) {
            if (lines[--at].indent >= indent) continue;
            indent = lines[at].indent;
            if (lines[at].text.starts_with("for (")) nodes.push_back(lines[at].node);
        }
        if (nodes.size() >= most) break;
    }
    return nodes;
}

Diagnostic why_stopped(const Call& call, std::uint32_t most_steps) {
    const Graph& graph = *call.program.graph;
    const bool is_endless = call.context.GetState() != asEXECUTION_EXCEPTION;
    std::vector<const Node*> nodes = way_back(call, 6);
    const auto is_loop = [](const Node* node) { return node->type->form == Form::loop; };
    const auto loop = std::ranges::find_if(nodes, is_loop);
    if (is_endless && loop != nodes.end()) nodes.erase(nodes.begin(), loop);
    nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());

    std::string reason = is_endless ? fmt::format("it has taken the limit of {} steps in one call",
                                                  fmt::group_digits(most_steps))
                                    : call.context.GetExceptionString();
    if (reason == "Stack overflow") {
        reason =
            fmt::format("its functions call each other deeper than the limit of {}", deepest_calls);
    }
    std::string hint = is_endless ? "do less, or spread the work over ticks" : "";
    if (is_endless && call.program.compiled.is_debug)
        hint += "; with `debug`, each node takes steps";
    Diagnostic error =
        kit::diagnostic_at(kit::stopped, graph.file, nodes.empty() ? kit::Spot() : nodes[0]->spot,
                           fmt::format("the script was stopped{}: {}",
                                       nodes.empty() ? "" : " at " + nodes[0]->title(), reason),
                           hint);
    for (std::size_t at = 1; at < nodes.size(); ++at) {
        error.notes.push_back(
            {"inside " + nodes[at]->title(), graph.file.place(nodes[at]->spot.offset)});
    }
    return error;
}

asIScriptEngine* make_engine(asIStringFactory& text_constants) {
    // AngelScript asks for this before there are engines on several threads.
    [[maybe_unused]] static const int once = asPrepareMultithread();
    clean_up_with_thread();
    asIScriptEngine* engine = asCreateScriptEngine();
    engine->SetEngineProperty(asEP_MAX_CALL_STACK_SIZE, deepest_calls);
    engine->SetEngineProperty(asEP_PROPERTY_ACCESSOR_MODE, 0);
    register_types(*engine, text_constants);
    register_host_functions(*engine);
    return engine;
}

}  // namespace

void clean_up_with_thread() {
    struct Cleanup {
        Cleanup() = default;
        Cleanup(const Cleanup&) = delete;
        Cleanup& operator=(const Cleanup&) = delete;
        ~Cleanup() { asThreadCleanup(); }
    };
    // Code must not pass the definition again once it has been destroyed, and a global or
    // thread-local scene may end after that.
    thread_local bool is_registered = false;
    if (std::exchange(is_registered, true)) return;
    thread_local const Cleanup cleanup;
}

Call* Call::current() {
    const asIScriptContext* context = asGetActiveContext();
    return context != nullptr ? static_cast<Call*>(context->GetUserData()) : nullptr;
}

const Node& Call::node() const { return *way_back(*this, 1).at(0); }

Engine::Engine(std::uint32_t most_steps)
    : text_constants_(make_text_constants()),
      engine_(make_engine(*text_constants_)),
      most_steps_(most_steps) {}

Engine::~Engine() {
    for (const asIScriptContext* context : contexts_) context->Release();
    engine_->ShutDownAndRelease();
    // The thread may have cleaned up already, if the scene is global or thread-local.
    asThreadCleanup();
}

asIScriptModule* Engine::build(const std::string& source, std::string& complaint) {
    clean_up_with_thread();
    asIScriptModule* module =
        engine_->GetModule(std::to_string(++modules_).c_str(), asGM_ALWAYS_CREATE);
    engine_->SetMessageCallback(asFUNCTION(note_complaint), &complaint, asCALL_CDECL);
    // Its optimiser's time grows with the square of a method's length.
    engine_->SetEngineProperty(asEP_OPTIMIZE_BYTECODE, source.size() < 50'000 ? 1 : 0);
    module->AddScriptSection("graph", source.data(), source.size());
    const bool is_built = module->Build() >= 0;
    engine_->ClearMessageCallback();
    if (is_built) return module;
    module->Discard();
    return nullptr;
}

asIScriptContext& Engine::enter(asIScriptFunction& function) {
    clean_up_with_thread();
    if (depth_ == contexts_.size()) {
        contexts_.push_back(engine_->CreateContext());
        contexts_.back()->SetLineCallback(asFUNCTION(count_step), nullptr, asCALL_CDECL);
    }
    if (depth_ == 0) steps_left_ = most_steps_;
    asIScriptContext& context = *contexts_[depth_++];
    context.Prepare(&function);
    return context;
}

void Engine::leave(asIScriptContext& context) {
    context.SetUserData(nullptr);
    context.Unprepare();
    --depth_;
}

asIScriptObject* Engine::construct(asITypeInfo& type) {
    asIScriptContext& context = enter(*type.GetFactoryByIndex(0));
    context.Execute();
    auto* object = static_cast<asIScriptObject*>(context.GetReturnObject());
    object->AddRef();
    leave(context);
    return object;
}

Engine::Outcome Engine::run(Instance& instance, const Program& program, asIScriptObject& object,
                            asIScriptFunction& method,
                            std::span<const VisualScript::Value> arguments) {
    asIScriptContext& context = enter(method);
    context.SetObject(&object);
    std::list<Text> texts;
    for (asUINT at = 0; at < arguments.size(); ++at)
        std::visit(ArgumentSetter{context, at, texts}, arguments[at]);
    Call call{instance, program, context, steps_left_};
    context.SetUserData(&call);
    const std::int64_t steps_before = steps_left_;
    Outcome outcome;
    if (context.Execute() != asEXECUTION_FINISHED) outcome.error = why_stopped(call, most_steps_);
    outcome.steps = static_cast<std::uint64_t>(steps_before - steps_left_);
    leave(context);
    return outcome;
}

std::shared_ptr<const Program> Program::build(std::shared_ptr<Engine> engine,
                                              std::shared_ptr<const Graph> graph, bool debug,
                                              std::vector<Diagnostic>& diagnostics) {
    std::optional<Compiled> compiled = compile(*graph, debug, diagnostics);
    if (!compiled) return nullptr;
    std::string complaint;
    const asIScriptModule* module = engine->build(compiled->text(), complaint);
    if (module == nullptr) {
        diagnostics.push_back(kit::diagnostic_at(kit::bad_file, graph->file, {},
                                                 "AngelScript refuses this graph: " + complaint));
        return nullptr;
    }
    auto program = std::make_shared<Program>();
    program->engine = std::move(engine);
    program->graph = std::move(graph);
    program->compiled = *std::move(compiled);
    program->type = module->GetTypeInfoByName(program->compiled.class_name.c_str());
    program->update = program->method("Update");
    for (const Body& body : program->graph->bodies) {
        for (const Node& node : body.nodes) {
            if (node.type->name == "FireEvent") program->fired_events.insert(node.property());
        }
    }
    return program;
}

const Node* Program::main_node_of(const asIScriptFunction& function) const {
    const std::string head = fmt::format("void {}(", function.GetName());
    const auto is_head = [&](const Line& line) { return line.text.starts_with(head); };
    const auto first = std::ranges::find_if(compiled.lines, is_head);
    if (first == compiled.lines.end()) return nullptr;
    const Node* found = nullptr;
    for (auto line = first + 1; line != compiled.lines.end(); ++line) {
        if (!line->text.empty() && line->indent <= first->indent) break;
        if (line->text.starts_with("for (")) return line->node;
        if (found == nullptr) found = line->node;
    }
    return found;
}

Program::~Program() {
    clean_up_with_thread();
    if (type != nullptr) type->GetModule()->Discard();
}

}  // namespace lw::vscript
