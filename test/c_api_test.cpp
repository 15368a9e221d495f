#include <gmock/gmock.h>

#include <random>
#include <thread>

#include <levelwire/levelwire.h>

#include "support/folder.hpp"
#include "support/stage.hpp"

namespace lw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// A scene with the stock types, and a `thing` that notes what it receives.
class CApi : public testing::Test {
protected:
    CApi() {
        lw_on_diagnostic(
            scene,
            [](const lw_diagnostic* found, void* user) {
                static_cast<CApi*>(user)->codes.emplace_back(found->code);
            },
            this);
        lw_define_stock(scene, note, this);
    }
    ~CApi() override { lw_free(scene); }

    static void note(lw_call* call) {
        const lw_value& value = call->value;
        std::string text = value.text != nullptr ? std::string(value.text, value.size) : "";
        if (value.kind == LW_TRUTH) text = value.truth ? "true" : "false";
        if (value.kind == LW_NUMBER || value.kind == LW_INTEGER)
            text = Payload(value.number).text();
        if (value.kind == LW_COMPONENT)
            text = std::string("@") + lw_name(call->scene, value.component);
        static_cast<CApi*>(call->user)
            ->heard.push_back(std::string(lw_name(call->scene, call->self)) + '.' + call->channel +
                              ' ' + text);
    }

    bool load(const std::string& elements, const std::string& script = "") {
        return lw_load_text(
            scene, "a.level.xml",
            ("<level>" + elements + "<script>" + script + "</script></level>").c_str());
    }

    lw_component find(const char* name) { return lw_find(scene, name); }

    double number_in(const char* name, const char* state) {
        lw_value value{};
        EXPECT_TRUE(lw_state(scene, find(name), state, LW_NUMBER, &value)) << lw_last_error();
        return value.number;
    }

    Lines codes;
    Lines heard;
    lw_scene scene = lw_create(nullptr);
    lw_type thing = lw_define_type(scene, "thing", nullptr);
    lw_output out = lw_declare_event(scene, thing, "out", LW_ANY, nullptr);
    bool takes_any = lw_set_hook(scene, thing, LW_ANY_INPUT, note, this);
};

TEST_F(CApi, HandlersGetTheKindThatTheyHaveDeclared) {
    for (const auto& [name, kind] : {std::pair("none", LW_NONE),
                                     {"truth", LW_TRUTH},
                                     {"number", LW_NUMBER},
                                     {"whole", LW_INTEGER},
                                     {"text", LW_TEXT},
                                     {"who", LW_COMPONENT}})
        ASSERT_TRUE(lw_declare_input(scene, thing, name, kind, note, this, nullptr));
    ASSERT_TRUE(load("<thing name='A'/><shouter name='S'/>",
                     "@A::none <- 5  @A::truth <- 0  @A::number <- 1.50  @A::whole <- 1.5  "
                     "@A::text <- 1.50  @A::who <- @S  @A::more <- é  @S::shout <- hi"));
    EXPECT_THAT(heard, ElementsAre("A.none ", "A.truth true", "A.number 1.5", "A.text 1.50",
                                   "A.who @S", "A.more é", "S.shout hi"));
    EXPECT_THAT(codes, ElementsAre("LW0306"));
}

TEST_F(CApi, RefusesToEmitAValueOfAnotherKind) {
    const lw_output ammo = lw_declare_state(scene, thing, "ammo", LW_INTEGER, nullptr, nullptr);
    const lw_output seen = lw_declare_event(scene, thing, "seen", LW_COMPONENT, nullptr);
    ASSERT_TRUE(load("<thing name='A'/>"));
    EXPECT_TRUE(lw_emit(scene, find("A"), ammo, lw_text("3")));
    EXPECT_FALSE(lw_emit(scene, find("A"), ammo, lw_text("lots")));
    EXPECT_FALSE(lw_post(scene, find("A"), ammo, lw_number(1.5)));
    EXPECT_EQ(number_in("A", "ammo"), 3);
    EXPECT_TRUE(lw_emit(scene, find("A"), seen, lw_id(find("A"))));
    EXPECT_FALSE(lw_emit(scene, find("A"), seen, lw_text("A")));
    EXPECT_THAT(lw_last_error(), HasSubstr("not of the kind"));
}

