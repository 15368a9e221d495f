#pragma once

#include <levelwire/field.hpp>

#include "engine.hpp"
#include "kit/health.hpp"

namespace lw::vscript {

/// What a script calls a component. 0 is none.
using Entity = std::uint32_t;

/// The components that one script deals with, under its own numbers for them.
class Entities {
public:
    using Complain = std::function<void(const std::string& reason, const std::string& hint)>;
    static constexpr Entity owner = 1;

    /// `owning` may follow a name. Whichever component has that is then the entity `owner`.
    /// `parts_made` must grow whenever an instance gets a part.
    Entities(Scene& scene, kit::Health& health, const std::uint64_t& parts_made, Component script,
             Component owning, Complain complain);

    Entity number_for(Component component);
    [[nodiscard]] Component operator[](Entity entity) const;
    [[nodiscard]] std::string_view name(Entity entity) const {
        return scene_.name((*this)[entity]);
    }

    /// Now and then forgets all but the owner and those in `kept`, which get new numbers, so that a
    /// script that meets many does not grow.
    void tidy(const std::vector<Entity*>& kept);
    void save(SavedData& data) const;
    /// Forgets all but the owner.
    void restore(const SavedData& data);

    Entity find(std::string_view name);
    Entity spawn(std::string_view prefab);
    /// Complains if it is none.
    Component required(Entity entity);

    // What has been destroyed reads as 0, and takes nothing.
    float number(Entity entity, std::string_view channel);
    Vector3 vector(Entity entity, std::string_view channel);
    void set(Entity entity, std::string_view channel, const Vector3& value);
    void set_health(Entity entity, float health);

private:
    struct KnownField {
        Field field;
        /// Unless it is the entity's own, `parts_made` as of the search, since a reset can bring
        /// back a part that comes first.
        std::optional<std::uint64_t> as_of;
    };

    std::vector<Component> forget();
    /// Null if it is none, or gone. `channel` is a literal.
    Field* field(Entity entity, std::string_view channel);
    template <class T>
    std::optional<T> read(Entity entity, std::string_view channel);
    /// Complains if not.
    bool is_usable(float number, std::string_view channel);
    void complain_of_missing(Entity entity, std::string_view what, std::string_view channel);

    Scene& scene_;
    kit::Health& health_;
    const std::uint64_t& parts_made_;
    Component script_;
    Complain complain_;
    std::vector<Component> components_;
    std::map<Component, Entity> numbers_;
    std::map<std::pair<Entity, std::string_view>, KnownField> fields_;
    std::map<std::string, Component> last_seen_;
};

std::optional<Vector3> read_vector(Payload payload);

}  // namespace lw::vscript
