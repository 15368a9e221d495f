// The part of the router that takes scripts in and out, and plays their constants.

#include "router.hpp"
#include "tokens.hpp"

namespace lw::detail {

/// Gives the values of a script's constants and names, in the order of its steps.
class StepReader {
public:
    StepReader(const Script& script, const Directory& directory, const Limits& limits,
               Report& report)
        : script_(script), directory_(directory), limits_(limits), report_(report) {}

    /// Blank, with a warning, for an unknown name or a text that is too long. A text lasts until
    /// the next call but one.
    Tagged read(Span span) {
        const std::string_view token = span.in(script_.starting->text);
        if (token.starts_with('@') && !script_.names[next_name_++].is_blank())
            return script_.names[next_name_ - 1].tagged();
        const std::string_view text = token_text(token, unquoted_[++reads_ % 2]);
        if (token.starts_with('@')) {
            report_unknown_name(directory_, text, code::unknown_name, where(span), report_);
            return {};
        }
        if (text.size() <= limits_.payload_bytes) return Tagged::of_text(text);
        report_
            .add(code::payload_too_large, where(span), too_long("this text", limits_.payload_bytes))
            .hint(limit_hint("shorten it", "payload_bytes"));
        return {};
    }

private:
    [[nodiscard]] Where where(Span span) const { return script_.blueprint->map.where(span); }

    const Script& script_;
    const Directory& directory_;
    const Limits& limits_;
    Report& report_;
    std::size_t next_name_ = 0;
    std::size_t reads_ = 0;
    std::array<std::string, 2> unquoted_;
};

LevelId Router::begin_level() {
    queue_.push(Turn::Kind::start_up, nullptr, {});
    return queue_.newest().cause.starting_level = ++last_level_;
}

void Router::add_script(LevelId level, std::shared_ptr<const CompiledScript> compiled,
                        const std::function<Value(std::string_view)>& names) {
    auto script = std::make_unique<Script>(std::move(compiled), level, scripts_loaded_++);
    const CompiledScript& starting = *script->starting;
    const std::vector<StartStep>& steps = starting.start_up;
    script->names.reserve(steps.size());
    std::string unquoted;
    for (std::size_t at = 0; at < steps.size(); ++at) {
        constexpr std::size_t ahead = 8;
        if (at + ahead < steps.size())
            directory_.expect_search(steps[at + ahead].constant.in(starting.text).substr(1));
        for (const Span span : {steps[at].constant, steps[at].channel}) {
            const std::string_view token = span.in(starting.text);
            if (token.starts_with('@')) script->names.push_back(names(token_text(token, unquoted)));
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
        clock_.cancel_delays(*script);
        lists_.remove_script(*script);
    }
    removed_levels_.push_back(std::move(removed));
    ask_for_tidying();
}

void Router::free_removed_levels() {
    for (const auto& level : removed_levels_) {
        for (auto& script : level.mapped()) clock_.dispose_of(std::move(script));
    }
    removed_levels_.clear();
}

void Router::start_up(LevelId level) {
    const auto loaded = levels_.find(level);
    if (loaded == levels_.end()) return;
    // A handler may remove the level, which leaves its scripts where they are for now.
    for (const auto& script : std::span(loaded->second)) {
        queue_.expect(script->named_links.size());
        StepReader reader(*script, directory_, limits_, report_);
        for (const StartStep& step : script->starting->start_up) {
            if (script->is_removed) return;
            run_start_step(script->at(step.node), step, reader);
        }
        script->starting.reset();
        script->names = std::vector<Value>();
    }
    queue_.expect(0);
    // A big level queues more catch-ups than its waves will need room for.
    wants_smaller_queue_ = true;
    ask_for_tidying();
}

void Router::run_start_step(NodeRef node, const StartStep& step, StepReader& reader) {
    const Tagged constant = reader.read(step.constant);
    if (step.kind == StartStep::Kind::link_source || step.kind == StartStep::Kind::bind_pipe) {
        const Sides sides{node, constant, reader.read(step.channel), &step};
        if (step.kind == StartStep::Kind::link_source) return linker_.link_named(sides);
        wave_.bind(node, linker_.find_target(sides));
    } else if (constant.is_text()) {
        const auto number =
            step.kind == StartStep::Kind::emit_number ? number_of(constant) : std::nullopt;
        const std::string_view text(constant.characters(), constant.size());
        wave_.seed(node,
                   (number ? Value::finite(*number) : Value::constant(text, texts_)).tagged());
    } else if (!constant.is_blank()) {
        wave_.seed(node, constant);
    }
    wave_.finish();
}

}  // namespace lw::detail
