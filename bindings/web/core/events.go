//go:build wasip1

package main

import (
	"strconv"

	"github.com/libnetcode/libnetcode/replication"
)

// poll replies with the next event, or returns 0. Where an event has data, the reply has its address.
//
//go:wasmexport poll
func poll() float64 {
	for event, ok := session.Poll(); ok; event, ok = session.Poll() {
		if converted := convert(&event); converted != nil {
			return answer(converted)
		}
	}
	return 0
}

func convert(e *replication.Event) object {
	d := schema.Describe()
	name := eventName(e.Kind)
	about := func(more ...any) object {
		return append(object{"type", name, "id", e.Record, "name", d.Records[e.Record.Type()].Name}, more...)
	}
	aboutHost := func(more ...any) object {
		clientID := strconv.FormatUint(e.ClientID, 10) // as a number, JSON.parse would round it
		return append(object{"type", name, "clientIndex", e.ClientIndex, "clientId", clientID, "reason", reasonName(e.Reason)}, more...)
	}
	switch e.Kind {
	case replication.EventConnected:
		return object{"type", name, "clientIndex", e.ClientIndex, "rejoin", e.Rejoin}
	case replication.EventDisconnected:
		text := e.Text
		if text == "" {
			text = e.Reason.String()
		}
		return object{"type", name, "reason", reasonName(e.Reason), "code", e.Code, "text", text, "undelivered", e.Undelivered}
	case replication.EventLevelStarted:
		return object{"type", name, "level", e.Level, "name", e.Text}
	case replication.EventViewComplete:
		return object{"type", name, "level", e.Level}
	case replication.EventRecordsOverflowed, replication.EventHostReturned:
		return object{"type", name}
	case replication.EventHostLost:
		return aboutHost()
	case replication.EventHostChanged:
		return aboutHost("text", e.Text, "tick", e.Tick, "undelivered", e.Undelivered)
	case replication.EventPlaybackEnded:
		return object{"type", name, "tick", e.Tick}
	case replication.EventFieldChanged:
		return about("field", e.Text)
	case replication.EventRecordReplaced:
		return about("provisional", e.Provisional)
	case replication.EventCreateAnswered:
		return object{"type", name, "request", e.Request, "id", e.Record}
	case replication.EventMispredicted:
		return object{"type", name, "id", e.Record, "tick", e.Tick, "field", fieldName(e), "late", e.Late}
	case replication.EventDesync:
		return object{"type", name, "id", e.Record, "tick", e.Tick, "field", fieldName(e)}
	case replication.EventMessage:
		return object{
			"type", name, "name", d.Messages[e.MessageType].Name, "request", narrowRequest(e.Request), "key", e.Key, "record", e.Record,
			"tick", e.Tick, "late", e.Late, "fields", addressOf(e.Data),
		}
	case replication.EventResponse:
		return object{"type", name, "name", d.Messages[e.MessageType].Name, "request", narrowRequest(e.Request), "fields", addressOf(e.Data)}
	case replication.EventRequestFailed:
		return object{"type", name, "request", narrowRequest(e.Request), "reason", reasonName(e.Reason)}
	case replication.EventBytes:
		return object{"type", name, "channel", d.Channels[e.Channel], "key", e.Key, "record", e.Record, "data", []any{addressOf(e.Data), len(e.Data)}}
	case replication.EventStreamOffered:
		return object{"type", name, "stream", e.Stream, "name", e.Text, "size", e.Size}
	case replication.EventStreamAccepted:
		return object{"type", name, "stream", e.Stream, "offset", e.Offset}
	case replication.EventStreamData:
		return object{"type", name, "stream", e.Stream, "offset", e.Offset, "data", []any{addressOf(e.Data), len(e.Data)}}
	case replication.EventStreamEnded:
		return object{"type", name, "stream", e.Stream, "result", streamResultName(e.Result), "text", e.Result.String()}
	case replication.EventRecordDestroyed, replication.EventRecordLeftScope:
		return about("owner", e.ClientIndex, "lastRow", addressOf(e.Data), "rejoin", e.Rejoin)
	case replication.EventRecordCreated:
		return about("owner", e.ClientIndex, "rejoin", e.Rejoin)
	case replication.EventRecordReturned, replication.EventOwnerChanged:
		return about("owner", e.ClientIndex)
	case replication.EventAuthorityDenied:
		refused := ""
		if e.Late && e.MessageType >= 0 {
			refused = d.Messages[e.MessageType].Name
		}
		return about("owner", e.ClientIndex, "late", e.Late, "message", refused)
	}
	return nil
}

func fieldName(e *replication.Event) string {
	if e.Record == 0 || e.Field < 0 {
		return ""
	}
	return schema.Describe().Records[e.Record.Type()].Fields[e.Field].Name
}
