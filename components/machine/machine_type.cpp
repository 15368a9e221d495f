#include "machine.hpp"

namespace lw::stock {
namespace {

using machine::Machine;

std::shared_ptr<const machine::Graph> graph_for(const machine::Machines& all,
                                                const Properties& given) {
    if (given.get<std::string>("file").empty()) {
        std::optional<std::string> initial;
        if (given.has("initial")) initial = given.get<std::string>("initial");
        std::string fault;
        auto graph = machine::read_inline_rules(given.get<std::string>("rules"), initial, fault);
        if (graph == nullptr) given.refuse("rules", fault);
        return graph;
    }
    const auto read = [&](const DataFile& file, std::vector<Diagnostic>& found) {
        return machine::read_graph(file, all.options, found);
    };
    return given.file("file", read).value_or(nullptr);
}

}  // namespace

void define_machine(Scene& scene, MachineOptions options) {
    const auto all =
        std::make_shared<machine::Machines>(machine::Machines{scene, std::move(options)});
    auto type = scene.define<Machine>("machine", [all](const Properties& given) {
        return Machine(*all, given, graph_for(*all, given));
    });
    type.plain()
        .replayable()
        .describe(
            "Is in one state at a time, and emits `entered` for each transition. Each variable of "
            "a graph is an input and a state.")
        .property<std::string>("initial", "",
                               "The first state; if left out, the first that a rule starts from.")
        .property<std::string>("rules", "", "`from event to; ...`, where `*` matches anything.")
        .property<std::string>("file", "",
                               "Or a graph. Further properties are its variables' first values.")
        .property<Component>("owner", {}, "What a graph's actions mean when they name nothing.")
        .input("event", &Machine::take_event,
               "Follows the first rule or transition that matches, if any.")
        .added_inputs(&Machine::set_variable)
        .on_settled(&Machine::settle)
        .on_alarm(&Machine::wake)
        .on_save(&Machine::save)
        .on_restore(&Machine::restore)
        .on_roll_back(&Machine::roll_back);
    all->state = type.state<std::string>("state", std::nullopt, "The state that it is in.");
    all->running = type.state<bool>(
        "running", true, "False once its graph has broken, and while its owner is away.");
    all->log = type.event<std::string>("log", "The message of a Log action.");
    all->spawned = type.event<Component>("spawned", "What a Spawn Scene action has made.");
    all->removals = scene.on_destroy([machines = all.get(), type](Component gone) {
        for (const Component owned : machines->by_owner.of(gone)) {
            if (Machine* orphan = machines->scene.object(owned, type)) orphan->is_running();
        }
    });
    all->spawns = scene.on_spawn([machines = all.get(), type](Component made) {
        if (machines->scene.is_streaming(made)) {
            if (Machine* returned = machines->scene.object(made, type)) returned->come_back();
        }
        for (const kit::Dependents* list : {&machines->by_owner, &machines->by_object}) {
            for (const Component dependent : list->of(made)) {
                if (Machine* waiting = machines->scene.object(dependent, type)) waiting->meet(made);
            }
        }
    });
}

}  // namespace lw::stock
