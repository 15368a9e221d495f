#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "lsp/positions.hpp"
#include "support/folder.hpp"
#include "support/program.hpp"
#include "support/stage.hpp"

namespace lw::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::Not;

class LanguageServer : public testing::Test {
protected:
    using Json = nlohmann::json;

    LanguageServer() { folder.copy_in("samples/dungeon"); }

    static std::string framed(const std::string& body) {
        return fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body);
    }

    [[nodiscard]] std::string uri(const std::string& file) const {
        return cli::language::uri_of((folder.path() / file).generic_string());
    }

    void notify(const std::string& method, Json params) {
        input += framed(
            Json{{"jsonrpc", "2.0"}, {"method", method}, {"params", std::move(params)}}.dump());
    }

    /// The `‸` in the text, if there is one, is where the cursor is. It is all ASCII before that on
    /// its line.
    void open(const std::string& file, std::string text) {
        constexpr std::string_view mark = "‸";
        if (const std::size_t at = text.find(mark); at != std::string::npos) {
            position = {{"line", std::count(text.data(), &text[at], '\n')},
                        {"character", at - (text.substr(0, at).rfind('\n') + 1)}};
            text.erase(at, mark.size());
        }
        opened = file;
        notify("textDocument/didOpen",
               {{"textDocument", {{"uri", uri(file)}, {"version", 1}, {"text", text}}}});
    }

    void open_with(const std::string& file, std::string_view old, std::string_view instead) {
        std::string text = read_file(file);
        open(file, text.replace(text.find(old), old.size(), instead));
    }

    void open_at(const std::string& file, const std::string& place) {
        open_with(file, place, "‸" + place);
    }

    /// Plays all that has been sent, and then this.
    Json ask(const std::string& feature, Json params = Json::object()) {
        params["textDocument"] = {{"uri", uri(opened)}};
        params.emplace("position", position);
        const Outcome outcome = levelwire(
            {"lsp"},
            framed(R"({"id": 0, "method": "initialize", "params": {}})") +
                std::exchange(input, "") +
                framed(Json{{"id", "it"}, {"method", "textDocument/" + feature}, {"params", params}}
                           .dump()) +
                framed(R"({"id": 1, "method": "shutdown"})") + framed(R"({"method": "exit"})"));
        EXPECT_EQ(outcome.status, 0);
        Json answer;
        messages.clear();
        for (std::size_t at = 0; at < outcome.out.size();) {
            const std::size_t size = std::stoul(outcome.out.substr(outcome.out.find(' ', at), 12));
            at = outcome.out.find("\r\n\r\n", at) + 4;
            const Json& message = messages.emplace_back(Json::parse(outcome.out.substr(at, size)));
            at += size;
            if (message.value("id", Json()) == "it") {
                answer =
                    message.contains("error") ? message["error"]["message"] : message["result"];
            }
            if (message.value("method", "") == "textDocument/publishDiagnostics")
                diagnostics[message["params"]["uri"]] = message["params"]["diagnostics"];
        }
        return answer;
    }

    Lines labels() {
        const Json answer = ask("completion");
        Lines found;
        for (const Json& item : answer.at("items")) found.push_back(item["label"]);
        return found;
    }

    Lines labels_in(const std::string& file, std::string_view old, std::string_view instead) {
        open_with(file, old, instead);
        return labels();
    }

    /// Like `kit.prefab.xml:33`.
    static Lines lines_of(const Json& locations) {
        Lines lines;
        for (const Json& location : locations) {
            lines.push_back(fmt::format(
                "{}:{}",
                std::filesystem::path(location["uri"].get<std::string>()).filename().string(),
                location["range"]["start"]["line"].get<int>() + 1));
        }
        return lines;
    }

    /// On disk. The lines that it touches are all ASCII.
    void apply(const Json& edit) const {
        ASSERT_TRUE(edit.is_object()) << edit;
        for (const auto& [address, edits] : edit.at("changes").items()) {
            const std::string path = cli::language::path_of_uri(address);
            std::string text = read_file(path);
            const auto offset = [&](const Json& place) {
                std::size_t at = 0;
                for (int line = place["line"]; line > 0; --line) at = text.find('\n', at) + 1;
                return at + place["character"].get<std::size_t>();
            };
            for (auto next = edits.rbegin(); next != edits.rend(); ++next) {
                const std::size_t begin = offset((*next)["range"]["start"]);
                text.replace(begin, offset((*next)["range"]["end"]) - begin,
                             (*next)["newText"].get<std::string>());
            }
            folder.write(path, text);
        }
    }

    Json rename(const std::string& file, const std::string& place, const std::string& name) {
        open_at(file, place);
        return ask("rename", {{"newName", name}});
    }

    const Folder folder;
    std::string input;
    std::string opened;
    Json position{{"line", 0}, {"character", 0}};
    std::vector<Json> messages;
    std::map<std::string, Json> diagnostics;
};

