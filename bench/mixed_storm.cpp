#include "mixed_storm.hpp"

#include <fmt/format.h>

#include "states.hpp"
#include "storms.hpp"

namespace lw::bench {
namespace {

constexpr std::uint32_t pipes = 10'000;
constexpr std::uint32_t buttons = 2'000;
constexpr std::uint32_t players = 800;
constexpr std::uint32_t suns = 200;
constexpr std::uint32_t scorers = 400;
constexpr std::uint32_t turrets = 100;
constexpr std::uint32_t targets = 4'000;
/// Numbers, in events and constants alike, are below this, so that comparisons go either way.
constexpr std::uint32_t range = 100;

// The level's grammar. `ScriptWriter::expand` says what each `$` stands for.

using Shapes = std::vector<std::string_view>;

const Shapes number_shapes = {"($n + $n)",   "($n - $n)",        "($n * $k)",     "($n / $k)",
                              "($n + $k)",   "($n % $k)",        "abs($n)",       "floor($n)",
                              "min($n, $n)", "clamp($n, 0, $k)", "($t ? $n : $k)"};
const Shapes truth_shapes = {"($t and $t)", "($t and $t)", "($t or $t)", "(not $t)",
                             "($n > $k)",   "($n <= $n)",  "($n == $k)"};
const Shapes pipe_shapes = {"$T::open <- $t",
                            "$T::open <- $t and $t",
                            "$T::open <- $t or not $t",
                            "$T::on <- {$t}",
                            "$T::on <- {$n > $k}",
                            "$T::on <- {$n > $k and $t}",
                            "$T::on <- rise($t)",
                            "$T::damage <- $n",
                            "$T::damage <- $n * $k + $n",
                            "$T::damage <- {round($n / $k)}",
                            "$T::damage <- $t ? $n : $n",
                            "$T::damage <- [$e] * $k - $n",
                            "$T::damage <- on($e, $n)",
                            "$T::damage <- when($e, $t)",
                            "$T::damage <- default([$e], $k)",
                            "$T::damage <- delay($e, $k / 200)",
                            R"($T::text <- $s ~ ": " ~ floor($n))",
                            R"($T::text <- $t ? "open" : "shut")",
                            R"($T::text <- on(rise($t), "Well done, " ~ $s))"};
const Shapes computed_shapes = {"$T::damage <- $a.armor + $n", "$a::damage <- $e",
                                "($t ? $T : $T)::damage <- $e"};

/// A variable, relay or memory is read only by what is written after it, so there are no loops.
class ScriptWriter {
public:
    ScriptWriter() {
        offer(truths_, "@B{}.state", buttons);
        offer(events_, "@P{}.hit", players);
        offer(numbers_, "@P{}.boost", players);
        offer(numbers_, "@P{}.armor", players);
        offer(numbers_, "@Sun{}.angle", suns);
        offer(numbers_, "@Team{}.score", scorers);
    }

    Layout write() {
        std::uint32_t relays = 0;
        std::uint32_t memories = 0;
        for (std::uint32_t n = 0; n < pipes; ++n) {
            if (n % 40 == 0) define(numbers_, fmt::format("amount{}", n), number_shapes);
            if (n % 40 == 20) define(truths_, fmt::format("ready{}", n), truth_shapes);
            const std::uint32_t percent = dice_.below(100);
            if (percent < 4) {
                add(fmt::format("@Relay{}::in <- when($e, $t)", relays));
                events_.push_back(fmt::format("@Relay{}.out", relays++));
            } else if (percent < 7) {
                add(fmt::format("@Memory{}::set <- on($e, $n)", memories));
                numbers_.push_back(fmt::format("@Memory{}.value", memories++));
            } else {
                add(dice_.pick(percent < 9 ? computed_shapes : pipe_shapes));
            }
        }
        return {{{"button", "B", buttons},
                 {"player", "P", players},
                 {"sun", "Sun", suns},
                 {"scorer", "Team", scorers},
                 {"turret", "Turret", turrets},
                 {"target", "Out", targets},
                 {"relay", "Relay", relays},
                 {"memory", "Memory", memories}},
                script_};
    }

private:
    using Operands = std::vector<std::string>;

