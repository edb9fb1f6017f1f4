package message

import (
	"github.com/libnetcode/libnetcode/internal/capihook"
	"github.com/libnetcode/libnetcode/replication/internal/bitio"
	"github.com/libnetcode/libnetcode/replication/internal/codec"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
)

// Allowance says which messages to some recipients cannot fail, given that one of the kind has passed the checks. t is nil
// for raw bytes. The result is the zero value if a message's success depends on more than its size.
//
// It must allow for every error of [Sender.SendBytes] and [Sender.SendMessage], for a message with no record.
func (s *Sender) Allowance(to []*Endpoint, c *schema.Channel, t *schema.Message) capihook.Allowance {
	allowance := capihook.Allowance{MaxBytes: c.MaxBytes, Overhead: schema.MessageOverhead, Room: c.QueueBytes}
	if t != nil {
		if t.Command || (s.state.IsMirror && hasReference(&t.Body)) {
			return capihook.Allowance{}
		}
		allowance.MinBytes, allowance.MaxBytes = t.Size, t.Size
		allowance.Overhead += max(0, t.WireBytes()+bitio.Slack-t.Size)
	}
	for _, recipient := range to {
		if t != nil && recipient.Peer.Schema.Body(&t.Body) != &t.Body { // an older client's form has another cost
			return capihook.Allowance{}
		}
		if recipient.HasChannel(c.Index) {
			allowance.Room = min(allowance.Room, recipient.Outbox(c).Room())
		}
	}
	return allowance
}

func hasReference(body *schema.Body) bool {
	for i := range body.Leaves {
		if body.Leaves[i].Kind == codec.Ref {
			return true
		}
	}
	return false
}
