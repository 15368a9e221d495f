// The same as core.cpp, for `lw::stock`. ONLY ADD TO IT.

#include <gtest/gtest.h>

#include <filesystem>

#include <levelwire/dialogue.hpp>
#include <levelwire/machine.hpp>
#include <levelwire/rules.hpp>
#include <levelwire/stock.hpp>
#include <levelwire/visual_script.hpp>

namespace {

namespace stock = lw::stock;

/// Every file that its scene asks for holds `file`.
class WholeStockApi : public testing::Test {
protected:
    WholeStockApi() {
        stock::define_shouter(
            scene, [this](std::string_view /*name*/, std::string_view text) { shouted += text; });
    }

    bool load(const std::string& contents) {
        return bool(
            scene.load(scene.read("a.xml", "<level><shouter name='S'/>" + contents + "</level>")));
    }

    std::string file;
    std::string shouted;
    std::vector<lw::Diagnostic> found;
    lw::Scene scene{
        {.read_file = [this](const std::string& /*path*/) { return std::optional(file); }}};
    stock::Evaluators evaluators{
        {"has", [](std::string_view item, lw::Component /*subject*/) { return item == "key"; }}};
};

TEST_F(WholeStockApi, SmallComponents) {
    for (const auto define :
         {stock::define_relay, stock::define_memory, stock::define_timer, stock::define_group,
          stock::define_dice, stock::define_entity, stock::define_spawner, stock::define_presets})
        define(scene);
    EXPECT_TRUE(load("<relay/><memory/><timer/><group/><dice/><entity/><spawner prefab='Door'/>"));
}

TEST_F(WholeStockApi, SequencesInventoriesAndTolls) {
    for (const auto define : {stock::define_sequence, stock::define_inventory, stock::define_toll})
        define(scene);
    EXPECT_TRUE(
        load("<sequence name='Q' steps='0 buy ale'/><inventory name='B' coin='1'/>"
             "<toll name='T' from='B' property='coin'/>"
             "<script>@Q::start <- 1  @T::ask <- @Q.buy  @S::shout <- @T.paid</script>"));
    EXPECT_EQ(shouted, "ale");
}

TEST_F(WholeStockApi, Machines) {
    file =
        R"({"type": "FsmGraph", "nodes": [{"id": 1, "type": "FsmStart"}, {"id": 2, "type": "FsmState", "values": {"name": "A", "transitions": []}, "graph": {
        "nodes": [{"id": 3, "type": "FsmActionEntry"}, {"id": 4, "type": "Wave", "values": {"hand": "left"}}],
        "links": [{"from": 3, "fromPin": 0, "to": 4, "toPin": 0}]}}],
      "links": [{"from": 1, "fromPin": 0, "to": 2, "toPin": 0}]})";
    const auto wave = [&](const stock::ActionFrame& frame) -> std::optional<std::size_t> {
        EXPECT_TRUE(frame.machine == scene.find("M") && frame.owner == scene.find("S") &&
                    frame.is_first && frame.memory.empty());
        EXPECT_EQ(frame.seconds, frame.elapsed);
        shouted += frame.values.at("hand");
        return 1;
    };
    const stock::MachineOptions options{
        .actions = {{"Wave", stock::MachineAction{.run = wave, .pins = 2}}}};
    stock::define_machine(scene, options);
    ASSERT_TRUE(load("<machine name='M' file='m' owner='S'/>"));
    scene.tick(1);
    EXPECT_EQ(shouted, "left");
    EXPECT_EQ(stock::chart_machine({"m", file}, found, options)->arrows.size(), 1);
}

TEST_F(WholeStockApi, OwnersAndTheTimeOfActions) {
    file =
        R"({"type": "FsmGraph", "nodes": [{"id": 1, "type": "FsmStart"}, {"id": 2, "type": "FsmState", "values": {"name": "A", "transitions": []}, "graph": {
        "nodes": [{"id": 3, "type": "FsmActionEntry"}, {"id": 4, "type": "Nod"}, {"id": 5, "type": "Nod"}],
        "links": [{"from": 3, "to": 4}, {"from": 4, "to": 5}]}}], "links": [{"from": 1, "to": 2}]})";
    std::vector<double> times;
    const auto nod = [&](const stock::ActionFrame& frame) -> std::optional<std::size_t> {
        times.push_back(scene.time());
        frame.seconds_used = 0.25;
        return 0;
    };
    stock::define_machine(scene, {.actions = {{"Nod", {nod}}}});
    const auto pet = scene.define<lw::Component>("pet", [](const lw::Properties& given) {
        EXPECT_EQ(given.component_name("owner"), "S");
        return given.get<lw::Component>("owner");
    });
    ASSERT_TRUE(load("<machine file='m'/><pet name='P' owner='S'/>"));
    scene.tick(1);
    EXPECT_EQ(times, std::vector({0.0, 0.25}));
    EXPECT_TRUE(scene.current(*scene.object(scene.find("P"), pet)) == scene.find("S"));
}

