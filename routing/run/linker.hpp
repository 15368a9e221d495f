#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "deliverer.hpp"

namespace lw::detail {

/// What a source or a pipe is given.
struct Sides {
    NodeRef node;
    Value component;
    Symbol channel;
    /// Of a named one at start-up. A computed one has the places of its memory cells.
    const StartStep* step = nullptr;
    bool is_parameter = false;  ///< The component is written as one.
};

/// Ties sources to outputs and pipes to inputs. A blank or empty side, or a destroyed component,
/// leaves them idle; a bad ID or channel also warns.
///
/// A link that does not listen to an output is listed under the name or ID of its component. So
/// when a component comes or goes, what that concerns is at hand.
class Linker {
public:
    Linker(Scripts& scripts, Queue& queue, Deliverer& deliverer, Report& report)
        : world_(scripts.world()),
          components_(scripts.components()),
          scripts_(scripts),
          queue_(queue),
          deliverer_(deliverer),
          report_(report) {}

    // Named sources and pipes. `key` is the name or ID that they mean, or 0.

    /// A state catches up later.
    void link_source(const Sides& sides, Symbol key);
    /// The same for an output that is known. False if that is 0.
    bool link_source(LinkIndex link, OutputIndex output);
    OutputIndex attach_source(const Sides& sides, Symbol key);
    Target find_target(const Sides& sides);
    /// Lists the link under the key, unless it is listed already.
    void list(LinkIndex link, Symbol key);
    /// The same, and it is made when a component comes that has the key.
    void wait(LinkIndex link, Symbol key, bool has_missed);

    // Computed ones, by the sides that they remember.

    OutputIndex attach_computed(CellIndex cell);
    /// It turns blank, and a state catches up later.
    void link_computed_silently(CellIndex cell);
    Target aim_computed(CellIndex cell);
    // The same two, but quicker from one component to another. `link` is its number in the script.
    OutputIndex move_source(CellIndex source, std::uint32_t link);
    Target move_pipe(CellIndex pipe, std::uint32_t link);
    /// It stays idle until a component with its ID comes.
    void wait_computed(NodeRef node);
    /// Whether its component was destroyed, and another has that ID now.
    [[nodiscard]] bool has_come_back(CellIndex cell) const;

    /// Calls `visit(link)` for those that the output's catch-up is for, as its turn comes.
    void take_fresh(OutputIndex output, auto visit) {
        for (auto next = std::exchange(world_.output_details.edit(output).catch_up, 0); next != 0;
             next = fresh_[next].next) {
            const Link& link = world_.links[fresh_[next].row];
            if (link.is_fresh == 0 || link.is_on_output == 0 || link.owner != output) continue;
            world_.links.edit(fresh_[next].row).is_fresh = 0;
            visit(fresh_[next].row);
        }
    }

    /// Calls `visit(pipe)` for each that is bound to the component.
    void for_each_pipe_to(ComponentIndex component, auto visit) const {
        for (const Symbol key :
             {components_.row(component).name, components_.row(component).id_symbol}) {
            Links::for_each(world_.links, world_.names.or_none(key).links, [&](LinkIndex link) {
                scripts_.for_each_node_of(link, [&](NodeRef node) {
                    if (node.target() == component) visit(node);
                });
            });
        }
    }
    /// For a source that has been apart from its output because of streaming. It keeps its value,
    /// unless the output is a state that has changed meanwhile, which then catches up.
    void rejoin_source(NodeRef source, Value component, Symbol key);
    /// Its pipes deliver nothing more, and its sources hear nothing.
    void unlink(ScriptIndex script);

    /// So that the next `cut_pipes` allocates nothing.
    void prepare_cut() {
        if (departed_.size() + 2 > departed_.capacity())
            departed_.reserve(2 * departed_.size() + 2);
    }
    /// Before `cut_pipes`, for one that streams out: its pipes will know whether they miss a
    /// payload.
    void mark_pipes_away(ComponentIndex component) const;
    /// As it is destroyed. Its listeners stay, since what it has emitted is still to arrive.
    void cut_pipes(ComponentIndex component);
    /// Once that has arrived. The sources keep their values.
    void cut_listeners(ComponentIndex component);
    /// Does so at once for those that have had the key in this call, since another has it now.
    void cut_departed(Symbol key);
    /// Whether a component that comes with the key may have links to be made.
    [[nodiscard]] bool is_awaited(Symbol key) const {
        const NameRow& name = world_.names.or_none(key);
        return (name.links | name.departed) != 0;
    }

    /// Moves the link to the end of its list, where a group's late members do not look.
    void pass_over(LinkIndex link);

    /// For when the outside call has settled, or is given up.
    void tidy();

private:
    /// An entry of a list that lasts for one outside call.
    struct Noted {
        std::uint32_t row = 0;
        std::uint32_t next = 0;
        Symbol key = 0;
    };

    [[nodiscard]] Sides computed_sides(NodeRef node) const {
        const Value* const cell = &node.value();
        return {node, cell[-2], scripts_.channel_of(cell[-1])};
    }
    /// Of a computed source or pipe.
    static LinkIndex link_of(NodeRef node) {
        return node.row().links + node.program->link_of(node.plan());
    }
    [[nodiscard]] LinkIndex link_of(CellIndex cell, std::uint32_t number) const {
        return world_.scripts[world_.script_of(cell)].links + number;
    }
    /// The component that its sides mean, if that is there and nothing is to be traced.
    [[nodiscard]] LEVELWIRE_INLINE ComponentIndex usual_component(const Value* computed) const {
        const bool is_usual =
            computed[-2].is_id() && computed[-1].is_text() && !deliverer_.is_traced();
        return is_usual ? world_.names.or_none(computed[-2].symbol()).component : 0;
    }
    void move_computed(LinkIndex link, OutputIndex output);
    void unlist(LinkIndex link);
    void move_under(LinkIndex link, Symbol key);
    void move_to_output(LinkIndex link, OutputIndex output, bool is_computed);
    void attach_named(LinkIndex link, OutputIndex output);
    void close_list(OutputIndex output);
    void cut_output(OutputIndex output);
    void cut_link(LinkIndex link, ComponentIndex component);
    void queue_catch_up(LinkIndex link, OutputIndex output);

    ComponentIndex find_component(const Sides& sides);
    OutputIndex find_output(const Sides& sides);
    void warn_of_id(const Sides& sides);
    void warn_of_channel(const Sides& sides, ComponentIndex component, Direction direction);

    World& world_;
    Components& components_;
    Scripts& scripts_;
    Queue& queue_;
    Deliverer& deliverer_;
    Report& report_;
    std::vector<Noted> fresh_{{}};
    std::vector<Noted> departed_{{}};
};

}  // namespace lw::detail
