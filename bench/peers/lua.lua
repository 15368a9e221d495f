-- The storms in Lua 5.4. Each function wires one, and returns the handlers that lua.cpp calls.
-- Some share a handler over flat tables and some make closures: whichever measured faster.

local sink_truth, sink_number, sink_text, relay_in = sink_truth, sink_number, sink_text, relay_in

local function filled(count, value)
    local values = {}
    for n = 0, count - 1 do values[n] = value end
    return values
end

function doors(count)
    local function button(own, other)
        return function(door, down)
            own[door] = down
            sink_truth(door, down and other[door])
        end
    end
    local a, b = filled(count, false), filled(count, false)
    return button(a, b), button(b, a)
end

function doors_each(count)
    local on_press = {}
    for door = 0, count - 1 do
        local a, b = false, false
        on_press[2 * door + 1] = function(down) a = down; sink_truth(door, down and b) end
        on_press[2 * door + 2] = function(down) b = down; sink_truth(door, down and a) end
    end
    return on_press
end

function damage(players)
    local on_hit, on_boost, on_armor = {}, {}, {}
    for player = 0, players - 1 do
        local boost, armor, product = 0.0, 0.0, nil
        on_hit[player + 1] = function(amount)
            local fresh = (amount + boost) * 1.5
            product = fresh
            sink_number(player, fresh - armor)
        end
        on_boost[player + 1] = function(amount)
            boost, product = amount, nil
        end
        on_armor[player + 1] = function(amount)
            armor = amount
            if product then sink_number(player, product - amount) end
        end
    end
    return on_hit, on_boost, on_armor
end

-- A line for each lamp beats a loop over a table.
function fanout(thresholds)
    local lines = { "local sink, angle, low, high = ..." }
    for lamp, k in ipairs(thresholds) do
        lines[lamp + 1] = ("if %a < high and %a >= low then sink(%d, angle > %a) end")
            :format(k, k, lamp - 1, k)
    end
    local test_lamps = assert(load(table.concat(lines, "\n")))
    local last = 0.0
    return function(angle)
        local low, high = last, angle
        if high < low then low, high = high, low end
        last = angle
        test_lamps(sink_truth, angle, low, high)
    end
end

function chain(relays)
    local on_out = {}
    for next_relay = 1, relays do
        on_out[next_relay] = function(number) relay_in(next_relay, number) end
    end
    on_out[relays + 1] = function(number) sink_number(0, number) end
    return on_out
end

function text(players, first_name)
    local prefixes, scores = filled(players, first_name .. " has "), filled(players, 0)
    local function on_score(player, score)
        scores[player] = score
        sink_text(player, prefixes[player] .. score)
    end
    local function on_name(player, name)
        prefixes[player] = name .. " has "
        on_score(player, scores[player])
    end
    return on_score, on_name
end
