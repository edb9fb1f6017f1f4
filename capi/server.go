package main

// #include "shared.h"
import "C"

import (
	"net/netip"
	"time"

	"github.com/libnetcode/libnetcode/netcode"
)

type sharedServer = C.struct_lnc_server

// server is the Go side of a netcode_server_t.
type server struct {
	peer
	*netcode.Server
	shared *sharedServer
}

//export lnc_go_server_create
func lnc_go_server_create(shared *sharedServer, n *network, config *C.struct_netcode_server_config_t, minLifetime C.int, seconds C.double) {
	call(func() error {
		s := &server{peer: peer{sharedPeer: &shared.peer}, shared: shared}
		err := s.open(n, roleServer)
		if err == nil {
			converted := netcode.ServerConfig{
				ProtocolID:       uint64(config.protocol_id),
				PrivateKey:       *keyAt(&config.private_key[0]),
				Transports:       s.transports,
				Addresses:        s.addresses,
				Environment:      s.environment(),
				MaxTokenLifetime: time.Duration(config.max_connect_token_lifetime) * time.Second,
			}
			defer clear(converted.PrivateKey[:])
			s.Server, err = netcode.NewServer(&converted, 0)
		}
		if err == nil {
			s.ForCAPI().SetMinTokenLifetime(time.Duration(minLifetime) * time.Second)
		}
		return s.finishCreate(s, n, seconds, err)
	})
}

func (s *server) close() {
	if s.Server != nil {
		s.Close()
	}
	s.closeTransports()
}

// withServer runs a command. It first sends the payloads that C has batched, so that they are not overtaken.
//
// It is not inlined, because a copy in every export would make the library larger.
//
//go:noinline
func withServer(shared *sharedServer, command func(*server) error) C.int {
	return call(func() error {
		s := (*server)(shared.peer.object)
		for header, payload := take(&shared.batch); header != nil; header, payload = take(&shared.batch) {
			_ = s.Queue(int(header.index), payload) // C checked the slot and the size, and Go has not run since
			s.publishSequence(int(header.index))
		}
		s.Flush()
		return command(s)
	})
}

func (s *server) publishSequence(index int) {
	s.shared.slots[index].next_sequence = C.uint64_t(s.ForCAPI().NextSequence(index))
}

func infoToC(id uint64, address netip.AddrPort, userData *netcode.UserData) C.struct_netcode_client_info_t {
	info := C.struct_netcode_client_info_t{client_id: C.uint64_t(id), address: addressToC(address)}
	*userDataAt(&info.user_data[0]) = *userData
	return info
}

// publishSlot tells C that a slot has been taken or freed.
func (s *server) publishSlot(index int) {
	c := s.Client(index)
	s.shared.slots[index] = C.struct_lnc_slot{
		connected: cBool(c.Connected),
		loopback:  cBool(c.Loopback),
		reason:    C.int(c.Reason),
		version:   C.int(c.Version),
		key_id:    C.uint32_t(c.Key),
	}
	s.shared.clients[index] = infoToC(c.ID, c.Address, &c.UserData)
	s.publishSequence(index)
	s.shared.client_count = C.int(s.ClientCount())
	push(&s.sharedPeer.pending, &entry{kind: C.LNC_ENTRY_SLOT, index: C.int32_t(index), sequence: C.uint64_t(cBool(c.Connected))}, nil)
}

// publishEvent passes an event to C. It reports whether Go must return before the next event, either so that the
// connection callback sees the slot as it is now or so that C can empty the buffer.
func (s *server) publishEvent(event netcode.ServerEvent) (stop bool) {
	if event.Kind != netcode.EventPayload {
		s.publishSlot(event.ClientIndex)
		return true
	}
	s.queuePayload(C.LNC_ENTRY_PAYLOAD, event.ClientIndex, event.Payload, event.Sequence)
	return s.isPendingFull()
}