TEST_F(LanguageServer, TellsOfSlipsAsTheyAreTypedInEveryFileThatTheyReach) {
    open("dungeon.level.xml", read_file("dungeon.level.xml"));
    const Json in_shot{{"line", 8}, {"character", 18}};
    notify(
        "textDocument/didChange",
        {{"textDocument", {{"uri", uri(opened)}, {"version", 2}}},
         {"contentChanges", {{{"range", {{"start", in_shot}, {"end", in_shot}}}, {"text", "o"}}}}});
    ask("documentSymbol");
    EXPECT_EQ(diagnostics[uri("hall.slice.xml")].at(0)["message"],
              "there is no component `@Shot`\ndid you mean `@Shoot`?");
    EXPECT_EQ(diagnostics[uri(opened)].size(), 2);
}

TEST_F(LanguageServer, CountsInUtf16ThroughEntitiesAndCrlf) {
    open("new.level.xml",
         "\xEF\xBB\xBF<level>\r\n<hud name='H'/>\r\n<script>@H::line &lt;- \"é😀&#233;\" ~ "
         "@H.pickde</script></level>");
    const Json range{{"start", {{"line", 2}, {"character", 40}}},
                     {"end", {{"line", 2}, {"character", 46}}}};
    const Json actions = ask("codeAction", {{"range", range}});
    EXPECT_EQ(diagnostics[uri(opened)].at(0)["range"], range);
    EXPECT_EQ(actions.at(0)["edit"]["changes"][uri(opened)],
              Json::array({{{"range", range}, {"newText", "picked"}}}));
}

TEST_F(LanguageServer, FixesMendTheFile) {
    for (const auto& [wrong, right] : std::initializer_list<std::pair<std::string, std::string>>{
             {"<timmer name='T'><duration value='2'/></timmer>",
              "<timer name='T'><duration value='2'/></timer>"},
             {"<machine name='M' rules='a go done'/><hud name='H'/><script content=\"@H::line "
              "&lt;- @M.state == dnoe\"/>",
              "<machine name='M' rules='a go done'/><hud name='H'/><script content=\"@H::line "
              "&lt;- @M.state == &quot;done&quot;\"/>"},
             {"<timer name='T'/><script>@T::stop <- @T.running</script>",
              "<timer name='T'/><script>@T::stop <- rise(@T.running)</script>"},
             {"<timer name='T'/><hud name='H'/><script><![CDATA[@H::line <- @T.running and @T.done "
              "and (@T.running or 1)]]></script>",
              "<timer name='T'/><hud name='H'/><script><![CDATA[@H::line <- when(@T.done, "
              "@T.running and (@T.running or 1))]]></script>"},
             {"<timer name='T'/><group name='G'/><script>@T::stop &lt;- @G.count &lt; 1<!-- few "
              "--></script>",
              "<timer name='T'/><group name='G'/><script>@T::stop &lt;- rise(@G.count &lt; 1)<!-- "
              "few --></script>"},
             {"<group name='G'/><door name='D'/><script>@D::open <- !@G.count</script>",
              "<group name='G'/><door name='D'/><script>@D::open <- !(@G.count != 0)</script>"}}) {
        folder.write("new.level.xml", "<level>" + wrong + "</level>");
        open("new.level.xml", read_file("new.level.xml"));
        apply(
            ask("codeAction", {{"range", {{"start", position}, {"end", position}}}}).at(0)["edit"]);
        EXPECT_EQ(read_file("new.level.xml"), "<level>" + right + "</level>");
        EXPECT_EQ(levelwire({"check", "new.level.xml"}).err, "");
    }
}

