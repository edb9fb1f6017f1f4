-- Store.Seat. Times are in milliseconds.
-- luacheck: read globals KEYS ARGV redis cjson
local prefix = KEYS[1]
local player, new_id = prefix .. "player:" .. ARGV[1], ARGV[2]
local match_size, lease_for, keep_for = tonumber(ARGV[3]), ARGV[4], ARGV[5]

local function key_of(id) return prefix .. "match:" .. id end

-- The players of a match, or nil if it is over.
local function players_in(id) return id and tonumber(redis.call("HGET", key_of(id), "players")) end

local id = redis.call("GET", player)
if not players_in(id) then
    id = redis.call("GET", prefix .. "filling")
    if (players_in(id) or match_size) >= match_size then
        id = new_id
        redis.call("HSET", key_of(id), "label", redis.call("RPOP", prefix .. "spare-labels") or id)
    end
    redis.call("SET", prefix .. "filling", id, "PX", keep_for)
    redis.call("HINCRBY", key_of(id), "players", 1)
end
local match = key_of(id)
redis.call("SET", player, id, "PX", keep_for)
redis.call("PEXPIRE", match, keep_for)

local time = redis.call("TIME")
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local label, server, trusted_until, leased_until =
    unpack(redis.call("HMGET", match, "label", "server", "trusted_until", "leased_until"))
local seat = {next = "wait", match = id, label = label, server = server or nil}
if now < tonumber(trusted_until or 0) then
    seat.next = "join"
elseif now >= tonumber(leased_until or 0) then
    seat.next = "ask"
    seat.lease = redis.call("HINCRBY", match, "lease", 1)
    redis.call("HSET", match, "leased_until", now + lease_for)
end
return cjson.encode(seat)
