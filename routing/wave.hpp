#pragma once

#include <functional>
#include <map>
#include <span>
#include <vector>

#include "courier.hpp"
#include "linker.hpp"

namespace lw::detail {

struct Delivery {
    const PipeLink* pipe;
    Tagged payload;  ///< Its text belongs to a cell, or to the emission.
};

/// Plays one wave: updates the operators that an event reaches, and then has the pipes deliver. No
/// engine code runs before that, so nothing can change the graph under it.
class Wave final : public WaveContext {
public:
    /// Takes over the payloads of `delay` operators.
    using Scheduler = std::function<void(NodeRef, const Value&, double seconds)>;

    Wave(TextPool& texts, const Limits& limits, Linker& linker, Scheduler scheduler,
         Report& report);

    void add_script(Script& script);
    void remove_script(Script& script);
    Courier& courier() { return courier_; }

    /// The fast path: a whole wave.
    LEVELWIRE_INLINE void run_list(const Instruction* next, Tagged incoming) {
        begin();
        instruction_steps[next->step](*this, next, incoming);
    }

    // The general path: `begin`, any number of the next four, and `finish`.
    using WaveContext::begin;
    void seed(NodeRef node, Tagged payload);
    void seed_pulse(NodeRef node, Tagged payload);
    void seed_listeners(Output& output, Tagged payload);
    /// For a pipe that has just been given both its sides for the first time.
    void release_held(PipeLink& pipe);
    void finish();

    /// A whole wave, for the listeners that are blank.
    void catch_up(Output& output, Tagged payload);

    void warn(const Site& site, Fault fault, const Value& culprit) override;
    void schedule(const Site& site, const Value& payload, double seconds) override;
    [[nodiscard]] bool sets_the_scene_for(const Site& site) const override;

private:
    friend struct FastPath;
    friend Update update_for(Script& script, std::uint32_t node);

    [[nodiscard]] bool has_updated_input(const Site& site) const {
        return emitted(site.input_cell(0)) || emitted(site.input_cell(1)) ||
               emitted(site.input_cell(2));
    }
    [[nodiscard]] bool has_updated_side(const Site& site) const {
        return emitted(site.input_cell(0)) || emitted(site.input_cell(1));
    }

    void spread();
    void deliver_all();

    void add_delivery(const PipeLink& pipe, Tagged payload) {
        Delivery& delivery = deliveries_.emplace_back();
        delivery.pipe = &pipe;
        delivery.payload.set(payload);
    }

    /// For an instruction that meets a case it leaves to its operator's rule.
    void update_by_rule(const Instruction& instruction, Tagged held);

    // The rules of the nodes that are no operators of the table.
    template <void (Wave::*Member)(const Update&)>
    static void as_rule(const Site& site, WaveContext& wave);
    void update_computed_source(const Update& source);
    void update_named_pipe(const Update& pipe);
    void update_computed_pipe(const Update& pipe);
    void carry(const Update& pipe, const Cell& payload);

    Courier courier_;
    Linker& linker_;
    Scheduler scheduler_;
    Report& report_;

    Tagged incoming_;
    bool is_catch_up_ = false;
    std::vector<Delivery> deliveries_;
    std::vector<NodeRef> seeds_;
    Worklist due_;
    std::map<const Cell*, Script*> scripts_;  ///< By their first cells.
};

}  // namespace lw::detail
