#pragma once

#include <set>
#include <string>
#include <utility>
#include <vector>

#include <levelwire/scene.hpp>

namespace lw::kit {

/// Lists components under the names that they depend on, such as their owners'. When a component
/// comes or goes, its type can then tell just those that it concerns.
class Dependents {
    using List = std::multiset<std::pair<std::string, Component>>;

public:
    /// Keeps a component listed for as long as it lives.
    class Entry {
    public:
        Entry() = default;
        /// `name` may be an ID, as `Properties::component_name` gives it. With "" it lists nothing.
        Entry(Dependents& all, const std::string& name, Component dependent);
        Entry(Entry&& other) noexcept { *this = std::move(other); }
        Entry& operator=(Entry&& other) noexcept;
        ~Entry();

        [[nodiscard]] std::string_view name() const {
            return list_ != nullptr ? std::string_view(place_->first) : "";
        }

    private:
        List* list_ = nullptr;
        List::iterator place_;
    };

    explicit Dependents(const Scene& scene) : scene_(scene) {}

    /// The living ones under its name or ID. They are in the order of their own IDs, which a
    /// restore does not change.
    [[nodiscard]] std::vector<Component> of(Component component) const;

private:
    const Scene& scene_;
    List list_;
    /// Kept for its room, since every spawn and every removal in the scene is looked up.
    mutable List::key_type wanted_;
};

}  // namespace lw::kit
