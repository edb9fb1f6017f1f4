package message

import (
	"cmp"
	"errors"
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/channel"
	"github.com/libnetcode/libnetcode/replication/internal/control"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// This file keeps a reliable message that is addressed to a record in order with that record. The message is handled after
// the state that the record had when the message was sent, and before the record's removal or its owner's release of it.
//
// State and messages travel apart, so either can arrive first. The sender stamps the message with the record's state, and the
// receiver holds the message until it has that state. For example, a server sets a door's "open" in tick 10 and sends
// "creak" to the door. If the packet with tick 10's state is lost, the client holds "creak" until a later update arrives.

// heldMessages is the messages that have arrived before the state of their records, and those that must not overtake them.
// Each keeps its place in its channel's queue, which bounds how many there can be.
type heldMessages struct {
	messages []channel.Received
	blocked  map[order]bool // the orders in which a message is held
	// violation is the first error from a message that was held, and has since been handled.
	violation error
}

// order names the messages that a channel keeps in order with each other: those with one key.
type order struct{ channel, key int }

func orderOf(received *channel.Received) order {
	return order{channel: received.Inbox.Channel.Index, key: int(received.Key)}
}

// NoteQueued implements [channel.Peer].
func (e *Endpoint) NoteQueued(record store.ID) channel.WhenQueued {
	return e.handler.NoteQueued(record)
}

// CanSend implements [channel.Peer].
func (e *Endpoint) CanSend(c *schema.Channel, envelope channel.Envelope, posted channel.WhenQueued) (channel.Readiness, uint64) {
	return e.handler.CanSend(c, envelope, posted)
}

// Deliver implements [channel.Peer]. Every message from the peer comes in here, once its turn on its channel has come.
func (e *Endpoint) Deliver(received channel.Received) error {
	if received.Record == 0 && len(e.held.messages) == 0 && !e.controlMustWait(&received) {
		return e.dispatch(&received)
	}
	if received.Record >= 1<<53 || (received.Record != 0 && received.Record.Type() >= len(e.state.Tables)) {
		return errors.New("a message is addressed to something that is not a record")
	}
	mustHold, err := e.dispatchUnlessBlocked(&received, e.readiness(&received), e.held.messages)
	if mustHold {
		e.held.messages = append(e.held.messages, received)
	}
	return err
}

// readiness says whether a message can be handled now, if no earlier message is in its way.
func (e *Endpoint) readiness(received *channel.Received) channel.Readiness {
	switch {
	case e.controlMustWait(received):
		return channel.Waiting
	case received.Stamp == 0 || e.state.IsFromOldLevel(&received.Envelope):
		return channel.Ready
	}
	return e.handler.HasState(received.Inbox.Channel, received.Envelope)
}

// dispatchUnlessBlocked handles or drops a message if it can, given the earlier messages that are still held.
func (e *Endpoint) dispatchUnlessBlocked(received *channel.Received, readiness channel.Readiness, earlier []channel.Received) (mustHold bool, err error) {
	if readiness == channel.Unwanted {
		received.Drop()
		return false, nil
	}
	c := received.Inbox.Channel
	blocked := e.held.blocked[orderOf(received)]
	if !blocked && control.GivesUpRecord(e.Peer.Schema.Schema, c, &received.Envelope) {
		blocked = hasMessageTo(earlier, received.Record)
	}
	if readiness == channel.Ready && !blocked {
		return false, e.dispatch(received)
	}
	if c.Mode.Ordered() || c.Mode.Sequenced() {
		if e.held.blocked == nil {
			e.held.blocked = map[order]bool{}
		}
		e.held.blocked[orderOf(received)] = true
	}
	return true, nil
}

func hasMessageTo(messages []channel.Received, record store.ID) bool {
	return slices.ContainsFunc(messages, func(m channel.Received) bool { return m.Record == record })
}

// HoldsMessages reports whether any message has arrived, and is waiting to be handled.
func (e *Endpoint) HoldsMessages() bool { return len(e.held.messages) > 0 }

// HoldsMessageTo reports whether a message to a record has arrived, and is waiting to be handled.
func (e *Endpoint) HoldsMessageTo(record store.ID) bool { return hasMessageTo(e.held.messages, record) }

// retryHeld goes through the held messages in order of arrival, with a function that says which are ready.
func (e *Endpoint) retryHeld(readinessOf func(*channel.Received) channel.Readiness) {
	messages := e.held.messages
	kept := 0
	clear(e.held.blocked)
	for i := range messages {
		mustHold, err := e.dispatchUnlessBlocked(&messages[i], readinessOf(&messages[i]), messages[:kept])
		e.held.violation = cmp.Or(e.held.violation, err)
		if mustHold {
			messages[kept] = messages[i]
			kept++
		}
	}
	clear(messages[kept:])
	e.held.messages = messages[:kept]
}

// ReleaseHeld handles the held messages whose state has arrived. An error means that the peer has broken the schema's rules.
func (e *Endpoint) ReleaseHeld() error {
	if len(e.held.messages) > 0 {
		e.retryHeld(e.readiness)
	}
	return e.held.violation
}

// releaseAllHeld handles every held message, when the connection ends.
func (e *Endpoint) releaseAllHeld() {
	e.retryHeld(e.nowOrNever)
}

// nowOrNever is the readiness of a message that cannot wait for its state. A client drops it if it lacks the record altogether.
func (e *Endpoint) nowOrNever(received *channel.Received) channel.Readiness {
	unstamped := received.Envelope
	unstamped.Stamp = 0
	if received.Record == 0 || e.isOnServer() || e.handler.HasState(received.Inbox.Channel, unstamped) == channel.Ready {
		return channel.Ready
	}
	return channel.Unwanted
}

// Reached reports whether every message up to a mark has arrived. It implements snapshot.Messages.
func (e *Endpoint) Reached(mark channel.Mark) bool { return e.Channels.Reached(mark) }

// Flush disposes of the held messages to a record that is about to be removed, and reports whether none is left. They are
// delivered if the record is live, and otherwise dropped. A message with a stamp after the removal is for a later life of
// the same id, and is left alone. It implements snapshot.Messages.
func (e *Endpoint) Flush(id store.ID, removedAt store.Tick, isLive bool) bool {
	isOfThisLife := func(m channel.Received) bool { return m.Record == id && store.Tick(m.Stamp) <= removedAt }
	if !slices.ContainsFunc(e.held.messages, isOfThisLife) {
		return true
	}
	e.retryHeld(func(received *channel.Received) channel.Readiness {
		switch {
		case received.Inbox.Channel == e.Peer.Schema.Control(): // a level must not start in the middle of a removal
			return channel.Waiting
		case !isOfThisLife(*received):
			return e.readiness(received)
		case isLive:
			return channel.Ready
		}
		return channel.Unwanted
	})
	return !slices.ContainsFunc(e.held.messages, isOfThisLife)
}

// FlushInOrder is for a client in lockstep, whose game is destroying a record in the middle of a tick. It delivers the held
// messages to the record, and those ahead of them on an ordered channel, which would otherwise wait for the tick to end.
func (e *Endpoint) FlushInOrder(record store.ID) {
	if !hasMessageTo(e.held.messages, record) {
		return
	}
	rest := e.held.messages
	e.retryHeld(func(received *channel.Received) channel.Readiness {
		rest = rest[1:]
		mode := received.Inbox.Channel.Mode
		isBehind := func(later channel.Received) bool {
			return later.Record == record && orderOf(&later) == orderOf(received)
		}
		switch {
		case received.Record == record:
			return channel.Ready
		case (mode.Ordered() || mode.Sequenced()) && slices.ContainsFunc(rest, isBehind):
			return e.nowOrNever(received)
		}
		return e.readiness(received)
	})
}
