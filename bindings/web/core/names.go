// Code generated from the headers by bindings/generate. DO NOT EDIT.

//go:build wasip1

package main

import (
	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/replication"
)

func eventName(value replication.EventKind) string {
	switch value {
	case replication.EventClientJoined:
		return "client_joined"
	case replication.EventClientLeft:
		return "client_left"
	case replication.EventConnected:
		return "connected"
	case replication.EventDisconnected:
		return "disconnected"
	case replication.EventRecordCreated:
		return "record_created"
	case replication.EventRecordDestroyed:
		return "record_destroyed"
	case replication.EventRecordsOverflowed:
		return "records_overflowed"
	case replication.EventMessage:
		return "message"
	case replication.EventBytes:
		return "bytes"
	case replication.EventResponse:
		return "response"
	case replication.EventRequestFailed:
		return "request_failed"
	case replication.EventStreamOffered:
		return "stream_offered"
	case replication.EventStreamAccepted:
		return "stream_accepted"
	case replication.EventStreamData:
		return "stream_data"
	case replication.EventStreamEnded:
		return "stream_ended"
	case replication.EventJoinRequested:
		return "join_requested"
	case replication.EventShutDown:
		return "shut_down"
	case replication.EventRecordLeftScope:
		return "record_left_scope"
	case replication.EventRecordReturned:
		return "record_returned"
	case replication.EventOwnerChanged:
		return "owner_changed"
	case replication.EventFieldChanged:
		return "field_changed"
	case replication.EventRecordWritten:
		return "record_written"
	case replication.EventAuthorityRequested:
		return "authority_requested"
	case replication.EventAuthorityDenied:
		return "authority_denied"
	case replication.EventCreateAnswered:
		return "create_answered"
	case replication.EventRecordReplaced:
		return "record_replaced"
	case replication.EventMispredicted:
		return "mispredicted"
	case replication.EventDesync:
		return "desync"
	case replication.EventLevelStarted:
		return "level_started"
	case replication.EventClientReady:
		return "client_ready"
	case replication.EventViewComplete:
		return "view_complete"
	case replication.EventGraceEnded:
		return "grace_ended"
	case replication.EventHostLost:
		return "host_lost"
	case replication.EventHostReturned:
		return "host_returned"
	case replication.EventHostChanged:
		return "host_changed"
	case replication.EventPlaybackEnded:
		return "playback_ended"
	case replication.EventSaveFinished:
		return "save_finished"
	}
	return ""
}

func reasonName(value replication.Reason) string {
	switch value {
	case replication.ReasonLeft:
		return "left"
	case replication.ReasonKicked:
		return "kicked"
	case replication.ReasonServerClosed:
		return "server_closed"
	case replication.ReasonTimedOut:
		return "timed_out"
	case replication.ReasonNoAnswer:
		return "no_answer"
	case replication.ReasonTokenExpired:
		return "token_expired"
	case replication.ReasonServerFull:
		return "server_full"
	case replication.ReasonSchemaMismatch:
		return "schema_mismatch"
	case replication.ReasonLibraryMismatch:
		return "library_mismatch"
	case replication.ReasonJoinTimedOut:
		return "join_timed_out"
	case replication.ReasonProtocolViolation:
		return "protocol_violation"
	case replication.ReasonRejected:
		return "rejected"
	case replication.ReasonTooSlow:
		return "too_slow"
	case replication.ReasonClientTooOld:
		return "client_too_old"
	case replication.ReasonClientTooNew:
		return "client_too_new"
	case replication.ReasonReplaced:
		return "replaced"
	case replication.ReasonHostChanged:
		return "host_changed"
	case replication.ReasonHostLost:
		return "host_lost"
	}
	return ""
}

func refusalName(value netcode.Refusal) string {
	switch value {
	case netcode.RefusedMalformed:
		return "malformed"
	case netcode.RefusedUnknownSender:
		return "unknown_sender"
	case netcode.RefusedUnexpected:
		return "unexpected"
	case netcode.RefusedReplay:
		return "replay"
	case netcode.RefusedForgery:
		return "forgery"
	case netcode.RefusedVersion:
		return "version"
	case netcode.RefusedProtocolID:
		return "protocol_id"
	case netcode.RefusedExpired:
		return "expired"
	case netcode.RefusedBeforeStart:
		return "before_start"
	case netcode.RefusedWrongKey:
		return "wrong_key"
	case netcode.RefusedBadToken:
		return "bad_token"
	case netcode.RefusedWrongAddress:
		return "wrong_address"
	case netcode.RefusedAddressConnected:
		return "address_connected"
	case netcode.RefusedClientConnected:
		return "client_connected"
	case netcode.RefusedAlreadyUsed:
		return "already_used"
	case netcode.RefusedHistoryFull:
		return "history_full"
	case netcode.RefusedHandshakesFull:
		return "handshakes_full"
	case netcode.RefusedChallenge:
		return "challenge"
	case netcode.RefusedServerFull:
		return "server_full"
	case netcode.RefusedTooFast:
		return "too_fast"
	case netcode.RefusedNotLocal:
		return "not_local"
	case netcode.RefusedFlood:
		return "flood"
	}
	return ""
}

func streamResultName(value replication.StreamResult) string {
	switch value {
	case replication.StreamComplete:
		return "complete"
	case replication.StreamRefused:
		return "refused"
	case replication.StreamCancelled:
		return "cancelled"
	case replication.StreamCorrupt:
		return "corrupt"
	case replication.StreamFailed:
		return "failed"
	case replication.StreamInterrupted:
		return "interrupted"
	}
	return ""
}
