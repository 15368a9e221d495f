#include "random_script.hpp"

#include <fmt/format.h>

#include <optional>
#include <utility>

#include "random_level.hpp"
#include "script_writer.hpp"

namespace lw::test::model {
namespace {

constexpr std::array signs{
    Form{"?", 3, conditional}, Form{"or", 2, either},     Form{"||", 2, either},
    Form{"and", 2, both},      Form{"&&", 2, both},       Form{"not", 1, negation},
    Form{"==", 2, comparison}, Form{"!=", 2, comparison}, Form{"<", 2, comparison},
    Form{">", 2, comparison},  Form{"<=", 2, comparison}, Form{">=", 2, comparison},
    Form{"~", 2, join},        Form{"+", 2, sum},         Form{"-", 2, sum},
    Form{"*", 2, product},     Form{"/", 2, product},     Form{"%", 2, product},
    Form{"neg", 1, unary},     Form{"!", 1, unary}};
constexpr std::array flow{
    Form{"[", 1},     Form{"{", 1},       Form{"<>", 1},           Form{"valid", 1},
    Form{"once", 1},  Form{"rise", 1},    Form{"on", 2},           Form{"when", 2},
    Form{"delay", 2}, Form{"default", 2}, Form{"skip_invalid", 1}, Form{"delay", 3}};
constexpr std::array functions{
    Form{"len", 1},   Form{"sin", 1},   Form{"cos", 1},   Form{"ln", 1},   Form{"loge", 1},
    Form{"log2", 1},  Form{"log10", 1}, Form{"abs", 1},   Form{"sign", 1}, Form{"sqrt", 1},
    Form{"floor", 1}, Form{"ceil", 1},  Form{"round", 1}, Form{"min", 2},  Form{"max", 2},
    Form{"clamp", 3}, Form{"round", 2}};
constexpr std::array of_vectors{Form{"x", 1}, Form{"y", 1}, Form{"z", 1}, Form{"distance", 2}};

constexpr std::array extremes{Form{"min", 2}, Form{"max", 2}};

class ScriptGenerator {
public:
    ScriptGenerator(Choices& choices, ScriptStyle& style, std::string instance)
        : choices_(choices), style_(style), instance_(std::move(instance)) {}

    Script script() {
        for (std::size_t left = 3 + below(instance_.empty() ? 8 : 2); left > 0; --left) statement();
        return {out_.script().terms, out_.script().text, instance_};
    }

private:
    std::size_t below(std::size_t count) { return choices_.below(count); }
    bool one_in(std::size_t count) { return choices_.one_in(count); }
    template <class T, std::size_t Size>
    T pick(const std::array<T, Size>& among) {
        return choices_.pick(among);
    }
    std::string text() { return choices_.text(); }

    /// A written link to a port that an instance lacks would be an error.
    const char* pick_other_than_instance() {
        return component_names.at(below(component_names.size() - 2));
    }

    void statement() {
        if (std::exchange(style_.wants_tangle, false)) return tangle();
        if (std::exchange(style_.wants_heartbeat, false)) return heartbeat();
        if (style_.has_crowds && one_in(8)) return crowd();
        if (one_in(instance_.empty() ? 10 : 4)) return pipes_to_ports();
        if (one_in(12)) return pipe_to_group();
        if (one_in(30)) return pick_and_change();
        if (one_in(40)) return rounding();
        if (one_in(60)) return nested_groups();
        if (!one_in(3)) return pipe();
        out_.define(one_in(6) ? component() : expression(1 + static_cast<int>(below(3))));
    }

    void named_pipe(const std::string& name, const std::string& input, auto write_payload) {
        const Written target = out_.name(name);
        const Written channel = constant(input);
        out_.pipe(target, channel, write_payload());
    }

    /// Several, which one wave often reaches together.
    void pipes_to_ports() {
        const Written shared = out_.define(one_in(4) ? constant(text()) : expression(1));
        const std::string other = one_in(2) ? "I1" : "I2";
        for (std::size_t left = 1 + below(3); left > 0; --left) {
            const auto payload = [&] { return one_in(3) ? expression(0) : shared; };
            instance_.empty() ? named_pipe(other, pick(std::array{"x", "y", "set"}), payload)
                              : named_pipe(instance_, one_in(2) ? "out" : "value", payload);
        }
    }

    void pipe_to_group() {
        const char* group = one_in(2) ? "G1" : "G2";
        if (one_in(3))
            return named_pipe(group, one_in(3) ? "leave" : "join", [&] { return component(); });
        named_pipe(group, pick(std::array{"x", "y", "set"}), [&] {
            if (one_in(3)) return out_.source(one_in(2) ? "M1" : "M2", "value");
            return one_in(3) ? constant(text()) : expression(1);
        });
    }

