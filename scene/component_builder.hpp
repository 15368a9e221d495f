#pragma once

#include "expansion.hpp"
#include "scene_core.hpp"

namespace lw::detail {

/// How components are made, where that is not as their plans say.
struct Making {
    TypeRecord* type = nullptr;
    const Factory* factory = nullptr;
    /// Whether the ID comes from the name alone, as in a level. If not, no component has had it.
    bool has_id_of_name = false;
    const PrefabSet* prefabs = nullptr;
    LevelId home = 0;  ///< The loaded level that they are unloaded with.
    Maker maker = Maker::spawn;
};

Report::Entry report_repeated_name(const ComponentPlan& plan, Report& report);

/// Makes components in passes, so that nothing exists until all is checked, and factories can name
/// each other's components. Use it inside `Router::run`.
class Builder {
public:
    Builder(SceneCore& scene, const Expansion& expansion, Making making, Report& report)
        : scene_(scene), expansion_(expansion), making_(making), report_(report) {}

    /// False if the report has errors.
    bool check();
    /// For a prefab that is to be spawned later, under a name that is not known yet.
    void check_parts() {
        check_components();
        check_links();
    }
    void check_components();
    void check_links();

    /// Makes the components and queues their scripts' start-up, all or nothing. `level` is what
    /// `Loader::begin_level` gave, or 0 if there is nothing to start.
    bool build(LevelId level);
    /// Tells the subscribers. Call it last.
    void announce();

    [[nodiscard]] const std::vector<Component>& components() const { return components_; }

    // For making them one by one, once they have been checked.
    [[nodiscard]] TypeRecord& type(std::size_t index) const { return *types_[index]; }
    void make_object(std::size_t index, ComponentRecord& record);
    void trace(std::size_t index, const ComponentRecord& record);

private:
    using Placed = Expansion::Placed;

    /// Subscribers may destroy any.
    void for_each_alive(auto visit);
    void check_names();
    void check_sizes(const ComponentPlan& plan);
    TypeRecord* find_type(const Placed& placed);
    TypeRecord* fall_back(const std::string& unknown, Where where);
    void add_scripts(LevelId level);
    PropertyReader reader(std::size_t index, ComponentRecord* self = nullptr);

    SceneCore& scene_;
    const Expansion& expansion_;
    Making making_;
    Report& report_;
    std::vector<TypeRecord*> types_;
    std::vector<Component> components_;
};

}  // namespace lw::detail
