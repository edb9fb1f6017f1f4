local netcode = require("netcode")
local support = require("test.support")

local same, fails, raises, polled, pair = support.same, support.fails, support.raises, support.polled, support.pair

return {
    ["a batch is sent in order, up to a message that fails"] = function()
        local server, client, run = support.pair()
        local to = netcode.SERVER
        assert(client:send_batch({{to = to, message = "Wave"}, {to = to, channel = "talk", data = "a\0b"}}))
        local result, _, name, sent = client:send_batch({
            {to = to, channel = "talk", data = "c"},
            {to = to, message = "Wave", options = {key = 9}},
            {to = to, message = "Wave"},
        })
        same({result, name, sent}, {nil, "invalid_argument", 1})
        support.raises("item 1 of the batch needs a message", function() client:send_batch({{to = to}}) end)
        run()
        local heard = {}
        for event in server:events() do table.insert(heard, event.message_type or event.data) end
        same(heard, {"Wave", "a\0b", "c"})
    end,

    ["a failure has a sentence and a name"] = function()
        fails("invalid_schema", netcode.schema("tick_rate: fast"))
        fails("invalid_token", select(2, pair()):connect("short"))
        raises("no member named 'adress'", function() netcode.session(support.schema, {adress = ""}) end)
        raises("32 bytes", function() netcode.session(support.schema, {private_key = "short"}) end)
        raises("is called host", function() netcode.session(support.schema, {mode = "host"}) end)
        local config = {mode = "listen_server", address = "127.0.0.1:0", allow_insecure_joins = true, production = true}
        assert(table.concat(netcode.hazards(config)):find("insecure"))
        assert(netcode.memory(support.schema, {}).fixed > 0)
        fails("unsafe", netcode.session(support.schema, config))
    end,

    ["an observer key is exactly 32 bytes"] = function()
        local key = netcode.random_bytes(32)
        local function start(observer_key)
            local config = {mode = "dedicated_server", address = "127.0.0.1:0", private_key = key}
            config.observer_key = observer_key
            return netcode.session(support.schema, config)
        end
        raises("32 bytes", function() start("secret") end)
        raises("32 bytes", function() start(("ab"):rep(32)) end)
        assert(select(2, start(key)):find("observer"))
        assert(start(netcode.random_bytes(32))):close()
    end,

    ["a shutdown needs no code, text or time"] = function()
        local server, client, run = pair()
        assert(server:send_bytes(0, "talk", "bye"))
        assert(server:shutdown())
        run()
        same(polled(client, "bytes")[1].data, "bye")
        run()
        same(#polled(server, "shut_down"), 1)
    end,

    ["a held joiner is admitted and then kicked"] = function()
        local server, client, run = pair(5)
        local joiner = polled(server, "join_requested")[1]
        same({joiner.client.client_id, joiner.client.user_data:sub(1, 7)}, {support.CLIENT_ID, "ticket\0"})
        same(client:client_index(), nil)
        assert(server:admit(joiner.request_id))
        run()
        same({client:client_index(), server:client(0).address, server:client(1)}, {0, "127.0.0.1:5000"})
        assert(server:kick(0, 42, "cheerio"))
        run()
        same(polled(client, "disconnected"), {
            {type = "disconnected", reason = "kicked", code = 42, text = "cheerio", undelivered = 0, rejoin = false},
        })
        same(server:endings("kicked"), 1)
    end,

    ["messages, bytes and requests cross a poor link"] = function()
        local server, client, run = pair()
        assert(client:set_conditions({latency = 0.05, loss = 0.05}))
        assert(server:send_message(netcode.all_but(0), "Wave"))
        assert(server:send_message(netcode.ALL, "Wave"))
        local request_id = assert(client:send_request(netcode.SERVER, "Add", {terms = {2, 3}}, {timeout = 5}))
        run()
        local waves, asked = polled(client, "message"), polled(server, "message")[1]
        same({#waves, waves[1].message_type, waves[1].client_index}, {1, "Wave", netcode.SERVER})
        same(asked.fields, {terms = {2, 3}})
        assert(server:respond(asked, {sum = 5}))
        assert(client:send_bytes(netcode.SERVER, "talk", "\0\255"))
        run()
        local answer = polled(client, "response")[1]
        same({answer.request_id, answer.fields}, {request_id, {sum = 5}})
        same(polled(server, "bytes")[1].data, "\0\255")
        assert(client:connection_stats().rtt > 0.08)
        same({server:channel_stats(0, "talk").messages_received, server:stats().clamped}, {2, 0})
    end,

    ["requests that wait together each get their own response"] = function()
        local server, client, run = pair()
        local wanted, got = {}, {}
        for term = 1, 3 do
            wanted[assert(client:send_request(netcode.SERVER, "Add", {terms = {term, 0}}))] = term
        end
        run()
        for _, asked in ipairs(polled(server, "message")) do
            assert(server:respond(asked, {sum = asked.fields.terms[1]}))
        end
        run()
        for _, answer in ipairs(polled(client, "response")) do got[answer.request_id] = answer.fields.sum end
        same(got, wanted)
    end,

    ["a stream goes to a file, and a file comes as events"] = function()
        local server, client, run = pair()
        local path, id = os.tmpname(), assert(server:open_stream(0, "map"))
        run()
        local offer = polled(client, "stream_offered")[1]
        same({offer.name, offer.size}, {"map"})
        assert(client:accept_stream_file(offer.stream_id, path))
        run()
        same(server:write_stream(id, "terrain"), 7)
        assert(server:finish_stream(id))
        run()
        same(polled(client, "stream_ended")[1].result, "complete")

        assert(server:open_stream_file(0, "again", path))
        run()
        assert(client:accept_stream(polled(client, "stream_offered")[1].stream_id, "terr"))
        run()
        os.remove(path)
        local piece = polled(client, "stream_data")[1]
        same({piece.offset, piece.data}, {4, "ain"})
    end,

    ["a host carries the datagrams"] = function()
        local key = netcode.random_bytes(32)
        local function start(mode)
            local config = {mode = mode, host_transport = true, host_handle = 1, private_key = key}
            return assert(netcode.session(support.schema, config, 0))
        end
        local peers = {start("dedicated_server"), start("client")}
        assert(peers[2]:connect(assert(peers[1]:invite(5))))
        for frame = 1, 50 do
            for handle, session in ipairs(peers) do
                session:receive(frame * 0.02)
                session:send()
                for to, datagram in session:drain() do assert(peers[to]:feed(handle, datagram)) end
            end
        end
        same({peers[1]:client(0).host_handle, peers[1]:client(0).address}, {2})
    end,

    ["a boxed id keys a table, in compiled code too"] = function()
        local server = pair()
        local names = {[polled(server, "client_joined")[1].client_id] = "found"}
        for round = 1, 2000 do
            same(names[server:client(0).client_id], "found")
            if round % 500 == 0 then collectgarbage() end
        end
    end,

    ["a session that is collected disconnects"] = function()
        local server = pair()
        collectgarbage()
        collectgarbage()
        server:receive(2)
        same(polled(server, "client_left")[1].reason, "left")
    end,
}
