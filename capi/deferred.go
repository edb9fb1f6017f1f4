package main

// #include "shared.h"
import "C"

import (
	"unsafe"

	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/replication"
)

// This file is Go's side of struct lnc_deferred, which shared.h describes. deferred.c has C's side.

type messageKind = C.struct_lnc_message_kind

// send passes one message to the session.
func (s *session) send(kind *messageKind, data []byte, record replication.RecordID) error {
	options := replication.SendOptions{Key: int(kind.key), Update: kind.update != 0, Record: record}
	if kind.typed != 0 {
		return s.SendMessage(replication.Recipients(kind.to), int(kind.index), data, options)
	}
	return s.SendBytes(replication.Recipients(kind.to), int(kind.index), data, options)
}

// sendDeferred sends the messages that C has kept, and withdraws C's allowances. It must come before anything else that
// uses the session.
func (s *session) sendDeferred() {
	deferred := &s.shared.deferred
	for header, data := take(&deferred.messages); header != nil; header, data = take(&deferred.messages) {
		if err := s.send(&deferred.allowances[header.index].kind, data, 0); err != nil {
			s.log(netcode.LogError, errInternal.Error()+": a message that had been accepted is lost: "+err.Error())
		}
	}
	s.withdrawn = int(deferred.count)
	deferred.count = 0
}

// allow lets C keep more messages of a kind that has just been sent. It also renews the allowances that this command has
// withdrawn, for the kinds that were sent before it, as far as there are places for them.
func (s *session) allow(sent *messageKind) {
	deferred := &s.shared.deferred
	earlier := deferred.allowances
	deferred.budget = C.LNC_BUFFER_LIMIT
	s.addAllowance(sent)
	for i := 0; i < s.withdrawn && deferred.count < C.LNC_MAX_ALLOWANCES; i++ {
		if earlier[i].kind != *sent {
			s.addAllowance(&earlier[i].kind)
		}
	}
}

func (s *session) addAllowance(kind *messageKind) {
	allowance := s.ForCAPI().Allowance(int(kind.to), kind.typed != 0, int(kind.index))
	if allowance.Room <= 0 {
		return
	}
	deferred := &s.shared.deferred
	deferred.budget = min(deferred.budget, C.size_t(allowance.Room))
	deferred.allowances[deferred.count] = C.struct_lnc_allowance{
		kind:      *kind,
		min_bytes: C.uint32_t(allowance.MinBytes),
		max_bytes: C.uint32_t(min(allowance.MaxBytes, C.LNC_MAX_DEFERRED_BYTES)),
		overhead:  C.uint32_t(allowance.Overhead),
	}
	deferred.count++
}

// lnc_go_send is netcode_channel_send and netcode_message_send, for a message that C has no allowance for.
//
//export lnc_go_send
func lnc_go_send(shared *sharedSession, kind *messageKind, data unsafe.Pointer, size C.size_t, record C.uint64_t) C.int {
	return withSession(shared, func(s *session) error {
		err := s.send(kind, memoryAt(data, size), replication.RecordID(record))
		if err == nil && record == 0 {
			s.allow(kind)
		}
		return err
	})
}
