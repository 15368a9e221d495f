#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "id.hpp"

// Works out which parts of a level can affect a condition or a move. The others are left out when
// states are compared.
//
// Slices, spawns and computed links make that unknowable beforehand, so the search learns `Facts`
// from the states that it meets, and starts again whenever something that it has left out turns out
// to matter. When it has ended, nothing that matters has depended on anything that was left out.
namespace lw::detail::explore {

/// Stands for a component or a script in every scene. All spawns of a prefab share one.
using Key = std::uint64_t;

/// How a type's outputs depend on its inputs.
enum class Role : std::uint8_t {
    sink,       ///< They do not.
    whole,      ///< Each may depend on all.
    active,     ///< Likewise, and it acts on other components, so it always matters.
    entity,     ///< Each depends on the input of its name, and the position on all its parts.
    inventory,  ///< Each depends on the input of its name, on `add` and on `clear`.
    ports,      ///< Each depends on the input of its name.
    group,
};

/// Something that may matter.
struct Item {
    enum class Kind : std::uint8_t {
        node,           ///< Of a script.
        link,           ///< Whatever a computed source of a script reads.
        spawn_numbers,  ///< The `7` of `Wasp#7`.
        // The rest belong to a component.
        existence,  ///< It matters if anything of the component does.
        core,       ///< Its states, data and alarm.
        output,
        input,
        all_events,
        all_inputs,
        // An instance passes on all that one wave brings as one wave, whose place in the queue is
        // that of the first delivery. So if one such pipe matters, the others do. The detail is the
        // component that the wave starts from.
        wave_to,
        pipes_of_wave,
    };

    /// As the detail of a wave.
    static constexpr std::uint64_t any_origin = 0;

    Kind kind;
    Key owner = 0;
    std::uint64_t detail = 0;  ///< A number, or the hash of a channel's name.

    [[nodiscard]] std::uint64_t hash() const {
        return mix_hash(mix_hash(owner, static_cast<std::uint64_t>(kind)), detail);
    }
};

struct Facts {
    std::vector<Item> roots;
    std::vector<std::pair<Item, Item>> needs;  ///< If the first matters, so does the second.
    std::vector<std::pair<Key, Role>> roles;
    std::vector<std::pair<Key, Key>> members;  ///< With their groups first.
    std::vector<std::pair<Item, std::string>> engine_calls;
    std::vector<Item> left_out;  ///< Of a fingerprint, since they did not seem to matter.

    [[nodiscard]] bool has_news() const {
        return !(roots.empty() && needs.empty() && roles.empty() && members.empty() &&
                 engine_calls.empty());
    }
};

class Relevance {
public:
    /// Which fingerprints have left out something that matters.
    enum class Spoilt { none, latest, all };

    /// Takes them over. They count from the next `update`.
    void learn(Facts& facts);
    /// The latest fingerprints are those since an update last gave `none`.
    Spoilt update();

    [[nodiscard]] bool matters(Item item) const { return marked_.contains(item.hash()); }

    /// Of an input: whether any pipe leads there.
    [[nodiscard]] bool has_pipes(Item input) const { return needs_.contains(input.hash()); }
    /// One of the engine's functions whose result matters, or "".
    [[nodiscard]] std::string engine_function() const;

private:
    void mark_all();
    void mark(Item item);
    void follow(Item item);
    void follow_role(Item item, Role role);
    void follow_output(Item output, Role role);

    std::vector<Item> roots_;
    std::unordered_map<std::uint64_t, std::vector<Item>> needs_;
    std::unordered_map<Key, std::set<Role>> roles_;
    std::unordered_map<Key, std::set<Key>> members_;
    std::unordered_map<Key, std::set<Key>> groups_;
    std::multimap<std::string, Item> engine_calls_;
    bool has_news_ = false;
    std::vector<Item> left_out_;
    std::size_t left_out_earlier_ = 0;

    std::unordered_set<std::uint64_t> marked_;
    std::vector<Item> unfollowed_;
};

}  // namespace lw::detail::explore
