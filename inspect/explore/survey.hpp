#pragma once

#include <unordered_set>

#include "game.hpp"
#include "relevance.hpp"

namespace lw::detail::explore {

/// Of the component with that name. The numbers in `Wasp#7` do not count.
Key key_of_name(std::string_view name);

/// Gathers the facts about what depends on what in one scene, each once.
class Survey final : private DependencyProbe {
public:
    Survey(const Game& game, SceneCore& scene, const Relevance& relevance);
    Survey(const Survey&) = delete;
    Survey& operator=(const Survey&) = delete;
    ~Survey() { components_.probe = nullptr; }

    /// What has been found since they were last taken.
    Facts facts;
    /// A rollback reads things too, but only a move's reads say anything about the level.
    bool is_playing = false;

    [[nodiscard]] Key key_of(ComponentIndex component) const;
    [[nodiscard]] Key key_of_script(ScriptIndex script) const;

    /// If not, it notes that the item is left out.
    bool matters(Item item);
    Role study(ComponentIndex component, Key key);

    /// Gives a hash that is the same for scripts that have the same program and the same links.
    std::uint64_t study_script(ScriptIndex script);
    void add_root(Item item);

private:
    /// The components whose waves can make a node emit.
    using Origins = std::vector<Key>;

    [[nodiscard]] Role role_of(ComponentIndex component) const;
    /// Of a toll that takes from one memory, and otherwise 0.
    [[nodiscard]] ComponentIndex purse_of(ComponentIndex component) const;
    /// 0 for a computed one.
    [[nodiscard]] Key key_of_link(NodeRef first, std::uint32_t link) const;
    void study_files(ComponentIndex component);
    void look_for_spawn_numbers(std::string_view text);
    void study_nodes(NodeRef first, Key script);
    void study_node(NodeRef node, Item item, Key linked);
    [[nodiscard]] Origins origins_of(NodeRef node, Key linked,
                                     const std::vector<Origins>& earlier) const;
    void add_need(Item item, Item needed);
    bool is_new(std::uint64_t fact) { return known_.insert(fact).second; }

    void read(ComponentIndex component, std::string_view output) override;
    void read_events(ComponentIndex component) override;
    void linked(LinkIndex link, OutputIndex output) override;
    void joined(ComponentIndex group, ComponentIndex member) override;
    void removing(ScriptIndex script) override { study_script(script); }
    void read_spawn_numbers() override { add_root({Item::Kind::spawn_numbers}); }

    SceneCore& scene_;
    Components& components_;
    const Relevance& relevance_;
    Symbol reset_;
    std::unordered_set<std::uint64_t> known_;
    std::unordered_set<Key> joined_;  ///< Those whose outputs a move emits in one wave with others.
    Connection arrivals_;
};

}  // namespace lw::detail::explore