TEST_F(LanguageServer, CompletesALineThatIsHalfWritten) {
    const std::string line = "@Door::open <- @Lock.is_paid";
    const auto after = [&](const std::string& typed) {
        return labels_in("kit.prefab.xml", line, typed + "‸");
    };
    EXPECT_THAT(after("@"), IsSupersetOf({"@Door", "@Lock", "@Hud"}));
    EXPECT_THAT(after("@Door::"), ElementsAre("open"));
    EXPECT_THAT(after("@Door::open <- (@Lock."),
                ElementsAre("paid", "refused", "amount", "is_paid"));
    EXPECT_THAT(after("@Door->open <- @Lock.ref"), ElementsAre("refused"));
    EXPECT_THAT(after("@\"Works/Tor"), Contains("@\"Works/Torch1/Flame\""));
    EXPECT_THAT(after("paid = 1; @Door::open <- "), IsSupersetOf({"paid", "rise", "not"}));
    EXPECT_THAT(after("@Party::"), IsSupersetOf({"join", "respawn_at"}));
    EXPECT_THAT(after("@Door::open <- @Quest.state == "), IsSupersetOf({"\"done\"", "\"unmet\""}));
    EXPECT_THAT(after("@Quest::event <- \"gi"), ElementsAre("\"give\""));
    EXPECT_THAT(after("@Quest::event <- on(@Door.used, \"gi"), ElementsAre("\"give\""));
    EXPECT_THAT(after("# @"), ElementsAre());
    EXPECT_THAT(labels_in("kit.prefab.xml", "$HOLDS$)", "$‸"),
                ElementsAre("$HOLDS$", "$FOR$", "$SHOWN$", "$THIS$"));
    EXPECT_THAT(labels_in("lair.slice.xml", "$THIS$::phase", "$THIS$::‸"), ElementsAre("phase"));
    EXPECT_THAT(labels_in("lair.slice.xml", "@Fight::wake", "@Fight::‸"),
                ElementsAre("reset", "wake"));
    EXPECT_THAT(labels_in("kit.prefab.xml", "@Zone.left", "@Zone.‸"),
                ElementsAre("entered", "left"));
}

TEST_F(LanguageServer, CompletesTagsAndPropertiesWhileTheXmlIsBroken) {
    const auto after = [&](const std::string& typed) {
        open("dungeon.level.xml", read_file("dungeon.level.xml"));
        input += framed(Json{{"id", 2},
                             {"method", "textDocument/documentSymbol"},
                             {"params", {{"textDocument", {{"uri", uri(opened)}}}}}}
                            .dump());
        return labels_in("dungeon.level.xml", "<memory name=\"Shot\"/>", typed + "‸");
    };
    EXPECT_THAT(after("<"), IsSupersetOf({"door", "timer", "script", "instance"}));
    EXPECT_THAT(after("<timer name='T' "), ElementsAre("duration", "repeat"));
    EXPECT_THAT(after("<instance prefab=\"Lo"), IsSupersetOf({"Loot", "LockedDoor"}));
    EXPECT_THAT(after("<instance prefab='Loot' HOLDS='key' "),
                testing::AllOf(IsSupersetOf({"FOR", "SHOWN"}), Not(Contains("HOLDS"))));
    EXPECT_THAT(after("<toll from='Sha"), Contains("Shared"));
}

TEST_F(LanguageServer, CompletesStepsAndMoves) {
    EXPECT_THAT(labels_in("dungeon.keys.play", "emit @Hud.skip", "emit @Hud.‸"),
                ElementsAre("picked", "skip"));
    EXPECT_THAT(labels_in("dungeon.keys.play", "emit @Hud.skip", "exp‸"), ElementsAre("expect"));
    EXPECT_THAT(labels_in("to_hall.steps", "@P2", "@Thr‸"), Contains("@Threshold"));
    EXPECT_THAT(labels_in("dungeon.moves", "@Exit::open and", "@Exit::‸"), ElementsAre("open"));
}

