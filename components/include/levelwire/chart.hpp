#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace lw::stock {

/// Describes a component's data file as boxes and arrows, for drawing. Its texts come from the file
/// unchanged, so escape them for your output format.
struct Chart {
    struct Box {
        enum class Role { start, step, decision, end, missing, value };

        Role role;
        std::string title;
        std::vector<std::string> lines = {};
        std::optional<std::size_t> frame = {};  ///< The box's frame, as an index into `frames`.
    };

    struct Frame {
        std::string title;
        /// The frame around this one, as an index into `frames`. An outer frame always comes
        /// earlier.
        std::optional<std::size_t> outer = {};
    };

    struct Arrow {
        std::size_t from;
        std::size_t to;
        std::string label = {};
        /// This is true if the arrow passes a value, and false if it shows what runs next.
        bool carries_value = false;
    };

    std::vector<Box> boxes;
    std::vector<Frame> frames;
    std::vector<Arrow> arrows;
};

}  // namespace lw::stock
