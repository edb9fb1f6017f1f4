local support = require("test.support")

local schema, same, fails = support.schema, support.same, support.fails

return {
    ["a struct is encoded whole and against a baseline"] = function()
        local first = {position = {1.1, 2, 300}, name = "Ada", pack = {{count = 5}}}
        local whole = assert(schema:encode("Ship", first))
        local received, rest = assert(schema:decode("Ship", whole))
        same({received.position, received.name, received.alive, rest}, {{1, 2, 300}, "Ada", true, #whole + 1})

        local delta = assert(schema:encode("Ship", {position = {2, 2, 300}, name = "Ada", pack = first.pack}, first))
        assert(#delta < #whole and #whole <= schema:max_encoded_bytes("Ship"))
        fails("malformed", schema:decode("Ship", delta))
        local moved = assert(schema:decode("Ship", whole .. delta, received, rest))
        same({moved.position, moved.pack}, {{2, 2, 300}, {{count = 5, worth = 0}}})
    end,

    ["what cannot be encoded or decoded is refused"] = function()
        fails("invalid_argument", schema:encode("Input", {push = 2}))
        fails("malformed", schema:decode("AddResponse", ""))
        fails("malformed", schema:decode("AddResponse", "\0", nil, 2))
        support.raises("no position 0", function() schema:decode("Wave", "\0", nil, 0) end)
        support.raises("no struct \"Shop\"", function() schema:encode("Shop", {}) end)
    end,
}
