#include "runner.hpp"

namespace lw::stock {

void define_rules(Scene& scene, RulesOptions options) {
    using rules::Runner;
    const auto all = std::make_shared<rules::Rulesets>(scene, std::move(options));
    const auto make = [all](const Properties& given) {
        return Runner(*all, given, given.file("file", rules::read_book).value_or(nullptr));
    };
    auto type = scene.define<Runner>("rules", make);
    type.replayable()
        .describe(
            "Runs When/If/Then rules. Each fact is an input, and each flag and variable a state "
            "too.")
        .required_property<std::string>("file", "The rules, as JSON.")
        .property<Component>("owner", {}, "Whom a rule is about if neither it nor its event says.")
        .property<Component>("world", {}, "What has the flags and variables, if not this.")
        .input(
            "enable", [](Runner& runner, std::string_view name) { runner.enable(name, true); },
            "The rule of that name.")
        .input(
            "disable", [](Runner& runner, std::string_view name) { runner.enable(name, false); },
            "The rule of that name. Its waiting Delays are called off.")
        .input("cancel", &Runner::cancel, "Calls off the waiting Delays of the rule of that name.")
        .added_inputs(&Runner::receive)
        .on_settled(&Runner::settle)
        .on_alarm(&Runner::wake)
        .on_save(&Runner::save)
        .on_restore(&Runner::restore);
    for (std::size_t kind = 0; kind < rules::triggers.size(); ++kind) {
        const auto& [name, input, takes] = rules::triggers.at(kind);
        if (input.empty()) continue;
        type.input(
            input, [kind](Runner& runner, Payload payload) { runner.trigger(kind, payload); },
            std::string(name) + (takes == rules::Trigger::Takes::entity
                                     ? ", for the entity in the payload."
                                     : ", if `triggerParam` is the payload or empty."));
    }
    for (const rules::ActionType& action : rules::action_types) {
        if (action.verb == rules::Verb::announce || action.verb == rules::Verb::fire) {
            type.event<std::string>(action.channel,
                                    "The parameter of " + std::string(action.name) + '.');
        }
    }
    for (const auto& named : all->options.evaluators) type.evaluator(named.first);
    type.event<Component>("spawned", "What SpawnEntity has made.");
    type.event<std::string>("fired", "The name of a rule that goes into action.");
    all->removals = scene.on_destroy([rulesets = all.get(), type](Component gone) {
        if (!rulesets->scene.is_streaming(gone)) return;
        for (const Component mover : rulesets->by_moved.of(gone)) {
            if (Runner* runner = rulesets->scene.object(mover, type)) runner->see_off(gone);
        }
    });
    all->spawns = scene.on_spawn([rulesets = all.get(), type](Component made) {
        for (const Component mover : rulesets->by_moved.of(made)) {
            if (Runner* runner = rulesets->scene.object(mover, type)) runner->meet(made);
        }
    });
}

}  // namespace lw::stock
