#pragma once

#include "level_plan.hpp"
#include "registry.hpp"

namespace lw::detail {

/// Answers for the properties of one component, and reports those that will not do.
class PropertyReader {
public:
    /// `file` is null for a component that no file describes.
    PropertyReader(const ComponentPlan& plan, const SourceFile* file, const TypeRecord& type,
                   const Registry& registry, Report& report, ComponentRecord* self = nullptr)
        : plan_(plan),
          file_(file),
          type_(type),
          registry_(registry),
          report_(report),
          self_(self) {}

    /// Holds the properties to the type's declarations, before any factory has run.
    void check_declared();

    /// Null while checking, and for level data.
    [[nodiscard]] ComponentRecord* self() const { return self_; }
    [[nodiscard]] const std::vector<Property>& given() const { return plan_.properties; }
    [[nodiscard]] TextPool& texts() const { return registry_.texts(); }
    Report::Entry refuse(std::string_view name, std::string message);
    [[nodiscard]] const Property* find(std::string_view name) const;
    std::optional<std::string_view> required_text(std::string_view name);
    Component component(std::string_view name);
    void refuse_as(std::string_view name, std::string_view type);

private:
    bool is_sound(const Property& property);
    void warn_if_misspelt(const DeclaredProperty& missing);
    [[nodiscard]] Where where(Span span) const { return {file_, span}; }

    const ComponentPlan& plan_;
    const SourceFile* file_;
    const TypeRecord& type_;
    const Registry& registry_;
    Report& report_;
    ComponentRecord* self_;
};

}  // namespace lw::detail
