// Makes a designer's slips in samples/dungeon, one at a time.

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/folder.hpp"
#include "support/program.hpp"

namespace lw::test {
namespace {

struct Slip {
    const char* name;
    const char* file;
    const char* right;
    const char* wrong;
    const char* code;
    const char* in_hint;
    const char* told_in = nullptr;  ///< If not in `file`.
};

std::ostream& operator<<(std::ostream& out, const Slip& slip) { return out << slip.name; }

constexpr auto level_file = "dungeon.level.xml";
constexpr auto kit_file = "kit.prefab.xml";
constexpr auto hall_file = "hall.slice.xml";
constexpr auto cistern_file = "cistern.slice.xml";
constexpr auto lair_file = "lair.slice.xml";
constexpr auto mira_element = "<button name=\"Mira\"/>";

// clang-format off
const std::array dungeon_slips{
    Slip{"CountAsTruth", hall_file, "@Shared.locket > 0 ?", "@Shared.locket ?", "LW0805", "`@Shared.locket != 0`"},
    Slip{"MemoryAsTruth", lair_file, "$THIS$.wake and @Guards.count == 0", "@Health.value", "LW0805", "`@Health.value != 0`"},
    Slip{"GroupCountAsTruth", kit_file, "@Inside.count > 0 or", "@Inside.count or", "LW0805", "`@Inside.count != 0`"},
    Slip{"CountIntoTruthInput", cistern_file, "@Inside.count > 0 ", "@Inside.count ", "LW0805", "!= 0"},
    Slip{"FalseProperty", hall_file, mira_element, R"(<button name="Mira"/> <entity name="Hero" has_key="false"/> <script>@Hud::notice <- when(@Mira.pressed, @Hero.has_key)</script>)", "LW0805", "`\"\"`"},
    Slip{"FalseParameter", kit_file, R"(name="SHOWN" type="truth")", "name=\"SHOWN\"", "LW0805", "`\"\"`", hall_file},
    Slip{"FalseToPort", hall_file, "@HallKey::shown <- @Intro.drop_key", "@HallKey::shown <- on(@Intro.slam, false)", "LW0805", "`\"\"`"},
    Slip{"FalseToPreset", cistern_file, "@Works::reset <- @Cistern.retry", "@Chest::open <- on(@Cistern.retry, \"false\")", "LW0805", "`\"\"`"},
    Slip{"StateAsEvent", hall_file, "on(rise(@Quest.state == \"done\"),", "on(@Quest.state == \"done\",", "LW0812", "`rise(@Quest.state == \"done\")`"},
    Slip{"MemoryAsEvent", level_file, "@Hud::keys <- @Shared.key", "@Shared::add <- on(@Shot.value, \"key\")", "LW0812", "`rise(@Shot.value)`"},
    Slip{"StateIntoStart", lair_file, "@SunTime::start <- @Sun.pressed", "@SunTime::start <- @BossLock.is_paid", "LW0812", "`rise(@BossLock.is_paid)`"},
    Slip{"EventAsState", hall_file, "when(@Mira.pressed, not @Talk.active)", "@Mira.pressed and @Shared.coin >= 10", "LW0813", "`when(@Mira.pressed, @Shared.coin >= 10)`"},
    Slip{"InitialState", hall_file, "name=\"Quest\"", R"(name="Quest" initial="unmte")", "LW0816", "`unmet`"},
    Slip{"StateInRule", hall_file, "carrying give done", "carying give done", "LW0816", "`carrying`"},
    Slip{"EventWithNoRule", hall_file, "\"found\" :", "\"fuond\" :", "LW0815", "`\"found\"`"},
    Slip{"EventFromDialogue", "mira.json", R"("eventData": "give")", R"("eventData": "gvie")", "LW0815", "`\"give\"`", hall_file},
    Slip{"StateInComparison", hall_file, "== \"done\"", "== \"dnoe\"", "LW0814", "`\"done\"`"},
    Slip{"PortInComparison", lair_file, "== \"dead\"", "== \"killed\"", "LW0814", "`\"dead\"`"},
    Slip{"MemoryInComparison", level_file, "@Hud::keys <- @Shared.key", "@Hud::input_locked <- on(@Hud.skip, @Checkpoint.value == \"cistren\")", "LW0814", "`\"cistern\"`"},
    Slip{"PatternInOtherCase", cistern_file, "members=\"Sunk*\"", "members=\"sunk*\"", "LW0818", "`Sunk*`"},
    Slip{"PatternAsList", cistern_file, "\"Torch?\"", "\"Torch1, Torch2\"", "LW0818", "no list"},
    Slip{"PatternOfParts", level_file, "*/Pawn", "*/Pwan", "LW0818", "`*/Pawn`"},
    Slip{"InputOfGroup", cistern_file, "@Sunken::shown", "@Sunken::show", "LW0819", "`shown`"},
    Slip{"EventOfGroup", level_file, "@Party.died", "@Party.dead", "LW0819", "`died`"},
    Slip{"StateOfGroup", cistern_file, "@Grate::open <- @Inside.count > 0", "@Grate::open <- @Torches.lit", "LW0819", "forwards only events"},
    Slip{"InputOfJoinedGroup", lair_file, "@Guards::damage", "@Guards::damgae", "LW0819", "`damage`"},
    Slip{"ConditionNotFed", "mira.json", "quest:asked", "hasItem:locket", "LW0817", "`@Talk::\"hasItem:locket\" <-"},
    Slip{"ConditionMisspelt", "mira.json", "quest:done", "quest:dnoe", "LW0817", "`quest:done`"},
    Slip{"TargetOfMachine", hall_file, mira_element, R"(<button name="Mira"/> <machine file="target.asset"/>)", "LW0821", "`@Portcullis`", "target.asset"},
    Slip{"PrefabOfMachine", hall_file, mira_element, R"(<button name="Mira"/> <machine file="prefab.asset"/>)", "LW0821", "`Enemy`", "prefab.asset"},
    Slip{"TargetOfRule", hall_file, mira_element, R"(<button name="Mira"/> <rules file="target.json"/>)", "LW0821", "`@Portcullis`", "target.json"},
    Slip{"PrefabOfRule", hall_file, mira_element, R"(<button name="Mira"/> <rules file="prefab.json"/>)", "LW0821", "`Enemy`", "prefab.json"},
    Slip{"TwoStates", lair_file, "@Exit::open <- won", "@Exit::open <- won;  @Exit::open <- @SunTime.running", "LW0820", "won or @SunTime.running"},
    Slip{"Timmer", lair_file, "<timer name=\"SunTime\"", "<timmer name=\"SunTime\"", "LW0207", "`timer`"},
    Slip{"Memroy", level_file, "<memory name=\"Shot\"", "<memroy name=\"Shot\"", "LW0207", "`memory`"},
    Slip{"BoundOfMemory", lair_file, "min=\"0\"", "mni=\"0\"", "LW0211", "`min`"},
    Slip{"AllowInText", lair_file, "@Exit::open <- won", "@Exit::open <- won;  idle = \"# allow LW0804\"", "LW0804", "remove it"},
    Slip{"NameInPrefab", kit_file, "@Door::open <- @Lock.is_paid", "@Dor::open <- @Lock.is_paid", "LW0301", "`@Door`"},
    Slip{"ChannelInSlice", lair_file, "@Hud::music", "@Hud::musik", "LW0302", "`music`"},
    Slip{"TextForNumber", cistern_file, "@Pool::height <- depth;", "@Pool::height <- on(@Low.pressed, \"low\");", "LW0306", ""},
    Slip{"NameInPlaythrough", "dungeon.keys.play", "@Threshold", "@Treshold", "LW0502", "`@Threshold`"},
    Slip{"ChannelInMoves", "dungeon.moves", "@Talk.choice_count", "@Talk.choice_cuont", "LW0505", "`choice_count`"}};
// clang-format on

std::string machine_with(const std::string& action) {
    return R"({"type": "FsmGraph", "nodes": [{"id": 1, "type": "FsmStart"}, {"id": 2, "type": "FsmState", "values": {"name": "a"},
      "graph": {"nodes": [{"id": 3, "type": "FsmActionEntry"}, {"id": 4, "type": "FsmWatchButton", "values": {"buttonObject": "Mira"}}, {"id": 5, )" +
           action + R"(}],
      "links": [{"from": 3, "fromPin": 0, "to": 4}, {"from": 4, "fromPin": 0, "to": 5}, {"from": 5, "fromPin": 0, "to": 4}]}}],
      "links": [{"from": 1, "fromPin": 0, "to": 2}]})";
}

