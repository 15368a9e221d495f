// Bare words that were meant as something else, and variables that nothing uses.

#include <fmt/format.h>

#include <unordered_map>

#include "characters.hpp"
#include "numbers.hpp"
#include "passes.hpp"
#include "suggestion.hpp"

namespace lw::detail::analysis {
namespace {

/// Finds a variable that is one slip away from a word: a letter added, dropped, changed or swapped
/// with its neighbour, or else only case. Each is filed under all its spellings with one gap.
class NearWords {
public:
    void add(std::string_view name) {
        const std::vector<std::string> letters = letters_of(name);
        if (letters.size() > longest) return;
        spellings_.emplace(lower_ascii(name), name);
        // Among the shortest words, any is one slip from any other.
        if (letters.size() < 3) return;
        for (std::size_t at = 0; at < letters.size(); ++at) {
            with_gap_.emplace(spliced(letters, at, 1, "?"), name);
            with_gap_.emplace(spliced(letters, at, 1, ""), name);
        }
        for (std::size_t at = 0; at <= letters.size(); ++at)
            with_gap_.emplace(spliced(letters, at, 0, "?"), name);
    }

    /// "" if there is none.
    [[nodiscard]] std::string_view find(std::string_view word) const {
        const std::vector<std::string> letters = letters_of(word);
        std::string_view found = look_up(spellings_, lower_ascii(word));
        if (letters.size() < 3 || letters.size() > longest) return found;
        if (found.empty()) found = look_up(with_gap_, lower_ascii(word));
        for (std::size_t at = 0; at < letters.size() && found.empty(); ++at) {
            found = look_up(with_gap_, spliced(letters, at, 1, "?"));
            if (found.empty() && at > 0) {
                found =
                    look_up(spellings_, spliced(letters, at - 1, 2, letters[at] + letters[at - 1]));
            }
        }
        return found;
    }

private:
    using Index = std::unordered_map<std::string, std::string_view>;
    static constexpr std::size_t longest = 40;

    static std::string_view look_up(const Index& index, const std::string& key) {
        const auto found = index.find(key);
        return found == index.end() ? std::string_view() : found->second;
    }

    static std::vector<std::string> letters_of(std::string_view word) {
        std::vector<std::string> letters;
        for (; !word.empty() && letters.size() <= longest;
             word.remove_prefix(letters.back().size()))
            letters.push_back(lower_ascii(word.substr(0, first_character(word).size)));
        return letters;
    }

    static std::string spliced(const std::vector<std::string>& letters, std::size_t at,
                               std::size_t count, const std::string& instead) {
        std::string text;
        for (std::size_t i = 0; i <= letters.size(); ++i) {
            if (i == at) text += instead;
            if (i < letters.size() && (i < at || i >= at + count)) text += letters[i];
        }
        return text;
    }

    Index spellings_;
    Index with_gap_;
};

class WordLint {
public:
    WordLint(const Terms& terms, Findings& findings) : terms_(terms), findings_(findings) {
        for (const Term& term : terms.all) {
            if (term.kind == Term::Kind::definition) variables_[terms.token(term)] = {&term};
            if (term.kind == Term::Kind::variable && term.is_alias())
                variables_[terms.token(term)].is_meant = true;
        }
    }

    void run() {
        for (const Term& term : terms_.all) {
            const bool is_link = term.kind == Term::Kind::source || term.kind == Term::Kind::pipe;
            for (std::size_t i = 0; i < term.arity; ++i) {
                const Term& operand = terms_.operand(term, i);
                if (operand.kind == Term::Kind::constant && !(is_link && i == 1))
                    check(operand, term, i);
            }
        }
        for (const Term& term : terms_.all) {
            // A statement with an error may be the one that uses it.
            if (term.kind != Term::Kind::definition || terms_.has_errors ||
                variables_[terms_.token(term)].is_meant)
                continue;
            terms_
                .warn(findings_, code::unused_variable, term,
                      fmt::format("the variable {} is never used", ticked(terms_.token(term))))
                .hint("pipe it into an input, or remove it; other scripts cannot see it");
        }
    }

private:
    struct Variable {
        const Term* definition;
        bool is_meant = false;  ///< It is used, or a finding says that it should be.
    };

    void check(const Term& constant, const Term& reader, std::size_t position) {
        const std::string_view word = terms_.token(constant);
        if (word.starts_with('"') || parse_number(word)) return;
        const std::string quoted = in_quotes(word);
        const auto warn = [&](Code code, std::string_view words) {
            return terms_.warn(findings_, code, constant,
                               ticked(word) + " is text here, " + std::string(words));
        };
        const auto point_to = [&](Report::Entry entry, std::string_view name) {
            Variable& variable = variables_[name];
            variable.is_meant = true;
            entry.note(terms_.script.map.where(variable.definition->token),
                       "the variable is defined here");
        };
        if (variables_.contains(word)) {
            point_to(
                warn(code::variable_used_early, "since that variable is not defined yet")
                    .hint("define it above this statement, or write " + quoted + " for the text"),
                word);
        } else if (const std::string_view near = near_variable(word); !near.empty()) {
            point_to(warn(code::misspelt_variable, "but is one slip away from a variable")
                         .hint(fmt::format("{} For the text, write {}", did_you_mean(near), quoted))
                         .fix(std::string(near)),
                     near);
        } else if (reader.takes_number_as(position)) {
            warn(code::word_as_operand, "and no number")
                .hint(
                    "define a variable of that name above, or read an output, as in "
                    "`@Player.health`");
        } else if (reader.takes_truth_as(position) && lower_ascii(word) != "false") {
            auto entry = warn(code::word_as_operand, "and so is always true");
            lower_ascii(word) == "true" ? entry.hint("write `1`").fix("1")
                                        : entry.hint(
                                              "define a variable of that name above, or read an "
                                              "output, as in `@Lever.down`");
        }
    }

    std::string_view near_variable(std::string_view word) {
        if (!near_) {
            near_.emplace();
            for (const Term& term : terms_.all) {
                if (term.kind == Term::Kind::definition) near_->add(terms_.token(term));
            }
        }
        return near_->find(word);
    }

    const Terms& terms_;
    Findings& findings_;
    std::unordered_map<std::string_view, Variable> variables_;
    std::optional<NearWords> near_;  ///< Most scripts have no bare word that needs it.
};

}  // namespace

void lint_words(const Terms& terms, Findings& findings) { WordLint(terms, findings).run(); }

}  // namespace lw::detail::analysis
