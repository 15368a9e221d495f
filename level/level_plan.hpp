#pragma once

#include <algorithm>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compile/direction.hpp"
#include "compile/program.hpp"
#include "files.hpp"

namespace lw::detail {

struct Property {
    enum class Flaw : std::uint8_t { none, no_value, bad_coordinate };
    enum class Form : std::uint8_t {
        text,
        coordinates,  ///< Of which some may be parameters.
        truth,        ///< "1" or "", from a parameter.
        whole_name,   ///< Of a component, from a parameter. No scope applies to it.
        implied,      ///< The transform of a part that has none of its own.
    };

    std::string name;
    std::string text;  ///< A vector is "x,y,z", and a transform its four vectors of four.
    Where name_place = {};
    Where text_place = {};
    /// Exporters write much that no type reads, so a flaw is an error only when one does.
    Flaw flaw = Flaw::none;
    Form form = Form::text;
};

/// Null if none has that name.
inline auto* find_named(auto&& list, std::string_view name) {
    const auto found = std::find_if(list.begin(), list.end(),
                                    [&](const auto& entry) { return entry.name == name; });
    return found == list.end() ? nullptr : &*found;
}

struct ComponentPlan {
    /// Its properties are then `prefab`, where it stands, and the arguments.
    static constexpr std::string_view instance = "instance";

    std::string type;
    std::string name;  ///< May be empty.
    Where type_place = {};
    Where name_place = {};
    std::vector<Property> properties = {};
};

/// What stands in a level or a prefab.
struct Contents {
    struct Script {
        std::shared_ptr<const CompiledScript> compiled;
        std::size_t position;  ///< How many components are written before it.
    };

    std::vector<ComponentPlan> components;
    std::vector<Script> scripts;
    /// Those with errors, whose other statements can still be checked.
    std::vector<std::shared_ptr<const ScriptText>> broken_scripts = {};
};

struct Parameter {
    enum class Type { text, number, truth, component };

    std::string name;
    Where place;
    std::optional<Type> type;       ///< If left out, that of the base, or else text.
    std::optional<Property> value;  ///< If left out, it is required.
};

struct Port {
    std::string name;
    Where place;
    Direction direction;
    bool is_state;
    std::optional<Property> first_payload;
};

/// A prefab as it is written.
struct PrefabPlan {
    std::string name;
    Where place;
    std::optional<Property> extends;
    std::vector<Parameter> parameters;
    std::vector<Port> ports;
    Contents contents;
};

/// A file that a level names.
struct NamedFile {
    std::string path;
    std::shared_ptr<const SourceFile> file;  ///< Null if it could not be read.
};

/// All that a level file says, before any scene has looked at it.
struct LevelPlan {
    enum class Root { unreadable, level, prefabs, script };

    Root root = Root::unreadable;
    /// The level's own first, unless it could not be read. Places point into them.
    std::vector<std::shared_ptr<const SourceFile>> files;
    std::vector<NamedFile> named_files;  ///< Scripts too.
    bool is_on_disk = true;              ///< Or wherever `Options::read_file` looks.
    Contents contents;
    /// For the lints: each script once, those of prefabs too, and the texts of those with errors.
    std::vector<std::shared_ptr<const CompiledScript>> scripts;
    std::vector<std::shared_ptr<const ScriptText>> broken_scripts;
    std::vector<ComponentPlan> meta;
    std::deque<PrefabPlan> prefabs;
    std::map<std::string, std::size_t, std::less<>> prefab_names;
    bool names_prefab_files = false;  ///< Even ones that could not be read, which `files` lacks.

    std::vector<Diagnostic> diagnostics;
    bool has_errors = false;
};

/// `file` is null if it could not be read, and `report` then says why. The files that it names are
/// read unless they are `known`.
LevelPlan read_level(const std::shared_ptr<const SourceFile>& file, const Files& files,
                     const Limits& limits, Report report, std::span<const NamedFile> known = {});

Report::Entry report_too_many_components(Where where, const Limits& limits, Report& report);

}  // namespace lw::detail
