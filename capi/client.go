package main

// #include "shared.h"
import "C"

import "github.com/libnetcode/libnetcode/netcode"

type sharedClient = C.struct_lnc_client

// client is the Go side of a netcode_client_t.
type client struct {
	peer
	*netcode.Client
}

//export lnc_go_client_create
func lnc_go_client_create(shared *sharedClient, n *network, seconds C.double) {
	call(func() error {
		c := &client{peer: peer{sharedPeer: &shared.peer}}
		err := c.open(n, roleClient)
		if err == nil {
			c.Client, err = netcode.NewClient(&netcode.ClientConfig{Transports: c.transports, Environment: c.environment()}, 0)
		}
		return c.finishCreate(c, n, seconds, err)
	})
}

func (c *client) close() {
	if c.Client != nil {
		c.Disconnect()
	}
	c.closeTransports()
}

// withClient runs a command, and then copies the client's state to C.
//
// It is not inlined, because a copy in every export would make the library larger.
//
//go:noinline
func withClient(shared *sharedClient, command func(*client) error) C.int {
	return call(func() error {
		c := (*client)(shared.peer.object)
		err := command(c)
		shared.state = C.int(c.State())
		shared.loopback = cBool(c.Loopback())
		shared.index = C.int(max(0, c.Index())) // netcode.h has 0 for no slot
		shared.max_clients = C.int(c.MaxClients())
		shared.next_sequence = C.uint64_t(c.ForCAPI().NextSequence())
		shared.server_address = addressToC(c.ServerAddress())
		return err
	})
}

// publishEvent passes an event to C. It reports whether Go must return before the next event, either so that the state
// callback sees this state or so that C can empty the buffer.
func (c *client) publishEvent(event netcode.ClientEvent) (stop bool) {
	if event.Kind != netcode.EventPayload {
		return true
	}
	c.queuePayload(C.LNC_ENTRY_PAYLOAD, 0, event.Payload, event.Sequence)
	return c.isPendingFull()
}

// lnc_go_client_update returns 1 if it stopped early, and C must call it again after running the callbacks.
//
//export lnc_go_client_update
func lnc_go_client_update(shared *sharedClient, seconds C.double) (more C.int) {
	withClient(shared, func(c *client) error {
		for event := range c.Poll(c.now(seconds)) {
			if c.publishEvent(event) {
				more = 1
				break
			}
		}
		c.publishRefusals(c.Refusals())
		return nil
	})
	return more
}

//export lnc_go_client_inject
func lnc_go_client_inject(shared *sharedClient, from *cAddress, data *C.uint8_t, size C.int) {
	withClient(shared, func(c *client) error {
		if event, ok := c.ForCAPI().Inject(c.copyDatagram(from, data, size)); ok {
			c.publishEvent(event)
		}
		c.publishRefusals(c.Refusals())
		return nil
	})
}

//export lnc_go_client_connect
func lnc_go_client_connect(shared *sharedClient, token *C.uint8_t) C.int {
	return withClient(shared, func(c *client) error { return c.Connect(bytesAt(token, netcode.TokenBytes)) })
}

//export lnc_go_client_connect_loopback
func lnc_go_client_connect_loopback(shared *sharedClient, index, maxClients C.int) {
	withClient(shared, func(c *client) error { return c.ConnectLoopback(int(index), int(maxClients), c.loopback(int(index))) })
}

//export lnc_go_client_disconnect
func lnc_go_client_disconnect(shared *sharedClient) {
	withClient(shared, func(c *client) error {
		c.Disconnect()
		return nil
	})
}

//export lnc_go_client_send
func lnc_go_client_send(shared *sharedClient, data *C.uint8_t, size C.int, left *cDatagram) {
	withClient(shared, func(c *client) error {
		c.leaveForC(left)
		defer c.leaveForC(nil)
		return c.Send(bytesAt(data, int(size)))
	})
}
