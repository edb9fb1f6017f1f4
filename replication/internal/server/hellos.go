package server

import (
	"slices"
	"time"

	"github.com/libnetcode/libnetcode/replication/internal/join"
)

// A connection's first payload has its hello, which costs a key exchange, and its first view of the world follows. So when many
// connect at once, their hellos are read a few in each frame, in order of arrival.

const (
	hellosPerFrame = 12
	// maxHeldPayloads is how many payloads are kept for a connection that awaits its turn. Any more are as if lost.
	maxHeldPayloads = 4
	// lastChance is how long before a connection's deadline its hello is read out of turn. The client would soon give up, which is
	// worse than a long frame.
	lastChance = 2 * time.Second
)

// holdUntilItsTurn keeps a payload for a later frame, if it is the connection's first and this frame has had its share of those. It
// reports whether the payload must not be read now.
func (c *conn) holdUntilItsTurn(payload []byte) bool {
	if c.hasHadTurn || c.takeTurn() {
		return false
	}
	if len(c.heldPayloads) < maxHeldPayloads {
		c.heldPayloads = append(c.heldPayloads, slices.Clone(payload))
	}
	return true
}

func (c *conn) takeTurn() bool {
	isOverdue := c.stage == stageJoining && c.server.state.Now >= c.deadline-lastChance
	c.hasHadTurn = c.server.admission.hellos < hellosPerFrame || isOverdue
	if c.hasHadTurn {
		c.server.admission.hellos++
	}
	return c.hasHadTurn
}

// readHeldPayloads begins a frame's share of hellos with those that have waited.
func (s *Server) readHeldPayloads() {
	s.admission.hellos = 0
	for _, c := range s.conns {
		if c.heldPayloads == nil || !c.takeTurn() {
			continue
		}
		if c.stage == stageJoining { // the wait is not the client's fault
			c.deadline = s.state.Now + join.Timeout
		}
		for _, payload := range c.heldPayloads {
			c.receivePayload(payload)
		}
		c.heldPayloads = nil
	}
}
