// Streaming and resets as an engine sees them. test/cases/ has them as a designer does.

#include <gmock/gmock.h>

#include <levelwire/playthrough.hpp>

#include "support/folder.hpp"
#include "support/stage.hpp"

namespace lw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Streaming : public testing::Test {
protected:
    struct Chest {
        int gold = 0;
        double opened_at = 0;
    };

    Streaming() {
        chest
            .input("add",
                   [this](Chest& self, int gold) {
                       self = {self.gold + gold, scene.time()};
                   })
            .on_release([this](const Chest& /*self*/) { ++released; })
            .on_save([this](const Chest& self, SavedData& data) {
                if (failing == "save") throw std::runtime_error("no");
                data.put("gold", self.gold);
                data.put("at", self.opened_at);
            })
            .on_restore([this](Chest& self, const SavedData& data) {
                if (failing == "restore") throw std::runtime_error("no");
                self = {*data.get<int>("gold"), *data.get<double>("at") + data.seconds_away()};
            });
        folder.write("cave.xml", "<level><chest name='Chest'/><memory name='Note'/></level>");
        cave = scene.load("cave.xml");
        scene.send(scene.find("Chest"), "add", 7);
    }

    Chest the_chest() { return *scene.object(scene.find("Chest"), chest); }

    Folder folder;
    int released = 0;
    std::string failing;
    Stage stage{{}, false};
    Scene& scene = stage.scene;
    Type<Chest> chest = scene.define<Chest>("chest");
    Level cave;
};

TEST_F(Streaming, SavesAndReleasesObjectsAndTellsSubscribersWhy) {
    Lines heard;
    const auto note = [&](const char* what) {
        return [&, what](Component other) {
            heard.push_back(what + std::string(scene.name(other)) +
                            (scene.is_streaming(other) ? " streams" : ""));
        };
    };
    const Connection comes = scene.on_spawn(note("+"));
    const Connection goes = scene.on_destroy(note("-"));
    scene.destroy(scene.find("Note"));
    scene.tick(1);
    scene.stream_out(cave);
    EXPECT_EQ(released, 1);
    EXPECT_FALSE(scene.find_level("cave.xml") || scene.find("Chest"));
    scene.tick(60);
    scene.load("cave.xml");
    EXPECT_EQ(the_chest().gold, 7);
    EXPECT_EQ(scene.time() - the_chest().opened_at, 1);
    // The first `Level` names it again.
    scene.unload(cave);
    EXPECT_THAT(heard, ElementsAre("-Note", "-Chest streams", "+Chest streams", "-Chest"));
    EXPECT_THAT(stage.take_codes(), IsEmpty());
}

TEST_F(Streaming, LosesNothingIfAHookThrowsOrTheFileIsBroken) {
    failing = "save";
    scene.stream_out(cave);
    EXPECT_EQ(the_chest().gold, 7);
    failing = "restore";
    scene.stream_out(cave);
    EXPECT_FALSE(scene.load("cave.xml"));
    EXPECT_FALSE(scene.find("Chest"));
    failing.clear();
    EXPECT_FALSE(scene.load(scene.read("cave.xml", "<level><timer duration='x'/></level>")));
    EXPECT_TRUE(scene.load("cave.xml"));
    EXPECT_EQ(the_chest().gold, 7);
    EXPECT_THAT(stage.take_codes(), ElementsAre("LW0601", "LW0601", "LW0208"));
}

