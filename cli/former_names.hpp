#pragma once

#include <map>
#include <string>

#include <levelwire/component.hpp>

namespace lw::cli {

/// The names of destroyed components, since a payload can still hold the ID of one. It keeps only
/// the latest, so that a level can spawn for ever.
class FormerNames {
public:
    /// It keeps at least this many names like `Wasp#7`, and as many others.
    static constexpr std::size_t least_kept = 20'000;

    void add(Component gone, std::string_view name);
    /// "" if it had none, or has been forgotten. The view lasts until the next `add`.
    [[nodiscard]] std::string_view find(Component gone) const;

private:
    struct Recent {
        std::map<Component, std::string> newer;
        std::map<Component, std::string> older;
    };

    // They are apart so that a stream of spawns does not push out the names that a designer chose.
    Recent numbered_;
    Recent chosen_;
};

}  // namespace lw::cli
