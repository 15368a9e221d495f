#pragma once

// Decides which of a node's members a level may use.

#include <map>

#include "variant.hpp"

namespace lw::godot {

struct Parameter {
    Type type = GDEXTENSION_VARIANT_TYPE_NIL;
    std::string class_name = {};  ///< Of an object.
};

struct Input {
    bool is_property = false;
    /// Those that the payload fills. One that takes a node is the only one.
    std::vector<Parameter> parameters = {};
    std::size_t required = 0;

    [[nodiscard]] bool takes_node() const {
        return !parameters.empty() && parameters.front().type == GDEXTENSION_VARIANT_TYPE_OBJECT;
    }
};

struct Signal {
    std::vector<std::string> arguments;
};

struct Members {
    std::map<std::string, Input, std::less<>> inputs;
    std::map<std::string, Signal> signals;
};

/// They are the same for all nodes of one class and script.
Members members_of(const Variant& node);

}  // namespace lw::godot