TEST_F(Streaming, TreatsAPatchAsAReloadDoes) {
    const auto write = [&](const std::string& components, int reward, int limit) {
        folder.write("den.xml", "<level><memory name='Hp' value='5'/>" + components +
                                    "<script>@Log::pay <- on(once(@Log.go), " +
                                    std::to_string(reward) + ")  @Log::low <- rise(@Hp.value < " +
                                    std::to_string(limit) + ")</script></level>");
    };
    write("<memory name='Old'/>", 1, 3);
    const Level den = scene.load("den.xml");
    scene.emit(scene.find("Log"), "go", 1);
    scene.send(scene.find("Old"), "set", "kept");
    scene.stream_out(den);
    write("<memory name='New' value='2'/><script>@Log::new <- @New.value</script>", 2, 9);
    EXPECT_TRUE(scene.load("den.xml"));
    scene.emit(scene.find("Log"), "go", 1);
    EXPECT_THAT(stage.take_log(), ElementsAre("Log::pay=1", "Log::new=2", "Log::low=1"));
    ASSERT_EQ(stage.diagnostics.size(), 1);
    EXPECT_THAT(stage.diagnostics[0].message, HasSubstr("`@Old`, which the level no longer has"));
}

TEST_F(Streaming, APatchDoesNotPayATunedConstantAgain) {
    const auto write = [&](const std::string& reward) {
        folder.write("den.xml",
                     "<level><memory name='Own' value='0'/><relay name='Inner'/><script>sum = " +
                         reward + "  @Gold::add <- " + reward + "  @Team::add <- " + reward +
                         "  @Outer::in <- sum  @Bank::add <- sum  @Inner::in <- " + reward +
                         "  @Own::add <- @Inner.out  @Log::inner <- @Inner.out</script></level>");
    };
    folder.write("town.xml",
                 "<level><memory name='Gold' value='0'/><memory name='Bank' value='0'/>"
                 "<memory name='Safe' value='0'/><memory name='P1' value='0'/>"
                 "<group name='Team' members='P?'/><relay name='Outer'/>"
                 "<script>@Safe::add <- @Outer.out  @Log::outer <- @Outer.out</script></level>");
    scene.load("town.xml");
    write("100");
    scene.stream_out(scene.load("den.xml"));
    write("150");
    stage.take_log();
    EXPECT_TRUE(scene.load("den.xml"));
    EXPECT_THAT(stage.take_log(),
                testing::UnorderedElementsAre("Log::inner=150", "Log::outer=150"));
    for (const std::string name : {"Gold", "Bank", "Safe", "P1", "Own"})
        EXPECT_EQ(scene.state<int>(scene.find(name), "value"), 100) << name;
    EXPECT_THAT(stage.take_codes(), ElementsAre());
}

TEST_F(Streaming, APatchedSlicesStatesDoNotPayTheirListenersAgain) {
    const auto write = [&](const std::string& reward) {
        folder.write("den.xml", "<level><memory name='Base' value='" + reward +
                                    "'/><memory name='Price' value='0'/><script>@Price::set <- " +
                                    reward + "</script></level>");
    };
    const auto load_listener = [&](const std::string& name) {
        folder.write(name + ".xml", "<level><memory name='" + name + "' value='0'/><script>@" +
                                        name + "::add <- @Base.value  @" + name +
                                        "::add <- @Price.value</script></level>");
        return scene.load(name + ".xml");
    };
    write("100");
    const auto den = scene.load("den.xml");
    load_listener("Stays");
    scene.stream_out(load_listener("LeavesFirst"));
    const auto later = load_listener("LeavesLater");
    scene.stream_out(den);
    scene.stream_out(later);
    write("150");
    for (const char* path : {"den.xml", "LeavesFirst.xml", "LeavesLater.xml"})
        EXPECT_TRUE(scene.load(path));
    EXPECT_EQ(scene.state<int>(scene.find("Price"), "value"), 150);
    for (const std::string name : {"Stays", "LeavesFirst", "LeavesLater"})
        EXPECT_EQ(scene.state<int>(scene.find(name), "value"), 200) << name;
    EXPECT_THAT(stage.take_codes(), ElementsAre());
}

