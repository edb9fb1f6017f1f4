// Package observer is a server's side of a read-only connection, such as that of "netcode inspect". An observer has no player
// slot, and nothing that it sends reaches the game. It is sent the schema's text, and then reports of the server's state in
// the format of package observe.
package observer

import (
	"errors"
	"math"
	"sync"
	"time"

	"github.com/libnetcode/libnetcode/internal/observe"
	"github.com/libnetcode/libnetcode/replication/internal/bitio"
	"github.com/libnetcode/libnetcode/replication/internal/channel"
	"github.com/libnetcode/libnetcode/replication/internal/link"
	"github.com/libnetcode/libnetcode/replication/internal/pool"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

const (
	// Max is the maximum number of observers on one server.
	Max = 4
	// BytesPerSecond is each observer's budget, which is large because it is sent the whole world.
	BytesPerSecond = 4 << 20

	reportInterval = 100 * time.Millisecond
	// maxCorrections is how many one report lists. The player slots share them evenly, so no client can crowd out another's.
	maxCorrections = 4096
)

// Schema returns the schema of an observer's own session, which has one channel and no records.
var Schema = sync.OnceValue(func() *schema.Schema {
	s, _ := schema.Parse("", []byte(observe.Schema))
	return s
})

// Observer is one observer that has joined.
type Observer struct {
	Channels *channel.Set

	// views is the player slots through whose scopes the observer wants to see the world. The first may be [observe.Everything].
	views      []int
	buffers    *pool.Pool
	reportedAt time.Duration
	records    reportedRecords   // of the first view
	others     []reportedRecords // of the others in the last report

	// corrections is for the next report, and listed is how many of them each player slot has.
	corrections []observe.Correction
	listed      []uint16
}

// Server is what an observer looks at.
type Server interface {
	// SightOf returns what the player in a slot may hold. The slot may be any number.
	SightOf(slot int) Sight
}

// New starts to serve an observer on a link, and sends it the text of the game's schema.
func New(l *link.Link, schemaText []byte, maxClients int, buffers *pool.Pool, now time.Duration) *Observer {
	o := &Observer{views: []int{observe.Everything}, buffers: buffers, listed: make([]uint16, maxClients)}
	o.Channels = channel.NewSet(Schema(), buffers, o, now)
	o.Channels.Attach(l)
	o.send(schemaText)
	return o
}

// Update does a frame's work, and reports whether it is time to call [Observer.Report]. That is never before the observer
// has read the last report, so a slow observer gets fewer.
func (o *Observer) Update(now time.Duration) (wantsReport bool) {
	o.Channels.Sweep(now)
	if now-o.reportedAt < reportInterval || o.Channels.Out[0].Queued() > 0 {
		return false
	}
	o.reportedAt = now
	return true
}

// AddCorrection keeps a correction for the next report, unless its player has had its share.
func (o *Observer) AddCorrection(slot int, correction observe.Correction) {
	if int(o.listed[slot]) < maxCorrections/len(o.listed) {
		o.listed[slot]++
		o.corrections = append(o.corrections, correction)
	}
}

// Report adds the corrections and the records that have changed to a report, and sends it.
func (o *Observer) Report(report *observe.Report, captured *store.World, server Server) {
	report.Corrections = o.corrections
	o.corrections = nil
	clear(o.listed)
	if len(report.Append(nil)) > schema.MaxMessageBytes/2 { // the schema has tens of thousands of fields
		report.FieldBits = nil
	}

	room := maxChangeBytes / len(o.views)
	first := server.SightOf(o.views[0])
	if first.IsEmpty {
		o.views[0] = observe.Everything
		first = Sight{}
	}
	report.View = o.views[0]
	report.Changes = o.records.changes(captured, first, room)

	earlier := o.others
	o.others = make([]reportedRecords, len(o.views)-1)
	report.Others = make([]observe.View, len(o.others))
	for i, slot := range o.views[1:] {
		records := &o.others[i]
		for j := range earlier {
			if earlier[j].player == slot {
				*records = earlier[j]
			}
		}
		records.player = slot
		report.Others[i] = observe.View{Slot: slot, Changes: records.changes(captured, server.SightOf(slot), room)}
	}
	o.send(report.Append(nil))
}

func (o *Observer) send(data []byte) {
	m := channel.Message{Envelope: channel.Envelope{Type: channel.Raw}, Buffer: o.buffers.Copy(data)}
	o.Channels.Out[0].Send(&m)
	m.Buffer.Release()
}

// Deliver implements [channel.Peer]. An observer's only message is the views that it wants, each plus one.
func (o *Observer) Deliver(received channel.Received) error {
	defer received.Finish()
	in := bitio.NewCursor(received.Buffer.Data)
	var views []int
	for len(views) == 0 || in.Len() > 0 {
		view := in.Uvarint()
		if received.Inbox.Channel.Index != 0 || in.Failed() || view > math.MaxInt32 || len(views) > observe.MaxOthers {
			return errors.New("an observer can only choose its views")
		}
		views = append(views, int(view)-1)
	}
	o.views = views
	return nil
}

// NoteQueued implements [channel.Peer]. No report is addressed to a record.
func (*Observer) NoteQueued(store.ID) channel.WhenQueued { return channel.WhenQueued{} }

// CanSend implements [channel.Peer].
func (*Observer) CanSend(*schema.Channel, channel.Envelope, channel.WhenQueued) (channel.Readiness, uint64) {
	return channel.Ready, 0
}
