-- The storms in LuaJIT. Each function wires one, and returns the handlers that luajit.cpp calls.
-- State lies in FFI arrays, and the sinks are called through the FFI, so all of it compiles.

local ffi = require("ffi")
local buffer = require("string.buffer")

ffi.cdef([[
    struct arguments { int32_t source; int32_t integer; double number; const char* characters; };

    void sink_truth(uint32_t target, bool truth);
    void sink_number(uint32_t target, double number);
    void sink_text(uint32_t target, const char* characters, size_t size);
    void relay_in(uint32_t relay, double number);
    void start_timer(uint32_t output, uint32_t ticks);
]])

local C = ffi.C
local band, bxor, rshift = bit.band, bit.bxor, bit.rshift
local given = ffi.cast("struct arguments*", arguments)

-- Truths are 0 and 1 here, since `and` would leave the trace half of the time.
function doors(count)
    local is_down = ffi.new("uint8_t[?]", 2 * count)
    return function()
        local button, down = given.source, given.integer
        is_down[button] = down
        C.sink_truth(rshift(button, 1), band(down, is_down[bxor(button, 1)]))
    end
end

function doors_each(count)
    local on_press = {}
    for door = 0, count - 1 do
        local a, b = 0, 0
        on_press[2 * door + 1] = function() a = given.integer; C.sink_truth(door, band(a, b)) end
        on_press[2 * door + 2] = function() b = given.integer; C.sink_truth(door, band(a, b)) end
    end
    return on_press
end

function damage(count)
    local players = ffi.new("struct { double boost, armor, product; bool has_product; }[?]", count)
    local function on_hit()
        local n = given.source
        local player = players[n]
        local product = (given.number + player.boost) * 1.5
        player.product, player.has_product = product, true
        C.sink_number(n, product - player.armor)
    end
    local function on_boost()
        local player = players[given.source]
        player.boost, player.has_product = given.number, false
    end
    local function on_armor()
        local n, armor = given.source, given.number
        local player = players[n]
        player.armor = armor
        if player.has_product then C.sink_number(n, player.product - armor) end
    end
    return on_hit, on_boost, on_armor
end

function fanout(list)
    local lamps, last = #list, 0
    local thresholds = ffi.new("double[?]", lamps, list)
    return function()
        local angle, before = given.number, last
        last = angle
        for lamp = 0, lamps - 1 do
            local k = thresholds[lamp]
            -- The product has one sign for lamps above and below, so the loop stays on one trace.
            -- Comparisons alone take five times as long.
            if (angle - k) * (before - k) <= 0 and (angle > k) ~= (before > k) then
                C.sink_truth(lamp, angle > k)
            end
        end
    end
end

function chain(relays)
    return function()
        local relay = given.source
        if relay < relays then
            C.relay_in(relay + 1, given.number)
        else
            C.sink_number(0, given.number)
        end
    end
end

-- A string buffer makes no garbage, and `%d` is quicker than the general way to spell a number.
function text(players, first_name)
    local prefixes, scores, line = {}, ffi.new("int32_t[?]", players), buffer.new()
    for player = 0, players - 1 do prefixes[player] = first_name .. " has " end
    local function show(player)
        C.sink_text(player, line:reset():put(prefixes[player]):putf("%d", scores[player]):ref())
    end
    local function on_score()
        local player = given.source
        scores[player] = given.integer
        show(player)
    end
    local function on_name()
        local player = given.source
        prefixes[player] = ffi.string(given.characters, given.integer) .. " has "
        show(player)
    end
    return on_score, on_name
end
