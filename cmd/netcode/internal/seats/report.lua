-- Store.Report. Times are in milliseconds.
-- luacheck: read globals KEYS ARGV redis
local prefix = KEYS[1]
local match, lease, outcome, server = prefix .. "match:" .. ARGV[1], ARGV[2], ARGV[3], ARGV[4]
local trust_for, keep_for = ARGV[5], ARGV[6]

if redis.call("HGET", match, "lease") ~= lease then return 0 end
redis.call("HDEL", match, "leased_until")
if outcome == "running" then
    local time = redis.call("TIME")
    local now = time[1] * 1000 + math.floor(time[2] / 1000)
    redis.call("HSET", match, "server", server, "trusted_until", now + trust_for)
elseif outcome == "ended" then
    redis.call("DEL", match)
elseif outcome == "not allocated" then
    redis.call("RPUSH", prefix .. "spare-labels", redis.call("HGET", match, "label"))
    redis.call("PEXPIRE", prefix .. "spare-labels", keep_for)
    redis.call("DEL", match)
end
return 1
