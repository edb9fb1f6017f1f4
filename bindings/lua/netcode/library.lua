-- Starts the library, and converts between Lua's values and C's.

local ffi = require("ffi")
local K = require("netcode.raw").constants
local C = require("netcode.load")

local library = {C = C, constants = K}

-- Names the constants that begin NETCODE_<family>_ by the rest, in lower case.
function library.codes(family)
    local names, codes = {}, {}
    for constant, code in pairs(K) do
        local name = constant:match("^NETCODE_" .. family .. "_(.+)")
        if name then
            names[code], codes[name:lower()] = name:lower(), code
        end
    end
    return {
        name = function(code) return names[code] or code end,
        code = function(name)
            return codes[name] or error(("no NETCODE_%s is called %s"):format(family, tostring(name)), 3)
        end,
    }
end

local errors = library.codes("ERROR")
library.error_name = errors.name

-- Returns what a failed call returns.
function library.failure()
    return nil, ffi.string(C.netcode_last_error()), errors.name(C.netcode_last_error_code())
end

function library.invalid(format, ...)
    return nil, format:format(...), "invalid_argument"
end

local boxes = setmetatable({}, {__mode = "v"})

-- Returns a 64-bit integer as a number if that is exact. Otherwise a value has one box, so that it can key a table.
function library.wide(integer)
    local number = tonumber(integer)
    if math.abs(number) < 2 ^ 53 then return number end
    local digits = tostring(integer)
    local box = boxes[digits] or integer
    boxes[digits] = box
    return box
end

-- These three read a status, an id and a count.

function library.check(status)
    if status == K.NETCODE_ERROR then return library.failure() end
    return true
end

function library.check_id(id)
    if id == 0 then return library.failure() end
    return library.wide(id)
end

function library.check_count(count)
    if count < 0 then return library.failure() end
    return library.wide(count)
end

-- Calls a function that makes a save or a clip, given the place for its size, and returns a copy of the bytes.
function library.copy_result(make)
    local bytes = ffi.new("size_t[1]")
    local data = make(bytes)
    if data == nil then return library.failure() end
    return ffi.string(data, bytes[0])
end

-- Returns a string after checking its length, since C will read a fixed number of bytes from it.
function library.exactly(bytes, value, what)
    if type(value) ~= "string" or #value ~= bytes then
        error(("%s must be a string of %d bytes"):format(what, bytes), 3)
    end
    return value
end

function library.key(key)
    return library.exactly(K.NETCODE_KEY_BYTES, key, "a key")
end

-- Returns user data with zeros after it.
function library.user_data(text)
    local bytes = ffi.new("uint8_t[?]", K.NETCODE_USER_DATA_BYTES)
    assert(not text or #text <= K.NETCODE_USER_DATA_BYTES, "user data is too long")
    ffi.copy(bytes, text or "", text and #text or 0)
    return bytes
end

-- LuaJIT would drop a fraction, or the high bits, of a number that an integer field cannot hold.
local function set_number(struct, name, value)
    struct[name] = 0.5
    local is_integer = struct[name] == 0
    struct[name] = value
    if is_integer and tonumber(struct[name]) ~= value then error(("%s cannot hold %s"):format(name, value), 0) end
end

-- Sets a struct's fields from a table. LuaJIT raises an error for one that the struct lacks. A converter turns a
-- field's value into C's, or returns nil to leave the field alone.
function library.fill(struct, values, converters)
    for name, value in pairs(values or {}) do
        if converters and converters[name] then value = converters[name](value, struct) end
        if type(value) == "number" then
            set_number(struct, name, value)
        elseif value ~= nil then
            struct[name] = value
        end
    end
    return struct
end

-- The same for a new struct that begins with its size.
function library.sized(c_type, values)
    return library.fill(ffi.new(c_type, ffi.sizeof(c_type)), values)
end

-- The converters that every kind of config has.
function library.config_converters(converters)
    for _, name in ipairs({"private_key", "observer_key"}) do -- LuaJIT would pad a string, or cut it, to fit
        converters[name] = function(key, config)
            ffi.copy(config[name], library.exactly(K.NETCODE_KEY_BYTES, key, name), K.NETCODE_KEY_BYTES)
        end
    end
    function converters.network_simulator(simulator)
        return assert(simulator.handle, "the simulator is closed")
    end
    return converters
end

-- Returns a table of a struct's numbers, or nil for NULL.
function library.numbers(struct, names)
    if struct == nil then return nil end
    local copy = {}
    for name in names:gmatch("%S+") do
        copy[name] = library.wide(struct[name])
    end
    return copy
end

-- Returns an address as text, or nil if there is none.
function library.address(address)
    if address == nil or address.type == K.NETCODE_ADDRESS_NONE then return nil end
    local text = ffi.new("char[?]", K.NETCODE_MAX_ADDRESS_STRING_LENGTH)
    return ffi.string(C.netcode_address_to_string(ffi.cast("struct netcode_address_t *", address), text))
end

-- Returns a class of objects that own a handle, and its constructor. An object is closed when it is collected, if
-- not before. Its handle is then nil, which C refuses.
function library.class(destroy)
    local class = {}
    class.__index = class

    function class:close()
        if self.handle then destroy(ffi.gc(self.handle, nil)) end
        self.handle = nil
    end

    return class, function(handle, object)
        if handle == nil then return library.failure() end
        object.handle = ffi.gc(handle, destroy)
        return setmetatable(object, class)
    end
end

assert(library.check(C.netcode_init()))

return library
