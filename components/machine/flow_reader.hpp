#pragma once

#include "graph.hpp"
#include "kit/element.hpp"
#include "kit/setting.hpp"

namespace lw::machine {

/// What an action is made from.
struct ActionSource {
    kit::Element values;
    const Graph& graph;  ///< With its variables.
    std::vector<kit::Mention>& mentions;

    /// The element's text, which is noted as a name unless it is empty.
    [[nodiscard]] std::string mention(kit::Mention::Kind kind, const kit::Element& name,
                                      std::string channel = {}) const;

    /// The variable that the element names, which is no text; `none` if it names none.
    [[nodiscard]] std::size_t numeric_variable(const kit::Element& name) const;
    [[nodiscard]] std::size_t variable(const kit::Element& name) const;
};

struct ActionType {
    std::string_view name;
    std::unique_ptr<const Action> (*make)(const ActionSource&);
    std::string_view category;
    std::string_view help;
    std::vector<kit::Setting> settings;  ///< The keys of its `values`.
    std::vector<std::string_view> pins = {"done"};
};

template <class Made>
std::unique_ptr<const Action> make_action(const ActionSource& source) {
    return std::make_unique<const Made>(source);
}

std::vector<ActionType> property_actions();
std::vector<ActionType> scene_actions();
/// Both kinds.
const std::vector<ActionType>& action_types();
std::unique_ptr<const Action> make_engine_action(const ActionSource& source,
                                                 const std::string& type,
                                                 const stock::MachineAction& action);

/// Gives the state its steps, in the order in which they are first reached. False if the flow can
/// never finish.
bool read_flow(const kit::Element& node, const stock::MachineOptions& options, Graph& graph,
               State& state);

}  // namespace lw::machine
