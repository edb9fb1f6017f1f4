-- Joins a client to a server in the same process, as for a player who hosts.
--
-- In C, a loopback packet goes through a callback, which LuaJIT cannot enter from compiled code. Here the sender hands
-- it straight to the receiver. Both ends share one Loopback: it is the client's `loopback`, and is among the server's
-- `loopbacks`, by slot.

local ffi = require("ffi")
local library = require("netcode.library")

local C = library.C

local Loopback = {}
Loopback.__index = Loopback

-- The library refuses a loopback connection unless each config has a callback. This one is never called.
Loopback.UNUSED_CALLBACK = ffi.cast("void *", C.netcode_time)

-- The client must be idle, and the slot free.
function Loopback.connect(server, client, index, client_id, user_data)
    C.netcode_server_connect_loopback_client(server.handle, index, client_id, library.user_data(user_data))
    if C.netcode_server_client_loopback(server.handle, index) == 0 then return library.failure() end
    C.netcode_client_connect_loopback(client.handle, index, server:max_clients())
    if C.netcode_client_loopback(client.handle) == 0 then
        C.netcode_server_disconnect_loopback_client(server.handle, index)
        return library.failure()
    end
    local loopback = {server = server, client = client, index = index, client_sequence = 0, server_sequence = 0}
    client.loopback, server.loopbacks[index] = setmetatable(loopback, Loopback), loopback
    return true
end

function Loopback:disconnect()
    C.netcode_client_disconnect_loopback(self.client.handle)
    C.netcode_server_disconnect_loopback_client(self.server.handle, self.index)
    self.client.loopback, self.server.loopbacks[self.index] = nil, nil
end

function Loopback:send_to_server(packet)
    C.netcode_server_process_loopback_packet(self.server.handle, self.index, packet, #packet, self.client_sequence)
    self.client_sequence = self.client_sequence + 1
end

function Loopback:send_to_client(packet)
    C.netcode_client_process_loopback_packet(self.client.handle, packet, #packet, self.server_sequence)
    self.server_sequence = self.server_sequence + 1
end

return Loopback
