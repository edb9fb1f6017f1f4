-- A player of the C arena server, who runs for the nearest coin. Put it beside a Netcode Session and a Netcode Spawner that has
-- prefabs for Player, Rocket and Coin.
local Arena = {Properties = {Address = "127.0.0.1:40000"}}
local Session = NetcodeSessionRequestBus.Event

local EDGE, SPEED, GRIP = 62, 12, 0.15

function Arena:OnActivate()
    self.handler = NetcodeSessionNotificationBus.Connect(self, self.entityId)
    local config = Session.GetConfig(self.entityId)
    config.ProtocolId = "0x6172656e61"
    Session.SetConfig(self.entityId, config)
    Session.SetSchemaFile(self.entityId, "@products@/arena.netcode")
    Session.StartClientInsecure(self.entityId, self.Properties.Address)
end

function Arena:OnDeactivate()
    self.handler:Disconnect()
end

-- Every round is played in this level, so there is nothing to load.
function Arena:OnLevelStarted(event)
    Session.Ready(self.entityId, event.Level)
end

function Arena:OnBeforeTicks()
    local me = Session.GetRecordOwnedBy(self.entityId, "Player", Session.GetClientIndex(self.entityId))
    local here = Session.GetFields(self.entityId, me):GetVector("position")
    local coins, nearest = Session.GetDrawnRecords(self.entityId, "Coin"), nil
    for i = 1, #coins do
        local way = Session.GetDrawnFields(self.entityId, coins[i]):GetVector("position") - here
        if not nearest or way:GetLength() < nearest:GetLength() then nearest = way end
    end
    local input = Session.NewInput(self.entityId)
    if nearest then input:SetVector("move", nearest / (nearest:GetLength() + 0.01)) end
    Session.SetInput(self.entityId, input)
end

function Arena:GetMatch()
    return Session.GetFields(self.entityId, Session.GetSingleton(self.entityId, "Match"))
end

-- Predicts the server's rule for a player that never fires.
function Arena:OnSessionTick(tick)
    if self:GetMatch():GetBool("over") then return end
    local players = Session.GetSimulatedRecords(self.entityId, "Player")
    for i = 1, #players do
        local player = Session.GetFields(self.entityId, players[i])
        local move = Session.GetInput(self.entityId, Session.GetRecordOwner(self.entityId, players[i])):GetVector("move")
        local velocity = player:GetVector("velocity"):Lerp(move * SPEED, GRIP)
        local position = player:GetVector("position") + velocity * tick.Seconds
        player:SetVector("velocity", velocity)
        player:SetVector("position", position:GetClamp(Vector3(-EDGE, -EDGE, 0), Vector3(EDGE, EDGE, 0)))
    end
end

return Arena
