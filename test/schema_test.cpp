#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <levelwire/stock.hpp>

#include "support/folder.hpp"
#include "support/program.hpp"

namespace lw::test {
namespace {

using testing::HasSubstr;

std::string game_schema() {
    Scene scene;
    auto door = scene.define("door").describe("A \"door\".");
    door.property<double>("speed", 1.5, "Metres a second.").required_property<bool>("locked");
    door.input(
        "angle", [](Component, int) {}, "In degrees.");
    door.state<bool>("closed", true);
    door.event("knocked");
    scene.define("timer").input("go", [](Component) {});
    stock::define_memory(scene);
    return scene.schema();
}

class WithSchema : public testing::Test {
protected:
    Outcome run(const std::string& contents, const std::string& schema = game_schema()) {
        folder.write("game.json", schema);
        folder.write("a.xml", "<level>" + contents + "</level>");
        return levelwire({"run", "a.xml", "--schema", "game.json"});
    }

    Folder folder;
};

TEST(Schema, HasTheFormatOfVersion1) {
    const auto schema = nlohmann::json::parse(game_schema());
    EXPECT_EQ(schema["format"], "levelwire-schema");
    EXPECT_EQ(schema["version"], 1);
    EXPECT_EQ(schema["types"][0], nlohmann::json::parse(R"({
        "name": "door", "description": "A \"door\".",
        "properties": [
            {"name": "speed", "type": "number", "description": "Metres a second.", "default": "1.5"},
            {"name": "locked", "type": "truth", "description": ""}],
        "inputs": [{"name": "angle", "type": "integer", "description": "In degrees."}],
        "outputs": [
            {"name": "closed", "type": "truth", "description": "", "kind": "state", "first": "1"},
            {"name": "knocked", "type": "none", "description": "", "kind": "event"}],
        "any_input": false, "any_event": false, "adds_channels": false})"));
}

TEST(Schema, OfTheStockTypesDescribesEverything) {
    const Outcome printed = levelwire({"schema"});
    EXPECT_EQ(nlohmann::json::parse(printed.out)["types"].size(), 17);
    EXPECT_THAT(printed.out, testing::Not(HasSubstr(R"("description": "")")));
}

TEST(Schema, ListsOptionalNumbersWithAnEmptyDefault) {
    const auto schema = nlohmann::json::parse(levelwire({"schema"}).out);
    std::vector<std::string> found;
    for (const auto& type : schema["types"]) {
        for (const auto& property : type["properties"]) {
            if (property["type"] == "number" && property.value("default", "required").empty())
                found.push_back(type.value("name", "") + '.' + property.value("name", ""));
        }
    }
    EXPECT_THAT(found, testing::ElementsAre("entity.x", "entity.y", "entity.z", "memory.min",
                                            "memory.max"));
}

TEST_F(WithSchema, AMemorysBoundsAreOptionalNumbers) {
    const Outcome unbounded = run(R"(<door name="D" locked="0"/><memory name="M" value="0"/>
        <script>@M::add <- -7  @D::angle <- @M.value</script>)");
    EXPECT_THAT(unbounded.out, testing::EndsWith("@D::angle <- \"-7\"\n"));
    EXPECT_EQ(unbounded.err, "");
    EXPECT_THAT(run("<memory mni='0'/>").err, HasSubstr("did you mean `min`?"));
    EXPECT_THAT(run("<memory mxa='9'/>").err, HasSubstr("did you mean `max`?"));
    EXPECT_THAT(run("<memory min=''/>").err, HasSubstr("`min` must be a number"));
    EXPECT_THAT(run("<memory max='lots'/>").err, HasSubstr("`max` must be a number"));
}

TEST_F(WithSchema, StandInsHaveItsStatesAndStockTypesAreReal) {
    const Outcome outcome =
        run(R"(<door name="D" locked="0"/><memory name="M" value="4"/><timer name="T"/>
        <script>@D::angle <- @D.closed + @M.value  @T::go <- 1</script>)");
    EXPECT_EQ(outcome.out, "@T::go <- \"1\"\n@D::angle <- \"5\"\n");
    EXPECT_EQ(outcome.err, "");
}

TEST_F(WithSchema, MistakesAreCaughtWithNoEngine) {
    const std::string door = R"(<door name="D" locked="0"/>)";
    EXPECT_THAT(run(door + "<script>@D::angel <- 1</script>").err,
                HasSubstr("did you mean `angle`?"));
    EXPECT_EQ(levelwire({"check", "a.xml", "--schema", "game.json"}).status, 1);
    EXPECT_EQ(levelwire({"check", "a.xml"}).status, 0);
    EXPECT_THAT(run(door + "<script>@D::angle <- @D.knoked</script>").err,
                HasSubstr("did you mean `knocked`?"));
    EXPECT_THAT(run(door + "<script>@D::angle <- 1.5</script>").err, HasSubstr("LW0306"));
    EXPECT_THAT(run("<dor/>").err, HasSubstr("did you mean `door`?"));
    EXPECT_THAT(run("<door/>").err, HasSubstr("needs the property `locked`"));
    EXPECT_THAT(run("<door locked='1' speed='fast'/>").err, HasSubstr("must be a number"));
}

TEST_F(WithSchema, AComponentPropertyMustNameAComponent) {
    Scene scene;
    scene.define("turret").property<Component>("target", {}).input("fire", [](Component) {});
    EXPECT_THAT(run("<turret name='A' target='Gaet'/><turret name='Gate'/>", scene.schema()).err,
                HasSubstr("did you mean `@Gate`?"));
    const Outcome good =
        run("<turret name='A' target='Gate'/><turret name='Gate'/><script>@A::fire <- 1</script>",
            scene.schema());
    EXPECT_EQ(good.out + good.err, "@A::fire <- \"1\"\n");
}

TEST_F(WithSchema, TheEnginesFallbackTypeStandsIn) {
    Scene scene({.fallback_type = "scenery"});
    scene.define("scenery");
    EXPECT_EQ(run("<rock/>", "\xEF\xBB\xBF" + scene.schema()).status, 0);
}

TEST_F(WithSchema, ABadFileIsRefusedWithTheReason) {
    const std::string head = R"({"format": "levelwire-schema", "version": )";
    const std::vector<std::pair<std::string, std::string>> faults{
        {"", "empty"},
        {"{\n\"format\": }", ":2:11: error"},
        {"{}", "format: this must be"},
        {head + "2}", ":1:32: error: cannot use this schema: version: this is 2"},
        {head + R"(1, "types": [{"name": "a", "inputs": [{}]}]})",
         "types[0].inputs[0].name: this is missing"},
        {head + R"(1, "types": [{"name": "a"}, {"name": "a"}]})", "types[1].name: this repeats"},
        {head + R"(1, "types": {}})", "types: expected a list"}};
    for (const auto& [schema, reason] : faults) {
        const Outcome outcome = run("", schema);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, HasSubstr(reason));
    }
}

}  // namespace
}  // namespace lw::test
