-- A bot for the arena, which runs for the nearest coin. It fails unless it ends with the server's world.
--
--     luajit arena.lua examples/arena/arena.yaml 127.0.0.1:40000

local netcode = require("netcode")

local PATIENCE = 60 -- seconds
local EDGE, SPEED, GRIP = 62, 12, 0.15

local path, address = arg[1], assert(arg[2], "usage: arena.lua SCHEMA ADDRESS")
local file = assert(io.open(path, "rb"))
local schema = assert(netcode.schema(file:read("*a"), path))
file:close()

local session = assert(netcode.session(schema, {mode = "client", protocol_id = 0x6172656e61}))

local function think()
    local here
    for _, player, owner in session:records("Player") do
        if owner == session:client_index() then here = player.position end
    end
    if not here then return end
    local nearest, move = math.huge, {0, 0}
    for _, coin in session:drawn_records("Coin") do
        local x, y = coin.position.x - here.x, coin.position.y - here.y
        local distance = math.sqrt(x * x + y * y) + 0.01
        if distance < nearest then nearest, move = distance, {x / distance, y / distance} end
    end
    assert(session:set_input({move = move}))
end

-- Predicts the server's rule for a player that never fires.
local function step(tick)
    for _, player, owner in session:simulated("Player") do
        local move, position, velocity = session:input(owner).move, player.position, player.velocity
        for axis = 1, 2 do
            velocity[axis] = velocity[axis] + GRIP * (SPEED * move[axis] - velocity[axis])
            position[axis] = math.max(-EDGE, math.min(position[axis] + velocity[axis] * tick.seconds, EDGE))
        end
    end
end

local function tally()
    local sum = 0
    for id, player in session:records("Player") do sum = sum + player.health + id % 1000 end
    for id, coin in session:records("Coin") do sum = sum + coin.value + id % 1000 end
    return sum
end

assert(session:connect_insecure(address))
local deadline = netcode.time() + PATIENCE
repeat
    assert(netcode.time() < deadline, "the match did not end with the server's world")
    netcode.sleep(1 / 120)
    session:receive()
    for event in session:events() do
        assert(event.type ~= "disconnected", event.text)
        if event.type == "level_started" then assert(session:ready(event.level)) end
    end
    think()
    local match = session:singleton("Match")
    for tick in session:ticks() do
        if match and not match.over then step(tick) end
    end
    session:send()
until match and match.over and match.tally == tally()

print(("Lua: the tally is %d, as on the server"):format(tally()))
session:close()
