-- Plays a match, and then compares every field of every record with the server's, from the file that ARENA_WORLD names.

local ffi = require("ffi")
local driver = require("driver")
local fields = require("netcode.fields")
local netcode = require("netcode")

local TYPES = {"Match", "Player", "Rocket", "Coin"}

-- It is arena.h's struct proof, whose largest row is a player's.
local Proof = "struct { uint64_t id; int32_t owner; uint8_t row[$]; }"

-- Returns the server's records by id, as a client should have them. A player is rounded to the schema's precision, and
-- only its team sees its ammunition. The other types travel bit for bit.
local function read_world(session)
    local file = assert(io.open(os.getenv("ARENA_WORLD"), "rb"))
    local bytes, schema = file:read("*a"), session.schema
    file:close()
    local proof_type = ffi.typeof(Proof, schema:struct("record", "Player").bytes)
    local proofs, world = ffi.cast(ffi.typeof("const $ *", proof_type), bytes), {}
    for i = 0, #bytes / ffi.sizeof(proof_type) - 2 do
        local struct = schema:struct("record", netcode.C.netcode_record_type(proofs[i].id))
        local row = fields.decode(struct.shape, proofs[i].row)
        if struct.name == "Player" then
            row = assert(schema:decode("Player", assert(schema:encode("Player", row))))
            if row.team ~= ({"red", "blue"})[session:client_index() % 2 + 1] then row.ammo = 0 end
        end
        world[tonumber(proofs[i].id)] = {owner = proofs[i].owner, row = row}
    end
    return world
end

local function held_world(session)
    local world, count = {}, 0
    for _, type_name in ipairs(TYPES) do
        for id, row, owner in session:records(type_name) do
            world[id], count = {owner = owner, row = netcode.copy(row)}, count + 1
        end
    end
    return world, count
end

-- Describes the first difference between two values, or returns nil.
local function difference(ours, theirs, path)
    if type(ours) ~= "table" or type(theirs) ~= "table" then
        return ours ~= theirs and ("%s is %s, not %s"):format(path, tostring(ours), tostring(theirs)) or nil
    end
    for _, side in ipairs({ours, theirs}) do
        for key in pairs(side) do
            local found = difference(ours[key], theirs[key], path .. "." .. key)
            if found then return found end
        end
    end
end

driver.run(function(session)
    driver.held = {d = true, s = true, [2] = true}
    local function is_over()
        local match = session:singleton("Match")
        return match and match.over
    end
    driver.wait("a rocket", function() return session:drawn_records("Rocket")() or is_over() end)
    assert(driver.picture("arena"):getPixel(400, 300) > 0, "the arena is not drawn")
    driver.wait("the end of the match", is_over)

    local world, deadline = read_world(session), netcode.time() + 10
    driver.wait("the server's world", function()
        local found = difference(held_world(session), world, "world")
        assert(netcode.time() < deadline, found)
        return not found
    end)
    driver.wait("a packet to be lost", function() return session:connection_stats().packets_lost > 0 end)
    local lost = session:connection_stats().packets_lost
    print(("LÖVE: holds the server's %d records exactly, after losing %d packets"):format(
        select(2, held_world(session)), lost))
end)
