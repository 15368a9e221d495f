#pragma once

#include "instance_scope.hpp"
#include "property_index.hpp"
#include "registry.hpp"

namespace lw::detail {

/// Reports a flaw, or a second property of that name in `all` with another value.
bool is_sound(const Property& property, const PropertyIndex& all, Report& report);

/// Answers for the properties of one component, and reports those that will not do.
class PropertyReader {
public:
    PropertyReader(SceneCore& scene, const ComponentPlan& plan, const TypeRecord& type,
                   Surroundings around, Report& report, ComponentRecord* self = nullptr)
        : scene_(scene),
          plan_(plan),
          index_(plan.properties),
          type_(type),
          around_(around),
          report_(report),
          self_(self) {}

    /// Holds the properties to the type's declarations, before any factory has run.
    void check_declared();

    /// Null while checking, and for level data.
    [[nodiscard]] ComponentRecord* self() const { return self_; }
    [[nodiscard]] const std::vector<Property>& given() const { return plan_.properties; }
    [[nodiscard]] TextPool& texts() const;
    [[nodiscard]] bool is_made_again() const;
    Report::Entry refuse(std::string_view name, std::string message);
    [[nodiscard]] const Property* find(std::string_view name) const { return index_.find(name); }
    std::optional<std::string_view> required_text(std::string_view name, bool as_truth = false);
    std::string component_name(std::string_view name);
    Component component(std::string_view name);
    const void* read_file(std::string_view name, const DataReader& read);
    Prefab prefab(std::string_view name);
    void refuse_as(std::string_view name, std::string_view type);

private:
    void warn_if_misspelt(const DeclaredProperty& missing);

    SceneCore& scene_;
    const ComponentPlan& plan_;
    PropertyIndex index_;
    const TypeRecord& type_;
    Surroundings around_;
    Report& report_;
    ComponentRecord* self_;
};

}  // namespace lw::detail
