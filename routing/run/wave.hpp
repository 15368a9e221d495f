#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "deliverer.hpp"
#include "edits.hpp"
#include "prefetcher.hpp"
#include "repeats.hpp"
#include "runaway_guard.hpp"
#include "wave_plan.hpp"
#include "worklist.hpp"

namespace lw::detail {

class Linker;

/// Plays one wave: updates the operators that an event reaches, and then has the pipes deliver. No
/// engine code runs before that, so nothing can change the graph under it.
///
/// The operators' rules define what happens, and wave.cpp calls them node by node. That serves
/// start-up, delays and tracing. An emission runs lists of instructions, with the same result.
class Wave final : public WaveContext {
public:
    /// The other parts of the runtime that it uses.
    struct Parts {
        Scripts& scripts;
        Programs& programs;
        Linker& linker;
        Clock& clock;
        const Queue& queue;
        const RunawayGuard& guard;
        const Limits& limits;
        Report& report;
        std::function<void()> ask_for_tidying;
    };

    explicit Wave(Parts parts);

    /// Up to that many bytes of it. It is in assembler.cpp, beside the steps.
    void use_native_code(std::size_t limit);
    void add_script(const Program& program) { due_.make_room(program.nodes.size()); }
    [[nodiscard]] Deliverer& deliverer() { return deliverer_; }
    [[nodiscard]] WavePlan& plan() { return plan_; }
    [[nodiscard]] Repeats& repeats() { return repeats_; }
    [[nodiscard]] const Prefetcher& prefetcher() const { return prefetcher_; }

    // Emissions, in wave_lists.cpp.

    /// A whole wave, for an output that has its list. It must be no part of a start-up.
    LEVELWIRE_INLINE void run_list(const Output& output, Value payload) {
        deliverer_.guard([&] { go_on_with(output, payload); });
    }
    /// The same as the last call of a wave that `ends_with_this_delivery`.
    LEVELWIRE_INLINE void go_on_with(const Output& output, Value payload) {
        const CodeStore::Entry& entry = code_.entry(output.code);
        Value* const cells = &world_.cells[run_cell_ = output.cell];
        return entry.function(*this, entry.first, cells, payload, payload);
    }
    /// For a handler: whether a list has called it as the last thing that it does.
    [[nodiscard]] bool ends_with_this_delivery() const {
        return deliveries_end_ == deliveries_.begin() && !deliverer_.is_sending();
    }
    /// The same at any time.
    void play_list(const Output& output, Value payload);
    /// The same for one whose code is `planned_wave`.
    void play_planned(OutputIndex output, Value payload);
    /// Gives its code to an output that has no subscribers.
    void choose_list(OutputIndex output);
    /// Whether the wave that begins must not run lists.
    [[nodiscard]] bool needs_rules() const {
        return deliverer_.is_traced() || (repeats_.is_on() && deliverer_.cause.starting != 0);
    }
    /// Any number of these, and then `play_emissions`.
    void add_emission(OutputIndex output, Value payload) {
        needs_rules() ? seed_listeners(output, payload) : plan_.add(output, payload);
    }
    void play_emissions();

    // Any number of seeds and bindings, and then `finish`.

    void seed(CellIndex node, Value payload);
    void seed_pulse(CellIndex node, Value payload);
    void seed_listeners(OutputIndex output, Value payload);
    /// For start-up, in place of a wave: gives a constant its value, if that can have no effect
    /// yet.
    bool place_quietly(NodeRef constant, Value value);
    /// Delivers what the pipe has held, if this is its first binding.
    void bind(CellIndex pipe, Target target) {
        const Value held = std::exchange(world_.cells[pipe], target.as_cell());
        if (!held.is_blank() && !Target::is_in(held)) deliver_held(pipe, held);
    }
    void finish();

    /// A whole wave, for the sources that were blank when they were linked.
    void catch_up(OutputIndex output, Value payload);

    // These are for a pipe whose payload is made of states and constants.
    Value current_payload(NodeRef pipe);
    /// A whole wave.
    void deliver_again(NodeRef pipe, bool is_repeat);

    /// Meanwhile a computed source that is linked anew turns blank silently, and catches up later.
    void set_starting_up(bool is_starting_up) { is_starting_up_ = is_starting_up; }
    /// Meanwhile waves are of a script that no list has run on, so all its cells are up to date.
    void set_fresh(bool is_fresh) { is_fresh_ = is_fresh; }
    /// A whole wave, as if those inputs had emitted what they hold.
    void feed(ScriptIndex script, std::span<const Reader> readers);
    /// Until it is given null, start-ups and catch-ups mind what an edit has kept. The repeats
    /// must be on meanwhile.
    void set_edits(Edits* edits) { edits_ = edits; }

