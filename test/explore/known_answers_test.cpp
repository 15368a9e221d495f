// `explore` against answers that come from elsewhere.

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <cstdlib>
#include <map>

#include "random_game.hpp"
#include "support/folder.hpp"
#include "support/program.hpp"

namespace lw::test {
namespace {

using Json = nlohmann::json;

std::optional<std::size_t> moves_of(const Json& route) {
    return route.is_null() ? std::nullopt : std::optional(route["moves"].get<std::size_t>());
}

void expect_agreement(const NaiveFindings& naive, const Json& found) {
    EXPECT_EQ(found["verdict"], naive.verdict);
    EXPECT_EQ(moves_of(found["win"]), naive.win);
    EXPECT_EQ(naive.verdict == "unwinnable" ? std::nullopt : moves_of(found["fault"]), naive.fault);
    std::vector<std::size_t> lines;
    for (const Json& move : found["impossible_moves"]) lines.push_back(move["line"]);
    EXPECT_EQ(lines, naive.impossible_lines);
    EXPECT_LE(found["states"], naive.states);
}

/// Steps that fail unless the condition holds, as far as `expect` can say it.
std::string expectations(const RandomGame::Condition& condition) {
    std::string steps;
    for (const auto& [component, channel, is_input, payload, is_negated] : condition) {
        if (!component.empty() && !is_negated) {
            steps.append("expect @")
                .append(component)
                .append(is_input ? "::" : ".")
                .append(channel)
                .append(" ")
                .append(payload) += '\n';
        }
    }
    return steps;
}

void expect_replay(const Json& route, const RandomGame::Condition& at_end) {
    const Outcome replay = levelwire({"run", "a.level.xml", "--play", "-"},
                                     route["play"].get<std::string>() + expectations(at_end));
    EXPECT_EQ(replay.status, 0) << replay.err;
}

TEST(ExploredRandomLevels, AgreeWithASearchThatMergesNoStates) {
    const char* wanted = std::getenv("LEVELWIRE_SEEDS");
    const auto seeds = static_cast<std::uint32_t>(wanted != nullptr ? std::stoul(wanted) : 300);
    const Folder folder;
    std::map<std::string, int> verdicts;
    for (std::uint32_t seed = 0; seed < seeds && !HasFailure(); ++seed) {
        const RandomGame game(seed);
        SCOPED_TRACE("seed " + std::to_string(seed) + '\n' + game.level + '\n' + game.slice + '\n' +
                     game.moves_file);
        folder.write("a.level.xml", game.level);
        folder.write("cave.xml", game.slice);
        folder.write("a.moves", game.moves_file);
        const Outcome outcome =
            levelwire({"explore", "a.level.xml", "--format", "json", "--threads", "1"});
        const Json found = Json::parse(outcome.out);
        ASSERT_TRUE(found["verdict"].is_string()) << outcome.err;
        expect_agreement(search_naively(game), found);
        ++verdicts[found["verdict"]];
        if (!found["win"].is_null() && game.goals.size() == 1)
            expect_replay(found["win"], game.goals.front());
        if (found["verdict"] == "violation") expect_replay(found["fault"], game.never);
        EXPECT_EQ(levelwire({"explore", "a.level.xml", "--format", "json", "--threads", "3"}).out,
                  outcome.out);
    }
    for (const char* verdict : {"violation", "unwinnable", "soft-lock", "proved"})
        EXPECT_GT(verdicts[verdict], seeds / 20) << verdict;
}

TEST(ExploredPuzzle, HasAllItsPositionsAndTakes31Moves) {
    const std::string level = source_path("bench/explore/puzzle.level.xml").generic_string();
    const Json found = Json::parse(levelwire({"explore", level, "--format", "json"}).out);
    EXPECT_EQ(found["verdict"], "proved");
    EXPECT_EQ(found["states"], 181'440);
    EXPECT_EQ(found["win"]["moves"], 31);
}

}  // namespace
}  // namespace lw::test
