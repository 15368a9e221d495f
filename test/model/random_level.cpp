#include "random_level.hpp"

#include <fmt/format.h>

#include <random>

namespace lw::test::model {
namespace {

enum Precedence {
    conditional,
    either,
    both,
    negation,
    comparison,
    join,
    sum,
    product,
    unary,
    dot,
    atom
};

struct Form {
    const char* op;
    std::size_t arity;
    Precedence precedence = atom;
};

constexpr std::array signs{
    Form{"?", 3, conditional}, Form{"or", 2, either},     Form{"||", 2, either},
    Form{"and", 2, both},      Form{"&&", 2, both},       Form{"not", 1, negation},
    Form{"==", 2, comparison}, Form{"!=", 2, comparison}, Form{"<", 2, comparison},
    Form{">", 2, comparison},  Form{"<=", 2, comparison}, Form{">=", 2, comparison},
    Form{"~", 2, join},        Form{"+", 2, sum},         Form{"-", 2, sum},
    Form{"*", 2, product},     Form{"/", 2, product},     Form{"%", 2, product},
    Form{"neg", 1, unary},     Form{"!", 1, unary}};
constexpr std::array flow{Form{"[", 1},       Form{"{", 1},           Form{"<>", 1},
                          Form{"valid", 1},   Form{"once", 1},        Form{"rise", 1},
                          Form{"on", 2},      Form{"when", 2},        Form{"delay", 2},
                          Form{"default", 2}, Form{"skip_invalid", 1}};
constexpr std::array functions{
    Form{"len", 1},   Form{"sin", 1},  Form{"cos", 1},   Form{"ln", 1},
    Form{"loge", 1},  Form{"log2", 1}, Form{"log10", 1}, Form{"abs", 1},
    Form{"sign", 1},  Form{"sqrt", 1}, Form{"floor", 1}, Form{"ceil", 1},
    Form{"round", 1}, Form{"min", 2},  Form{"max", 2},   Form{"clamp", 3}};

constexpr std::array common_texts{"", "", "0", "1", "1", "2", "3", "0.1", "0.25", "-1"};
constexpr std::array odd_texts{"1.0",    "01",  "-0", " 2 ", "1e2", "+.5",  "1e308",
                               "1e-320", "abc", "é",  "x",   "y",   "value"};
constexpr std::array things{"A", "B", "C"};
constexpr std::array channels{"x", "y"};

/// An expression, both as a term and as text.
struct Written {
    std::size_t term;
    std::string text;
    Precedence precedence = atom;
};

class Generator {
public:
    explicit Generator(std::uint32_t seed) : random_(seed) {}

    std::vector<Step> steps() {
        std::vector<Step> result{load()};
        // Most operators are blank until all that they read has emitted.
        for (const char* thing : things) {
            if (!one_in(4))
                result.push_back({Step::Kind::emit, {{thing, "x", text()}, {thing, "y", text()}}});
        }
        while (result.size() < 60) result.push_back(step());
        return result;
    }

private:
    std::size_t below(std::size_t count) { return random_() % count; }
    bool one_in(std::size_t count) { return below(count) == 0; }
    template <class T, std::size_t Size>
    T pick(const std::array<T, Size>& choices) {
        return choices[below(Size)];
    }

    std::string text() { return one_in(8) ? pick(odd_texts) : pick(common_texts); }

    Step step() {
        const std::size_t roll = below(100);
        if (roll < 3) return load();
        if (roll < 4) return {Step::Kind::destroy, {{pick(component_names), "", ""}}};
        if (roll < 17) return {Step::Kind::wait, {}, static_cast<int>(below(12))};
        if (roll < 25) return {Step::Kind::send, {{one_in(2) ? "M1" : "M2", "set", text()}}};
        Step emit{Step::Kind::emit, {emission()}};
        const Emission second = emission();
        if (one_in(4) && second.channel != emit.emissions[0].channel)
            emit.emissions.push_back(second);
        return emit;
    }

    Emission emission() {
        if (one_in(5)) {
            return {pick(things), "who",
                    one_in(8) ? text() : std::string("@") + pick(component_names)};
        }
        if (one_in(10))
            return {"A", "which", pick(std::array{"x", "y", "value", "out", "in", "set"})};
        return {pick(things), pick(channels), text()};
    }

    Step load() {
        Step result{Step::Kind::load};
        for (std::size_t count = 1 + below(2); count > 0; --count) {
            script_ = {};
            variables_.clear();
            for (std::size_t left = 3 + below(8); left > 0; --left) one_in(3) ? define() : pipe();
            result.scripts.push_back(script_);
        }
        return result;
    }

    void define() {
        const Written value = one_in(6) ? component() : expression(1 + static_cast<int>(below(3)));
        variables_.push_back({value.term, fmt::format("v{}", variables_.size())});
        script_.text += fmt::format("{} = {};\n", variables_.back().text, value.text);
    }

