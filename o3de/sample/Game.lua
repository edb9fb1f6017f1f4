local Game = {Properties = {Address = "127.0.0.1:40000", Speed = 5}}
local Session = NetcodeSessionRequestBus.Event

-- The first copy of the game takes the port and hosts. The others join it.
function Game:OnActivate()
    self.keys = {}
    self.handlers = {NetcodeSessionNotificationBus.Connect(self, self.entityId), InputChannelNotificationBus.Connect(self)}
    if not Session.StartHost(self.entityId, self.Properties.Address) then
        Session.StartClientInsecure(self.entityId, self.Properties.Address)
    end
end

function Game:OnDeactivate()
    for _, handler in ipairs(self.handlers) do handler:Disconnect() end
end

function Game:OnClientReady(event)
    if Session.GetRecordOwnedBy(self.entityId, "Player", event.ClientIndex) == 0 then
        Session.CreateRecord(self.entityId, "Player", event.ClientIndex)
    end
end

function Game:OnInputChannelEvent(channel)
    self.keys[channel.channelName] = channel.value
end

function Game:OnBeforeTicks()
    local function key(letter) return self.keys["keyboard_key_alphanumeric_" .. letter] or 0 end
    local input = Session.NewInput(self.entityId)
    input:SetVector("move", Vector3(key("D") - key("A"), key("W") - key("S"), 0))
    Session.SetInput(self.entityId, input)
end

-- The server steps every player here, and a client its own.
function Game:OnSessionTick(tick)
    local players = Session.GetSimulatedRecords(self.entityId, "Player")
    for i = 1, #players do
        local player = Session.GetFields(self.entityId, players[i])
        local input = Session.GetInput(self.entityId, Session.GetRecordOwner(self.entityId, players[i]))
        player:SetVector("position", player:GetVector("position") + input:GetVector("move") * (self.Properties.Speed * tick.Seconds))
    end
end

return Game
