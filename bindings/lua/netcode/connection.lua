-- The level of netcode.h: connect tokens, and packets that may be lost or reordered. Both are strings.
-- It installs no callbacks, which LuaJIT cannot enter from compiled code.

local ffi = require("ffi")
local library = require("netcode.library")
local Loopback = require("netcode.loopback")

local C, K, check, wide = library.C, library.constants, library.check, library.wide
local states, refusals = library.codes("CLIENT_STATE"), library.codes("REFUSED")
local reasons = library.codes("SERVER_CLIENT_DISCONNECT_REASON")

local connection = {}

-- Mints a token. The options are public_addresses, client_id, protocol_id and private_key, and if need be
-- internal_addresses, expire_seconds (30), timeout_seconds (10) and user_data.
function connection.generate_connect_token(options)
    local public = options.public_addresses
    local internal = options.internal_addresses or public
    if #internal ~= #public then return library.invalid("a token needs as many internal addresses as public ones") end
    local token = ffi.new("uint8_t[?]", K.NETCODE_CONNECT_TOKEN_BYTES)
    local status = C.netcode_generate_connect_token(
        #public, ffi.new("const char *[?]", #public, public), ffi.new("const char *[?]", #public, internal),
        options.expire_seconds or K.NETCODE_DEFAULT_MAX_CONNECT_TOKEN_LIFETIME, options.timeout_seconds or 10,
        options.client_id, options.protocol_id, library.key(options.private_key),
        library.user_data(options.user_data), token)
    if status == K.NETCODE_ERROR then return library.failure() end
    return ffi.string(token, K.NETCODE_CONNECT_TOKEN_BYTES)
end

-- Takes 102 or 103, for every token that the process mints from now on.
function connection.set_token_version(version) return check(C.netcode_set_token_version(version)) end

local function argument() end -- of the create function, and not a field of its config
local converters = library.config_converters({address = argument, address2 = argument})

