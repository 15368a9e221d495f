// Uses every public name, as a program that was written for the first release would.
//
// ONLY ADD TO THIS FOLDER. If a line here has to change, that change breaks users' programs.

#include <gtest/gtest.h>
#include <boost/signals2/signal.hpp>

#include <filesystem>
#include <map>
#include <sstream>

#include <levelwire/field.hpp>
#include <levelwire/overlay.hpp>
#include <levelwire/playthrough.hpp>
#include <levelwire/scene.hpp>
#include <levelwire/signals2.hpp>
#include <levelwire/spelling.hpp>
#include <levelwire/stock.hpp>
#include <levelwire/trace.hpp>
#include <levelwire/tracing.hpp>

enum class Side { left, right };

template <>
struct lw::Convert<Side> {
    static constexpr std::string_view name = "side";
    static std::optional<Side> read(lw::Payload payload) {
        return payload == "left" ? Side::left : Side::right;
    }
    static std::string write(Side side) { return side == Side::left ? "left" : "right"; }
};

namespace {

/// A scene whose files are in memory, with a `lamp` that notes what it receives.
class WholeApi : public testing::Test {
protected:
    WholeApi() {
        lamp.describe("A lamp.")
            .property<int>("watts", 40, "Its power.")
            .input(
                "on", [this](lw::Component /*self*/, lw::Payload on) { on.append_to(heard); },
                "Lights it.");
    }

    std::map<std::string, std::string> files;
    std::string heard;
    std::string codes;
    lw::Scene scene{
        lw::Options{.seed = 7,
                    .limits = lw::Limits{.file_bytes = 100'000,
                                         .nesting = 16,
                                         .operators_on_path = 100,
                                         .components = 100,
                                         .payload_bytes = 1000,
                                         .emissions = 1000,
                                         .pending_delays = 10},
                    .root = "pak",
                    .read_file = [this](const std::string& path) -> std::optional<std::string> {
                        return files.contains(path) ? std::optional(files[path]) : std::nullopt;
                    },
                    .fallback_type = "",
                    .invent_components = false}};
    lw::Connection log =
        scene.on_diagnostic([this](const lw::Diagnostic& found) { codes += found.code; });
    lw::Type<> lamp = scene.define("lamp");
    lw::Output<> broke = lamp.event("broke", "It has broken.");
    lw::Output<int> heat = lamp.state<int>("heat", 0, "How hot it is.");
};

TEST_F(WholeApi, Payloads) {
    const std::string text = "2.5";
    EXPECT_FALSE(lw::Payload().truth());
    EXPECT_EQ(lw::Payload(true).text(), "1");
    EXPECT_EQ(lw::Payload(text).number(), 2.5);
    EXPECT_TRUE(lw::Payload(2.5) == lw::Payload(std::string_view(text)));
    EXPECT_EQ(lw::Convert<bool>::read("0"), true);
    EXPECT_EQ(lw::Convert<std::uint8_t>::read("256"), std::nullopt);
    EXPECT_EQ(lw::Convert<float>::read(lw::Convert<double>::write(0.5)), 0.5F);
    EXPECT_EQ(lw::Convert<std::string>::read(lw::Convert<std::string_view>::write("a")), "a");
    EXPECT_EQ(lw::Convert<lw::Payload>::name, "any");
    EXPECT_EQ(lw::Convert<lw::Component>::write(lw::Component()).text(), "");

    const lw::Transform moved{.x_axis = {1, 0, 0, 0},
                              .y_axis = {0, 1, 0, 0},
                              .z_axis = {0, 0, 1, 0},
                              .position = {1, 2, 3, 1}};
    const lw::Vector point = moved * moved * lw::Vector{.x = 1, .y = 1, .z = 1, .w = 0};
    EXPECT_EQ(lw::Convert<lw::Vector>::write(point), "3,5,7");
    EXPECT_EQ(lw::Convert<lw::Vector>::read("3,5,7"), point);
    EXPECT_EQ(lw::Convert<lw::Transform>::read(lw::Convert<lw::Transform>::write(moved))->position,
              moved.position);
}

TEST_F(WholeApi, Spelling) {
    EXPECT_EQ(lw::spell_name("a b") + lw::spell_channel("c") + lw::spell_text("d"),
              R"(@"a b"c"d")");
    EXPECT_EQ(lw::printable("\x1B"), "<U+001B>");
    const std::array<std::string_view, 1> known{"open"};
    EXPECT_EQ(lw::nearest_spelling("opne", known), "open");
}

TEST_F(WholeApi, Diagnostics) {
    const lw::Place place{
        .file = "a", .line = 1, .column = 2, .before = "b", .marked = "c", .after = "d"};
    const lw::Diagnostic fault{.severity = lw::Diagnostic::Severity::warning,
                               .code = "X1",
                               .message = "m",
                               .place = place,
                               .hint = "h",
                               .notes = {lw::Diagnostic::Note{.message = "n", .place = place}}};
    EXPECT_TRUE(lw::render(fault).starts_with("a:1:2: warning: m"));
    EXPECT_NE(lw::render(fault, lw::Color::on), lw::render(fault, lw::Color::off));
    scene.report(fault);
    scene.warn("no");
    EXPECT_EQ(codes, "X1LW0306");
    EXPECT_EQ(scene.read("missing.xml").diagnostics().at(0).severity,
              lw::Diagnostic::Severity::error);
}

TEST_F(WholeApi, Levels) {
    files["pak/a.xml"] = R"(<level><sky type="meta" sun="3"/><lamp name="L1"/>
      <prefab name="Pair"><lamp name="Inner"/></prefab><script>@L2::on &lt;- a</script></level>)";
    const lw::LevelFile file = scene.read("a.xml");
    ASSERT_TRUE(file);
    EXPECT_TRUE(scene.read_meta(
        file, "sky", [](const lw::Properties& given) { EXPECT_EQ(given.get("sun", 0), 3); }));
    const std::vector<lw::Level> levels =
        scene.load_together({file, scene.read("b.xml", "<level><lamp name='L2'/></level>")});
    EXPECT_TRUE(levels.at(0).diagnostics().empty());
    EXPECT_TRUE(scene.lint(file).empty());
    EXPECT_TRUE(scene.load_script("@L1::on <- b"));
    EXPECT_EQ(heard, "ab");
    EXPECT_EQ(scene.find_all("L"), (std::vector{scene.find("L1"), scene.find("L2")}));

