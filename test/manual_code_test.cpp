// The C++ of the manual's pages, apart from docs/embedding.md.

#include <gmock/gmock.h>

#include <regex>

#include <levelwire/dialogue.hpp>
#include <levelwire/machine.hpp>
#include <levelwire/overlay.hpp>
#include <levelwire/rules.hpp>
#include <levelwire/visual_script.hpp>

#include "support/folder.hpp"
#include "support/machine_graph.hpp"

namespace lw::test {
namespace {

TEST(Manual, ShowsOnlyCodeThatIsCompiled) {
    const auto squeezed = [](std::string text) {
        std::erase_if(text, [](char next) { return next == ' ' || next == '\n'; });
        return text;
    };
    std::string compiled;
    for (const char* source :
         {"test/embedding_test.cpp", "test/manual_code_test.cpp", "samples/embed/main.cpp",
          "samples/embed/CMakeLists.txt", "components/relay.cpp", "operators/operator_table.cpp"})
        compiled += squeezed(read_file(source_path(source)));
    const std::regex block("```(?:cpp|cmake)\n([^`]*)```");
    int count = 0;
    for (const auto& page : std::filesystem::directory_iterator(source_path("docs"))) {
        const std::string text = page.path().extension() == ".md" ? read_file(page.path()) : "";
        for (std::sregex_iterator at(text.begin(), text.end(), block), end; at != end;
             ++at, ++count) {
            EXPECT_NE(compiled.find(squeezed(at->str(1))), std::string::npos)
                << page.path() << at->str(1);
        }
    }
    EXPECT_GT(count, 20);
}

class ManualCode : public testing::Test {
protected:
    Component make(std::string_view type, const std::string& file) {
        folder.write("a.json", file);
        return scene.spawn(type, "", {{"file", "a.json"}});
    }

