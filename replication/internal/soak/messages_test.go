package soak

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/replication"
)

// The channels.
const (
	unreliable = iota
	unreliableSequenced
	reliableUnordered
	reliableOrdered
	reliableSequenced
	orderedWithUpdates
	addressed // to records
	asking
)

var modes = [...]string{
	"unreliable", "unreliable_sequenced", "reliable_unordered", "reliable_ordered", "reliable_sequenced", "ordered_with_updates",
	"reliable_unordered", "reliable_unordered",
}

func keepsOrder(channel int) bool {
	return modes[channel] != "unreliable" && modes[channel] != "reliable_unordered"
}

const largestMessage, mostKeys = 4000, 3

// noise is what messages and streams are cut from.
var noise = func() []byte {
	data := make([]byte, 8<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data) // it cannot fail
	return data
}()

// sendRaces are the errors of a send that is merely too late, or too much.
var sendRaces = []error{replication.ErrQueueFull, replication.ErrNoClient, netcode.ErrNotConnected}

// messageModel is the model of all that goes one way on one connection.
type messageModel struct {
	visit    *visit
	lanes    [len(modes)][mostKeys]channelKey
	requests map[replication.RequestID]int32 // what each that is unanswered asked
	// These are the open streams, by the ids of their sender and of their receiver. A receiver's has what is yet to come.
	offered  map[replication.StreamID]bool
	arriving map[replication.StreamID][]byte
}

// channelKey is one key of one channel.
type channelKey struct {
	letters []sentMessage
	// These count the reliable letters, and newest is one more than the highest number that has arrived.
	sent, arrived, newest int
}

type sentMessage struct {
	size, after     int // after is how many reliable ones went before it
	record          replication.RecordID
	tick            replication.Tick // the server's last before it was sent
	update, arrived bool
	isInLevel       bool // whether its receiver was known to have been let into the server's level
}

func newMessageModel(v *visit) *messageModel {
	return &messageModel{visit: v, requests: map[replication.RequestID]int32{}, offered: map[replication.StreamID]bool{}, arriving: map[replication.StreamID][]byte{}}
}

func (g *game) messageSchema(keys int, commands bool) string {
	text := "channels:\n"
	for i, mode := range modes {
		text += fmt.Sprintf("  c%d: {mode: %s, max_bytes: %d, queue_bytes: %d, priority: %d%s}\n",
			i, mode, largestMessage, pick(g, 10_000, 40_000), g.IntN(3)-1, when(keepsOrder(i), fmt.Sprint(", keys: ", keys)))
	}
	return text + "  actions: {mode: reliable_ordered}\n" + fmt.Sprintf("messages:\n  Ask: {channel: c%d, from: anyone, fields: {n: {type: int}}, response: {n: {type: int}}}\n", asking) +
		when(commands, "  Add: {channel: actions, from: client, command: true, predicted: true, fields: {n: {type: int}}}\n")
}

func contents(number, size int) []byte {
	return append(binary.LittleEndian.AppendUint32(make([]byte, 0, size), uint32(number)), noise[number%largestMessage:][:size-4]...)
}

// post sends what a frame has to say.
func (m *machine) post(out *messageModel, to replication.Recipients) {
	switch {
	case m.every(300 * time.Millisecond):
		for range pick(m.game, 1, 1, 1, 2, 12) {
			m.sendOne(out, to, m.IntN(addressed), replication.SendOptions{})
		}
	case m.every(500 * time.Millisecond):
		recordType := m.IntN(len(m.design.kinds))
		id := pick(m.game, m.session.Table(recordType).IDs...)
		if id != 0 && id.Index() < m.design.kinds[recordType].Capacity {
			m.sendOne(out, to, addressed, replication.SendOptions{Record: id})
		}
	case m.every(2 * time.Second):
		n := m.Int32()
		if id, err := m.session.SendRequest(to, 0, replication.BytesOf(&n), replication.SendOptions{Timeout: time.Second}); m.allow(err, sendRaces...) {
			out.requests[id] = n
		}
	case len(out.offered) < 2 && m.every(15*time.Second):
		start, size := m.IntN(1000), m.IntN(pick(m.game, 2, 5000, 60_000))
		if id, err := m.session.OpenStream(to, strconv.Itoa(start), int64(size), bytes.NewReader(noise[start:][:size])); m.allow(err, sendRaces...) {
			out.offered[id] = true
		}
	case len(out.offered) > 0 && m.every(10*time.Second):
		m.allow(m.session.CancelStream(slices.Min(slices.Collect(maps.Keys(out.offered)))), replication.ErrNoStream)
	}
}

