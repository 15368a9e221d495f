// An input of several files has a zero byte between them.

#include "targets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include <levelwire/dialogue.hpp>
#include <levelwire/field.hpp>
#include <levelwire/machine.hpp>
#include <levelwire/rules.hpp>
#include <levelwire/visual_script.hpp>

#include "model/comparison.hpp"
#include "request_targets.hpp"
#include "support/cases.hpp"
#include "support/folder.hpp"
#include "support/sealed.hpp"
#include "tool_targets.hpp"
#include "workout.hpp"

namespace lw::test::fuzz {
namespace {

using Seeds = std::vector<std::string>;

std::array<std::string, 3> parts_of(std::string_view input) {
    std::array<std::string, 3> parts;
    for (std::string& part : parts) {
        part = input.substr(0, input.find('\0'));
        input.remove_prefix(std::min(part.size() + 1, input.size()));
    }
    return parts;
}

std::string in_source(std::string_view path) { return read_file(source_path(path)); }

void play_file(const std::string& name, std::string_view input) {
    const auto [text, steps, other] = parts_of(input);
    Workout workout({{name, text}, {"*", other}});
    if (!workout.load(name)) return;
    workout.play(steps);
    workout.finish();
}

Seeds case_seeds(bool as_scripts) {
    Seeds seeds;
    for (Case& next : read_cases()) {
        if (as_scripts && !next.files.contains("s0.script")) continue;
        std::string seed = next.files.extract(as_scripts ? "s0.script" : "level.xml").mapped();
        seed += '\0' + next.files.extract("case.play").mapped();
        seeds.push_back(
            as_scripts || next.files.empty() ? seed : seed + '\0' + next.files.begin()->second);
    }
    return seeds;
}

const Files& keep() {
    static const Files files{{"keep.level.xml", in_source("test/saves/keep.level.xml")},
                             {"cave.level.xml", in_source("test/saves/cave.level.xml")},
                             {"version_1.save", in_source("test/saves/version_1.save")}};
    return files;
}

void run_playthrough(std::string_view input) {
    Workout workout(keep());
    workout.load("keep.level.xml");
    workout.play(std::string(input));
    workout.finish();
}

Seeds playthrough_seeds() {
    Seeds seeds{
        in_source("test/saves/after_version_1.steps"),
        "load cave.level.xml\nsave a.save\nunload cave.level.xml\nreload\nrestore a.save\n"
        "spawn timer @T, duration 1\nduring 1 destroy @T\ntick 0.5 2\nat 0.1 0 send @T::start\n"
        "why @Log::shout\nexpect quiet @Log::shout\nstate @In.level 3",
        "load cave.level.xml\nduring 1 stream_out cave.level.xml\ntick 0.5 2\nsave a.save\n"
        "load cave.level.xml\nstream_out keep.level.xml\nrestore a.save\nload cave.level.xml\n"
        "spawn slice @S, file \"cave.level.xml\"\nsend @S::present \"\"\nsend @S::reset\n"
        "send @S::present\nreset @\"Wasp#1\""};
    for (const Case& next : read_cases()) seeds.push_back(next.files.at("case.play"));
    return seeds;
}

/// A body with levels that are streamed out belongs in a save of version 2.
std::string sealed_by_contents(std::string_view body) {
    std::string save = sealed(std::string(body));
    if (body.find("streamed_out") != std::string_view::npos) save.at(save.find(' ') + 1) = '2';
    return save;
}

/// The input is the save's body, since a damaged one would not get past the checksum.
void run_save(std::string_view input) {
    Workout workout(keep());
    workout.load("keep.level.xml");
    const std::string before = workout.scene.save();
    const bool is_restored = workout.scene.restore(
        input.starts_with("levelwire") ? std::string(input) : sealed_by_contents(input));
    require(is_restored || workout.scene.save() == before, "a refused save has changed the scene");
    for (const char* path : {"keep.level.xml", "cave.level.xml"}) {
        if (!workout.scene.find_level(path)) workout.scene.load(path);
    }
    workout.play("emit @In.right b, @In.level 6\nsend @Swarm::poke\ntick 3 2");
    workout.scene.restore(workout.scene.save());
}

Seeds save_seeds() {
    const std::string first = keep().at("version_1.save");
    Seeds seeds{first, first.substr(first.find('{'))};
    for (const char* path : {"keep.level.xml", "cave.level.xml"}) {
        Workout workout(keep());
        require(workout.scene.restore(first), "the first save does not open");
        workout.scene.stream_out(workout.scene.find_level(path));
        const std::string save = workout.scene.save();
        require(save.starts_with("levelwire-save 2"), "no level is streamed out");
        seeds.push_back(save.substr(save.find('{')));
    }
    return seeds;
}

/// Sends the file's own words to those inputs, and to inputs that are called so.
void run_component(std::string_view type, const std::vector<const char*>& inputs,
                   std::string_view text) {
    Workout workout({{"a.level.xml", fmt::format(R"(<level>
        <prefab name="Wasp"><entity name="Body" health="3"/></prefab>
        <entity name="Hero" health="9" rotation="0,0,0" speed="1"/> <entity name="Orc" health="2"/>
        <{} name="It" file="a.json" owner="Hero"/></level>)",
                                                 type)},
                     {"a.json", std::string(text)}});
    if (!workout.load("a.level.xml")) return;
    Scene& scene = workout.scene;
    const Component component = scene.find("It");
    std::set<std::string_view> words{"0", "1"};
    for (std::size_t at = text.find(R"(:")"); at != std::string_view::npos && words.size() < 12;
         at = text.find(R"(:")", at + 1))
        words.insert(text.substr(at + 2, text.find('"', at + 2) - at - 2));
    for (const std::string_view word : words) {
        for (const char* input : inputs) scene.send(component, input, word);
        Field(scene, component, word).set(words.size() % 2 == 0 ? scene.find("Orc").id() : "1");
        scene.tick(0.4);
    }
    workout.finish();
}

void run_machine(std::string_view input) {
    std::vector<Diagnostic> found;
    if (stock::chart_machine({"a.json", std::string(input)}, found))
        run_component("machine", {"event"}, input);
}

void run_dialogue(std::string_view input) {
    std::vector<Diagnostic> found;
    if (stock::chart_dialogue({"a.json", std::string(input)}, found))
        run_component("dialogue", {"start", "advance", "choose", "set", "advance"}, input);
}

/// What has been read can be written, and then reads back the same.
bool round_trips(std::string_view input, const auto& read, const auto& write) {
    std::vector<Diagnostic> found;
    const auto first = read({"a.json", std::string(input)}, found);
    require(first || !found.empty(), "a file is refused with no error");
    if (!first) return false;
    const std::string written = write(*first);
    const auto second = read({"a.json", written}, found);
    require(second && write(*second) == written, "this does not read back:\n" + written);
    return true;
}

void run_rules(std::string_view input) {
    if (round_trips(input, stock::read_rules, stock::write_rules))
        run_component("rules", {"custom", "key_down", "trigger_enter", "damaged", "enable"}, input);
}

void run_visual_script(std::string_view input) {
    if (!round_trips(input, stock::read_visual_script, stock::write_visual_script)) return;
    std::vector<Diagnostic> found;
    (void)stock::chart_visual_script({"a.json", std::string(input)}, found);
    run_component(input.size() % 4 == 0 ? R"(visual_script debug="true")" : "visual_script",
                  {"key_down", "collision", "trigger_enter", "damaged"}, input);
}

void run_schema(std::string_view input) {
    const auto read = cli::parse_schema("a.json", std::string(input));
    const auto* schema = std::get_if<cli::Schema>(&read);
    if (schema == nullptr) return;
    Workout workout({}, schema);
    Scene& scene = workout.scene;
    for (const cli::TypeSchema& type : schema->types) {
        const Component made = scene.spawn(type.name);
        for (const cli::MemberSchema& next : type.inputs) scene.send(made, next.name, "1");
        for (const cli::MemberSchema& next : type.outputs) scene.emit(made, next.name, "2");
    }
    require(!scene.schema().empty(), "there is no schema");
    workout.play("tick 1");
}

/// The first two bytes choose a random program, and each further one alters one choice in it.
void run_program(std::string_view input) {
    if (input.size() < 2) return;
    const auto seed = static_cast<std::uint32_t>((input[0] & 0xFF) | (input[1] & 0xFF) << 8);
    // Those have a tangle, which takes the naive interpreter too long.
    if (seed % 199 == 0) return;
    const std::string difference =
        model::compare_with_interpreter(seed, input.substr(2)).difference;
    require(difference.empty(), difference);
}

Seeds program_seeds() {
    Seeds seeds;
    for (char seed = 1; seed <= 32; ++seed) seeds.push_back(seed + std::string(3000, '\0'));
    return seeds;
}

constexpr auto all_targets = std::to_array<Target>({
    {"script", [](std::string_view input) { play_file("a.script", input); },
     [] { return case_seeds(true); }},
    {"level", [](std::string_view input) { play_file("level.xml", input); },
     [] { return case_seeds(false); }},
    {"playthrough", run_playthrough, playthrough_seeds},
    {"save", run_save, save_seeds, true},
    {"machine", run_machine, [] { return Seeds{in_source("samples/guard/patrol.asset")}; }, true},
    {"rules", run_rules, [] { return Seeds{in_source("samples/guard/gate.json")}; }, true},
    {"dialogue", run_dialogue, [] { return Seeds{in_source("samples/guard/talk.json")}; }, true},
    {"visual_script", run_visual_script,
     [] { return Seeds{in_source("samples/shrine/shrine.vscript")}; }, true},
    {"schema", run_schema, [] { return Seeds{in_source("samples/puzzle_room/room.schema.json")}; },
     true},
    {"program", run_program, program_seeds},
    {"documents", run_documents, document_seeds},
    {"messages", run_messages, message_seeds},
    {"project", run_project, [] { return Seeds{in_source("samples/dungeon/levelwire.json")}; },
     true},
    {"moves", run_moves, moves_seeds},
    {"json_lines", run_json_lines, json_lines_seeds, true},
    {"editor", run_editor_requests, editor_request_seeds, true},
});

}  // namespace

std::span<const Target> targets() { return all_targets; }

}  // namespace lw::test::fuzz
