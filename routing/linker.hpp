#pragma once

#include "courier.hpp"
#include "fast_path/instruction_lists.hpp"
#include "group_pipes.hpp"
#include "queue.hpp"
#include "statement_state.hpp"

namespace lw::detail {

/// What a link is given, and where that is written.
struct Sides {
    NodeRef link;
    Tagged component;
    Tagged channel;
    /// Of a named link at start-up. A computed one has the places of its memory cells.
    const StartStep* step = nullptr;

    static Sides of_computed(NodeRef link) {
        return {link, link.cell[-2].tagged(), link.cell[-1].tagged()};
    }
    [[nodiscard]] Where where_component() const;
    [[nodiscard]] Where where_channel() const;
};

/// Ties sources to outputs and pipes to inputs. A blank or empty side, or a destroyed component,
/// leaves a link idle; a bad ID or channel also warns.
class Linker {
public:
    Linker(Directory& directory, InstructionLists& lists, Queue& queue, Courier& courier,
           TextPool& texts, Report& report)
        : directory_(directory),
          lists_(lists),
          queue_(queue),
          courier_(courier),
          texts_(texts),
          report_(report) {}

    void link_named(const Sides& sides);
    // A computed source is linked by the sides that it remembers.
    /// It takes what a state's last wave had, or else turns blank.
    void link_computed(NodeRef source);
    /// It turns blank, and a state catches up later.
    void link_computed_silently(NodeRef source);
    /// Whether a computed link's component was destroyed, and another has its ID now.
    [[nodiscard]] bool has_come_back(NodeRef link) const;
    Target find_target(const Sides& sides);

    // These make a link as it once was, so nothing catches up and nothing is released.
    void relink(const Sides& named);
    /// By the sides that it remembers.
    void put_back_computed(NodeRef link, LinkState was);

    /// Its lists must have been discarded.
    void unlink(Script& script);

    /// Leaves every source that listens to the output idle, with the value it has.
    void cut_listeners(Output& output);

    GroupPipes& group_pipes() { return group_pipes_; }

private:
    Output* attach_named(const Sides& sides);
    Output* attach_computed(NodeRef source);
    Endpoint* find_component(const Sides& sides);
    Output* find_output(const Sides& sides);
    bool should_warn(const Sides& sides, Tagged culprit);
    void warn_of_id(const Sides& sides);
    void warn_of_channel(const Sides& sides, const Endpoint& endpoint, Direction direction);
    void queue_catch_up(Output& output);

    Directory& directory_;
    InstructionLists& lists_;
    Queue& queue_;
    Courier& courier_;
    TextPool& texts_;
    Report& report_;
    GroupPipes group_pipes_;
};

}  // namespace lw::detail
