extends RefCounted
## A thread that keeps a session's connections open while the main thread runs no frames, as when
## it loads a scene or stops at a breakpoint.

const _INTERVAL_MSEC := 500
## How long [method stop] may have to wait.
const _NAP_MSEC := 10

var _thread := Thread.new()
var _mutex := Mutex.new()
var _last_frame_msec := Time.get_ticks_msec()
var _is_stopping := false


func _init(native: NetcodeNative, max_stall: float) -> void:
	_thread.start(_run.bind(native, max_stall))


func note_frame() -> void:
	_mutex.lock()
	_last_frame_msec = Time.get_ticks_msec()
	_mutex.unlock()


func stop() -> void:
	_mutex.lock()
	_is_stopping = true
	_mutex.unlock()
	_thread.wait_to_finish()


func _run(native: NetcodeNative, max_stall: float) -> void:
	var last_sent_msec := 0
	while true:
		OS.delay_msec(_NAP_MSEC)
		_mutex.lock()
		var is_stopping := _is_stopping
		var last_frame_msec := _last_frame_msec
		_mutex.unlock()
		if is_stopping:
			return
		var now := Time.get_ticks_msec()
		var is_due := now - maxi(last_frame_msec, last_sent_msec) >= _INTERVAL_MSEC
		if is_due and now - last_frame_msec < max_stall * 1000:
			native.session_keep_alive()
			last_sent_msec = now
