#include "loader.hpp"

#include <algorithm>
#include <utility>

#include "world/unknown_names.hpp"

namespace lw::detail {

void Loader::queue_start_up(UnitIndex unit, Turn::Kind kind) {
    Cause cause = in_.wave.deliverer().cause;
    cause.starting = unit;
    in_.queue.push({.kind = kind, .cause = cause});
    world_.units.edit(unit).is_starting = true;
    ++starting_units_;
    in_.ask_for_tidying();
}

void Loader::queue_reset(ComponentIndex instance) {
    Cause cause = in_.wave.deliverer().cause;
    cause.starting = instance | restart_bit;
    in_.queue.make_room();
    restarting_.emplace(instance, false);
    in_.queue.push({.kind = Turn::Kind::reset, .cause = cause});
    ++starting_units_;
    in_.ask_for_tidying();
}

void Loader::queue_restart(ComponentIndex instance, bool is_new) {
    restarting_[instance] = is_new;
    in_.queue.push({.kind = Turn::Kind::start_up, .cause = in_.wave.deliverer().cause});
}

StartUp Loader::awaited_by(ComponentIndex instance) const {
    const UnitIndex unit = components_.row(instance).unit;
    if (world_.units[unit].is_starting) return unit;
    for (auto next = instance; next != 0 && !restarting_.empty();
         next = components_.row(next).instance) {
        if (restarting_.contains(next)) return next | restart_bit;
    }
    return 0;
}

ScriptIndex Loader::add_script(std::uint32_t program,
                               std::shared_ptr<const CompiledScript> compiled, Scripts::Home home,
                               std::span<const Meaning> meanings) {
    in_.wave.add_script(*compiled->program);
    if (removed_.capacity() < world_.scripts.size())
        removed_.reserve(2 * std::size_t{world_.scripts.size()});
    starting_.push_back({std::move(compiled), meanings_.size()});
    meanings_.insert(meanings_.end(), meanings.begin(), meanings.end());
    const ScriptIndex script = in_.scripts.add(program, home);
    world_.scripts.edit(script).starting = static_cast<std::uint32_t>(starting_.size() - 1);
    return script;
}

void Loader::remove_script(ScriptIndex script) {
    if (std::exchange(world_.scripts.edit(script).is_removed, true)) return;
    removed_.push_back(script);
    if (components_.probe != nullptr) components_.probe->removing(script);
    in_.linker.unlink(script);
    in_.clock.cancel_delays(script);
    in_.ask_for_tidying();
    if (Tracer* tracer = in_.wave.deliverer().tracer()) tracer->note_script_removal(script);
}

void Loader::tidy() {
    for (const ScriptIndex script : removed_) {
        in_.wave.plan().forget_script(script);
        in_.scripts.free(script);
    }
    abandon();
    // A big level needs more room to start than its waves will.
    constexpr std::size_t ordinary_room = 1024;
    if (meanings_.capacity() > ordinary_room) meanings_.shrink_to_fit();
    if (starting_.capacity() > ordinary_room) starting_.shrink_to_fit();
    if (ordinary_queue_room_ != 0 && in_.queue.room() > ordinary_queue_room_) in_.queue.shrink();
    ordinary_queue_room_ = 0;
}

void Loader::abandon() {
    removed_.clear();
    starting_.resize(1);
    meanings_.clear();
    arrived_.clear();
    restarting_.clear();
    emptied_.clear();
    returned_keys_.clear();
    returned_units_.clear();
    if (!edits_.frozen.empty() || !edits_.rises.empty() || !edits_.payments.empty()) edits_ = {};
    in_.wave.set_edits(nullptr);
    in_.wave.repeats().end();
    starting_units_ = 0;
    in_.linker.tidy();
}

void Loader::mark() const {
    for (const Meaning& meaning : meanings_) {
        components_.texts().mark(meaning.key);
        components_.texts().mark(meaning.value);
    }
    for (const Symbol key : arrived_) components_.texts().mark(key);
    for (const Starting& script : starting_) {
        for (const auto& [link, state] : script.absent_states) components_.texts().mark(state);
    }
    for (const auto& [pipe, payment] : edits_.payments) {
        components_.texts().mark(payment.component);
        components_.texts().mark(payment.channel);
    }
}

void Loader::start_up(StartUp start_up, bool is_resumption) {
    if (ordinary_queue_room_ == 0) ordinary_queue_room_ = in_.queue.room();
    Tracer* tracer = in_.wave.deliverer().tracer();
    if (tracer != nullptr && (!is_resumption || has_news(start_up))) tracer->begin_start_up();
    in_.wave.set_starting_up(true);
    if (const ComponentIndex instance = restarted_by(start_up)) {
        restart(instance);
    } else {
        // A handler may remove any script, which leaves it in its list for now.
        in_.scripts.for_each_in(start_up, [&](ScriptIndex script) { start(script); });
    }
    if (!arrived_.empty()) link_arrivals();
    returned_keys_.clear();
    returned_units_.erase(start_up);
    in_.wave.set_starting_up(false);
    in_.queue.push({.kind = Turn::Kind::started, .cause = in_.wave.deliverer().cause});
}

void Loader::restart(ComponentIndex instance) {
    if (!restarting_[instance] || !components_.row(instance).exists()) return;
    for (auto [next, end] = emptied_.equal_range(instance); next != end; ++next)
        blank_sources(next->second);
    restarted_scripts_.clear();
    const auto add_scripts = [&](ComponentIndex owner) {
        for (auto next = components_.row(owner).scripts; next != 0;
             next = world_.scripts[next].next_of_instance)
            restarted_scripts_.push_back(next);
    };
    add_scripts(instance);
    components_.for_each_inside(instance, add_scripts);
    std::ranges::sort(restarted_scripts_, {},
                      [&](ScriptIndex script) { return world_.scripts[script].order; });
    for (const ScriptIndex script : restarted_scripts_) start(script);
    tell_again(instance);
}

void Loader::end_start_up(StartUp start_up) {
    if (const ComponentIndex instance = restarted_by(start_up)) {
        restarting_.erase(instance);
        emptied_.erase(instance);
    } else {
        world_.units.edit(start_up).is_starting = false;
    }
    // A long tick may spawn without end before it is tidied.
    if (--starting_units_ != 0) return;
    starting_.resize(1);
    meanings_.clear();
}

bool Loader::has_news(UnitIndex unit) {
    bool is_any_new = false;
    in_.scripts.for_each_in(unit, [&](ScriptIndex script) {
        is_any_new |= std::ranges::count(starting(script).has_resumed, false) != 0;
    });
    return is_any_new;
}

void Loader::start(ScriptIndex script) {
    if (world_.scripts[script].starting == 0) return;
    if (starting(script).has_resumed.empty()) {
        if (Tracer* tracer = in_.wave.deliverer().tracer()) tracer->declare(script);
        const CompiledScript& compiled = *starting(script).compiled;
        const NodeRef first = in_.scripts.at(script, 0);
        const LoadedProgram& loaded = in_.scripts.loaded(script);
        const std::size_t meanings = starting(script).meanings;
        in_.wave.set_fresh(true);
        for (std::size_t next = starting(script).next_step;
             next < compiled.start_up.size() && !first.row().is_removed; ++next) {
            const StartStep& step = compiled.start_up[next];
            const bool may_be_quiet =
                step.link != StartStep::no_link && !in_.wave.deliverer().is_traced();
            if (may_be_quiet &&
                run_quietly(first.at(step.node), loaded, step, meanings_[meanings + step.link]))
                continue;
            // The place is kept, so that the start-up can go on after running out of memory.
            starting(script).next_step = next + 1;
            run_step(first.at(step.node), compiled, step);
        }
        in_.wave.set_fresh(false);
    } else if (std::ranges::count(starting(script).has_resumed, false) != 0) {
        start_what_is_new(script);
    }
    starting(script) = {};
    world_.scripts.edit(script).starting = 0;
}

/// Most steps need no wave, and have nothing to report.
LEVELWIRE_INLINE bool Loader::run_quietly(NodeRef node, const LoadedProgram& loaded,
                                          const StartStep& step, Meaning meaning) {
    const ComponentIndex component = components_.find_symbol(meaning.key);
    if (component == 0 || !step.has_channel() || loaded.longest_channel > in_.limits.payload_bytes)
        return false;
    const LinkIndex link = node.row().links + step.link;
    const Symbol channel = loaded.channels[node.plan().second];
    if (step.kind == StartStep::Kind::link_source)
        return in_.linker.link_source(link, components_.existing_output(component, channel));
    const InputChannel* input = components_.find_input(component, channel);
    if (input == nullptr || !node.value().is_blank()) return false;
    in_.linker.list(link, meaning.key);
    node.value() = in_.wave.deliverer().target_for(component, *input).as_cell();
    return true;
}

void Loader::run_step(NodeRef node, const CompiledScript& compiled, const StartStep& step) {
    const Meaning meaning =
        step.link != StartStep::no_link ? meaning_of(node.script, step) : Meaning();
    const Value constant =
        meaning.key != 0 ? read_name(node, step, meaning) : text_of(node, compiled, step);
    // The pipe holds its last payload meanwhile.
    if (constant.is_blank() && meaning.key != 0) return;

    if (step.has_channel()) {
        const Symbol key = meaning.key == 0 && constant.is_id() ? constant.symbol() : meaning.key;
        Sides sides{node, constant, node.channel(), &step,
                    compiled.text[step.constant.begin] == '$'};
        if (components_.texts().text(sides.channel).size() > in_.limits.payload_bytes) {
            report_too_long(node, step.channel);
            sides.channel = 0;
        }
        if (step.kind == StartStep::Kind::link_source) return in_.linker.link_source(sides, key);
        in_.linker.list(node.row().links + step.link, key);
        in_.wave.bind(node.cell, in_.linker.find_target(sides));
    } else if (!constant.is_blank()) {
        if (meaning.key != 0) in_.linker.list(node.row().links + step.link, meaning.key);
        if (in_.wave.place_quietly(node, constant)) return;
        in_.wave.seed(node.cell, constant);
    }
    in_.wave.finish();
}

Value Loader::text_of(NodeRef node, const CompiledScript& compiled, const StartStep& step) {
    const LoadedProgram& loaded = in_.scripts.loaded(node.script);
    Value text;
    if (step.link != StartStep::no_link) {
        text = in_.programs.constant_of(meaning_of(node.script, step).value, step.kind);
    } else {
        text = loaded.is_in_prefab ? loaded.constants[&step - compiled.start_up.data()]
                                   : in_.programs.literal_of(compiled, step);
    }
    if (!text.is_text() ||
        components_.texts().text(text.symbol()).size() <= in_.limits.payload_bytes)
        return text;
    report_too_long(node, step.constant);
    return {};
}

Value Loader::read_name(NodeRef node, const StartStep& step, Meaning meaning) {
    // It may have come, or come back, since the script was loaded.
    if (const ComponentIndex named = components_.find_symbol(meaning.key))
        return components_.id(named);
    in_.linker.wait(node.row().links + step.link, meaning.key, true);
    if (meaning.value.is_blank()) report_unknown(node, step, meaning.key);
    return meaning.value;
}

void Loader::report_unknown(NodeRef node, const StartStep& step, Symbol key) {
    const Texts& texts = components_.texts();
    const std::string name = texts.text(key).empty()
                                 ? texts.string(Value::tagged(Value::Tag::id, key))
                                 : std::string(texts.text(key));
    report_unknown_name(components_, name, code::unknown_name, node.where(step.constant),
                        in_.report);
}

void Loader::report_too_long(NodeRef node, Span span) {
    in_.report
        .add(code::payload_too_large, node.where(span),
             too_long("this text", in_.limits.payload_bytes))
        .hint(limit_hint("shorten it", "payload_bytes"));
}

}  // namespace lw::detail