// lnc_go_server_update returns 1 if it stopped early, and C must call it again after running the callbacks.
//
//export lnc_go_server_update
func lnc_go_server_update(shared *sharedServer, seconds C.double) (more C.int) {
	withServer(shared, func(s *server) error {
		defer s.publishRefusals(s.Refusals())
		for event := range s.Poll(s.now(seconds)) {
			if !s.publishEvent(event) {
				continue
			}
			more = 1
			if event.Kind == netcode.EventPayload {
				return nil // keep-alives come after the last payload, so no sequence has moved
			}
			break
		}
		for index := range s.MaxClients() {
			s.publishSequence(index)
		}
		return nil
	})
	return more
}

//export lnc_go_server_inject
func lnc_go_server_inject(shared *sharedServer, from *cAddress, data *C.uint8_t, size C.int) {
	withServer(shared, func(s *server) error {
		if event, ok := s.ForCAPI().Inject(s.copyDatagram(from, data, size)); ok {
			s.publishEvent(event)
		}
		s.publishRefusals(s.Refusals())
		return nil
	})
}

// stop stops the server. C has already disconnected every client, but a callback may have connected another since, and
// C must be told that it has gone too.
func (s *server) stop() {
	for index := range s.MaxClients() {
		s.disconnect(index)
	}
	s.Stop()
	s.shared.max_clients = 0
}

func (s *server) disconnect(index int) {
	if s.Client(index).Connected {
		s.Disconnect(index)
		s.publishSlot(index)
	}
}

//export lnc_go_server_start
func lnc_go_server_start(shared *sharedServer, maxClients C.int) {
	withServer(shared, func(s *server) error {
		s.stop()
		err := s.Start(int(maxClients))
		clear(shared.slots[:])
		clear(shared.clients[:])
		shared.max_clients = C.int(s.MaxClients())
		return err
	})
}

//export lnc_go_server_stop
func lnc_go_server_stop(shared *sharedServer) {
	withServer(shared, func(s *server) error {
		s.stop()
		return nil
	})
}

//export lnc_go_server_send
func lnc_go_server_send(shared *sharedServer, index C.int, data *C.uint8_t, size C.int, left *cDatagram) {
	withServer(shared, func(s *server) error {
		s.leaveForC(left)
		defer s.leaveForC(nil)
		err := s.Send(int(index), bytesAt(data, int(size)))
		s.publishSequence(int(index))
		return err
	})
}

//export lnc_go_server_flush
func lnc_go_server_flush(shared *sharedServer) {
	withServer(shared, func(*server) error { return nil })
}

//export lnc_go_server_disconnect
func lnc_go_server_disconnect(shared *sharedServer, index C.int) {
	withServer(shared, func(s *server) error {
		s.disconnect(int(index))
		return nil
	})
}

//export lnc_go_server_connect_loopback
func lnc_go_server_connect_loopback(shared *sharedServer, index C.int, id C.uint64_t, userData *C.uint8_t) {
	withServer(shared, func(s *server) error {
		err := s.ConnectLoopback(int(index), uint64(id), userDataAt(userData), s.loopback(int(index)))
		if err == nil {
			s.publishSlot(int(index))
		}
		return err
	})
}

//export lnc_go_server_accept_only
func lnc_go_server_accept_only(shared *sharedServer, version C.int) C.int {
	return withServer(shared, func(s *server) error { return s.AcceptOnly(netcode.Version(version)) })
}

//export lnc_go_server_add_key
func lnc_go_server_add_key(shared *sharedServer, id C.uint32_t, key *C.uint8_t) C.int {
	return withServer(shared, func(s *server) error { return s.AddKey(netcode.KeyID(id), keyAt(key)) })
}

//export lnc_go_server_remove_key
func lnc_go_server_remove_key(shared *sharedServer, id C.uint32_t) C.int {
	return withServer(shared, func(s *server) error { return s.RemoveKey(netcode.KeyID(id)) })
}
