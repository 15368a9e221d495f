// From `rules="from event to; ..."` to a graph with no flows.

#include <iterator>
#include <sstream>

#include <levelwire/spelling.hpp>

#include "graph.hpp"

namespace lw::machine {

std::shared_ptr<const Graph> read_inline_rules(const std::string& rules,
                                               std::optional<std::string> initial,
                                               std::string& fault) {
    constexpr std::string_view anything = "*";
    Graph graph;
    std::map<std::string, std::size_t> numbers;
    const auto state_called = [&](const std::string& name) {
        const auto [found, is_new] = numbers.try_emplace(name, graph.states.size());
        if (is_new) graph.states.push_back({name});
        return found->second;
    };

    std::istringstream text(rules);
    std::size_t count = 0;
    for (std::string rule; std::getline(text, rule, ';');) {
        std::istringstream stream(rule);
        const std::vector words(std::istream_iterator<std::string>(stream), {});
        if (words.empty()) continue;
        const std::string which = "rule " + std::to_string(++count);
        if (words.size() != 3) {
            fault = which + ", which starts with " + spell_text(words[0]) +
                    ", must be three words and then `;`: from event to";
            return nullptr;
        }
        if (words[2] == anything) {
            fault = which + " must name the state that it leads to";
            return nullptr;
        }
        const Transition transition{words[1] == anything ? std::nullopt : std::optional(words[1]),
                                    state_called(words[2]), count};
        if (words[0] == anything) {
            graph.from_anywhere.push_back(transition);
            continue;
        }
        const std::size_t from = state_called(words[0]);
        graph.states[from].transitions.push_back(transition);
        if (!initial) initial = words[0];
    }
    graph.tracks.push_back({"start", state_called(initial.value_or(""))});
    return std::make_shared<const Graph>(std::move(graph));
}

}  // namespace lw::machine
