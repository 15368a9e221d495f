// What `check` infers, and what it must leave alone.

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <levelwire/dialogue.hpp>

#include "support/folder.hpp"
#include "support/program.hpp"
#include "support/stage.hpp"

namespace lw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Analysis : public testing::Test {
protected:
    static nlohmann::json found_by(Lines arguments) {
        arguments.insert(arguments.begin(), {"check", "--format", "json"});
        return nlohmann::json::parse(levelwire(arguments).out).at("diagnostics");
    }

    static Lines codes_by(const Lines& arguments) {
        Lines codes;
        for (const auto& found : found_by(arguments)) codes.push_back(found["code"]);
        return codes;
    }

    void write_level(std::string_view elements, std::string_view script) const {
        folder.write("a.level.xml",
                     fmt::format("<level><thing name='A'/><thing name='B'/><timer name='T'/><dice "
                                 "name='D'/>\n{}\n<script>{}</script></level>",
                                 elements, script));
    }

    [[nodiscard]] Lines codes(std::string_view elements, std::string_view script = "") const {
        write_level(elements, script);
        return codes_by({"a.level.xml"});
    }

    const Folder folder;
};

TEST_F(Analysis, RaisesNoFalseAlarm) {
    constexpr auto machine = "<machine name='M' rules='shut push open; open push shut'/>";
    for (const auto& [elements, script] :
         std::initializer_list<std::pair<const char*, const char*>>{
             {"", "@A::x <- when(@B.x, @D.result > 3)  @A::y <- on(@D.result, 1)"},
             {"<memory name='N'/>", "@N::add <- @B.x  @A::x <- @N.value ? yes : no"},
             {"<memory name='N' value='idle'/>", "@A::x <- @N.value == idly"},
             {"<memory name='N' value='phase1'/>",
              "@N::set <- on(@B.x, phase2)  @A::x <- @N.value == phase3"},
             {"<memory name='N' value='0451'/>", "@A::x <- @N.value == 0451"},
             {"<memory name='N' value='idle'/>", "@N::set <- @B.x  @A::x <- @N.value == idly"},
             {"<memory name='N' value='5'/>", "@A::x <- on(@N.value, ding)"},
             {"",
              "@A::x <- on(@T.running, @T.running ? go : halt)  @A::y <- on(rise(@T.running), 1)"},
             {"", "@A::x <- once(@T.done) and @T.running  @A::y <- [@T.done] and @T.running"},
             {"",
              "@A::x <- when(@T.done, @T.done and @T.running)  @A::y <- @T.done and @D.result > 1"},
             {machine,
              "@M::event <- @B.x ? push : \"\"  @M::event <- @B.y  @A::x <- @M.state != open"},
             {"<machine name='M' rules='a * b'/>", "@M::event <- anything"},
             {"<machine name='M' initial='idle' rules='* go run; * halt stand'/>", ""},
             {"<group name='G' members='Enemy*'/> <spawner prefab='Enemy'/>", "@G::damage <- @B.x"},
             {"<group name='G' members='?'/>", "@G::anything <- @B.x"},
             {"<group name='G'/>", "@G::join <- @B.x  @G::damgae <- @B.y"},
             {"<shouter name='S'/> <timer name='U'/>",
              "@S::shout <- @T.running  @S::shout <- @U.running"},
             {"<slide name='Chute'/> <doll name='Toy'/> <tiger/> <tool/> <delay name='Echo'/>",
              "@Chute::speed <- @Toy.x  @Echo::in <- 1"},
             {"<memory name='N'/>",
              "@N::set <- on(@B.x, 0)  @N::set <- on(@B.y, 2)  @A::x <- not @N.value"},
             {"<prefab name='P'><machine name='Q' rules='a x b; b y c'/><script>@A::x <- on(@B.y, "
              "@Q.state "
              "== c)  @Q::event <- on(@B.x, y)</script></prefab>"
              "<prefab name='S' extends='P'><machine name='Q' rules='a x b'/></prefab><instance "
              "prefab='S'/><instance prefab='P'/>",
              ""},
             {"<instance name='Kit' prefab='HealthPickup'/>", "@Kit::touch <- @D.result"},
             {"<prefab name='Unused'><param name='TO' type='component'/><script>$TO$::x <- "
              "@Elsewhere.y</script></prefab>",
              ""},
             {"<prefab name='P'><param name='AT'/><machine initial='$AT$' rules='a go c; b go "
              "c'/></prefab><instance prefab='P' AT='a'/>",
              ""}}) {
        EXPECT_THAT(codes(elements, script), ElementsAre()) << elements << script;
    }
}

