// The part of the router that takes scripts in and out, and plays their constants.

#include <fmt/format.h>

#include "router.hpp"

namespace lw::detail {

LevelId Router::begin_level() {
    queue_.push(Turn::Kind::start_up, nullptr, {});
    return queue_.newest().cause.starting_level = ++last_level_;
}

void Router::add_script(LevelId level, std::shared_ptr<const Blueprint> blueprint,
                        const std::function<Value(std::string_view)>& names) {
    auto script = std::make_unique<Script>(std::move(blueprint), level, scripts_loaded_++);
    script->constants.reserve(script->blueprint->constants.size());
    for (const auto& [text, is_name] : script->blueprint->constants) {
        if (is_name) {
            script->constants.push_back(names(text));
        } else {
            const bool fits = text.size() <= limits_.payload_bytes;
            script->constants.push_back(fits ? Value::constant(text, texts_) : Value());
        }
    }
    lists_.add_script(*script);
    wave_.add_script(*script);
    levels_[level].push_back(std::move(script));
}

void Router::remove_level(LevelId level) {
    auto removed = levels_.extract(level);
    if (removed.empty()) return;
    for (const auto& script : removed.mapped()) {
        script->is_removed = true;
        linker_.unlink(*script);
        clock_.drop_delays(*script);
        lists_.remove_script(*script);
        wave_.remove_script(*script);
    }
    removed_levels_.push_back(std::move(removed));
    ask_for_tidying();
}

void Router::start_up(LevelId level) {
    const auto loaded = levels_.find(level);
    if (loaded == levels_.end()) return;
    // A handler may remove the level, which leaves its scripts where they are for now.
    for (const auto& script : std::span(loaded->second)) {
        for (const StartStep& step : script->blueprint->start_up) {
            if (script->is_removed) return;
            wave_.begin();
            run_start_step(*script, step);
            wave_.finish();
        }
        script->constants = {};
    }
}

void Router::run_start_step(Script& script, const StartStep& step) {
    const Blueprint& blueprint = *script.blueprint;
    const Value& constant = script.constants[step.constant];
    if (step.kind == StartStep::Kind::emit_constant) {
        if (constant.is_blank()) {
            return explain_blank_constant(script, step.constant, blueprint.spans[step.subject]);
        }
        return wave_.seed({&script, step.subject}, constant.tagged());
    }

    const bool is_pipe = step.kind == StartStep::Kind::bind_pipe;
    const LinkPlan& plan = (is_pipe ? blueprint.pipes : blueprint.sources)[step.subject];
    const Value& channel = script.constants[step.channel_constant];
    if (constant.is_blank()) explain_blank_constant(script, step.constant, plan.component);
    if (channel.is_blank()) explain_blank_constant(script, step.channel_constant, plan.channel);
    if (is_pipe) {
        linker_.bind(script, step.subject, constant, channel);
        wave_.release_held(script.pipes[step.subject]);
    } else {
        linker_.link_named(script, step.subject, constant, channel);
    }
}

void Router::explain_blank_constant(const Script& script, std::uint32_t constant, Span span) {
    const auto& [text, is_name] = script.blueprint->constants[constant];
    const Where where = script.blueprint->map.where(span);
    if (is_name) return report_unknown_name(directory_, text, code::unknown_name, where, report_);
    report_
        .add(code::payload_too_large, where,
             fmt::format("this text is longer than the limit of {}",
                         byte_size(limits_.payload_bytes)))
        .hint(limit_hint("shorten it", "payload_bytes"));
}

}  // namespace lw::detail
