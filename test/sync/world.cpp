#include "world.hpp"

#include <fmt/format.h>

#include "behaviours.hpp"

namespace lw::test::sync {
namespace {

constexpr std::string_view prefabs_and_cast = R"(
  <prefab name="Cell">
    <param name="SECONDS" value="`time`"/>
    <input name="call"/> <output name="closed"/> <output name="calls" state="true"/>
    <timer name="Hold" duration="$SECONDS$"/> <memory name="Calls" value="0"/> <sink name="Lamp"/>
    <script>
      @Hold::start <- $THIS$.call
      @Calls::add <- on($THIS$.call, 1)
      @Lamp::lit <- @Hold.running
      $THIS$::closed <- @Hold.done
      $THIS$::calls <- @Calls.value
    </script>
  </prefab>
  <prefab name="Tower">
    <input name="call"/> <output name="rang"/>
    <instance name="Low" prefab="Cell"/> <instance name="High" prefab="Cell" SECONDS="`time`"/>
    <pad name="Pad1"/> <entity name="Bell" mood=""/> <machine name="Ringer" file="a.asset" owner="Bell"/>
    <script>
      @Low::call <- $THIS$.call
      @High::call <- delay(@Low.closed, `time`)
      @Pad1::click <- @Low.closed
      $THIS$::rang <- on(@High.closed, @Low.calls)
      @Log::nested <- @High.closed
      @Log::machine <- @Ringer.log
      @High::reset <- @Pad2.word
    </script>
  </prefab>
  <prefab name="Camp">
    <entity name="Cook" health="20" mood=""/> <instance name="Fort" prefab="Tower"/>
    <rules name="Law" file="rules.json" owner="Cook"/> <dialogue name="Talk" file="talk.json"/>
    <visual_script name="Graph" file="count.vscript" owner="Cook"/>
    <inventory name="Bag" coin="2"/> <toll name="Fee" from="Bag" property="coin"/>
    <sequence name="Song" steps="`time` verse 1; 0.4 verse 2"/>
    <script>
      @Law::key_down <- @Pad2.clicked
      @Law::custom <- @Pad0.number
      @Graph::damaged <- @Pad2.number
      @Fort::call <- @Pad0.clicked
      @Fee::ask <- @Song.verse
      @Talk::start <- 1
      @Song::start <- 1
      @Log::camp <- @Bag.coin ~ @Talk.text ~ @Cook.position ~ @Cook.health
      @Log::camp <- @Graph.print
    </script>
  </prefab>
  <prefab name="Wasp">
    <input name="call"/> <output name="name" value="a wasp with a name that is rather long"/>
    <entity name="Body"/> <dice name="Venom"/> <machine name="Life" file="wasp.asset" owner="$THIS$"/>
    <script>
      @Venom::roll <- default([@Life.log], [$THIS$.call])
      @Log::wasp <- @Venom.result ~ " at " ~ @Body.position
      @Log::wasp <- delay(@Pad0.number, `time`)
    </script>
  </prefab>

