#pragma once

#include <memory>
#include <string>
#include <vector>

#include "blueprint.hpp"
#include "files.hpp"

namespace lw::detail {

struct Property {
    enum class Flaw { none, no_value, bad_coordinate };

    std::string name;
    std::string text;  ///< A vector is "x,y,z", and a transform its four vectors of four.
    Span name_span;
    Span text_span;
    /// Exporters write much that no type reads, so a flaw is an error only when one does.
    Flaw flaw = Flaw::none;
};

struct ComponentPlan {
    std::string type;
    std::string name;  ///< May be empty.
    Span type_span;
    Span name_span;
    std::vector<Property> properties;
};

/// All that a level file says, before any scene has looked at it.
struct LevelPlan {
    std::shared_ptr<const SourceFile> file;
    std::vector<ComponentPlan> components;
    std::vector<ComponentPlan> meta;
    std::vector<std::shared_ptr<const CompiledScript>> scripts;

    std::vector<Diagnostic> diagnostics;
    bool has_errors = false;
};

/// `file` is null if it could not be read, and `report` then says why.
LevelPlan read_level(std::shared_ptr<const SourceFile> file, const Files& files,
                     const Limits& limits, Report report);

void report_too_many_components(Where where, const Limits& limits, Report& report);

}  // namespace lw::detail
