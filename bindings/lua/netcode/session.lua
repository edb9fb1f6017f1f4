-- The level of netcode_session.h: a session's life, its frame and its connections.

local ffi = require("ffi")
local events = require("netcode.events")
local library = require("netcode.library")

local C, K, check, wide = library.C, library.constants, library.check, library.wide
local reasons, refusals = library.codes("REASON"), library.codes("REFUSED")
local modes, successors = library.codes("SESSION"), library.codes("SUCCESSOR")

local Session, adopt = library.class(C.netcode_session_destroy)
for _, part in ipairs({
    "netcode.records", "netcode.transforms", "netcode.prediction", "netcode.messages", "netcode.saves",
    "netcode.replays", "netcode.ice",
}) do
    for name, method in pairs(require(part)) do Session[name] = method end
end

local session = {}

local converters = library.config_converters({
    mode = modes.code,
    congestion = library.codes("CONGESTION").code,
    multipath = library.codes("MULTIPATH").code,
})

-- The result points into the table's strings.
local function raw_config(config)
    local raw = ffi.new("struct netcode_session_config_t")
    C.netcode_session_config_init(raw, ffi.sizeof(raw))
    return library.fill(raw, config, converters)
end

-- Starts a session. The config has fields of netcode_session_config_t, with names for mode, congestion and multipath.
function session.new(schema, config, time)
    local handle = C.netcode_session_create(schema.handle, raw_config(config), time or C.netcode_time())
    return adopt(handle, {schema = schema})
end

-- Returns a list of what is unsafe about a config in a game that has shipped.
function session.hazards(config)
    local text, lines = ffi.new("char[4096]"), {}
    local count = C.netcode_session_config_hazards(raw_config(config), text, ffi.sizeof(text))
    if count < 0 then return library.failure() end
    for line in ffi.string(text):gmatch("[^\n]+") do table.insert(lines, line) end
    return lines
end

-- Returns the fields of netcode_memory_t.
function session.memory(schema, config)
    local memory = ffi.new("struct netcode_memory_t")
    if C.netcode_session_config_memory(schema.handle, raw_config(config), memory) == K.NETCODE_ERROR then
        return library.failure()
    end
    return library.numbers(memory, "fixed connection queues held_record changing_record")
end

-- Returns the name of the mode, or nil once the session is closed. Do not keep the answer: a client that takes over as
-- the host becomes a "listen_server".
function Session:mode()
    local mode = C.netcode_session_mode(self.handle)
    return mode >= 0 and modes.name(mode) or nil
end

-- Returns whether this peer runs the world now.
function Session:is_server()
    local mode = self:mode()
    return mode ~= nil and mode ~= "client" and mode ~= "playback"
end

-- The frame is these four, in order.

function Session:receive(time) C.netcode_session_receive(self.handle, time or C.netcode_time()) end

local event, tick = ffi.new("struct netcode_event_t"), ffi.new("struct netcode_tick_t")

local function next_event(self)
    if C.netcode_session_poll(self.handle, event) == 0 then return nil end
    return events.convert(event, self.schema)
end

-- for event in session:events(). A command comes as its tick begins, so do this inside the loop over ticks too.
function Session:events() return next_event, self end

local function next_tick(self)
    if C.netcode_session_tick(self.handle, tick) == 0 then return nil end
    return {
        number = wide(tick.number), seconds = tick.seconds, skipped = wide(tick.skipped), replay = tick.replay ~= 0,
        rolled_back_to = tick.rolled_back_to ~= 0 and wide(tick.rolled_back_to) or nil, corrected = tick.corrected,
    }
end

-- for tick in session:ticks(), to the end
function Session:ticks() return next_tick, self end

function Session:send() C.netcode_session_send(self.handle) end

-- Levels.

function Session:change_level(name) return check(C.netcode_session_change_level(self.handle, name)) end
function Session:level() return wide(C.netcode_session_level(self.handle)) end
function Session:ready(level) return check(C.netcode_session_ready(self.handle, level)) end
function Session:keep_alive() return check(C.netcode_session_keep_alive(self.handle)) end

-- Joining and leaving.

function Session:connect(token)
    local bytes = K.NETCODE_CONNECT_TOKEN_BYTES
    if #token ~= bytes then return nil, ("a connect token has %d bytes"):format(bytes), "invalid_token" end
    return check(C.netcode_session_connect(self.handle, token))
end

local function random_id()
    local id = ffi.new("uint64_t[1]")
    C.netcode_random_bytes(ffi.cast("uint8_t *", id), ffi.sizeof(id))
    return id[0]
end