TEST_F(LanguageServer, HoverGivesTheTypeAndTheEnginesDescription) {
    const auto hover = [&](const std::string& file, const std::string& place) {
        open_at(file, place);
        return ask("hover")["contents"]["value"];
    };
    EXPECT_EQ(hover("kit.prefab.xml", "used"),
              "output used: event, component\n\nThe player who has tried it.");
    EXPECT_EQ(hover("kit.prefab.xml", "open <-"), "input open: truth\n\nOpens or shuts it.");
    EXPECT_EQ(hover("lair.slice.xml", "@Exit"), "@Exit: door\n\nBars a way.");
    EXPECT_EQ(hover("lair.slice.xml", "fighting;"), "fighting: state, truth");
    EXPECT_EQ(hover("lair.slice.xml", "phase == "),
              R"(output phase: state, "asleep", "dead", "one", "three" or "two")");
    EXPECT_EQ(hover("kit.prefab.xml", "$HOLDS$"), "$HOLDS$: text\n\nEach instance must give it.");
    EXPECT_THAT(hover("lair.slice.xml", "duration").get<std::string>(),
                HasSubstr("duration: number"));
    EXPECT_THAT(hover("lair.slice.xml", "rise(").get<std::string>(), HasSubstr("turns true"));
    EXPECT_THAT(hover("dungeon.keys.play", "skip").get<std::string>(),
                HasSubstr("skip a cutscene"));
}

TEST_F(LanguageServer, FindsDefinitionsAndReferencesAcrossFiles) {
    open_at("dungeon.keys.play", "Door\".used");
    EXPECT_THAT(lines_of(ask("definition")), ElementsAre("kit.prefab.xml:33"));
    open_at("hall.slice.xml", "HOLDS=");
    EXPECT_THAT(lines_of(ask("definition")), ElementsAre("kit.prefab.xml:23"));
    open_at("hall.slice.xml", "LockedDoor");
    EXPECT_THAT(lines_of(ask("definition")), ElementsAre("kit.prefab.xml:32"));
    open_at("kit.prefab.xml", "retry\"");
    EXPECT_THAT(lines_of(ask("references", {{"context", {{"includeDeclaration", false}}}})),
                ElementsAre("cistern.slice.xml:31", "kit.prefab.xml:17", "lair.slice.xml:29"));
}

TEST_F(LanguageServer, OutlinesAFile) {
    open("lair.slice.xml", read_file("lair.slice.xml"));
    Lines names;
    for (const Json& symbol : ask("documentSymbol")) {
        names.push_back(symbol["name"]);
        for (const Json& child : symbol.value("children", Json::array()))
            names.push_back("  " + child["name"].get<std::string>());
    }
    EXPECT_THAT(names,
                ElementsAre("Sun", "SunTime", "Moon", "MoonTime", "TwinGate", "BossFight", "  wake",
                            "  phase", "  Warden", "  Health", "  Nest", "  Guards", "  health",
                            "Fight", "Arena", "Exit", "BossDoor", "BossLock", "won", "fighting"));
}

TEST_F(LanguageServer, RenamesEachKindAndThePlaythroughsStillPass) {
    for (const auto& [file, place, name] : std::initializer_list<std::array<const char*, 3>>{
             {"hall.slice.xml", "Portcullis", "Front Gate"},
             {"kit.prefab.xml", "Pawn\"", "Avatar"},
             {"kit.prefab.xml", "Bag\"", "Pack"},
             {"kit.prefab.xml", "Zone\"", "Floor"},
             {"dungeon.level.xml", "Shared\"", "Common"},
             {"dungeon.keys.play", "HallDoor", "Entrance"},
             {"kit.prefab.xml", "shown\"", "is_there"},
             {"kit.prefab.xml", "$PRICE$", "COST"},
             {"kit.prefab.xml", "FOR\"", "WHOSE"},
             {"lair.slice.xml", "won =", "is_won"}}) {
        apply(rename(file, place, name));
        EXPECT_THAT(read_file(file), HasSubstr(name));
        ASSERT_EQ(levelwire({"check", "."}).err, "") << place;
    }
    EXPECT_THAT(read_file("dungeon.cutscene.play"), HasSubstr("@\"Front Gate\"::open"));
    std::filesystem::remove("dungeon.moves");
    EXPECT_THAT(levelwire({"test", "."}).out, HasSubstr("5 passed, 0 failed"));
}

