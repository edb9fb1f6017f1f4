// Package control is the library's own messages between a server and a player, such as a request for authority or the
// notice of a new level. They travel on a reliable, ordered channel that every schema has and no game sees.
//
// To add a message:
//
//  1. Add a [Kind] at the end, since its value travels. Give it a row in kinds, and add any field that it needs to [Message].
//  2. Add a case to Message.operands and to [Decode], and a row to the table in docs/wire-format.md.
//  3. Raise link.Revision if the present one has been released, since an older peer disconnects at a kind that it does not know.
//  4. Send it with Endpoint.SendControl of package message. That fails while the channel is full, so keep a flag and try again
//     in each frame, as conn.sendLevel of package server does.
//  5. Handle it. A client's message comes to player.Control in server/control.go. A server's message that only becomes an event
//     belongs in message/endpoint_control.go, which serves every player. Any other comes to Client.Control in client/control.go,
//     and for the local player to localHandler.Control in server/localplayer.go.
//  6. In the handler, either call Finish on the received message, or pass it to the event queue's PushMessage.
package control

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/libnetcode/libnetcode/replication/internal/bitio"
	"github.com/libnetcode/libnetcode/replication/internal/channel"
	"github.com/libnetcode/libnetcode/replication/internal/join"
	"github.com/libnetcode/libnetcode/replication/internal/pool"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// ErrMalformed is the error for a control message that no honest peer sends.
var ErrMalformed = errors.New("a request is malformed, or is one that the schema does not allow")

// HeaderBytes is the maximum size of a message without its level or data.
const HeaderBytes = 2 * binary.MaxVarintLen64

// Kind says what a [Message] is. Its values travel.
type Kind uint32

// The kinds, each with the fields that it uses.
const (
	// RequestAuthority asks to become the owner of Record.
	RequestAuthority Kind = iota + 1
	// ReleaseAuthority gives Record back to the server.
	ReleaseAuthority
	// RequestDestroy asks the server to destroy Record.
	RequestDestroy
	// RequestCreate asks for a new record of RecordType. The answer repeats the number in Request.
	RequestCreate
	// RequestWorldState says that a client in lockstep got the wrong hash at Tick.
	RequestWorldState
	// Ready says that the client has loaded the level with LevelNumber.
	Ready
	// DenyAuthority refuses a request for authority over Record.
	DenyAuthority
	// AnswerCreate has the Record that was created for Request, or 0.
	AnswerCreate
	// WorldStatePiece has the Data at an Offset, of an encoded world state of Size bytes.
	WorldStatePiece
	// StartLevel has the server's new Level.
	StartLevel
	// ViewComplete says that the client has every record that was in scope when it entered the level with LevelNumber.
	ViewComplete
	// RefuseMessage says that a message of MessageType was dropped, because its sender no longer owned Record.
	RefuseMessage
	// OfferPlaced asks whether the client has the same Placed records as the server.
	OfferPlaced
	// AnswerPlaced says whether the client has Agreed to the offer whose number is in Request.
	AnswerPlaced
	// ReadyForHandover says that the host has all that the client has sent, and that the client's last input is for Tick.
	ReadyForHandover
	// WatchCorrections tells a client whether its corrections are Wanted, as they are while the server has an observer.
	WatchCorrections
	// ReportCorrections has the Count of a client's corrections since its last report, and some of them in Data. See corrections.go.
	ReportCorrections
)

// kinds says who may send each kind, and how it is ordered.
var kinds = [...]struct {
	fromServer bool
	// needsAnswer is set if the server may have to answer at once, and so needs room in its own queue.
	needsAnswer bool
	// givesUpRecord is set if the sender no longer owns the record afterwards. Its earlier writes and messages to that
	// record must be handled first.
	givesUpRecord bool
}{
	RequestAuthority:  {needsAnswer: true},
	ReleaseAuthority:  {givesUpRecord: true},
	RequestDestroy:    {givesUpRecord: true},
	RequestCreate:     {needsAnswer: true},
	RequestWorldState: {},
	Ready:             {},
	DenyAuthority:     {fromServer: true},
	AnswerCreate:      {fromServer: true},
	WorldStatePiece:   {fromServer: true},
	StartLevel:        {fromServer: true},
	ViewComplete:      {fromServer: true},
	RefuseMessage:     {fromServer: true},
	OfferPlaced:       {fromServer: true},
	AnswerPlaced:      {},
	ReadyForHandover:  {},
	WatchCorrections:  {fromServer: true},
	ReportCorrections: {},
}

// KindOf returns the kind of an encoded message, which may be unknown.
func KindOf(e *channel.Envelope) Kind { return Kind(e.Request) }

