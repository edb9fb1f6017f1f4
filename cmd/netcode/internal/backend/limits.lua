-- A playerLimit. The key holds the time at which the player will have its whole burst again. Times are in milliseconds.
-- luacheck: read globals KEYS ARGV redis
local interval, burst = tonumber(ARGV[1]), tonumber(ARGV[2])
local time = redis.call("TIME")
local now = time[1] * 1000 + math.floor(time[2] / 1000)

local owed = math.max(tonumber(redis.call("GET", KEYS[1]) or 0) - now, 0)
local wait = owed - (burst - 1) * interval
if wait > 0 then return math.ceil(wait) end
redis.call("SET", KEYS[1], now + owed + interval, "PX", math.ceil(owed + interval))
return 0
