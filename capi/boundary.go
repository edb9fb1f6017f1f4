package main

// #include "shared.h"
import "C"

import (
	"errors"
	"fmt"
	"math"
	"runtime/cgo"
	"unsafe"

	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/replication"
)

var (
	errInternal = errors.New("internal error")
	errFile     = errors.New("file error")
	errSocket   = errors.New("socket error")
	errNotBuilt = errors.New("not built")
)

// errorCodes gives the C code for each Go error. The first match wins, and an error with none is INVALID_ARGUMENT.
var errorCodes = []struct {
	err  error
	code C.int
}{
	{errInternal, C.NETCODE_ERROR_INTERNAL},
	{errSocket, C.NETCODE_ERROR_SOCKET},
	{netcode.ErrInvalidToken, C.NETCODE_ERROR_INVALID_TOKEN},
	{netcode.ErrNotConnected, C.NETCODE_ERROR_NOT_CONNECTED},
	{replication.ErrOutOfMemory, C.NETCODE_ERROR_OUT_OF_MEMORY},
	{replication.ErrWrongMode, C.NETCODE_ERROR_WRONG_MODE},
	{replication.ErrTableFull, C.NETCODE_ERROR_TABLE_FULL},
	{replication.ErrNoRecord, C.NETCODE_ERROR_NO_RECORD},
	{replication.ErrNoClient, C.NETCODE_ERROR_NO_CLIENT},
	{replication.ErrNotAllowed, C.NETCODE_ERROR_NOT_ALLOWED},
	{replication.ErrTooLarge, C.NETCODE_ERROR_TOO_LARGE},
	{replication.ErrQueueFull, C.NETCODE_ERROR_QUEUE_FULL},
	{replication.ErrNoStream, C.NETCODE_ERROR_NO_STREAM},
	{replication.ErrInvalidSave, C.NETCODE_ERROR_INVALID_SAVE},
	{replication.ErrInvalidRecording, C.NETCODE_ERROR_INVALID_RECORDING},
	{replication.ErrMalformed, C.NETCODE_ERROR_MALFORMED},
	{replication.ErrUnsafe, C.NETCODE_ERROR_UNSAFE},
	{errFile, C.NETCODE_ERROR_FILE},
	{errNotBuilt, C.NETCODE_ERROR_NOT_BUILT},
}

func codeOf(err error) C.int {
	if _, ok := errors.AsType[*replication.SchemaError](err); ok {
		return C.NETCODE_ERROR_INVALID_SCHEMA
	}
	for _, known := range errorCodes {
		if errors.Is(err, known.err) {
			return known.code
		}
	}
	return C.NETCODE_ERROR_INVALID_ARGUMENT
}

// call runs the body of an export, and returns NETCODE_OK. If the body fails or panics, call sets the thread's last error
// and returns NETCODE_ERROR, so that a bug in the library does not end the application.
func call(body func() error) C.int {
	err := catchPanic(body)
	if err == nil {
		return C.NETCODE_OK
	}
	text := err.Error()
	C.lnc_set_error(codeOf(err), (*C.char)(unsafe.Pointer(unsafe.StringData(text))), C.size_t(len(text)))
	return C.NETCODE_ERROR
}

func catchPanic(body func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v", errInternal, cause)
		}
	}()
	return body()
}

// lnc_go_attach is a thread's first call into Go. lnc_enter, in guard.c, says why it is needed.
//
//export lnc_go_attach
func lnc_go_attach() {}

// handleOf returns a number by which C can refer to a Go object, since C may not keep a Go pointer.
func handleOf(object any) C.uintptr_t { return C.uintptr_t(cgo.NewHandle(object)) }

func objectOf[T any](handle C.uintptr_t) T {
	object, _ := cgo.Handle(handle).Value().(T) // C has checked the handle's class
	return object
}

// lnc_go_release closes an object, if it needs that, and lets the collector have it.
//
//export lnc_go_release
func lnc_go_release(handle C.uintptr_t) {
	call(func() error {
		defer cgo.Handle(handle).Delete()
		if object := objectOf[interface{ close() }](handle); object != nil {
			object.close()
		}
		return nil
	})
}

// bytesAt returns C's memory as a slice, with no copy. If the memory is the caller's, the slice must not outlive the call.
func bytesAt(data *C.uint8_t, count int) []byte { return unsafe.Slice((*byte)(data), count) }

// memoryAt is bytesAt for a size that the application gave. It caps the size at 2 GiB so that a huge one cannot overflow
// an int. Every caller either refuses a slice that long or uses only part of it.
func memoryAt(data unsafe.Pointer, size C.size_t) []byte {
	return bytesAt((*C.uint8_t)(data), int(min(size, math.MaxInt32)))
}

func keyAt(key *C.uint8_t) *netcode.Key { return (*netcode.Key)(unsafe.Pointer(key)) }

func userDataAt(data *C.uint8_t) *netcode.UserData { return (*netcode.UserData)(unsafe.Pointer(data)) }

func cBool(set bool) C.int {
	if set {
		return 1
	}
	return 0
}

// storeResult writes a result to C's memory unless there is an error, and returns the error.
func storeResult[T any](out *T, result T, err error) error {
	if err == nil {
		*out = result
	}
	return err
}
