#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <levelwire/diagnostic.hpp>

namespace lw::cli {

/// A property or a channel.
struct Member {
    std::string name;
    std::string type;
    std::optional<std::string> value;  ///< A property's default, or a state's first payload.
    bool is_state = false;
};

struct TypeSchema {
    std::string name;
    std::vector<Member> properties = {};
    std::vector<Member> inputs = {};
    std::vector<Member> outputs = {};
    bool any_input = false;
    bool any_event = false;
    bool adds_channels = false;
    std::optional<std::string> any_state = {};
};

struct FunctionSchema {
    std::string name;
    std::vector<std::string> parameters;  ///< Their types.
};

/// What `Scene::schema` writes.
struct Schema {
    std::vector<TypeSchema> types;
    std::string fallback_type;
    std::vector<FunctionSchema> functions;
};

std::variant<Schema, Diagnostic> parse_schema(const std::string& name, const std::string& text);
std::variant<Schema, Diagnostic> read_schema(const std::string& path);

}  // namespace lw::cli
