-- Runs a sample with no player. The check renames the sample's main.lua to game.lua, and puts a test in its place.

local netcode = require("netcode")

local driver = {held = {}}
local PATIENCE = 60 -- seconds

-- LÖVE would show the error in its window, and wait.
function love.errorhandler(sentence)
    io.stderr:write(debug.traceback(sentence), "\n")
    os.exit(1)
end

function love.keyboard.isDown(key) return driver.held[key] or false end
function love.mouse.isDown(button) return driver.held[button] or false end

-- Without a graphics card, drawing every frame would leave the game very few frames, and so few packets to lose.
local frames = 0

function love.graphics.isActive()
    frames = frames + 1
    love.timer.sleep(0.01)
    return frames % 20 == 0
end

local new_session = netcode.session

function netcode.session(...)
    driver.session = assert(new_session(...))
    assert(driver.session:set_conditions({latency = 0.04, jitter = 0.01, loss = 0.1}))
    return driver.session
end

-- Runs frames until a function returns true.
function driver.wait(what, is_done)
    while not is_done() do
        assert(netcode.time() < PATIENCE, "waited in vain for " .. what)
        coroutine.yield()
    end
end

-- Returns the next frame's picture. With LOVE_PICTURES, it is also written to that folder.
function driver.picture(name)
    local picture
    love.graphics.captureScreenshot(function(captured) picture = captured end)
    driver.wait("a picture", function() return picture end)
    if os.getenv("LOVE_PICTURES") then
        local file = assert(io.open(("%s/%s.png"):format(os.getenv("LOVE_PICTURES"), name), "wb"))
        assert(file:write(picture:encode("png"):getString()) and file:close())
    end
    return picture
end

-- Starts the sample, and resumes the test after each of its updates. LÖVE quits when the test returns.
function driver.run(test)
    require("game")
    local update, thread = love.update, coroutine.create(test)
    function love.update(seconds)
        update(seconds)
        assert(coroutine.resume(thread, driver.session))
        if coroutine.status(thread) == "dead" then love.event.quit() end
    end
end

io.stdout:setvbuf("line")
return driver
