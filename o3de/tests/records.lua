local support, tests = ...
local Session = NetcodeSessionRequestBus.Event
local equal, frames, logged, near = support.equal, support.frames, support.logged, support.near

function tests.every_kind_of_field_arrives()
    local host = support.host()
    local client, id = support.join(host), Session.CreateRecord(host, "Chest", NetcodeOwner_Server)
    local ours, theirs = Session.GetFields(host, id), Session.GetFields(client, id)
    assert(ours:SetBool("open", true) and ours:SetText("team", "blue") and ours:SetText("serial", "-9007199254740993"))
    assert(ours:SetText("label", "éé") and ours:SetBytes("seal", NetcodeBytes.FromBase64("AAE=")))
    assert(ours:SetVector("position", Vector3(1, 2, 3)) and ours:SetRotation("heading", Quaternion.CreateRotationZ(1)))
    assert(not theirs:IsValid())
    frames(20)
    assert(theirs:GetBool("open") and theirs:GetNumber("team") == 1 and math.abs(theirs:GetNumber("heading") - 1) < 0.001)
    equal("blue -9007199254740993 éé", theirs:GetText("team") .. " " .. theirs:GetText("serial") .. " " .. theirs:GetText("label"))
    equal("AAE=", theirs:GetBytes("seal"):ToBase64())
    near(Vector3(1, 2, 0), theirs:GetVector("position"))
    equal("Chest", Session.GetRecordType(client, id))
end

function tests.a_wrong_or_stale_field_changes_nothing()
    local host = support.host()
    local id = Session.CreateRecord(host, "Chest", NetcodeOwner_Server)
    local chest = Session.GetFields(host, id)
    chest:SetText("label", "abcde")
    frames(10)
    local function refused(isSet, cause)
        assert(not isSet, cause)
        logged(cause)
    end
    refused(chest:SetBool("shut", true), '"shut" of Chest is not in the schema')
    refused(chest:SetVector("open", Vector3(1, 1, 1)), "is not a vector")
    refused(chest:SetText("label", "ééé"), "too short for the text")
    refused(chest:SetText("team", "green"), "has no such value")
    refused(chest:SetNumber("team", 2), "needs a whole number")
    refused(chest:SetNumber("serial", 0.5), "needs a whole number")
    refused(chest:SetNumber("serial", 0 / 0), "needs a whole number")
    refused(chest:SetText("serial", "12x"), "needs an int64")
    refused(chest:SetBytes("seal", NetcodeBytes.FromText("four")), "too short for the bytes")
    refused(Session.GetDrawnFields(host, id):SetBool("open", true), "read-only")
    refused(Session.CreateRecord(host, "Chess", 0) ~= 0, 'no record type "Chess"')
    refused(NetcodeBytes.FromHex("abc"):GetSize() > 0, "hexadecimal")
    equal("abcde red", chest:GetText("label") .. " " .. chest:GetText("team"))

    Session.StartStandalone(host)
    Session.CreateRecord(host, "Chest", NetcodeOwner_Server)
    assert(not chest:IsValid() and not chest:SetBool("open", true) and not NetcodeFields():SetBool("open", true))
end

function tests.a_row_is_encoded_whole_or_as_a_delta()
    local host = support.host()
    local old, new, read = Session.NewRow(host, "Chest"), Session.NewRow(host, "Chest"), Session.NewRow(host, "Chest")
    for _, row in ipairs({old, new}) do row:SetText("label", "chest") end
    new:SetBool("open", true)
    local whole, delta = Session.Encode(host, old, NetcodeFields()), Session.Encode(host, new, old)
    assert(delta:GetSize() < whole:GetSize())
    equal(whole:GetSize(), Session.Decode(host, read, NetcodeFields(), whole))
    equal(delta:GetSize(), Session.Decode(host, read, read, delta))
    assert(read:GetBool("open") and read:GetText("label") == "chest")
    equal(0, Session.Encode(host, new, Session.NewRow(host, "Crate")):GetSize())
    logged("of another type")
end

function tests.a_ray_and_a_rewind_find_a_record()
    local host = support.host()
    local id = Session.CreateRecord(host, "Crate", NetcodeOwner_Server)
    Session.GetFields(host, id):SetVector("position", Vector3(5, 0, 0))
    frames(30)
    local hits, rewound
    support.listen(NetcodeSessionNotificationBus, host, {OnSessionTick = function()
        hits, rewound = Session.Raycast(host, 0, "", Vector3(0, 0, 0), Vector3(1, 0, 0), 10), Session.RewindRecord(host, 0, id)
    end})
    frames(3)
    assert(#hits == 1 and hits[1].RecordId == id)
    near(Vector3(4, 0, 0), hits[1].Point)
    near(Vector3(5, 0, 0), rewound:GetVector("position"))
end

function tests.a_rollback_names_its_records_and_restores_engine_state()
    local host = support.host()
    local client, id = support.join(host), Session.CreateRecord(host, "Crate", 1)
    local rollbacks = {}
    support.listen(NetcodeSessionNotificationBus, client, {
        OnSessionTick = function(_, tick) Session.SaveEngineState(client, NetcodeBytes.FromText(tostring(tick.Number))) end,
        OnRolledBack = function(_, tick)
            local isRestored = Session.LoadEngineState(client, tick.RolledBackTo):ToText() == tostring(tick.RolledBackTo)
            rollbacks[#rollbacks + 1] = isRestored and Session.GetCorrectedRecords(client)[1]
        end,
    })
    frames(60)
    rollbacks = {}
    Session.GetFields(host, id):SetVector("position", Vector3(9, 0, 0))
    frames(30)
    equal(id, rollbacks[1])
end
