local netcode = require("netcode")
local support = require("test.support")

local same, raises = support.same, support.raises

local function standalone()
    local file = assert(io.open("../../ctest/defaults.yaml", "rb"))
    local schema = assert(netcode.schema(file:read("*a")))
    file:close()
    return assert(netcode.session(schema, nil, 0))
end

return {
    ["a field that is left out has its default"] = function()
        local session = standalone()
        assert(session:send_message(netcode.SERVER, "Order", {plain = 1, pack = {{spare = true}}}))
        local order, input
        local jumps = 0
        for frame = 0, 20 do
            session:receive(frame * 0.01)
            order = order or support.polled(session, "message")[1]
            assert(session:set_input({push = 0.5, jump = frame == 7 or frame == 8}))
            for _ in session:ticks() do
                input = session:input(0)
                if input.jump then jumps = jumps + 1 end
            end
            session:send()
        end
        local got = order.fields
        same({got.plain, got.default, got.team, got.pair}, {1, true, "blue", {7, 7}})
        same({got.status, got.pack}, {{burning = false, frozen = true}, {{worth = 3, spare = true}}})
        same({input, jumps}, {{push = 0.5, gear = 1, jump = false}, 2})
    end,

    ["each message of a batch has its own fields"] = function()
        local session, batch = standalone(), {}
        for i = 1, 2 do batch[i] = {to = netcode.SERVER, message = "Order", fields = {plain = i}} end
        assert(session:send_batch(batch))
        session:send()
        session:receive(0.1)
        local orders = support.polled(session, "message")
        same({orders[1].fields.plain, orders[2].fields.plain, orders[2].fields.team}, {1, 2, "blue"})
    end,

    ["an item that a list gains has its defaults"] = function()
        local _, hero = assert(standalone():create("Hero"))
        for _, grow in ipairs({
            function() hero.pack.count = 1 end,
            function() hero.pack[1] = {} end,
            function() hero.pack = {{}} end,
        }) do
            hero.pack = {{worth = 50, spare = true}}
            hero.pack.count = 0
            grow()
            same(netcode.copy(hero.pack), {{worth = 3, spare = false}})
        end
    end,

    ["a list can be put in another order through its own views"] = function()
        local _, hero = assert(standalone():create("Hero"))
        hero.pack = {{worth = 1}, {worth = 2}}
        hero.pack = {hero.pack[2], hero.pack[1]}
        same({hero.pack[1].worth, hero.pack[2].worth}, {2, 1})
    end,

    ["nothing is narrowed"] = function()
        local server = support.pair()
        local _, ship = server:create("Ship")
        raises("Ship.plan cannot hold 1.5", function() ship.plan = 1.5 end)
        raises("cannot hold a zero byte", function() ship.name = "a\0b" end)
        raises("cannot have 1.5", function() ship.pack.count = 1.5 end)
        raises("Ship.pack[2] would leave a gap", function() ship.pack = {[2] = {}} end)
        raises("max_clients cannot hold", function() netcode.session(support.schema, {max_clients = 2 ^ 32 + 1}) end)
    end,

    ["a player's own record is found"] = function()
        local server, client, run = support.pair()
        assert(server:create("Ship"))
        same(server:owned_by("Ship", 0), nil)
        local id = assert(server:create("Ship", 0))
        run()
        same({server:owned_by("Ship", 0), client:owned_by("Ship", 0), server:owned_by("Ship", 1)}, {id, id})
    end,
}
