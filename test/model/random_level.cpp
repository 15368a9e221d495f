#include "random_level.hpp"

#include <fmt/format.h>

#include <map>
#include <optional>
#include <random>
#include <utility>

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
constexpr std::array flow{Form{"[", 1},       Form{"{", 1},           Form{"<>", 1},
                          Form{"valid", 1},   Form{"once", 1},        Form{"rise", 1},
                          Form{"on", 2},      Form{"when", 2},        Form{"delay", 2},
                          Form{"default", 2}, Form{"skip_invalid", 1}};
constexpr std::array functions{
    Form{"len", 1},   Form{"sin", 1},  Form{"cos", 1},   Form{"ln", 1},
    Form{"loge", 1},  Form{"log2", 1}, Form{"log10", 1}, Form{"abs", 1},
    Form{"sign", 1},  Form{"sqrt", 1}, Form{"floor", 1}, Form{"ceil", 1},
    Form{"round", 1}, Form{"min", 2},  Form{"max", 2},   Form{"clamp", 3}};

constexpr std::array extremes{Form{"min", 2}, Form{"max", 2}};

constexpr std::array common_texts{"", "", "0", "1", "1", "2", "3", "0.1", "0.25", "-1"};
constexpr std::array odd_texts{"1.0",    "01",  "-0", " 2 ", "1e2", "+.5",  "1e308",
                               "1e-320", "abc", "é",  "x",   "y",   "value"};
constexpr std::array things{"A", "B", "C"};
constexpr std::array channels{"x", "y"};

class Generator {
public:
    Generator(std::uint32_t seed, std::string_view nudges)
        : random_(seed),
          nudges_(nudges),
          has_crowds_(one_in(4)),
          wants_tangle_(seed % 199 == 0),
          wants_heartbeat_(budget_for(seed) < 1000) {
        for (const char* name : component_names) levels_[name] = 0;
    }

    std::vector<Step> steps() {
        // They come back with scripts.
        std::vector<Step> result{destroy("I1"), destroy("I2"), load()};
        // Most operators are blank until all that they read has emitted.
        for (const char* thing : things) {
            if (!one_in(4))
                result.push_back({Step::Kind::emit, {{thing, "x", text()}, {thing, "y", text()}}});
        }
        while (result.size() < 64) result.push_back(step());
        return result;
    }

private:
    std::size_t below(std::size_t count) {
        const std::size_t nudge = choices_ < nudges_.size() ? nudges_[choices_++] & 0xFF : 0;
        return (random_() + nudge) % count;
    }
    bool one_in(std::size_t count) { return below(count) == 0; }
    template <class T, std::size_t Size>
    T pick(const std::array<T, Size>& choices) {
        return choices[below(Size)];
    }

    std::string text() { return one_in(8) ? pick(odd_texts) : pick(common_texts); }

    Step step() {
        const std::size_t roll = below(100);
        if (roll < 4) return load();
        if (roll < 6) return destroy(pick(component_names));
        if (roll < 7) return unload(2 + static_cast<int>(below(2)));
        if (roll < 15) return {Step::Kind::wait, {}, static_cast<int>(below(12))};
        if (roll < 18) return {Step::Kind::tick, {}, 1 + static_cast<int>(below(30)), 1.0 / 30};
        if (roll < 19) return {Step::Kind::tick, {}, 1, 2.5 * static_cast<double>(1 + below(8))};
        if (roll < 24) return {Step::Kind::send, {{one_in(2) ? "M1" : "M2", "set", text()}}};
        if (roll < 27) return {Step::Kind::send, {{one_in(2) ? "M1" : "M2", "add", decimal()}}};
        Step emit{Step::Kind::emit, {emission()}};
        while (one_in(4)) emit.emissions.push_back(emission());
        return emit;
    }

    std::string decimal() { return pick(std::array{"0.1", "0.2", "-0.7", "4.05", "1e-3"}); }

    Step destroy(const std::string& name) {
        levels_.erase(name);
        return {Step::Kind::destroy, {{name, "", ""}}};
    }

    Step unload(int level) {
        std::erase_if(levels_, [&](const auto& named) { return named.second == level; });
        return {.kind = Step::Kind::unload, .level = level};
    }

