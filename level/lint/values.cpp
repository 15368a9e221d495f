// Values that are true though they look false, and comparisons that can never hold.

#include <fmt/format.h>

#include "characters.hpp"
#include "numbers.hpp"
#include "passes.hpp"

namespace lw::detail {
namespace {

/// What is known of a term's payloads.
struct Sort {
    enum class Kind { unknown, truth, computed_number };

    Kind kind = Kind::unknown;
    const Term* constant = nullptr;     ///< If it is always this one.
    const Term* looks_false = nullptr;  ///< A constant such as `0` that it may be.
};

bool looks_false(const std::string& text) {
    return lower_ascii(text) == "false" || (!text.empty() && parse_number(text) == 0.0);
}

class ValueLint {
public:
    ValueLint(const Terms& terms, const KnownComponents* known, Findings& findings)
        : terms_(terms), known_(known), findings_(findings) {}

    void run() {
        for (const Term& term : terms_.all) {
            for (std::size_t i = 0; i < term.arity; ++i) {
                if (term.takes_truth_as(i) || (i == 2 && type_at(term) == "truth"))
                    check_truth(term, i);
                if (term.is("==") || term.is("!=")) check_comparison(term, i);
            }
            sorts_.push_back(sort_of(term));
        }
    }

private:
    [[nodiscard]] const Sort& sort(const Term& term, std::size_t operand) const {
        return sorts_[term.operands[operand]];
    }

    /// Of the channel of a named link; "" if it is not known.
    [[nodiscard]] std::string_view type_at(const Term& link) const {
        const bool is_pipe = link.kind == Term::Kind::pipe;
        if (known_ == nullptr || (!is_pipe && link.kind != Term::Kind::source)) return "";
        const Term& name = terms_.operand(link, 0);
        const Term& channel = terms_.operand(link, 1);
        if (name.kind != Term::Kind::name || channel.kind != Term::Kind::constant) return "";
        return known_->payload_type(terms_.meaning(name),
                                    is_pipe ? Direction::input : Direction::output,
                                    terms_.meaning(channel));
    }

    static Sort either(const Sort& a, const Sort& b) {
        return {a.kind == b.kind ? a.kind : Sort::Kind::unknown, nullptr,
                a.looks_false != nullptr ? a.looks_false : b.looks_false};
    }

    [[nodiscard]] Sort sort_of(const Term& term) const {
        if (term.kind == Term::Kind::constant) {
            return {.constant = &term,
                    .looks_false = looks_false(terms_.meaning(term)) ? &term : nullptr};
        }
        if (term.kind == Term::Kind::source) {
            const std::string_view type = type_at(term);
            if (type == "number" || type == "integer") return {Sort::Kind::computed_number};
            return {type == "truth" ? Sort::Kind::truth : Sort::Kind::unknown};
        }
        if (term.is_alias()) return sort(term, 0);
        if (term.row == nullptr || term.is("~") || term.row->is_engine_call()) return {};
        if (term.is("?")) return either(sort(term, 1), sort(term, 2));
        if (term.is("default")) return either(sort(term, 0), sort(term, 1));
        const bool compares =
            term.arity == 2 && term.row->name.find_first_of("<>=") != std::string::npos;
        if (term.is_logic() || compares || term.is("valid") || term.is("rise"))
            return {Sort::Kind::truth};
        if (term.is_strict()) return {Sort::Kind::computed_number};
        return sort(term, term.is("on") ? 1 : 0);
    }

    void check_truth(const Term& reader, std::size_t position) {
        const Term& operand = terms_.operand(reader, position);
        const Sort& used = sort(reader, position);
        if (used.looks_false != nullptr) {
            auto entry = terms_.warn(
                findings_, code::always_true, operand,
                ticked(terms_.token(*used.looks_false)) + " is true: only `\"\"` is false");
            entry.hint(used.constant != nullptr || used.kind != Sort::Kind::unknown
                           ? "write `\"\"` for false"
                           : fmt::format("write `\"\"` for false, or compare it, as in `x != {}`",
                                         shortened(terms_.token(*used.looks_false))));
            if (used.looks_false->statement.begin != operand.statement.begin)
                entry.note(terms_.where(*used.looks_false), "it comes from here");
        } else if (used.kind == Sort::Kind::computed_number && reader.kind != Term::Kind::pipe &&
                   operand.kind != Term::Kind::source) {
            terms_
                .warn(findings_, code::always_true, operand,
                      "a computed number is always true, even 0")
                .hint(fmt::format("write `({}) != 0`", terms_.written(operand)));
        }
    }

    void check_comparison(const Term& comparison, std::size_t side) {
        const Term* constant = sort(comparison, side).constant;
        const Sort::Kind other = sort(comparison, 1 - side).kind;
        if (constant == nullptr) return;
        const Term& operand = terms_.operand(comparison, side);
        const std::string text = terms_.meaning(*constant);
        std::string computed = text;
        if (const auto number = parse_number(text); number && !text.empty())
            computed = Payload(*number).text();
        if (other == Sort::Kind::truth && (looks_false(text) || lower_ascii(text) == "true")) {
            terms_
                .warn(findings_, code::always_true, operand,
                      fmt::format("a truth is `1` or `\"\"`, and never {}", ticked(text)))
                .hint(looks_false(text) == comparison.is("==")
                          ? "use `not` in place of the comparison"
                          : "leave the comparison out");
        } else if (other == Sort::Kind::computed_number && computed != text) {
            terms_
                .warn(findings_, code::number_never_equal, operand,
                      fmt::format("`{}` compares text, and a computed number is never spelt {}",
                                  comparison.row->name, ticked(text)))
                .hint("write " + ticked(computed));
        }
    }

    const Terms& terms_;
    const KnownComponents* known_;
    Findings& findings_;
    std::vector<Sort> sorts_;
};

}  // namespace

void lint_values(const Terms& terms, const KnownComponents* known, Findings& findings) {
    ValueLint(terms, known, findings).run();
}

}  // namespace lw::detail
