#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace lw::detail {

/// What holds for every spawn of one prefab, whatever its name and arguments. It is noted when a
/// spawn has passed all checks, and spares the later ones most lookups.
struct Blueprint {
    /// What the component of a link, as it is written, stands for.
    struct Subject {
        enum class Kind : std::uint8_t { other, part, parameter };

        Kind kind = Kind::other;
        std::uint32_t number =
            0;  ///< Its place in the expansion, or among its prefab's parameters.
    };

    /// The version of the scene's types. A new type may take the place of the fallback.
    std::size_t types = 0;
    /// For each component: no argument and no placing can make its properties wrong.
    std::vector<bool> is_fixed;
    std::vector<Subject> subjects;  ///< For each link of each script.
};

}  // namespace lw::detail
