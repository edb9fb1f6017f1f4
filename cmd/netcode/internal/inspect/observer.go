package inspect

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/netip"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/secret"
	"github.com/libnetcode/libnetcode/cmd/netcode/internal/tokens"
	"github.com/libnetcode/libnetcode/internal/observe"
	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/netcode/udp"
	"github.com/libnetcode/libnetcode/replication"
)

const (
	frameTime = 10 * time.Millisecond
	// tokenLifetime is long, since a server that has just started refuses a token that expires sooner than its own may.
	tokenLifetime = 10 * time.Minute
	// reconnectPause spares a server that turns the observer away at once. It remembers each token until that expires.
	reconnectPause = time.Second
)

// target is a server, and the means to observe it.
type target struct {
	address    netip.AddrPort
	internal   []netip.AddrPort
	protocolID uint64
	key        *netcode.Key
}

// targetFlags gives a command the flags that name a server, and returns a function that reads them.
func targetFlags(command *cobra.Command) func() (*target, error) {
	var t target
	var server, internal netcode.Address
	loadKey := secret.ObserverKeyFlag(command)
	flags := command.Flags()
	flags.TextVar(&server, "server", netcode.Address{}, "the server's `address`, such as 127.0.0.1:40000")
	flags.TextVar(&internal, "internal", netcode.Address{}, "the `address` by which the server knows itself (default the same as --server)")
	flags.Uint64Var(&t.protocolID, "protocol-id", 0, "the server's protocol `id`")
	return func() (_ *target, err error) {
		t.address, err = tokens.ResolveServer(command.Context(), "--server", server.String())
		if err != nil {
			return nil, err
		}
		if internal != (netcode.Address{}) {
			t.internal, err = tokens.ResolveAddresses(command.Context(), "--internal", []string{internal.String()})
			if err != nil {
				return nil, err
			}
		}
		t.key, err = loadKey()
		return &t, err
	}
}

// disconnectError is the error of a connection that the server or the network has ended.
type disconnectError struct{ reason replication.Reason }

func (e disconnectError) Error() string {
	switch e.reason {
	case replication.ReasonNoAnswer:
		return "no server answered; check --server and --protocol-id, and that its config has this observer key"
	case replication.ReasonSchemaMismatch:
		return "the server takes this key for a player's; give its observer key, and not its private key"
	case replication.ReasonServerFull:
		return "the server has no room for another observer"
	}
	return e.reason.String()
}

// observer follows a live server. Its frames run on one goroutine, and the page looks from others.
type observer struct {
	target  *target
	session *replication.Session
	// id is the same at each attempt, since one client id can fill only a part of the server's history of tokens.
	id uint64
	// took, if it is set, is called after each report has been applied.
	took func(*observe.Report) error

	mutex sync.Mutex
	world *world // nil until a schema has come
	// greeted is whether this connection has given its schema.
	greeted bool
	now     time.Duration // of the last frame
	status  status
	views   views
}

func newObserver(t *target, transport netcode.Transport) (*observer, error) {
	schema, err := replication.ParseSchema("", []byte(observe.Schema))
	if err != nil {
		return nil, err
	}
	o := &observer{target: t, id: rand.Uint64(), views: views{first: observe.Everything, askedAt: map[int]time.Duration{}}}
	o.session, err = replication.NewSession(schema, &replication.Config{Mode: replication.ModeClient, Transports: []netcode.Transport{transport}}, 0)
	if err != nil {
		return nil, err
	}
	return o, o.connect()
}

func (o *observer) connect() error {
	token := netcode.NewToken(o.target.protocolID, o.id, time.Now(), o.target.address)
	token.Expires = token.Created.Add(tokenLifetime)
	token.Timeout = 5 * time.Second
	token.InternalAddresses = o.target.internal
	data, err := token.Mint(o.target.key, nil)
	if err != nil {
		return err
	}
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.greeted = false
	o.views.told = ""
	return o.session.Connect(data)
}

func (o *observer) frame(now time.Duration) (err error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.now = now
	o.session.Receive(now)
	for event, ok := o.session.Poll(); ok && err == nil; event, ok = o.session.Poll() {
		switch event.Kind {
		case replication.EventDisconnected:
			o.status.noteEnding(disconnectError{event.Reason})
			return o.status.ending
		case replication.EventBytes:
			err = o.handleMessage(event.Data)
		}
	}
	if o.greeted && err == nil {
		if message := o.views.nextMessage(now); message != nil {
			err = o.session.SendBytes(replication.ToServer, 0, message, replication.SendOptions{})
		}
	}
	o.session.Send()
	return err
}

func (o *observer) handleMessage(data []byte) error {
	if !o.greeted {
		fresh, err := newWorld(data)
		if err == nil {
			o.world = fresh
			o.greeted = true
		}
		return err
	}
	report, err := observe.Parse(data)
	if err != nil {
		return err
	}
	if err = o.world.apply(*report); err != nil {
		return err
	}
	o.status.noteReport(report, o.world.schema.Hash(), o.now)
	if o.took == nil {
		return nil
	}
	return o.took(report)
}

// follow opens a socket, and gives a function the observer and a way to run its frames. That runs until a condition
// holds, the context ends or the connection does.
func follow(ctx context.Context, t *target, view int, use func(o *observer, runUntil func(done func() bool) error) error) error {
	socket, err := udp.Open(udp.Wildcard(netip.AddrPortFrom(t.address.Addr(), 0)), udp.Options{})
	if err != nil {
		return err
	}
	defer func() { _ = socket.Close() }() // nothing is left to lose
	o, err := newObserver(t, socket)
	if err != nil {
		return err
	}
	defer o.session.Close()
	o.setView(view)

	start := time.Now()
	runUntil := func(done func() bool) (err error) {
		for ; err == nil && ctx.Err() == nil && !done(); time.Sleep(frameTime) {
			err = o.frame(time.Since(start))
		}
		return err
	}
	if err = runUntil(func() bool { return o.greeted }); err != nil {
		return fmt.Errorf("cannot observe %v: %w", t.address, err)
	}
	if ctx.Err() != nil {
		return errors.New("stopped before the server answered")
	}
	return use(o, runUntil)
}

func (o *observer) screen(q query) (*screen, error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	view := q.slot("view")
	s := o.world.screen(q, view)
	if view != observe.Everything && !o.views.ask(view, o.now) {
		s.ViewTitle = fmt.Sprintf("none, until one of the %d views in other tabs is closed", observe.MaxOthers)
	}
	s.Source = o.target.address.String()
	o.status.show(s, o.now)
	return s, nil
}

// setView chooses the reports' own view, which a recording keeps.
func (o *observer) setView(view int) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.views.first = view
	o.views.told = ""
}