    const lw::Prefab pair = scene.find_prefab("Pair");
    ASSERT_TRUE(pair && !lw::Prefab());
    const lw::Component instance =
        scene.spawn(pair, "P", lw::PropertyValues{{"position", "1,2,3"}});
    EXPECT_EQ(scene.instance_of(scene.find("P/Inner")), instance);

    EXPECT_TRUE(scene.reload(scene.find_level("a.xml"), file));
    EXPECT_FALSE(scene.reload_changed());
    scene.unload(levels[0]);
    EXPECT_TRUE(scene.load("a.xml") && !lw::Level());
    EXPECT_NE(scene.schema().find("Lights it."), std::string::npos);
    EXPECT_EQ(codes, "");
}

TEST_F(WholeApi, Groups) {
    const lw::Component member = scene.spawn("lamp", "A", {{"watts", "60"}});
    scene.define_group("crowd");
    const lw::Component crowd = scene.spawn("crowd", "Crowd", {{"members", "A"}});
    const lw::Connection ends = scene.connect(
        crowd, "broke", [&](lw::Payload /*who*/) { heard += '!'; }, member);
    scene.emit(member, broke);
    EXPECT_EQ(heard, "!");
    EXPECT_FALSE(scene.is_ticking());
}

TEST_F(WholeApi, PlainData) {
    struct Sign {
        lw::StoredPayload* words;
    };
    const auto make = [&](const lw::Properties& properties) {
        properties.for_each_name([&](std::string_view name) { heard += name; });
        return Sign{properties.data<lw::StoredPayload>().data()};
    };
    auto sign = scene.define<Sign>("sign", make).plain();
    sign.property<std::string>("a", "").on_roll_back([&](Sign& /*self*/) { heard += '<'; });
    lw::StoredPayload& words = *scene.object(scene.spawn("sign", "S", {{"a", ""}}), sign)->words;
    EXPECT_TRUE(words == lw::StoredPayload());

    words = scene.store("open");
    lw::Snapshot snapshot;
    const std::uint64_t checksum = scene.checksum();
    ASSERT_TRUE(scene.take_snapshot(snapshot));
    words = scene.store("shut");
    ASSERT_TRUE(scene.roll_back(snapshot));
    EXPECT_EQ(heard + scene.read_stored(words).text(), "a<open");
    EXPECT_EQ(scene.checksum(), checksum);
    EXPECT_EQ(scene.limits().emissions, 1000U);
}

