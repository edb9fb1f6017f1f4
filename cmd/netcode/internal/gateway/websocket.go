package gateway

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
)

const (
	// maxQueueDelay is how much longer than usual a round trip may take before datagrams are dropped.
	maxQueueDelay = 250 * time.Millisecond
	// unknownRoundTrip is assumed until one has been measured.
	unknownRoundTrip = time.Second
	pingInterval     = 100 * time.Millisecond
	// refusedBase plus a refusal's HTTP status is the code with which a WebSocket is closed. Codes from 4000 are private.
	refusedBase = 4000
)

// webSocket carries a peer's datagrams over TCP, one in each message.
//
// TCP loses nothing, so on a slow or stalled path it would queue datagrams until they were stale: in this machine, in
// any proxy and in the network. A ping waits in all the same queues, so nothing more is sent while its answer is overdue.
type webSocket struct {
	conn *websocket.Conn
	// overdueAt is when the answer to the present ping will be overdue, or nil between pings.
	overdueAt atomic.Pointer[time.Time]
}

// newWebSocket's goroutines end when it is closed.
func newWebSocket(conn *websocket.Conn, to receiver) *webSocket {
	conn.SetReadLimit(maxMessage)
	w := &webSocket{conn: conn}
	to.opened(overWebSocket)
	go w.read(to)
	go w.watchDelay()
	return w
}

func (w *webSocket) read(to receiver) {
	for {
		_, datagram, err := w.conn.Read(context.Background())
		if err != nil {
			to.end(closed)
			return
		}
		to.toServer(datagram)
	}
}

func (w *webSocket) watchDelay() {
	for roundTrip := unknownRoundTrip; ; {
		sent := time.Now()
		w.overdueAt.Store(new(sent.Add(roundTrip + maxQueueDelay)))
		if w.conn.Ping(context.Background()) != nil {
			return
		}
		if w.isBacklogged() {
			// A second ping waits for the datagrams that followed the first. The path is then empty, and is measured
			// afresh, since it may have become longer.
			if w.conn.Ping(context.Background()) != nil {
				return
			}
			roundTrip = unknownRoundTrip
			continue
		}
		roundTrip = min(roundTrip, time.Since(sent))
		w.overdueAt.Store(nil)
		time.Sleep(pingInterval)
	}
}

func (w *webSocket) isBacklogged() bool {
	at := w.overdueAt.Load()
	return at != nil && time.Now().After(*at)
}

func (w *webSocket) send(datagram []byte) error {
	return w.conn.Write(context.Background(), websocket.MessageBinary, datagram)
}

func (w *webSocket) close() { _ = w.conn.Close(websocket.StatusGoingAway, "") }
