// Command capi is the shared library. It implements the headers in include/ over packages netcode and replication. It
// checks arguments, converts types and opens transports, and holds no networking logic.
//
// Every public function is written in C, and is one of two kinds:
//
//   - A getter, such as netcode_record_data or netcode_session_poll, reads the structs of shared.h and does not enter Go.
//   - A command, such as netcode_input_set, calls a Go export. The export of netcode_NAME is usually lnc_go_NAME.
//
// A small message is a command that often does not enter Go. C keeps it for the next command: see struct lnc_deferred.
//
// Go never calls the application. It queues each callback and log line in a buffer, and C runs them after Go has
// returned. That is why a callback may call any function of the library.
//
// # Following a command
//
//  1. netcode_input_set is in forwarders.c, which bindings/generate writes from the header. It turns the handle into a
//     struct session that no other thread is using (handles.c), and checks its arguments.
//  2. IN_GO blocks the application's signals (guard.c), and calls lnc_go_input_set in frame.go.
//  3. withSession, in session.go, finds the Go session and locks it. The export then calls
//     [replication.Session.SetInput].
//  4. On the way out, publish copies any new events to C (session_publish.go), and call turns an error into the thread's
//     last error (boundary.go).
//  5. Back in C, lnc_session_flush_log runs the application's log function.
//
// netcode_session_tick takes the same way, from frame.c through lnc_go_session_tick to [replication.Session.Tick]. Rows
// and inputs need no copying: the session allocates them in C's memory (session_create.go), so the game and package
// replication use the same bytes.
package main

// #cgo CFLAGS: -I${SRCDIR}/../include -DNETCODE_BUILDING -std=gnu11 -Wall -Wextra -Wno-unused-parameter
// #include "shared.h"
import "C"

import _ "github.com/libnetcode/libnetcode/include"

// Go's copies of these constants are private to package replication, so constants.go cannot compare them.
// constants_test.go checks them by behaviour, and needs them here because a test cannot import "C".
const (
	maxName        = C.NETCODE_MAX_NAME
	indexBits      = C.LNC_INDEX_BITS
	generationBits = C.LNC_GENERATION_BITS
	firstAllBut    = C.LNC_FIRST_ALL_BUT
)

func main() {}