TEST_F(WholeApi, ComponentsAndChannels) {
    const lw::Connection spawns =
        scene.on_spawn([&](lw::Component made) { heard += scene.name(made); });
    const lw::Connection ends = scene.on_destroy([&](lw::Component /*gone*/) { heard += '!'; });
    const lw::Component first = scene.spawn("lamp", "A", {{"watts", "60"}});
    EXPECT_TRUE(first && scene.is_alive(first) && lw::Component() < first);
    EXPECT_EQ(scene.find_id(first.id()), first);

    lw::Connection by_key =
        scene.connect(first, heat, [&](int now) { heard += std::to_string(now); });
    const lw::Connection by_name =
        scene.connect(first, "broke", [&](lw::Payload /*one*/) { heard += 'b'; });
    const lw::Connection all = scene.connect_events(
        first, [&](std::string_view /*output*/, lw::Payload /*payload*/) { heard += 'e'; });
    scene.emit(first, heat, 1);
    scene.emit_together([&] { scene.emit(first, "heat", 2); });
    scene.emit(first, broke);
    scene.post(first, heat, 3);
    scene.post(first, broke);
    scene.tick(0);
    boost::signals2::signal<void(int)> signal;
    const auto link = lw::emit_from(signal, scene, first, heat);
    signal(4);
    by_key = lw::Connection();
    EXPECT_FALSE(by_key);
    EXPECT_EQ(scene.state(first, heat), 4);
    EXPECT_EQ(scene.state<double>(first, "heat"), 4);
    EXPECT_EQ(scene.state(first, "heat")->text(), "4");

    scene.send(first, "on");
    scene.send(first, "on", Side::left);
    lw::Field field(scene, first, "on");
    EXPECT_TRUE(field.set("f") && field.component() == first && field.input_type() == "any" &&
                !lw::Field().get());
    scene.destroy(first);
    EXPECT_EQ(heard, "A12be3be41leftf!");
}

TEST_F(WholeApi, BareOutputsAndCallbacks) {
    lw::Output<int> load;
    load = lamp.state<int>("load", std::nullopt);
    const lw::Component made = scene.spawn("lamp");
    EXPECT_EQ(scene.state(made, load), std::nullopt);

    const lw::Callback<void()> note = [&] { heard += 'n'; };
    EXPECT_TRUE(note && !lw::Callback<void()>());
    const lw::Connection connection = scene.connect(made, broke, [&] { note(); });
    boost::signals2::signal<void()> signal;
    const auto link = lw::emit_from(signal, scene, made, broke);
    signal();
    EXPECT_EQ(heard, "n");
}

TEST_F(WholeApi, Factories) {
    files["pak/words.txt"] = "one two";
    const auto read = [](const lw::DataFile& file, std::vector<lw::Diagnostic>& /*found*/) {
        return std::string(file.text()) + file.place(4, 3).marked + file.path();
    };
    const auto make = [&](const lw::Properties& given) {
        if (given.has("bad")) given.refuse("bad", "it is bad");
        EXPECT_TRUE(given.self() && !given.is_made_again() && !given.prefab("makes"));
        EXPECT_EQ(given.get<Side>("side"), Side::left);
        EXPECT_EQ(given.names().at(0), "side");
        EXPECT_EQ(given.transform().position.x, 0);
        given.add_input("poke");
        given.add_event("poked");
        given.add_state("mood", "calm");
        return given.file("file", read).value_or("");
    };
    lw::Type<std::string> sign = scene.define<std::string>("sign", make);
    sign.required_property<Side>("side", "Where it hangs.")
        .property<std::string>("makes", "")
        .property<std::string>("file", "words.txt")
        .added_inputs([](std::string& text, std::string_view input, int times) {
            text += std::string(times, input[0]);
        })
        .replayable();
    const lw::Component made = scene.spawn("sign", "", {{"side", "left"}});
    scene.send(made, "poke", 2);
    EXPECT_EQ(*scene.object(made, sign), "one twotwopak/words.txtpp");
    EXPECT_FALSE(scene.spawn("sign", "", {{"side", "left"}, {"bad", "1"}}));

    auto handle = scene.define<int>("handle");
    handle.factory([](const lw::Properties& /*given*/) { return 1; })
        .any_input([&](int id, std::string_view input, lw::Payload /*payload*/) {
            heard += std::string(id, input[0]);
        })
        .any_event()
        .on_release([&](int /*id*/) { heard += '~'; });
    handle.relay("ask", handle.event<lw::Payload>("asked"), "Passes it on.").cumulative("ask");
    const lw::Component attached = scene.attach(handle, 3, "H");
    scene.send(attached, "x");
    scene.destroy(attached);
    EXPECT_EQ(heard, "xxx~");

    std::vector<lw::Diagnostic> found;
    EXPECT_EQ(scene.read_data("words.txt", found)->text(), lw::DataFile("a", "one two").text());
}

