#include "sort.hpp"

#include <algorithm>

#include <levelwire/payload.hpp>

#include "characters.hpp"
#include "numbers.hpp"

namespace lw::detail::analysis {
namespace {

/// Of a union or a product. A hub would make the sets quadratic.
constexpr std::size_t most_words = 64;
constexpr std::size_t longest_joined_word = 200;

Sort::Type common_type(Sort::Type a, Sort::Type b) {
    using enum Sort::Type;
    if (a > b) std::swap(a, b);
    return a == b || (a == one && (b == truth || b == number)) ? b : any;
}

}  // namespace

bool has_word(const Words& words, std::string_view word) {
    return std::ranges::binary_search(words, word, std::less());
}

bool looks_false(const std::string& text) {
    return (text.size() == 5 && lower_ascii(text) == "false") ||
           (!text.empty() && parse_number(text) == 0.0);
}

Sort Sort::of_type(std::string_view type, Timing timing) {
    Sort sort{.timing = timing};
    if (type == "none") sort.type = Type::one;
    if (type == "truth") sort.type = Type::truth;
    if (type == "number" || type == "integer") sort.type = Type::number;
    if (type == "component") sort.type = Type::component;
    if (type == "text") sort.type = Type::text;
    sort.is_counted = sort.is_computed = sort.type == Type::number;
    sort.may_be_false = sort.type == Type::truth;
    return sort;
}

const Words* Sorts::keep(Words words) {
    std::ranges::sort(words);
    words.erase(std::unique(words.begin(), words.end()), words.end());
    return &words_.emplace_back(std::move(words));
}

Sort Sorts::of_words(Words words, Sort::Timing timing) {
    Sort sort{.type = Sort::Type::text,
              .timing = timing,
              .is_closed = true,
              .words = keep(std::move(words))};
    sort.may_be_false = has_word(*sort.words, "");
    return sort;
}

Sort Sorts::of_literal(Literal literal) {
    const std::string& text = literal.text;
    Sort sort = of_words({text}, Sort::Timing::constant);
    if (text.empty()) {
        sort.type = Sort::Type::truth;
    } else if (const auto number = parse_number(text)) {
        sort.type = text == "1" ? Sort::Type::one : Sort::Type::number;
        sort.is_computed = Payload(*number).text() == text;
    }
    if (looks_false(text)) sort.looks_false = &literals_.emplace_back(std::move(literal));
    return sort;
}

Sort Sorts::either(const Sort& a, const Sort& b) {
    if (a.type == Sort::Type::nothing) return b;
    if (b.type == Sort::Type::nothing) return a;
    Sort sort{.type = common_type(a.type, b.type),
              .timing = std::max(a.timing, b.timing),
              .is_counted = a.is_counted || b.is_counted,
              .is_computed = a.is_computed && b.is_computed,
              .may_be_false = a.may_be_false || b.may_be_false,
              .is_closed = a.is_closed && b.is_closed,
              .looks_false = a.looks_false != nullptr ? a.looks_false : b.looks_false};
    if (a.words == nullptr || b.words == nullptr) return sort;
    if (sort.type == Sort::Type::any) sort.type = Sort::Type::text;
    if (a.words == b.words) {
        sort.words = a.words;
    } else if (std::max(a.words->size(), b.words->size()) <= most_words) {
        const Words*& known = unions_[{a.words, b.words}];
        if (known == nullptr && std::ranges::includes(*a.words, *b.words)) known = a.words;
        if (known == nullptr) {
            Words both;
            std::ranges::set_union(*a.words, *b.words, std::back_inserter(both));
            known = keep(std::move(both));
        }
        sort.words = known;
    }
    return sort;
}

Sort Sorts::joined(const Sort& a, const Sort& b) {
    Sort sort{.type = Sort::Type::text, .is_closed = a.is_closed && b.is_closed};
    if (a.words == nullptr || b.words == nullptr || a.words->size() * b.words->size() > most_words)
        return sort;
    const auto [known, is_new] = products_.try_emplace({a.words, b.words});
    if (is_new) {
        Words all;
        for (const std::string& left : *a.words) {
            for (const std::string& right : *b.words) {
                if (left.size() + right.size() > longest_joined_word) return sort;
                all.push_back(left + right);
            }
        }
        known->second = keep(std::move(all));
    }
    sort.words = known->second;
    return sort;
}

}  // namespace lw::detail::analysis
