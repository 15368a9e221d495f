#pragma once

#include <optional>
#include <string>
#include <vector>

// An engine's types as data. docs/schema.md gives the format.
namespace lw::detail {

/// A property or a channel.
struct MemberSchema {
    std::string name;
    std::string type;
    std::optional<std::string> value;  ///< A property's default, or a state's first payload.
    bool is_state = false;
    std::string description = {};
};

struct TypeSchema {
    std::string name;
    std::vector<MemberSchema> properties = {};
    std::vector<MemberSchema> inputs = {};
    std::vector<MemberSchema> outputs = {};
    bool any_input = false;
    bool any_event = false;
    bool adds_channels = false;
    std::optional<std::string> any_state = {};
    std::string description = {};
    std::vector<std::string> evaluators = {};
    /// It is ours, and not an engine's own of the same name. No file says so.
    bool is_stock = false;
};

struct FunctionSchema {
    std::string name;
    std::vector<std::string> parameters;  ///< Their types.
    std::string type = {};
    std::string description = {};
};

struct Schema {
    std::vector<TypeSchema> types;  ///< By name.
    std::string fallback_type;
    std::vector<FunctionSchema> functions;
};

}  // namespace lw::detail
