#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <memory_resource>
#include <set>
#include <span>
#include <vector>

#include "linker.hpp"
#include "standing.hpp"
#include "statement_state.hpp"
#include "wave.hpp"

namespace lw::detail {

/// What the component of a link, as it is written, means in one script.
struct Meaning {
    Symbol key = 0;  ///< A name or an ID; 0 if it is mere text.
    /// That text, or the ID of the component that had the key when the script was loaded. Blank
    /// if there is neither.
    Value value = {};
};

/// A node of an edited statement, and the memory that it takes over.
struct Takeover {
    std::uint32_t node;
    const StatementState* former;
    std::size_t term;
    bool is_absent_state = false;
};

/// What the scripts of one restore or reload share.
struct Resumed {
    /// Such a component has never been told anything, and is linked as one that comes late.
    std::function<bool(ComponentIndex)> is_newcomer;
    /// For a level that comes back from streaming: whether the component with that name or ID still
    /// knows what the level's pipes have told it.
    std::function<bool(Symbol)> remembers = {};
    /// For the same: whether it has heard the payload with that state key, but for repeats.
    std::function<bool(std::uint64_t)> has_heard = {};
    std::vector<Pending> delays = {};  ///< Those of the statements that have resumed.
    std::vector<NodeRef> false_rises = {};
    std::set<UnitIndex> edited_units = {};
};

/// Takes scripts in and out, plays their start-up, and links them to components that come later.
/// Call it inside `Dispatcher::run`.
class Loader {
public:
    /// The other parts of the runtime that it uses.
    struct Parts {
        Scripts& scripts;
        Programs& programs;
        Wave& wave;
        Queue& queue;
        Clock& clock;
        Linker& linker;
        const Limits& limits;
        Report& report;
        std::function<void()> ask_for_tidying;
    };

    explicit Loader(Parts parts)
        : world_(parts.scripts.world()),
          components_(parts.scripts.components()),
          in_(std::move(parts)) {}

    /// Queues the start-up of the unit's scripts, or of what is new in those that are to `resume`.
    void queue_start_up(UnitIndex unit, Turn::Kind kind = Turn::Kind::start_up);
    /// The turn of a reset must call `queue_restart`, even if it changes nothing.
    void queue_reset(ComponentIndex instance);
    /// With `is_new`, outside pipes then tell the instance and its parts how things stand.
    void queue_restart(ComponentIndex instance, bool is_new);
    /// For a state that the instance's reset has emptied. Its sources turn blank as the instance
    /// restarts.
    void note_emptied(ComponentIndex instance, OutputIndex state) {
        emptied_.emplace(instance, state);
    }
    /// The start-up that the instance's inputs wait for, or 0.
    [[nodiscard]] StartUp awaited_by(ComponentIndex instance) const;
    [[nodiscard]] bool is_any_starting() const { return starting_units_ != 0; }

    /// `meanings` has one for each link.
    ScriptIndex add_script(std::uint32_t program, std::shared_ptr<const CompiledScript> compiled,
                           Scripts::Home home, std::span<const Meaning> meanings);
    /// For a script that has just been added: each statement with a former self, which `fits` it,
    /// has that one's values and links at once, and takes no part in the start-up.
    void resume(ScriptIndex script, std::span<const StatementState* const> formers,
                std::span<const Takeover> takeovers, Resumed& resumed);
    /// After the last `resume`. If it gives true, call `end_edits` once the scene has settled.
    bool begin_edits(const Resumed& resumed);
    void end_edits();

    /// It stops at once, and is freed when the outside call ends. This allocates nothing.
    void remove_script(ScriptIndex script);

    /// Links that wait for the component are made at the next start-up.
    void note_arrival(ComponentIndex component);
    /// The same for one that is back from streaming, and has forgotten nothing.
    void note_return(ComponentIndex component);

    // The turns of the queue.
    void start_up(StartUp start_up, bool is_resumption);
    /// Its catch-ups have been played too.
    void end_start_up(StartUp start_up);