TEST_F(Streaming, APatchDoesNotMakeACatchUpFireARise) {
    const auto write = [&](const std::string& word) {
        folder.write(
            "den.xml",
            "<level><script>@Log::rich <- rise(@Gems.value >= 3)  @Log::say <- on(@Log.go, " +
                word + ")</script></level>");
    };
    folder.write("gems.xml", "<level><memory name='Gems' value='0'/></level>");
    scene.load("gems.xml");
    write("helo");
    scene.stream_out(scene.load("den.xml"));
    scene.send(scene.find("Gems"), "set", 5);
    write("hello");
    stage.take_log();
    EXPECT_TRUE(scene.load("den.xml"));
    EXPECT_THAT(stage.take_log(), ElementsAre());
}

TEST_F(Streaming, ASliceWhosePrefabHasGoneStaysAwayWithAllItsState) {
    const std::string kit =
        "<level><prefab name='P'><script>@Log::pay <- once(@Log.go)</script></prefab></level>";
    folder.write("kit.xml", kit);
    folder.write("den.xml", "<level><instance name='A' prefab='P'/></level>");
    const Level lender = scene.load("kit.xml");
    const Level den = scene.load("den.xml");
    scene.emit(scene.find("Log"), "go", 1);
    scene.stream_out(den);
    folder.write("kit.xml", "<level><prefab name='Q'/></level>");
    ASSERT_TRUE(scene.reload(lender, scene.read("kit.xml")));
    EXPECT_FALSE(scene.load("den.xml"));
    stage.diagnostics.clear();
    folder.write("kit.xml", kit);
    ASSERT_TRUE(scene.reload(lender, scene.read("kit.xml")));
    EXPECT_TRUE(scene.load("den.xml"));
    scene.emit(scene.find("Log"), "go", 2);
    EXPECT_THAT(stage.take_log(), ElementsAre("Log::pay=1"));
}

TEST_F(Streaming, GroupsLoseAnInstanceWhoseLevelIsUnloadedWhileItIsReset) {
    Level doomed;
    scene.define<int>("trap", [&](const Properties& /*given*/) {
        if (doomed) scene.unload(doomed);
        return 0;
    });
    folder.write("band.xml", "<level><group name='Band' members='Thug?'/></level>");
    folder.write(
        "den.xml",
        "<level><prefab name='P'><trap/></prefab><instance name='Thug1' prefab='P'/></level>");
    scene.load("band.xml");
    doomed = scene.load("den.xml");
    EXPECT_EQ(scene.state<int>(scene.find("Band"), "count"), 1);
    scene.reset(scene.find("Thug1"));
    EXPECT_EQ(scene.state<int>(scene.find("Band"), "count"), 0);
}

TEST_F(Streaming, IsAPartOfSnapshotsSavesAndChecksums) {
    scene.send(scene.find("Note"), "set", "a text that only the kept level holds");
    Snapshot present;
    Snapshot away;
    scene.take_snapshot(present);
    const std::string saved_present = scene.save();
    scene.stream_out(cave);
    scene.take_snapshot(away);
    const std::uint64_t checksum = scene.checksum();
    const std::string save = scene.save();
    EXPECT_TRUE(save.starts_with("levelwire-save 2 ") &&
                saved_present.starts_with("levelwire-save 1 "));

    scene.roll_back(present);
    scene.send(scene.find("Chest"), "add", 1);
    scene.stream_out(cave);
    EXPECT_NE(scene.checksum(), checksum);
    present = {};
    scene.unload("cave.xml");
    const Component litter = scene.spawn("memory");
    for (int count = 0; count < 5000; ++count)
        scene.send(litter, "set", "text " + std::to_string(count));
    scene.roll_back(away);
    EXPECT_EQ(scene.save(), save);

    EXPECT_TRUE(scene.restore(saved_present) && scene.find("Chest"));
    EXPECT_TRUE(scene.restore(save));
    EXPECT_EQ(scene.checksum(), checksum);
    EXPECT_EQ(scene.save(), save);
    scene.load("cave.xml");
    EXPECT_EQ(the_chest().gold, 7);
    scene.unload(cave);
    EXPECT_FALSE(scene.find("Chest"));
}

