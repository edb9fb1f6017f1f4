package control

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/replication/internal/channel"
	"github.com/libnetcode/libnetcode/replication/internal/join"
	"github.com/libnetcode/libnetcode/replication/internal/pool"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

func TestEachKindSurvivesTheWireInItsOwnDirection(t *testing.T) {
	id := store.NewID(1, 2, 3)
	messages := []Message{
		{Kind: RequestAuthority, Record: id},
		{Kind: ReleaseAuthority, Record: id},
		{Kind: RequestDestroy, Record: id},
		{Kind: RequestCreate, RecordType: 7, Request: 300},
		{Kind: RequestWorldState, Tick: 1 << 40},
		{Kind: Ready, LevelNumber: 2},
		{Kind: DenyAuthority, Record: id},
		{Kind: AnswerCreate, Record: id, Request: 300},
		{Kind: WorldStatePiece, Size: 10, Offset: 4, Data: []byte{1, 2, 3}},
		{Kind: StartLevel, Level: join.Level{Number: 2, StartsAfter: 99, Wait: true, Name: "caves"}},
		{Kind: ViewComplete, LevelNumber: 2},
		{Kind: RefuseMessage, Record: 9, MessageType: 4},
		{Kind: OfferPlaced, Placed: Placed{Number: 1, RecordType: 2, Count: 3, Hash: 1 << 63, First: 4, Generation: 5, After: 6}},
		{Kind: AnswerPlaced, Request: 1, Agreed: true},
		{Kind: ReadyForHandover, Tick: 77},
		{Kind: WatchCorrections, Wanted: true},
		{Kind: ReportCorrections, Count: 40, Data: []byte{1, 2, 3}},
	}
	require.Len(t, messages, len(kinds)-1, "a new kind needs a row here")
	for _, sent := range messages {
		encoded := sent.Encode(&pool.Pool{}, 1)
		fromServer := kinds[sent.Kind].fromServer
		received, err := Decode(&encoded, fromServer)
		require.NoError(t, err)
		assert.Equal(t, sent, received)

		_, err = Decode(&encoded, !fromServer)
		assert.ErrorIs(t, err, ErrMalformed)
	}
}

func TestOnlyAMessageThatGivesUpARecordIsAddressedToIt(t *testing.T) {
	id := store.NewID(0, 1, 1)
	for kind, want := range map[Kind]store.ID{RequestAuthority: 0, ReleaseAuthority: id, RequestDestroy: id} {
		m := Message{Kind: kind, Record: id}
		assert.Equal(t, want, m.Encode(&pool.Pool{}, 1).Record, kind)
	}
}

func TestAMalformedMessageIsRefused(t *testing.T) {
	var buffers pool.Pool
	decode := func(kind Kind, body ...byte) error {
		_, err := Decode(&channel.Message{Envelope: channel.Envelope{Request: uint32(kind)}, Buffer: buffers.Copy(body)}, true)
		return err
	}
	require.NoError(t, decode(ViewComplete, 1, 0))
	assert.ErrorIs(t, decode(ViewComplete, 1), ErrMalformed)
	assert.ErrorIs(t, decode(StartLevel, 0, 0), ErrMalformed)
	assert.ErrorIs(t, decode(0, 1, 0), ErrMalformed)
	assert.ErrorIs(t, decode(Kind(len(kinds)), 1, 0), ErrMalformed)
}