    Emission emission() {
        if (one_in(5)) {
            return {pick(things), "who", one_in(8) ? text() : std::string("@") + pick_component()};
        }
        if (one_in(10))
            return {"A", "which", pick(std::array{"x", "y", "value", "out", "in", "set"})};
        return {pick(things), pick(channels), text()};
    }

    /// Half of them have a `value`.
    const char* pick_component() {
        return one_in(3) ? pick(std::array{"M1", "M2", "I1", "I2"}) : pick(component_names);
    }

    /// A written link to a port that an instance lacks would be an error.
    const char* pick_other_than_instance() {
        return component_names.at(below(component_names.size() - 2));
    }

    Step load() {
        Step result{Step::Kind::load};
        ++loads_;
        std::vector<std::string> owners(1 + below(2));
        for (const std::string name : component_names) {
            if (one_in(3) || !levels_.try_emplace(name, loads_).second) continue;
            if (name[0] == 'I') {
                owners.insert(owners.begin() + static_cast<int>(below(owners.size() + 1)), name);
            } else {
                result.components.push_back(name);
            }
        }
        for (const std::string& owner : owners) {
            out_ = {};
            instance_ = owner;
            for (std::size_t left = 3 + below(owner.empty() ? 8 : 2); left > 0; --left) statement();
            result.scripts.emplace_back(out_.script()).instance = owner;
        }
        return result;
    }

    void statement() {
        if (std::exchange(wants_tangle_, false)) return tangle();
        if (std::exchange(wants_heartbeat_, false)) return heartbeat();
        if (has_crowds_ && one_in(8)) return crowd();
        if (one_in(instance_.empty() ? 10 : 4)) return pipes_to_ports();
        if (one_in(12)) return pipe_to_group();
        if (one_in(30)) return pick_and_change();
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
        if (one_in(4)) return named_pipe(group, "join", [&] { return component(); });
        named_pipe(group, pick(std::array{"x", "y", "set"}), [&] {
            if (one_in(3)) return out_.source(one_in(2) ? "M1" : "M2", "value");
            return one_in(3) ? constant(text()) : expression(1);
        });
    }

    /// A source is linked to a memory while what that has emitted is still queued.
    void pick_and_change() {
        const Written picked = out_.define(out_.source(pick(things), "who"));
        named_pipe("R1", "in", [&] { return picked; });
        const Written add = constant("add");
        out_.pipe(picked, add, out_.apply({"len", 1}, {picked}));
        note([&] {
            const Written passed = out_.source("R1", "out");
            return out_.apply({".", 2, dot}, {passed, constant("value")});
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
            channel = constant(fmt::format("p{}", ++pipes_));
        }
        out_.pipe(target, channel, expression(static_cast<int>(below(4))));
    }

    Written expression(int depth) {
        if (depth == 0 || one_in(5)) {
            if (!out_.variables().empty() && one_in(3)) return variable();
            return one_in(4) ? constant(text()) : source();
        }
        const std::size_t roll = below(10);
        Form form = pick(functions);
        if (roll < 9) form = roll < 5 ? pick(signs) : pick(flow);
        std::vector<Written> operands;
        while (operands.size() < form.arity) operands.push_back(expression(depth - 1));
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
            return out_.source(group, pick(std::array{"x", "x", "y", "y", "out", "count", "gone"}));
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
        Written picked = out_.source(pick(things), "who");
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
        named_pipe("Log", fmt::format("p{}", ++pipes_), write_payload);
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
        for (std::size_t left = one_in(15) ? 70 : 6 + below(16); left > 0; --left) {
            note([&] {
                const Form sign{pick(std::array{"<", ">", "<=", ">="}), 2, comparison};
                const Form gate{pick(std::array{"{", "{", "<>", "rise", "rise", "["}), 1};
                const auto sides = one_in(3) ? std::vector{constant(text()), input()}
                                             : std::vector{input(), constant(text())};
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

    std::mt19937 random_;
    std::string_view nudges_;
    std::size_t choices_ = 0;
    ScriptWriter out_;
    bool has_crowds_;
    bool wants_tangle_;
    bool wants_heartbeat_;
    std::map<std::string, int> levels_;  ///< Of the components that are there.
    std::string instance_;               ///< Whose script is being written, if any's.
    int loads_ = 0;
    int pipes_ = 0;
};

}  // namespace

std::vector<Step> random_steps(std::uint32_t seed, std::string_view nudges) {
    return Generator(seed, nudges).steps();
}

}  // namespace lw::test::model