  <sink name="Log"/> <sink name="Lamp0"/> <sink name="Lamp1"/>
  <pad name="Pad0"/> <pad name="Pad1"/> <pad name="Pad2"/>
  <entity name="Hero" health="100" mood=""/> <entity name="Imp" position="1,2,3" mood=""/>
  <group name="Buttons" members="Pad*"/> <group name="Numbered" members="Pad?"/>
  <group name="Outer" members="Pad0"/>
  <group name="Lights" members="Lamp*"/> <group name="House" members="Lamp?"/>
  <spawner name="Nest" prefab="Wasp" position="`digit`,0,0" count="`few`"/>
  <instance name="Camp" prefab="Camp"/>
  <script>
    @Outer::join <- @Buttons
    @Outer::join <- @Numbered
    @House::join <- @Lights
    @Log::group <- @Buttons.clicked
    @Log::overlapping <- @Numbered.number
    @Log::outer <- @Outer.word
    @Log::count <- @Buttons.count ~ " " ~ @Lights.count
    @Log::gone <- @Buttons.gone
    @Lights::power <- @Pad0.level
    @House::say <- @Pad1.word
    @Log::sender <- @Outer.sender
    @Numbered::leave <- @Pad0.who
    @Numbered::join <- @Pad1.who
    @Lights::leave <- on(@Pad1.word, @Lamp1)
    @Log::members <- @Numbered.count
    @Camp::reset <- delay(@Pad2.who, `time`)
    @Nest::spawn <- @Pad1.clicked
    @Nest::spawn_many <- on(@Pad2.animation_finished, 2)
    wasp = @Nest.last_spawned
    wasp::call <- @Pad0.clicked
    @Nest::despawn <- on(@Pad2.clicked, wasp)
    @Log::spawner <- wasp.name
    @Log::entity <- @Imp.position ~ @Imp.mood ~ " " ~ @Hero.position ~ " " ~ @Hero.health
    @Log::posted <- @Buttons.posted
    who = @Buttons.who
    @Log::computed <- who.level
    who::("cl" ~ "ick") <- delay(@Pad0.word, `time`)
  </script>)";

/// The delays have the slices come and go in the middle of ticks.
constexpr std::string_view slice_gates = R"(
  <slice name="EastGate" file="east.level.xml"/> <slice name="WestGate" file="west.level.xml"/>
  <script>
    @EastGate::present <- delay(@Numbered.number > 1, `time`)
    @WestGate::present <- delay(@Buttons.posted > 1, `time`)
    @EastGate::reset <- delay(@Pad1.animation_finished, `time`)
    @WestGate::reset <- @Pad2.who
    @Log::present <- @EastGate.is_present
    @Log::present <- @WestGate.is_present
  </script>)";

/// A component that random pipes lead to and from. In its patterns, `#` stands for its name.
struct Part {
    std::string name;
    std::string element;
    std::vector<std::string> pipes_in;
    std::vector<std::string> outputs;  ///< They carry numbers.
    std::string report;
};

const std::vector<Part>& all_parts() {
    static const std::vector<Part> parts{
        {"Relay",
         R"(<relay name="#"/>)",
         {"@#::in <- `number`"},
         {"@#.out"},
         "@Log::relay <- @#.out"},
        {"Sum",
         R"(<memory name="#" value="`digit`" max="50"/>)",
         {"@#::add <- `number`", "@#::reset <- `rare`"},
         {"@#.value"},
         "@Log::memory <- @#.value"},
        {"Diary",
         R"(<memory name="#" value="a first text that is rather long"/>)",
         {"@#::append <- `text`", "@#::reset <- `rare`"},
         {"len(@#.value)"},
         "@Log::text <- @#.value"},
        {"Clock",
         R"(<timer name="#" duration="`time`" repeat="`truth`"/>)",
         {"@#::start <- `number`", "@#::stop <- `rare`", "@#::pause <- `rare`",
          "@#::resume <- `number`"},
         {"@#.done", "@#.running"},
         "@Log::timer <- @#.done"},
        {"Tune",
         R"(<sequence name="#" steps="`time` note 1; `time` note 2; 0.5 note 3"/>)",
         {"@#::start <- `rare`", "@#::pause <- `rare`", "@#::resume <- `number`",
          "@#::skip <- `source` > 3 ? `rare` : @Pad0.who"},
         {"@#.note", "@#.running"},
         "@Log::sequence <- @#.note"},
        {"Purse",
         R"(<inventory name="#" coin="`digit`"/> <toll name="#Fee" from="#" property="coin"/>)",
         {R"(@#::add <- "coin " ~ `number`)", "@#::add <- on(`rare`, key)", "@#::clear <- `rare`",
          "@#Fee::ask <- `number`"},
         {"@#.coin", "@#Fee.paid"},
         "@Log::inventory <- @#.coin ~ @#.key  @Log::toll <- @#Fee.paid"},
        {"Die",
         R"(<dice name="#"/>)",
         {"@#::roll <- `number`"},
         {"@#.result"},
         "@Log::dice <- @#.result"},
        {"Chest",
         R"(<chest name="#"/>)",
         {"@#::put <- `number`"},
         {"@#.total"},
         "@Log::chest <- @#.total"},
        {"Jail",
         R"(<instance name="#" prefab="Cell"/>)",
         {"@#::call <- `number`", "@#::reset <- `rare`"},
         {"@#.closed", "@#.calls"},
         "@Log::port <- @#.closed"},
        {"Keep",
         R"(<instance name="#" prefab="Tower"/>)",
         {"@#::call <- `number`", "@#::reset <- delay(@Pad1.who, `time`)"},
         {"@#.rang"},
         "@Log::port <- @#.rang"},
        {"Lock",
         R"(<machine name="#" rules="shut 1 ajar; ajar 2 wide; * 3 shut"/>)",
         {"@#::event <- `number`"},
         {"len(@#.state)"},
         "@Log::lock <- @#.state"},
        {"Brain",
         R"(<machine name="#" file="`graph`" owner="`owner`"/>)",
         {"@#::event <- on(`rare`, GO)", "@#::word <- `text`"},
         {"floor(@#.n)"},
         "@Log::machine <- @#.log  @Log::running <- @#.running  @Log::pet <- @#.spawned"},
        {"Law",
         R"(<rules name="#" file="rules.json" owner="`owner`"/>)",
         {"@#::custom <- `number`", "@#::key_down <- `rare`"},
         {"len(@#.fired)"},
         "@Log::rules <- @#.message"},
        {"Talk",
         R"(<dialogue name="#" file="talk.json"/>)",
         {"@#::start <- `rare`", "@#::choose <- on(`number`, 0)", "@#::advance <- `rare`",
          "@#::rich <- `source` > 1"},
         {"@#.choice_count"},
         "@Log::dialogue <- @#.text ~ @#.visited  @Log::paid <- @#.paid"},
        {"Graph",
         R"(<visual_script name="#" file="count.vscript" owner="`owner`"/>)",
         {"@#::damaged <- `number`"},
         {"len(@#.print)"},
         "@Log::visual_script <- @#.print"}};
    return parts;
}

