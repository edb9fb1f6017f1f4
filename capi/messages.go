package main

// #include "shared.h"
import "C"

import (
	"unsafe"

	"github.com/libnetcode/libnetcode/replication"
)

type sendOptions = C.struct_netcode_send_options_t

func optionsFromC(options *sendOptions) replication.SendOptions {
	return replication.SendOptions{
		Key:     int(options.key),
		Record:  replication.RecordID(options.record_id),
		Update:  options.update != 0,
		Timeout: durationOf(C.double(options.timeout)),
	}
}

//export lnc_go_channel_space
func lnc_go_channel_space(shared *sharedSession, to, channel C.int, out *C.int) {
	withSession(shared, func(s *session) error {
		room, err := s.ChannelSpace(replication.Recipients(to), int(channel))
		return storeResult(out, C.int(room), err)
	})
}

//export lnc_go_channel_stats
func lnc_go_channel_stats(shared *sharedSession, index, channel C.int) C.int {
	return withSession(shared, func(s *session) error {
		stats, err := s.ChannelStats(int(index), int(channel))
		return storeResult(&shared.channel_stats, C.struct_netcode_channel_stats_t{
			queued_bytes:      C.uint64_t(stats.QueuedBytes),
			messages_dropped:  C.uint64_t(stats.MessagesDropped),
			messages_sent:     C.uint64_t(stats.MessagesSent),
			bytes_sent:        C.uint64_t(stats.BytesSent),
			messages_received: C.uint64_t(stats.MessagesReceived),
			bytes_received:    C.uint64_t(stats.BytesReceived),
		}, err)
	})
}

// lnc_go_session_send_batch stops at the first message that fails. options has an element for each message.
//
//export lnc_go_session_send_batch
func lnc_go_session_send_batch(shared *sharedSession, batch *C.struct_netcode_outgoing_t, options *sendOptions, count C.int) (sent C.int) {
	withSession(shared, func(s *session) (err error) {
		for ; sent < count; sent++ {
			m := &unsafe.Slice(batch, count)[sent]
			to := replication.Recipients(m.to)
			data := []byte(nil)
			converted := optionsFromC(&unsafe.Slice(options, count)[sent])
			if m.bytes > 0 { // otherwise the pointer may be invalid: see BYTES_FOR_GO in session.h
				data = memoryAt(m.data, C.size_t(m.bytes))
			}
			if m.typed == 0 {
				err = s.SendBytes(to, int(m.index), data, converted)
			} else {
				err = s.SendMessage(to, int(m.index), data, converted)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
	return sent
}

//export lnc_go_request_send
func lnc_go_request_send(shared *sharedSession, to, messageType C.int, fields unsafe.Pointer, size C.size_t, options *sendOptions) C.uint64_t {
	return withSessionForID(shared, func(s *session) (replication.RequestID, error) {
		return s.SendRequest(replication.Recipients(to), int(messageType), memoryAt(fields, size), optionsFromC(options))
	})
}

//export lnc_go_request_respond
func lnc_go_request_respond(shared *sharedSession, request C.uint64_t, fields unsafe.Pointer, size C.size_t) C.int {
	return withSession(shared, func(s *session) error { return s.Respond(replication.RequestID(request), memoryAt(fields, size)) })
}
