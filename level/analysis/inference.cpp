// The sort of each expression, and of what passes through memories, relays and ports.

#include "analysis.hpp"

namespace lw::detail::analysis {
namespace {

using Timing = Sort::Timing;

/// All starts out unknown, and each round follows payloads through one more component. So a loop or
/// a long chain only leaves less known.
constexpr int most_rounds = 6;

class Inference {
public:
    Inference(const Use& use, Analysis& all) : use_(use), all_(all) {}

    std::vector<Sort> run() && {
        sorts_.reserve(use_.meanings.size());
        for (const Term& term : use_.terms().all)
            sorts_.push_back(sort_of(term, use_.meanings[sorts_.size()]));
        return std::move(sorts_);
    }

private:
    [[nodiscard]] const Sort& operand(const Term& term, std::size_t index) const {
        return sorts_[term.operands[index]];
    }

    Sort sort_of(const Term& term, const Meaning& meaning) {
        if (term.is_alias()) return operand(term, 0);
        if (meaning.constant != nullptr) return *meaning.constant;
        if (meaning.part != nullptr)
            return {.type = Sort::Type::component, .timing = Timing::constant};
        if (term.kind == Term::Kind::name || term.kind == Term::Kind::parameter)
            return {.timing = Timing::constant};
        if (term.kind == Term::Kind::pipe) return operand(term, 2);
        if (term.kind == Term::Kind::source && meaning.channel != nullptr)
            return meaning.channel->sort;
        return term.row != nullptr ? value_of(term).with(timing_of(term)) : Sort();
    }

    Sort value_of(const Term& term) {
        if (term.row->is_engine_call()) {
            const FunctionSchema* function =
                find_named(all_.in.schema.functions, use_.terms().token(term));
            return function != nullptr ? Sort::of_type(function->type, {}) : Sort();
        }
        if (term.is("~")) return all_.sorts.joined(operand(term, 0), operand(term, 1));
        if (term.is("rise")) return Sort::of_type("none", {});
        if (term.is_logic() || term.is_comparison() || term.is("valid"))
            return Sort::of_type("truth", {});
        if (term.is_strict()) return Sort::of_type("number", {});
        Sort passed = Sort::nothing();
        for (std::size_t i = 0; i < term.arity; ++i) {
            if (term.passes_on(i)) passed = all_.sorts.either(passed, operand(term, i));
        }
        if (term.is("when") && use_.terms().written(use_.terms().operand(term, 0)) ==
                                   use_.terms().written(use_.terms().operand(term, 1)))
            passed.may_be_false = false;
        return passed;
    }

    [[nodiscard]] Timing timing_of(const Term& term) const {
        if (term.row->gives_pulses) return Timing::pulse;
        Timing latest = Timing::constant;
        for (std::size_t i = 0; i < term.arity; ++i)
            latest = std::max(latest, operand(term, i).timing);
        // These keep an event's payload on purpose.
        const bool is_latch = term.is("once") || term.is("skip_invalid") || term.is("valid") ||
                              term.is("default") || term.is("{") || term.is("<");
        if (term.is("once") || (is_latch && latest > Timing::state)) return Timing::unknown;
        return latest == Timing::pulse ? Timing::event : latest;
    }

    const Use& use_;
    Analysis& all_;
    std::vector<Sort> sorts_;
};

Sort received_by(const Channel& input, Analysis& all) {
    Sort received = input.sort;
    for (const Channel* group : input.groups) received = all.sorts.either(received, group->sort);
    const bool is_loose = is_fed_loosely(input, all);
    if (!input.is_fed() && !is_loose) return Sort::nothing();
    if (input.gives) return input.is_fed() ? *input.gives : Sort::nothing();
    return is_loose ? all.sorts.either(received, Sort()) : received;
}

/// True if it has changed.
bool derive(Channel& output, Analysis& all) {
    Sort sort = Sort::nothing();
    for (const Channel* input : output.fed_by)
        sort = all.sorts.either(sort, received_by(*input, all));
    const bool is_fed = sort.type != Sort::Type::nothing;
    sort = all.sorts.either(output.first, sort);
    if (sort.type == Sort::Type::nothing) sort = {};
    // Only a prefab's own scripts send to its output.
    sort.is_closed &= output.port != nullptr && output.port->direction == Direction::output;
    if (!is_fed && !sort.is_closed) {
        // What no pipe sends to is the engine's to set, so its first payload says little.
        sort.words = nullptr;
        sort.is_computed = false;
        if (sort.type != Sort::Type::number) sort.type = Sort::Type::any;
    }
    sort.timing = output.sort.timing;
    return std::exchange(output.sort, sort) != sort;
}

}  // namespace

std::vector<Sort> Analysis::infer(const Use& use) { return Inference(use, *this).run(); }

void infer_channels(Analysis& all) {
    std::vector<Channel*> inputs;
    std::vector<Channel*> derived;
    for (Part& part : all.parts) {
        for (auto& [key, channel] : part.channels) {
            if (key.first == Direction::input) inputs.push_back(&channel);
            if (!channel.fed_by.empty()) derived.push_back(&channel);
        }
    }
    bool has_changed = true;
    for (int round = 0; round < most_rounds && has_changed; ++round) {
        for (Channel* input : inputs) input->sort = Sort::nothing();
        for (const Use& use : all.uses) {
            const std::vector<Sort> sorts = all.infer(use);
            for (std::size_t term = 0; term < sorts.size(); ++term) {
                Channel* input = use.meanings[term].channel;
                if (input != nullptr && use.terms().all[term].kind == Term::Kind::pipe)
                    input->sort = all.sorts.either(input->sort, sorts[term]);
            }
        }
        has_changed = false;
        for (Channel* output : derived) has_changed |= derive(*output, all);
    }
}

}  // namespace lw::detail::analysis