    /// A source is linked to a memory while what that has emitted is still queued.
    void pick_and_change() {
        Written picked = out_.define(out_.source(pick(things), "who"));
        named_pipe("R1", "in", [&] { return picked; });
        const Written add = constant("add");
        out_.pipe(picked, add, out_.apply({"len", 1}, {picked}));
        note([&] {
            const Written passed = out_.source("R1", "out");
            return out_.apply({".", 2, dot}, {passed, constant("value")});
        });
    }

    void nested_groups() {
        named_pipe("G2", "join", [&] { return out_.name("G1"); });
        note([&] { return out_.source("G2", "sender"); });
    }

    /// The factors give halves whose doubles are a little more or a little less.
    void rounding() {
        note([&] {
            const Written factor = constant(pick(std::array{"1.005", "0.125", "-2.675", "995"}));
            const Written scaled = out_.apply({"*", 2, product}, {factor, source()});
            return out_.apply({"round", 2},
                              {scaled, constant(pick(std::array{"2", "2", "1", "-1", "1.5"}))});
        });
    }

    /// It emits 20 times a second, for good.
    void heartbeat() {
        named_pipe("R2", "in", [&] { return constant("1"); });
        named_pipe("R2", "in", [&] {
            const Written beat = out_.source("R2", "out");
            return out_.apply({"delay", 2}, {beat, constant("0.05")});
        });
    }

    void pipe() {
        Written target;
        Written channel;
        if (const std::size_t roll = below(10); roll < 2) {
            target = component();
            channel = channel_name();
        } else if (roll < 3) {
            target = out_.name(one_in(2) ? "R1" : "R2");
            channel = constant("in");
        } else if (roll < 4) {
            target = out_.name(one_in(2) ? "M1" : "M2");
            channel = constant(pick(std::array{"set", "set", "add", "append", "reset"}));
        } else {
            target = out_.name("Log");
            channel = constant(fmt::format("p{}", ++style_.pipes));
        }
        out_.pipe(target, channel, expression(static_cast<int>(below(4))));
    }

    Written expression(int depth) {
        if (depth == 0 || one_in(5)) {
            if (!out_.variables().empty() && one_in(3)) return variable();
            return one_in(4) ? constant(text()) : source();
        }
        if (one_in(25)) return from_vectors(depth - 1);
        const std::size_t roll = below(10);
        Form form = pick(functions);
        if (roll < 9) form = roll < 5 ? pick(signs) : pick(flow);
        std::vector<Written> operands;
        while (operands.size() < form.arity) operands.push_back(expression(depth - 1));
        return out_.apply(form, operands);
    }

    Written from_vectors(int depth) {
        const Form form = pick(of_vectors);
        std::vector<Written> operands;
        while (operands.size() < form.arity) {
            Written vector = expression(depth);
            if (!one_in(6)) {
                const char* rest = pick(std::array{",1", ",0.1,-2", ", 2 ,3,1", ",1,2,3,4", ","});
                vector = out_.apply({"~", 2, join}, {vector, constant(rest)});
            }
            operands.push_back(vector);
        }
        return out_.apply(form, operands);
    }

    Written source() {
        if (!instance_.empty() && one_in(2))
            return out_.source(instance_.c_str(), pick(std::array{"x", "y", "set"}));
        if (one_in(16)) {
            const char* instance = one_in(2) ? "I1" : "I2";
            return out_.source(instance, one_in(2) ? "out" : "value");
        }
        if (one_in(10)) {
            const char* group = one_in(3) ? "G2" : "G1";
            return out_.source(
                group, pick(std::array{"x", "x", "y", "y", "out", "count", "gone", "sender"}));
        }
        const std::size_t roll = below(10);
        if (roll < 1) return out_.source(one_in(2) ? "R1" : "R2", "out");
        if (roll < 2) return out_.source(one_in(2) ? "M1" : "M2", "value");
        if (roll < 8) {
            const char* thing = pick(things);
            return out_.source(thing, pick(channels));
        }
        const Written left = component();
        return out_.apply({".", 2, dot}, {left, channel_name()});
    }

    Written component() {
        const std::size_t roll = below(10);
        if (roll < 2) return out_.name(pick_other_than_instance());
        if (roll < 3 && !out_.variables().empty()) return variable();
        Written picked =
            one_in(12) ? out_.source("G1", "sender") : out_.source(pick(things), "who");
        if (roll < 5) return out_.apply({"[", 1}, {picked});
        if (roll < 6) return out_.apply({"~", 2, join}, {picked, constant("")});
        if (roll < 7) return out_.apply({"default", 2}, {picked, out_.name(pick(component_names))});
        return picked;
    }

    Written channel_name() {
        if (!one_in(4)) return constant(pick(std::array{"x", "x", "y", "value", "value"}));
        const Written picked = out_.source("A", "which");
        return one_in(3) ? out_.apply({"[", 1}, {picked}) : picked;
    }

    Written constant(const std::string& text) { return out_.constant(text, one_in(2)); }

    Written variable() { return out_.variables()[below(out_.variables().size())]; }

