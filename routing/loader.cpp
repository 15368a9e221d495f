#include "loader.hpp"

#include <algorithm>

#include "id.hpp"
#include "step_token.hpp"

namespace lw::detail {

LevelId Loader::begin_level() {
    in_.queue.push(Turn::Kind::start_up, nullptr, {});
    return in_.queue.newest().cause.starting_level = reserve_level();
}

void Loader::queue_resumption(LevelId level) {
    in_.queue.push(Turn::Kind::resumption, nullptr, {});
    in_.queue.newest().cause.starting_level = last_loaded_ = level;
    late_.expect_returns();
}

ScriptKey Loader::add_script(LevelId level, std::shared_ptr<const CompiledScript> compiled,
                             std::shared_ptr<const NameScope> scope,
                             const std::function<Endpoint*(std::string_view)>& find) {
    auto script = std::make_unique<Script>(std::move(compiled), level, scripts_loaded_++);
    script->scope = std::move(scope);
    const CompiledScript& starting = *script->starting;
    const std::vector<StartStep>& steps = starting.start_up;
    script->names.reserve(steps.size());
    for (std::size_t at = 0; at < steps.size(); ++at) {
        constexpr std::size_t ahead = 8;
        if (at + ahead < steps.size() && script->scope == nullptr)
            in_.directory.expect_search(steps[at + ahead].constant.in(starting.text).substr(1));
        const StepToken token(*script, steps[at].constant);
        if (token.kind() != StepToken::Kind::name) continue;
        Endpoint* named = find(token.text());
        if (named != nullptr) LateLinks::note_use(*named, level);
        script->names.push_back(named != nullptr ? tagged_of(named->self.id()) : Tagged());
    }
    in_.lists.add_script(*script);
    in_.wave.add_script(*script);
    late_.add_script(*script);
    const ScriptKey key = script->key();
    if (!script->blueprint->computed_links.empty()) with_computed_links_[key] = script.get();
    scripts_.emplace(key, std::move(script));
    return key;
}

void Loader::remove_script(ScriptKey key) {
    auto found = scripts_.extract(key);
    if (found.empty()) return;
    Script& script = *removed_.emplace_back(std::move(found.mapped()));
    if (Tracer* tracer = in_.wave.courier().tracer()) tracer->note_removal(script);
    script.is_removed = true;
    in_.lists.remove_script(script);
    in_.linker.unlink(script);
    with_computed_links_.erase(key);
    in_.clock.cancel_delays(script);
    late_.remove_script(script);
    in_.ask_for_tidying();
}

void Loader::remove_level(LevelId level) {
    for (auto next = scripts_.lower_bound({level, 0});
         next != scripts_.end() && next->first.first == level;) {
        remove_script((next++)->first);
    }
}

void Loader::tidy() {
    for (auto& script : removed_) in_.clock.dispose_of(std::move(script));
    removed_.clear();
    if (std::exchange(wants_smaller_queue_, false)) in_.queue.shrink();
}

void Loader::start_up(LevelId level, bool is_resumption) {
    const std::size_t room = in_.queue.room();
    const auto has_news = [](const auto& keyed) {
        return std::ranges::count(keyed.second->has_resumed, false) != 0;
    };
    Tracer* tracer = in_.wave.courier().tracer();
    if (tracer != nullptr &&
        (!is_resumption || std::any_of(scripts_.lower_bound({level, 0}),
                                       scripts_.lower_bound({level + 1, 0}), has_news)))
        tracer->begin_start_up();
    in_.wave.set_starting_up(true);
    // By key, since a handler may remove any script. That leaves it where it is for now.
    for (auto next = scripts_.lower_bound({level, 0});
         next != scripts_.end() && next->first.first == level;) {
        const ScriptKey key = next->first;
        start(*next->second);
        next = scripts_.upper_bound(key);
    }
    link_arrivals(level == last_loaded_);
    in_.wave.set_starting_up(false);
    in_.queue.push(Turn::Kind::started, nullptr, {});
    // A big level queues more catch-ups than its waves will need room for.
    wants_smaller_queue_ |= in_.queue.room() > room;
    in_.ask_for_tidying();
}

void Loader::start(Script& script) {
    if (script.has_resumed.empty()) {
        start_all(script);
    } else if (std::ranges::count(script.has_resumed, false) != 0) {
        start_what_is_new(script);
    }
    if (script.scope == nullptr) script.starting.reset();
    script.names = std::vector<Tagged>();
    script.has_resumed = std::vector<bool>();
}

void Loader::start_all(Script& script) {
    if (Tracer* tracer = in_.wave.courier().tracer()) tracer->declare(script);
    in_.queue.expect(script.named_links.size());
    std::size_t next_name = 0;
    for (const StartStep& step : script.starting->start_up) {
        if (script.is_removed) break;
        run_step(script, step, next_name);
    }
    in_.queue.expect(0);
}

void Loader::run_step(Script& script, const StartStep& step, std::size_t& next_name) {
    const NodeRef node = script.at(step.node);
    const bool is_link =
        step.kind == StartStep::Kind::link_source || step.kind == StartStep::Kind::bind_pipe;
    const StepToken first(script, step.constant);
    const StepToken channel(script, step.channel);
    Tagged constant;
    if (first.kind() == StepToken::Kind::text) {
        constant = read_text(script, first.text(), step.constant);
    } else if (first.kind() == StepToken::Kind::name) {
        constant = read_name(script, first.text(), step.constant, next_name++);
        const bool is_there =
            !constant.is_blank() &&
            in_.directory.find_id(constant.bits(), likely_slot(constant)) != nullptr;
        if (!is_there) late_.wait(first.text(), node, channel.text());
        // The pipe holds its last payload meanwhile.
        if (constant.is_blank()) return;
    }

    if (is_link) {
        const Sides sides{node, constant, read_text(script, channel.text(), step.channel), &step};
        if (step.kind == StartStep::Kind::link_source) return in_.linker.link_named(sides);
        in_.wave.bind(node, in_.linker.find_target(sides));
    } else if (!constant.is_blank()) {
        in_.wave.seed(node, constant_of(constant, step.kind).tagged());
    }
    in_.wave.finish();
}

Value Loader::constant_of(Tagged written, StartStep::Kind kind) {
    if (!written.is_text()) return Value::share(written);
    const auto number = kind == StartStep::Kind::emit_number ? number_of(written) : std::nullopt;
    TextBuffer buffer;
    return number ? Value::finite(*number) : Value::constant(text_of(written, buffer), in_.texts);
}

Tagged Loader::read_name(Script& script, std::string_view name, Span span, std::size_t number) {
    const Tagged loaded_with = script.names[number];
    if (!loaded_with.is_blank() &&
        in_.directory.find_id(loaded_with.bits(), likely_slot(loaded_with)) != nullptr) {
        return loaded_with;
    }
    // It may have come, or come back, since the script was loaded.
    if (Endpoint* newcomer = in_.directory.find_name(name)) {
        LateLinks::note_use(*newcomer, script.level);
        return tagged_of(newcomer->self.id());
    }
    if (loaded_with.is_blank()) {
        report_unknown_name(in_.directory, name, code::unknown_name, script.where(span),
                            in_.report);
    }
    return loaded_with;
}

Tagged Loader::read_text(const Script& script, std::string_view text, Span span) {
    if (text.size() <= in_.limits.payload_bytes) return Tagged::of_text(text);
    in_.report
        .add(code::payload_too_large, script.where(span),
             too_long("this text", in_.limits.payload_bytes))
        .hint(limit_hint("shorten it", "payload_bytes"));
    return {};
}

}  // namespace lw::detail
