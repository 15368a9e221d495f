// `levelwire run --json-lines`.

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <sstream>

#include "support/folder.hpp"
#include "support/program.hpp"

namespace lw::test {
namespace {

using Reply = nlohmann::json;
using testing::HasSubstr;

class JsonLines : public testing::Test {
protected:
    JsonLines() {
        folder.write("a.level.xml", R"(<level>
  <plate name="Plate"/> <door name="Big Door"/> <memory name="Count" value="0"/>
  <script>@"Big Door"::"open for" <- delay(@Plate.entered, 1)
    @Count::add <- on(@Plate.entered, 1)</script>
</level>)");
    }

    /// The first is that of the load.
    static std::vector<Reply> replies_to(const std::string& requests,
                                         const std::string& level = "a.level.xml") {
        const Outcome outcome = levelwire({"run", level, "--json-lines"}, requests);
        EXPECT_EQ(outcome.status, 0);
        EXPECT_EQ(outcome.err, "");
        std::vector<Reply> replies;
        std::istringstream lines(outcome.out);
        for (std::string line; std::getline(lines, line);) replies.push_back(Reply::parse(line));
        return replies;
    }

    Folder folder;
};

TEST_F(JsonLines, TheFirstReplyListsComponentsWithTheChannelsThatTheLevelUses) {
    const Reply first = replies_to("").at(0);
    EXPECT_EQ(first["protocol"], 1);
    EXPECT_EQ(first["components"][0],
              Reply::parse(
                  R"({"name": "Big Door", "type": "door", "prefab": "", "file": "", "instance": "",
        "inputs": [{"name": "open for", "type": "any", "state": false}], "outputs": []})"));
    EXPECT_EQ(first["components"][2]["outputs"][0]["name"], "entered");
    EXPECT_EQ(first["states"],
              Reply::parse(R"([{"component": "Count", "channel": "value", "payload": "0"}])"));
}

TEST_F(JsonLines, ARequestGetsWhatItHasChangedAndItsStepsReplayIt) {
    const auto replies = replies_to(
        R"({"id": 7, "do": "emit", "component": "Plate", "channel": "entered", "payload": {"component": "Big Door"}}
{"do": "wait", "seconds": 1.5}
{"do": "send", "component": "Count", "channel": "set", "payload": "a \"b\"\nsave x.save"})");
    ASSERT_EQ(replies.size(), 4);
    EXPECT_EQ(replies[1]["id"], 7);
    EXPECT_EQ(replies[1]["components"], Reply::array());
    EXPECT_EQ(replies[1]["states"][0]["payload"], "1");
    EXPECT_EQ(replies[2]["time"], 1.5);
    EXPECT_EQ(replies[2]["states"], Reply::array());
    EXPECT_EQ(
        replies[2]["events"],
        Reply::parse(
            R"([{"kind": "delivery", "time": 1, "component": "Big Door", "channel": "open for",
        "payload": {"component": "Big Door"}, "file": "a.level.xml", "line": 3, "column": 11}])"));
    EXPECT_EQ(replies[3]["states"][0]["payload"], "a \"b\"\nsave x.save");

