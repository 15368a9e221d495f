#pragma once

#include <map>
#include <vector>

#include "prefabs/expansion.hpp"
#include "schema.hpp"
#include "sort.hpp"

namespace lw::detail::analysis {

struct Part;
struct Use;

/// A term of one use of a script.
struct UsedTerm {
    const Use* use;
    std::uint32_t term;
};

/// An input or an output of one component.
struct Channel {
    Part* part;
    std::string_view name;
    Direction direction;
    const MemberSchema* declared = nullptr;
    const Port* port = nullptr;
    std::string_view type = "any";  ///< As a schema names it.
    bool is_made_up = false;        ///< Its component has channels of every name.

    /// What an output emits, or what all the pipes into an input deliver.
    Sort sort = {};

    // Of an output.

    /// It emits what these inputs receive, and at first `first`.
    std::vector<Channel*> fed_by = {};
    Sort first = Sort::nothing();
    /// Each payload at these inputs is sure to make it emit.
    std::vector<Channel*> echoes = {};

    // Of an input.

    std::vector<UsedTerm> pipes = {};
    std::vector<Channel*> groups = {};  ///< The inputs of groups that pass their payloads on to it.
    /// What it adds to the output that it feeds, if that is not its payload.
    std::optional<Sort> gives = {};
    /// It does nothing for any other payload. `understood_as` is like "rule for the event".
    const Words* understood = nullptr;
    std::string_view understood_as = {};
    bool keeps_last = false;        ///< Only its last payload counts.
    bool is_fed_otherwise = false;  ///< By a toll, say.

    [[nodiscard]] bool is_fed() const {
        return !pipes.empty() || !groups.empty() || is_fed_otherwise;
    }
};

/// A name in a component's property or file.
struct Mention {
    enum class Kind { component, prefab, spawned_name, condition };

    Kind kind;
    std::string name;
    Where where;
    std::string channel = {};  ///< One that the component must have, or "".
    bool is_in_file = false;
    bool is_whole = false;  ///< The name comes from a parameter, so no scope applies to it.
    bool is_optional = false;
    Part* meant = nullptr;
};

/// A component of a level, or a part of an instance.
struct Part {
    std::string_view name;                      ///< Whole. It may be empty.
    const Expansion::Placed* placed = nullptr;  ///< Null for one that only the scene knows.
    const TypeSchema* type = nullptr;           ///< Null for an instance, and if it is unknown.
    Part* instance = nullptr;                   ///< The one that it is a part of.
    std::size_t level = 0;
    /// It stands for instances that may be spawned, of a prefab that no level places.
    bool is_sample = false;
    /// Which channels it has is not known, or it has them all.
    bool has_any_input = false;
    bool has_any_output = false;
    bool has_computed_input = false;  ///< A pipe computes which of its inputs it delivers to.

    /// The declared ones are here only once they have been asked for.
    std::map<std::pair<Direction, std::string>, Channel> channels = {};
    std::vector<Mention> mentions = {};
    std::vector<Part*> members = {};  ///< Of a group, by its pattern.
    bool may_match_others = false;    ///< Such as spawns.
    bool has_other_members = false;   ///< Those, or ones that join.

    [[nodiscard]] const InstanceScope* own_scope() const {
        return placed != nullptr ? placed->scope : nullptr;
    }
    /// Where its properties are written.
    [[nodiscard]] const InstanceScope* scope() const {
        return instance != nullptr ? instance->own_scope() : nullptr;
    }
    [[nodiscard]] bool is(std::string_view stock_type) const {
        return type != nullptr && type->is_stock && type->name == stock_type;
    }
    /// As it is written, with no parameter filled in.
    [[nodiscard]] const ComponentPlan& written() const;
    /// Null if it is left out, or in a sample comes from a parameter.
    [[nodiscard]] const Property* property(std::string_view wanted) const;
    /// Whether some property depends on a parameter that is not known.
    [[nodiscard]] bool is_vague() const;
    /// "`@Door`", or "this `door`".
    [[nodiscard]] std::string called() const;

    Channel& add(Direction direction, std::string_view channel);
    /// An input, and a state that holds what it was last sent.
    void add_store(std::string_view channel, const Sort& first);
    /// Null if it has none such. From `is_inside` an instance, a port has both directions.
    Channel* find(Direction direction, std::string_view channel, bool is_inside = false);
    /// Those that can be listed, in the order declared.
    [[nodiscard]] std::vector<std::string_view> channel_names(Direction direction) const;
};

}  // namespace lw::detail::analysis