TEST_F(Streaming, FromAHandlerWaitsAndIsCalledOffByALoad) {
    scene.define("switch").input("flip", [&](Component /*self*/, bool loads_again) {
        scene.stream_out(cave);
        scene.send(scene.find("Chest"), "add", 1);
        if (loads_again) scene.load("cave.xml");
    });
    const Component lever = scene.spawn("switch");
    scene.send(lever, "flip", true);
    EXPECT_EQ(released, 0);
    scene.send(lever, "flip", false);
    scene.load("cave.xml");
    EXPECT_EQ(the_chest().gold, 9);
}

TEST_F(Streaming, RefusesAScriptWithNoFile) {
    scene.stream_out(scene.load_script("@Log::a <- 1"));
    EXPECT_THAT(stage.take_codes(), ElementsAre("LW0602"));
}

TEST_F(Streaming, AndResetsAreRecorded) {
    const Recording recording(scene);
    folder.write("den.xml", "<level><prefab name='P'/><instance name='I' prefab='P'/></level>");
    const Level den = scene.load("den.xml");
    scene.reset(scene.find("I"));
    scene.stream_out(den);
    scene.unload(den);
    EXPECT_THAT(recording.text(),
                HasSubstr("reset @I\nstream_out \"den.xml\"\nunload \"den.xml\"\n"));
}

TEST_F(Streaming, AResetKeepsHandlesAndSubscriptionsAndCanBeRolledBack) {
    stage.load("<prefab name='P'><chest name='Box'/><memory name='N' value='0'/></prefab>");
    const Component pooled = scene.spawn(scene.find_prefab("P"), "I");
    const Component box = scene.find("I/Box");
    Lines heard;
    const Connection watch = scene.connect(scene.find("I/N"), "value",
                                           [&](Payload now) { heard.push_back(now.text()); });
    const std::uint64_t as_made = scene.checksum();
    scene.send(box, "add", 3);
    scene.send(scene.find("I/N"), "add", 2);
    Snapshot used;
    scene.take_snapshot(used);

    scene.reset(pooled);
    EXPECT_EQ(scene.object(box, chest)->gold, 0);
    EXPECT_EQ(released, 1);
    EXPECT_THAT(heard, ElementsAre("2", "0"));
    EXPECT_EQ(scene.checksum(), as_made);
    scene.roll_back(used);
    EXPECT_EQ(scene.object(box, chest)->gold, 3);

    scene.reset(box);
    EXPECT_THAT(stage.take_codes(), ElementsAre("LW0602"));
}

TEST_F(Streaming, AnInstanceWhoseFactoryFailsInAResetIsDestroyed) {
    scene.define<int>("frail", [&](const Properties& /*given*/) {
        if (!failing.empty()) throw std::runtime_error("no");
        return 0;
    });
    stage.load("<prefab name='P'><frail/><chest/></prefab><instance name='I' prefab='P'/>");
    failing = "make";
    scene.reset(scene.find("I"));
    EXPECT_FALSE(scene.find("I"));
    EXPECT_THAT(stage.take_codes(), ElementsAre("LW0601"));
    EXPECT_TRUE(scene.restore(scene.save()));
}

TEST_F(Streaming, ACheckpointCanBeSavedInItsCallbackAndIsTakenBackByARollback) {
    Lines labels;
    std::string save;
    const Connection saving = scene.on_checkpoint([&](Payload label) {
        labels.push_back(label.text());
        save = scene.save();
    });
    Snapshot before;
    scene.take_snapshot(before);
    scene.ask_for_checkpoint("mispredicted");
    scene.roll_back(before);
    scene.tick(1);
    scene.ask_for_checkpoint("first");
    scene.ask_for_checkpoint("last");
    scene.tick(1);
    scene.tick(1);
    EXPECT_THAT(labels, ElementsAre("last"));
    EXPECT_TRUE(scene.restore(save));
    EXPECT_EQ(scene.time(), 2);
}

}  // namespace
}  // namespace lw::test