local function check_size(packet)
    if #packet >= 1 and #packet <= K.NETCODE_MAX_PACKET_SIZE then return true end
    return library.invalid("a packet has 1 to %d bytes, not %d", K.NETCODE_MAX_PACKET_SIZE, #packet)
end

-- Passes on a datagram that the script has received itself, from an address such as "203.0.113.7:40000".
local function process(object, process_packet, from, datagram)
    local address = ffi.new("struct netcode_address_t")
    if C.netcode_parse_address(from, address) == K.NETCODE_ERROR then
        return library.invalid("%q is not an address", from)
    end
    local copy = ffi.new("uint8_t[?]", #datagram)
    ffi.copy(copy, datagram, #datagram)
    process_packet(object.handle, address, copy, #datagram)
    return true
end

local size, sequence = ffi.new("int[1]"), ffi.new("uint64_t[1]")

local function take(object, free, packet)
    if packet == nil then return nil end
    local bytes = ffi.string(packet, size[0])
    free(object.handle, packet)
    return bytes, wide(sequence[0])
end

local Client, adopt_client = library.class(C.netcode_client_destroy)

-- Takes address ("0.0.0.0:0"), address2 and network_simulator.
function connection.client(config, time)
    config = config or {}
    local raw = ffi.new("struct netcode_client_config_t")
    C.netcode_default_client_config(raw)
    raw.send_loopback_packet_callback = Loopback.UNUSED_CALLBACK
    library.fill(raw, config, converters)
    local address = config.address or "0.0.0.0:0"
    return adopt_client(C.netcode_client_create_dual(address, config.address2, raw, time or C.netcode_time()), {})
end

-- Starts on the servers that a token names. The state shows the outcome.
function Client:connect(token)
    local bytes = K.NETCODE_CONNECT_TOKEN_BYTES
    if #token ~= bytes then return nil, ("a connect token has %d bytes"):format(bytes), "invalid_token" end
    local copy = ffi.new("uint8_t[?]", bytes)
    ffi.copy(copy, token, bytes)
    if self.loopback then self:disconnect() end
    C.netcode_client_connect(self.handle, copy)
    return true
end

function Client:disconnect()
    if self.loopback then return self.loopback.server:disconnect_client(self.loopback.index) end
    C.netcode_client_disconnect(self.handle)
end

local close_client = Client.close

function Client:close()
    if self.loopback then self:disconnect() end
    close_client(self)
end

-- Call it each frame.
function Client:update(time) C.netcode_client_update(self.handle, time or C.netcode_time()) end

-- It does nothing unless the client is connected.
function Client:send_packet(packet)
    local ok, sentence, name = check_size(packet)
    if ok and self.loopback then
        self.loopback:send_to_server(packet)
    elseif ok then
        C.netcode_client_send_packet(self.handle, packet, #packet)
    end
    return ok, sentence, name
end

function Client:next_packet_sequence()
    return self.loopback and self.loopback.client_sequence or wide(C.netcode_client_next_packet_sequence(self.handle))
end

function Client:process_packet(from, bytes) return process(self, C.netcode_client_process_packet, from, bytes) end

-- for packet, sequence in client:packets()
function Client:packets()
    return function()
        return take(self, C.netcode_client_free_packet, C.netcode_client_receive_packet(self.handle, size, sequence))
    end
end

-- Returns a NETCODE_CLIENT_STATE, such as "connected".
function Client:state() return states.name(C.netcode_client_state(self.handle)) end

-- Returns the client's slot while it is connected.
function Client:index() return self:state() == "connected" and C.netcode_client_index(self.handle) or nil end

function Client:is_loopback() return self.loopback ~= nil end
function Client:max_clients() return C.netcode_client_max_clients(self.handle) end
function Client:port() return C.netcode_client_get_port(self.handle) end
function Client:server_address() return library.address(C.netcode_client_server_address(self.handle)) end
function Client:refusals(reason) return wide(C.netcode_client_refusals(self.handle, refusals.code(reason))) end

local Server, adopt_server = library.class(C.netcode_server_destroy)

-- Takes address, protocol_id and private_key, and if need be address2, max_connect_token_lifetime and
-- network_simulator. The server has not started.
function connection.server(config, time)
    local raw = ffi.new("struct netcode_server_config_t")
    C.netcode_default_server_config_v2(raw)
    raw.send_loopback_packet_callback = Loopback.UNUSED_CALLBACK
    library.fill(raw, config, converters)
    local handle = C.netcode_server_create_dual_v2(config.address, config.address2, raw, time or C.netcode_time())
    return adopt_server(handle, {ids = {}, events = {}, loopbacks = {}})
end

-- Queues an event for each slot that has changed hands.
local function compare_slots(server, slots)
    local function note(type, index, id, reason)
        table.insert(server.events, {type = type, client_index = index, client_id = id, reason = reason})
    end
    for index = 0, slots - 1 do
        local was, is = server.ids[index], server:client_id(index)
        if was ~= is then
            local reason = reasons.name(C.netcode_server_client_disconnect_reason(server.handle, index))
            if was then note("disconnected", index, was, reason) end
            if is then note("connected", index, is) end
            server.ids[index] = is
        end
    end
end

-- Call it each frame. It returns a list of the "connected" and "disconnected" events since the last.
function Server:update(time)
    C.netcode_server_update(self.handle, time or C.netcode_time())
    compare_slots(self, self:max_clients())
    local events = self.events
    self.events = {}
    return events
end

-- Connects an idle client of this process to a free slot, with no token. It never times out, and the user data may be
-- left out. When either end disconnects or closes, so does the other.
function Server:connect_loopback(client, index, client_id, user_data)
    if C.netcode_client_state(client.handle) > K.NETCODE_CLIENT_STATE_DISCONNECTED then
        return library.invalid("the client is not idle")
    end
    if index < 0 or index >= self:max_clients() or self:is_connected(index) then
        return library.invalid("the server has no free slot %d", index)
    end
    local ok, sentence, name = Loopback.connect(self, client, index, client_id, user_data)
    compare_slots(self, self:max_clients())
    return ok, sentence, name
end

function Server:disconnect_client(index)
    if self.loopbacks[index] then self.loopbacks[index]:disconnect() end
    C.netcode_server_disconnect_client(self.handle, index)
    compare_slots(self, self:max_clients())
end

-- Loopback clients stay.
function Server:disconnect_all_clients()
    C.netcode_server_disconnect_all_clients(self.handle)
    compare_slots(self, self:max_clients())
end

local function disconnect_loopbacks(server)
    for _, loopback in pairs(server.loopbacks) do loopback:disconnect() end
end

function Server:stop()
    disconnect_loopbacks(self)
    self:disconnect_all_clients()
    C.netcode_server_stop(self.handle)
end

local close_server = Server.close

function Server:close()
    disconnect_loopbacks(self)
    close_server(self)
end

-- Opens 1 to 256 slots. A running server is stopped first.
function Server:start(max_clients)
    if max_clients < 1 or max_clients > K.NETCODE_MAX_CLIENTS then
        return library.invalid("a server has 1 to %d slots, not %d", K.NETCODE_MAX_CLIENTS, max_clients)
    end
    self:stop()
    C.netcode_server_start(self.handle, max_clients)
    return check(C.netcode_server_running(self.handle))
end

-- It does nothing if the slot is free.
function Server:send_packet(index, packet)
    local ok, sentence, name = check_size(packet)
    if ok and self.loopbacks[index] then
        self.loopbacks[index]:send_to_client(packet)
    elseif ok then
        C.netcode_server_send_packet(self.handle, index, packet, #packet)
    end
    return ok, sentence, name
end

function Server:next_packet_sequence(index)
    local loopback = self.loopbacks[index]
    return loopback and loopback.server_sequence or wide(C.netcode_server_next_packet_sequence(self.handle, index))
end

function Server:process_packet(from, bytes) return process(self, C.netcode_server_process_packet, from, bytes) end

-- for packet, sequence in server:packets(index)
function Server:packets(index)
    return function()
        local packet = C.netcode_server_receive_packet(self.handle, index, size, sequence)
        return take(self, C.netcode_server_free_packet, packet)
    end
end

-- for index, client_id in server:clients()
function Server:clients()
    return function(_, last)
        for index = last + 1, self:max_clients() - 1 do
            if self:is_connected(index) then return index, self:client_id(index) end
        end
    end, nil, -1
end

function Server:is_running() return C.netcode_server_running(self.handle) ~= 0 end
function Server:is_connected(index) return C.netcode_server_client_connected(self.handle, index) ~= 0 end
function Server:is_loopback(index) return self.loopbacks[index] ~= nil end
function Server:client_count() return C.netcode_server_num_connected_clients(self.handle) end
function Server:max_clients() return C.netcode_server_max_clients(self.handle) end
function Server:port() return C.netcode_server_get_port(self.handle) end
function Server:refusals(reason) return wide(C.netcode_server_refusals(self.handle, refusals.code(reason))) end

-- These five return nil for a free slot.

function Server:client_id(index)
    return self:is_connected(index) and wide(C.netcode_server_client_id(self.handle, index)) or nil
end

function Server:client_user_data(index)
    if not self:is_connected(index) then return nil end
    return ffi.string(C.netcode_server_client_user_data(self.handle, index), K.NETCODE_USER_DATA_BYTES)
end

function Server:client_key_id(index)
    return self:is_connected(index) and C.netcode_server_client_key_id(self.handle, index) or nil
end

function Server:client_version(index)
    return self:is_connected(index) and C.netcode_server_client_version(self.handle, index) or nil
end

function Server:client_address(index) return library.address(C.netcode_server_client_address(self.handle, index)) end

function Server:add_key(key_id, key) return check(C.netcode_server_add_key(self.handle, key_id, library.key(key))) end
function Server:remove_key(key_id) return check(C.netcode_server_remove_key(self.handle, key_id)) end
function Server:accept_only(version) return check(C.netcode_server_accept_only(self.handle, version)) end
function Server:set_batching(on) C.netcode_server_set_batching(self.handle, on) end
function Server:flush() C.netcode_server_flush(self.handle) end

return connection