TEST_F(CApi, EmitsOneByOneTogetherAndFromAnotherThread) {
    const lw_value off = lw_truth(false);
    const lw_output lit = lw_declare_state(scene, thing, "lit", LW_TRUTH, &off, nullptr);
    ASSERT_TRUE(load("<thing name='A'/><thing name='B'/>",
                     "@A::both <- @A.out ~ @B.out  @A::lit <- @B.lit"));
    EXPECT_TRUE(lw_emit(scene, find("A"), out, lw_text("a")));
    EXPECT_TRUE(lw_emit_named(scene, find("B"), "out", lw_number(2)));
    EXPECT_TRUE(lw_emit_together(
        scene,
        [](lw_call* call) {
            for (const char* name : {"A", "B"})
                lw_emit_named(call->scene, lw_find(call->scene, name), "out", lw_text(name));
        },
        nullptr));
    std::thread([&, from = find("B")] { lw_post(scene, from, lit, lw_truth(true)); }).join();
    EXPECT_TRUE(lw_tick(scene, 0.5));
    EXPECT_THAT(heard, ElementsAre("A.lit ", "A.both a2", "A.both AB", "A.lit 1"));
    EXPECT_EQ(lw_time(scene), 0.5);
}

TEST_F(CApi, EachThreadHasItsOwnTextsUntilItEnds) {
    const char* const save = lw_save(scene);
    const std::string saved = save;
    EXPECT_FALSE(lw_load_text(scene, "a.level.xml", "<level"));
    const std::string error = lw_last_error();
    for (int round = 0; round < 200; ++round) {
        std::thread([&] {
            EXPECT_STREQ(lw_last_error(), "");
            const lw_scene own = lw_create(nullptr);
            EXPECT_TRUE(lw_tick(own, 1));
            EXPECT_NE(lw_save(own), saved);
            EXPECT_TRUE(lw_free(own));
            EXPECT_FALSE(lw_tick(own, 1));
            EXPECT_THAT(lw_last_error(), HasSubstr("it has been freed"));
        }).join();
    }
    EXPECT_EQ(save, saved);
    EXPECT_EQ(lw_last_error(), error);
}

TEST_F(CApi, HooksMakeSaveAndReleaseAnObject) {
    const lw_type counter = lw_define_type(scene, "counter", nullptr);
    const lw_value one = lw_number(1);
    lw_declare_property(scene, counter, "start", LW_NUMBER, &one, nullptr);
    lw_set_hook(
        scene, counter, LW_MAKE,
        [](lw_call* call) {
            lw_value start{};
            lw_value label{};
            lw_property(call->scene, "start", LW_NUMBER, &start);
            if (start.number < 0) return void(lw_fail(call->scene, "it is negative"));
            if (lw_property(call->scene, "label", LW_TEXT, &label))
                lw_add_channel(call->scene, LW_STATE, "label", label);
            call->object = new double(start.number);
        },
        nullptr);
    lw_set_hook(
        scene, counter, LW_RELEASE,
        [](lw_call* call) { delete static_cast<double*>(call->object); }, nullptr);
    lw_set_hook(
        scene, counter, LW_SAVE,
        [](lw_call* call) {
            lw_put(call->scene, "count", lw_number(*static_cast<double*>(call->object)));
        },
        nullptr);
    lw_set_hook(
        scene, counter, LW_RESTORE,
        [](lw_call* call) {
            lw_value count{};
            if (lw_get(call->scene, "count", 0, LW_NUMBER, &count))
                *static_cast<double*>(call->object) = count.number;
        },
        nullptr);
    lw_set_hook(
        scene, counter, LW_ALARM, [](lw_call* call) { ++*static_cast<double*>(call->object); },
        nullptr);

    EXPECT_FALSE(load("<counter start='-1'/>"));
    EXPECT_THAT(lw_last_error(), HasSubstr("it is negative"));
    ASSERT_TRUE(load("<counter name='C' label='hens'/><thing name='A'/>", "@A::in <- @C.label"));
    const auto count = [&] { return *static_cast<double*>(lw_object(scene, find("C"), counter)); };
    lw_set_alarm(scene, find("C"), 1);
    const std::string save = lw_save(scene);
    const lw_snapshot snapshot = lw_create_snapshot(scene);
    const std::uint64_t checksum = lw_checksum(scene);
    ASSERT_TRUE(lw_take_snapshot(scene, snapshot));
    for (const bool by_save : {false, true}) {
        lw_tick(scene, 1);
        EXPECT_EQ(count(), 2);
        EXPECT_NE(lw_checksum(scene), checksum);
        EXPECT_TRUE(by_save ? lw_restore(scene, save.c_str()) : lw_roll_back(scene, snapshot));
        EXPECT_EQ(count(), 1);
        EXPECT_EQ(lw_checksum(scene), checksum);
    }
    lw_cancel_alarm(scene, find("C"));
    lw_tick(scene, 1);
    EXPECT_EQ(count(), 1);
    EXPECT_THAT(heard, ElementsAre("A.in hens"));
    EXPECT_TRUE(lw_free_snapshot(scene, snapshot));
    EXPECT_FALSE(lw_roll_back(scene, snapshot));
    EXPECT_EQ(lw_object(scene, find("A"), counter), nullptr);
}