    Folder folder;
    Scene scene;
};

TEST_F(ManualCode, Streaming) {
    scene.define("orc");
    folder.write("cave.level.xml", "<level><orc name='Orc'/></level>");
    int sounds = 0;
    const auto play_death_sound = [&] { ++sounds; };
    const auto deaths = scene.on_destroy([&](lw::Component gone) {
        if (!scene.is_streaming(gone)) play_death_sound();
    });

    const lw::Level cave = scene.load("cave.level.xml");
    scene.stream_out(cave);
    scene.load("cave.level.xml");
    scene.destroy(scene.find("Orc"));
    EXPECT_EQ(sounds, 1);
}

TEST_F(ManualCode, Checkpoints) {
    const auto autosaves =
        scene.on_checkpoint([&](lw::Payload /*label*/) { scene.save_file("auto.save"); });
    scene.ask_for_checkpoint();
    scene.tick(1);
    EXPECT_TRUE(scene.restore_file("auto.save"));
}

TEST_F(ManualCode, FunctionsAndTheOverlay) {
    scene.define_function(
        "after_armor", [](double damage, double armor) { return damage * 100 / (100 + armor); },
        "What is left of a hit.");
    scene.define("hero").state<int>("armor", 100);
    scene.spawn("hero", "Hero");
    const Level level = scene.load_script("hit = after_armor(30, @Hero.armor)");
    std::string drawn;
    const auto draw_row = [&](const std::string& owner, const std::string& name,
                              const auto& payload) {
        drawn += owner + '.' + name + '=' + payload.value_or("") + ' ';
    };

    const lw::Overlay overlay(scene);
    for (const lw::Component component : overlay.components()) {
        const lw::Overlay::Description about = overlay.describe(component);
        for (const auto& output : about.outputs) draw_row(about.name, output.name, output.payload);
    }
    for (const auto& variable : overlay.variables(level))
        draw_row("", variable.name, variable.payload);
    const std::size_t bytes = overlay.memory().total();
    EXPECT_EQ(drawn, "Hero.armor=100 .hit=15 ");
    EXPECT_GT(bytes, 0);
}

TEST_F(ManualCode, Saves) {
    struct Chest {
        int gold = 0;
    };
    auto chest = scene.define<Chest>("chest");
    chest.on_save([](const Chest& self, lw::SavedData& data) { data.put("gold", self.gold); });
    chest.on_restore([](Chest& self, const lw::SavedData& data) {
        self.gold = data.get<int>("gold").value_or(0);
    });
    int& gold = scene.object(scene.spawn("chest"), chest)->gold;
    gold = 5;

    scene.save_file("quick.save");
    scene.restore_file("quick.save");
    const std::string bytes = scene.save();  // For your own save file, or the cloud.

    scene.reload_changed();  // Each frame.
    EXPECT_EQ(read_file("quick.save"), bytes);

    const std::size_t frame = 11;
    const std::size_t confirmed = 3;
    std::array<lw::Snapshot, 8> frames;
    scene.take_snapshot(frames[frame % 8]);
    scene.roll_back(frames[confirmed % 8]);
    gold = 9;
    EXPECT_TRUE(scene.roll_back(frames[3]));
    EXPECT_EQ(gold, 5);
}

TEST_F(ManualCode, PlainData) {
    struct Purse {
        int* coins;
    };
    scene
        .define<Purse>("purse",
                       [](const lw::Properties& given) { return Purse{given.data<int>().data()}; })
        .plain()
        .on_save([](const Purse& self, lw::SavedData& data) { data.put("coins", *self.coins); })
        .on_restore([](Purse& self, const lw::SavedData& data) {
            *self.coins = data.get<int>("coins").value_or(0);
        });

    scene.spawn("purse");
    const std::string save = scene.save();
    EXPECT_THAT(save, testing::HasSubstr(R"(["coins","0"])"));
    EXPECT_TRUE(scene.restore(save));
}

TEST_F(ManualCode, Machines) {
    struct {
        void shake(const std::string& strength, double /*seconds*/) { shakes += strength; }
        std::string shakes;
    } camera;
    const auto shake = [&](const lw::stock::ActionFrame& frame) -> std::optional<std::size_t> {
        camera.shake(frame.values.at("strength"), frame.seconds);
        if (frame.elapsed < 0.5) return std::nullopt;  // Again in the next tick.
        return 0;                                      // The output pin.
    };
    lw::stock::define_machine(scene, {.actions = {{"ShakeCamera", {shake}}}});

    fsm::Json state = fsm::state(2, "Quake", {}, {{"Wait", {{"strength", 3}}}});
    state["graph"]["nodes"][1]["type"] = "ShakeCamera";
    make("machine", fsm::graph({state}, {fsm::link(1, 2)}));
    for (int count = 0; count < 4; ++count) scene.tick(0.25);
    EXPECT_EQ(camera.shakes, "33");
}

TEST_F(ManualCode, Rules) {
    struct {
        bool has(Component /*subject*/, std::string_view tag) { return (asked = tag) == "boss"; }
        std::string asked;
    } tags;
    const auto has_tag = [&](std::string_view tag, lw::Component subject) {
        return tags.has(subject, tag);
    };
    lw::stock::define_rules(scene, {.evaluators = {{"hasTag", has_tag}}});

    make("rules", R"({"rules": [{"conditions": [{"fact": "hasTag:boss"}]}]})");
    EXPECT_EQ(tags.asked, "boss");
}

TEST_F(ManualCode, Dialogue) {
    struct {
        [[nodiscard]] bool has(std::string_view item) const { return item == held; }
        [[nodiscard]] std::optional<std::string> find(std::string_view key) const {
            return has(key) ? std::optional(held) : std::nullopt;
        }
        std::string held = "key";
    } bag, strings;  // NOLINT(readability-isolate-declaration)
    lw::stock::DialogueOptions options;
    options.evaluators["hasItem"] = [&](std::string_view item, lw::Component) {
        return bag.has(item);
    };
    options.localize = [&](std::string_view key) { return strings.find(key); };
    options.trees.push_back({"hello", "", {{.id = "only", .speaker = "Owl", .text = "Who?"}}});
    lw::stock::define_dialogue(scene, options);

    const Component talk = scene.spawn("dialogue", "", {{"tree", "hello"}});
    scene.send(talk, "start");
    EXPECT_EQ(scene.state<std::string>(talk, "text"), "Who?");
}

TEST_F(ManualCode, VisualScripts) {
    lw::stock::VisualScript graph{.class_name = "Hello"};
    const auto start = graph.add_node("OnStart");
    const auto print = graph.add_node("PrintMessage", "", {"Hello"});
    graph.wires.push_back({start, 0, print, 0});
    std::vector<lw::Diagnostic> found;
    const bool is_saved = lw::stock::save_visual_script("hello.vscript", graph, found);

    ASSERT_TRUE(is_saved);
    const auto code = stock::compile_visual_script({"", read_file("hello.vscript")}, found);
    EXPECT_THAT(code.value_or(""), testing::HasSubstr(R"(print("Hello");)"));
}

}  // namespace
}  // namespace lw::test
