// Pulses that never meet, and what outlives a pulse.

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "passes.hpp"

namespace lw::detail::analysis {
namespace {

/// The outputs, or delays, whose waves update a term.
class Triggers {
public:
    Triggers() = default;
    explicit Triggers(std::size_t one) : sorted_{one} {}
    static Triggers unknown() {
        Triggers any;
        any.is_known_ = false;
        return any;
    }

    void add(const Triggers& more) {
        std::vector<std::size_t> both;
        std::ranges::set_union(sorted_, more.sorted_, std::back_inserter(both));
        // A hub would make the sets quadratic.
        constexpr std::size_t most = 16;
        is_known_ = is_known_ && more.is_known_ && both.size() <= most;
        sorted_ = is_known_ ? std::move(both) : std::vector<std::size_t>();
    }

    /// Each of these is false where that is not known.
    [[nodiscard]] bool is_apart_from(const Triggers& other) const {
        return !sorted_.empty() && !other.sorted_.empty() &&
               std::ranges::find_first_of(sorted_, other.sorted_) == sorted_.end();
    }
    [[nodiscard]] bool has_more_than(const Triggers& other) const {
        return !other.sorted_.empty() && !std::ranges::includes(other.sorted_, sorted_);
    }

private:
    std::vector<std::size_t> sorted_;
    bool is_known_ = true;
};

struct Flow {
    Triggers triggers = {};
    bool is_pulse = false;
    bool outlives_pulse = false;  ///< It is computed from one, and keeps its value.
    /// The operation that fires again with such a value, and which of its operands is old and new.
    const Term* refires = nullptr;
    std::size_t stale = 0;
    std::size_t fresh = 0;
};

class PulseLint {
public:
    PulseLint(const Terms& terms, Findings& findings) : terms_(terms), findings_(findings) {}

    void run() {
        for (const Term& term : terms_.all) {
            if (term.is("or") || term.is("||")) check_or(term);
            if (term.kind == Term::Kind::pipe) check_pipe(flow(term, 2));
            flows_.push_back(flow_of(term));
        }
    }

private:
    [[nodiscard]] const Flow& flow(const Term& term, std::size_t operand) const {
        return flows_[term.operands[operand]];
    }

    Triggers trigger(const std::string& name) {
        return Triggers(numbers_.try_emplace(name, numbers_.size()).first->second);
    }

    Flow flow_of(const Term& term) {
        if (term.is_alias()) return flow(term, 0);
        if (term.kind == Term::Kind::source) {
            const Term& component = terms_.operand(term, 0);
            const Term& channel = terms_.operand(term, 1);
            const bool is_named = component.arity == 0 && channel.kind == Term::Kind::constant;
            return {is_named ? trigger(terms_.meaning(component) + '\0' + terms_.meaning(channel))
                             : Triggers::unknown()};
        }
        if (term.row == nullptr) return {};
        if (term.row->gives_pulses) {
            Flow pulse = flow(term, 0);
            if (term.is("delay")) pulse.triggers = trigger(std::to_string(flows_.size()));
            if (term.is("rise")) pulse.refires = nullptr;
            pulse.is_pulse = true;
            pulse.outlives_pulse = false;
            return pulse;
        }
        Flow result;
        for (std::size_t i = 0; i < term.arity; ++i) result.triggers.add(flow(term, i).triggers);
        // These keep a value on purpose.
        if (term.is("once") || term.is("skip_invalid") || term.is("valid")) return result;
        for (std::size_t i = 0; i < term.arity; ++i) {
            const Flow& operand = flow(term, i);
            result.outlives_pulse |= operand.is_pulse || operand.outlives_pulse;
            if (result.refires == nullptr && operand.refires != nullptr) {
                std::tie(result.refires, result.stale, result.fresh) =
                    std::tie(operand.refires, operand.stale, operand.fresh);
            }
        }
        if (result.refires == nullptr) find_refiring(term, result);
        if (needs_pulse(term)) result.refires = nullptr;
        return result;
    }

    /// Then it is blank in any wave but that pulse's.
    [[nodiscard]] bool needs_pulse(const Term& term) const {
        for (std::size_t i = 0; i < term.arity; ++i) {
            const bool is_needed = term.is_strict() || (term.is("?") && i == 0);
            if (is_needed && flow(term, i).is_pulse && flow(term, i).refires == nullptr)
                return true;
        }
        return false;
    }

    void find_refiring(const Term& term, Flow& result) const {
        for (std::size_t stale = 0; stale < term.arity; ++stale) {
            for (std::size_t fresh = 0; fresh < term.arity; ++fresh) {
                if (flow(term, stale).outlives_pulse &&
                    flow(term, fresh).triggers.has_more_than(flow(term, stale).triggers)) {
                    result.refires = &term;
                    result.stale = stale;
                    result.fresh = fresh;
                    return;
                }
            }
        }
    }

    void check_or(const Term& term) {
        const Flow& left = flow(term, 0);
        const Flow& right = flow(term, 1);
        if (!left.is_pulse || !right.is_pulse || !left.triggers.is_apart_from(right.triggers))
            return;
        auto entry =
            terms_
                .warn(findings_, code::pulses_never_meet, term,
                      "this can never fire: `or` needs both pulses at once, and they come from "
                      "different channels")
                .hint(fmt::format("to merge them, write `default({}, {})`",
                                  terms_.written(terms_.operand(term, 0)),
                                  terms_.written(terms_.operand(term, 1))));
        if (terms_.may_have_comment(term)) return;
        entry.fix(fmt::format("default({}, {})", terms_.whole(terms_.operand(term, 0)),
                              terms_.whole(terms_.operand(term, 1))));
    }

    void check_pipe(const Flow& payload) {
        if (payload.refires == nullptr || !reported_.insert(payload.refires).second) return;
        const Term& term = *payload.refires;
        const std::string stale = terms_.written(terms_.operand(term, payload.stale));
        terms_
            .warn(
                findings_, code::pulse_outlived, term,
                fmt::format("this fires again on `{}`, since `{}` keeps its value after the pulse",
                            terms_.written(terms_.operand(term, payload.fresh)), stale))
            .hint(
                fmt::format("write `[{}]`; to keep the value on purpose, write `skip_invalid({})`",
                            stale, stale))
            .fix(terms_.wrapped(term, terms_.operand(term, payload.stale), "[", "]"));
    }

    const Terms& terms_;
    Findings& findings_;
    std::vector<Flow> flows_;
    std::unordered_map<std::string, std::size_t> numbers_;
    std::set<const Term*> reported_;
};

}  // namespace

void lint_pulses(const Terms& terms, Findings& findings) { PulseLint(terms, findings).run(); }

}  // namespace lw::detail::analysis
