package netcode

import (
	"net/netip"
	"slices"
	"time"

	"github.com/libnetcode/libnetcode/internal/conn"
	"github.com/libnetcode/libnetcode/internal/throttle"
)

// FloodFilter is implemented by a [Transport] that can drop a flood before it is read, which costs a server far less.
// A transport that wraps another should offer it only if it leaves datagrams and their addresses as they are.
type FloodFilter interface {
	// FilterFlood starts or stops dropping the datagrams that cannot be packets or STUN, and the connection requests from
	// some noisy addresses.
	FilterFlood(on bool, noisy []netip.AddrPort)
	// TakeDropped returns how many datagrams have been dropped unread since the last call, by the filter or for want of room.
	TakeDropped() int
}

const (
	// floodInterval is how often a server decides whether it is being flooded.
	floodInterval = 100 * time.Millisecond
	// A flood is at least so much junk a second. Less costs little, and is read so that each refusal has its exact reason.
	floodPerSecond = 20_000
	// A noisy address sends more than so many requests a second. A client sends 10, or 40 while it looks for a new host.
	noisyPerSecond = 500
	// noisyFor is the longest that an address stays noisy. The server then looks at its requests again.
	noisyFor = 5 * time.Second

	maxNoisy   = 16  // for each transport, which keeps a filter within the size that Linux allows
	maxSenders = 256 // addresses whose requests are counted in an interval
)

// floodGuard turns the transports' filters on for as long as a server is being flooded.
type floodGuard struct {
	filters []floodFilter
	on      bool
	log     throttle.Line

	// These are of the present interval.
	began           time.Duration
	malformedBefore uint64
	requests        map[conn.Route]int // by sender
}

// floodFilter is the state of one transport's filter.
type floodFilter struct {
	FloodFilter
	transport  int
	noisy      []netip.AddrPort
	noisySince time.Duration
}

func newFloodGuard(transports []Transport, now time.Duration) floodGuard {
	g := floodGuard{began: now, requests: map[conn.Route]int{}}
	for index, transport := range transports {
		if filter, ok := transport.(FloodFilter); ok {
			g.filters = append(g.filters, floodFilter{FloodFilter: filter, transport: index})
		}
	}
	return g
}

// noteRequest counts a well-formed connection request.
func (g *floodGuard) noteRequest(from conn.Route) {
	if count := g.requests[from]; count > 0 || (len(g.requests) < maxSenders && len(g.filters) > 0) {
		g.requests[from] = count + 1
	}
}

// update is called after each poll. At the end of an interval it counts what the transports have dropped, and sets their filters.
func (g *floodGuard) update(e *endpoint) {
	seconds := (e.now - g.began).Seconds()
	if seconds < floodInterval.Seconds() || len(g.filters) == 0 {
		return
	}
	tooMany := int(noisyPerSecond * seconds)
	malformed := e.refused.Count(RefusedMalformed)
	junk := int(malformed - g.malformedBefore)
	for _, count := range g.requests {
		if count > tooMany {
			junk += count
		}
	}
	dropped := 0
	for i := range g.filters {
		dropped += g.filters[i].TakeDropped()
	}
	e.refused.counts[RefusedFlood] += uint64(dropped)

	// A small buffer lets little of a flood through, so the drops count too. By themselves they may mean only a long frame.
	if rate := int(float64(junk+dropped) / seconds); rate >= floodPerSecond && (g.on || junk > tooMany) {
		if !g.on {
			g.logStart(e, rate)
		}
		g.filter(e, tooMany)
	} else {
		g.stop()
	}
	g.began = e.now
	g.malformedBefore = malformed
	clear(g.requests)
}

func (g *floodGuard) logStart(e *endpoint, perSecond int) {
	if suffix, ok := g.log.Allow(e.now); ok {
		e.env.logf(LogInfo, "a flood has begun, of %d datagrams a second%s", perSecond, suffix)
	}
}

// filter turns each filter on, or brings its noisy addresses up to date. An address with too many requests is noisy.
func (g *floodGuard) filter(e *endpoint, tooMany int) {
	for i := range g.filters {
		f := &g.filters[i]
		changed := !g.on
		if len(f.noisy) > 0 && e.now-f.noisySince >= noisyFor {
			f.noisy = nil
			changed = true
		}
		if len(f.noisy) == 0 {
			f.noisySince = e.now
		}
		for from, count := range g.requests {
			if from.Transport == f.transport && count > tooMany && len(f.noisy) < maxNoisy && !slices.Contains(f.noisy, from.Address) {
				f.noisy = append(f.noisy, from.Address)
				changed = true
			}
		}
		if changed {
			f.FilterFlood(true, f.noisy)
		}
	}
	g.on = true
}

// stop turns the filters off.
func (g *floodGuard) stop() {
	for i := 0; g.on && i < len(g.filters); i++ {
		g.filters[i].noisy = nil
		g.filters[i].FilterFlood(false, nil)
	}
	g.on = false
}
