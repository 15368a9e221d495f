#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <levelwire/limits.hpp>

#include "instance_scope.hpp"

namespace lw::detail {

/// Objects that stay where they are, and keep their room from one use to the next.
template <class T>
class Reused {
public:
    /// It is as its last use has left it.
    T& next() {
        if (used_ == items_.size()) items_.push_back(std::make_unique<T>());
        return *items_[used_++];
    }

    void clear() { used_ = 0; }

private:
    std::vector<std::unique_ptr<T>> items_;
    std::size_t used_ = 0;
};

/// Components and scripts with their instances written out, in order, ready to be made. It points
/// into plans and prefabs, which must outlive its use. Writing the same prefab into it again
/// allocates nothing.
struct Expansion {
    static constexpr std::size_t top = SIZE_MAX;

    struct Placed {
        const ComponentPlan* plan;
        const ComponentPlan* written;  ///< Of an instance, what places it. Otherwise it is `plan`.
        std::size_t instance = top;    ///< The one that it is a part of, among `components`.
        std::uint32_t position = 0;    ///< Among the components of its prefab, or of its level.
        /// Of an instance. Its plan's properties are then its ports' first payloads.
        const InstanceScope* scope = nullptr;
        std::uint64_t instance_fingerprint = 0;
        std::uint32_t first_script = 0;  ///< Of an instance, among `scripts`.
    };

    struct Script {
        const std::shared_ptr<const CompiledScript>* compiled;
        std::size_t instance;
    };

    [[nodiscard]] const InstanceScope* scope_of(std::size_t instance) const {
        return instance == top ? nullptr : components[instance].scope;
    }

    /// What an edit may leave of a component with no name.
    struct Likeness {
        std::uint64_t but_for_place = 0;  ///< A hash of all but where it stands.
        std::uint64_t place = 0;          ///< Of its kind, and where it stands.
    };
    /// Zeros if it has a name of its own. Saves hold these.
    [[nodiscard]] Likeness likeness_of(std::size_t component) const;
    /// A hash of what a component is made from, and of where it stands if that is in an instance.
    [[nodiscard]] std::uint64_t fingerprint_of(std::size_t component) const;

    void clear() {
        components.clear();
        scripts.clear();
        plans.clear();
        scopes.clear();
    }

    std::vector<Placed> components;
    std::vector<Script> scripts;
    Reused<ComponentPlan> plans;
    Reused<InstanceScope> scopes;
    std::vector<const Property*> given;  ///< The expander's, kept for its room.
};

/// Writes instances out. It changes nothing in a scene, and stops early past a limit.
class Expander {
public:
    /// The instances that an earlier expansion of the same thing had.
    struct Former {
        std::multimap<std::uint64_t, std::string> names;  ///< By fingerprint.
        std::set<std::string> destroyed;
    };

    /// What the result is to stand beside.
    struct Surroundings {
        std::size_t components = 0;
        std::uint64_t nameless_instances = 0;
        const std::function<bool(std::string_view)>* is_name_taken = nullptr;
        /// A nameless instance gets the first former name that has its fingerprint.
        Former* former = nullptr;
    };

    Expander(Expansion& out, const Limits& limits, Surroundings around, Report& report)
        : out_(out), limits_(limits), around_(around), report_(report) {}

    void add_level(const Contents& contents, const PrefabSet& prefabs, const Lenders& lenders);
    void add_instance(const ComponentPlan& instance, const PrefabDefinition& prefab,
                      std::uint32_t position = 0);

    // These write out one component that has been made before, with none of its parts. Each gives
    // its place in the result.
    std::size_t add_again(const ComponentPlan& plan, const PrefabDefinition* prefab,
                          std::string_view name);
    std::size_t add_part_again(std::size_t instance, std::uint32_t position, std::string_view name);

    /// All that is inside an instance which has been written out again.
    void add_parts(std::size_t instance);

    [[nodiscard]] bool is_past_limit() const { return is_past_limit_; }
    /// How many names have been invented, if the result is made.
    [[nodiscard]] std::uint64_t nameless_instances() const { return around_.nameless_instances; }

private:
    bool has_room_for(const ComponentPlan& instance, const PrefabDefinition& prefab);
    /// `instance` has its own parameters bound, and its whole name unless it is nameless.
    void open(const ComponentPlan& instance, const PrefabDefinition& prefab, std::size_t outer,
              std::uint32_t position);
    /// The instance alone. A nameless one is called `name`, unless that is empty.
    std::size_t add_scope(const ComponentPlan& instance, const PrefabDefinition& prefab,
                          std::size_t outer, std::uint32_t position, std::string_view name);
    void find_arguments(const ComponentPlan& instance, const PrefabDefinition& prefab);
    void bind_arguments(InstanceScope& scope, const ComponentPlan& instance);
    void bind_default(const InstanceScope& scope, std::size_t parameter, Property& bound);
    void invent_name(InstanceScope& scope, std::uint64_t fingerprint);
    const ComponentPlan& bind_part(const InstanceScope& scope, std::uint32_t position);
    void add_contents(const Contents& contents, std::size_t instance, const auto& add_component);

    Expansion& out_;
    const Limits& limits_;
    Surroundings around_;
    Report& report_;
    std::size_t bytes_ = 0;
    bool is_past_limit_ = false;
};

}  // namespace lw::detail
