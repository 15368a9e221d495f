#pragma once

#include <functional>
#include <span>
#include <vector>

#include "courier.hpp"
#include "deliveries.hpp"
#include "linker.hpp"
#include "text_scratch.hpp"
#include "worklist.hpp"

namespace lw::detail {

/// Plays one wave: updates the operators that an event reaches, and then has the pipes deliver. No
/// engine code runs before that, so nothing can change the graph under it.
class Wave final : public WaveContext {
public:
    /// Takes over the payloads of `delay` operators.
    using Scheduler = std::function<void(NodeRef, const Value&, double seconds)>;

    Wave(TextPool& texts, const Limits& limits, Linker& linker, InstructionLists& lists,
         Scheduler scheduler, Report& report, const Clock& clock,
         std::function<void()> ask_for_tidying);

    void add_script(const Script& script) { due_.make_room(script.cells.size()); }
    Courier& courier() { return courier_; }

    /// The fast path: a whole wave.
    LEVELWIRE_INLINE void run_list(const Output& output, Tagged payload) {
        LEVELWIRE_PREFETCH(output.run.start.cell);
        LEVELWIRE_PREFETCH(output.likely_target);
        courier_.cause.pipe.script = output.run.start.script;
        courier_.guard(
            [&] { output.run.code->step(*this, output.run.code, output.run.start.cell, payload); });
    }

    // The general path: any number of seeds and bindings, and then `finish`.
    void seed(NodeRef node, Tagged payload);
    void seed_pulse(NodeRef node, Tagged payload);
    void seed_listeners(Output& output, Tagged payload);
    /// Delivers what the pipe has held, if this is its first binding.
    void bind(NodeRef pipe, Target target);
    void finish();

    /// A whole wave, for the listeners that are blank.
    void catch_up(Output& output, Tagged payload);

    // These are for a pipe whose payload is made of states and constants.
    const Value& current_payload(NodeRef pipe);
    /// A whole wave.
    void deliver_again(NodeRef pipe);

    /// Meanwhile a computed source that is linked anew turns blank silently, and catches up later.
    void set_starting_up(bool is_starting_up) { is_starting_up_ = is_starting_up; }

    /// A whole wave, as if those inputs had emitted what they hold.
    void feed(Script& script, std::span<const Reader> readers);

    /// Until it is given null, waves are of one script, and leave those of its nodes alone.
    void freeze(const std::vector<bool>* nodes) { frozen_ = nodes; }

    /// The number of the node's rule.
    static std::uint8_t rule_of(const Node& node);

    void warn(const Site& site, Fault fault, const Value& culprit) override;
    void schedule(const Site& site, const Value& payload, double seconds) override;
    [[nodiscard]] bool sets_the_scene() const override;

private:
    friend struct Steps;
    friend struct Fan;

    /// The one whose nodes are being updated. The pipe that delivers next is often of it too.
    [[nodiscard]] Script& script() const { return *courier_.cause.pipe.script; }
    void enter(Script& script) { courier_.cause.pipe.script = &script; }
    [[nodiscard]] NodeRef node_at(const Site& site) const { return {&script(), site.cell}; }

    void spread();
    void update_due();
    void update_from(std::uint32_t node, InputSet emitted);
    void wake_readers(const Blueprint& blueprint, std::uint32_t node);
    void deliver_all();

    // The rules of the nodes that are no operators of the table.
    template <bool (Wave::*Member)(const Site&)>
    static bool as_rule(const Site& site, WaveContext& wave);
    bool update_computed_source(const Site& source);
    bool update_named_pipe(const Site& pipe);
    bool update_computed_pipe(const Site& pipe);
    void carry(NodeRef pipe, const Value& payload);

    // For the fast path.
    void prepare(Tagged payload) {
        payload_.set(payload);
        scratch_.clear();
    }
    void play(const Fan& fan, Tagged payload);
    void play(const Run& run, Tagged value);
    void play_runs(const Fan& fan, Tagged value, auto after_each);
    void play_node_fans();
    /// For an instruction that leaves a case to its operator's rule.
    Tagged compute_by_rule(Value& cell, Tagged held, const Value& other);

    Courier courier_;
    Deliveries deliveries_;
    Tagged payload_;
    InputSet marks_ = 0;  ///< What the latest guard found.
    const Instruction* resume_at_ = nullptr;
    Fan* next_fan_ = nullptr;

    Linker& linker_;
    InstructionLists& lists_;
    Scheduler scheduler_;
    Report& report_;
    std::vector<Rule> rules_;

    bool is_catch_up_ = false;
    bool is_starting_up_ = false;
    const std::vector<bool>* frozen_ = nullptr;
    std::vector<NodeRef> seeds_;
    std::vector<Value> released_;  ///< What pipes held, until it is delivered.
    Worklist due_;
    TextScratch scratch_;
};

}  // namespace lw::detail
