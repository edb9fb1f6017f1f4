local support, tests = ...
local Session, Record = NetcodeSessionRequestBus.Event, NetcodeRecordRequestBus.Event
local equal, frames, near, place, wait = support.equal, support.frames, support.near, support.place, support.wait

local SERVERS_ENTITY = 1

-- Returns a list that gains a line for each prefab that comes or goes.
local function spawns(peer)
    local story = {}
    support.listen(NetcodeSpawnerNotificationBus, peer, {
        OnSpawned = function(_, _, entity) story[#story + 1] = ("spawned at %.0f"):format(place(entity).x) end,
        OnDespawned = function() story[#story + 1] = "despawned" end,
    })
    return story
end

function tests.a_prefab_lasts_as_long_as_its_record_is_drawn()
    local host = support.host()
    local client = support.join(host)
    local story, id = spawns(client), Session.CreateRecord(host, "Crate", NetcodeOwner_Server)
    Session.GetFields(host, id):SetVector("position", Vector3(3, 0, 0))
    support.listen(NetcodeRecordNotificationBus, support.entity(client, id), {OnRecordEvent = function(_, event)
        local isLast = event.Type == NetcodeSessionEventType_RecordDestroyed
        story[#story + 1] = isLast and ("destroyed with %d"):format(event.Fields:GetNumber("health")) or event.Data:ToText()
    end})
    Session.GetFields(host, id):SetNumber("health", 40)
    frames(20)
    Session.DestroyRecord(host, id)
    frames(30)
    equal("spawned at 3, health, destroyed with 40, despawned", table.concat(story, ", "))
    equal(2, Host.CountEntities())
end

function tests.a_record_that_goes_before_its_prefab_is_spawned_leaves_nothing()
    local host = support.host()
    Session.CreateRecord(host, "Crate", NetcodeOwner_Server)
    Session.CreateRecord(host, "Crate", NetcodeOwner_Server)
    support.listen(NetcodeSpawnerNotificationBus, host, {OnSpawned = function() Session.Stop(host) end})
    frames(20)
    assert(not Session.IsRunning(host))
    equal(1, Host.CountEntities())
end

function tests.a_predicted_record_keeps_its_entity_once_it_is_confirmed()
    local host = support.host()
    local client = support.join(host)
    local conditions = NetcodeConditions()
    conditions.Latency = 0.05
    Session.SetConditions(client, conditions)
    for _, peer in ipairs({host, client}) do
        support.listen(NetcodeSessionNotificationBus, peer, {OnSessionTick = function()
            if Session.GetInput(peer, 1):GetBool("fire") then Session.CreateRecord(peer, "Shot", 1) end
        end})
    end
    frames(180)
    local story, input = spawns(client), Session.NewInput(client)
    input:SetBool("fire", true)
    Session.SetInput(client, input)
    Session.SetInput(client, Session.NewInput(client))
    wait(function() return story[1] end)
    local provisional = Session.GetRecords(client, "Shot")[1]
    local entity = support.entity(client, provisional)
    frames(60)
    local id = Session.GetRecords(host, "Shot")[1]
    assert(id ~= provisional and Record.GetRecordId(entity) == id and support.entity(client, id) == entity)
    equal(1, #story)
end

function tests.a_predicted_command_attaches_a_crate_which_then_rides_its_raft()
    local host = support.host()
    local client = support.join(host)
    local raft, crate = Session.CreateRecord(host, "Raft", NetcodeOwner_Server), Session.CreateRecord(host, "Crate", 1)
    Session.GetFields(host, crate):SetVector("position", Vector3(2, 0, 0))
    local order = {}
    for name, peer in pairs({host = host, client = client}) do
        local cargo, vessel = support.entity(peer, crate), support.entity(peer, raft)
        support.listen(NetcodeSessionNotificationBus, peer, {OnMessage = function(_, event)
            order[#order + 1] = event.Fields:GetNumber("raft") == raft and Record.AttachTo(cargo, vessel) and name
        end})
    end
    frames(60)
    local board = Session.NewMessage(client, "Board")
    assert(board:SetNumber("raft", raft) and Session.Send(client, NetcodeTo_Server, board))
    frames(30)
    equal("client host", table.concat(order, " "))

    Session.GetFields(host, raft):SetVector("position", Vector3(10, 0, 1))
    Session.GetFields(host, raft):SetRotation("rotation", Quaternion.CreateRotationZ(math.pi / 2))
    frames(60)
    near(Vector3(10, 2, 1), place(support.entity(client, crate)))
    near(Vector3(0, 1, 0), TransformBus.Event.GetWorldTM(support.entity(client, raft)):GetBasisX())
    assert(Record.Detach(support.entity(host, crate)))
    near(Vector3(10, 2, 1), Session.GetFields(host, crate):GetVector("position"))
    assert(not Record.AttachTo(support.entity(host, crate), support.entity(client, raft)))
    support.logged("the same session")
end

function tests.the_servers_entity_can_move_its_record()
    local host = support.host({}, SERVERS_ENTITY)
    local client = support.join(host, "7", {}, SERVERS_ENTITY)
    local raft, crate = Session.CreateRecord(host, "Raft", NetcodeOwner_Server), Session.CreateRecord(host, "Crate", NetcodeOwner_Server)
    Session.GetFields(host, raft):SetVector("position", Vector3(10, 0, 0))
    Session.SetRecordParent(host, crate, raft)
    local ours, theirs = support.entity(host, crate), support.entity(client, crate)
    TransformBus.Event.SetWorldTranslation(ours, Vector3(11, 2, 3))
    TransformBus.Event.SetLocalUniformScale(theirs, 2)
    frames(60)
    near(Vector3(1, 2, 3), Session.GetFields(client, crate):GetVector("position"))
    near(Vector3(11, 2, 3), place(theirs))
    equal(2, TransformBus.Event.GetLocalUniformScale(theirs))

    -- While the entity is left alone, it follows its row.
    TransformBus.Event.SetWorldTranslation(support.entity(host, raft), Vector3(20, 0, 0))
    frames(60)
    near(Vector3(21, 2, 3), place(ours))
    near(Vector3(21, 2, 3), place(theirs))
end

function tests.an_entity_of_the_level_finds_its_placed_record()
    local host = support.host()
    local client = support.join(host)
    local chest, story = support.keep(Host.NewKeyed(client, "0xfffffffffffffff1")), {}
    TransformBus.Event.SetWorldTranslation(chest, Vector3(0, 0, 7))
    support.listen(NetcodeRecordNotificationBus, chest, {
        OnBound = function() story[#story + 1] = "bound" end,
        OnUnbound = function() story[#story + 1] = "unbound" end,
    })
    for _, peer in ipairs({client, host}) do
        Session.AddPlacedRecord(peer, "Chest", "0xfffffffffffffff1"):SetVector("position", Vector3(1, 2, 0))
        Session.AddPlacedRecord(peer, "Chest", "2")
        assert(Session.PlaceRecords(peer))
    end
    local id = Session.FindRecord(host, "18446744073709551601")
    Session.GetFields(host, id):SetBool("open", true)
    frames(30)
    assert(Record.GetFields(chest):GetBool("open") and #Session.GetRecords(client, "Chest") == 2)
    near(Vector3(1, 2, 7), place(chest))
    Session.DestroyRecord(host, id)
    frames(30)
    equal("bound unbound", table.concat(story, " "))
end

function tests.a_spawner_names_its_mistakes_once()
    local peer = support.keep(Host.NewSession("Ghost Crate Crate", 0))
    Session.SetSchemaFile(peer, "@user@/game.yaml")
    Session.StartStandalone(peer)
    support.entity(peer, Session.CreateRecord(peer, "Crate", 0))
    frames(5)
    equal('the schema has no record type "Ghost"\nthe spawner lists Crate twice\n', Host.TakeLog())
    equal(3, Host.CountEntities())
end
