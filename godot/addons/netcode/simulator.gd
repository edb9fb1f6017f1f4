class_name NetcodeSimulator
extends RefCounted
## A network inside the process, for tests.
##
## Put it in each session's [member NetcodeConfig.network_simulator], and give each an address of
## its own. They then open no socket. With [member NetcodeSession.manual_frames], a test runs faster
## than real time, and the same seed gives the same faults.

var _native := NetcodeNative.new()
var _handle: int


func _init(random_seed := 1) -> void:
	_handle = _native.simulator_create(random_seed)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_native.simulator_destroy(_handle)


## Sets the faults for datagrams that are sent from now on. The keys are those of
## [method NetcodeSessionBase.set_conditions].
func set_conditions(conditions: Dictionary) -> Error:
	return _native.simulator_set_conditions(_handle, conditions)