TEST_F(LanguageServer, RenamesInTheFilesOfMachinesAndRules) {
    folder.write("new.level.xml", "<level><entity name='Hero'/><rules file='r.json'/></level>");
    folder.write(
        "r.json",
        R"({"rules": [{"name": "Hero", "sourceEntityId": "Hero", "actions": [{"type": "DestroyEntity", "params": ["Hero"]}]}]})");
    std::filesystem::remove("levelwire.json");
    apply(rename("new.level.xml", "Hero", "Ada"));
    EXPECT_EQ(
        read_file("r.json"),
        R"({"rules": [{"name": "Hero", "sourceEntityId": "Ada", "actions": [{"type": "DestroyEntity", "params": ["Ada"]}]}]})");
}

TEST_F(LanguageServer, RenamesInWhatAStepSpawns) {
    folder.write("dungeon.more.play",
                 "spawn instance @Gem, prefab Loot, HOLDS gem, FOR Shared\nsend @Gem::shown\nprint "
                 "@\"Loot#9/Item\"::visible");
    apply(rename("kit.prefab.xml", "HOLDS\"", "GIVES"));
    apply(rename("kit.prefab.xml", "shown\"", "is_there"));
    apply(rename("kit.prefab.xml", "Item\"", "Thing"));
    apply(rename("dungeon.level.xml", "Shared\"", "Our Bag"));
    EXPECT_EQ(read_file("dungeon.more.play"),
              "spawn instance @Gem, prefab Loot, GIVES gem, FOR \"Our Bag\"\nsend "
              "@Gem::is_there\nprint @\"Loot#9/Thing\"::visible");
}

TEST_F(LanguageServer, RenamesInEachSliceThatAUseMayMean) {
    std::filesystem::remove("levelwire.json");
    folder.write(
        "a.level.xml",
        "<level><timer name='T'/><script content=\"@T::start &lt;- @Gate.used\"/></level>");
    folder.write(
        "a.play",
        "load b.xml\nunload b.xml\nload c.xml\ndestroy @Gate\nspawn door @Gate\nspawn door @Spare");
    folder.write("b.xml", "<level><door name='Gate'/><door name='Left'/></level>");
    folder.write("c.xml", "<level><door name='Gate'/><door name='Right'/></level>");
    for (const char* taken : {"Right", "Spare"})
        EXPECT_THAT(rename("b.xml", "Left", taken).dump(), HasSubstr("has that name already"));
    apply(rename("b.xml", "Gate", "Way Out"));
    EXPECT_THAT(read_file("a.level.xml"), HasSubstr("@&quot;Way Out&quot;.used"));
    for (const char* file : {"a.play", "b.xml", "c.xml"})
        EXPECT_THAT(read_file(file), Not(HasSubstr("Gate")));
}

TEST_F(LanguageServer, RefusesToRenameWhatAUseSharesWithSomethingElse) {
    folder.write(
        "new.level.xml",
        "<level><prefab name='P'><input name='open'/><door name='Leaf'/></prefab><instance "
        "name='D1' prefab='P'/><door name='D2'/><spawner prefab='P'/>"
        "<group name='G' members='D?'/><group members='P#*/Leaf'/><script>@G::open <- "
        "1</script></level>");
    for (const char* place : {"open", "Leaf"})
        EXPECT_THAT(rename("new.level.xml", place, "other").dump(), HasSubstr("by hand"));
}

