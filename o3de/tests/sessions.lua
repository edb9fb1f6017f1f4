local support, tests = ...
local Session = NetcodeSessionRequestBus.Event
local equal, frames, logged, wait = support.equal, support.frames, support.logged, support.wait

function tests.each_mode_starts_with_one_call()
    local alone, server, host = support.peer(), support.peer(), support.host()
    assert(Session.StartStandalone(alone) and Session.StartServer(server, "127.0.0.1:0"))
    local client = support.join(server)
    equal(NetcodeSessionMode_Standalone, Session.GetMode(alone))
    equal(NetcodeSessionMode_DedicatedServer, Session.GetMode(server))
    equal(NetcodeSessionMode_ListenServer, Session.GetMode(host))
    equal(NetcodeSessionMode_Client, Session.GetMode(client))
    assert(Session.IsServer(alone) and not Session.IsServer(client) and Session.GetClientIndex(server) == -1)
end

function tests.the_guides_two_players_move()
    local keyboards = {}
    InputChannelNotificationBus = {Connect = function(script)
        keyboards[#keyboards + 1] = script
        return {Disconnect = function() end}
    end}
    local function launch(address)
        local peer = support.keep(Host.NewSession("Player", 0))
        support.configure(peer, {AllowInsecureJoins = true})
        support.attach("Game.lua", peer, {Address = address})
        return peer
    end
    local host = launch("127.0.0.1:0")
    local guest = launch(("127.0.0.1:%d"):format(Session.GetPort(host)))
    logged("in use")
    wait(function() return #Session.GetRecords(guest, "Player") == 2 end)
    frames(60)

    for value = 1, 0, -1 do
        keyboards[1]:OnInputChannelEvent({channelName = "keyboard_key_alphanumeric_W", value = value})
        keyboards[2]:OnInputChannelEvent({channelName = "keyboard_key_alphanumeric_A", value = value})
        frames(60)
    end
    for slot, expected in pairs({[0] = Vector3(0, 5, 0), [1] = Vector3(-5, 0, 0)}) do
        local id = Session.GetRecordOwnedBy(host, "Player", slot)
        local onHost = support.place(support.entity(host, id))
        assert(onHost:GetDistance(expected) < 0.3, tostring(onHost))
        support.near(onHost, support.place(support.entity(guest, id)))
        equal(slot == 1, NetcodeRecordRequestBus.Event.IsMine(support.entity(guest, id)))
    end
    equal(0, Session.GetStats(guest).Corrections)
end

function tests.the_systems_session_needs_no_entity()
    Session.SetSchemaFile(SystemEntityId, "@user@/game.yaml")
    assert(Session.StartHost(SystemEntityId, "127.0.0.1:0"))
    local client, id = support.join(SystemEntityId), Session.CreateRecord(SystemEntityId, "Chest", NetcodeOwner_Server)
    Session.SetRecordKey(SystemEntityId, id, "5")
    local chest = support.keep(Host.NewKeyed(EntityId(), "5"))
    wait(function() return Session.GetFields(client, id):IsValid() end)
    equal(id, NetcodeRecordRequestBus.Event.GetRecordId(chest))
    Session.Stop(SystemEntityId)
end

function tests.a_client_id_keeps_all_its_bits()
    local host, steamId = support.host({AdmissionTimeout = 5}), "18446744073709551557"
    local joins = support.collect(host, "OnClientJoined")
    support.listen(NetcodeSessionNotificationBus, host, {OnJoinRequested = function(_, event)
        if event.Client.ClientId == steamId then Session.Admit(host, event.RequestId) end
    end})
    support.join(host, steamId)
    equal(steamId, joins[#joins].ClientId)
    equal(steamId, Session.GetClient(host, 1).ClientId)
    equal(0, Session.Invite(host, "1e+20", "", NetcodeBytes()):GetSize())
    logged("not a 64-bit id")
end

function tests.a_failed_start_says_why_and_leaves_no_session()
    local peer = support.peer()
    assert(not Session.StartClient(peer, NetcodeBytes.FromText("short")) and not Session.IsRunning(peer))
    equal("connectToken must have 2048 bytes, not 5", Session.GetErrorText(peer))
    assert(not Session.StartClient(peer, NetcodeBytes()) and not Session.IsRunning(peer))
    assert(not Session.StartPlayback(peer, NetcodeBytes.FromText("no recording")))
    equal(NetcodeErrorCode_InvalidRecording, Session.GetErrorCode(peer))
    equal(0, Session.CreateRecord(peer, "Crate", 0))
    equal("no session is running", Session.GetErrorText(peer))
    support.configure(peer, {PrivateKey = NetcodeBytes.FromHex("abcd\n")})
    assert(not Session.StartHost(peer, "127.0.0.1:0"))
    logged("PrivateKey must have 32 bytes, not 2")

    peer = support.peer()
    Session.SetSchemaFile(peer, "@products@/lost.netcode")
    assert(not Session.StartStandalone(peer))
    logged("lost.netcode")
    Session.SetSchemaFile(peer, "@products@/Game.lua")
    assert(not Session.StartStandalone(peer))
    equal(NetcodeErrorCode_InvalidSchema, Session.GetErrorCode(peer))
    logged("Game.lua")
end

function tests.a_prefab_keeps_the_settings_but_no_key()
    local peer = support.peer({MaxClients = 3, ProtocolId = "0xffffffffffffffff", PrivateKey = NetcodeBytes.FromHex(("a7"):rep(32))})
    local config = Session.GetConfig(support.keep(Host.CloneSession(peer)))
    equal("3 0xffffffffffffffff 0", ("%d %s %d"):format(config.MaxClients, config.ProtocolId, config.PrivateKey:GetSize()))
end

function tests.a_handler_may_stop_restart_or_destroy_its_session()
    local reactions = {
        Session.Stop,
        Session.StartStandalone,
        Host.Destroy,
    }
    for _, notification in ipairs({"OnClientReady", "OnBeforeTicks", "OnSessionTick", "OnRecordCreated"}) do
        for _, react in ipairs(reactions) do
            local host, stops = support.host(), 0
            Session.CreateRecord(host, "Crate", 0)
            support.listen(NetcodeSessionNotificationBus, host, {
                [notification] = function() if stops == 0 then react(host) end end,
                OnStopped = function() stops = stops + 1 end,
            })
            frames(5)
            equal(1, stops)
        end
    end
end

function tests.messages_requests_and_bytes_arrive_and_can_be_kept()
    local host = support.host()
    local client = support.join(host)
    local heard, answers = support.collect(client, "OnMessage"), support.collect(client, "OnResponse")
    local raw = support.collect(host, "OnBytes")
    support.listen(NetcodeSessionNotificationBus, host, {OnMessage = function(_, event)
        local response = Session.NewResponse(host, event.MessageType)
        response:SetNumber("double", 2 * event.Fields:GetNumber("number"))
        Session.Respond(host, event.RequestId, response)
    end})
    for _, text in ipairs({"hello", "again"}) do
        local say = Session.NewMessage(host, "Say")
        assert(say:SetText("text", text) and Session.Send(host, Session.GetAllBut(host, 0), say))
    end
    local ask = Session.NewMessage(client, "Ask")
    ask:SetNumber("number", 21)
    -- Two requests' ids differ only in bits that a number would lose.
    Session.SendRequest(client, NetcodeTo_Server, ask, NetcodeSendOptions())
    local request = Session.SendRequest(client, NetcodeTo_Server, ask, NetcodeSendOptions())
    assert(Session.SendBytes(client, NetcodeTo_Server, "chat", NetcodeBytes.FromHex("00ff00")))
    frames(20)
    collectgarbage()
    equal("Say hello again", heard[1].MessageType .. " " .. heard[1].Fields:GetText("text") .. " " .. heard[2].Fields:GetText("text"))
    assert(#answers == 2 and answers[2].RequestId == request and answers[2].Fields:GetNumber("double") == 42)
    assert(raw[1].Data:ToBase64() == "AP8A" and raw[1].Channel == Session.FindChannel(host, "chat"))

    assert(not Session.Send(host, 1, Session.NewInput(host)))
    logged("not those of this schema's message")
    assert(not Session.NewResponse(host, "Say"):IsValid())
    logged("no response for Say")
end

function tests.a_stream_carries_a_save_into_a_file()
    local host = support.host()
    local client, id = support.join(host), Session.CreateRecord(host, "Crate", NetcodeOwner_Server)
    Session.GetFields(host, id):SetNumber("health", 33)
    frames(2)
    local save, endings = Session.Save(host), support.collect(client, "OnStreamEnded")
    local stream = Session.OpenStream(host, 1, "world", save:GetSize())
    support.listen(NetcodeSessionNotificationBus, client, {OnStreamOffered = function(_, event)
        Session.AcceptStreamFile(client, event.StreamId, "@user@/world.save", false)
    end})
    wait(function()
        if save:GetSize() > 0 then save = save:Slice(Session.WriteStream(host, stream, save), save:GetSize()) end
        return endings[1]
    end)
    equal(NetcodeStreamResult_Complete, endings[1].Result)
    assert(Session.StartStandalone(client) and Session.Load(client, NetcodeBytes.FromFile("@user@/world.save")))
    equal(33, Session.GetFields(client, Session.GetRecords(client, "Crate")[1]):GetNumber("health"))
end

function tests.the_games_own_transport_carries_a_connection()
    local host, client = support.peer({HostTransport = true, HostHandle = "76561198000000001"}), support.peer({HostTransport = true})
    local function carry(from, handle, to)
        support.listen(NetcodeSessionNotificationBus, from, {OnDatagram = function(_, _, datagram) Session.Feed(to, handle, datagram) end})
    end
    carry(host, "76561198000000001", client)
    carry(client, "76561198000000002", host)
    assert(Session.StartHost(host, "") and Session.StartClient(client, Session.Invite(host, "7", "", NetcodeBytes())))
    wait(function() return Session.GetClientIndex(client) == 1 end)
    equal("76561198000000002", Session.GetClient(host, 1).HostHandle)

    -- While no frames run, another thread has the session send keep-alives, which this transport then finds waiting.
    local sent = support.collect(client, "OnDatagram")
    Host.Sleep(2)
    frames(1)
    assert(#sent > 2)
end

function tests.a_successor_takes_over_and_keeps_its_entities()
    local host = support.host()
    local heir, follower = support.join(host, "7"), support.join(host, "8")
    local id = Session.CreateRecord(host, "Raft", NetcodeOwner_Server)
    local onHeir, onFollower, changes = support.entity(heir, id), support.entity(follower, id), support.collect(follower, "OnHostChanged")
    assert(Session.AddSuccessor(host, 1, ""))
    wait(function() return Session.GetSuccessor(host, 1) == NetcodeSuccessorStatus_Ready end)
    support.listen(NetcodeSessionNotificationBus, host, {OnShutDown = function() Session.Stop(host) end})
    Session.Shutdown(host, 0, "", 2)
    wait(function() return changes[1] and not Session.IsRunning(host) end)
    assert(Session.IsServer(heir) and changes[1].Reason == NetcodeReason_HostChanged)

    NetcodeRecordRequestBus.Event.GetFields(onHeir):SetVector("position", Vector3(4, 5, 6))
    frames(60)
    support.near(Vector3(4, 5, 6), support.place(onHeir))
    support.near(Vector3(4, 5, 6), support.place(onFollower))
end

function tests.a_recording_and_a_clip_play_beside_the_live_game()
    local host = support.host({ClipHistory = 5})
    support.join(host)
    assert(Session.StartRecording(host, "@user@/match.replay"))
    local id = Session.CreateRecord(host, "Raft", NetcodeOwner_Server)
    for x = 1, 120 do
        Session.GetFields(host, id):SetVector("position", Vector3(math.min(x, 60), 0, 0))
        frames(1)
    end
    assert(Session.StopRecording(host))
    local replay, killCam = support.peer(), support.peer()
    assert(Session.StartPlaybackFile(replay, "@user@/match.replay") and Session.StartPlayback(killCam, Session.GetClip(host, 1, 1, 2, 0)))
    Session.GetFields(host, id):SetVector("position", Vector3(-1, 0, 0))
    assert(Session.SetPlaybackSpeed(replay, 0) and Session.SeekPlayback(replay, 0.5))
    local endings = support.collect(killCam, "OnPlaybackEnded")
    wait(function() return endings[1] end)
    assert(math.abs(support.place(support.entity(replay, id)).x - 30) < 3 and Session.GetPlaybackStatus(replay).Speed == 0)
    support.near(Vector3(60, 0, 0), support.place(support.entity(killCam, id)))
    support.near(Vector3(-1, 0, 0), support.place(support.entity(host, id)))
end
