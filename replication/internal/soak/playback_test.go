package soak

import (
	"encoding/binary"
	"hash/crc32"
	"reflect"
	"slices"
	"time"

	"github.com/libnetcode/libnetcode/replication"
)

// playback is a session that plays a recording, by a clock of its own.
type playback struct {
	*replication.Session
	trial  *trial
	schema *replication.Schema
	now    time.Duration
	// mayBeOrphan picks the records whose rows a seek need not repeat. A player's view can have a child for a playedTick after its
	// predicted parent has gone. Playback then drops the child where the parent last was, which a seek does not know.
	mayBeOrphan func(replication.RecordID) bool
	// messages is those that it has given, and after playAndSeek those of the whole recording.
	messages []replication.Event
}

func (tr *trial) openPlayback(schema *replication.Schema, data []byte) *playback {
	recording, err := replication.OpenRecording(data)
	tr.must(err)
	session, err := replication.NewSession(schema, &replication.Config{Mode: replication.ModePlayback, Environment: tr.Environment()}, 0)
	tr.must(err)
	tr.must(session.Play(recording))
	return &playback{Session: session, trial: tr, schema: schema}
}

// frame returns the last tick that it has played, or 0.
func (b *playback) frame() (tick replication.Tick, hasEnded bool) {
	b.Receive(b.now)
	for e, ok := b.Poll(); ok; e, ok = b.Poll() {
		hasEnded = hasEnded || e.Kind == replication.EventPlaybackEnded
		if e.Kind == replication.EventMessage || e.Kind == replication.EventBytes {
			e.Data = slices.Clone(e.Data)
			b.messages = append(b.messages, e)
		}
	}
	for step, ok := b.Tick(); ok; step, ok = b.Tick() {
		tick = step.Tick
	}
	return tick, hasEnded
}

func (b *playback) timeOf(ticks int) time.Duration {
	return time.Duration(ticks) * time.Second / time.Duration(b.schema.TickRate())
}

// playedTick is what playing a recording has given by the end of one of its ticks.
type playedTick struct {
	hash     uint32
	messages int
}

// playAndSeek plays to the end, with a check after each tick. It then requires a seek to give what playing did, and finishes at the end.
func (b *playback) playAndSeek(check func(replication.Tick)) {
	var played []playedTick
	for hasEnded := false; !hasEnded; {
		var tick replication.Tick
		b.now = b.timeOf(len(played))
		tick, hasEnded = b.frame()
		check(tick)
		played = append(played, playedTick{b.hash(), len(b.messages)})
	}
	if status, _ := b.Playback(); status.IsCut {
		b.trial.failf("a whole recording is cut at %v", status.Duration)
	}

	const ticksPlayedOn = 5
	last := len(played) - 1
	for _, to := range []int{b.trial.IntN(last + 1), b.trial.IntN(last + 1), b.trial.IntN(last + 1), last, max(0, last-ticksPlayedOn)} {
		b.seekAndPlayOn(played, to, min(to+ticksPlayedOn, last))
	}
}

// seekAndPlayOn requires the same tables, messages and ending as the first time, from one tick to another.
func (b *playback) seekAndPlayOn(played []playedTick, from, to int) {
	all, start := b.messages, b.now
	b.messages = nil
	b.trial.must(b.Seek(b.timeOf(from)))
	for at := from; at <= to; at++ {
		b.now = start + b.timeOf(at-from)
		if _, hasEnded := b.frame(); b.hash() != played[at].hash || hasEnded != (at == len(played)-1) {
			b.trial.failf("%d ticks after a seek to %v, playback is not as it was; it has ended: %v", at-from, b.timeOf(from), hasEnded)
		}
	}
	want := all[played[from].messages:played[to].messages]
	if len(b.messages)+len(want) > 0 && !reflect.DeepEqual(b.messages, want) {
		b.trial.failf("after a seek to %v, playback gives the messages %+v, and not %+v", b.timeOf(from), b.messages, want)
	}
	b.messages = all
	b.trial.counts["seeks"]++
}

func (b *playback) hash() (sum uint32) {
	var header []byte
	for recordType := 0; b.Table(recordType).Rows != nil; recordType++ {
		table := b.Table(recordType)
		for slot, id := range table.IDs {
			if id == 0 {
				continue
			}
			for _, number := range [...]uint64{uint64(id), uint64(table.Owners[slot]), table.Keys[slot], uint64(table.Present[slot])} {
				header = binary.LittleEndian.AppendUint64(header, number)
			}
			if b.mayBeOrphan == nil || !b.mayBeOrphan(id) {
				sum = crc32.Update(sum, crc32.IEEETable, b.Data(id))
			}
		}
	}
	return crc32.Update(sum, crc32.IEEETable, header)
}
