#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "builder.hpp"
#include "property_index.hpp"

namespace lw::detail {

/// Where a component is written.
struct Surroundings {
    const Making* making = nullptr;  ///< Null for level data.
    const InstanceScope* scope = nullptr;
};

/// Answers for the properties of one component, and reports those that will not do.
class PropertyReader {
public:
    PropertyReader(BuildParts& parts, const ComponentPlan& plan, const TypeRecord& type,
                   Surroundings around, Report& report, ComponentIndex self = 0)
        : in_(parts),
          plan_(plan),
          index_(plan.properties),
          type_(type),
          around_(around),
          report_(report),
          self_(self) {}

    /// Holds the properties to the type's declarations, before any factory has run.
    void check_declared();

    /// None while checking, and for level data.
    [[nodiscard]] Component self() const { return in_.runtime.components.handle(self_); }
    [[nodiscard]] const std::vector<Property>& given() const { return plan_.properties; }
    [[nodiscard]] bool is_made_again() const { return in_.runtime.dispatcher.is_silent(); }

    Report::Entry refuse(std::string_view name, std::string message);
    void refuse_as(std::string_view name, std::string_view type);
    [[nodiscard]] const Property* find(std::string_view name) const { return index_.find(name); }
    std::optional<std::string_view> required_text(std::string_view name, bool as_truth = false);
    /// It lasts until the next call.
    std::string_view component_name(std::string_view name);
    Component component(std::string_view name);
    const void* read_file(std::string_view name, const DataReader& read);
    std::string path(std::string_view name);
    Prefab prefab(std::string_view name);

    void add_input(std::string_view name);
    /// An event if it has no first payload.
    void add_output(std::string_view name, std::optional<Payload> first);
    void* allocate_data(std::size_t bytes);

private:
    [[nodiscard]] Where place_of(std::string_view name) const;
    /// In a rollback the component has its channels already.
    [[nodiscard]] bool may_add() const { return self_ != 0 && !in_.runtime.dispatcher.is_frozen(); }

    BuildParts& in_;
    const ComponentPlan& plan_;
    PropertyIndex index_;
    const TypeRecord& type_;
    Surroundings around_;
    Report& report_;
    ComponentIndex self_;
    std::uint32_t last_block_ = 0;
};

}  // namespace lw::detail
