-- Finds the C library, and loads it.

local ffi = require("ffi")

local NAME = ({Windows = "netcode.dll", OSX = "libnetcode.1.dylib"})[ffi.os] or "libnetcode.so.1"

local function exists(path)
    local file = io.open(path, "rb")
    return file ~= nil and file:close()
end

-- The system cannot load a library from inside an archive, so this copies it to LÖVE's save directory. The copy's name
-- has its hash, so a new release never overwrites a library that a running game has loaded.
local function extract(filesystem, data)
    local contents = assert(filesystem.read(NAME))
    local name = data.encode("string", "hex", data.hash("sha256", contents)):sub(1, 16) .. "-" .. NAME
    local folder = filesystem.getSaveDirectory() .. "/"
    if filesystem.read(name) ~= contents then
        -- Two games may start at once, and neither must load half of a file.
        local partial = ("%s.%p.%d"):format(name, {}, os.clock() * 1e6)
        assert(filesystem.write(partial, contents))
        os.rename(folder .. partial, folder .. name) -- on Windows it fails if the other game was first
        filesystem.remove(partial)
    end
    return folder .. name
end

-- LÖVE has a file system of its own, in which the system's loader does not look.
local function find_in_love()
    local filesystem = require("love.filesystem")
    local source = filesystem.getRealDirectory(NAME) -- the folder or the archive that has it
    local beside_main = source and source .. "/" .. NAME
    if source and exists(beside_main) then return beside_main end
    if source then return extract(filesystem, require("love.data")) end
    local beside_game = filesystem.getSourceBaseDirectory() .. "/" .. NAME
    return exists(beside_game) and beside_game
end

local in_love = package.loaded.love ~= nil
local loaded, library = pcall(ffi.load, os.getenv("NETCODE_LIBRARY") or in_love and find_in_love() or NAME)
if not loaded then
    local place = in_love and "beside main.lua" or "where the system looks for libraries"
    error(("cannot load libnetcode: %s. Put %s %s, or set NETCODE_LIBRARY to its path"):format(library, NAME, place), 0)
end
return library
