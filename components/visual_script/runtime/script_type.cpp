#include "instance.hpp"

namespace lw::vscript {
namespace {

/// What a file compiles to. Few are ever debugged.
struct Programs {
    std::shared_ptr<const Program> plain;
    std::shared_ptr<const Program> debug;
};

class InstanceMaker {
public:
    InstanceMaker(std::shared_ptr<Instances> all, stock::VisualScriptOptions options)
        : all_(std::move(all)), options_(options) {}

    Instance operator()(const Properties& given) {
        if (engine_ == nullptr) engine_ = std::make_shared<Engine>(options_.step_limit);
        const auto read = [&](const DataFile& file, std::vector<Diagnostic>& diagnostics) {
            std::shared_ptr<const Graph> graph = read_graph(file, diagnostics);
            return std::make_shared<Programs>(
                Programs{graph ? Program::build(engine_, graph, false, diagnostics) : nullptr, {}});
        };
        const auto file = given.file("file", read);
        if (!file) return {*all_, given, nullptr};
        auto& [plain, debug] = **file;
        const bool is_asked_for = given.get<bool>("debug");
        if (!is_asked_for && !options_.debug) return {*all_, given, plain};
        std::vector<Diagnostic> errors;
        if (debug == nullptr) debug = Program::build(engine_, plain->graph, true, errors);
        if (debug == nullptr && !is_asked_for) return {*all_, given, plain};
        if (debug == nullptr) given.refuse("debug", errors.back().message);
        return {*all_, given, debug};
    }

private:
    std::shared_ptr<Instances> all_;
    stock::VisualScriptOptions options_;
    std::shared_ptr<Engine> engine_;  ///< Only a scene that has a script pays for it.
};

}  // namespace
}  // namespace lw::vscript

void lw::stock::define_visual_script(Scene& scene, VisualScriptOptions options) {
    using vscript::Instance;
    const auto all = std::make_shared<vscript::Instances>(
        vscript::Instances{scene, kit::Workload(scene, options.step_limit)});
    auto type = scene.define<Instance>("visual_script", vscript::InstanceMaker(all, options));
    type.replayable()
        .describe("Runs a node graph. Each custom event is an input, and each fired one an event.")
        .required_property<std::string>("file", "The graph, as a .vscript file.")
        .property<Component>("owner", {}, "What GetSelf gives. The script rests while it is away.")
        .property<bool>("debug", false, "Whether each node shows in the scene's trace.")
        .input("key_down", &Instance::press, "The key's name.")
        .input("key_up", &Instance::release, "The key's name.")
        .input("damaged", &Instance::take_damage, "OnDamaged, with the amount.")
        .added_inputs(&Instance::take_event)
        .on_settled(&Instance::settle)
        .on_alarm(&Instance::wake)
        .on_save(&Instance::save)
        .on_restore(&Instance::restore);
    for (const auto& [input, method] : {std::pair("trigger_enter", "OnTriggerEnter"),
                                        {"trigger_exit", "OnTriggerExit"},
                                        {"collision", "OnCollision"}}) {
        // A plain pulse is a meeting with nobody in particular.
        const auto meet = [&scene, hook = method](Instance& instance, Payload other) {
            instance.meet(hook, scene.find_id(other));
        };
        type.input(input, meet, std::string(method) + ", with the entity in the payload.");
    }
    type.event<std::string>("print", "The text of PrintMessage.");
    type.event<std::string>("sound", "The name in PlaySound.");
    type.event<std::string>("animation", "The name in PlayAnimation.");
    all->spawns = scene.on_spawn([instances = all.get(), type](Component made) {
        if (instances->scene.instance_of(made)) ++instances->parts_made;
        for (const Component script : instances->by_owner.of(made)) {
            if (Instance* instance = instances->scene.object(script, type)) instance->resume();
        }
    });
}
