#include "passes.hpp"

namespace lw::detail::analysis {

void SuspectWords::suspect(const Term& word, std::function<void()> warn) {
    // A parameter or a channel is another word in each instance.
    if (word.kind != Term::Kind::constant) return warn();
    const auto [entry, is_new] = warnings_.try_emplace(&word);
    if (!is_new) return;
    entry->second = std::move(warn);
    order_.push_back(&word);
}

void SuspectWords::warn_of_the_rest() {
    for (const Term* word : order_) {
        if (const auto& warn = warnings_[word]) warn();
    }
}

void lint(Analysis& all) {
    const OddNames odd_names(all);
    for (const Script& script : all.scripts) {
        if (!script.is_own) continue;
        all.findings.read_comments(script.written);
        odd_names.look_in(script.written, all.findings);
        lint_words(script.terms, all.findings);
        lint_pulses(script.terms, all.findings);
        lint_start_up(script.terms, all.findings);
    }
    note_truths_of_presets(all);
    RivalStates rivals;
    SuspectWords suspects;
    for (const Use& use : all.uses) {
        if (!use.script->is_own) continue;
        const std::vector<Sort> sorts = all.infer(use);
        const Inferred inferred{use, sorts, all, suspects};
        lint_truths(inferred);
        lint_comparisons(inferred);
        lint_payloads(inferred);
        lint_timing(inferred);
        lint_group_channels(inferred);
        rivals.look_in(inferred);
    }
    suspects.warn_of_the_rest();
    lint_loops(all);
    lint_parts(all);
}

}  // namespace lw::detail::analysis
