// Package invariant lets a build with the tag netcode_invariants check its own bookkeeping, which can be wrong for a long time before
// a player notices. Without the tag, the hooks in ordinary code compile to nothing.
//
// The checks themselves are in the file invariants.go of each package, and [replication.Session.Send] runs them. A check only reads,
// so a game sends the same datagrams with the tag as without. It must hold whatever a peer has sent. Checks allocate, so the tests of
// allocation fail with the tag.
package invariant

import "fmt"

// Interval is how many of a session's frames there are from one check to the next. Set it before any session runs.
var Interval = 1

// Failf panics, with a description of the invariant that is broken.
func Failf(format string, args ...any) {
	panic("an invariant is broken: " + fmt.Sprintf(format, args...))
}

// Equal fails unless a total that the library keeps is what a check has counted.
func Equal[T comparable](what string, kept, counted T) {
	if kept != counted {
		Failf("%s is kept as %v, and is really %v", what, kept, counted)
	}
}

// Spoil overwrites memory that has been given up, so that any later use of it shows.
func Spoil(data []byte) {
	for i := range data {
		data[i] = 0xdb
	}
}
