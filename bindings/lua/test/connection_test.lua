local netcode = require("netcode")
local support = require("test.support")

local same, fails = support.same, support.fails
local KEY = netcode.random_bytes(32)

-- Returns a server, a client that has a token sealed under a key, and a function that runs a second.
local function pair(key)
    local network, time = assert(netcode.simulator()), 0
    assert(network:set_conditions({latency = 0.05}))
    local server = assert(netcode.server({
        address = "127.0.0.1:4000", protocol_id = 7, private_key = KEY, network_simulator = network,
    }, 0))
    assert(server:start(2))
    local client = assert(netcode.client({address = "127.0.0.1:5000", network_simulator = network}, 0))
    assert(client:connect(assert(netcode.generate_connect_token({
        public_addresses = {"127.0.0.1:4000"}, client_id = 11, protocol_id = 7, private_key = key, user_data = "hi",
    }))))
    return server, client, function()
        local events = {}
        for _ = 1, 10 do
            time = time + 0.1
            client:update(time)
            for _, event in ipairs(server:update(time)) do table.insert(events, event) end
        end
        return events
    end
end

return {
    ["a client connects, is echoed and leaves"] = function()
        local server, client, run = pair(KEY)
        same(run(), {{type = "connected", client_index = 0, client_id = 11}})
        same({client:state(), client:index(), client:server_address()}, {"connected", 0, "127.0.0.1:4000"})
        same({server:client_address(0), server:client_user_data(0):sub(1, 3)}, {"127.0.0.1:5000", "hi\0"})
        same({server:client_address(1), server:client_user_data(1), server:client_id(9)}, {})
        assert(client:send_packet(("\0"):rep(1200)))
        run()
        for index in server:clients() do
            for packet in server:packets(index) do assert(server:send_packet(index, packet)) end
        end
        run()
        same(client:packets()(), ("\0"):rep(1200))
        client:close()
        same(run(), {{type = "disconnected", client_index = 0, client_id = 11, reason = "client_disconnect"}})
    end,

    ["a token needs a key that the server has"] = function()
        local key = netcode.random_bytes(32)
        local server, client, run = pair(key)
        same(run(), {})
        assert(server:refusals("wrong_key") > 0)
        assert(server:add_key(1, key))
        same(#run(), 1)
        server:stop()
        same({run()[1].reason, client:state()}, {"server_disconnect", "disconnected"})
    end,

    ["a slot tells how its client joined"] = function()
        local key = netcode.random_bytes(32)
        assert(netcode.set_token_version(102))
        local server, client, run = pair(key)
        assert(netcode.set_token_version(103) and server:add_key(5, key))
        run()
        same({server:client_count(), server:client_key_id(0), server:client_version(0)}, {1, 5, 102})
        local sequences = {client:next_packet_sequence(), server:next_packet_sequence(0)}
        assert(client:send_packet("up") and server:send_packet(0, "down"))
        run()
        same({select(2, server:packets(0)()), (select(2, client:packets()()))}, sequences)
    end,

    ["a datagram that the script received is handled as the socket's are"] = function()
        local server, client = pair(KEY)
        local function refused(peer)
            local count = 0
            for constant in pairs(netcode.constants) do
                local reason = constant:match("^NETCODE_REFUSED_(.+)")
                if reason then count = count + peer:refusals(reason:lower()) end
            end
            return count
        end
        assert(server:process_packet("127.0.0.1:5000", "noise") and client:process_packet("127.0.0.1:4000", "noise"))
        same({refused(server), refused(client)}, {1, 1})
        fails("invalid_argument", server:process_packet("nowhere", "noise"))
    end,

    ["a loopback client plays beside a remote one"] = function()
        local server, remote, run = pair(KEY)
        local host = assert(netcode.client({address = "127.0.0.1:0"}, 0))
        assert(server:connect_loopback(host, 0, 9, "me"))
        same(run(), {
            {type = "connected", client_index = 0, client_id = 9},
            {type = "connected", client_index = 1, client_id = 11},
        })
        same({host:index(), host:is_loopback(), server:is_loopback(0), server:is_loopback(1)}, {0, true, true, false})
        for sequence = 0, 999 do -- enough for LuaJIT to compile the loop
            assert(host:send_packet("up") and server:send_packet(0, "down"))
            same({{server:packets(0)()}, {host:packets()()}}, {{"up", sequence}, {"down", sequence}})
        end
        fails("invalid_argument", server:connect_loopback(remote, 0, 8))
        fails("invalid_argument", server:connect_loopback(assert(netcode.client({address = "127.0.0.1:0"})), 1, 8))
        server:disconnect_all_clients()
        same({server:client_count(), host:state()}, {1, "connected"})
    end,

    ["either end of a loopback connection ends both"] = function()
        for _, finish in ipairs({
            function(_, host) host:disconnect() end,
            function(_, host) host:close() end,
            function(server) server:disconnect_client(1) end,
            function(server) server:stop() end,
            function(server) server:close() end,
        }) do
            local server, host = pair(KEY), assert(netcode.client({address = "127.0.0.1:0"}, 0))
            assert(server:connect_loopback(host, 1, 9))
            finish(server, host)
            if host.handle then same(host:state(), "disconnected") end
            if server.handle then same({server:client_count(), server:update(0)[2].type}, {0, "disconnected"}) end
        end
    end,

    ["misuse fails"] = function()
        local server, client = pair(KEY)
        fails("invalid_argument", client:send_packet(""))
        fails("invalid_argument", server:send_packet(0, ("x"):rep(1201)))
        fails("invalid_argument", server:start(257))
        fails("invalid_argument", netcode.client({address = "nowhere"}))
        fails("invalid_token", client:connect("short"))
    end,
}