TEST_F(WholeApi, Time) {
    lamp.on_alarm([&](lw::Component /*self*/) {
            heard += lw::Payload(scene.tick_end() - scene.time()).text();
        })
        .on_settled([&](lw::Component /*self*/) { heard += 's'; });
    const lw::Component made = scene.spawn("lamp");
    const lw::Connection task = scene.add_task(
        "t", lw::TaskOrder{.after = {lw::task::posted_events}, .before = {lw::task::timers}},
        lw::Callback<void(double)>([&](double /*seconds*/) { heard += 't'; }));
    scene.call_when_settled(made);
    scene.set_alarm(made, 0.25);
    scene.tick(1);
    scene.set_alarm(made, 0.25);
    scene.cancel_alarm(made);
    scene.tick(1);
    EXPECT_EQ(heard, "st0.75t");
}

TEST_F(WholeApi, LossesInASave) {
    lamp.on_restore(
        [](lw::Component /*self*/, const lw::SavedData& data) { data.report_lost("a wick"); });
    scene.spawn("lamp", "A");
    EXPECT_TRUE(scene.restore(scene.save()));
    EXPECT_EQ(codes, "LW0902");
}

TEST_F(WholeApi, Saves) {
    lamp.on_save([](lw::Component /*self*/, lw::SavedData& data) {
            data.put("n", 1);
            data.put("n", 2);
        })
        .on_restore([&](lw::Component /*self*/, const lw::SavedData& data) {
            heard += data.get<std::string>("n", 1).value_or("") +
                     std::to_string(data.list<int>("n").at(0));
        });
    scene.spawn("lamp", "A");
    const std::string path = testing::TempDir() + "levelwire_whole_api.save";
    lw::Snapshot snapshot;
    EXPECT_TRUE(scene.restore(scene.save()));
    EXPECT_TRUE(scene.take_snapshot(snapshot) && scene.roll_back(snapshot));
    EXPECT_TRUE(scene.save_file(path) && scene.restore_file(path));
    EXPECT_EQ(heard, "212121");
    std::vector<lw::Diagnostic> found;
    EXPECT_TRUE(lw::save_bytes(path, "abc", found));
    EXPECT_EQ(std::filesystem::file_size(path), 3);
    std::filesystem::remove(path);
}

TEST_F(WholeApi, Traces) {
    using Kind = lw::Trace::Kind;
    using Role = lw::Trace::Node::Role;
    std::map<Kind, lw::Trace> last;
    std::map<Role, lw::Trace::Node> nodes;
    const lw::Connection traces = scene.on_trace([&](const lw::Trace& trace) {
        last[trace.kind] = trace;
        if (trace.node) nodes[trace.node->role] = *trace.node;
    });
    lamp.on_alarm([](lw::Component /*self*/) {});
    files["pak/a.xml"] =
        "<level><lamp name='A'/><script>v = {@A.heat * 0}  @A::on &lt;- v</script></level>";
    const lw::Level level = scene.load("a.xml");
    const lw::Component made = scene.find("A");
    scene.emit(made, heat, 1);
    scene.set_alarm(made, 0);
    scene.tick(1);
    scene.add_trace_step(made, "thinks", lw::Place());
    EXPECT_TRUE(scene.restore(scene.save()) && scene.reload(level, scene.read("a.xml")));
    for (const Kind kind :
         {Kind::restore, Kind::reload, Kind::component, Kind::node, Kind::link, Kind::start_up,
          Kind::emission, Kind::catch_up, Kind::alarm, Kind::value, Kind::hold, Kind::delivery,
          Kind::drop, Kind::step, Kind::settled})
        EXPECT_TRUE(last.contains(kind)) << static_cast<int>(kind);

    const lw::Trace& delivery = last[Kind::delivery];
    EXPECT_TRUE(delivery.id > delivery.cause && delivery.wave > 0 && delivery.seconds == 0 &&
                delivery.component == made);
    EXPECT_EQ(delivery.name + delivery.channel + *delivery.payload + delivery.place.file,
              "Aon0pak/a.xml");
    EXPECT_EQ(last[Kind::step].detail, "thinks");
    EXPECT_TRUE(lw::is_traced(scene));
    lw::add_trace_drop(scene, scene.find("A"), "knock", "it sleeps");
    EXPECT_EQ(last[Kind::drop].payload.value_or("") + last[Kind::drop].detail, "knockit sleeps");
    EXPECT_EQ(nodes[Role::pipe].inputs, std::vector{nodes[Role::operation].id});
    EXPECT_EQ(nodes[Role::operation].variable + nodes[Role::constant].sign +
                  nodes[Role::source].expression,
              "v0@A.heat");
    EXPECT_FALSE(nodes[Role::pipe].instance);

    scene.destroy(made);
    EXPECT_EQ(last[Kind::removal].name, "A");
}