/// Its pipes come only from the parts before it, so that no loop runs away.
std::string place_part(Grammar& grammar, const Part& part, const std::string& name) {
    const auto named = [&](std::string text) {
        for (std::size_t at = 0; (at = text.find('#')) != std::string::npos;)
            text.replace(at, 1, name);
        return text;
    };
    std::string text = part.element + "<script>\n";
    for (const std::string& pipe : part.pipes_in) text += pipe + '\n';
    text = grammar.expand(named(text + part.report + "</script>\n"));
    for (const std::string& output : part.outputs)
        grammar.choices["output"].push_back(named(output));
    return text;
}

std::string random_parts(Grammar& grammar, const std::string& prefix, std::size_t count) {
    std::string text;
    for (std::size_t at = 0; at < count; ++at) {
        const Part& part = all_parts()[grammar.below(all_parts().size())];
        // The west is loaded before the level that defines the prefabs.
        if (prefix == "West" && part.element.starts_with("<instance")) continue;
        text += place_part(grammar, part, fmt::format("{}{}{}", prefix, part.name, at));
    }
    return text + grammar.expand(R"(<script>
        @Log::delay <- delay(`text`, `time`)
        @Log::uncancelled <- delay(`number`, `time`, `source` > 2)
        @Log::once <- once(`rare`)
        @Log::rise <- rise(`source` > 1)
        @Lights::show <- `text`
      </script>)");
}

std::string random_slice(Grammar& grammar, const std::string& side) {
    // A level does not load while a component that its properties name is missing.
    grammar.choices["owner"] = {side + "Guest"};
    grammar.choices["output"].push_back("@Pad" + side + ".number");
    return fmt::format(R"(<level><pad name="Pad{0}"/> <sink name="Lamp{0}"/>
        <entity name="{0}Guest" health="9" mood=""/> <script>@Log::slice <- @Pad{0}.word</script>
        {1}</level>)",
                       side, random_parts(grammar, side, 3));
}

