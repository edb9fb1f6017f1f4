-- A client for the arena in examples/arena. Its argument is the address that the server prints. bindings/love/stage
-- puts it in a folder with the module, the library and the schema.

local netcode = require("netcode")
local draw = require("draw")
local rules = require("rules")

local game = {status = "Joining", aim = 0}

function love.load(arguments)
    local address = assert(arguments[1], "give the server's address, such as 127.0.0.1:40000")
    local schema = assert(netcode.schema(assert(love.filesystem.read("arena.yaml")), "arena.yaml"))
    game.session = assert(netcode.session(schema, {mode = "client", protocol_id = 0x6172656e61}))
    assert(game.session:connect_insecure(address))
end

local function handle(event)
    if event.type == "level_started" then
        game.status = "Playing"
        assert(game.session:ready(event.level))
    elseif event.type == "disconnected" then
        game.status = "Disconnected: " .. event.reason
    end
end

local function axis(less, more)
    return (love.keyboard.isDown(more) and 1 or 0) - (love.keyboard.isDown(less) and 1 or 0)
end

local function read_input()
    local x, y = axis("a", "d"), axis("w", "s")
    local length = math.max(1, math.sqrt(x * x + y * y))
    local pointer_x, pointer_y = love.mouse.getPosition()
    game.aim = math.atan2(pointer_y - love.graphics.getHeight() / 2, pointer_x - love.graphics.getWidth() / 2)
    local is_down = love.mouse.isDown
    return {move = {x / length, y / length}, aim = game.aim, shoot = is_down(1), launch = is_down(2)}
end

function love.update()
    local session = game.session
    session:receive()
    for event in session:events() do handle(event) end
    session:set_input(read_input())
    for tick in session:ticks() do rules.step(session, tick) end
    session:send()
end

function love.draw() draw(game) end

function love.quit() game.session:close() end
