// Payloads that their input does nothing with.

#include <fmt/format.h>

#include <levelwire/spelling.hpp>

#include "numbers.hpp"
#include "passes.hpp"
#include "suggestion.hpp"

namespace lw::detail::analysis {
namespace {

/// The terms whose payloads a pipe delivers as they are. Of a long chain, only the nearest.
std::vector<const Term*> origins_of(const Term& pipe, const Terms& terms) {
    constexpr std::size_t most_visited = 64;
    std::vector<const Term*> origins;
    std::vector<const Term*> unseen{&terms.operand(pipe, 2)};
    for (std::size_t visited = 0; visited < most_visited && !unseen.empty(); ++visited) {
        const Term& term = *unseen.back();
        unseen.pop_back();
        const std::size_t before = unseen.size();
        for (std::size_t i = 0; i < term.arity; ++i) {
            if (term.passes_on(i)) unseen.push_back(&terms.operand(term, i));
        }
        if (unseen.size() == before) origins.push_back(&term);
    }
    return origins;
}

void warn_of_ignored(const Use& use, Findings& findings, const Channel& input, const Term& origin,
                     const Sort& sort) {
    constexpr std::size_t most_compared = 64;
    const Words& understood = *input.understood;
    const auto is_understood = [&](const std::string& word) { return has_word(understood, word); };
    if (findings.has_enough()) return;
    // A state of another machine, say, may have words that are not meant for this one.
    const bool is_all_lost = sort.is_closed && std::ranges::none_of(*sort.words, is_understood);
    for (const std::string& word : *sort.words) {
        if (word.empty() || is_understood(word)) continue;
        const std::string meant =
            sort.words->size() <= most_compared ? slip_for(word, understood) : "";
        const bool is_slip = !meant.empty() && !has_word(*sort.words, meant);
        if (!is_slip && !is_all_lost) continue;
        auto entry = use.warn(findings, code::ignored_word, origin,
                              fmt::format("{} has no {} {}", input.part->called(),
                                          input.understood_as, in_quotes(word)));
        if (meant.empty()) {
            return void(entry.hint(understood.empty() ? "it has none at all"
                                                      : "it takes " + listed(understood)));
        }
        entry.hint(did_you_mean(spell_text(meant)));
        if (origin.kind == Term::Kind::constant) entry.fix(spell_text(meant));
        return;
    }
}

void check_understood(const Inferred& in, const Channel& input, const Term& origin) {
    const Sort& sort = in.sort(origin);
    if (sort.words == nullptr) return;
    if (sort.constant() != nullptr && has_word(*input.understood, *sort.constant()))
        return in.suspects.clear(origin);
    in.suspects.suspect(origin, [&use = in.use, &findings = in.all.findings, &input, &origin,
                                 sort] { warn_of_ignored(use, findings, input, origin, sort); });
}

void check_number(const Inferred& in, const Channel& input, const Term& origin) {
    const std::string* text = in.sort(origin).constant();
    if (text == nullptr || parse_number(*text)) return;
    in.all.faults
        .add(code::payload_refused, in.use.where(origin),
             fmt::format("the input `{}` of {} needs {}, but gets {}", spell_channel(input.name),
                         input.part->called(), with_article(input.type), in_quotes(*text)))
        .hint(std::string(number_hint(*text)));
}

}  // namespace

void lint_payloads(const Inferred& in) {
    for (const Term& term : in.terms().all) {
        const Channel* input = in.target(term);
        const bool takes_number =
            input != nullptr && (input->type == "number" || input->type == "integer");
        if (!takes_number && (input == nullptr || input->understood == nullptr)) continue;
        for (const Term* origin : origins_of(term, in.terms())) {
            takes_number ? check_number(in, *input, *origin)
                         : check_understood(in, *input, *origin);
        }
    }
}

}  // namespace lw::detail::analysis