TEST_F(CApi, ScriptsCallItsFunctions) {
    constexpr std::array kinds{LW_TEXT, LW_NUMBER};
    const lw_function weigh = [](const lw_value* arguments, lw_value* result, void* /*user*/) {
        *result = lw_number(static_cast<double>(arguments[0].size) * arguments[1].number);
        return arguments[0].size != 0;
    };
    ASSERT_TRUE(lw_define_function(scene, "weigh", kinds.data(), kinds.size(), LW_NUMBER, weigh,
                                   nullptr, "By its letters."));
    ASSERT_TRUE(load("<thing name='A'/>",
                     "@A::x <- weigh(abc, 2)  @A::y <- weigh(\"\", 2)  @A::z <- weigh(a, \"b\")"));
    EXPECT_THAT(heard, ElementsAre("A.x 6"));
    EXPECT_THAT(codes, ElementsAre("LW0306"));
    EXPECT_THAT(lw_schema(scene), HasSubstr("By its letters."));
}

TEST_F(CApi, SpawnsAttachesAndTellsItsSubscribers) {
    const lw_subscription spawns = lw_on_spawn(scene, note, this);
    int own = 0;
    const lw_component attached = lw_attach(scene, thing, "Own", &own);
    EXPECT_TRUE(lw_disconnect(scene, spawns));
    EXPECT_FALSE(lw_disconnect(scene, spawns));
    EXPECT_EQ(lw_object(scene, attached, thing), &own);
    EXPECT_EQ(lw_find_id(scene, std::bit_cast<Component>(attached).id().text().c_str()).id,
              attached.id);
    lw_send(scene, attached, "hello", lw_none());

    const lw_setting health{"HEALTH", "7"};
    const lw_component orc = lw_spawn_prefab(scene, "Enemy", "Orc", &health, 1);
    lw_connect(scene, orc, "died", note, this);
    lw_send(scene, orc, "damage", lw_number(9));
    EXPECT_TRUE(lw_reset(scene, orc));
    EXPECT_EQ(number_in("Orc", "health"), 7);

    lw_on_checkpoint(
        scene,
        [](lw_call* call) { static_cast<Lines*>(call->user)->emplace_back(call->value.text); },
        &heard);
    lw_send(scene, lw_spawn(scene, "autosave", nullptr, nullptr, 0), "save", lw_text("crypt"));
    lw_tick(scene, 0);
    lw_on_destroy(scene, note, this);
    EXPECT_TRUE(lw_destroy(scene, attached));
    EXPECT_THAT(heard, ElementsAre("Own. ", "Own.hello 1", "Orc.died 1", "crypt", "Own. "));
    EXPECT_THAT(codes, ElementsAre());
}

