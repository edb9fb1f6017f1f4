-- Draws the arena, with this peer's player in the middle of the window.

local rules = require("rules")

local graphics = love.graphics
local PIXELS_PER_UNIT, RAIL_LENGTH, RAIL_TICKS = 14, 100, 6
local COLOURS = {
    red = {0.95, 0.35, 0.3}, blue = {0.35, 0.6, 1}, coin = {1, 0.8, 0.25}, rocket = {1, 0.55, 0.15},
    floor = {0.1, 0.11, 0.14}, grid = {0.16, 0.18, 0.22}, text = {0.9, 0.9, 0.9},
}

local function draw_floor()
    local edge = rules.EDGE
    graphics.setColor(COLOURS.floor)
    graphics.rectangle("fill", -edge, -edge, 2 * edge, 2 * edge)
    graphics.setColor(COLOURS.grid)
    for at = -60, 60, 10 do
        graphics.line(at, -edge, at, edge)
        graphics.line(-edge, at, edge, at)
    end
end

local function draw_player(player)
    local x, y = player.position.x, player.position.y
    graphics.setColor(COLOURS[player.team])
    graphics.circle("fill", x, y, 0.6, 24)
    graphics.rectangle("fill", x - 1, y - 1.2, 2 * player.health / 100, 0.25)
    graphics.setColor(COLOURS.text)
    graphics.printf(player.name, x - 5, y + 0.8, 10 * PIXELS_PER_UNIT, "center", 0, 1 / PIXELS_PER_UNIT)
end

local function draw_world(session, me, aim)
    graphics.translate(graphics.getWidth() / 2, graphics.getHeight() / 2)
    graphics.scale(PIXELS_PER_UNIT)
    if me then graphics.translate(-me.position.x, -me.position.y) end
    graphics.setLineWidth(1 / PIXELS_PER_UNIT)
    draw_floor()
    graphics.setColor(COLOURS.coin)
    for _, coin in session:drawn_records("Coin") do
        graphics.circle("fill", coin.position.x, coin.position.y, 0.2 * coin.value, 12)
    end
    graphics.setColor(COLOURS.rocket)
    for _, rocket in session:drawn_records("Rocket") do
        graphics.circle("fill", rocket.position.x, rocket.position.y, 0.3, 12)
    end
    for _, player in session:drawn_records("Player") do draw_player(player) end
    if me then
        local x, y = me.position.x, me.position.y
        local reach = me.cooldown > rules.RAIL_COOLDOWN - RAIL_TICKS and RAIL_LENGTH or 1.5
        graphics.line(x, y, x + reach * math.cos(aim), y + reach * math.sin(aim))
    end
end

local function draw_text(game, me)
    local match, stats = game.session:singleton("Match"), game.session:connection_stats()
    local lines = {game.status}
    if match then
        local scores = ("Red %d, blue %d"):format(match.scores[1], match.scores[2])
        table.insert(lines, match.over and scores .. ". The match is over" or scores)
    end
    if me then table.insert(lines, ("Health %d, ammunition %d"):format(me.health, me.ammo)) end
    if stats then table.insert(lines, ("Ping %.0f ms, loss %.0f%%"):format(1000 * stats.rtt, 100 * stats.loss)) end
    graphics.setColor(COLOURS.text)
    graphics.print(table.concat(lines, "\n"), 10, 10)
    graphics.print("WASD moves. Left click fires the rail gun, and right click a rocket", 10, graphics.getHeight() - 24)
end

return function(game)
    local session = game.session
    local index = session:client_index()
    local me = index and session:drawn(session:owned_by("Player", index))
    graphics.push()
    draw_world(session, me, game.aim)
    graphics.pop()
    draw_text(game, me)
end
