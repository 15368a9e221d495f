#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "programs.hpp"
#include "world/components.hpp"

namespace lw::detail {

class Scripts;

/// A node of a running script, for code that is not in a hurry. It lasts as long as the script.
struct NodeRef {
    const Scripts* scripts = nullptr;
    const Program* program = nullptr;
    ScriptIndex script = 0;
    CellIndex cell = 0;
    std::uint32_t node = 0;

    explicit operator bool() const { return cell != 0; }
    friend bool operator==(const NodeRef& a, const NodeRef& b) { return a.cell == b.cell; }

    [[nodiscard]] const Node& plan() const { return program->nodes[node]; }
    /// Another node of the same script.
    [[nodiscard]] NodeRef at(std::uint32_t other) const {
        return {scripts, program, script, cell - node + other, other};
    }
    [[nodiscard]] NodeRef input(std::size_t index) const { return at(program->input(node, index)); }
    [[nodiscard]] Value& value() const;
    [[nodiscard]] const ScriptRow& row() const;
    /// Nodes sort by it in the order written.
    [[nodiscard]] std::pair<std::uint64_t, std::uint32_t> order() const {
        return {row().order, node};
    }

    /// Where it is written, in whichever instance.
    [[nodiscard]] Where place() const { return program->map.where(program->span(node)); }
    /// With its instance, for a diagnostic.
    [[nodiscard]] Where where() const { return where(program->span(node)); }
    [[nodiscard]] Where where(Span in_script) const;

    // Of a source, an inbox or a computed source.
    [[nodiscard]] LinkIndex source_link() const;
    [[nodiscard]] OutputIndex output() const;

    // Of a pipe.
    [[nodiscard]] NodeRef payload() const { return input(plan().arity - 1U); }
    /// 0 unless it is bound to one that is there.
    [[nodiscard]] ComponentIndex target() const {
        return Target::is_live_in(value()) ? Target(value()).component() : 0;
    }

    /// Of a source or a pipe.
    [[nodiscard]] Symbol channel() const;
};

/// The running scripts of one scene.
class Scripts {
public:
    /// The result lasts until the outside call has been tidied.
    using OriginFinder = std::function<const Origin*(ComponentIndex instance)>;

    Scripts(Components& components, Programs& programs, OriginFinder origin_of)
        : world_(components.world()),
          components_(components),
          programs_(programs),
          origin_of_(std::move(origin_of)) {}

    /// Where a script belongs.
    struct Home {
        UnitIndex unit;
        ComponentIndex instance;
        std::uint32_t place;   ///< Among the scripts that are written in the unit.
        ScriptIndex near = 0;  ///< One with about that place, unless it is to be the last.
    };
    static std::uint64_t order_of(const UnitRow& unit, std::uint32_t place) {
        return unit.order << bits_in_unit | place;
    }
    /// All of its cells are blank.
    ScriptIndex add(std::uint32_t program, Home home);
    /// Its links must be in no list.
    void free(ScriptIndex script);

    [[nodiscard]] LoadedProgram& loaded(ScriptIndex script) const {
        return programs_[world_.scripts[script].program];
    }
    [[nodiscard]] const Program& program(ScriptIndex script) const {
        return *loaded(script).program;
    }

    [[nodiscard]] NodeRef at(ScriptIndex script, std::uint32_t node) const {
        return {this, &program(script), script, world_.scripts[script].cells + node, node};
    }
    /// None for 0.
    [[nodiscard]] NodeRef at(CellIndex cell) const {
        if (cell == 0) return {};
        const ScriptIndex script = world_.script_of(cell);
        return {this, &program(script), script, cell, cell - world_.scripts[script].cells};
    }

    void for_each_in(UnitIndex unit, auto visit) const {
        ScriptsInUnit::for_each(world_.scripts, world_.units[unit].scripts,
                                [&](ScriptIndex script) {
                                    if (!world_.scripts[script].is_removed) visit(script);
                                });
    }
    /// In the order of their deliveries.
    void for_each(auto visit) const {
        UnitsByAge::for_each(world_.units, world_.counters.units,
                             [&](UnitIndex unit) { for_each_in(unit, visit); });
    }
    void for_each_node(ScriptIndex script, auto visit) const {
        const NodeRef first = at(script, 0);
        for (std::uint32_t node = 0; node < first.program->nodes.size(); ++node)
            visit(first.at(node));
    }
    /// Those that share the link, in order.
    void for_each_node_of(LinkIndex link, auto visit) const {
        const NodeRef first = at(world_.links[link].script, 0);
        for (const std::uint32_t node : first.program->nodes_of_link(link - first.row().links))
            visit(first.at(node));
    }

    /// True once for each culprit of a node, and for a few culprits at most, so that a fault in a
    /// busy pipe does not bury all other messages. No rollback takes that back.
    bool should_warn(NodeRef node, std::uint64_t culprit = 0);
    void forget_warnings() { warnings_.clear(); }

    [[nodiscard]] World& world() const { return world_; }
    [[nodiscard]] Components& components() const { return components_; }
    [[nodiscard]] const EngineFunctions& functions() const { return programs_.functions(); }
    [[nodiscard]] const Origin* origin_of(ComponentIndex instance) const {
        return instance != 0 ? origin_of_(instance) : nullptr;
    }
    /// A channel that has been computed may spell a number.
    [[nodiscard]] Symbol channel_of(Value side) const;

private:
    static constexpr int bits_in_unit = 25;

    void put_in_order(ScriptIndex script, ScriptIndex near);

    struct Warnings {
        std::uint64_t script_order = 0;
        std::unordered_map<std::uint32_t, std::vector<std::uint64_t>> culprits;
    };

    World& world_;
    Components& components_;
    Programs& programs_;
    OriginFinder origin_of_;
    std::unordered_map<ScriptIndex, Warnings> warnings_;
};

inline Value& NodeRef::value() const { return scripts->world().cells[cell]; }

inline const ScriptRow& NodeRef::row() const { return scripts->world().scripts[script]; }

inline LinkIndex NodeRef::source_link() const {
    return row().links + (plan().is_source() ? plan() : input(2).plan()).first;
}

inline OutputIndex NodeRef::output() const {
    const Link& link = scripts->world().links[source_link()];
    return link.is_on_output != 0 ? link.owner : 0;
}

inline Symbol NodeRef::channel() const {
    if (plan().kind == Node::Kind::computed_pipe || plan().kind == Node::Kind::computed_source)
        return scripts->channel_of(at(node - 1).value());
    return scripts->loaded(script).channels[plan().second];
}

}  // namespace lw::detail
