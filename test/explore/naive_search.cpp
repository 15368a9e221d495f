// Walks the whole tree of moves on the public API, with dice and conditions of its own.

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include <levelwire/machine.hpp>
#include <levelwire/stock.hpp>
#include <levelwire/trace.hpp>

#include "random_game.hpp"

namespace lw::test {
namespace {

class NaiveSearch {
public:
    explicit NaiveSearch(const RandomGame& game) : game_(game) {
        for (const auto define : {stock::define_memory, stock::define_timer, stock::define_group,
                                  stock::define_entity, stock::define_spawner, stock::define_slice,
                                  stock::define_inventory, stock::define_toll})
            define(scene_);
        stock::define_machine(scene_);
        scene_.define("pad").any_event();
        scene_.define("lamp").input("on", [](Component /*self*/) {});
        scene_.define("door").any_input(
            [this](Component /*self*/, std::string_view input, Payload payload) {
                outside_.door[std::string(input)] = payload.text();
            });
        auto dice = scene_.define("dice");
        dice.input("roll", [this, result = dice.event<int>("result")](Component self) {
            if (rolled_ == rolls_.size()) rolls_.push_back(1);
            scene_.emit(self, result, rolls_[rolled_++]);
        });
    }

    NaiveFindings run() {
        const bool can_win = try_move(0, [&] {
            scene_.load("a.level.xml");
            enter(0);
            return true;
        });
        found_.verdict = stuck_ ? "soft-lock" : "proved";
        found_.fault = stuck_;
        if (!can_win) found_.verdict = "unwinnable";
        if (violation_) found_.verdict = "violation";
        if (!can_win || violation_) found_.fault = violation_;
        for (const RandomGame::Move& move : game_.moves) {
            if (!possible_.contains(move.line)) found_.impossible_lines.push_back(move.line);
        }
        return found_;
    }

private:
    /// What a snapshot does not hold.
    struct Outside {
        std::map<std::string, std::string> door;
        int room = 0;
    };

    static void note_least(std::optional<std::size_t>& least, std::size_t depth) {
        least = std::min(least.value_or(depth), depth);
    }

    bool holds(const RandomGame::Condition& condition) {
        return std::ranges::all_of(condition, [&](const RandomGame::Test& test) {
            std::string payload = std::to_string(outside_.room);
            if (!test.component.empty()) {
                payload = test.is_input ? outside_.door[test.channel]
                                        : scene_.state(scene_.find(test.component), test.channel)
                                              .value_or("")
                                              .text();
            }
            return (payload == test.payload) != test.is_negated;
        });
    }

    bool is_at_goal() {
        return std::ranges::any_of(game_.goals, std::bind_front(&NaiveSearch::holds, this));
    }

    void enter(int room) {
        outside_.room = room;
        scene_.send(scene_.find("Turns"), "add", -1);
    }

    bool make(const RandomGame::Move& move) {
        if (move.seconds != 0) scene_.tick(move.seconds);
        if (is_at_goal() || !holds(move.condition)) return false;
        possible_.insert(move.line);
        move.leads_to >= 0 ? enter(move.leads_to)
                           : scene_.emit(scene_.find("Pad"), move.button, move.payload);
        return true;
    }

    /// False if nothing is pending.
    bool wait() {
        constexpr int longest = 3;
        bool has_come_due = false;
        const Connection traces =
            scene_.on_trace([&](const Trace& /*trace*/) { has_come_due = true; });
        has_come_due = false;
        for (int second = 0; second < longest && !has_come_due; ++second) scene_.tick(1);
        return has_come_due;
    }

    /// With every fall of the dice. Whether any leads to a goal.
    bool try_move(std::size_t depth, const std::function<bool()>& move) {
        Snapshot before;
        scene_.take_snapshot(before);
        const Outside outside = outside_;
        bool can_win = false;
        std::vector<int> rolls;
        do {
            rolls_ = rolls;
            rolled_ = 0;
            const bool is_possible = move();
            rolls = rolls_;
            can_win |= is_possible && visit(depth);
            scene_.roll_back(before);
            outside_ = outside;
            while (!rolls.empty() && ++rolls.back() > 2) rolls.pop_back();
        } while (!rolls.empty());
        return can_win;
    }

    bool visit(std::size_t depth) {
        ++found_.states;
        if (holds(game_.never)) note_least(violation_, depth);
        if (is_at_goal()) {
            note_least(found_.win, depth);
            return true;
        }
        bool can_win = try_move(depth + 1, [&] { return wait(); });
        for (const RandomGame::Move& move : game_.moves) {
            if ((move.room < 0 || move.room == outside_.room) && holds({move.condition.back()}))
                can_win |= try_move(depth + 1, [&] { return make(move); });
        }
        if (!can_win) note_least(stuck_, depth);
        return can_win;
    }

    const RandomGame& game_;
    Scene scene_;
    Outside outside_;
    std::vector<int> rolls_;
    std::size_t rolled_ = 0;
    NaiveFindings found_;
    std::optional<std::size_t> violation_;
    std::optional<std::size_t> stuck_;
    std::set<std::size_t> possible_;
};

}  // namespace

NaiveFindings search_naively(const RandomGame& game) { return NaiveSearch(game).run(); }

}  // namespace lw::test
