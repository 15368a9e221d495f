#include "random_game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

namespace lw::test {
namespace {

constexpr auto game_prefabs = R"(
  <prefab name="Box"><input name="a"/> <input name="b"/> <output name="out"/> <output name="seen" value="0"/>
    <script>$THIS$::out <- on($THIS$.a, $THIS$.b);  $THIS$::seen <- $THIS$.b</script></prefab>
  <prefab name="Imp"><input name="hit"/> <output name="died"/> <memory name="Hits" value="0"/>
    <script>@Hits::add <- on($THIS$.hit, 1);  $THIS$::died <- rise(@Hits.value == 2)</script></prefab>
  <prefab name="Spark"><lamp name="Glow"/> <script>@Glow::on <- @Pad.a</script></prefab>
)";

/// A piece is set off only by earlier ones, so no event goes round for ever.
class GameWriter {
public:
    GameWriter(std::uint32_t seed, RandomGame& game)
        : random_(seed), game_(game), has_long_waits_(seed % 2 == 0) {}

    void write() {
        add_memory();
        for (std::size_t pieces = 3 + below(5); pieces-- > 0;) add_piece();
        for (const char* input : {"x", "y"}) {
            script_ += fmt::format("@Door::{} <- {}\n", input, signal());
            tests_.push_back({"Door", input, true, "1"});
        }
        for (const char* button : {"a", "b", "c"})
            script_ += fmt::format("@Turns::add <- on(@Pad.{}, -1)\n", button);
        game_.level = fmt::format(
            R"(<level>{}<pad name="Pad"/> <door name="Door"/> <memory name="Turns" value="{}"/>
{}<script>
{}</script></level>)",
            game_prefabs, 4 + below(2), elements_, script_);
        write_moves();
    }

private:
    std::size_t below(std::size_t count) { return random_() % count; }
    std::string any_of(const std::vector<std::string>& choices) {
        return choices[below(choices.size())];
    }
    std::string digit() { return std::to_string(below(3)); }
    std::string seconds() { return std::to_string(has_long_waits_ ? 1 + below(3) : 1); }

    std::string value() {
        const std::string source = any_of(below(3) == 0 ? events_ : states_);
        const std::string other = any_of(below(4) == 0 ? events_ : states_);
        const std::string number = digit();
        return any_of({source, source, fmt::format("({} + {}) % 3", source, other),
                       fmt::format("default({}, {})", source, number),
                       fmt::format("({} > {} ? 2 : 1)", source, other),
                       fmt::format("once({})", source), fmt::format("{{{}}}", source)});
    }

    std::string event() {
        const std::string source = any_of(events_);
        const std::string other = value();
        const std::string number = digit();
        return any_of(
            {source, source, fmt::format("on({}, {})", source, other),
             fmt::format("when({}, {} == {})", source, other, number),
             fmt::format("rise({} > {})", other, number), fmt::format("once({})", source),
             fmt::format(fmt::runtime(has_long_waits_ ? "[{}]" : "delay({}, 1)"), source)});
    }

    std::string signal() {
        const std::string compared = value();
        return below(3) == 0 ? event() : fmt::format("{} > {}", compared, below(2));
    }

    std::string add(std::string_view type, std::string_view properties = "") {
        std::string name = fmt::format("P{}", ++pieces_);
        elements_ += fmt::format("<{} name=\"{}\" {}/>\n", type, name, properties);
        return name;
    }

    void pipe(const std::string& to, std::string_view input, const std::string& payload) {
        script_ += fmt::format("@{}::{} <- {}\n", to, input, payload);
    }

    void add_state(const std::string& component, const std::string& channel,
                   const std::string& payload) {
        states_.push_back(fmt::format("@{}.{}", component, channel));
        tests_.push_back({component, channel, false, payload});
    }

    std::string add_memory() {
        const std::string name = add("memory", R"(value="0")");
        pipe(name, "add", states_.empty() ? "@Pad.a" : event());
        if (!states_.empty() && below(2) == 0) pipe(name, "set", event());
        add_state(name, "value", std::to_string(1 + below(2)));
        return name;
    }

