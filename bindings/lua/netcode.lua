-- Game networking for LuaJIT, over libnetcode. The C headers are the full reference.
--
-- A call that fails returns nil, a sentence and a name such as "table_full". A mistake in the program, such as an
-- unknown field, raises an error. Slots count from 0, as in C. A 64-bit integer is a Lua number if that is exact, and
-- is otherwise boxed; either can key a table.

local ffi = require("ffi")
local connection = require("netcode.connection")
local fields = require("netcode.fields")
local library = require("netcode.library")
local session = require("netcode.session")

local C, K = library.C, library.constants

local netcode = {
    -- The C API, for use with each object's `handle`.
    C = C,
    constants = K,

    -- Owners and recipients, besides a slot.
    SERVER = K.NETCODE_TO_SERVER,
    ALL = K.NETCODE_TO_ALL,
    all_but = C.netcode_to_all_but,

    time = C.netcode_time,
    sleep = C.netcode_sleep,
    enable_packet_tagging = C.netcode_enable_packet_tagging,
    version = ffi.string(C.netcode_library_version()),

    schema = require("netcode.schema"),
    session = session.new,
    hazards = session.hazards,
    memory = session.memory,
    copy = fields.copy,

    client = connection.client,
    server = connection.server,
    generate_connect_token = connection.generate_connect_token,
    set_token_version = connection.set_token_version,
    simulator = require("netcode.simulator"),
}

local levels = library.codes("LOG_LEVEL")

-- Sets how much goes to standard output: "none", "error", "info" or "debug".
function netcode.log_level(level)
    C.netcode_log_level(levels.code(level))
end

-- Returns a string from the system's secure source, as a private key needs.
function netcode.random_bytes(count)
    local bytes = ffi.new("uint8_t[?]", count)
    C.netcode_random_bytes(bytes, count)
    return ffi.string(bytes, count)
end

return netcode
