#pragma once

#include <array>
#include <map>
#include <unordered_map>

#include "survey.hpp"

namespace lw::detail::explore {

using Fingerprint = std::array<std::uint64_t, 2>;

/// What stands for the ID of a component that was spawned, or has no name. Such an ID depends on
/// all that has been spawned before.
struct Alias {
    std::uint64_t word;
    bool is_left_out;  ///< Nothing of its instance has mattered so far. `word` is then its key.
};

/// Where the values that matter lie, for as long as a scene keeps its structure.
struct Plan {
    /// A state that is as good as absent while it has its first payload.
    struct Count {
        OutputIndex output;
        std::uint64_t name;
        Value first;
    };

    Fingerprint structure{};
    std::uint64_t spawns = 0;
    std::vector<OutputIndex> states;
    std::vector<Count> counts;
    std::vector<CellIndex> cells;
    std::vector<ComponentIndex> with_fields;
    std::vector<std::uint64_t> ids;  ///< Those in the structure that need an alias.
    // With what stands for each.
    std::unordered_map<ComponentIndex, std::uint64_t> alarms;
    std::unordered_map<CellIndex, std::uint64_t> delays;
    std::unordered_map<std::uint64_t, Alias> aliases;
};

/// What mattered of a level as it streamed out.
struct KeptSummary {
    Fingerprint fingerprint;
    std::unordered_map<std::uint64_t, Alias> aliases;
    std::vector<std::uint64_t> outside_ids;
};

/// Goes through a scene's structure to make its plan, and has the survey study all that it meets.
class Planner {
public:
    Planner(SceneCore& scene, Survey& survey);

    /// Of the whole scene, or of one level and its spawns.
    Plan make(LevelId only = 0);
    void remember(const std::shared_ptr<const KeptLevel>& kept, KeptSummary summary);
    /// For when more has turned out to matter.
    void forget() { nodes_.clear(); }

    [[nodiscard]] bool has_aliases() const { return !keeps_numbers_ && !numbered_.empty(); }
    [[nodiscard]] bool needs_alias(std::uint64_t id) const {
        return has_aliases() && numbered_.contains(id);
    }

private:
    struct Part {
        ComponentIndex component;
        Key key;
        Role role;
    };

    /// The nodes of a script that matter.
    struct Nodes {
        std::vector<std::uint32_t> all;  ///< With the memories of their operators.
        std::vector<bool> is_live;
    };

    [[nodiscard]] bool is_numbered(ComponentIndex component) const;
    [[nodiscard]] std::uint64_t hash_of_level(LevelId level) const;
    const Nodes& nodes_of(ScriptIndex script);

    void add_unit(UnitIndex unit);
    void add_origin(const UnitRow& unit);
    void add_part(const Part& part);
    void add_states(const Part& part);
    void add_memberships(ComponentIndex component);
    void add_listeners(Subscriptions::List list);
    void add_node(NodeRef node, bool is_live);
    void add_source(NodeRef source, bool is_live);
    void add_kept_levels();
    void add_id(std::uint64_t id);
    void add(auto... words) { (words_.push_back(words), ...); }

    SceneCore& scene_;
    const World& world_;
    Components& components_;
    Survey& survey_;
    bool keeps_numbers_ = false;
    std::unordered_set<std::uint64_t> numbered_;
    std::unordered_map<std::uint64_t, Nodes> nodes_;
    std::map<std::weak_ptr<const KeptLevel>, KeptSummary, std::owner_less<>> kept_;
    std::size_t most_kept_ = 0;
    Connection arrivals_;

    // Of the plan that is being made.
    Plan plan_;
    LevelId only_ = 0;

    std::vector<std::uint64_t> words_;
    std::vector<Key> left_out_;
    std::vector<Part> parts_;
    std::vector<std::pair<ScriptIndex, const Nodes*>> scripts_;
    std::vector<std::pair<std::uint64_t, OutputIndex>> states_;
};

}  // namespace lw::detail::explore