    void add_piece() {
        switch (below(13)) {
            case 0: return add_timer();
            case 1: return add_dice();
            case 2: return add_toll();
            case 3: return add_box();
            case 4: return add_imps();
            case 5: return game_.slice.empty() ? add_slice() : add_timer();
            case 6: return add_computed_links();
            case 7: return add_bag();
            case 8: return pipe(add("spawner", R"(prefab="Spark")"), "spawn", event());
            case 9: return add_machine();
            case 10: return add_spell();
            case 11: return add_blast();
            default: add_memory();
        }
    }

    void add_timer() {
        const std::string name = add("timer", fmt::format("duration=\"{}\"", seconds()));
        pipe(name, "start", event());
        if (below(3) == 0) pipe(name, "stop", event());
        events_.push_back(fmt::format("@{}.done", name));
        add_state(name, "running", "1");
        // The naive search waits for every timer, so each has to matter.
        if (has_long_waits_) game_.moves_file += fmt::format("never @{}.running == 7\n", name);
    }

    void add_dice() {
        const std::string name = add("dice", R"(sides="2")");
        pipe(name, "roll", below(5) == 0 ? "1" : fmt::format("once({})", event()));
        events_.push_back(fmt::format("@{}.result", name));
    }

    void add_toll() {
        const std::string ask = event();
        const std::string purse = add("memory", R"(value="1")");
        pipe(purse, "add", event());
        const std::string name =
            add("toll", fmt::format(R"(from="{}" amount="2" once="true")", purse));
        pipe(name, "ask", ask);
        below(2) == 0 ? add_state(name, "is_paid", "1") : add_state(purse, "value", "0");
    }

    void add_box() {
        const std::string name = add("instance", R"(prefab="Box")");
        for (const char* input : {"a", "b"}) pipe(name, input, event());
        if (below(2) == 0) pipe(name, "reset", "@Pad.c");
        events_.push_back(fmt::format("@{}.out", name));
        add_state(name, "seen", "1");
    }

    void add_imps() {
        const std::string nest = add("spawner", R"(prefab="Imp")");
        const std::string all = add("group");
        pipe(nest, "spawn", event());
        pipe(all, "join", fmt::format("@{}.last_spawned", nest));
        pipe(all, "hit", event());
        pipe(nest, "despawn", fmt::format("on(@{0}.died, @{0}.sender)", all));
        events_.push_back(fmt::format("@{}.died", all));
        add_state(all, "count", digit());
    }

