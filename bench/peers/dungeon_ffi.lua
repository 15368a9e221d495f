-- The dungeon for LuaJIT's compiler. It does what dungeon.lua does, but its state lies in FFI
-- structs and it makes no garbage. luajit.lua has declared the sinks and the arguments.

local ffi = require("ffi")
local line = require("string.buffer").new()

local C = ffi.C
local max = math.max
local given = ffi.cast("struct arguments*", arguments)

local Room = ffi.typeof([[struct {
    int32_t output, target, gold, gate_ticks, alarm_ticks;
    uint8_t is_pulled, is_open, is_alarmed;
}]])
local Trap = ffi.typeof([[struct {
    double damage;
    int32_t ticks, timer, spikes, victim, is_reloading;
}]])

local function light(room, on)
    local lamp = room.target
    C.sink_truth(lamp, on)
    C.sink_truth(lamp + 1, on)
    C.sink_truth(lamp + 2, on)
end

local function set_alarm(room, on, sign)
    room.is_alarmed = on
    if room.is_pulled == 0 then light(room, on) end
    C.sink_text(room.target + 3, sign, #sign)
end

function dungeon(names, plans)
    local handlers, prefixes = {}, {}
    local heroes = ffi.new("struct { double armor; int32_t gold; }[?]", #names)
    for hero = 0, #names - 1 do
        prefixes[hero] = names[hero + 1] .. " has "
        handlers[hero + 1] = function() heroes[hero].armor = given.number end
    end

    for n, plan in ipairs(plans) do
        local output, target = #handlers, 2 * #names + 7 * (n - 1)
        local room = Room(output, target, plan.gold, plan.gate_ticks, plan.alarm_ticks)
        local safe, locked = plan.title .. " is safe", plan.title .. " is locked"

        local function call_gate()
            if room.is_alarmed ~= 0 then return end
            C.start_timer(room.output + 10, room.gate_ticks)
            if room.is_open == 0 then
                room.is_open = 1
                C.sink_truth(room.target + 4, true)
            end
        end
        local function open_chest()
            local hero = given.integer
            local gold = heroes[hero].gold + room.gold
            if gold >= 10000 then gold = gold - 10000 end
            heroes[hero].gold = gold
            C.sink_text(2 * hero + 1, line:reset():put(prefixes[hero]):putf("%d", gold):ref())
        end
        handlers[output + 1], handlers[output + 2] = call_gate, call_gate
        handlers[output + 3] = function()
            local down = given.integer
            room.is_pulled = down
            if room.is_alarmed == 0 then light(room, down) end
        end
        handlers[output + 4] = open_chest

        local function place_trap(side, settings)
            local trap =
                Trap(settings.damage, settings.reload_ticks, output + 8 + side, target + 5 + side)
            handlers[output + 5 + 2 * side] = function()
                if trap.is_reloading ~= 0 then return end
                trap.is_reloading = 1
                C.start_timer(trap.timer, trap.ticks)
                local victim = trap.victim
                C.sink_number(2 * victim, max(given.number * trap.damage - heroes[victim].armor, 1))
                C.sink_truth(trap.spikes, true)
                C.start_timer(room.output + 11, room.alarm_ticks)
                if room.is_alarmed == 0 then set_alarm(room, 1, locked) end
            end
            handlers[output + 6 + 2 * side] = function() trap.victim = given.integer end
            handlers[output + 9 + side] = function()
                trap.is_reloading = 0
                C.sink_truth(trap.spikes, false)
            end
        end
        place_trap(0, plan.left)
        place_trap(1, plan.right)

        handlers[output + 11] = function()
            room.is_open = 0
            C.sink_truth(room.target + 4, false)
        end
        handlers[output + 12] = function() set_alarm(room, 0, safe) end
    end
    return handlers
end
