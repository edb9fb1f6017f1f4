//go:build netcode_invariants

package channel

import (
	"maps"
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/invariant"
	"github.com/libnetcode/libnetcode/replication/internal/link"
	"github.com/libnetcode/libnetcode/replication/internal/ring"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// CheckInvariants requires the totals of each channel to agree with its messages. The link is nil if the channels have none.
func (s *Set) CheckInvariants(l *link.Link) {
	addressed := addressedTally{}
	parked := 0
	for i := range s.Out {
		s.Out[i].checkCosts()
		s.Out[i].checkFlight(l)
		s.In[i].checkInvariants()
		parked += s.Out[i].parked.Len()
		if i < len(s.schema.Declared()) {
			addressed.add(&s.Out[i])
		}
	}
	invariant.Equal("the number of parked messages", s.parked, parked)
	delete(addressed, 0)
	if !maps.Equal(s.addressed, addressed) {
		invariant.Failf("the messages to records are counted as %v, and are really %v", s.addressed, addressed)
	}
	for _, buffer := range s.dropped {
		buffer.CheckHeld("a dropped message")
	}
}

type addressedTally map[store.ID]Addressed

func (tally addressedTally) add(o *Outbox) {
	count := func(record store.ID, change Addressed) {
		sum := tally[record]
		tally[record] = Addressed{sum.Parked + change.Parked, sum.Queued + change.Queued, sum.InFlight + change.InFlight}
	}
	for position := o.parked.Head(); position < o.parked.Tail(); position++ {
		count(o.parked.At(position).Record, Addressed{Parked: 1})
	}
	for position := o.waiting.Head(); position < o.waiting.Tail(); position++ {
		count(o.waiting.At(position).Record, Addressed{Queued: 1})
	}
	for number := o.flight.Head(); number < o.flight.Tail(); number++ {
		if p := o.flight.At(number); p.last() {
			count(p.Record, Addressed{InFlight: 1})
		}
	}
}

func (o *Outbox) checkCosts() {
	var held, unreliableCost, unacknowledged int
	for _, queue := range [...]*ring.Ring[queued]{&o.parked, &o.waiting, &o.sentUnreliable} {
		for position := queue.Head(); position < queue.Tail(); position++ {
			q := queue.At(position)
			q.Buffer.CheckHeld("a queued message")
			held += q.cost
			if o.reliable(&q.Envelope) {
				unacknowledged++
			} else {
				unreliableCost += q.cost
			}
		}
	}
	for number := o.flight.Head(); number < o.flight.Tail(); number++ {
		if p := o.flight.At(number); p.last() {
			p.buffer.CheckHeld("a message in flight")
			held += int(p.cost)
			unacknowledged++
		}
	}
	invariant.Equal("the cost of an outbox's messages", o.held, held)
	invariant.Equal("the cost of an outbox's unreliable messages", o.unreliableCost, unreliableCost)
	invariant.Equal("the number of an outbox's reliable messages", o.Unacknowledged, unacknowledged)
	if o.credited > o.charged {
		invariant.Failf("the channel %s has credit for %d bytes, and has sent %d", o.Channel.Name, o.credited, o.charged)
	}
}

// checkFlight requires each reliable piece that has not been acknowledged to be either in one packet, or waiting to be sent again.
func (o *Outbox) checkFlight(l *link.Link) {
	if o.flight.Len() > sendWindow {
		invariant.Failf("the channel %s has %d pieces in flight", o.Channel.Name, o.flight.Len())
	}
	var onTheirWay, unacked []uint64
	for _, tag := range l.InFlight(o) {
		first, count := piecesOf(tag)
		for i := range count {
			onTheirWay = append(onTheirWay, first+i)
		}
	}
	for position := o.resend.Head(); position < o.resend.Tail(); position++ {
		onTheirWay = append(onTheirWay, *o.resend.At(position))
	}
	for number := o.flight.Head(); number < o.flight.Tail(); number++ {
		if !o.flight.At(number).acked {
			unacked = append(unacked, number)
		}
	}
	slices.Sort(onTheirWay)
	if !slices.Equal(onTheirWay, unacked) {
		invariant.Failf("the channel %s awaits acks of the pieces %v, and those on their way are %v", o.Channel.Name, unacked, onTheirWay)
	}
}

// checkInvariants can only bound the totals, since they include the messages that have been delivered and not yet read.
func (in *Inbox) checkInvariants() {
	var reliableCost, unreliableCost int
	for number := in.arrivals.Head(); number < in.arrivals.Tail(); number++ {
		if a := in.arrivals.At(number); !a.finished {
			a.message.Buffer.CheckHeld("a reliable message that is arriving")
			reliableCost += int(a.message.cost)
		}
	}
	for i := range in.partials {
		in.partials[i].message.Buffer.CheckHeld("an unreliable message that is arriving")
		unreliableCost += int(in.partials[i].message.cost)
	}
	for i := range in.keys {
		in.keys[i].earlyUpdate.Buffer.CheckHeld("an early update")
		unreliableCost += int(in.keys[i].earlyUpdate.cost)
	}
	switch {
	case in.unread < reliableCost || in.unreliableCost < unreliableCost:
		invariant.Failf("the inbox of %s holds more than it has counted", in.Channel.Name)
	case in.arrivals.Len() > receiveWindow || len(in.partials) > maxPartials:
		invariant.Failf("the inbox of %s has %d pieces and %d partial messages", in.Channel.Name, in.arrivals.Len(), len(in.partials))
	}
}
