-- Real peers on loopback in one engine, whose clock gains a sixtieth of a second at each frame.
local support = {}
local Session = NetcodeSessionRequestBus.Event

local handlers, entities = {}, {}

function support.frames(count)
    for _ = 1, count do Host.Frame() end
end

function support.wait(done)
    for _ = 1, 1800 do
        if done() then return end
        Host.Frame()
    end
    error("still waiting after 30 s", 2)
end

function support.equal(expected, actual)
    if expected ~= actual then error(("expected %s, and got %s"):format(expected, actual), 2) end
end

function support.near(expected, actual)
    if expected:GetDistance(actual) > 0.01 then error(("expected %s, and got %s"):format(tostring(expected), tostring(actual)), 2) end
end

-- Takes the log. Anything that a test leaves there fails it.
function support.logged(part)
    local log = Host.TakeLog()
    if not log:find(part, 1, true) then error(("%q was not logged, but %q"):format(part, log), 2) end
end

function support.listen(bus, entity, handler)
    handlers[#handlers + 1] = bus.Connect(handler, entity)
    return handler
end

-- Returns a list that gains each event of one kind.
function support.collect(peer, notification)
    local events = {}
    support.listen(NetcodeSessionNotificationBus, peer, {[notification] = function(_, event) events[#events + 1] = event end})
    return events
end

function support.keep(entity)
    entities[#entities + 1] = entity
    return entity
end

function support.configure(peer, settings)
    local config = Session.GetConfig(peer)
    for name, value in pairs(settings) do config[name] = value end
    Session.SetConfig(peer, config)
end

function support.peer(settings, movedBy)
    local peer = support.keep(Host.NewSession("Raft Crate Shot", movedBy or 0))
    Session.SetSchemaFile(peer, "@user@/game.yaml")
    support.configure(peer, settings or {})
    return peer
end

function support.host(settings, movedBy)
    local host = support.peer(settings, movedBy)
    assert(Session.StartHost(host, "127.0.0.1:0"))
    return host
end

function support.join(host, clientId, settings, movedBy)
    local client = support.peer(settings, movedBy)
    assert(Session.StartClient(client, Session.Invite(host, clientId or "7", "", NetcodeBytes())))
    support.wait(function() return Session.GetClientIndex(client) >= 0 end)
    return client
end

-- Waits for a record's prefab, and returns its entity.
function support.entity(peer, id)
    support.wait(function() return NetcodeSpawnerRequestBus.Event.FindEntity(peer, id):IsValid() end)
    return NetcodeSpawnerRequestBus.Event.FindEntity(peer, id)
end

function support.place(entity)
    return TransformBus.Event.GetWorldTranslation(entity)
end

-- Does for one of the gem's samples what a Lua Script component does.
function support.attach(name, entity, properties)
    local script = load(NetcodeBytes.FromFile("@products@/" .. name):ToText(), name)()
    for property, value in pairs(properties) do script.Properties[property] = value end
    script.__index = script
    local instance = setmetatable({entityId = entity}, script)
    instance:OnActivate()
    handlers[#handlers + 1] = {Disconnect = function() instance:OnDeactivate() end}
    return instance
end

function support.clean()
    for _, handler in ipairs(handlers) do handler:Disconnect() end
    for _, entity in ipairs(entities) do Host.Destroy(entity) end
    handlers, entities = {}, {}
    support.frames(1)
end

return support