TEST_F(LanguageServer, FollowsASchemaThatIsBeingEdited) {
    open_with("game.schema.json", "\"music\"", "\"tune\"");
    ask("documentSymbol");
    EXPECT_EQ(diagnostics[uri("lair.slice.xml")].at(0)["code"], "LW0302");
}

TEST_F(LanguageServer, RefusesARenameThatWouldChangeTheLevel) {
    for (const auto& [file, place, name, reason] :
         std::initializer_list<std::array<const char*, 4>>{
             {"lair.slice.xml", "Sun\"", "Moon", "already"},
             {"kit.prefab.xml", "Pawn\"", "Body", "other members"},
             {"cistern.slice.xml", "Torch1\"", "Lamp", "other members"},
             {"kit.prefab.xml", "Lock\" from", "Hud", "fault"},
             {"lair.slice.xml", "won =", "open", "fault"},
             {"lair.slice.xml", "won =", "two words", "one word"},
             {"lair.slice.xml", "Sun\"", "a<b", "cannot"},
             {"cistern.slice.xml", "is_open", "is_ajar", "preset"},
             {"kit.prefab.xml", "add\"", "give", "by hand"},
             {"lair.slice.xml", "duration", "time", "can be renamed"}}) {
        const Json answer = rename(file, place, name);
        ASSERT_TRUE(answer.is_string()) << place;
        EXPECT_THAT(answer.get<std::string>(), HasSubstr(reason)) << place;
    }
    folder.write("to_lair.steps", "emit @Sun.pressed +");
    EXPECT_THAT(rename("lair.slice.xml", "Sun\"", "Star").dump(),
                HasSubstr("to_lair.steps:1 first"));
}

TEST_F(LanguageServer, OutlivesBadMessagesAndFiles) {
    input = "noise\r\n\r\nContent-Length: many\r\n\r\n" + framed("{") + framed("[]") +
            framed(R"({"id": 5})") + framed(R"({"id": 6, "method": "nothing"})") +
            framed(R"({"id": 7, "method": "textDocument/hover", "params": 3})") +
            framed(std::string(100'000, '[') + std::string(100'000, ']')) +
            "Content-Length: 1\r\n\r\n{}";
    notify("textDocument/didOpen", {{"textDocument", {{"uri", 3}}}});
    notify("textDocument/didChange",
           {{"textDocument", {{"uri", uri("closed.script")}}}, {"contentChanges", 3}});
    folder.write("hall.slice.xml", "\xFF\xFE<");
    folder.write("mira.json", "[");
    open("levelwire.json", read_file("levelwire.json"));
    open("new.script", "@A::x <- 1");
    position = {{"line", 99}, {"character", 99}};
    EXPECT_FALSE(labels().empty());
    std::vector<int> codes;
    for (const Json& message : messages) {
        if (message.contains("error")) codes.push_back(message["error"]["code"]);
    }
    EXPECT_THAT(codes, ElementsAre(-32700, -32600, -32600, -32601, -32602, -32600, -32700));
    EXPECT_EQ(diagnostics[uri("hall.slice.xml")].at(0)["code"], "LW0002");
    EXPECT_EQ(levelwire({"lsp"}, "Content-Length: 99\r\n\r\n{").status, 1);
}

TEST_F(LanguageServer, AnswersAtEveryPositionOfAFileThatIsCutShort) {
    const std::string whole = read_file("lair.slice.xml");
    std::size_t asked = 0;
    for (std::size_t size = 0; size < whole.size(); size += 97) {
        open("lair.slice.xml",
             whole.substr(0, size) + "‸" + (size % 2 == 0 ? "" : whole.substr(size + 1)));
        for (const std::string feature : {"completion", "hover", "definition", "documentSymbol"}) {
            input += framed(
                Json{{"id", ++asked},
                     {"method", "textDocument/" + feature},
                     {"params", {{"textDocument", {{"uri", uri(opened)}}}, {"position", position}}}}
                    .dump());
        }
    }
    ask("hover");
    EXPECT_EQ(std::ranges::count_if(messages,
                                    [](const Json& message) { return message.contains("result"); }),
              asked + 3);
}

}  // namespace
}  // namespace lw::test
