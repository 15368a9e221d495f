#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <levelwire/geometry.hpp>

#include "prefab_set.hpp"

namespace lw::detail {

/// What tells one instance from another of its prefab: what its names and parameters mean.
class InstanceScope : public Origin {
public:
    struct TokenMeaning {
        enum class Kind { text, name, no_component };
        Kind kind;
        std::string_view text;  ///< A name is whole, as the scene knows it.
    };

    /// Of `@Name` or `$PARAMETER$`, as written. The text lies in the token, this scope or `room`.
    [[nodiscard]] TokenMeaning meaning_of(std::string_view token, std::string& room) const;

    [[nodiscard]] static TokenMeaning meaning_of(const Property& argument);
    /// Makes `bound` the property as it is in this instance: with the argument, if it is a
    /// parameter.
    void bind(const Property& written, Property& bound) const;

    const PrefabDefinition* prefab = nullptr;
    std::vector<Property> arguments;  ///< One for each parameter.
    std::optional<Transform> transform;
    const InstanceScope* outer = nullptr;  ///< Null in a level, and for what is spawned.

private:
    /// Null if the prefab lacks the parameter, which has been reported.
    [[nodiscard]] const Property* argument(std::string_view token) const;
    [[nodiscard]] std::string_view argument_text(std::string_view token) const;
};

/// Turns a name into what the scene calls the component that it means there: the part of the
/// innermost instance that has one so called, or else the name itself.
void make_whole_name(const InstanceScope* scope, std::string& name);

/// Checks a value against the parameter's type, and gives it that form. A name is resolved in
/// `written_in`.
void make_argument(Property& value, const Parameter& parameter, const InstanceScope* written_in,
                   Report& report);

/// For each statement, a hash of what it says, and of what that means in the instance. Saves hold
/// these, so they must stay as docs/saves.md has them.
std::vector<std::uint64_t> statement_keys(const CompiledScript& script, const InstanceScope* scope);

}  // namespace lw::detail
