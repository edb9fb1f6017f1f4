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

func (s *Server) prefetches() bool { return len(s.conns) > prefetch.FewClients }

// updateFootprint is called after each send. The connections take turns to list their memory again.
func (c *conn) updateFootprint() {
	f := &c.footprint
	f.sends++
	if (f.sends+c.index)%footprintLife != 0 || !c.isPlayer() {
		return
	}
	*f = footprint{sends: f.sends}
	if !c.server.prefetches() {
		return
	}
	c.link.ListMemory(&f.link)
	prefetch.Add(&f.player, c.player)
	prefetch.Add(&f.player, &c.player.Address)
	if r := c.replicator; r != nil {
		prefetch.Add(&f.player, r)
		r.writes.ListMemory(&f.player)
		r.sender.ListAckMemory(&f.link)
		r.sender.ListMemory(&f.records)
	}
	c.player.endpoint.ListMemory(&f.player)
	c.link.ListCipherMemory(&f.records)
}

// prefetchSend queues what the second of some connections will send from, to be loaded while the first sends. A send with little
// to do takes few steps, and the next is then likely to need little too.
func prefetchSend(next *prefetch.Queue, conns []*conn) {
	next.Reset()
	if !conns[0].server.prefetches() {
		return
	}
	if len(conns) > 2 {
		prefetch.Object(&conns[2].footprint)
	}
	if len(conns) > 1 {
		f := &conns[1].footprint
		next.Add(&f.player)
		next.Add(&f.link)
		next.Add(&f.records)
	}
}

// prefetchAdvance starts to load what the second of some connections will advance with, and the footprint of the third.
func prefetchAdvance(conns []*conn) {
	if !conns[0].server.prefetches() {
		return
	}
	if len(conns) > 2 {
		prefetch.Object(&conns[2].footprint.player)
	}
	if len(conns) > 1 {
		conns[1].footprint.player.Fetch()
	}
}
