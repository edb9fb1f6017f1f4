package main

// #include "shared.h"
import "C"

import (
	"fmt"
	"os"
	"runtime"
	"sync/atomic"
	"unsafe"

	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/netcode/simnet"
	"github.com/libnetcode/libnetcode/replication"
	"github.com/libnetcode/libnetcode/replication/parallel"
)

type sharedSession = C.struct_lnc_session

// session is the Go side of a netcode_session_t.
type session struct {
	peer
	*replication.Session
	shared     *sharedSession
	players    []C.struct_lnc_player // the same memory as shared.players
	impaired   []*simnet.Impaired    // each transport, wrapped so that it can simulate faults
	sources    map[*sourceFile]bool  // the files that streams are reading
	memory     []unsafe.Pointer      // what allocate has taken from C, to be freed with the session
	production bool
	conditions simnet.Conditions
	workers    *parallel.Pool // nil unless the config has threads
	saves      backgroundSaves
	recording  *os.File // nil unless the session is being recorded
	published  int      // how many events, from the front of the session's queue, have been copied to C
	withdrawn  int      // how many allowances for deferred messages C had before this command
}

// withSession runs a command on a session, and returns NETCODE_OK or NETCODE_ERROR.
//
// It also keeps C's copy of the events in step. An event stays in the session's queue until the game has polled it,
// because unread events hold back their sender. So before the command, withSession removes the events that C has given to
// the game, and afterwards it publishes the new ones.
//
// It is not inlined, because a copy in every export would make the library larger.
//
//go:noinline
func withSession(shared *sharedSession, command func(*session) error) C.int {
	return call(func() error {
		s := (*session)(shared.peer.object)
		for !s.tryLock() { // another thread holds the lock only for one keep-alive or drain
			runtime.Gosched()
		}
		defer s.unlock()
		s.sendDeferred()
		s.ForCAPI().Skip(int(shared.polled))
		s.published -= int(shared.polled)
		shared.polled = 0
		defer s.publish()
		return command(s)
	})
}

func (s *session) tryLock() bool { return atomic.CompareAndSwapInt32((*int32)(&s.shared.busy), 0, 1) }

func (s *session) unlock() { atomic.StoreInt32((*int32)(&s.shared.busy), 0) }

// withSessionForID is withSession for a command whose result is an id. It returns 0 on failure.
func withSessionForID[ID ~uint64](shared *sharedSession, command func(*session) (ID, error)) C.uint64_t {
	var id ID
	withSession(shared, func(s *session) (err error) {
		id, err = command(s)
		return err
	})
	return C.uint64_t(id)
}

//export lnc_go_session_connect
func lnc_go_session_connect(shared *sharedSession, token *C.uint8_t) C.int {
	return withSession(shared, func(s *session) error { return s.Connect(bytesAt(token, netcode.TokenBytes)) })
}

//export lnc_go_session_disconnect
func lnc_go_session_disconnect(shared *sharedSession) C.int {
	return withSession(shared, (*session).Disconnect)
}

//export lnc_go_session_connect_insecure
func lnc_go_session_connect_insecure(shared *sharedSession, text *C.char, clientID C.uint64_t) C.int {
	return withSession(shared, func(s *session) error {
		return s.ConnectInsecureTo(C.GoString(text), uint64(clientID))
	})
}

//export lnc_go_session_invite
func lnc_go_session_invite(shared *sharedSession, clientID C.uint64_t, address *C.char, userData, out *C.uint8_t) C.int {
	return withSession(shared, func(s *session) (err error) {
		invitation := netcode.Invitation{ClientID: uint64(clientID)}
		if userData != nil {
			invitation.UserData = *userDataAt(userData)
		}
		if address != nil {
			server, err := addressAt(address)
			if err != nil {
				return err
			}
			invitation.Address = server.String()
		}
		token, err := s.Invite(&invitation)
		moveToken(out, token)
		return err
	})
}

//export lnc_go_session_shutdown
func lnc_go_session_shutdown(shared *sharedSession, code C.int, text *C.char, seconds C.double) C.int {
	return withSession(shared, func(s *session) error { return s.Shutdown(int32(code), C.GoString(text), durationOf(seconds)) })
}

//export lnc_go_session_admit
func lnc_go_session_admit(shared *sharedSession, request C.uint64_t) C.int {
	return withSession(shared, func(s *session) error { return s.Admit(replication.RequestID(request)) })
}

//export lnc_go_session_reject
func lnc_go_session_reject(shared *sharedSession, request C.uint64_t, code C.int, text *C.char) C.int {
	return withSession(shared, func(s *session) error { return s.Reject(replication.RequestID(request), int32(code), C.GoString(text)) })
}

//export lnc_go_session_set_conditions
func lnc_go_session_set_conditions(shared *sharedSession, conditions *C.struct_netcode_conditions_t) C.int {
	return withSession(shared, func(s *session) error { return s.setConditions(conditionsFromC(conditions)) })
}

func (s *session) setConditions(conditions simnet.Conditions) error {
	if s.production && conditions != (simnet.Conditions{}) {
		return fmt.Errorf("%w: it would simulate faults", replication.ErrUnsafe)
	}
	for _, transport := range s.impaired {
		if err := transport.SetConditions(conditions); err != nil {
			return err
		}
	}
	s.conditions = conditions
	return nil
}

//export lnc_go_session_kick
func lnc_go_session_kick(shared *sharedSession, index, code C.int, text *C.char) C.int {
	return withSession(shared, func(s *session) error { return s.Kick(int(index), int32(code), C.GoString(text)) })
}

//export lnc_go_session_add_key
func lnc_go_session_add_key(shared *sharedSession, id C.uint32_t, key *C.uint8_t) C.int {
	return withSession(shared, func(s *session) error { return s.AddKey(netcode.KeyID(id), keyAt(key)) })
}

//export lnc_go_session_remove_key
func lnc_go_session_remove_key(shared *sharedSession, id C.uint32_t) C.int {
	return withSession(shared, func(s *session) error { return s.RemoveKey(netcode.KeyID(id)) })
}

//export lnc_go_session_end_grace
func lnc_go_session_end_grace(shared *sharedSession, clientID C.uint64_t) C.int {
	return withSession(shared, func(s *session) error { return s.EndGrace(uint64(clientID)) })
}
