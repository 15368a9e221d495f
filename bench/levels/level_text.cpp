#include "levels/level_text.hpp"

#include <fmt/format.h>

namespace lw::bench {
namespace {

constexpr std::string_view kit_parts = R"(
  <button name="button0"/> <button name="button1"/> <button name="button2"/>
  <sun name="gauge0"/> <sun name="gauge1"/> <source name="sensor0"/> <source name="sensor1"/>
  <memory name="count" value="0"/>
  <target name="target0"/> <target name="target1"/> <target name="target2"/> <target name="target3"/>
)";

std::string pipe_text(const Pipe& pipe) {
    static constexpr Notation notation = {
        "{}", "({0} % {1})", infix_comparisons, "({0} and {1})", "({0} or {1})", "(not {0})"};
    static constexpr std::array forms = {"{0}", "{{{0}}}", "rise({0})", "on({1}, {0})",
                                         "when({1}, {0})"};
    const SourceNames names = {"@button0.state", "@button1.state", "@button2.state",
                               "@gauge0.angle",  "@gauge1.angle",  "@sensor0.out",
                               "@sensor1.out",   "@count.value"};
    const std::string value = fmt::format(fmt::runtime(forms[pipe.form]),
                                          spell(pipe.value, notation, names), names[pipe.event]);
    if (pipe.target == Kit::counter) return fmt::format("@count::add <- {};\n", value);
    return fmt::format("@target{}::{} <- {};\n", pipe.target,
                       pipe.delivers_truth() ? "open" : "damage", value);
}

constexpr std::string_view dungeon_prefabs = R"(
<prefab name="Hero">
  <param name="NAME"/>
  <input name="hurt"/> <input name="reward"/> <output name="armor" value="0"/>
  <target name="Body"/> <target name="Hud"/> <sun name="Armor"/> <memory name="Gold" value="0"/>
  <script>
    $THIS$::armor <- @Armor.angle
    @Body::damage <- $THIS$.hurt
    @Gold::add <- $THIS$.reward
    @Hud::text <- $NAME$ ~ " has " ~ @Gold.value % 10000
  </script>
</prefab>

<prefab name="Gate">
  <param name="SECONDS" type="number"/>
  <input name="call"/> <input name="locked" state="true"/>
  <target name="Leaf"/> <timer name="Hold" duration="$SECONDS$"/>
  <script>
    @Hold::start <- when($THIS$.call, not $THIS$.locked)
    @Leaf::open <- @Hold.running
  </script>
</prefab>

<prefab name="Trap">
  <param name="DAMAGE" type="number"/> <param name="SECONDS" type="number"/>
  <output name="sprung"/>
  <target name="Spikes"/> <source name="Trigger"/> <turret name="Plate"/>
  <timer name="Reload" duration="$SECONDS$"/>
  <script>
    victim = @Plate.aim
    force = when(@Trigger.out, not @Reload.running)
    victim::hurt <- on(force, max(force * $DAMAGE$ - victim.armor, 1))
    @Reload::start <- force
    $THIS$::sprung <- force
    @Spikes::on <- @Reload.running
  </script>
</prefab>

<prefab name="Chest">
  <param name="GOLD" type="number"/>
  <turret name="Lid"/>
  <script>
    finder = @Lid.aim
    finder::reward <- on(finder, $GOLD$)
  </script>
</prefab>

<prefab name="Room">
  <param name="TITLE"/> <param name="GOLD"/> <param name="GATE"/> <param name="ALARM"/>
  <param name="DAMAGE0"/> <param name="RELOAD0"/> <param name="DAMAGE1"/> <param name="RELOAD1"/>
  <target name="Lamp0"/> <target name="Lamp1"/> <target name="Lamp2"/> <target name="Sign"/>
  <source name="Pad0"/> <source name="Pad1"/> <button name="Lever"/>
  <timer name="Alarm" duration="$ALARM$"/>
  <instance name="Gate" prefab="Gate" SECONDS="$GATE$"/>
  <instance name="Trap0" prefab="Trap" DAMAGE="$DAMAGE0$" SECONDS="$RELOAD0$"/>
  <instance name="Trap1" prefab="Trap" DAMAGE="$DAMAGE1$" SECONDS="$RELOAD1$"/>
  <instance name="Chest" prefab="Chest" GOLD="$GOLD$"/>
  <group name="Lamps" members="Lamp?"/> <group name="Pads" members="Pad?"/>
  <group name="Traps" members="Trap?"/>
  <script>
    @Gate::call <- @Pads.out
    @Gate::locked <- @Alarm.running
    @Alarm::start <- @Traps.sprung
    @Lamps::on <- {@Lever.state or @Alarm.running}
    @Sign::text <- $TITLE$ ~ (@Alarm.running ? " is locked" : " is safe")
  </script>
</prefab>
)";

}  // namespace

std::string level_text(const KitLevel& level) {
    std::string text = "<level>\n";
    for (std::size_t n = 0; n < level.kits.size(); ++n) {
        text += fmt::format(R"(<prefab name="Kit{}">{}<script><![CDATA[)", n, kit_parts);
        for (const Pipe& pipe : level.kits[n].pipes) text += pipe_text(pipe);
        text += "]]></script></prefab>\n";
    }
    for (std::uint32_t n = 0; n < level.instances(); ++n) {
        text +=
            fmt::format(R"(<instance name="Copy{}" prefab="Kit{}"/>)", n, n % level.kits.size());
        text += '\n';
    }
    return text + "</level>\n";
}

std::string level_text(const Dungeon& level) {
    std::string text = fmt::format("<level>{}", dungeon_prefabs);
    for (std::size_t n = 0; n < level.heroes.size(); ++n) {
        text +=
            fmt::format(R"(<instance name="Hero{}" prefab="Hero" NAME="{}"/>)", n, level.heroes[n]);
        text += '\n';
    }
    for (std::size_t n = 0; n < level.rooms.size(); ++n) {
        const Dungeon::Room& room = level.rooms[n];
        text += fmt::format(
            R"(<instance name="Room{}" prefab="Room" TITLE="{}" GOLD="{}" GATE="{}" ALARM="{}" )"
            R"(DAMAGE0="{}" RELOAD0="{}" DAMAGE1="{}" RELOAD1="{}"/>)",
            n, room.title, room.gold, room.gate_ticks * tick_seconds,
            room.alarm_ticks * tick_seconds, room.left.damage,
            room.left.reload_ticks * tick_seconds, room.right.damage,
            room.right.reload_ticks * tick_seconds);
        text += '\n';
    }
    return text + "</level>\n";
}

std::string component_name(const KitLevel& /*level*/, std::uint32_t output) {
    return fmt::format("Copy{}/{}", output / Kit::outputs, Kit::sources[output % Kit::outputs]);
}

std::string component_name(const Dungeon& level, std::uint32_t output) {
    static constexpr std::array<std::string_view, Dungeon::Room::outputs> parts = {
        "Pad0",          "Pad1",         "Lever",         "Chest/Lid",
        "Trap0/Trigger", "Trap0/Plate",  "Trap1/Trigger", "Trap1/Plate",
        "Trap0/Reload",  "Trap1/Reload", "Gate/Hold",     "Alarm"};
    if (output < level.heroes.size()) return fmt::format("Hero{}/Armor", output);
    const std::size_t in_rooms = output - level.heroes.size();
    return fmt::format("Room{}/{}", in_rooms / parts.size(), parts[in_rooms % parts.size()]);
}

}  // namespace lw::bench
