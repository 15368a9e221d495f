// Comparisons that can never hold.

#include <fmt/format.h>

#include <levelwire/payload.hpp>
#include <levelwire/spelling.hpp>

#include "characters.hpp"
#include "numbers.hpp"
#include "passes.hpp"
#include "suggestion.hpp"

namespace lw::detail::analysis {
namespace {

void warn_of_truth(const Inferred& in, const Term& comparison, const Term& constant,
                   const std::string& text) {
    const bool is_negation = looks_false(text) == comparison.is("==");
    in.warn(code::always_true, constant,
            fmt::format("a truth is `1` or `\"\"`, and never {}", ticked(text)))
        .hint(is_negation ? "use `not` in place of the comparison" : "leave the comparison out")
        .fix(looks_false(text) ? "\"\"" : "1");
}

void check_word(const Inferred& in, const Term& constant, const Term& other,
                const std::string& text) {
    const Sort& sort = in.sort(other);
    if (sort.words == nullptr || sort.timing == Sort::Timing::constant ||
        has_word(*sort.words, text))
        return in.suspects.clear(constant);
    in.suspects.suspect(
        constant, [&use = in.use, &findings = in.all.findings, &constant, &other, &text, sort] {
            if (findings.has_enough()) return;
            const std::string meant = slip_for(text, *sort.words);
            if (meant.empty() && !sort.is_closed) return;
            auto entry = use.warn(
                findings, code::impossible_word, constant,
                fmt::format("{} is never {}", ticked(use.terms().written(other)), in_quotes(text)));
            if (meant.empty()) return void(entry.hint("it can be " + listed(*sort.words)));
            entry.hint(did_you_mean(spell_text(meant)));
            if (constant.kind == Term::Kind::constant) entry.fix(spell_text(meant));
        });
}

void check_side(const Inferred& in, const Term& comparison, const Term& constant,
                const Term& other) {
    const std::string* text = in.sort(constant).constant();
    if (text == nullptr) return;
    const Sort& sort = in.sort(other);
    std::string computed = *text;
    if (const auto number = parse_number(*text); number && !text->empty())
        computed = Payload(*number).text();
    const bool varies = sort.timing != Sort::Timing::constant || other.row != nullptr;
    if (varies && sort.type == Sort::Type::truth &&
        (looks_false(*text) || lower_ascii(*text) == "true")) {
        warn_of_truth(in, comparison, constant, *text);
    } else if (sort.is_counted && sort.is_computed && computed != *text) {
        in.warn(code::number_never_equal, constant,
                fmt::format("`{}` compares text, and a computed number is never spelt {}",
                            comparison.row->name, ticked(*text)))
            .hint("write " + ticked(computed))
            .fix(computed);
    } else {
        check_word(in, constant, other, *text);
    }
}

std::string without_digits(std::string word) {
    std::erase_if(word, is_digit);
    return word;
}

}  // namespace

std::string slip_for(const std::string& word, const Words& words) {
    // Among the shortest words, any is one slip from any other.
    if (word.size() < 3) return "";
    Suggestion suggestion(word);
    const std::string stem = without_digits(word);
    for (const std::string& known : words) {
        if (known.size() <= word.size() + 3 && without_digits(known) != stem)
            suggestion.consider(known);
    }
    return suggestion.best();
}

std::string listed(const Words& words) {
    constexpr std::size_t most = 12;
    std::string list;
    for (std::size_t at = 0; at < std::min(words.size(), most); ++at) {
        if (at != 0) list += at + 1 == words.size() ? " or " : ", ";
        list += ticked(in_quotes(words[at]));
    }
    return words.size() > most ? list + ", ..." : list;
}

void lint_comparisons(const Inferred& in) {
    for (const Term& term : in.terms().all) {
        if (!term.is("==") && !term.is("!=")) continue;
        for (std::size_t side = 0; side < 2; ++side) {
            check_side(in, term, in.terms().operand(term, side),
                       in.terms().operand(term, 1 - side));
        }
    }
}

}  // namespace lw::detail::analysis