Grammar world_grammar(std::uint32_t seed) {
    Grammar grammar(seed);
    grammar.choices = {
        {"time", {"0", "0.05", "0.1", "0.1", "0.2", "0.35"}},
        {"digit", {"1", "2", "3", "7"}},
        {"few", {"1", "1", "2"}},
        {"truth", {"true", "false"}},
        {"graph", {"a.asset", "b.asset", "c.asset"}},
        {"owner", {"Hero", "Imp", "WestGuest"}},
        {"output", {"@Pad0.level", "@PadEast.level"}},
        {"source", {"`output`", "`output`", "@Buttons.number", "@Pad`pad`.number"}},
        {"pad", {"0", "1", "2"}},
        {"rare",
         {"@Pad`pad`.clicked", "rise(`source` > `digit`)", "delay(@Numbered.word, `time`)"}},
        {"number",
         {"`source`", "`source`", "{`source` % 3}", "delay(`source`, `time`)",
          "default([`source`], [`source`])", "when(`source`, `source` > 1)", "`source` + `source`",
          "on(`rare`, `digit`)", "once(`source`)", "(@Buttons.who).level",
          "delay(`source`, `time`, `rare`)"}},
        {"text", {"@Buttons.word", R"(`number` ~ " and " ~ @Pad0.word)", "`number`"}}};
    return grammar;
}

Files behaviour_files(Grammar& grammar) {
    Files files{{"rules.json", random_rules(grammar)},
                {"talk.json", random_dialogue(grammar)},
                {"wasp.asset", random_wasp_machine(grammar)},
                {"count.vscript", counting_visual_script()}};
    for (const char* path : {"a.asset", "b.asset", "c.asset"})
        files[path] = random_machine(grammar);
    return files;
}

std::string main_contents(Grammar& grammar) {
    std::string text = grammar.expand(prefabs_and_cast);
    text += grammar.expand(R"(<machine name="Boss" file="b.asset" owner="Imp"/>
        <machine name="Rival" file="`graph`" owner="`owner`"/>
        <script>@Log::machine <- @Boss.log  @Log::machine <- @Rival.log</script>)");
    return text + random_parts(grammar, "", 10);
}

}  // namespace

Files random_island(std::uint32_t seed) {
    Grammar grammar = world_grammar(seed);
    grammar.choices["owner"] = {"Hero", "Imp"};
    Files files = behaviour_files(grammar);
    files[island_path] = "<level>" + main_contents(grammar) + "</level>";
    files[harbour_path] = R"(<level><pad name="Dock"/> <slice name="Ferry" file="island.level.xml"/>
        <script>@Ferry::present <- delay(on(@Dock.number, 1), @Dock.number / 1000)</script></level>)";
    return files;
}

Files random_world(std::uint32_t seed) {
    Grammar grammar = world_grammar(seed);
    Files files = behaviour_files(grammar);
    const std::string contents = main_contents(grammar);
    files[level_paths[0]] = "<level>" + contents + grammar.expand(slice_gates) + "</level>";
    files[level_paths[1]] = random_slice(grammar, "East");
    files[level_paths[2]] = random_slice(grammar, "West");
    return files;
}

std::vector<std::string> signs_of_life() {
    return {"camp",
            "chest",
            "computed",
            "count",
            "delay",
            "dialogue",
            "dice",
            "entity",
            "gone",
            "group",
            "inventory",
            "lock",
            "machine=DestroyObject",
            "machine=PlayAnimation",
            "machine=RandomProperty",
            "machine=SetProperty",
            "machine=SpawnScene",
            "machine=Stutter",
            "machine=TweenProperty",
            "machine=Wait",
            "machine=WatchButton",
            "members",
            "memory",
            "nested",
            "once",
            "outer",
            "overlapping",
            "paid",
            "port",
            "posted",
            "present=",
            "present=1",
            "relay",
            "rise",
            "rules=late",
            "running=",
            "running=1",
            "sender",
            "sequence",
            "slice",
            "spawner",
            "text",
            "timer",
            "toll",
            "uncancelled",
            "visual_script",
            "wasp"};
}

}  // namespace lw::test::sync