TEST_F(Analysis, FollowsPayloadsThroughRelaysMemoriesAndTolls) {
    EXPECT_THAT(codes("<relay name='R'/><memory name='N' value='idle'/>",
                      "@R::in <- on(@B.x, chase)  @N::set <- @R.out  @A::x <- @N.value == chsae"),
                ElementsAre("LW0814"));
    EXPECT_THAT(codes("<memory name='Keys' value='1'/><toll from='Keys'/>",
                      "@A::x <- when(@B.used, @Keys.value)"),
                ElementsAre("LW0805"));
    EXPECT_THAT(
        codes("<memory name='Solved'/>", "@Solved::set <- @B.x  @A::x <- on(@Solved.value, 50)"),
        ElementsAre("LW0812"));
}

TEST_F(Analysis, NamesALatchThatKeepsTheFalseOfStartUp) {
    EXPECT_THAT(codes("", "@A::x <- once(@T.running)"), ElementsAre("LW0812"));
    EXPECT_THAT(codes("", "@A::x <- once(rise(@T.running))  @A::y <- once(@T.done)"),
                ElementsAre());
    EXPECT_THAT(codes("<memory name='N' value='3'/>", "@N::add <- @B.x  @A::x <- once(@N.value)"),
                ElementsAre());
}

TEST_F(Analysis, SeesThroughGroupsTollsAndText) {
    EXPECT_THAT(codes("<thing name='door1'/><group members='Door*'/>"), ElementsAre("LW0818"));
    EXPECT_THAT(codes("", "open = @T.running  @A::x <- on(open, \"It opens\")"),
                ElementsAre("LW0812"));
    EXPECT_THAT(codes("<machine name='M1' rules='a give b'/><group name='G' members='M*'/>",
                      "@G::event <- on(@B.x, gvie)"),
                ElementsAre("LW0815"));
    EXPECT_THAT(codes("<timer name='U'/><group name='G' members='A*'/>",
                      "@A::open <- @T.running  @G::open <- @U.running"),
                ElementsAre("LW0820"));
    EXPECT_THAT(
        codes("<entity name='E' mana='1'/><toll from='E' property='mnaa'/>\n<toll part='Bga'/>"),
        ElementsAre("LW0821", "LW0821"));
}

TEST_F(Analysis, KnowsWhatAPlaythroughLoadsAndSpawns) {
    write_level("<group members='Bullet*'/>", "");
    folder.write("b.level.xml", "<level><script>@A::x <- 1</script></level>");
    folder.write("a.play", "load b.level.xml\nspawn thing @Bullet1");
    EXPECT_THAT(codes_by({"."}), ElementsAre());
}

TEST_F(Analysis, OneBrokenFileCausesNoFaultsInOthers) {
    folder.copy_in("samples/dungeon");
    for (const char* file : {"kit.prefab.xml", "dungeon.level.xml"}) {
        folder.write(file, "<level><a b=\"></level>");
        const auto found = found_by({"."});
        EXPECT_FALSE(found.empty());
        for (const auto& next : found)
            EXPECT_THAT(next["file"].get<std::string>(), testing::AnyOf("kit.prefab.xml", file));
    }
}

TEST_F(Analysis, TellsAMisspeltStockTypeWithNoSchema) {
    for (const char* element : {"<timmer name='X'/>", "<memroy name='X'/>", "<memry value='1'/>",
                                "<instanse prefab='Door'/>"})
        EXPECT_THAT(codes(element), ElementsAre("LW0822")) << element;
    EXPECT_THAT(codes("<timr name='X'/>", "@X::start <- @B.x"), ElementsAre("LW0822"));
}

