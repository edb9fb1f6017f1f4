-- A session's methods for channels, typed messages and streams.
--
-- `to` is a slot, netcode.SERVER, netcode.ALL or netcode.all_but(slot). `options` has fields of
-- netcode_send_options_t, and may be left out. A message's fields that are left out have their defaults.

local ffi = require("ffi")
local fields = require("netcode.fields")
local library = require("netcode.library")

local C, K, check, check_id = library.C, library.constants, library.check, library.check_id

local Session = {}

local function raw_options(options)
    return options and library.sized("struct netcode_send_options_t", options)
end

function Session:send_bytes(to, channel, data, options)
    local index = self.schema:channel(channel)
    return check(C.netcode_channel_send(self.handle, to, index, data, #data, raw_options(options)))
end

function Session:channel_space(to, channel)
    return library.check_count(C.netcode_channel_space(self.handle, to, self.schema:channel(channel)))
end

local function send(self, command, to, type_name, values, options)
    local struct = self.schema:struct("message", type_name)
    local memory = fields.encode(struct, values)
    return command(self.handle, to, struct.type, memory, struct.bytes, raw_options(options))
end

function Session:send_message(to, type_name, values, options)
    return check(send(self, C.netcode_message_send, to, type_name, values, options))
end

-- Sends a list of messages with one call to the library. Each has `to`, and either `message` and `fields` or
-- `channel` and `data`, and may have `options`. If one fails, the rest are not sent, and a fourth result says how many
-- were.
function Session:send_batch(messages)
    local batch = ffi.new("struct netcode_outgoing_t[?]", #messages)
    local kept = {} -- what the batch points to, until the call is over
    for i, message in ipairs(messages) do
        local raw, data, options = batch[i - 1], message.data, raw_options(message.options)
        if message.message then
            local struct = self.schema:struct("message", message.message)
            raw.typed, raw.index, data = 1, struct.type, ffi.string(fields.encode(struct, message.fields), struct.bytes)
        elseif message.channel and type(data) == "string" then
            raw.index = self.schema:channel(message.channel)
        else
            error(("item %d of the batch needs a message, or a channel and a string of data"):format(i), 2)
        end
        raw.to = message.to or error(("item %d of the batch needs a `to`"):format(i), 2)
        raw.data, raw.bytes, raw.options = data, #data, options
        kept[i], kept[-i] = data, options
    end
    local sent = C.netcode_session_send_batch(self.handle, batch, #messages)
    if sent == #kept then return true end
    local _, sentence, name = library.failure()
    return nil, sentence, name, sent
end

-- Returns the request_id of the "response" or "request_failed" event that follows.
function Session:send_request(to, type_name, values, options)
    return check_id(send(self, C.netcode_request_send, to, type_name, values, options))
end

-- Answers the request that a "message" event brought, in this frame or a later one.
function Session:respond(event, values)
    local struct = self.schema:struct("response", self.schema:struct("message", event.message_type).type)
    local memory = fields.encode(struct, values)
    return check(C.netcode_request_respond(self.handle, event.request_id, memory, struct.bytes))
end

-- These two return a stream's id. The size may be left out.

function Session:open_stream_file(to, name, path)
    return check_id(C.netcode_stream_open_file(self.handle, to, name, path))
end

function Session:open_stream(to, name, size)
    return check_id(C.netcode_stream_open(self.handle, to, name, size or K.NETCODE_STREAM_SIZE_UNKNOWN))
end

-- Returns how many of the bytes the stream had room for.
function Session:write_stream(id, data)
    return library.check_count(C.netcode_stream_write(self.handle, id, data, #data))
end

function Session:accept_stream_file(id, path, resume)
    return check(C.netcode_stream_accept_file(self.handle, id, path, resume or false))
end

-- To resume, pass the start of the stream.
function Session:accept_stream(id, held)
    return check(C.netcode_stream_accept(self.handle, id, held, held and #held or 0))
end

function Session:finish_stream(id) return check(C.netcode_stream_finish(self.handle, id)) end
function Session:cancel_stream(id) return check(C.netcode_stream_cancel(self.handle, id)) end
function Session:stream_progress(id) return library.check_count(C.netcode_stream_progress(self.handle, id)) end

return Session