class DungeonSlips : public testing::TestWithParam<Slip> {
protected:
    DungeonSlips() {
        folder.copy_in("samples/dungeon");
        folder.write(
            "target.asset",
            machine_with(R"("type": "FsmDestroyObject", "values": {"targetObject": "Portculis"})"));
        folder.write("prefab.asset",
                     machine_with(R"("type": "FsmSpawnScene", "values": {"scene": "Enemey"})"));
        folder.write(
            "target.json",
            R"({"rules": [{"trigger": "OnCustom", "actions": [{"type": "DestroyEntity", "params": ["Portculis"]}]}]})");
        folder.write(
            "prefab.json",
            R"({"rules": [{"trigger": "OnCustom", "actions": [{"type": "SpawnEntity", "params": ["Enemey"]}]}]})");
    }

    const Folder folder;
};

TEST_P(DungeonSlips, IsNamedByCheck) {
    const Slip& slip = GetParam();
    std::string text = read_file(slip.file);
    const std::size_t at = text.find(slip.right);
    ASSERT_NE(at, std::string::npos);
    folder.write(slip.file, text.replace(at, std::strlen(slip.right), slip.wrong));

    const Outcome outcome = levelwire({"check", ".", "--format", "json"});
    const auto found = nlohmann::json::parse(outcome.out).at("diagnostics");
    EXPECT_EQ(outcome.status, 1);
    ASSERT_FALSE(found.empty());
    for (const auto& diagnostic : found) EXPECT_EQ(diagnostic["code"], slip.code) << outcome.out;
    const auto is_it = [&](const nlohmann::json& diagnostic) {
        return diagnostic["file"] == (slip.told_in != nullptr ? slip.told_in : slip.file) &&
               diagnostic["hint"].get<std::string>().find(slip.in_hint) != std::string::npos;
    };
    EXPECT_TRUE(std::any_of(found.begin(), found.end(), is_it)) << outcome.out;
}

INSTANTIATE_TEST_SUITE_P(Each, DungeonSlips, testing::ValuesIn(dungeon_slips),
                         [](const testing::TestParamInfo<Slip>& given) {
                             return given.param.name;
                         });

TEST(Samples, HaveNoSlip) {
    const Outcome outcome =
        levelwire({"check", source_path("samples").generic_string(),
                   source_path("components/presets.prefab.xml").generic_string()});
    EXPECT_EQ(outcome.err, "");
    EXPECT_EQ(outcome.status, 0);
}

}  // namespace
}  // namespace lw::test
