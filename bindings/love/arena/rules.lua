-- The rules that a client predicts, as in examples/arena/step.c. Rounding each result to a C float, as the server does,
-- keeps the two from differing in the last place.

local ffi = require("ffi")

local rounded = ffi.new("float[1]")

local function float(value)
    rounded[0] = value
    return rounded[0]
end

local rules = {EDGE = 62, RAIL_COOLDOWN = 30}
local SPEED, GRIP, ROCKET_SPEED, ROCKET_COOLDOWN = 12, float(0.15), 25, 20

local function launch(session, owner, from, aim)
    local id, rocket = session:create("Rocket", owner)
    if not id then return end -- the table is full
    rocket.position = from
    rocket.velocity = {ROCKET_SPEED * float(math.cos(aim)), ROCKET_SPEED * float(math.sin(aim))}
end

local function act(session, owner, player, seconds)
    local input, position, velocity = session:input(owner), player.position, player.velocity
    for axis = 1, 2 do
        velocity[axis] = velocity[axis] + float(GRIP * float(float(SPEED * input.move[axis]) - velocity[axis]))
        position[axis] = math.max(-rules.EDGE, math.min(position[axis] + float(velocity[axis] * seconds), rules.EDGE))
    end
    if player.cooldown > 0 then
        player.cooldown = player.cooldown - 1
    elseif input.shoot then
        player.cooldown = rules.RAIL_COOLDOWN
    elseif input.launch then
        player.cooldown = ROCKET_COOLDOWN
        launch(session, owner, position, input.aim)
    end
end

function rules.step(session, tick)
    local match, seconds = session:singleton("Match"), float(tick.seconds)
    if not match or match.over then return end
    for id, rocket in session:simulated("Rocket") do
        for axis = 1, 2 do rocket.position[axis] = rocket.position[axis] + float(rocket.velocity[axis] * seconds) end
        rocket.fuel = rocket.fuel - 1
        if rocket.fuel == 0 then session:destroy(id) end
    end
    for _, player, owner in session:simulated("Player") do act(session, owner, player, seconds) end
end

return rules
