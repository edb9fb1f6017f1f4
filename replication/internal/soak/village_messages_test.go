package soak

import (
	"slices"

	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/replication"
)

// This file follows the hosts' messages to the players, and into recordings and clips.

// said is one of the village's messages.
type said struct {
	messageType int
	number      int32
}

func saidIn(e *replication.Event) said { return said{e.MessageType, *replication.As[int32](e.Data)} }

// rumour is a message to only some of the players. Its number is its place in the village's list.
type rumour struct {
	host   *reign
	isFor  [mostVillagers]bool
	record replication.RecordID
}

// spreadRumour tells one player, or all the others.
func (r *reign) spreadRumour() {
	player, isToOthers := r.IntN(len(r.peers)), r.chance(0.7)
	if !r.isPlaying(player) {
		return
	}
	next, to := rumour{host: r}, replication.Recipients(r.accounts[player].slot)
	if isToOthers {
		to = replication.ToAllBut(r.accounts[player].slot)
	}
	for other := range r.peers {
		next.isFor[other] = r.isPlaying(other) && (other != player) == isToOthers
	}
	if t := r.anyThing(isThing); t != nil && r.chance(0.3) {
		next.record = r.idOf(t.Serial)
	}
	number := int32(len(r.rumours))
	err := r.session.SendMessage(to, rumourMessage, replication.BytesOf(&number), replication.SendOptions{Record: next.record})
	if r.allow(err, netcode.ErrNotConnected, replication.ErrNoClient) {
		r.rumours = append(r.rumours, next)
		r.noteOnTape(said{rumourMessage, number})
	}
}

func (p *peer) hear(m said) {
	if p.reign == nil {
		p.noteOnTape(m)
	}
	switch {
	case m.messageType == rumourMessage && !p.rumours[m.number].isFor[p.index]:
		p.failf("player %d has heard rumour %d, which was for others", p.index, m.number)
	case m.messageType != newsMessage:
	case m.number == p.lastNews:
		p.failf("player %d has heard news %d twice", p.index, m.number)
	default:
		p.lastNews = m.number
		p.newsHeard++
	}
}

func (p *peer) noteOnTape(m said) {
	if p.tape != nil {
		p.tape.messages = append(p.tape.messages, m)
	}
}

func saidInPlayback(b *playback) (all []said) {
	for i := range b.messages {
		all = append(all, saidIn(&b.messages[i]))
	}
	return all
}

func (p *peer) checkRecordedMessages(want []said, b *playback) {
	if got := saidInPlayback(b); !slices.Equal(got, want) {
		p.failf("player %d's recording has the messages %v, and not %v", p.index, got, want)
	}
	p.counts["messages played back"] += len(want)
}

// checkRumoursOfClip requires a clip to have only rumours that were for both players, and to skip none but those to a record.
func (r *reign) checkRumoursOfClip(b *playback, subject, receiver int) {
	isForBoth := func(m rumour) bool { return m.host == r && m.isFor[subject] && m.isFor[receiver] }
	isOwed := func(m rumour) bool { return isForBoth(m) && m.record == 0 }
	last := int32(-1)
	for _, m := range saidInPlayback(b) {
		if m.messageType != rumourMessage {
			continue
		}
		if !isForBoth(r.rumours[m.number]) {
			r.failf("a clip of player %d tells player %d rumour %d, which was for %v", subject, receiver, m.number, r.rumours[m.number].isFor)
		}
		if m.number <= last || (last >= 0 && slices.ContainsFunc(r.rumours[last+1:m.number], isOwed)) {
			r.failf("a clip of player %d for player %d goes from rumour %d to rumour %d", subject, receiver, last, m.number)
		}
		last = m.number
		r.counts["rumours in clips"]++
	}
}
