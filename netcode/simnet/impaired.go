package simnet

import (
	"math/rand/v2"
	"net/netip"
	"time"

	"github.com/libnetcode/libnetcode/internal/steady"
	"github.com/libnetcode/libnetcode/netcode"
)

// Impaired wraps any transport, and adds latency, loss and other faults in each direction. With no faults set, it only
// passes datagrams through. Only one goroutine at a time may use it.
type Impaired struct {
	netcode.Transport
	conditions Conditions
	random     *rand.Rand
	now        time.Duration
	clock      steady.Clock
	pool       deliveryPool
	in, out    direction
	concurrent concurrentSender    // or nil; it is asserted once, since that may allocate
	filter     netcode.FloodFilter // or nil
}

type concurrentSender interface{ SendsConcurrently() bool }

// direction is the faults' state and the delayed datagrams for either sending or receiving.
type direction struct {
	link
	queue
}

// Impair wraps a transport, at first with no faults.
func Impair(transport netcode.Transport, seed uint64) *Impaired {
	concurrent, _ := transport.(concurrentSender)
	filter, _ := transport.(netcode.FloodFilter)
	return &Impaired{Transport: transport, concurrent: concurrent, filter: filter, random: rand.New(rand.NewPCG(seed, 1))}
}

// SetConditions sets the faults for datagrams from now on. Latency is added each way.
func (t *Impaired) SetConditions(conditions Conditions) error {
	err := conditions.check()
	if err == nil {
		t.conditions = conditions
	}
	return err
}

// Simulated reports whether any fault is set, or the wrapped transport is simulated.
func (t *Impaired) Simulated() bool {
	inner, simulates := t.Transport.(interface{ Simulated() bool })
	return t.conditions != (Conditions{}) || (simulates && inner.Simulated())
}

// SendsConcurrently reports whether no fault is set and the wrapped transport allows overlapping sends.
func (t *Impaired) SendsConcurrently() bool {
	return t.conditions == (Conditions{}) && t.concurrent != nil && t.concurrent.SendsConcurrently()
}

// ForbidFragments calls the wrapped transport's method, if it has one; see [netcode.Transport].
func (t *Impaired) ForbidFragments() int {
	if inner, can := t.Transport.(interface{ ForbidFragments() int }); can {
		return inner.ForbidFragments()
	}
	return 0
}

// FilterFlood calls the wrapped transport's method, if it has one; see [netcode.FloodFilter].
func (t *Impaired) FilterFlood(on bool, noisy []netip.AddrPort) {
	if t.filter != nil {
		t.filter.FilterFlood(on, noisy)
	}
}

// TakeDropped calls the wrapped transport's method, if it has one; see [netcode.FloodFilter].
func (t *Impaired) TakeDropped() int {
	if t.filter == nil {
		return 0
	}
	return t.filter.TakeDropped()
}

// Advance moves the clock on, and sends what has become due. Call it before each poll.
func (t *Impaired) Advance(now time.Duration) {
	t.now = t.clock.Next(t.now, now)
	t.flush()
}

// flush sends what is due.
func (t *Impaired) flush() {
	for more := len(t.out.inFlight) > 0; more; {
		var batch []netcode.Datagram
		batch, more = t.out.due(&t.pool, t.now)
		t.Transport.Send(batch)
	}
}

func (t *Impaired) delay(l *direction, batch []netcode.Datagram) {
	for _, datagram := range batch {
		arrivals, copies := l.schedule(&t.conditions, t.random, t.now, len(datagram.Data))
		for _, due := range arrivals[:copies] {
			l.add(&t.pool, datagram, due)
		}
	}
}

// Send implements [netcode.Transport].
func (t *Impaired) Send(batch []netcode.Datagram) {
	if t.conditions == (Conditions{}) {
		t.Transport.Send(batch)
		return
	}
	t.delay(&t.out, batch)
	t.flush()
}

// Receive implements [netcode.Transport].
func (t *Impaired) Receive() (batch []netcode.Datagram, more bool) {
	batch, more = t.Transport.Receive()
	if t.conditions == (Conditions{}) && len(t.in.inFlight) == 0 {
		return batch, more
	}
	t.delay(&t.in, batch)
	batch, moreDue := t.in.due(&t.pool, t.now)
	return batch, more || moreDue
}

// Unwrap returns the transport that is impaired; see [netcode.Transport].
func (t *Impaired) Unwrap() netcode.Transport { return t.Transport }
