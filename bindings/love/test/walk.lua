-- Each of two players walks to a different edge, and must see the other get there.

local driver = require("driver")
local netcode = require("netcode")

local print_text, status = love.graphics.print, nil

function love.graphics.print(text, ...)
    status = text
    print_text(text, ...)
end

driver.run(function(session)
    local is_host = session:is_server()
    if is_host then print("127.0.0.1:" .. session:port()) end
    driver.held[is_host and "left" or "up"] = true

    local function is_drawn_at(slot, x, y)
        local player = session:drawn(session:owned_by("Player", slot))
        return player and player.position.x == x and player.position.y == y
    end
    driver.wait("both to arrive", function() return is_drawn_at(0, 0, 300) and is_drawn_at(1, 200, 0) end)
    local picture = driver.picture(is_host and "walk-host" or "walk-guest")
    local host_shade, guest_shade = picture:getPixel(5, 300), picture:getPixel(200, 5)
    assert((host_shade == 1) == is_host and (guest_shade == 1) ~= is_host, "only a peer's own player is filled")
    assert(status == (is_host and "Hosting on port " .. session:port() or "Joined"), status)

    if is_host then
        driver.wait("the guest to leave", function() return not session:owned_by("Player", 1) end)
    else
        local seen = netcode.time()
        driver.wait("the host to draw it too", function() return netcode.time() > seen + 1 end)
    end
    io.stderr:write(("LÖVE: the %s saw both players walk\n"):format(is_host and "host" or "guest"))
end)
