-- A session's methods for ICE links, which fail as "not_built" unless the library was built with NETCODE_ICE.
--
-- `config` has fields of netcode_ice_config_t, and may be left out.

local ffi = require("ffi")
local library = require("netcode.library")

local C, check, check_id = library.C, library.check, library.check_id
local types, failures = library.codes("ICE_EVENT"), library.codes("ICE_FAILURE")

local Session = {}

local function raw_config(config) return library.sized("struct netcode_ice_config_t", config) end

-- These two return a link's id. The offer or the answer follows as a "text" event.

function Session:ice_offer(config) return check_id(C.netcode_ice_offer(self.handle, raw_config(config))) end

function Session:ice_answer(offer, config)
    return check_id(C.netcode_ice_answer(self.handle, offer, raw_config(config)))
end

function Session:ice_accept(answer) return check(C.netcode_ice_accept(self.handle, answer)) end
function Session:ice_close(link) return check(C.netcode_ice_close(self.handle, link)) end

local raw = ffi.new("struct netcode_ice_event_t")

local function next_event(self)
    if C.netcode_ice_poll(self.handle, raw) == 0 then return nil end
    local event = library.numbers(raw, "link client_id")
    event.type, event.text = types.name(raw.type), ffi.string(raw.text)
    event.failure = raw.failure ~= 0 and failures.name(raw.failure) or nil
    return event
end

-- for event in session:ice_events(), in each frame. An event has the fields of netcode_ice_event_t.
function Session:ice_events() return next_event, self end

return Session
