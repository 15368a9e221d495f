#include "levels/lua_level.hpp"

#include <fmt/format.h>

namespace lw::bench {

std::string level_in_lua(const LevelStorm& storm, LuaStyle style) {
    if (const auto* level = std::get_if<KitLevel>(&storm.level)) {
        return kits_in_lua(level->kits, level->copies, style);
    }
    const auto& [heroes, rooms] = std::get<Dungeon>(storm.level);
    std::string code = "return dungeon({\n";
    for (const std::string& name : heroes) code += fmt::format("'{}',\n", name);
    code += "}, {\n";
    for (const auto& [title, gold, gate_ticks, alarm_ticks, left, right] : rooms) {
        code += fmt::format(
            "{{title = '{}', gold = {}, gate_ticks = {}, alarm_ticks = {}, "
            "left = {{damage = {}, reload_ticks = {}}}, "
            "right = {{damage = {}, reload_ticks = {}}}}},\n",
            title, gold, gate_ticks, alarm_ticks, left.damage, left.reload_ticks, right.damage,
            right.reload_ticks);
    }
    return code + "})\n";
}

}  // namespace lw::bench
