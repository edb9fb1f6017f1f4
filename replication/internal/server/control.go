package server

import (
	"github.com/libnetcode/libnetcode/replication/internal/channel"
	"github.com/libnetcode/libnetcode/replication/internal/control"
	"github.com/libnetcode/libnetcode/replication/internal/event"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// Control implements [message.Handler]. It acts on one of a player's control messages. A request about a record that has since
// been destroyed, or has changed hands, is no error.
func (p *player) Control(m control.Message, received channel.Received) error {
	if m.Kind == control.RequestAuthority {
		return p.requestAuthority(m.Record, &received)
	}
	defer received.Finish()
	switch m.Kind {
	case control.ReleaseAuthority:
		return p.releaseAuthority(m.Record)
	case control.RequestDestroy:
		return p.requestDestroy(m.Record)
	case control.RequestCreate:
		return p.requestCreate(&m, p.server.state.IsFromOldLevel(&received.Envelope))
	case control.RequestWorldState:
		return p.requestWorldState(m.Tick)
	case control.Ready:
		p.server.markReady(p, m.LevelNumber)
		return nil
	case control.ReadyForHandover:
		p.conn.noteReadyForHandover(m.Tick)
		return nil
	case control.ReportCorrections:
		return p.conn.receiveCorrections(&m)
	case control.AnswerPlaced:
		p.conn.receivePlacedAnswer(m.Request, m.Agreed)
		return nil
	}
	return control.ErrMalformed
}

// RelayedInputs implements [message.Handler]. Only a server sends those.
func (*player) RelayedInputs(channel.Received) error { return control.ErrMalformed }

// recordType returns a type that the player's revision has, or nil.
func (p *player) recordType(index int) *schema.Type {
	if index >= len(p.endpoint.Peer.Schema.Types) {
		return nil
	}
	return p.server.state.Schema.Types[index]
}

// requestAuthority passes a request on to the game, which then holds the message until it polls the event. The server itself
// denies a request for a record that does not exist or that the player may not see, so the two cannot be told apart.
func (p *player) requestAuthority(id store.ID, received *channel.Received) error {
	if t := p.recordType(id.Type()); t == nil || !t.Delegable {
		received.Finish()
		return control.ErrMalformed
	}
	table, _ := p.server.state.Tables.Find(id)
	if table == nil || (p.hasReplicator() && p.conn.replicator.sender.Withholds(id, 0)) {
		defer received.Finish()
		return p.endpoint.DenyAuthority(id)
	}
	requested := p.endpoint.NewEvent(event.AuthorityRequested)
	requested.Record = id
	p.server.events.PushMessage(&requested, received)
	return nil
}

func (p *player) releaseAuthority(id store.ID) error {
	if t := p.recordType(id.Type()); t == nil || !t.Delegable {
		return control.ErrMalformed
	}
	if p.server.state.Owns(p.slot, id) {
		p.server.records.SetOwner(id, store.OwnerServer)
	}
	return nil
}

func (p *player) requestDestroy(id store.ID) error {
	if t := p.recordType(id.Type()); t == nil || t.Quota == 0 {
		return control.ErrMalformed
	}
	if p.server.state.Owns(p.slot, id) {
		p.server.records.Destroy(id)
	}
	return nil
}

func (p *player) requestCreate(m *control.Message, fromOldLevel bool) error {
	t := p.recordType(m.RecordType)
	if t == nil || t.Quota == 0 {
		return control.ErrMalformed
	}
	answer := control.Message{Kind: control.AnswerCreate, Request: m.Request}
	if !fromOldLevel {
		answer.Record = p.server.records.CreateForClient(t, p.slot, p.ID)
	}
	return p.endpoint.SendControl(answer)
}

func (p *player) requestWorldState(tick store.Tick) error {
	if !p.server.state.Schema.Lockstep {
		return control.ErrMalformed
	}
	p.server.state.Counts.Desyncs++
	p.conn.relay.RequestWorldState(tick)
	return nil
}