TEST_F(CApi, StreamsAndReloadsLevelsThatTheEngineReads) {
    std::map<std::string, std::string> files{
        {"world.xml", "<level><script>@Gold::add <- 5</script></level>"},
        {"cave.xml", "<level><memory name='Gold'/></level>"}};
    lw_options options{};
    options.user = &files;
    options.read_file = [](const char* path, std::size_t* size, void* user) -> const char* {
        const auto& known = *static_cast<decltype(files)*>(user);
        const auto found = known.find(path);
        *size = found != known.end() ? found->second.size() : 0;
        return found != known.end() ? found->second.data() : nullptr;
    };
    lw_free(std::exchange(scene, lw_create(&options)));
    lw_define_stock(scene, nullptr, nullptr);
    constexpr std::array both{"world.xml", "cave.xml"};
    ASSERT_TRUE(lw_load_together(scene, both.data(), both.size()));
    lw_send(scene, find("Gold"), "add", lw_number(1));
    EXPECT_TRUE(lw_stream_out(scene, "cave.xml"));
    EXPECT_FALSE(lw_is_loaded(scene, "cave.xml"));
    EXPECT_TRUE(lw_load(scene, "cave.xml"));
    files["cave.xml"] = "<level><memory name='Gold'/><memory name='Gems' value='2'/></level>";
    EXPECT_TRUE(lw_reload(scene, "cave.xml", nullptr));
    EXPECT_EQ(number_in("Gold", "value") + number_in("Gems", "value"), 8);
    EXPECT_FALSE(lw_reload(scene, "cave.xml", "<level"));
    EXPECT_TRUE(lw_unload(scene, "cave.xml"));
    EXPECT_FALSE(lw_load(scene, "lost.xml"));
    EXPECT_THAT(lw_last_error(), HasSubstr("LW0001"));
}

TEST_F(CApi, SavesToAFile) {
    const Folder folder;
    ASSERT_TRUE(load("<memory name='Gold' value='3'/>"));
    EXPECT_TRUE(lw_save_file(scene, "a.save"));
    lw_send(scene, find("Gold"), "add", lw_number(1));
    EXPECT_TRUE(lw_restore_file(scene, "a.save"));
    EXPECT_EQ(number_in("Gold", "value"), 3);
    EXPECT_FALSE(lw_restore(scene, "{"));
}

TEST_F(CApi, RefusesHandlesThatAreStaleForeignOrMadeUp) {
    ASSERT_TRUE(load("<thing name='A'/><thing name='B'/>"));
    const lw_component gone = find("B");
    lw_destroy(scene, gone);
    EXPECT_FALSE(lw_emit(scene, gone, out, lw_none()));
    EXPECT_THAT(lw_last_error(), HasSubstr("has gone"));
    EXPECT_FALSE(lw_emit(scene, find("A"), out, lw_text(nullptr)));
    const lw_scene other = lw_create(nullptr);
    EXPECT_FALSE(lw_declare_any_event(other, thing));
    EXPECT_FALSE(lw_post(other, find("A"), out, lw_none()));
    EXPECT_TRUE(lw_free(other));

    std::mt19937_64 random(1);
    for (int round = 0; round < 1000; ++round) {
        const lw_component made_up{random(), random() >> round % 64};
        EXPECT_FALSE(lw_send(scene, made_up, "x", lw_id(made_up)));
        EXPECT_FALSE(lw_emit(scene, find("A"), {random()}, lw_none()));
        EXPECT_FALSE(lw_tick({random()}, 0));
        lw_post(scene, made_up, out, lw_none());
    }
    lw_tick(scene, 0);
    EXPECT_THAT(heard, ElementsAre());
}

TEST_F(CApi, ACallbackCannotEndItsSceneAndItsFailureIsAnError) {
    lw_declare_input(
        scene, thing, "end", LW_NONE,
        [](lw_call* call) {
            if (!lw_free(call->scene)) lw_fail(call->scene, lw_last_error());
        },
        nullptr, nullptr);
    lw_declare_input(
        scene, thing, "throw", LW_NONE,
        [](lw_call* /*call*/) { throw std::runtime_error("from C++"); }, nullptr, nullptr);
    ASSERT_TRUE(load("<thing name='A'/>"));
    EXPECT_FALSE(lw_send(scene, find("A"), "end", lw_none()));
    EXPECT_THAT(lw_last_error(), HasSubstr("cannot free its own scene"));
    EXPECT_FALSE(lw_send(scene, find("A"), "throw", lw_none()));
    EXPECT_FALSE(lw_declare_event(scene, thing, "late", LW_NONE, nullptr).bits);
    EXPECT_FALSE(lw_put(scene, "x", lw_none()));
    EXPECT_THAT(codes, ElementsAre("LW0601", "LW0601", "LW0602"));
}

}  // namespace
}  // namespace lw::test