-- With no client id, it takes a random one. Those of math.random repeat, if two games start in the same second.
function Session:connect_insecure(address, client_id)
    return check(C.netcode_session_connect_insecure(self.handle, address, client_id or random_id()))
end

-- Returns a token for this server. The address and the user data may be left out.
function Session:invite(client_id, address, user_data)
    local token = ffi.new("uint8_t[?]", K.NETCODE_CONNECT_TOKEN_BYTES)
    local status = C.netcode_session_invite(self.handle, client_id, address, library.user_data(user_data), token)
    if status == K.NETCODE_ERROR then return library.failure() end
    return ffi.string(token, K.NETCODE_CONNECT_TOKEN_BYTES)
end

function Session:disconnect() return check(C.netcode_session_disconnect(self.handle)) end

-- Reliable messages get two seconds to arrive, unless another time is given.
function Session:shutdown(code, text, seconds)
    return check(C.netcode_session_shutdown(self.handle, code or 0, text, seconds or 2))
end

function Session:admit(request_id) return check(C.netcode_session_admit(self.handle, request_id)) end

function Session:reject(request_id, code, text)
    return check(C.netcode_session_reject(self.handle, request_id, code or 0, text))
end

function Session:kick(index, code, text) return check(C.netcode_session_kick(self.handle, index, code or 0, text)) end
function Session:end_grace(client_id) return check(C.netcode_session_end_grace(self.handle, client_id)) end
function Session:add_key(key_id, key) return check(C.netcode_session_add_key(self.handle, key_id, library.key(key))) end
function Session:remove_key(key_id) return check(C.netcode_session_remove_key(self.handle, key_id)) end
function Session:port() return C.netcode_session_port(self.handle) end
function Session:max_clients() return C.netcode_session_max_clients(self.handle) end

-- Returns the slot of this peer's own player, or nil.
function Session:client_index()
    local index = C.netcode_session_client_index(self.handle)
    return index >= 0 and index or nil
end

-- Returns the fields of netcode_client_info_t, or nil.
function Session:client(index)
    local info = C.netcode_session_client(self.handle, index)
    return info ~= nil and events.client_info(info) or nil
end

-- Host migration.

-- Lets a remote player take over as the host. With no address, the other players look for it where this host sees it.
function Session:add_successor(index, address)
    return check(C.netcode_session_add_successor(self.handle, index, address))
end

function Session:remove_successor(index) return check(C.netcode_session_remove_successor(self.handle, index)) end

-- Returns "none", "copying" or "ready".
function Session:successor(index)
    local status = C.netcode_session_successor(self.handle, index)
    if status < 0 then return library.failure() end
    return successors.name(status)
end

-- Transports.

function Session:feed(from, datagram) return check(C.netcode_session_feed(self.handle, from, datagram, #datagram)) end

local to, buffer = ffi.new("uint64_t[1]"), ffi.new("uint8_t[?]", K.NETCODE_MAX_DATAGRAM_BYTES)

local function next_datagram(self)
    local bytes = C.netcode_session_drain(self.handle, to, buffer)
    if bytes == 0 then return nil end
    return wide(to[0]), ffi.string(buffer, bytes)
end

-- for to, datagram in session:drain()
function Session:drain() return next_datagram, self end

-- Takes the fields of netcode_conditions_t, or nil for no faults.
function Session:set_conditions(conditions)
    local sized = library.sized("struct netcode_conditions_t", conditions)
    return check(C.netcode_session_set_conditions(self.handle, sized))
end

-- Statistics, with the fields of the C structs. A client needs no index.

function Session:stats()
    local stats = C.netcode_session_stats(self.handle)
    return library.numbers(stats, "clamped not_a_number corrections replayed_ticks hash_checks desyncs")
end

function Session:connection_stats(index)
    return library.numbers(C.netcode_session_connection_stats(self.handle, index or K.NETCODE_TO_SERVER), [[
        rtt jitter loss packets_sent packets_received packets_lost bytes_sent bytes_received bytes_per_second
        queued_bytes missed_inputs migrations extensions max_payload path standby_bytes_per_second standby_rtt
        standby_loss]])
end

function Session:channel_stats(index, channel)
    local stats = C.netcode_channel_stats(self.handle, index or K.NETCODE_TO_SERVER, self.schema:channel(channel))
    return library.numbers(stats, [[
        queued_bytes messages_sent bytes_sent messages_received bytes_received messages_dropped]])
end

function Session:refusals(reason) return wide(C.netcode_session_refusals(self.handle, refusals.code(reason))) end
function Session:endings(reason) return wide(C.netcode_session_endings(self.handle, reasons.code(reason))) end

return session