TEST_F(Analysis, ChecksAPrefabThatIsOnlySpawnedOrNotPlaced) {
    constexpr auto prefab =
        "<prefab name='P'><timer name='Fuse'/><script>@Fuse::strat <- @Hdu.x</script></prefab>";
    EXPECT_THAT(codes(prefab), ElementsAre("LW0302"));
    EXPECT_THAT(codes(std::string(prefab) + "<spawner prefab='P'/>"),
                ElementsAre("LW0302", "LW0301"));
}

TEST_F(Analysis, AnXmlCommentAllowsATrapOfAnElement) {
    EXPECT_THAT(codes("<group members='Z*'/>"), ElementsAre("LW0818"));
    EXPECT_THAT(codes("<group members='Z*'/> <!-- allow LW0818 -->"), ElementsAre());
    EXPECT_THAT(codes("<!-- allow LW0818: the engine attaches them -->\n<group\n members='Z*'/>"),
                ElementsAre());
    EXPECT_THAT(codes("", "a = \"<!-- allow LW0804 --> // allow LW0804\""), ElementsAre("LW0804"));
}

TEST_F(Analysis, ReportsEverySyntaxErrorAndChecksTheStatementsBetween) {
    EXPECT_THAT(
        codes("<script>@T::strat <- 1</script>",
              "\nspeed = (1 +\n@A::x <- speed * 2\n@A::y <- flor(1)\n@T::stpo <- 1\n@A::z <- "
              "\"open\n@A::w <- 1 < 2 < 3\n"),
        testing::UnorderedElementsAre("LW0302", "LW0104", "LW0109", "LW0302", "LW0102", "LW0107"));
}

TEST_F(Analysis, AFaultIsToldOnceThoughTheStartUpFindsItToo) {
    EXPECT_THAT(
        codes("<memory name='N'/>", "@Nope::x <- 1\n@T::nope <- 1\nA::x <- 1\n@N::add <- ten"),
        ElementsAre("LW0301", "LW0302", "LW0303", "LW0306"));
    EXPECT_THAT(codes("<timer name='U' duration='soon'/>"), ElementsAre("LW0208"));
}

TEST_F(Analysis, KnowsTheNamesOfASliceThatIsYetToCome) {
    folder.write("cave.level.xml",
                 "<level><timer name='Drip'/><script>@A::x <- @Drip.done</script></level>");
    EXPECT_THAT(codes("<slice name='Cave' file='cave.level.xml'/>", "@Drip::start <- @B.x"),
                ElementsAre());
    EXPECT_THAT(codes_by({"."}), ElementsAre());
    EXPECT_THAT(codes("<slice name='Cave' file='cave.level.xml'/>", "@Drip::strat <- @B.x"),
                ElementsAre("LW0302"));
}

TEST_F(Analysis, TheSchemaTellsWhichConditionsTheEngineAnswers) {
    folder.write("talk.json",
                 R"({"nodes": [{"id": "a", "type": "branch", "condition": "hasItem:key"}]})");
    folder.write("a.level.xml", "<level><dialogue name='Talk' file='talk.json'/></level>");
    EXPECT_THAT(codes_by({"a.level.xml"}), ElementsAre("LW0817"));
    Scene engine;
    stock::define_dialogue(
        engine, {.evaluators = {{"hasItem", [](std::string_view, Component) { return true; }}}});
    folder.write("schema.json", engine.schema());
    EXPECT_THAT(codes_by({"a.level.xml", "--schema", "schema.json"}), ElementsAre());
}

TEST_F(Analysis, AFixSaysWhatToReplace) {
    write_level("", "\n@A::x <- @T.done and\n  @T.running");
    const auto found = found_by({"a.level.xml"}).at(0);
    EXPECT_EQ(found["line"], 4);
    EXPECT_EQ(found["column"], 10);
    EXPECT_EQ(found["fix"],
              nlohmann::json(
                  {{"text", "when(@T.done, @T.running)"}, {"end_line", 5}, {"end_column", 13}}));
}

