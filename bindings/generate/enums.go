package main

import (
	"slices"
	"strings"
)

// enum is a family of constants in the headers. An empty name means that the language has no such enum.
type enum struct {
	prefix string // of the constants, after "NETCODE_"
	doc    string // for C++ and Unreal

	csharp, cpp, unreal string
	// goPrefix starts the name of each member's Go constant. With "replication.Reason", NETCODE_REASON_TIMED_OUT must
	// equal replication.ReasonTimedOut. constants.go has the exceptions.
	goPrefix string
	// isFlags is whether the members are bits, which may be combined.
	isFlags bool
}

var (
	events = enum{
		prefix: "EVENT_", csharp: "SessionEventType", cpp: "EventType", goPrefix: "replication.Event",
		doc: "What has happened in a session. A later library may give others, so a switch needs a default.",
	}
	reasons = enum{
		prefix: "REASON_", csharp: "Reason", cpp: "Reason", unreal: "ENetcodeReason", goPrefix: "replication.Reason",
		doc: "Why a session's connection ended or a join was refused.",
	}
	refusals      = enum{prefix: "REFUSED_", csharp: "Refusal", cpp: "Refusal", goPrefix: "netcode.Refused", doc: "Why a datagram or a connection was refused."}
	streamResults = enum{prefix: "STREAM_", csharp: "StreamResult", cpp: "StreamResult", goPrefix: "replication.Stream", doc: "How a stream ended."}
)

var enums = []enum{
	{prefix: "ERROR_", csharp: "ErrorCode", cpp: "ErrorCode", doc: "Why a call failed."},
	{prefix: "LOG_LEVEL_", csharp: "LogLevel", cpp: "LogLevel", goPrefix: "netcode.Log", doc: "How much is logged."},
	{prefix: "WIRE_", csharp: "WireVersion", cpp: "Wire", goPrefix: "netcode.Version", doc: "A version of the connection protocol."},
	refusals,
	{
		prefix: "CLIENT_STATE_", csharp: "ClientState", cpp: "ClientState", goPrefix: "netcode.State",
		doc: "The state of a Client's connection. The negative states are failures.",
	},
	{
		prefix: "SERVER_CLIENT_DISCONNECT_REASON_", csharp: "DisconnectReason", cpp: "DisconnectReason", goPrefix: "netcode.Disconnect",
		doc: "Why a Server's slot was freed.",
	},
	{
		prefix: "SESSION_", csharp: "SessionMode", cpp: "Mode", unreal: "ENetcodeMode", goPrefix: "replication.Mode",
		doc: "What kind of peer a session is.",
	},
	events,
	reasons,
	streamResults,
	{prefix: "ICE_EVENT_", csharp: "IceEventType", cpp: "IceEventType", goPrefix: "ice.Event", doc: "What has happened to an ICE link."},
	{prefix: "ICE_FAILURE_", csharp: "IceFailure", cpp: "IceFailure", doc: "Why an ICE link failed."},
	{prefix: "PREDICTION_", csharp: "Prediction", cpp: "Prediction", goPrefix: "replication.Prediction", doc: "An exception to the schema's rules on who predicts a record."},
	{prefix: "TRANSFORM_", csharp: "TransformPart", cpp: "TransformPart", goPrefix: "replication.Transform", doc: "The part that a value plays in its record type's transform."},
	{prefix: "VISIBILITY_", csharp: "Visibility", cpp: "Visibility", goPrefix: "replication.Visibility", doc: "An exception to rooms and distance."},
	{
		prefix: "SUCCESSOR_", csharp: "SuccessorStatus", cpp: "SuccessorStatus", unreal: "ENetcodeSuccessorStatus", goPrefix: "replication.Successor",
		doc: "How far a player is from being able to take over as the host.",
	},
	{prefix: "REVEAL_", csharp: "Reveal", goPrefix: "replication.Reveal", isFlags: true},
	{prefix: "ADDRESS_", csharp: "AddressType"},
	{prefix: "STRUCT_", csharp: "StructKind"},
	{prefix: "KIND_", csharp: "ValueKind", goPrefix: "replication.Kind"},
	{prefix: "CONGESTION_", csharp: "Congestion", goPrefix: "replication.Congestion"},
	{prefix: "EXTENSION_", csharp: "Extensions", goPrefix: "replication.Extension", isFlags: true},
	{prefix: "MULTIPATH_", csharp: "Multipath", goPrefix: "replication.Multipath"},
}

// notInEnums have an enum's prefix by chance.
var notInEnums = []string{"NETCODE_SESSION_MAX_CLIENTS", "NETCODE_STREAM_SIZE_UNKNOWN"}

// member is one constant of an enum.
type member struct {
	constant
	short string // the name without the prefix, in lower case: "timed_out"
}

func (a *api) members(e enum) (members []member) {
	for _, k := range a.constants {
		rest, has := strings.CutPrefix(k.name, "NETCODE_"+e.prefix)
		if has && !slices.Contains(notInEnums, k.name) {
			members = append(members, member{k, strings.ToLower(rest)})
		}
	}
	return members
}
