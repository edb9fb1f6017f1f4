package server

import "github.com/libnetcode/libnetcode/internal/prefetch"

// footprintLife is how many sends a footprint is used for. Memory seldom moves, and an old address costs only speed.
const footprintLife = 32

// footprint is the memory that a frame uses of one player's connection, so that it can be prefetched.
type footprint struct {
	sends   int
	link    prefetch.List // for receiving and sending
	player  prefetch.List // for advancing and sending
	records prefetch.List // for sending
}

// updateFootprint is called after each send. The connections take turns to list their memory again.
func (c *conn) updateFootprint() {
	f := &c.footprint
	f.sends++
	if (f.sends+c.index)%footprintLife != 0 || !c.isPlayer() {
		return
	}
	*f = footprint{sends: f.sends}
	c.link.ListMemory(&f.link)
	prefetch.Add(&f.player, c.player)
	prefetch.Add(&f.player, c.player.Player)
	if r := c.replicator; r != nil {
		prefetch.Add(&f.player, r)
		prefetch.Add(&f.player, r.writes)
		r.sender.ListAckMemory(&f.link)
		r.sender.ListMemory(&f.records)
	}
	c.player.endpoint.ListMemory(&f.player)
	c.link.ListCipherMemory(&f.records)
}

// prefetchSend starts to load what the second of some connections will send from, and the footprint of the third.
func prefetchSend(conns []*conn) {
	if len(conns) > 2 {
		prefetch.Object(conns[2])
	}
	if len(conns) > 1 {
		f := &conns[1].footprint
		f.link.Fetch()
		f.player.Fetch()
		f.records.Fetch()
	}
}

// prefetchAdvance is [prefetchSend] for [conn.advance].
func prefetchAdvance(conns []*conn) {
	if len(conns) > 2 {
		prefetch.Object(&conns[2].footprint.player)
	}
	if len(conns) > 1 {
		conns[1].footprint.player.Fetch()
	}
}
