#pragma once

#include "level_node.hpp"

namespace lw::godot {

/// A parameter, a result or a property. `NIL` stands for any type.
struct Field {
    const char* name;
    Type type;
};

using Method = Variant (*)(LevelNode& self, Arguments arguments);

/// Tells Godot's `ClassDB` of a class whose objects are `LevelNode`s.
class ClassBuilder {
public:
    /// The name has to outlive the class.
    explicit ClassBuilder(const char* name);

    void method(const char* name, std::optional<Type> result, std::vector<Field> parameters,
                Method body, std::vector<std::int64_t> defaults = {}) const;
    /// With `file_filter`, the inspector offers a choice of files.
    void property(Field field, Method get, Method set, const char* file_filter = "") const;
    void signal(const char* name, const std::vector<Field>& arguments) const;

private:
    Name name_;
};

}  // namespace lw::godot
