package soak

import (
	"bytes"
	"errors"
	"time"

	"github.com/libnetcode/libnetcode/replication"
)

// This file holds the village's recordings and clips to the ledger.

// tape is a session's recording, as a client or as a host.
type tape struct {
	data     bytes.Buffer
	hasTicks bool
	// hosted is the page at the end of each tick that the peer has run as the host.
	hosted []hostedTick
	// messages is those that it has had as a client, or sent as the host.
	messages []said
}

type hostedTick struct {
	tick replication.Tick
	page int
}

func (p *peer) startTape() {
	p.tape = &tape{}
	p.must(p.session.StartRecording(&p.tape.data))
}

func (r *reign) noteRecordedTick(tick replication.Tick) {
	if r.tape != nil {
		r.tape.hosted = append(r.tape.hosted, hostedTick{tick, pageOf(r.session)})
	}
}

func isTool(id replication.RecordID) bool { return id.Type() == toolType }

// finishTape plays a peer's recording, and returns the playback at its end, or nil if there is none. The ticks that the peer hosted
// must be there exactly, and the rest may have only what its player had a right to.
func (p *peer) finishTape() *playback {
	t := p.tape
	if t == nil {
		return nil
	}
	p.tape = nil
	p.must(p.session.StopRecording())
	if !t.hasTicks {
		return nil
	}
	b := p.openPlayback(pick(p, p.schema(), p.newSchema), t.data.Bytes())

	b.mayBeOrphan = isTool
	checked := map[replication.RecordID]thingRow{}
	isHosting := false
	b.playAndSeek(func(tick replication.Tick) {
		page := pageOf(b.Session)
		if isHosting && len(t.hosted) == 0 { // what the host did after its last tick is there only in part
			return
		}
		if len(t.hosted) > 0 && t.hosted[0] == (hostedTick{tick, page}) {
			t.hosted = t.hosted[1:]
			isHosting = true
		}
		if isHosting {
			if difference := p.pages[page].differsFrom(b.Session); difference != "" {
				p.failf("at tick %d, host %d's recording %s", tick, p.index, difference)
			}
			p.counts["hosts' ticks played back"]++
			return
		}
		for id, row := range eachThing(b.Session) {
			if checked[id] != row && !everPermits(p.pages, p.index, &row) {
				p.failf("at tick %d, player %d's recording has %s as the player never might: %+v", tick, p.index, name(id), row)
			}
			checked[id] = row
		}
		p.counts["clients' ticks played back"]++
	})
	if len(t.hosted) > 0 {
		p.failf("host %d's recording lacks %+v", p.index, t.hosted[0])
	}
	p.checkRecordedMessages(t.messages, b)
	return b
}

// checkEndOfTape is for a village that has settled, so that a client's recording must end with what the client holds.
func (p *peer) checkEndOfTape() {
	if b := p.finishTape(); b != nil && p.reign == nil {
		if lack := p.lackIn(b.Session, p.host()); lack != "" {
			p.failf("at its end, player %d's recording %s", p.index, lack)
		}
	}
}

// checkClip cuts a clip for a remote player, and requires that player to have had a right to each row at the time.
func (r *reign) checkClip() {
	subject, receiver := r.IntN(len(r.peers)), r.IntN(len(r.peers))
	if !r.isPlaying(subject) || !r.isPlaying(receiver) || receiver == r.index {
		return
	}
	reveal := pick(r, 0, 0, replication.RevealScope)
	data, err := r.session.Clip(r.accounts[subject].slot, r.accounts[receiver].slot, r.span(time.Second/10, 2*time.Second), reveal)
	if errors.Is(err, replication.ErrWrongMode) { // this host keeps no history
		return
	}
	r.must(err)
	b := r.openPlayback(r.peers[receiver].schema(), data)
	b.mayBeOrphan = isTool
	b.playAndSeek(func(tick replication.Tick) {
		first := pageOf(b.Session)
		for id, row := range eachThing(b.Session) {
			// The subject's own records are shown a little later than the rest.
			pages := r.pages[first : first+1]
			if first == 0 || ownerIn(b.Session, id) == r.accounts[subject].slot {
				pages = r.pages[first:]
			}
			isRevealed := reveal != 0 && row.Secret == 0 && (subject == r.index || everPermits(pages, subject, &row))
			if !isRevealed && !everPermits(pages, receiver, &row) {
				r.failf("at tick %d, a clip of player %d shows player %d %s: %+v", tick, subject, receiver, name(id), row)
			}
			r.counts["rows of clips checked"]++
		}
	})
	r.checkRumoursOfClip(b, subject, receiver)
}
