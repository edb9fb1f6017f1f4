-- A compiled schema, and the shapes of its structs. It has no `close`, since its sessions look names up in it.

local ffi = require("ffi")
local fields = require("netcode.fields")
local library = require("netcode.library")

local C, K = library.C, library.constants
local kinds = library.codes("STRUCT")

local Schema = {}
Schema.__index = Schema

function Schema:hash()
    return library.wide(C.netcode_schema_hash(self.handle))
end

-- Describes a "record", "message" or "response" by its type's name or index, or the "input" by 0.
function Schema:struct(kind, key)
    local struct = self.structs[kind][key]
    if not struct then error(("the schema has no %s %s"):format(kind, kind == "input" and "" or tostring(key)), 3) end
    if not struct.shape then -- a large schema has many, and a script may use few
        struct.shape = fields.shape(self.handle, struct.index, struct.name, struct.value_count, struct.bytes)
        struct.optionals = select(2, fields.members(self.handle, struct.name, struct.optional_count))
    end
    return struct
end

local function look_up(find, cache)
    return function(self, name)
        if type(name) == "number" then return name end
        self[cache][name] = self[cache][name] or assert(library.check_count(find(self.handle, name)))
        return self[cache][name]
    end
end

-- Return the index of a channel or a role.
Schema.channel = look_up(C.netcode_schema_channel, "channels")
Schema.role = look_up(C.netcode_schema_role, "roles")

-- Finds a struct by its name alone, with the memory that encoding it needs.
local function encodable(schema, name)
    if schema.encodable[name] then return schema.encodable[name] end
    local index = C.netcode_schema_struct_index(schema.handle, name)
    if index < 0 then error(select(2, library.failure()), 3) end
    local struct = schema:struct(schema.listed[index].kind, schema.listed[index].type)
    struct.max_encoded_bytes = C.netcode_schema_max_encoded_bytes(schema.handle, index)
    struct.encoded = ffi.new("uint8_t[?]", struct.max_encoded_bytes)
    schema.encodable[name] = struct
    return struct
end

local function baseline_of(struct, values)
    return values and ffi.string(fields.encode(struct, values), struct.bytes)
end

-- The next three take the name of a record type, a message, a response such as "AskResponse", or "Input".

function Schema:max_encoded_bytes(name) return encodable(self, name).max_encoded_bytes end

-- Returns a struct as a string, with no session. With a baseline that the receiver has too, that may be a delta.
function Schema:encode(name, values, baseline)
    local struct = encodable(self, name)
    local earlier = baseline_of(struct, baseline)
    local count = C.netcode_schema_encode(self.handle, struct.index, fields.encode(struct, values), earlier,
        struct.bytes, struct.encoded, struct.max_encoded_bytes)
    if count < 0 then return library.failure() end
    return ffi.string(struct.encoded, count)
end

-- Decodes a struct from a position in a string, which is 1 by default. Returns its values, and the position after it.
function Schema:decode(name, data, baseline, position)
    local struct = encodable(self, name)
    position = position or 1
    if type(data) ~= "string" then error("the data must be a string", 2) end
    if position < 1 or position > #data + 1 or position % 1 ~= 0 then
        error(("a string of %d bytes has no position %s"):format(#data, position), 2)
    end
    local memory = fields.encode(struct, baseline)
    local count = C.netcode_schema_decode(self.handle, struct.index, memory, baseline and memory, struct.bytes,
        ffi.cast("const char *", data) + position - 1, #data - position + 1)
    if count < 0 then return library.failure() end
    return fields.decode(struct.shape, memory), position + count
end

-- Compiles YAML or JSON. Errors use the name.
return function(text, name)
    local handle = C.netcode_schema_create_named(name or "schema", text, #text)
    if handle == nil then return library.failure() end
    local structs = {record = {}, message = {}, response = {}, input = {}}
    local listed = {}
    local index, info = 0, ffi.new("struct netcode_struct_info_t")
    while C.netcode_schema_struct(handle, index, info) == K.NETCODE_OK do
        local struct = library.numbers(info, "type bytes capacity optional_count value_count")
        struct.index, struct.name, struct.kind = index, ffi.string(info.name), kinds.name(info.kind)
        listed[index] = struct
        local family = structs[struct.kind] or {}
        family[struct.type], family[struct.name] = struct, struct
        index = index + 1
    end
    handle = ffi.gc(handle, C.netcode_schema_destroy)
    local schema = {handle = handle, structs = structs, listed = listed, encodable = {}, channels = {}, roles = {}}
    return setmetatable(schema, Schema)
end