    void pipe() {
        Written target;
        Written channel;
        if (const std::size_t roll = below(10); roll < 2) {
            target = component();
            channel = channel_name();
        } else if (roll < 3) {
            target = name(one_in(2) ? "R1" : "R2");
            channel = constant("in");
        } else if (roll < 4) {
            target = name(one_in(2) ? "M1" : "M2");
            channel = constant(pick(std::array{"set", "set", "add", "append", "reset"}));
        } else {
            target = name("Log");
            channel = constant(fmt::format("p{}", ++pipes_));
        }
        const Written payload = expression(static_cast<int>(below(4)));
        add("<-", {target.term, channel.term, payload.term});
        script_.text += fmt::format("{}::{} <- {};\n", target.text, channel.text, payload.text);
    }

    Written expression(int depth) {
        if (depth == 0 || one_in(5)) {
            if (!variables_.empty() && one_in(3)) return variables_[below(variables_.size())];
            return one_in(4) ? constant(text()) : source();
        }
        const std::size_t roll = below(10);
        Form form = pick(functions);
        if (roll < 9) form = roll < 5 ? pick(signs) : pick(flow);
        std::vector<Written> operands;
        while (operands.size() < form.arity) operands.push_back(expression(depth - 1));
        return apply(form, operands);
    }

    Written source() {
        const std::size_t roll = below(10);
        if (roll < 1) return named_source(one_in(2) ? "R1" : "R2", "out");
        if (roll < 2) return named_source(one_in(2) ? "M1" : "M2", "value");
        if (roll < 8) {
            const char* thing = pick(things);
            return named_source(thing, pick(channels));
        }
        const Written left = component();
        return apply({".", 2, dot}, {left, channel_name()});
    }

    Written named_source(const char* component, const char* channel) {
        return apply({".", 2, dot}, {name(component), constant(channel)});
    }

    Written component() {
        const std::size_t roll = below(10);
        if (roll < 2) return name(pick(component_names));
        if (roll < 3 && !variables_.empty()) return variables_[below(variables_.size())];
        Written picked = named_source(pick(things), "who");
        if (roll < 5) return apply({"[", 1}, {picked});
        if (roll < 6) return apply({"~", 2, join}, {picked, constant("")});
        if (roll < 7) return apply({"default", 2}, {picked, name(pick(component_names))});
        return picked;
    }

    Written channel_name() {
        if (!one_in(4)) return constant(pick(std::array{"x", "x", "y", "value", "value"}));
        const Written picked = named_source("A", "which");
        return one_in(3) ? apply({"[", 1}, {picked}) : picked;
    }

    Written name(const std::string& component) {
        return {add("@", {}, component), '@' + component};
    }

    Written constant(const std::string& text) {
        const bool can_be_bare = !text.empty() && text.find_first_of(" +-.") == std::string::npos;
        // A bare number would swallow a dot that follows it.
        if (can_be_bare && one_in(2)) return {add("const", {}, text), text, unary};
        return {add("const", {}, text), '"' + text + '"'};
    }

    Written apply(Form form, const std::vector<Written>& operands) {
        std::vector<std::size_t> terms;
        terms.reserve(operands.size());
        for (const Written& operand : operands) terms.push_back(operand.term);
        return {add(form.op, terms), spell(form, operands), form.precedence};
    }

    /// With no more parentheses than precedence needs.
    static std::string spell(Form form, const std::vector<Written>& in) {
        const auto at_least = [&](std::size_t i, int precedence) {
            return in[i].precedence >= precedence ? in[i].text : '(' + in[i].text + ')';
        };
        const std::string op = form.op;
        if (op == "?") return at_least(0, either) + " ? " + in[1].text + " : " + in[2].text;
        if (op == "[" || op == "{") return op + in[0].text + (op == "[" ? "]" : "}");
        if (op == "<>") return '<' + at_least(0, join) + " >";
        if (op == ".")
            return at_least(0, dot) + " ." + at_least(1, in[1].precedence == unary ? unary : atom);
        if (form.precedence == atom) {
            std::string call = op + '(' + in[0].text;
            for (std::size_t i = 1; i < in.size(); ++i) call += ", " + in[i].text;
            return call + ')';
        }
        if (form.arity == 1) return (op == "neg" ? "-" : op) + ' ' + at_least(0, form.precedence);
        const int left = form.precedence == comparison ? join : form.precedence;
        return at_least(0, left) + ' ' + op + ' ' + at_least(1, form.precedence + 1);
    }

    std::size_t add(std::string op, std::vector<std::size_t> operands, std::string text = "") {
        script_.terms.push_back({std::move(op), std::move(text), std::move(operands)});
        return script_.terms.size() - 1;
    }

    std::mt19937 random_;
    Script script_;
    std::vector<Written> variables_;
    int pipes_ = 0;
};

}  // namespace

std::vector<Step> random_steps(std::uint32_t seed) { return Generator(seed).steps(); }

}  // namespace lw::test::model
