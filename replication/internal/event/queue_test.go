package event

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/replication/internal/channel"
	"github.com/libnetcode/libnetcode/replication/internal/pool"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

func popAll(q *Queue) (kinds []Kind) {
	for q.Len() > 0 {
		kinds = append(kinds, q.Peek(0).Kind)
		q.Pop()
	}
	return kinds
}

func TestOnlyRecordEventsAreDroppedAndOneEventSaysSo(t *testing.T) {
	var q Queue
	for range MaxRecordEvents + 10 {
		q.PushRecordEvent(Event{Kind: RecordCreated}, nil)
	}
	q.Push(Event{Kind: ClientLeft})

	// Room alone is not enough: the game must first learn that it has missed something.
	q.Pop()
	q.PushRecordEvent(Event{Kind: OwnerChanged}, nil)
	kinds := popAll(&q)
	assert.Equal(t, []Kind{RecordCreated, RecordsOverflowed, ClientLeft}, kinds[MaxRecordEvents-2:])

	q.PushRecordEvent(Event{Kind: OwnerChanged}, nil)
	assert.Equal(t, []Kind{OwnerChanged}, popAll(&q))
}

func TestDiscardKeepsTheOrderOfTheRest(t *testing.T) {
	var q Queue
	for _, kind := range []Kind{ClientJoined, ClientReady, LevelStarted, ClientReady, ClientLeft} {
		q.Push(Event{Kind: kind})
	}
	q.Discard(func(e *Event, _ *channel.Envelope) bool { return e.Kind == ClientReady })
	assert.Nil(t, q.Peek(3))
	assert.Equal(t, []Kind{ClientJoined, LevelStarted, ClientLeft}, popAll(&q))
}

func TestPolledDataLastsUntilItIsReleased(t *testing.T) {
	var (
		q       Queue
		buffers pool.Pool
	)
	row := buffers.Copy([]byte("row"))
	q.PushWithData(&Event{Kind: RecordWritten, Data: row.Data}, row)
	q.Pop()
	assert.NotSame(t, row, buffers.Get(3))
	q.ReleasePolled()
	assert.Same(t, row, buffers.Get(3))
}

func TestALongQueueGivesBackEachEventAsItWasPushed(t *testing.T) {
	var (
		q       Queue
		buffers pool.Pool
		want    []Event
	)
	random := rand.New(rand.NewPCG(1, 1))
	push := func(n int) {
		e := Event{Kind: RecordCreated, Record: store.ID(n), ClientIndex: n%5 - 1, ClientID: uint64(n) << 40, Rejoin: n%3 == 0}
		switch choice := random.IntN(200); {
		case choice == 0:
			e.Kind = ClientLeft
			q.Push(e)
		case choice == 1:
			e.Kind = FieldChanged
			e.Field, e.Text = 2, "health"
			q.PushRecordEvent(e, nil)
		case choice < 100:
			row := buffers.Copy([]byte{byte(n), byte(n >> 8)})
			e.Kind, e.Data = RecordDestroyed, row.Data
			q.PushRecordEvent(e, row)
			e.Data = slices.Clone(e.Data)
		default:
			q.PushRecordEvent(e, nil)
		}
		want = append(want, e)
	}
	for round := range 8 {
		for n := range 3 * minFullEntries {
			push(round<<12 | n)
		}
		require.Equal(t, len(want), q.Len())
		for i := range want {
			require.Equal(t, want[i], *q.Peek(i))
		}
		for left := round % 3 * 20; len(want) > left; want = want[1:] {
			require.Equal(t, want[0], *q.Peek(0))
			q.Pop()
		}
		q.ReleasePolled()
		assert.LessOrEqual(t, q.recordEvents, q.Len())
	}
}

func TestAMassOfCreationsTakesFewFullEntries(t *testing.T) {
	var q Queue
	for range 20_000 {
		q.PushRecordEvent(Event{Kind: RecordCreated}, nil)
	}
	assert.Len(t, popAll(&q), 20_000)
	assert.Len(t, q.entries.blocks, minFullEntries/blockEntries)
}