    static void offer(Operands& operands, fmt::format_string<std::uint32_t&> output,
                      std::uint32_t count) {
        for (std::uint32_t n = 0; n < count; ++n) operands.push_back(fmt::format(output, n));
    }

    void define(Operands& operands, const std::string& variable, const Shapes& shapes) {
        add(fmt::format("{} = {}", variable, dice_.pick(shapes)));
        operands.insert(operands.end(), 4, variable);  // Variables are made to be read often.
    }

    void add(std::string_view statement) {
        expand(statement, 0);
        script_ += ";\n";
    }

    void expand(std::string_view shape, int depth) {
        for (std::size_t at = 0; at < shape.size(); ++at) {
            if (shape[at] != '$') {
                script_ += shape[at];
                continue;
            }
            switch (shape[++at]) {
                case 'n': expression(numbers_, number_shapes, depth); break;
                case 't': expression(truths_, truth_shapes, depth); break;
                case 'e': script_ += dice_.pick(events_); break;
                case 'k': script_ += std::to_string(1 + dice_.below(range - 1)); break;
                case 's': script_ += fmt::format("@Team{}.name", dice_.below(scorers)); break;
                case 'a': script_ += fmt::format("(@Turret{}.aim)", dice_.below(turrets)); break;
                case 'T': script_ += fmt::format("@Out{}", dice_.below(targets)); break;
            }
        }
    }

    void expression(const Operands& operands, const Shapes& shapes, int depth) {
        if (depth < 3 && dice_.below(3) == 0) {
            expand(dice_.pick(shapes), depth + 1);
        } else {
            script_ += dice_.pick(operands);
        }
    }

    Dice dice_;
    Operands truths_;
    Operands numbers_;
    Operands events_;
    std::string script_;
};

}  // namespace

MixedStorm::MixedStorm(bool native_code)
    : rig_(ScriptWriter().write(), native_code), players_(rig_.row("P")) {
    make_events();
}

void MixedStorm::make_events() {
    struct Kind {
        Channel channel;
        std::uint32_t percent;
        std::size_t values;
        std::vector<Component> components;
        States states{components.size()};
    };
    std::vector<Kind> kinds = {{Channel::pressed, 30, 2, rig_.row("B")},
                               {Channel::hit, 35, range, players_},
                               {Channel::boost, 8, range, players_},
                               {Channel::armor, 8, range, players_},
                               {Channel::angle, 8, range, rig_.row("Sun")},
                               {Channel::score, 9, range, rig_.row("Team")},
                               {Channel::name, 1, Text::names.size(), rig_.row("Team")},
                               {Channel::aim, 1, players, rig_.row("Turret")}};
    std::vector<Kind*> lots;
    for (Kind& kind : kinds) lots.insert(lots.end(), kind.percent, &kind);

    Dice dice;
    while (events_.size() < 20 * events_a_frame) {
        Kind& kind = *dice.pick(lots);
        const std::uint32_t n = dice.below(kind.components.size());
        events_.push_back(
            {kind.components[n], kind.channel, kind.states.change(n, kind.values, dice)});
    }
    for (const Kind& kind : kinds) {
        kind.states.for_each_changed([&](std::uint32_t n) {
            events_.push_back({kind.components[n], kind.channel, 0});
        });
    }
}

void MixedStorm::play_frame() {
    for (std::size_t n = 0; n < events_a_frame; ++n) {
        emit(events_[next_]);
        if (++next_ == events_.size()) next_ = 0;
    }
    rig_.scene.tick(1.0 / 60);
    rig_.check();
}

void MixedStorm::emit(const Event& event) {
    Scene& scene = rig_.scene;
    const auto& [from, channel, value] = event;
    const double number = value;
    switch (channel) {
        case Channel::pressed: return scene.emit(from, rig_.pressed, value != 0);
        case Channel::hit: return scene.emit(from, rig_.hit, number);
        case Channel::boost: return scene.emit(from, rig_.boost, number);
        case Channel::armor: return scene.emit(from, rig_.armor, number);
        case Channel::angle: return scene.emit(from, rig_.angle, number);
        case Channel::score: return scene.emit(from, rig_.score, static_cast<std::int32_t>(value));
        case Channel::name: return scene.emit(from, rig_.name, Text::names[value]);
        case Channel::aim: return scene.emit(from, rig_.aim, players_[value]);
    }
}

}  // namespace lw::bench
