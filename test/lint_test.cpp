#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/folder.hpp"
#include "support/program.hpp"
#include "support/stage.hpp"

namespace lw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<Diagnostic> traps_in(std::string_view script, std::string_view elements = "") {
    Stage stage;
    const LevelFile file = stage.scene.read(
        "test.level.xml", fmt::format("<level><relay name='R'/><relay name='S'/><dice name='D'/>"
                                      "<timer name='T'/>{}<script>{}</script></level>",
                                      elements, script));
    stage.scene.load(file);
    return stage.scene.lint(file);
}

Lines codes_of_traps(std::string_view script, std::string_view elements = "") {
    Lines codes;
    for (const Diagnostic& trap : traps_in(script, elements)) codes.push_back(trap.code);
    return codes;
}

TEST(Lints, FindEachTrapOnceAndSayHowToFixIt) {
    struct Trap {
        const char* script;
        const char* code;
        const char* in_hint;
    };
    for (const auto& [script, code, in_hint] : std::initializer_list<Trap>{
             {"speed = 2  @A::x <- sped", "LW0801", "`speed`"},
             {"speed = 2  @A::x <- speeed", "LW0801", "`speed`"},
             {"speed = 2  @A::x <- spede", "LW0801", "`speed`"},
             {"speed = 2  @A::x <- spied", "LW0801", "`speed`"},
             {"on = 2  @A::x <- ON", "LW0801", "`on`"},
             {"дверь = 2  @A::x <- дверб", "LW0801", "`дверь`"},
             {"@A::x <- speed  speed = 2", "LW0802", "above"},
             {"@A::x <- @B.x * speed", "LW0803", "define a variable"},
             {"@A::x <- @B.x and true", "LW0803", "`1`"},
             {"@A::x <- when(@B.x, armed)", "LW0803", "define a variable"},
             {"idle = @B.x", "LW0804", "remove it"},
             {"@A::x <- @B.x or \"false\"", "LW0805", "`\"\"`"},
             {"@A::x <- @B.x or False", "LW0805", "`\"\"`"},
             {"off = 0  @A::x <- @B.x and off", "LW0805", "`\"\"`"},
             {"@A::x <- not (@B.x - 1)", "LW0805", "!= 0"},
             {"@A::x <- @T.running == 0", "LW0805", "`not`"},
             {"@A::x <- @B.x + 1 == 10.0", "LW0806", "`10`"},
             {"@A::x <- 0.50 != @D.result", "LW0806", "`0.5`"},
             {"@A::x <- [@B.x] or [@B.y]", "LW0807", "`default([@B.x], [@B.y])`"},
             {"a = rise(@B.x)  @A::x <- a || delay(@B.x, 1)", "LW0807", "`default("},
             {"@A::x <- [@B.hit] * 2 + @B.boost", "LW0808", "`[[@B.hit] * 2]`"},
             {"@A::x <- 1 ? 10 : 20", "LW0809", ""},
             {"@R::in <- @R.out", "LW0811", "`delay`"},
             {"@R::in <- @S.out ~ 1  @S::in <- @D.result  @D::roll <- [@R.out]", "LW0811", ""}}) {
        const std::vector<Diagnostic> traps = traps_in(script);
        ASSERT_EQ(traps.size(), 1) << script;
        EXPECT_EQ(traps[0].code, code) << script;
        EXPECT_NE(traps[0].hint, "") << script;
        EXPECT_THAT(traps[0].hint, HasSubstr(in_hint)) << script;
        EXPECT_EQ(traps[0].place.line, 1) << script;
    }
}

TEST(Lints, RaiseNoFalseAlarm) {
    for (const char* script : {"speed = 2  @A::x <- speed  @A::y <- \"sped\"",
                               "speed = 2  @A::sped <- speed + @B.spee",
                               "a = 1  @A::x <- a  @A::y <- b",
                               "@A::x <- idle  @A::y <- @B.x == open ? yes : no",
                               "@A::x <- 0  @A::y <- \"false\"  @A::z <- @B.x == 0",
                               "@A::x <- @B.x ? 0 : 1",
                               "@A::x <- @B.x == 10.0  @A::y <- @B.x + 1 >= 10.0",
                               "@A::x <- @B.x ~ 0 == 10.0",
                               "@A::x <- [@B.x] or [@B.x > 1]",
                               "@A::x <- [@B.x] or @B.y",
                               "@A::x <- default([@B.x], [@B.y])",
                               "@A::x <- [@B.hit] * @B.boost",
                               "@A::x <- [@B.hit] * 2 + 1",
                               "@A::x <- [@B.hit * 2] + @B.boost",
                               "@A::x <- skip_invalid([@B.hit] * 2) + @B.boost",
                               "@A::x <- @B.x ? 10 : 20  @A::y <- 1 + 2 * 3",
                               "@R::in <- delay(@R.out, 1)",
                               "@R::in <- when(@R.out - 1, @R.out > 0)",
                               "@R::in <- {@R.out}  @S::in <- once(@S.out)",
                               "@R::in <- @R.out ~ [@B.x]",
                               "@T::start <- @T.done",
                               "@R::in <- @S.out  @A::x <- @R.out"}) {
        EXPECT_THAT(codes_of_traps(script), ElementsAre()) << script;
    }
}