class ProjectFile : public Analysis {
protected:
    ProjectFile() {
        std::filesystem::create_directories("game/wings");
        folder.write(
            "game/types.json",
            R"({"format": "levelwire-schema", "version": 1, "types": [{"name": "door", "inputs": [{"name": "open"}]}]})");
        folder.write("game/world.level.xml", "<level><door name='Gate'/></level>");
        folder.write("game/wings/cave.level.xml",
                     "<level><script>@Gate::open <- 1</script></level>");
        folder.write("game/wings/cave.play", "expect @Gate::open 1");
        folder.write(
            "game/levelwire.json",
            R"({"schema": "types.json", "root": ".", "slices": {"world.level.xml": ["wings/*.level.xml"]}})");
    }
};

TEST_F(ProjectFile, IsFoundByEveryCommandFromAnyFolder) {
    for (const char* from : {".", "game", "game/wings"}) {
        std::filesystem::current_path(folder.path() / from);
        const std::string cave =
            std::filesystem::relative(folder.path() / "game/wings/cave.level.xml").generic_string();
        EXPECT_EQ(levelwire({"check", "."}).err, "") << from;
        EXPECT_EQ(levelwire({"check", cave}).err, "") << from;
        EXPECT_THAT(levelwire({"test", "."}).out, HasSubstr("1 passed, 0 failed")) << from;
        EXPECT_EQ(levelwire({"run", cave}).out, "@Gate::open <- \"1\"\n") << from;
        EXPECT_THAT(levelwire({"graph", cave}).out, HasSubstr("door")) << from;
    }
}

TEST_F(ProjectFile, GivesItsSchemaAndRootUnlessTheCommandLineDoes) {
    folder.write("outside.script", "");
    folder.write(
        "game/wings/cave.level.xml",
        "<level><script>@Gate::shut <- 1</script><script file='../../outside.script'/></level>");
    EXPECT_THAT(codes_by({"game/wings/cave.level.xml"}), ElementsAre("LW0005", "LW0302"));
    folder.write(
        "open.json",
        R"({"format": "levelwire-schema", "version": 1, "types": [{"name": "door", "any_input": true}]})");
    EXPECT_THAT(codes_by({"game/wings/cave.level.xml", "--root", ".", "--schema", "open.json"}),
                ElementsAre());
}

TEST_F(ProjectFile, IsRefusedWithThePlaceOfItsFault) {
    folder.write("secret.txt", "password");
    for (const auto& [text, words] : std::initializer_list<std::pair<const char*, const char*>>{
             {R"({"shema": "types.json"})", "`schema`"},
             {R"({"schema": "lost.json"})", "no such file"},
             {R"({"schema": "../secret.txt"})", "is no schema"},
             {R"({"root": ".."})", "leads out"},
             {R"({"slices": {"world.level.xml": ["../secret.txt"]}})", "leads out"},
             {R"({"slices": {"world.level.xml": ["wing/*"]}})", "no such file"},
             {R"({"slices": ["world.level.xml"]})", "an object"},
             {R"({"version": 2})", "reads only 1"},
             {"{", ""}}) {
        folder.write("game/levelwire.json", text);
        for (const char* command : {"check", "test", "run"}) {
            const Outcome outcome = levelwire({command, "game/wings/cave.level.xml"});
            EXPECT_EQ(outcome.status, 1) << text;
            EXPECT_THAT(outcome.err, testing::AllOf(testing::StartsWith("game/levelwire.json:1:"),
                                                    HasSubstr("LW0706"), HasSubstr(words),
                                                    testing::Not(HasSubstr("password"))))
                << text;
        }
    }
}

TEST_F(ProjectFile, AboveTheRootIsNotRead) {
    folder.write("game/levelwire.json", "{");
    EXPECT_THAT(codes_by({"game/wings/cave.level.xml", "--root", "game/wings"}),
                ElementsAre("LW0301"));
}

}  // namespace
}  // namespace lw::test
