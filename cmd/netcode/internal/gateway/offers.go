package gateway

import (
	"net/netip"
	"sync"
)

// link names one browser's attempt to reach a server, which may be an offer and then a WebSocket. The page picks the
// number, and 0 means that it has picked none.
type link struct {
	caller netip.Prefix
	number uint64
}

// offers has the WebRTC peers by their links, so that a browser that falls back to a WebSocket counts once against the
// limits. Otherwise an office that blocks UDP would have room for half as many players. It is safe for concurrent use.
type offers struct{ byLink sync.Map }

type offered struct {
	peer    *peer
	channel *dataChannel
	gone    chan struct{}
}

// add returns a function to call once the peer has ended and its slot is free.
func (o *offers) add(l link, p *peer, channel *dataChannel) (remove func()) {
	entry := &offered{p, channel, make(chan struct{})}
	if l.number != 0 {
		o.byLink.Store(l, entry)
	}
	return func() {
		o.byLink.CompareAndDelete(l, entry)
		close(entry.gone)
	}
}

// withdraw ends a link's WebRTC peer and waits for its slot, and reports whether it has. It leaves a peer that UDP has
// reached, which the browser may yet choose.
func (o *offers) withdraw(l link) bool {
	value, _ := o.byLink.LoadAndDelete(l)
	entry, found := value.(*offered)
	if !found || entry.channel.isReached() {
		return false
	}
	entry.peer.end(fellBack)
	<-entry.gone
	return true
}