TEST(Lints, KnowTheNamesThatNeedQuotes) {
    constexpr auto doors = "<thing name='Door'/><thing name='Door.1'/><thing name='Front Door'/>";
    EXPECT_THAT(codes_of_traps("@A::x <- @Door.1", doors), ElementsAre("LW0810"));
    EXPECT_THAT(traps_in("@Front Door::open <- 1", doors).at(0).hint, HasSubstr("@\"Front Door\""));
    EXPECT_THAT(
        codes_of_traps("@A::x <- @Door.12 ~ @\"Door.1\".x ~ \"@Front Door\"  # @Door.1", doors),
        ElementsAre());
}

TEST(Lints, LookIntoAPrefabOnceHoweverOftenItIsPlaced) {
    constexpr auto prefab = "<prefab name='P'><script>idle = 1</script></prefab>";
    const std::string instances = repeated("<instance prefab='P'/>", 3);
    EXPECT_THAT(codes_of_traps("", prefab), ElementsAre("LW0804"));
    EXPECT_THAT(codes_of_traps("", prefab + instances), ElementsAre("LW0804"));
}

TEST(Lints, ACommentAllowsOneTrapInOneStatement) {
    for (const char* script :
         {"a = 1  # allow LW0804", "# allow LW0804: for later\na = 1", "// allow LW0804\n\na = 1",
          "a = 1 +\n 2  # allow LW0804", "a = @B.x or 0  # allow LW0805, LW0804"}) {
        EXPECT_THAT(codes_of_traps(script), ElementsAre()) << script;
    }
    for (const char* script : {"a = 1  # allow LW0805", "a = 1  # allow LW0804\nb = 2",
                               "# allow LW0804\na = 1\nb = 2", "a = 1\n# allow LW0804"}) {
        EXPECT_THAT(codes_of_traps(script), ElementsAre("LW0804")) << script;
    }
}

TEST(Lints, AreForCheckAloneAndTheSamplesHaveNone) {
    Lines arguments{"check"};
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(source_path("samples"))) {
        const std::string path = entry.path().generic_string();
        if (path.ends_with(".level.xml")) arguments.push_back(path);
    }
    arguments.push_back(source_path("components/presets.prefab.xml").generic_string());
    EXPECT_GT(arguments.size(), 7);
    EXPECT_EQ(levelwire(arguments).err, "");

    const Folder folder;
    folder.write("idle.script", "idle = 1");
    EXPECT_EQ(levelwire({"check", "idle.script"}).status, 1);
    EXPECT_EQ(levelwire({"run", "idle.script"}).err, "");
}

TEST(Findings, AsJsonAndSarifKeepTextAndPlace) {
    const Folder folder;
    folder.write("a b.script", "é = 1\n@A::x <- é + \"\\\"];\x1B\"");
    const Outcome json = levelwire({"check", "a b.script", "--format", "json"});
    const auto found = nlohmann::json::parse(json.out).at("diagnostics").at(0);
    EXPECT_EQ(json.status, 1);
    EXPECT_EQ(json.err, "");
    EXPECT_EQ(found["code"], "LW0304");
    EXPECT_EQ(found["file"], "a b.script");
    EXPECT_EQ(found["line"], 2);
    EXPECT_EQ(found["column"], 12);
    EXPECT_THAT(found["message"], HasSubstr("\"];"));

    const Outcome sarif = levelwire({"check", "a b.script", "--format", "sarif"});
    const auto result = nlohmann::json::parse(sarif.out).at("runs").at(0).at("results").at(0);
    const auto& place = result.at("locations").at(0).at("physicalLocation");
    EXPECT_EQ(result["ruleId"], "LW0304");
    EXPECT_EQ(place["artifactLocation"]["uri"], "a%20b.script");
    EXPECT_EQ(place["region"]["startColumn"], 12);
    EXPECT_THAT(json.out + sarif.out, testing::Not(HasSubstr("\x1B")));
}

}  // namespace
}  // namespace lw::test
