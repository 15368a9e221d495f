#include <algorithm>
#include <iterator>
#include <sstream>
#include <vector>

#include <levelwire/spelling.hpp>
#include <levelwire/stock.hpp>

namespace lw::stock {
namespace {

constexpr std::string_view anything = "*";

struct Rule {
    std::string from;
    std::string event;
    std::string to;
};

/// The scene's state is the only copy of where it is.
struct Machine {
    Component self;
    std::vector<Rule> rules;
};

std::vector<Rule> read_rules(const Properties& given) {
    std::vector<Rule> rules;
    std::istringstream text(given.get<std::string>("rules"));
    for (std::string rule; std::getline(text, rule, ';');) {
        std::istringstream stream(rule);
        const std::vector words(std::istream_iterator<std::string>(stream), {});
        if (words.empty()) continue;
        const std::string which = "rule " + std::to_string(rules.size() + 1);
        if (words.size() != 3) {
            given.refuse("rules", which + ", which starts with " + spell_text(words[0]) +
                                      ", must be three words and then `;`: from event to");
            break;
        }
        if (words[2] == anything)
            given.refuse("rules", which + " must name the state that it leads to");
        rules.push_back({words[0], words[1], words[2]});
    }
    return rules;
}

const Rule* first_match(const Machine& machine, Payload state, std::string_view event) {
    const auto found =
        std::find_if(machine.rules.begin(), machine.rules.end(), [&](const Rule& rule) {
            return (state == rule.from || rule.from == anything) &&
                   (rule.event == event || rule.event == anything);
        });
    return found == machine.rules.end() ? nullptr : &*found;
}

}  // namespace

void define_machine(Scene& scene) {
    auto type =
        scene.define<Machine>("machine").replayable().describe("Is in one state at a time.");
    const auto state = type.state<std::string>("state", std::nullopt, "The state that it is in.");

    const auto make = [&scene, state](const Properties& given) {
        Machine machine{given.self(), read_rules(given)};
        auto initial = given.get<std::string>("initial");
        const auto named = std::find_if(machine.rules.begin(), machine.rules.end(),
                                        [](const Rule& rule) { return rule.from != anything; });
        if (!given.has("initial") && named != machine.rules.end()) initial = named->from;
        scene.emit(machine.self, state, initial);
        return machine;
    };
    const auto take = [&scene, state](const Machine& machine, std::string_view event) {
        const Payload now = scene.state(machine.self, "state").value_or(Payload());
        if (const Rule* rule = first_match(machine, now, event))
            scene.emit(machine.self, state, rule->to);
    };
    type.factory(make)
        .property<std::string>("initial", "",
                               "The first state; if left out, the first that a rule starts from.")
        .property<std::string>("rules", "", "`from event to; ...`, where `*` matches anything.")
        .input("event", take, "Follows the first rule that matches, if any.");
}

}  // namespace lw::stock
