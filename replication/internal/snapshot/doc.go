// Package snapshot copies records between a server and one client. The server's records go to the client's mirror, and what
// the client writes to the records that it owns goes back.
//
// Each update rebuilds one group of one record as it was at one tick, either whole or as a delta from a baseline that the
// client has acknowledged. So packets may be lost, repeated and reordered, and a lost update is never sent again: the
// newest state goes instead. The package knows nothing of connections or of the game's events. It is a set of sources
// for a link, and of functions that read frames.
//
// # From the server
//
// A [Sender] runs these steps for each send:
//
//   - pending.go marks the groups that the client needs, from the changes in the last capture.
//   - backlog.go spreads that work over several frames when many records enter the client's scope at once.
//   - resting.go adds the groups that the client predicts, unless they are at rest.
//   - rank.go sorts them by urgency, in case they do not all fit in the budget.
//   - encode.go writes them into packets, with the headers of frame.go and gaps.go. batch.go is its fast path, and bundle.go
//     keeps together the groups that must be.
//   - baseline.go picks what each delta builds on, and delta.go encodes it with the motion of motion.go. shareddeltas.go and
//     deltacache.go share the encoded deltas between clients, which ages.go divides among a few baselines. wholecache.go shares whole updates.
//   - placed.go spares the records that came with the level, and parentpose.go says where a new child's parent is.
//   - acks.go learns which frames arrived. sendstate.go and sendstates.go keep that history, and give each baseline.
//
// A [Mirror] applies the frames (mirror.go). It keeps recent states as baselines (receivedstates.go), reports each
// record's arrival and removal (mirror_lifecycle.go), holds a child back until its parent has come (mirror_parents.go), and
// gives predicted records their exact values (mirror_exact.go). mirror_newhost.go keeps the records through a change of host.
//
// # Keeping things in order
//
// order.go keeps messages in order with the records that they are addressed to. tombstone_sender.go and
// tombstone_mirror.go deliver a record's last state and messages before its removal. level.go and laststates.go handle a change of level,
// firstview.go says when a client has all of the new one, and creation.go lets a client match a record that it predicted with the server's.
//
// # From the owner
//
// A [Writer] sends what the game writes to the client's own records (writer.go), with the time of each write (timing.go).
// A [Playout] applies those writes on the server (playout.go). overrule.go tells the owner when the server has overruled it.
//
// # Diagnostics
//
// check.go compares hashes of the two ends, and meter.go counts the bits that each type and field costs.
package snapshot
