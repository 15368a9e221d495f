#pragma once

#include <set>
#include <vector>

#include "departures.hpp"

namespace lw::rules {

/// What the names and numbers in one component's rules stand for. In this class, an `entity` is
/// such a name or number, as the file has it.
class NamedEntities {
public:
    NamedEntities(const Scene& scene, Departures& departures, const Properties& given);

    /// If none has the name now, it is the last that has had it since the first call, if any.
    Component find_even_if_gone(const std::string& entity);
    /// Has each entity that was looked for and stands for that component, and may have others.
    /// The views last until a component is destroyed.
    [[nodiscard]] std::set<std::string_view> candidates_for(Component component) const;

    void save(SavedData& data) const;
    void restore(const SavedData& data);

private:
    struct Numbered {
        Component handle;  ///< It follows the name.
        std::string name;
    };

    struct Known {
        const std::string* entity = nullptr;  ///< Its key in `known_`.
        Component last;
        std::uint64_t as_of = 0;  ///< The latest departure that `last` takes into account.
        /// One for each name that it can mean, from the innermost instance out to the scene.
        std::vector<Departures::Watch> watches;
    };

    Known& known(const std::string& entity);
    [[nodiscard]] Component resolve(const Known& known) const;
    void remember(Known& known, Component last);

    const Scene& scene_;
    Departures& departures_;
    Component self_;
    std::map<std::string, Numbered, std::less<>> numbered_;
    std::multimap<std::string, std::string, std::less<>> numbers_by_name_;
    std::map<std::string, Known> known_;
    std::set<std::pair<Component, std::string_view>> by_last_;  ///< With keys of `known_`.
};

}  // namespace lw::rules
