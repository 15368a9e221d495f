#pragma once

#include <deque>

#include "instance_scope.hpp"

namespace lw::detail {

class SceneCore;

/// Components and scripts with their instances written out, in order, ready to be made.
struct Expansion {
    static constexpr std::size_t top = SIZE_MAX;

    struct Placed {
        const ComponentPlan* plan;
        std::size_t instance = top;  ///< The one that it is a part of, among `components`.
        /// Of an instance. Its plan's properties are then its ports' first payloads.
        std::shared_ptr<const InstanceScope> scope = {};
        std::uint64_t instance_fingerprint = 0;
    };

    struct Script {
        std::shared_ptr<const CompiledScript> compiled;
        std::size_t instance;
    };

    [[nodiscard]] const InstanceScope* scope_of(std::size_t instance) const {
        return instance == top ? nullptr : components[instance].scope.get();
    }

    /// A hash of what a component is made from, and of where it stands if that is in an instance.
    [[nodiscard]] std::uint64_t fingerprint_of(std::size_t component) const;

    std::vector<Placed> components = {};
    std::vector<Script> scripts = {};
    std::deque<ComponentPlan> bound_plans = {};
};

/// Writes instances out. It changes nothing in the scene, and stops early past a limit.
class Expander {
public:
    /// `placer` keeps the files of the plans that it is given.
    Expander(SceneCore& scene, std::shared_ptr<const void> placer, Report& report);

    /// The instances that an earlier expansion of the same thing had.
    struct Former {
        std::multimap<std::uint64_t, std::string> names;  ///< By fingerprint.
        std::set<std::string> destroyed;
    };

    /// The result is to stand beside that many components, and not the scene's own. A nameless
    /// instance gets the first former name that has its fingerprint.
    void replace_scene(std::size_t components, Former former) {
        components_beside_ = components;
        former_ = std::move(former);
    }

    /// `contents` must outlive the result.
    void add_level(const Contents& contents, const PrefabSet& prefabs);
    void add_instance(const ComponentPlan& instance, const PrefabDefinition& prefab);

    [[nodiscard]] const Expansion& result() const { return out_; }
    /// What `SceneCore::nameless_instances` becomes if the result is made.
    [[nodiscard]] std::uint64_t nameless_instances() const { return nameless_; }

private:
    bool has_room_for(const ComponentPlan& instance, const PrefabDefinition& prefab);
    /// `instance` has its own parameters bound, and its whole name unless it is nameless.
    void open(const ComponentPlan& instance, const PrefabDefinition& prefab, std::size_t outer);
    void bind_arguments(InstanceScope& scope, const ComponentPlan& instance);
    Property default_of(const Parameter& parameter, const InstanceScope& scope);
    std::string invent_name(const InstanceScope* outer, const PrefabDefinition& prefab,
                            std::uint64_t fingerprint);
    ComponentPlan bind_part(const ComponentPlan& part, const InstanceScope& scope);
    std::optional<Transform> place(ComponentPlan& part, const InstanceScope* outer);
    void refuse_place(const Property& property, std::string_view form);
    void add_contents(const Contents& contents, std::size_t instance, const auto& add_component);

    SceneCore& scene_;
    std::shared_ptr<const void> placer_;
    Report& report_;
    Expansion out_;
    std::size_t bytes_ = 0;
    std::size_t components_beside_;
    std::uint64_t nameless_;
    Former former_;
    bool is_past_limit_ = false;
};

}  // namespace lw::detail
