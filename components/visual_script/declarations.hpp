#pragma once

#include <set>

#include "node_types.hpp"

namespace lw::vscript {

using Parameters = std::vector<VisualScript::Parameter>;

struct Signature {
    std::vector<Kind> inputs;
    std::vector<Kind> outputs;
};

/// What the names in a graph's nodes mean. It points into the script, which must stay as it is.
class Declarations {
public:
    /// A function, or a custom event.
    struct Callee {
        std::string_view name;
        const Parameters* parameters;
        Kind result;
        bool is_event;
    };

    explicit Declarations(const VisualScript& script);

    /// Of a variable, or of a parameter that hides it. `function` is null in the main graph, where
    /// the parameters are those of all custom events.
    [[nodiscard]] std::optional<Kind> kind_of(std::string_view name,
                                              const VisualScript::Function* function) const;
    [[nodiscard]] bool may_be_parameter(std::string_view name,
                                        const VisualScript::Function* function) const;
    /// Whether a variable, or a parameter of any custom event, has that name and that kind.
    [[nodiscard]] bool is_declared_as(std::string_view name, Kind kind) const;
    /// An event goes by its name, or by its method's. Null if there is none.
    [[nodiscard]] const Callee* callee(std::string_view name) const;
    [[nodiscard]] const Callee* event(std::string_view name) const;

    /// The pins that a new node gets. Nothing if its property names what is not declared.
    [[nodiscard]] std::optional<Signature> pins_of(const NodeType& type, std::string_view property,
                                                   const VisualScript::Function* function) const;
    /// What that property might have been meant to name.
    [[nodiscard]] std::vector<std::string_view> names_for(
        const NodeType& type, const VisualScript::Function* function) const;

    std::map<std::string_view, Kind> variables;
    std::map<std::string_view, Callee> functions;
    /// With those that only a DefineCustomEvent names.
    std::map<std::string_view, Callee> events;

private:
    std::map<std::string_view, Kind> event_parameters_;  ///< The first of each name.
    std::set<std::pair<std::string_view, Kind>> event_parameter_kinds_;
};

/// The value of its type's property, or "".
std::string_view property_of(const VisualScript::Node& node);

}  // namespace lw::vscript
