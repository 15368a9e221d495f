-- The dungeon for an interpreter: Lua 5.4, or LuaJIT with its compiler off. Ports and groups are
-- direct calls, made in the order in which levelwire's waves would deliver. The numbers of outputs
-- and targets are those of levels/dungeon.hpp.

local sink_truth, sink_number, sink_text = sink_truth, sink_number, sink_text
local start_timer = start_timer

function dungeon(names, rooms)
    local handlers, armors, purses, prefixes = {}, {}, {}, {}
    for hero, name in ipairs(names) do
        armors[hero], purses[hero], prefixes[hero] = 0.0, 0, name .. " has "
        handlers[hero] = function(amount) armors[hero] = amount end
    end

    for n, room in ipairs(rooms) do
        local output, target = #handlers, 2 * #names + 7 * (n - 1)
        local gold, gate_ticks, alarm_ticks = room.gold, room.gate_ticks, room.alarm_ticks
        local safe, locked = room.title .. " is safe", room.title .. " is locked"
        local is_pulled, is_open, is_alarmed = false, false, false

        local function light(on)
            local lamp = target
            sink_truth(lamp, on)
            sink_truth(lamp + 1, on)
            sink_truth(lamp + 2, on)
        end
        local function call_gate()
            if is_alarmed then return end
            start_timer(output + 10, gate_ticks)
            if not is_open then
                is_open = true
                sink_truth(target + 4, true)
            end
        end
        local function shut_gate()
            is_open = false
            sink_truth(target + 4, false)
        end
        local function pull_lever(down)
            is_pulled = down
            if not is_alarmed then light(down) end
        end
        local function open_chest(hero)
            local slot = hero + 1
            local purse = (purses[slot] + gold) % 10000
            purses[slot] = purse
            sink_text(hero + slot, prefixes[slot] .. purse)
        end
        local function end_alarm()
            is_alarmed = false
            if not is_pulled then light(false) end
            sink_text(target + 3, safe)
        end
        local function trap(plan, timer, spikes)
            local damage, reload_ticks = plan.damage + 0.0, plan.reload_ticks
            local victim, is_reloading = 0, false
            local function spring(force)
                if is_reloading then return end
                is_reloading = true
                start_timer(timer, reload_ticks)
                local hurt = force * damage - armors[victim + 1]
                sink_number(2 * victim, hurt > 1.0 and hurt or 1.0)
                sink_truth(spikes, true)
                start_timer(output + 11, alarm_ticks)
                if is_alarmed then return end
                is_alarmed = true
                if not is_pulled then light(true) end
                sink_text(target + 3, locked)
            end
            local function reload()
                is_reloading = false
                sink_truth(spikes, false)
            end
            return spring, function(hero) victim = hero end, reload
        end

        local spring0, step_on0, reload0 = trap(room.left, output + 8, target + 5)
        local spring1, step_on1, reload1 = trap(room.right, output + 9, target + 6)
        for slot, handler in ipairs({
            call_gate, call_gate, pull_lever, open_chest, spring0, step_on0, spring1, step_on1,
            reload0, reload1, shut_gate, end_alarm,
        }) do
            handlers[output + slot] = handler
        end
    end
    return handlers
end
