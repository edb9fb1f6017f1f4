// Package errs has the errors that a session's caller can tell apart. Package replication exports the same values, and
// the packages beneath it wrap them in a sentence that gives the details.
package errs

import (
	"errors"
	"fmt"
)

// The errors.
var (
	ErrInvalidArgument  = errors.New("invalid argument")
	ErrWrongMode        = errors.New("not possible in this session's mode")
	ErrClosed           = errors.New("the session is closed")
	ErrOutOfMemory      = errors.New("out of memory")
	ErrTableFull        = errors.New("the table is full")
	ErrNoRecord         = errors.New("no such record")
	ErrNoClient         = errors.New("no such client")
	ErrNotAllowed       = errors.New("the schema does not allow it")
	ErrTooLarge         = errors.New("the message is too large")
	ErrQueueFull        = errors.New("the queue is full")
	ErrInvalidSave      = errors.New("cannot load the save")
	ErrInvalidRecording = errors.New("cannot play the recording")
	ErrUnsafe           = errors.New("not safe for production")
	ErrNoStream         = errors.New("no such stream")
	ErrMalformed        = errors.New("cannot decode the data")
)

// Invalid returns an [ErrInvalidArgument] with its details.
func Invalid(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrInvalidArgument, fmt.Sprintf(format, args...))
}

// ClientCannot returns the [ErrWrongMode] for something that only a server can do, such as "kick".
func ClientCannot(action string) error {
	return fmt.Errorf("%w: a client cannot %s", ErrWrongMode, action)
}

// PlaybackCannot is [ClientCannot] for a session that plays a recording.
func PlaybackCannot(action string) error {
	return fmt.Errorf("%w: playback cannot %s", ErrWrongMode, action)
}

// Singleton returns the [ErrNotAllowed] for creating or destroying a record of a singleton type.
func Singleton(typeName string) error {
	return fmt.Errorf("%w: %s is a singleton, which always exists", ErrNotAllowed, typeName)
}

// EmptySlot returns the [ErrNoClient] for a player slot that is free.
func EmptySlot(slot int) error {
	return fmt.Errorf("%w: nobody is in slot %d", ErrNoClient, slot)
}

// NotHeld is the error for a record that this peer does not hold.
func NotHeld(id uint64) error {
	return fmt.Errorf("%w: this peer does not hold %d", ErrNoRecord, id)
}

// Provisional is the error for a provisional id that would go to the server.
func Provisional(id uint64) error {
	return fmt.Errorf("%w: %d is provisional, so only this client knows it", ErrNoRecord, id)
}

// TableFull is the error for a record type that has no room.
func TableFull(typeName string, capacity int) error {
	return fmt.Errorf("%w: the capacity of %s is %d", ErrTableFull, typeName, capacity)
}