TEST_F(WholeStockApi, Rules) {
    using Kind = stock::RuleCondition::Kind;
    const stock::RuleCondition poor{.kind = Kind::variable,
                                    .parts = {},
                                    .name = "gold",
                                    .of = stock::RuleValue(),
                                    .comparison = "<",
                                    .value = 5.0};
    const stock::RuleCondition either{Kind::any,
                                      {{Kind::fact, {}, "has:key"},
                                       {Kind::flag, {}, "met"},
                                       {Kind::property, {}, "x", "S", "==", 1.0}}};
    const std::vector<stock::Rule> rules{
        {.name = "r",
         .source = {},
         .trigger = "OnStart",
         .trigger_param = "",
         .is_enabled = true,
         .is_one_shot = true,
         .conditions = {poor, {Kind::all, {either}}, {Kind::negation, {{Kind::any}}}},
         .actions = {stock::RuleAction{.type = "ShowMessage", .params = {"hi"}}}}};
    file = stock::write_rules(rules);
    EXPECT_TRUE(stock::read_rules({"r", file}, found) == rules);
    stock::define_rules(scene, stock::RulesOptions{.evaluators = evaluators});
    ASSERT_TRUE(load("<rules name='R' file='r'/><script>@S::shout <- @R.message</script>"));
    EXPECT_EQ(shouted, "hi");
}

TEST_F(WholeStockApi, Dialogues) {
    using Type = stock::DialogueNode::Type;
    const stock::DialogueTree tree{
        .id = "t",
        .start = "test",
        .nodes = {{.id = "test",
                   .type = Type::branch,
                   .condition = "has:key",
                   .next = "tell",
                   .otherwise = "end"},
                  {.id = "tell", .type = Type::event, .event = "told", .data = "d", .next = "say"},
                  {.id = "say",
                   .type = Type::text,
                   .speaker = "Owl",
                   .text = "Who?",
                   .localization_key = "who",
                   .voice_clip = "v",
                   .animation = "a",
                   .camera = "c",
                   .seconds = 1,
                   .next = "ask"},
                  {.id = "ask",
                   .type = Type::choice,
                   .choices = {stock::DialogueChoice{
                       .text = "Me", .next = "end", .condition = "", .localization_key = ""}}},
                  {.id = "end", .type = Type::end}}};
    const auto localize = [](std::string_view key) {
        return std::optional(std::string(key) + '!');
    };
    stock::define_dialogue(
        scene,
        stock::DialogueOptions{.evaluators = evaluators, .localize = localize, .trees = {tree}});
    ASSERT_TRUE(
        load("<dialogue name='D' tree='t'/><script>@D::start <- 1  @S::shout <- @D.text</script>"));
    EXPECT_EQ(shouted, "who!");
    EXPECT_FALSE(stock::chart_dialogue({"d", "{"}, found));
}

TEST_F(WholeStockApi, VisualScripts) {
    using Script = stock::VisualScript;
    using Kind = Script::Kind;
    Script script{
        .class_name = "A",
        .description = "d",
        .variables = {Script::Variable{.name = "a", .kind = Kind::truth, .literal = "true"},
                      {"b", Kind::integer},
                      {"c", Kind::vector}},
        .nodes = {Script::Node{
            .id = 1,
            .type = "OnStart",
            .position = {1, 2},
            .inputs = {},
            .outputs = {Script::Pin{.kind = Kind::execution, .value = Script::Value()}},
            .properties = {}}},
        .wires = {Script::Wire{.from_node = 1, .from_pin = 0, .to_node = 2, .to_pin = 0}},
        .functions = {Script::Function{
            .name = "f",
            .result = Kind::number,
            .parameters = {Script::Parameter{.name = "p", .kind = Kind::text}},
            .nodes = {},
            .wires = {}}},
        .custom_events = {Script::CustomEvent{.name = "e", .parameters = {{"who", Kind::entity}}}}};
    EXPECT_EQ(script.add_node("PrintMessage", "", {"hi"}), 2);
    script.add_node("AppendString", {}, {}, script.functions.data());
    file = stock::write_visual_script(script);
    EXPECT_EQ(stock::read_visual_script({"v", file}, found)
                  ->functions.at(0)
                  .nodes.at(0)
                  .inputs.at(1)
                  .kind,
              Kind::any);
    EXPECT_NE(stock::compile_visual_script({"v", file}, found,
                                           stock::VisualScriptCompileOptions{.debug = true})
                  ->find("debugTrace"),
              std::string::npos);
    const std::string path = testing::TempDir() + "levelwire_whole_api.vscript";
    EXPECT_TRUE(stock::save_visual_script(path, script, found) && std::filesystem::remove(path));
    stock::define_visual_script(scene,
                                stock::VisualScriptOptions{.step_limit = 100, .debug = false});
    ASSERT_TRUE(load("<visual_script name='V' file='v'/><script>@S::shout <- @V.print</script>"));
    EXPECT_EQ(shouted, "hi");

    using Role = stock::Chart::Box::Role;
    const stock::Chart chart = *stock::chart_visual_script({"v", file}, found);
    const stock::Chart::Box& box = chart.boxes.at(2);
    const stock::Chart::Frame& frame = chart.frames.at(*box.frame);
    const stock::Chart::Arrow& arrow = chart.arrows.at(0);
    EXPECT_TRUE(box.title == "AppendString 1" && box.lines.size() == 2 && frame.title == "f" &&
                !frame.outer);
    EXPECT_TRUE(arrow.from == 0 && arrow.to == 1 && arrow.label.empty() && !arrow.carries_value);
    for (const Role other : {Role::start, Role::step, Role::decision, Role::end, Role::missing})
        EXPECT_NE(box.role, other);
    EXPECT_EQ(box.role, Role::value);
}

}  // namespace
