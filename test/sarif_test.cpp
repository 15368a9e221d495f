// What SARIF 2.1.0 asks of a message, and what GitHub's code scanning asks of a file.

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/folder.hpp"
#include "support/program.hpp"
#include "support/stage.hpp"

namespace lw::test {
namespace {

using testing::HasSubstr;
using testing::Not;

nlohmann::json sarif_run_of(const std::string& name, const std::string& text) {
    const Folder folder;
    folder.write(name, text);
    const Outcome outcome = levelwire({"check", name, "--format", "sarif"});
    return nlohmann::json::parse(outcome.out).at("runs").at(0);
}

std::string sarif_message_of(const std::string& script) {
    return sarif_run_of("a.script", script).at("results").at(0).at("message").at("text");
}

TEST(Sarif, EveryResultAndNoteHasAFileAndALine) {
    // With this many, the last says that further ones are left out, and has no place of its own.
    std::string nested = "<prefab name='P0'><script>@Lost::a <- 1</script></prefab>";
    for (int depth = 1; depth <= 40; ++depth) {
        nested += "<prefab name='P" + std::to_string(depth) + "'><instance name='I' prefab='P" +
                  std::to_string(depth - 1) + "'/></prefab>";
    }
    for (const auto& [contents, code] : std::vector<std::pair<std::string, std::string>>{
             {repeated("<Timer/>", 101), "LW0004"},
             {repeated("<timer duration='x'/>", 101), "LW0003"},
             {nested + "<instance name='Top' prefab='P40'/>", "LW0301"}}) {
        const auto results = sarif_run_of("a.xml", "<level>" + contents + "</level>").at("results");
        EXPECT_EQ(results.back().at("ruleId"), code);
        for (const auto& result : results) {
            auto locations = result.value("relatedLocations", nlohmann::json::array());
            locations.push_back(result.at("locations").at(0));
            for (const auto& location : locations) {
                const auto& physical = location.at("physicalLocation");
                EXPECT_EQ(physical.at("artifactLocation").at("uri"), "a.xml");
                EXPECT_GE(physical.at("region").at("startLine"), 1);
            }
        }
    }
}

TEST(Sarif, BracesAreDoubledAndBracketsAreLeftAlone) {
    EXPECT_THAT(sarif_message_of("@A::x <- 1 ? 10 : 20"), HasSubstr("`{{1 ? 10 : 20}}`"));
    EXPECT_THAT(sarif_message_of("@A::x <- [@B.x] or [@B.y]"),
                HasSubstr("`default([@B.x], [@B.y])`"));
}

TEST(Sarif, APayloadBecomesNoLinkAndNoPlaceholder) {
    EXPECT_THAT(sarif_message_of(R"script(@A::x <- "{0} [here](0)" + 1)script"),
                testing::AllOf(HasSubstr("{{0}} [here]"), Not(HasSubstr("]("))));
}

TEST(Sarif, RulesAreDescribedAsInTheManual) {
    const auto rule_for = [](const std::string& name, const std::string& text) {
        return sarif_run_of(name, text).at("tool").at("driver").at("rules").at(0);
    };
    const auto trap = rule_for("a.script", "@A::x <- @B.x or 0");
    EXPECT_EQ(trap.at("id"), "LW0805");
    EXPECT_THAT(trap.at("shortDescription").at("text"), testing::EndsWith("is used as a truth."));
    EXPECT_THAT(trap.at("fullDescription").at("text"), HasSubstr("Only `\"\"` is false"));
    EXPECT_THAT(trap.at("help").at("text"), HasSubstr("Fix: `@Door::open <- not"));

    const auto linked = rule_for("a.xml", "<level><instance/></level>");
    EXPECT_THAT(linked.at("help").at("text"), HasSubstr("as it must be."));
    const auto bare = rule_for("a.script", "\xFF");
    EXPECT_EQ(bare.at("help").at("text"), "A file is not UTF-8 text.");
}

}  // namespace
}  // namespace lw::test