TEST_F(WholeApi, StreamingAndResets) {
    lw::stock::define_slice(scene);
    lw::stock::define_autosave(scene);
    scene.define_slice("wing");
    scene
        .define<std::string>("sign", [](const lw::Properties& given) { return given.path("font"); })
        .any_state("0")
        .on_restore([&](const std::string& font, const lw::SavedData& data) {
            heard += font + lw::Payload(data.seconds_away()).text();
        });
    files["pak/a.xml"] = "<level><prefab name='P'/><sign name='S' font='f.ttf'/></level>";
    const lw::Level level = scene.load("a.xml");
    scene.reset(scene.spawn(scene.find_prefab("P", scene.find("S"))));
    const lw::Connection gone = scene.on_destroy(
        [&](lw::Component other) { heard += scene.is_streaming(other) ? '~' : '-'; });
    const lw::Connection asked =
        scene.on_checkpoint([&](lw::Payload label) { label.append_to(heard); });
    scene.stream_out(level);
    scene.ask_for_checkpoint("!");
    scene.tick(2);
    scene.load("a.xml");
    scene.unload("a.xml");
    EXPECT_EQ(heard + codes, "~~!pak/f.ttf2--");
}

TEST_F(WholeApi, PlugInsAndOverlays) {
    scene.define_function(
        "half", [](double whole) { return whole / 2; }, "Halves it.");
    files["pak/a.xml"] = "<level><lamp name='A'/><script>v = half(3)</script></level>";
    const lw::Level level = scene.load("a.xml");
    const lw::Overlay overlay(scene);
    const lw::Overlay::Description about = overlay.describe(overlay.components().at(0));
    const lw::Overlay::Channel& channel = about.outputs.at(1);
    EXPECT_EQ(about.name + about.type + about.prefab + about.level + about.inputs.at(0).name,
              "Alamppak/a.xmlon");
    EXPECT_TRUE(channel.name == "heat" && channel.type == "integer" && channel.is_state &&
                channel.payload == "0");
    const lw::Overlay::Variable variable = overlay.variables(level).at(0);
    EXPECT_TRUE(variable.name == "v" && variable.payload == "1.5" && variable.place.line == 1 &&
                overlay.variables(scene.find("A")).empty());
    const lw::Overlay::Memory memory = overlay.memory();
    EXPECT_EQ(memory.world + memory.texts + memory.scripts + memory.levels + memory.streamed_out +
                  memory.native_code,
              memory.total());
    EXPECT_TRUE(scene.replace_type("lamp", [&] { scene.define("lamp"); }) &&
                scene.remove_type("lamp"));
    scene.remove_function("half");
}

TEST_F(WholeApi, Playthroughs) {
    files["pak/a.xml"] = "<level><lamp name='A'/></level>";
    files["pak/a.play"] = "send @A::on 5";
    const lw::Recording recording(scene);
    std::string printed;
    lw::Playthrough playthrough(
        scene, lw::PlaythroughOptions{.print = [&](std::string_view lines) { printed += lines; },
                                      .explain_failures = true});
    const lw::Playthrough::Start start = [&] { return bool(scene.load("a.xml")); };
    EXPECT_TRUE(playthrough.play("a.play", start));
    std::istringstream steps("expect @A::on 6");
    EXPECT_FALSE(playthrough.play(steps, "typed"));
    EXPECT_NE(printed.find("received \"5\""), std::string::npos);
    EXPECT_NE(recording.text().find("send @A::on"), std::string::npos);
}

}  // namespace
