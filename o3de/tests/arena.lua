-- Plays the sample against the C arena server, under loss. It fails unless it ends with the server's world, in its entities too.
local support = dofile("o3de/tests/support.lua")
local Session = NetcodeSessionRequestBus.Event

Host.UseRealTime()
local peer = Host.NewSession("Player Rocket Coin", 0)
local arena = support.attach("Arena.lua", peer, {Address = Host.GetArgument()})
local conditions = NetcodeConditions()
conditions.Latency, conditions.Loss = 0.03, 0.05
assert(Session.SetConditions(peer, conditions))

local function tally()
    local sum = 0
    for type, field in pairs({Player = "health", Coin = "value"}) do
        local ids = Session.GetRecords(peer, type)
        for i = 1, #ids do
            local fields, entity = Session.GetFields(peer, ids[i]), NetcodeSpawnerRequestBus.Event.FindEntity(peer, ids[i])
            if not entity:IsValid() or support.place(entity):GetDistance(fields:GetVector("position")) > 0.01 then return nil end
            sum = sum + fields:GetNumber(field) + ids[i] % 1000
        end
    end
    return sum
end

local endings = support.collect(peer, "OnDisconnected")
repeat
    Host.Sleep(1 / 60)
    Host.Frame()
    assert(#endings == 0, "the match did not end with the server's world")
until arena:GetMatch():GetBool("over") and arena:GetMatch():GetNumber("tally") == tally()
io.write(("o3de: the tally is %d, as on the server, with %d entities\n"):format(tally(), Host.CountEntities()))
support.clean()