func (m *machine) sendOne(out *messageModel, to replication.Recipients, channel int, options replication.SendOptions) {
	if keepsOrder(channel) {
		options.Key = m.IntN(m.design.keys)
	}
	l := &out.lanes[channel][options.Key]
	options.Update = channel == orderedWithUpdates && m.chance(0.5)
	next := sentMessage{size: 4 + m.IntN(pick(m.game, 8, 8, 60, 60, 200, largestMessage-3)), after: l.sent, record: options.Record, update: options.Update}
	if to != replication.ToServer {
		next.tick = out.visit.truth.tick
		next.isInLevel = out.visit.viewed == m.level()
	}
	if m.allow(m.session.SendBytes(to, channel, contents(len(l.letters), next.size), options), sendRaces...) {
		l.letters = append(l.letters, next)
		if channel >= reliableUnordered && !next.update {
			l.sent++
		}
	}
}

func isMessageEvent(e *replication.Event) bool {
	return e.Kind >= replication.EventMessage && e.Kind <= replication.EventStreamEnded
}

// deliver checks an event against the mail that comes to a peer, and that which it has sent.
func (m *machine) deliver(e *replication.Event, in, out *messageModel) {
	switch e.Kind {
	case replication.EventBytes:
		m.checkMessage(e, in)
	case replication.EventMessage:
		m.allow(m.session.Respond(e.Request, e.Data), sendRaces...)
	case replication.EventResponse, replication.EventRequestFailed:
		asked, open := out.requests[e.Request]
		if !open || (e.Kind == replication.EventResponse && *replication.As[int32](e.Data) != asked) {
			m.failf("a request has ended twice, or with another's response: %+v", *e)
		}
		delete(out.requests, e.Request)
		if e.Kind == replication.EventResponse {
			m.counts["responses"]++
		}
	default:
		m.checkStream(e, in, out)
	}
}

func (m *machine) checkMessage(e *replication.Event, in *messageModel) {
	l, number := &in.lanes[e.Channel][e.Key], int(binary.LittleEndian.Uint32(e.Data))
	wrong := func(how string) { m.failf("message %d on c%d, %s, %s", number, e.Channel, modes[e.Channel], how) }
	if number >= len(l.letters) {
		wrong("was never sent")
	}
	sent := &l.letters[number]
	ordered := e.Channel == reliableOrdered || e.Channel == orderedWithUpdates
	switch {
	case !bytes.Equal(e.Data, contents(number, sent.size)) || e.Update != sent.update || e.Record != sent.record:
		wrong("has changed")
	case sent.arrived:
		wrong("has arrived twice")
	case ordered && sent.after != l.arrived, keepsOrder(e.Channel) && number < l.newest:
		wrong("is out of order")
	case e.Record != 0 && !in.visit.truth.record(e.Record).everShownTo(in.visit):
		wrong("is about a record that the player never might hold")
	case e.Record != 0 && in == in.visit.down && m.lacksState(in.visit, sent):
		wrong(fmt.Sprintf("sent after tick %d, has come before the state of %s%s", sent.tick, name(e.Record), in.visit.truth.record(e.Record).describeHistory(in.visit, sent.tick)))
	}
	sent.arrived, l.newest = true, max(l.newest, number+1)
	if !sent.update {
		l.arrived++
	}
	m.counts["messages"]++
}