    std::string steps;
    for (const Reply& reply : replies) steps += reply["steps"].get<std::string>() + '\n';
    EXPECT_EQ(levelwire({"run", "a.level.xml", "--play", "-"}, steps).out,
              replies[2]["printed"][0].get<std::string>() + '\n');
}

TEST_F(JsonLines, AnyStepCanBePlayedAndARestartBeginsAnew) {
    const auto replies = replies_to(
        R"({"do": "play", "steps": "emit @Plate.entered\nwhy @Count::add\ndestroy @Count"}
{"do": "play", "steps": "spawn timer @Fuse"}
{"do": "restart"})");
    EXPECT_THAT(replies.at(1)["printed"][0].get<std::string>(),
                HasSubstr("because @Plate.entered"));
    EXPECT_EQ(replies[1]["removed"], Reply::array({"Count"}));
    EXPECT_EQ(replies.at(2)["components"][0]["name"], "Fuse");
    EXPECT_EQ(replies.at(3), replies[0]);
}

TEST_F(JsonLines, ABadRequestIsAnsweredAndChangesNothing) {
    const std::vector<std::string> requests{
        "nonsense",
        "[1]",
        "{}",
        R"({"do": "fly"})",
        R"({"do": "wait", "seconds": "1"})",
        R"({"do": "emit", "component": "Plate"})",
        R"({"do": "emit", "component": "Plate", "channel": "entered", "payload": 3})",
        R"({"do": "emit", "component": "Plate", "channel": "entered", "watch": "Count"})",
        "{\"do\": \"\xFF\"}",
        R"({"id": )" + std::string(100'000, '[')};
    std::string lines;
    for (const std::string& request : requests) lines += request + "\r\n\n";
    const auto replies = replies_to(lines + R"({"do": "play", "steps": "expect @Count.value 0"})");
    ASSERT_EQ(replies.size(), requests.size() + 2);
    for (std::size_t at = 1; at <= requests.size(); ++at)
        EXPECT_TRUE(replies[at]["ok"] == false && replies[at].contains("error")) << replies[at];
    EXPECT_EQ(replies.back()["ok"], true);
}

TEST_F(JsonLines, AStepThatFailsHasItsDiagnostic) {
    const Reply reply =
        replies_to(R"({"do": "send", "component": "Cuont", "channel": "add"})").at(1);
    EXPECT_EQ(reply["ok"], false);
    EXPECT_THAT(reply["diagnostics"][0]["hint"].get<std::string>(), HasSubstr("Count"));
}

TEST_F(JsonLines, ARequestMayHaveOneMebibyte) {
    std::string request = R"({"do": "reload"})";
    request.resize(1 << 20, ' ');
    const auto replies =
        replies_to(request + '\n' + request + " \n" + request + request + '\n' + request);
    ASSERT_EQ(replies.size(), 5);
    EXPECT_TRUE(replies[1]["ok"] == true && replies[4]["ok"] == true);
    EXPECT_EQ(replies[2]["error"], "a request may have 1 MiB");
    EXPECT_EQ(replies[3], replies[2]);
}

TEST_F(JsonLines, AReplyCountsTheEventsThatItLeavesOut) {
    std::string steps;
    for (int count = 0; count < 5'001; ++count) steps += "send @Count::add 1\n";
    const Reply reply = replies_to(Reply{{"do", "play"}, {"steps", steps}}.dump()).at(1);
    EXPECT_EQ(reply["events"].size(), 10'000);
    EXPECT_EQ(reply["left_out"], 2);
    EXPECT_EQ(reply["states"][0]["payload"], "5001");
}

TEST_F(JsonLines, ALevelThatDoesNotLoadSaysWhy) {
    const auto replies = replies_to(R"({"do": "wait", "seconds": 1})", "lost.level.xml");
    EXPECT_EQ(replies.at(0)["loaded"], false);
    EXPECT_EQ(replies[0]["diagnostics"][0]["code"], "LW0001");
    EXPECT_THAT(replies.at(1)["error"].get<std::string>(), HasSubstr("has not loaded"));
}

TEST_F(JsonLines, AComponentThatComesLaterHasItsFileAndALookTakesNoTime) {
    folder.write("ai/r.json", R"({"rules": []})");
    folder.write("ai/wasp.prefab.xml",
                 R"(<prefab name="Wasp"><rules name="Mind" file="r.json"/></prefab>)");
    folder.write("b.level.xml", R"(<level><prefab file="ai/wasp.prefab.xml"/></level>)");
    const auto replies = replies_to(R"({"do": "play", "steps": "spawn instance @W, prefab Wasp"}
{"do": "reload"}
{"do": "look", "watch": ["W/Mind"]})",
                                    "b.level.xml");
    EXPECT_EQ(replies.at(1)["components"][1]["file"], "ai/r.json");
    EXPECT_EQ(replies.at(2)["components"], Reply::array());
    EXPECT_EQ(replies.at(3)["steps"], "");
    EXPECT_TRUE(replies[3]["data"].contains("W/Mind"));
}

TEST_F(JsonLines, AVisualScriptTellsOfItsNodesAndVariables) {
    const Reply reply =
        replies_to(
            R"({"do": "emit", "component": "Bowl", "channel": "filled", "payload": "3", "watch": ["Shrine", "Nobody"]})",
            source_path("samples/shrine/shrine.level.xml").string())
            .at(1);
    EXPECT_EQ(reply["events"][2]["kind"], "step");
    EXPECT_EQ(reply["data"].size(), 1);
    EXPECT_EQ(reply["data"]["Shrine"][0], Reply::array({"Int offered", "3"}));
}

}  // namespace
}  // namespace lw::test
