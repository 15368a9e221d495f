#pragma once

#include "analysis/analysis.hpp"

// The lints, a file for each family.
namespace lw::detail::analysis {

/// Runs them all.
void lint(Analysis& all);

// These look at a script once, however often it is used.

void lint_words(const Terms& terms, Findings& findings);
void lint_pulses(const Terms& terms, Findings& findings);
void lint_start_up(const Terms& terms, Findings& findings);

/// The names that need quotes. It reads tokens alone, since `@Front Door` does not parse.
class OddNames {
public:
    explicit OddNames(const Analysis& all);

    void look_in(const ScriptText& script, Findings& findings) const;

private:
    void add(const std::string& name);
    /// The longest that `text` starts with, as whole words, if that is longer than `read`.
    [[nodiscard]] std::string_view longest_at(std::string_view text, std::size_t read) const;

    std::set<std::string, std::less<>> names_;
};

// These look at each use of a script.

/// A word in a prefab's script is a slip only if it is one in every instance.
class SuspectWords {
public:
    void clear(const Term& word) { warnings_[&word] = nullptr; }
    void suspect(const Term& word, std::function<void()> warn);
    void warn_of_the_rest();

private:
    std::map<const Term*, std::function<void()>> warnings_;
    std::vector<const Term*> order_;
};

struct Inferred {
    const Use& use;
    const std::vector<Sort>& sorts;
    Analysis& all;
    SuspectWords& suspects;

    [[nodiscard]] const Terms& terms() const { return use.terms(); }
    [[nodiscard]] std::size_t number(const Term& term) const { return &term - terms().all.data(); }
    [[nodiscard]] const Sort& sort(const Term& term) const { return sorts[number(term)]; }
    [[nodiscard]] Channel* channel(const Term& term) const {
        return use.meanings[number(term)].channel;
    }
    /// The input of a pipe, or null.
    [[nodiscard]] Channel* target(const Term& term) const {
        return term.kind == Term::Kind::pipe ? channel(term) : nullptr;
    }
    [[nodiscard]] Report::Entry warn(Code code, const Term& term, std::string message) const {
        return use.warn(all.findings, code, term, std::move(message));
    }
};

/// A preset's scripts are not the user's to mend, so its inputs get the type that they are used as.
void note_truths_of_presets(Analysis& all);
void lint_truths(const Inferred& in);
void lint_comparisons(const Inferred& in);
void lint_payloads(const Inferred& in);
void lint_timing(const Inferred& in);
void lint_group_channels(const Inferred& in);

class RivalStates {
public:
    void look_in(const Inferred& in);

private:
    struct Writer {
        UsedTerm payload;
        bool is_truth;
    };

    void note(const Inferred& in, const Term& pipe, const Channel& input);

    /// The first state that writes to each input, in each level.
    std::map<std::pair<const Channel*, std::size_t>, Writer> writers_;
};

// These look at everything.

void lint_loops(Analysis& all);
void lint_parts(Analysis& all);

/// The one of `words` that `word` is a slip for, or "". `phase1` is no slip for `phase2`.
std::string slip_for(const std::string& word, const Words& words);
/// "`a`, `b` or `c`", cut short if they are many.
std::string listed(const Words& words);

}  // namespace lw::detail::analysis
