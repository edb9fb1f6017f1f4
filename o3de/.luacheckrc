-- The globals that the engine and the gem give a script. Those of the tests' host are in tests/Host.cpp.
std = "lua54"
max_line_length = 140
self = false
read_globals = {"Debug", "EntityId", "InputChannelNotificationBus", "Quaternion", "SystemEntityId", "TransformBus", "Vector3"}
ignore = {"113/Netcode.*"}
files["**/tests"] = {read_globals = {"Host"}, globals = {"InputChannelNotificationBus"}}