func (k Kind) known() bool { return k != 0 && k < Kind(len(kinds)) }

// NeedsAnswer reports whether the server must have room to answer before it handles a message of this kind.
func (k Kind) NeedsAnswer() bool { return k.known() && kinds[k].needsAnswer }

// GivesUpRecord reports whether a message on a channel is a control message by which its sender gives a record up. No other
// control message is addressed to a record.
func GivesUpRecord(s *schema.Schema, c *schema.Channel, e *channel.Envelope) bool {
	return c == s.Control() && e.Record != 0
}

// Message is one control message. Its kind says which fields it uses.
type Message struct {
	Kind         Kind
	Record       store.ID
	RecordType   int
	MessageType  int
	Request      uint64
	Tick         store.Tick
	LevelNumber  uint64
	Level        join.Level
	Size, Offset uint64
	Data         []byte
	Placed       Placed
	Agreed       bool
	Wanted       bool
	Count        uint64
}

// operands returns the two numbers with which every message's body begins.
func (m *Message) operands() (first, second uint64) {
	switch m.Kind {
	case RequestAuthority, ReleaseAuthority, RequestDestroy, DenyAuthority:
		return uint64(m.Record), 0
	case RequestCreate:
		return uint64(m.RecordType), m.Request
	case AnswerCreate:
		return uint64(m.Record), m.Request
	case RefuseMessage:
		return uint64(m.Record), uint64(m.MessageType)
	case AnswerPlaced:
		if m.Agreed {
			return m.Request, 1
		}
		return m.Request, 0
	case RequestWorldState, ReadyForHandover:
		return uint64(m.Tick), 0
	case Ready, ViewComplete:
		return m.LevelNumber, 0
	case WorldStatePiece:
		return m.Size, m.Offset
	case WatchCorrections:
		if m.Wanted {
			return 1, 0
		}
	case ReportCorrections:
		return m.Count, 0
	}
	return 0, 0
}

// Encode returns the message as it goes on the channel. The caller releases its buffer.
func (m *Message) Encode(buffers *pool.Pool, levelTag uint8) channel.Message {
	rest := m.Data
	switch m.Kind {
	case StartLevel:
		rest = m.Level.Append(nil)
	case OfferPlaced:
		rest = m.Placed.append(nil)
	}
	first, second := m.operands()
	body := buffers.Get(HeaderBytes + len(rest))
	body.Data = binary.AppendUvarint(body.Data[:0], first)
	body.Data = binary.AppendUvarint(body.Data, second)
	body.Data = append(body.Data, rest...)

	envelope := channel.Envelope{Type: channel.Raw, Request: uint32(m.Kind), Level: levelTag}
	if kinds[m.Kind].givesUpRecord {
		envelope.Record = m.Record
	}
	return channel.Message{Envelope: envelope, Buffer: body}
}

// Decode reads a message, and checks that its sender may send that kind. Its Data points into the buffer.
func Decode(encoded *channel.Message, fromServer bool) (Message, error) {
	m := Message{Kind: KindOf(&encoded.Envelope)}
	in := bitio.NewCursor(encoded.Buffer.Data)
	first := in.Uvarint()
	second := in.Uvarint()
	if in.Failed() || !m.Kind.known() || kinds[m.Kind].fromServer != fromServer {
		return Message{}, ErrMalformed
	}
	switch m.Kind {
	case RequestAuthority, ReleaseAuthority, RequestDestroy, DenyAuthority:
		m.Record = store.ID(first)
	case RequestCreate:
		m.RecordType = int(min(first, math.MaxInt32))
		m.Request = second
	case AnswerCreate:
		m.Record = store.ID(first)
		m.Request = second
	case RefuseMessage:
		m.Record = store.ID(first)
		m.MessageType = int(min(second, math.MaxInt32))
	case OfferPlaced:
		var valid bool
		m.Placed, valid = parsePlaced(&in)
		if !valid {
			return Message{}, ErrMalformed
		}
	case AnswerPlaced:
		m.Request = first
		m.Agreed = second != 0
	case RequestWorldState, ReadyForHandover:
		m.Tick = store.Tick(first)
	case Ready, ViewComplete:
		m.LevelNumber = first
	case WorldStatePiece:
		m.Size = first
		m.Offset = second
		m.Data = in.Rest()
	case WatchCorrections:
		m.Wanted = first != 0
	case ReportCorrections:
		m.Count = first
		m.Data = in.Rest()
	case StartLevel:
		level, err := join.ParseLevel(&in)
		if err != nil {
			return Message{}, ErrMalformed
		}
		m.Level = level
	}
	return m, nil
}
