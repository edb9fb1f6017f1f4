//go:build netcode_invariants

package client

import "github.com/libnetcode/libnetcode/replication/internal/link"

// CheckInvariants checks the connection and the replica.
func (c *Client) CheckInvariants() {
	var admitted *link.Link
	if c.conn.link != nil {
		c.conn.link.CheckInvariants()
	}
	if c.isAdmitted() {
		admitted = c.conn.link.Link
		c.conn.endpoint.Channels.CheckInvariants(admitted)
	}
	c.replica.(interface{ CheckInvariants(*link.Link) }).CheckInvariants(admitted)
}
