#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lw::kit {

/// One key of a node in a data file, described so that an editor can offer a control for it.
struct Setting {
    enum class Kind {
        text,
        long_text,
        number,
        whole,
        truth,
        option,  ///< The number of one of `options`.
        target,  ///< A variable, or a field of a component.
        value,   ///< A text that holds a value for the target.
        component,
        event,
        prefab,
        condition,
        link,  ///< The ID of another node.
        choices,
    };

    std::string_view key;
    std::string_view label;
    Kind kind;
    /// What the reader takes it to be if it is left out, as JSON; "" for 0, false or empty.
    std::string_view fallback = {};
    /// The key that names a variable to read in its place, if there is one.
    std::string_view variable_key = {};
    /// Its second spelling, if there is one.
    std::string_view other_key = {};
    std::vector<std::string> options = {};
};

}  // namespace lw::kit
