local support = dofile("o3de/tests/support.lua")

local tests, names = {}, {}
for _, file in ipairs({"sessions", "records", "entities"}) do
    assert(loadfile("o3de/tests/" .. file .. ".lua"))(support, tests)
end
for name in pairs(tests) do names[#names + 1] = name end
table.sort(names)

local passed = 0
for _, name in ipairs(names) do
    local ok, failure = xpcall(tests[name], debug.traceback)
    support.clean()
    collectgarbage()
    local log = Host.TakeLog()
    if ok and log == "" and Host.CountEntities() == 0 then
        passed = passed + 1
    else
        io.write(("FAIL %s, leaving %d entities: %s\n%s\n"):format(name, Host.CountEntities(), failure or "", log))
    end
end
io.write(("o3de: %d of %d tests passed\n"):format(passed, #names))
assert(passed == #names, "a test failed")
