local netcode = require("netcode")

local schema = assert(netcode.schema([[
name: walk
tick_rate: 60
input:
  move: {type: vec2, min: -1, max: 1, precision: 1}
records:
  Player:
    capacity: 8
    on_owner_leave: destroy
    fields:
      position: {type: vec2, min: 0, max: 800, precision: 0.1, predicted: true, interpolated: true}
]]))

local session
local status = "Joining"

function love.load(arguments)
    local address = arguments[2] or "127.0.0.1:40000"
    if arguments[1] == "host" then
        session = assert(netcode.session(schema, {
            mode = "listen_server", address = address, max_clients = 8, allow_insecure_joins = true,
        }))
        status = "Hosting on port " .. session:port()
    else
        session = assert(netcode.session(schema, {mode = "client"}))
        assert(session:connect_insecure(address))
    end
end

local function handle(event)
    if event.type == "client_ready" and not session:owned_by("Player", event.client_index) then
        local _, player = assert(session:create("Player", event.client_index))
        player.position = {120 + 80 * event.client_index, 300}
    elseif event.type == "connected" and not session:is_server() then
        status = "Joined"
    elseif event.type == "disconnected" then
        status = "Disconnected: " .. event.reason
    end
end

local function axis(less, more)
    return (love.keyboard.isDown(more) and 1 or 0) - (love.keyboard.isDown(less) and 1 or 0)
end

local function step(seconds)
    for _, player, owner in session:simulated("Player") do
        local move, position = session:input(owner).move, player.position
        position.x = math.max(0, math.min(position.x + 200 * move[1] * seconds, 800))
        position.y = math.max(0, math.min(position.y + 200 * move[2] * seconds, 600))
    end
end

function love.update()
    session:receive()
    for event in session:events() do handle(event) end
    session:set_input({move = {axis("left", "right"), axis("up", "down")}})
    for tick in session:ticks() do step(tick.seconds) end
    session:send()
end

function love.draw()
    love.graphics.print(status, 10, 10)
    for _, player, owner in session:drawn_records("Player") do
        local mode = owner == session:client_index() and "fill" or "line"
        love.graphics.circle(mode, player.position.x, player.position.y, 20)
    end
end

function love.quit()
    session:close()
end