    /// For when an exception has left the outermost call.
    void recover();

    bool pulse(Value& cell, Value value) override;
    void warn(const Site& site, Fault fault, Value culprit) override;
    void schedule(const Site& site, Value payload, double seconds) override;
    void cancel(const Site& site) override;
    [[nodiscard]] bool hides_rise(const Value& cell) override;
    /// Whether the wave tells the cell's script how things stand, as opposed to what has happened.
    [[nodiscard]] bool sets_the_scene(const Value& cell) const {
        if (is_catch_up_ || deliverer_.cause.starting == 0) return is_catch_up_;
        const ScriptRow& script = world_.scripts[world_.script_of(index_of(cell))];
        const ComponentIndex restarted = restarted_by(deliverer_.cause.starting);
        return restarted != 0 ? in_.scripts.components().is_within(script.instance, restarted)
                              : script.unit == deliverer_.cause.starting;
    }

private:
    friend struct Steps;

    /// There is room for this many deliveries when a wave begins, which is enough for a whole list.
    static constexpr std::size_t least_room = 72;

    [[nodiscard]] CellIndex index_of(const Value& cell) const {
        return static_cast<CellIndex>(&cell - world_.cells.begin());
    }

    // While the repeats are on. These are in wave_edits.cpp.
    /// Before the node is updated. False if it is to be left alone.
    bool mind_edits(NodeRef node, InputSet emitted);
    /// Null unless an edit has affected the pipe, and its former self has delivered.
    [[nodiscard]] const Edits::Payment* payment_of(CellIndex pipe) const;
    /// Takes those that must not be made from the wave's deliveries.
    void sift_deliveries();
    bool admit(const Delivery& delivery);

    void spread();
    void update_due(ScriptIndex script);
    void update_from(NodeRef first, InputSet emitted);

    // The rules of the nodes that are no operators of the table.
    template <bool (Wave::*Update)(Site, std::uint32_t)>
    static bool as_rule(const Site& site, WaveContext& context);
    static bool update_named_pipe(const Site& pipe, WaveContext& context);
    // In computed_links.hpp. `link` is its number in the script.
    bool update_computed_source(Site source, std::uint32_t link);
    bool update_computed_pipe(Site pipe, std::uint32_t link);

    LEVELWIRE_INLINE void carry(CellIndex pipe, Value payload) {
        if (deliverer_.is_traced()) [[unlikely]]
            trace_carry(pipe, payload);
        if (payload.is_blank()) return;
        if (!Target::is_in(world_.cells[pipe])) {
            world_.cells[pipe] = payload;
            return;
        }
        make_room(1);
        *deliveries_end_++ = {pipe, payload};
    }
    void trace_carry(CellIndex pipe, Value payload);
    void deliver_held(CellIndex pipe, Value held);
    /// One more than is asked for, since a list writes a delivery before it knows whether it
    /// counts.
    void make_room(std::size_t deliveries) {
        if (deliveries_end_ + deliveries >= deliveries_.end()) [[unlikely]]
            grow_deliveries(deliveries);
    }
    void grow_deliveries(std::size_t more);

    void call_handlers();
    void call_each_handler();
    /// And then clears what lasts for one wave.
    void deliver_all();
    void deliver_to_no_one(CellIndex pipe, Value payload);

    void run(std::uint32_t code, CellIndex first, std::size_t pipes, Value payload);
    void run_planned();
    void run_necks();
    void run_together(std::span<const PlannedRun> runs);

    /// For an instruction that leaves a case to its operator's rule.
    Value compute_by_rule(Value& cell, Value held, const Value& other);

    World& world_;

    CodeStore& code_;
    CellIndex run_cell_ = 0;  ///< The first of the list that is running.
    Table<Delivery> deliveries_{least_room};
    Delivery* deliveries_end_ = deliveries_.begin();
    Deliverer deliverer_;
    Table<CellIndex> pulses_;

    const std::array<Value, 2> truths_{Value::truth(false), Value::truth(true)};
    int hides_rise_ = 0;  ///< 1 if the list that is running `sets_the_scene`.
    InputSet marks_ = 0;  ///< What the latest guard found.
    const CodeStep* resume_at_ = nullptr;
    CellIndex next_neck_ = 0;
    Prefetcher prefetcher_;
    Lists lists_;
    WavePlan plan_;

    Parts in_;
    std::array<Rule, rule_count> rules_{};
    bool is_catch_up_ = false;
    bool is_starting_up_ = false;
    bool is_fresh_ = false;
    Edits* edits_ = nullptr;
    Table<CellIndex> seeds_;
    std::vector<NodeRef> derived_;
    Worklist due_;
    Repeats repeats_{in_.scripts, in_.queue, deliverer_};
};

}  // namespace lw::detail
