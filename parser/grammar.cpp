// The script grammar. X3 does not undo actions when it backtracks, so the first token of each
// alternative decides it, and a token that must follow is `token | missing(...)`, which throws.

#include <boost/spirit/home/x3.hpp>

#include "syntax_errors.hpp"
#include "tokens.hpp"
#include "tree_builder.hpp"

namespace lw::detail {
namespace {

namespace x3 = boost::spirit::x3;

/// What the actions work on.
struct Parse {
    std::string_view text;
    TreeBuilder tree;
    std::size_t statement_start = 0;
    Span previous_token;
    std::optional<Span> multi_line_text;
    bool reads_inputs = false;

    [[nodiscard]] std::size_t offset(const char* at) const {
        return static_cast<std::size_t>(at - text.data());
    }

    /// Returns where the next token starts.
    const char* take_token(std::string_view token, void (TreeBuilder::*take)(Span));
};

const char* Parse::take_token(std::string_view token, void (TreeBuilder::*take)(Span)) {
    previous_token = Span::at(offset(token.data()), token.size());
    if (token.ends_with('"') && token.find('\n') != std::string_view::npos)
        multi_line_text = previous_token;
    if (take != nullptr) (tree.*take)(previous_token);
    const char* const end = token.data() + token.size();
    return end + scan_gap({end, text.data() + text.size()});
}

Parse& parse_of(const auto& context) { return x3::get<Parse>(context).get(); }

Span matched(const auto& context) {
    const auto& range = x3::_attr(context);
    return Span::at(parse_of(context).offset(range.begin()), range.size());
}

/// Makes a parser of a function from tokens.hpp.
template <std::size_t (*Scan)(std::string_view)>
struct Scanned : x3::parser<Scanned<Scan>> {
    using attribute_type = x3::unused_type;

    bool parse(const char*& first, const char* last, const auto& /*context*/, auto& /*rule*/,
               auto& /*attribute*/) const {
        const std::size_t size = Scan({first, last});
        first += size;
        return size != 0;
    }
};

std::size_t scan_plain_word(std::string_view text) {
    const std::size_t size = scan_word(text);
    return is_keyword(text.substr(0, size)) ? 0 : size;
}

constexpr auto gap = -Scanned<scan_gap>();
constexpr auto same_line = -Scanned<scan_inline_space>();
constexpr Scanned<scan_plain_word> word;

constexpr auto keyword(const char* spelling) {
    return x3::lit(spelling) >> !Scanned<scan_letters>();
}

/// Hands what `spelling` matches to the tree, and moves on to the next token. Most tries fail, and
/// `x3::raw` with an action takes several times as long to.
template <class Spelling>
struct Token : x3::parser<Token<Spelling>> {
    using attribute_type = x3::unused_type;

    bool parse(const char*& first, const char* last, const auto& context, auto& rule,
               auto& /*attribute*/) const {
        const char* const start = first;
        if (!spelling.parse(first, last, context, rule, x3::unused)) return false;
        first = parse_of(context).take_token({start, first}, take);
        return true;
    }

