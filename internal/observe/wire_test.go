package observe_test

import (
	"encoding/binary"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/internal/observe"
)

var report = observe.Report{
	Millis: 1 << 40, Started: 1 << 60, LocalPlayers: 1, Tick: 300, Level: 2, LevelName: "docks", MaxClients: 64, ParkedPlayers: 21, View: observe.Everything,
	Connections: []observe.Connection{{
		Slot: 3, ID: 1 << 63, Address: "10.0.0.1:4000", RTTMicros: 4, LossPerMillion: 5,
		BytesSent: 6, BytesReceived: 7, QueuedBytes: 8, MissedInputs: 9, Successor: 2, Corrections: 22,
	}},
	Refusals: []uint64{10, 0}, Endings: []uint64{11},
	Traffic: observe.Traffic{
		Sent: []uint64{12}, Received: []uint64{13}, TypeBits: []uint64{14}, FieldBits: []uint64{15, 16},
		UseSent: []uint64{23}, UseReceived: []uint64{24}, MessageSent: []uint64{25}, MessageReceived: []uint64{26},
	},
	Others:      []observe.View{{Slot: 3, Changes: []observe.Change{{ID: 17, Hidden: 2, Row: []byte{4}}}}, {Slot: 4}},
	Corrections: []observe.Correction{{ClientID: 1, Tick: 300, Record: 3, Field: 4, InputMissed: true}, {Field: -1}},
	Changes:     []observe.Change{{ID: 17, Owner: -1, Key: 18, Present: 19, Row: []byte{1, 2, 3}}, {ID: 20}},
}

func TestAReportIsReadBackWholeAndOwnsItsMemory(t *testing.T) {
	data := report.Append(nil)
	parsed, err := observe.Parse(data)
	require.NoError(t, err)
	clear(data)
	assert.Equal(t, &report, parsed)
}

func TestAReportOfTheWrongLengthIsRefused(t *testing.T) {
	data := report.Append(nil)
	for length := range len(data) {
		_, err := observe.Parse(data[:length])
		assert.Error(t, err, "cut to %d bytes", length)
	}
	_, err := observe.Parse(append(data, 0))
	assert.Error(t, err)
}

func TestACountBeyondTheDataIsRefused(t *testing.T) {
	empty := new(observe.Report).Append(nil)
	beforeChanges := empty[:len(empty)-1]
	_, err := observe.Parse(binary.AppendUvarint(beforeChanges, 1<<60))
	assert.Error(t, err)
}

func TestCorrectionsKeepTheFormThatRecordingsHave(t *testing.T) {
	stored := []byte{2, 1, 0xac, 2, 3, 1, 5, 0, 0, 0, 0, 0}
	assert.Equal(t, stored, observe.AppendCorrections(nil, report.Corrections))
	parsed, isValid := observe.ParseCorrections(stored)
	require.True(t, isValid)
	assert.Equal(t, report.Corrections, parsed)
	_, isValid = observe.ParseCorrections(stored[:len(stored)-1])
	assert.False(t, isValid)
}
