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
  <spawner name="Nest" prefab="Wasp" position="`digit`,0,0"/>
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
    @Nest::spawn <- @Pad1.clicked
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
         {"@#::start <- `number`", "@#::stop <- `rare`"},
         {"@#.done", "@#.running"},
         "@Log::timer <- @#.done"},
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
         {"@#::call <- `number`"},
         {"@#.closed", "@#.calls"},
         "@Log::port <- @#.closed"},
        {"Keep",
         R"(<instance name="#" prefab="Tower"/>)",
         {"@#::call <- `number`"},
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

}  // namespace

Files random_world(std::uint32_t seed) {
    Grammar grammar(seed);
    grammar.choices = {
        {"time", {"0", "0.05", "0.1", "0.1", "0.2", "0.35"}},
        {"digit", {"1", "2", "3", "7"}},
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
          "on(`rare`, `digit`)", "once(`source`)", "(@Buttons.who).level"}},
        {"text", {"@Buttons.word", R"(`number` ~ " and " ~ @Pad0.word)", "`number`"}}};

    Files files{{"rules.json", random_rules(grammar)},
                {"talk.json", random_dialogue(grammar)},
                {"wasp.asset", random_wasp_machine(grammar)},
                {"count.vscript", counting_visual_script()}};
    for (const char* path : {"a.asset", "b.asset", "c.asset"})
        files[path] = random_machine(grammar);

    std::string main = "<level>" + grammar.expand(prefabs_and_cast);
    main += grammar.expand(R"(<machine name="Boss" file="b.asset" owner="Imp"/>
        <machine name="Rival" file="`graph`" owner="`owner`"/>
        <script>@Log::machine <- @Boss.log  @Log::machine <- @Rival.log</script>)");
    files[level_paths[0]] = main + random_parts(grammar, "", 12) + "</level>";
    files[level_paths[1]] = random_slice(grammar, "East");
    files[level_paths[2]] = random_slice(grammar, "West");
    return files;
}

std::vector<std::string> signs_of_life() {
    return {"chest",
            "computed",
            "count",
            "delay",
            "dialogue",
            "dice",
            "entity",
            "gone",
            "group",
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
            "memory",
            "nested",
            "once",
            "outer",
            "overlapping",
            "paid",
            "port",
            "posted",
            "relay",
            "rise",
            "rules=late",
            "running=",
            "running=1",
            "slice",
            "spawner",
            "text",
            "timer",
            "visual_script",
            "wasp"};
}

}  // namespace lw::test::sync