    /// For when the outside call has settled.
    void tidy();
    /// For when the world goes back to before the outside call.
    void abandon();
    void mark() const;

private:
    /// A script that is yet to start up.
    struct Starting {
        std::shared_ptr<const CompiledScript> compiled;
        std::size_t meanings = 0;  ///< Its first in `meanings_`.
        std::size_t next_step = 0;
        std::vector<bool> has_resumed = {};  ///< For each statement, after a restore or a reload.
        std::vector<std::uint32_t> taken_over = {};  ///< Nodes, in order.
        /// Links of new sources whose components are not there, with the states that those have
        /// left.
        std::vector<std::pair<LinkIndex, Value>> absent_states = {};
    };

    struct Waiter {
        NodeRef node;
        LinkIndex link;
        Symbol key;
        bool has_missed;
        bool is_return;  ///< One of its two ends is back from streaming.
    };

    [[nodiscard]] Starting& starting(ScriptIndex script) {
        return starting_[world_.scripts[script].starting];
    }
    [[nodiscard]] Meaning meaning_of(ScriptIndex script, const StartStep& step) {
        return meanings_[starting(script).meanings + step.link];
    }
    [[nodiscard]] bool has_news(UnitIndex unit);
    void start(ScriptIndex script);
    void restart(ComponentIndex instance);
    /// False if it takes `run_step`.
    bool run_quietly(NodeRef node, const LoadedProgram& loaded, const StartStep& step,
                     Meaning meaning);
    void run_step(NodeRef node, const CompiledScript& compiled, const StartStep& step);
    /// The constant of a step that has no link, or the text that a link's token means.
    Value text_of(NodeRef node, const CompiledScript& compiled, const StartStep& step);
    /// Blank, with a warning, if it is unknown.
    Value read_name(NodeRef node, const StartStep& step, Meaning meaning);
    void report_unknown(NodeRef node, const StartStep& step, Symbol key);
    void report_too_long(NodeRef node, Span span);

    // In resumption.cpp.

    void resume_step(NodeRef node, const CompiledScript& compiled, const StartStep& step,
                     LinkState was, const Resumed& resumed);
    /// False if the node is to wait for the component.
    bool resume_name(NodeRef node, const StartStep& step, LinkState was, const Resumed& resumed);
    void expect_repeat(NodeRef source, Symbol key, const Resumed& resumed);
    void resume_computed(NodeRef node, LinkState was, const Resumed& resumed);

    // In edits.cpp.
    struct PartialStart;
    void take_over(NodeRef node, const Takeover& takeover, Resumed& resumed);
    /// For a pipe that may lead to a cumulative input, whose former self has delivered how things
    /// stand.
    void take_over_payment(NodeRef pipe, const StatementState& former, const Resumed& resumed);
    void bind_as_before(NodeRef pipe, const Edits::Payment& payment);
    void take_over_absent_state(NodeRef source, Value state);
    void start_what_is_new(ScriptIndex script);
    bool waits_for_absent(NodeRef node, const StartStep& step);
    void play_absent_states(ScriptIndex script);

    // In arrivals.cpp.
    void link_arrivals();
    void find_waiters(Symbol key);
    [[nodiscard]] bool has_begun(NodeRef node);
    void link_late(const Waiter& waiter);
    void link_returned(const Waiter& waiter);
    void tell_again(ComponentIndex instance);
    void blank_sources(OutputIndex output);
    void catch_up(NodeRef pipe, bool is_repeat = false);

    World& world_;
    Components& components_;
    Parts in_;
    std::vector<Starting> starting_{1};
    std::vector<Meaning> meanings_;
    std::size_t starting_units_ = 0;
    std::size_t ordinary_queue_room_ = 0;
    std::vector<ScriptIndex> removed_;

    std::vector<Symbol> arrived_;
    std::vector<Waiter> waiters_;
    std::vector<NodeRef> bound_before_;
    StandingSearch standing_;
    std::pmr::unsynchronized_pool_resource memory_;
    std::pmr::map<ComponentIndex, bool> restarting_{&memory_};  ///< With whether each is new.
    std::pmr::multimap<ComponentIndex, OutputIndex> emptied_{&memory_};
    std::vector<NodeRef> blanked_;
    std::vector<ScriptIndex> restarted_scripts_;
    std::set<Symbol> returned_keys_;
    std::set<UnitIndex> returned_units_;
    Edits edits_;
    std::pmr::set<CellIndex> caught_up_{&memory_};  ///< Pipes, so that none delivers again twice.
};

}  // namespace lw::detail