    Form sign_of_two() {
        const Form form = one_in(8) ? pick(extremes) : pick(signs);
        return form.arity == 2 ? form : Form{"~", 2, join};
    }

    /// A pipe whose deliveries are compared.
    void note(auto write_payload) {
        named_pipe("Log", fmt::format("p{}", ++style_.pipes), write_payload);
    }

    // The rest are the shapes for which the fast path has ways of its own.

    void crowd() {
        const std::size_t roll = below(10);
        if (roll < 4) return thresholds();
        return roll < 8 ? hub() : chain();
    }

    void thresholds() {
        std::optional<Written> shared;
        if (one_in(2)) shared = out_.define(expression(static_cast<int>(below(2))));
        const char* thing = one_in(3) ? pick(things) : "A";
        const auto input = [&] { return shared ? *shared : out_.source(thing, "y"); };
        // As in `{x * 2 > 10}`. Few factors, so that several gates share each.
        const std::array factors{text(), text()};
        const auto scaled = [&] {
            Written result = input();
            for (int steps = 0; steps < 4 && one_in(3); ++steps) {
                const Form sign = one_in(2) ? Form{pick(std::array{"*", "/"}), 2, product}
                                            : Form{pick(std::array{"+", "-"}), 2, sum};
                const Written factor = constant(pick(factors));
                result = one_in(3) ? out_.apply(sign, {factor, result})
                                   : out_.apply(sign, {result, factor});
            }
            return result;
        };
        for (std::size_t left = one_in(15) ? 70 : 6 + below(16); left > 0; --left) {
            note([&] {
                const Form sign{pick(std::array{"<", ">", "<=", ">="}), 2, comparison};
                const Form gate{pick(std::array{"{", "{", "<>", "rise", "rise", "["}), 1};
                const auto sides = one_in(3) ? std::vector{constant(text()), scaled()}
                                             : std::vector{scaled(), constant(text())};
                Written gated = out_.apply(gate, {out_.apply(sign, sides)});
                if (!one_in(5)) return gated;
                const Form last = sign_of_two();
                return out_.apply(last, {gated, one_in(3) ? input() : expression(1)});
            });
        }
    }

    void hub() {
        const Written shared = out_.define(expression(static_cast<int>(below(3))));
        const bool is_wordy = one_in(10);
        for (std::size_t left = is_wordy ? 50 : 8 + below(8); left > 0; --left) {
            note([&] {
                const Form sign = is_wordy ? Form{"~", 2, join} : sign_of_two();
                const Written other = is_wordy ? constant(std::string(400, 'w'))
                                               : expression(static_cast<int>(below(2)));
                return one_in(2) ? out_.apply(sign, {shared, other})
                                 : out_.apply(sign, {other, shared});
            });
        }
    }

    void chain() {
        Written link = out_.define(source());
        for (std::size_t left = 30 + below(120); left > 0; --left) {
            const Form sign = one_in(2) ? pick(extremes) : Form{"+", 2, sum};
            link =
                one_in(15)
                    ? out_.apply({pick(std::array{"{", "[", "skip_invalid"}), 1}, {link})
                    : out_.apply(sign, {link, one_in(20) ? out_.source("B", "x") : constant("1")});
            if (left > 1 && !one_in(10)) continue;
            link = out_.define(link);
            if (left == 1 || one_in(2)) note([&] { return link; });
        }
    }

    /// Too many outputs reach too many nodes, with no neck between, for each to have a list.
    void tangle() {
        const auto fork = [&](const Written& stem, int pipes) {
            const std::array sides{out_.define(out_.apply({"abs", 1}, {stem})),
                                   out_.define(out_.apply({"sign", 1}, {stem}))};
            for (; pipes > 0; --pipes) {
                note([&] {
                    Written mixed = sides[0];
                    for (int i = 0; i < 60; ++i) {
                        const Form sign{one_in(2) ? "+" : "-", 2, sum};
                        mixed = out_.apply(sign, {mixed, pick(sides)});
                    }
                    return mixed;
                });
            }
        };
        Written total = constant("0");
        for (const char* thing : things) {
            for (const char* channel : channels) {
                const Written part = out_.apply({"len", 1}, {out_.source(thing, channel)});
                total = out_.apply({"+", 2, sum}, {total, part});
            }
        }
        fork(out_.define(total), 250);
        // What is left of the spare by then is too little for what follows these necks.
        for (const char* thing : things) {
            Written neck = out_.define(out_.apply({"len", 1}, {out_.source(thing, "who")}));
            for (int i = 0; i < 6; ++i) note([&] { return neck; });
            fork(neck, 28);
        }
    }

    Choices& choices_;
    ScriptStyle& style_;
    std::string instance_;
    ScriptWriter out_;
};

}  // namespace

Script random_script(Choices& choices, ScriptStyle& style, const std::string& instance) {
    return ScriptGenerator(choices, style, instance).script();
}

}  // namespace lw::test::model
