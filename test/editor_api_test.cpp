// What the page of `levelwire edit` can ask for. test/page/editor/ has the page and the server.

#include <gmock/gmock.h>

#include "edit/editor_api.hpp"
#include "support/folder.hpp"
#include "support/program.hpp"
#include "support/system.hpp"

namespace lw::test {
namespace {

namespace fs = std::filesystem;
using cli::BadRequest;
using cli::Message;
using testing::HasSubstr;

class EditorRequests : public testing::Test {
protected:
    EditorRequests() {
        folder.write("outside.json", rules);
        folder.write("outside.level.xml", "<level/>");
        folder.write("game/ai/gate.json", rules);
        api.emplace("game", "", cli::Setup());
    }

    Message save(const std::string& path, const std::string& text, const Message& version = "") {
        return api->answer("save", {{"path", path}, {"text", text}, {"version", version}});
    }
    Message errors_in(const std::string& path, const Message& file) {
        return api->answer("check", {{"path", path}, {"text", file.dump()}})["diagnostics"];
    }

    const std::string rules = R"({"rules": []})";
    Folder folder;
    std::optional<cli::EditorApi> api;
};

TEST_F(EditorRequests, ReachOnlyLevelwiresFilesBelowTheFolder) {
    folder.write("game/notes.txt", rules);
    folder.write("game/package.json", R"({"name": "game", "links": [], "deep": {"rules": []}})");
    folder.write("game/Unity.asset", "%YAML 1.1");
    folder.write("game/.git/rules.json", rules);
    fs::create_directory("game/folder.json");
    std::vector<std::string> refused{"../outside.json",
                                     (folder.path() / "outside.json").string(),
                                     "notes.txt",
                                     std::string("notes.txt\0.json", 15),
                                     "package.json",
                                     "Unity.asset",
                                     ".git/rules.json",
                                     "folder.json",
                                     ""};
    if (has_posix_files) {
        fs::create_symlink("../outside.json", "game/link.json");
        fs::create_symlink("../unborn.json", "game/dangling.json");
        fs::create_symlink("notes.txt", "game/notes.json");
        fs::create_directory_symlink("..", "game/up");
        refused.insert(refused.end(), {"link.json", "dangling.json", "up/outside.json",
                                       "up/new.json", "notes.json"});
    }
    for (const std::string& path : refused) {
        EXPECT_THROW(api->answer("open", {{"path", path}}), BadRequest) << path;
        EXPECT_THROW(api->answer("version", {{"path", path}}), BadRequest) << path;
        EXPECT_THROW(save(path, R"({"rules": [{}]})"), BadRequest) << path;
    }
    EXPECT_THROW(save("new.json", R"({"scripts": {}})"), BadRequest);
    EXPECT_THROW(api->answer("draft", {{"path", "../outside.json"}, {"draft", "x"}}), BadRequest);
    EXPECT_THROW(api->answer("components", {{"level", "../outside.level.xml"}}), BadRequest);
    EXPECT_THROW(api->answer("start", {{"tab", "a"}, {"level", "notes.txt"}}), BadRequest);
    EXPECT_EQ(api->answer("list", {})["files"].dump(),
              R"([{"path":"ai/gate.json","kind":"rules","draft":false}])");
    EXPECT_EQ(std::distance(fs::directory_iterator("."), {}), 3);
}

TEST_F(EditorRequests, PlayNoFileOutsideTheFolder) {
    folder.write("game/a.level.xml", R"(<level><rules name="R" file="../outside.json"/></level>)");
    EXPECT_EQ(
        api->answer("start", {{"tab", "a"}, {"level", "a.level.xml"}})["diagnostics"][0]["code"],
        "LW0005");

    folder.write("game/a.level.xml", R"(<level><rules name="R" file="ai/gate.json"/></level>)");
    EXPECT_EQ(api->answer("play", {{"tab", "a"}, {"do", "reload"}})["loaded"], true);
    EXPECT_THROW(api->answer("play", {{"tab", "a"}, {"do", "play"}, {"steps", "save a.txt"}}),
                 BadRequest);
    EXPECT_THROW(api->answer("play", {{"tab", "b"}, {"do", "reload"}}), BadRequest);
}

TEST_F(EditorRequests, SaveOnlyOverTheVersionThatWasOpened) {
    const Message opened = api->answer("open", {{"path", "ai/gate.json"}})["version"];
    const auto written = fs::last_write_time("game/ai/gate.json") - std::chrono::hours(1);
    fs::last_write_time("game/ai/gate.json", written);
    EXPECT_EQ(save("ai/gate.json", rules, opened)["saved"], true);
    EXPECT_TRUE(fs::last_write_time("game/ai/gate.json") == written);

    EXPECT_EQ(save("ai/gate.json", rules + " ", opened)["saved"], true);
    EXPECT_EQ(save("ai/gate.json", rules + "  ", opened)["saved"], false);
    EXPECT_EQ(save("ai/gate.json", rules + "  ")["saved"], false);
    EXPECT_EQ(read_file("game/ai/gate.json"), rules + " ");
}

TEST_F(EditorRequests, KeepADraftAsPrivateAsItsFile) {
    if (!has_posix_files) GTEST_SKIP() << "It needs the rights of POSIX.";
    constexpr auto own = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions("game/ai/gate.json", own);
    api->answer("draft", {{"path", "ai/gate.json"}, {"draft", "unfinished"}});
    EXPECT_EQ(fs::status("game/ai/.gate.json.draft").permissions(), own);
    EXPECT_EQ(api->answer("open", {{"path", "ai/gate.json"}})["draft"], "unfinished");
}

TEST_F(EditorRequests, OpenFilesOfUpTo32Mebibytes) {
    folder.write("game/big.vscript", "");
    fs::resize_file("game/big.vscript", cli::ProjectFolder::largest_file);
    EXPECT_NE(api->answer("version", {{"path", "big.vscript"}})["version"], "");
    fs::resize_file("game/big.vscript", cli::ProjectFolder::largest_file + 1);
    EXPECT_THAT(levelwire({"edit", "game/big.vscript"}).err, HasSubstr("limit of 32 MiB"));
}

TEST_F(EditorRequests, NameTheCauseForAFileThatCannotBeOpened) {
    folder.write("game/latin.json", "{\"rules\": [\n{\"name\": \"caf\xE9\"}]}");
    const Outcome outcome = levelwire({"edit", "game/latin.json"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("latin.json:2: this file is not UTF-8"));
    EXPECT_THAT(levelwire({"edit", "lost"}).err, HasSubstr("LW0001"));
}

TEST_F(EditorRequests, FindALevelsComponentsWhileItsFilesAreUnfinished) {
    folder.write("game/a.level.xml", R"(<level><entity name="Guard" mood="calm"/>
        <rules name="R" file="ai/gate.json" owner="Guard"/> <dialogue name="Talk" file="unwritten.json"/></level>)");
    EXPECT_EQ(api->answer("levels", {{"path", "ai/gate.json"}})["levels"].dump(),
              R"([{"path":"a.level.xml","users":[{"name":"R","owner":"Guard"}]}])");
    EXPECT_EQ(api->answer("components", {{"level", "a.level.xml"}})["components"].size(), 3);
}

TEST_F(EditorRequests, HaveWordsForEveryNodeTypeAndParameter) {
    const Message words = api->answer("vocabulary", {});
    EXPECT_EQ(words["script"]["nodes"].size(), 69);
    for (const Message& type : words["script"]["nodes"]) EXPECT_NE(type["help"], "") << type;
    for (const Message& type : words["rules"]["actions"])
        EXPECT_EQ(type["labels"].size(), type["takes"].get<std::string>().size()) << type;
}

/// A list is wrong for every setting, so a key that the reader ignored would pass unnoticed.
TEST_F(EditorRequests, OfferOnlySettingsThatTheMachineReaderReads) {
    const Message good = Message::parse(
        R"({"target": {"field": "x"}, "value": "1", "operand": "1", "to": "1", "scene": "A"})");
    Message graph = Message::parse(
        R"({"type": "FsmGraph", "links": [{"from": 1, "to": 2}], "nodes": [{"id": 1, "type": "FsmStart"},
        {"id": 2, "type": "FsmState", "values": {"transitions": []}, "graph": {"nodes": [{"id": 3, "type": "FsmActionEntry"}, {"id": 4}]}}]})");
    Message& action = graph["nodes"][1]["graph"]["nodes"][1];
    const Message words = api->answer("vocabulary", {});
    for (const Message& type : words["machine"]["actions"]) {
        action.update({{"type", type["name"]}, {"values", good}});
        EXPECT_TRUE(errors_in("a.asset", graph).empty()) << type["name"];
        for (const Message& setting : type["settings"]) {
            for (const std::string key : {setting["key"], setting["variableKey"]}) {
                action["values"] = good;
                action["values"][key] = Message::array();
                EXPECT_EQ(errors_in("a.asset", graph).size(), key.empty() ? 0 : 1)
                    << type["name"] << key;
            }
        }
    }
}

}  // namespace
}  // namespace lw::test