func (r *record) everShownTo(v *visit) bool {
	return r.endedFor[v.player.index] == v || slices.ContainsFunc(r.states, func(s state) bool { return s.sights[v.player.index].visit == v })
}

// lacksState reports whether a client has a copy of a message's record from before the message was sent, though the
// record has been in its scope ever since.
func (m *machine) lacksState(v *visit, sent *sentMessage) bool {
	r, table := v.truth.record(sent.record), m.session.Table(sent.record.Type())
	leftScope := slices.ContainsFunc(r.states[max(0, r.indexAt(sent.tick)):], func(s state) bool { return !s.sights[v.player.index].must })
	if leftScope || m.session.Data(sent.record) == nil || v.truth.server.closing || v.truth.server.seats[v.slot] != v {
		return false
	}
	m.counts["messages checked against their records"]++
	return table.Ticks[table.SlotOf[sent.record.Index()]] <= sent.tick
}

// lackOfRoom reports a channel whose queue has not emptied, as it would not if a message were held for ever.
func (m *machine) lackOfRoom(client int) string {
	stats, err := m.session.ChannelStats(client, addressed)
	m.must(err)
	return when(stats.QueuedBytes > 0, "has a message to a record that has not been read")
}

func (m *machine) checkStream(e *replication.Event, in, out *messageModel) {
	rest, incoming := in.arriving[e.Stream]
	switch e.Kind {
	case replication.EventStreamOffered:
		start, err := strconv.Atoi(e.Text)
		m.must(err)
		in.arriving[e.Stream] = noise[start:][:e.Size]
		m.allow(m.session.AcceptStream(e.Stream, nil, nil), replication.ErrNoStream)
	case replication.EventStreamData:
		if !bytes.HasPrefix(rest, e.Data) || e.Offset != e.Size-int64(len(rest)) {
			m.failf("a stream has the wrong bytes at %d", e.Offset)
		}
		in.arriving[e.Stream] = rest[len(e.Data):]
	case replication.EventStreamEnded:
		complete := e.Result == replication.StreamComplete
		if incoming == out.offered[e.Stream] || (complete && len(rest) > 0) || e.Result == replication.StreamCorrupt || e.Result == replication.StreamFailed {
			m.failf("a stream has ended twice, or badly, with %d bytes to come: %+v", len(rest), *e)
		}
		delete(in.arriving, e.Stream)
		delete(out.offered, e.Stream)
		if complete && incoming {
			m.counts["streams completed"]++
		}
	}
}

// checkAnswered is for a connection that has ended.
func (m *machine) checkAnswered(out *messageModel) {
	if len(out.requests)+len(out.offered) > 0 {
		m.failf("%d requests and %d streams have outlived their connection", len(out.requests), len(out.offered))
	}
}

// lack returns something that has yet to arrive, or nothing.
func (in *messageModel) lack() string {
	for channel := reliableUnordered; channel < addressed; channel++ {
		for _, l := range in.lanes[channel] {
			if l.arrived < l.sent && (channel != reliableSequenced || l.newest < l.sent) {
				return fmt.Sprintf("has had %d of %d messages on c%d", l.arrived, l.sent, channel)
			}
		}
	}
	for number, sent := range in.lanes[addressed][0].letters {
		if sent.arrived || !sent.isInLevel {
			continue
		}
		if _, isShown := in.visit.isShownSince(sent.record, sent.tick); isShown {
			return fmt.Sprintf("has not had message %d, which was sent to %s after tick %d", number, name(sent.record), sent.tick)
		}
	}
	if len(in.requests)+len(in.offered)+len(in.arriving) == 0 {
		return ""
	}
	return fmt.Sprintf("has %d requests, %d streams at their sender and %d at their receiver that have not ended", len(in.requests), len(in.offered), len(in.arriving))
}