    void add_slice() {
        const std::string name = add("slice", R"(file="cave.xml")");
        const std::string present = signal();
        const std::string out = add("memory", R"(value="0")");
        pipe(name, "present", present);
        const std::string inside = event();
        game_.slice = fmt::format(R"(<level><memory name="Deep" value="0"/><script>
            @Deep::add <- {}
            @{}::set <- on({}, @Deep.value)</script></level>)",
                                  inside, out, event());
        add_state(out, "value", "1");
    }

    void add_computed_links() {
        const std::string left = add_memory();
        const std::string right = add_memory();
        const std::string chosen = fmt::format("({} == 1 ? @{} : @{})", value(), left, right);
        if (below(2) == 0) return void(script_ += fmt::format("{}::add <- @Pad.b\n", chosen));
        const std::string copy = add("memory", R"(value="0")");
        pipe(copy, "set", fmt::format("on({}, {}.value)", event(), chosen));
        add_state(copy, "value", "1");
    }

    void add_bag() {
        const bool is_entity = below(2) == 0;
        const std::string name =
            is_entity ? add("entity", R"(key="0" coin="0")") : add("inventory");
        for (const char* item : {"key", "coin"}) {
            const std::string cause = event();
            is_entity || below(2) == 0 ? pipe(name, item, cause)
                                       : pipe(name, "add", fmt::format("on({}, {})", cause, item));
        }
        for (const char* item : {"key", "coin"}) add_state(name, item, "1");
    }

    /// A spawn that is gone again by the end of the move.
    void add_spell() {
        const std::string power = any_of(states_);
        const std::string victim = add("memory", R"(value="0")");
        const std::string wand = add("spawner", fmt::format("prefab=\"Spell{}\"", victim));
        elements_ += fmt::format(
            R"(<prefab name="Spell{0}"><script>@{0}::set <- {1};  @{2}::despawn <- on({1}, $THIS$)</script></prefab>)",
            victim, power, wand);
        pipe(wand, "spawn", event());
        add_state(victim, "value", "1");
    }

    /// Likewise a membership.
    void add_blast() {
        const std::string power = value();
        const std::string cause = event();
        const std::string victim = add("memory", R"(value="0")");
        const std::string blast = add("group");
        pipe(blast, "join", fmt::format("on({}, @{})", cause, victim));
        pipe(blast, "set", fmt::format("on({}, {})", cause, power));
        pipe(blast, "leave", fmt::format("on({}, @{})", cause, victim));
        add_state(victim, "value", "1");
    }

    void add_machine() {
        const std::string name = add("machine", R"(rules="0 1 1; 1 2 2; 2 1 0")");
        pipe(name, "event", event());
        add_state(name, "state", digit());
    }

    RandomGame::Condition condition(std::size_t tests) {
        RandomGame::Condition all;
        while (all.size() < tests) {
            // The latest pieces depend on the most.
            all.push_back(tests_[tests_.size() - 1 -
                                 below(below(2) == 0 ? std::min<std::size_t>(tests_.size(), 5)
                                                     : tests_.size())]);
            all.back().is_negated = below(4) == 0;
        }
        return all;
    }

    static std::string spell(const RandomGame::Condition& condition) {
        std::string text;
        for (const auto& [component, channel, is_input, payload, is_negated] : condition) {
            const std::string read =
                component.empty()
                    ? "room"
                    : fmt::format("@{}{}{}", component, is_input ? "::" : ".", channel);
            text += fmt::format("{}{}{} == {}", text.empty() ? "" : " and ",
                                is_negated ? "not " : "", read, payload);
        }
        return text;
    }

    void write_move(RandomGame::Move move) {
        move.seconds = below(6) == 0 ? 1 : 0;
        move.condition = condition(below(4) == 0 ? 1 : 0);
        move.condition.push_back({"Turns", "value", false, "0", true});
        std::string& file = game_.moves_file;
        move.line = 1 + std::ranges::count(file, '\n');
        file += move.leads_to < 0 ? fmt::format("move emit @Pad.{} {}", move.button, move.payload)
                                  : fmt::format("exit {}", move.leads_to);
        file +=
            fmt::format("{} if {}\n", move.seconds != 0 ? " takes 1" : "", spell(move.condition));
        game_.moves.push_back(std::move(move));
    }

    void write_moves() {
        tests_.insert(tests_.begin(), {"", "", false, "1"});
        write_move({-1, -1, "a", "1", 0, {}});
        for (const int room : {0, 1}) {
            game_.moves_file += fmt::format("room {}\nenter send @Turns::add -1\n", room);
            write_move({room, -1, "b", std::to_string(1 + room), 0, {}});
            write_move({room, -1, any_of({"a", "c"}), "2", 0, {}});
            if (below(4) != 0) write_move({room, 1 - room, "", "", 0, {}});
        }
        game_.goals.push_back(condition(1 + below(2)));
        if (below(2) == 0) {
            game_.goals.push_back(condition(below(2)));
            game_.goals.back().push_back({"Turns", "value", false, "0"});
        }
        for (const RandomGame::Condition& goal : game_.goals)
            game_.moves_file += fmt::format("goal {}\n", spell(goal));
        game_.never = condition(3);
        game_.moves_file += fmt::format("never {}\n", spell(game_.never));
    }

    std::mt19937 random_;
    RandomGame& game_;
    bool has_long_waits_;
    std::size_t pieces_ = 0;
    std::string elements_;
    std::string script_;
    std::vector<std::string> events_{"@Pad.a", "@Pad.b", "@Pad.c"};
    std::vector<std::string> states_;
    std::vector<RandomGame::Test> tests_;
};

}  // namespace

RandomGame::RandomGame(std::uint32_t seed) { GameWriter(seed, *this).write(); }

}  // namespace lw::test
