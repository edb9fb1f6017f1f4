local netcode = require("netcode")
local support = require("test.support")

local same, fails = support.same, support.fails

local function next_event(session)
    for _ = 1, 2000 do
        local take = session:ice_events()
        local event = take(session)
        if event then return event end
        netcode.sleep(0.01)
    end
    error("the link has had no event for 20 s")
end

return {
    ["a link opens, or the error names the build option"] = function()
        local guest, sentence, name = netcode.session(support.schema, {mode = "client", ice = true})
        if name == "not_built" and not os.getenv("NETCODE_HAS_ICE") then return assert(sentence:find("NETCODE_ICE")) end
        local host = assert(netcode.session(support.schema, {mode = "listen_server", ice = true}))
        assert(guest:ice_offer({loopback = true}))
        fails("invalid_argument", host:ice_answer("no offer"))
        local link = assert(host:ice_answer(next_event(guest).text, {loopback = true}))
        assert(guest:ice_accept(next_event(host).text))
        same({next_event(guest).type, next_event(host).link}, {"direct", link})
        assert(host:ice_close(link))
        fails("not_connected", host:ice_close(link))
    end,
}
