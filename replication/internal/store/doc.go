// Package store holds records: the tables that the game reads and writes and, on a peer with authority over them, the
// captured history from which they are sent. It knows nothing of connections or packets.
//
// Every peer has a [Table] for each record type. The game writes rows directly, with no call into the library, so changes
// have to be found. A [World] does that after each tick:
//
//  1. [World.Capture] compares each row with a shadow copy. It quantises the changed fields once for all clients, and
//     adds the result to the group's [History] as a new version. Workers share out the rows of a busy table.
//  2. [World.Prepare] lists what has changed.
//  3. The senders encode those changes, as deltas from older versions in the history. They only read the world, so they
//     may run at the same time.
//  4. [World.ClearChanges] empties the lists.
//
// A world also keeps the [Tombstone] of each destroyed record until the senders have seen it, and decides which of an
// owner's writes count: see [OwnerWrites].
package store