    Spelling spelling;
    void (TreeBuilder::*take)(Span);
};

template <class Spelling>
constexpr Token<Spelling> token(Spelling spelling, void (TreeBuilder::*take)(Span) = nullptr) {
    return {{}, spelling, take};
}

constexpr auto then(void (TreeBuilder::*step)()) {
    return x3::eps[([step](auto& context) { (parse_of(context).tree.*step)(); })];
}

constexpr auto only_if(auto question) {
    return x3::eps[([question](auto& context) {
        x3::_pass(context) = static_cast<bool>((parse_of(context).tree.*question)());
    })];
}

constexpr auto missing(Expected expected) {
    return x3::eps[([expected](auto& context) {
        const Parse& parse = parse_of(context);
        const auto opener = expected == Expected::colon ? parse.tree.unanswered_question()
                                                        : parse.tree.open_bracket();
        throw SyntaxError{expected,
                          parse.offset(x3::_where(context).begin()),
                          parse.statement_start,
                          parse.previous_token,
                          opener,
                          parse.multi_line_text};
    })];
}

constexpr auto never(auto spelling, Expected expected) { return -(&spelling >> missing(expected)); }

using T = TreeBuilder;

constexpr x3::rule<class Expression> expression{"expression"};
constexpr x3::rule<class Disjunction> disjunction{"disjunction"};
constexpr x3::rule<class Conjunction> conjunction{"conjunction"};
constexpr x3::rule<class Negation> negation{"negation"};
constexpr x3::rule<class Joined> joined{"joined"};
constexpr x3::rule<class Sum> sum{"sum"};
constexpr x3::rule<class Product> product{"product"};
constexpr x3::rule<class Unary> unary{"unary"};
constexpr x3::rule<class Primary> primary{"primary"};

constexpr auto infix(auto sign, const auto& operand) {
    return token(sign, &T::infix) >> operand >> then(&T::apply_infix);
}

constexpr auto chain(auto sign, const auto& operand) { return operand >> *infix(sign, operand); }

constexpr auto bracketed(char opening, const auto& inside, char closing) {
    return token(x3::lit(opening), &T::open) >> inside >>
           (token(x3::lit(closing), &T::close) | missing(Expected::closing_bracket));
}

constexpr auto arrow = x3::lit("<-");
constexpr auto minus = '-' >> !x3::lit('>');
constexpr auto colon = ':' >> !x3::lit(':');
constexpr auto double_colon = x3::lit("::") | "->";
constexpr auto channel_sign =
    '.' | (double_colon >>
           x3::eps[([](auto& context) { x3::_pass(context) = parse_of(context).reads_inputs; })]);
constexpr auto comparator = x3::lit("==") | "!=" | "<=" | (!arrow >> '<') |
                            (!only_if(&T::inside_angle_brackets) >> (x3::lit(">=") | '>'));
constexpr auto function_name = x3::omit[x3::raw[word][([](auto& context) {
    x3::_pass(context) = parse_of(context).tree.is_function(matched(context));
})]];

// Loosest first. `a ? b : c ? d : e` is a flat list here, which the tree groups to the right.
// clang-format off
constexpr auto expression_def =
    disjunction
    >> *((token(x3::lit('?'), &T::question)
          | (&colon >> only_if(&T::unanswered_question) >> token(colon, &T::colon))) >> disjunction)
    >> never(only_if(&T::unanswered_question), Expected::colon)
    >> then(&T::apply_conditionals);

constexpr auto disjunction_def = chain(keyword("or") | "||", conjunction);
constexpr auto conjunction_def = chain(keyword("and") | "&&", negation);

constexpr auto negation_def =
    *token(keyword("not"), &T::negation)
    >> joined >> -(infix(comparator, joined) >> never(comparator, Expected::no_comparison))
    >> then(&T::apply_negations);

constexpr auto joined_def  = chain(x3::lit('~'), sum);
constexpr auto sum_def     = chain('+' | minus, product);
constexpr auto product_def = chain(x3::lit('*') | '/' | '%', unary);

constexpr auto unary_def =
    *token(minus | ('!' >> !x3::lit('=')), &T::prefix)
    >> primary >> *(token(channel_sign, &T::infix) >> primary >> then(&T::apply_source))
    >> then(&T::apply_prefixes);

constexpr auto arguments = &x3::lit(')') | (expression % token(x3::lit(',')));
constexpr auto call =
    ( (token(word >> &(same_line >> '('), &T::function) >> bracketed('(', arguments, ')'))
    | (&(word >> same_line >> (x3::lit('[') | '{')) >> token(function_name, &T::function) >> primary))
    >> then(&T::apply_call);

constexpr auto primary_def =
      token(Scanned<scan_name>(), &T::name)
    | token(word >> !(same_line >> (x3::lit('(') | '[' | '{')), &T::word)
    | call
    | token(word, &T::word)
    | token(Scanned<scan_quoted>(), &T::text)
    | token(Scanned<scan_parameter>(), &T::parameter)
    | bracketed('(', expression, ')')
    | bracketed('[', expression, ']')
    | bracketed('{', expression, '}')
    | bracketed('<', expression, '>')
    | missing(Expected::value);

constexpr auto equals = '=' >> !x3::lit('=');
constexpr auto definition =
    token(word >> &(gap >> equals), &T::define) >> token(equals) >> expression
    >> then(&T::end_definition);

constexpr auto pipe =
    expression >> (token(double_colon) | missing(Expected::double_colon))
    >> expression >> (token(arrow) | missing(Expected::arrow))
    >> expression >> then(&T::end_pipe);

constexpr auto statement =
    token(x3::lit(';')) | ((definition | pipe) >> never(arrow, Expected::no_arrow));

BOOST_SPIRIT_DEFINE(expression, disjunction, conjunction, negation, joined, sum, product, unary, primary)
// clang-format on

}  // namespace

void parse_script(const ScriptText& script, std::span<const Function> functions,
                  const Limits& limits, Report& report,
                  const std::function<void(const SyntaxTree&)>& take_statement) {
    const std::string_view text = script.text;
    Parse parse{text, TreeBuilder(script, functions, limits, report), 0, {}, {}};
    const auto grammar = x3::with<Parse>(std::ref(parse))[statement];

    std::size_t at = 0;
    while ((at += scan_gap(text.substr(at))) < text.size() && !report.has_enough_errors()) {
        const std::size_t errors_before = report.errors();
        parse.statement_start = at;
        parse.tree.begin_statement();
        try {
            const char* next = text.data() + at;
            x3::parse(next, text.data() + text.size(), grammar);
            at = parse.offset(next);
            if (report.errors() == errors_before) take_statement(parse.tree.statement());
        } catch (const SyntaxError& error) {
            explain(error, script, report);
            parse.tree.abandon_statement();
            at = next_statement(error, text);
        } catch (const PastLimit&) {
            break;
        }
    }
}

SyntaxTree parse_condition(const ScriptText& script, std::span<const Function> functions,
                           const Limits& limits, Report& report) {
    const std::size_t errors_before = report.errors();
    const std::string_view text = script.text;
    Parse parse{text, TreeBuilder(script, functions, limits, report), 0, {}, {}, true};
    parse.tree.begin_statement();
    try {
        const char* next = text.data();
        x3::parse(next, text.data() + text.size(), x3::with<Parse>(std::ref(parse))[expression]);
        if (parse.offset(next) != text.size())
            explain_rest_of_condition(parse.offset(next), script, report);
    } catch (const SyntaxError& error) {
        explain(error, script, report);
    } catch (const PastLimit&) {
        return {};
    }
    return report.errors() == errors_before ? parse.tree.statement() : SyntaxTree();
}

}  // namespace lw::detail
