package replication_test

import (
	"encoding/binary"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/internal/observe"
	"github.com/libnetcode/libnetcode/replication"
)

func TestAnObserverLearnsWhichFieldCausedEachCorrection(t *testing.T) {
	s := newShooter(t, 1, shooterSchema, wan, observed)
	w := s.watch()
	s.client.events = nil
	for _, upset := range []func(*runner){
		func(r *runner) { r.Position[0] += 5 },
		func(r *runner) { r.Cooldown = 50 },
	} {
		upset(s.runner(s.server))
		s.game.run(time.Second)
	}

	var expected []observe.Correction
	for _, e := range s.client.saw(replication.EventMispredicted) {
		expected = append(expected, observe.Correction{
			ClientID: w.last.Connections[0].ID, Tick: uint64(e.Tick), Record: uint64(e.Record), Field: e.Field, InputMissed: e.Late,
		})
	}
	require.Equal(t, expected, w.corrections)
	require.Equal(t, []int{2, 0, 2}, []int{len(expected), expected[0].Field, expected[1].Field})
	require.EqualValues(t, 2, w.last.Connections[0].Corrections)
}

func TestCorrectionsCostNothingWhileNobodyObserves(t *testing.T) {
	s := newShooter(t, 1, shooterSchema, wan, observed)
	s.server.handle, s.client.handle = func(*replication.Event) {}, func(*replication.Event) {}
	uploadOfASecond := func(mispredicts bool) int {
		s.serverStep = nil
		if mispredicts {
			s.serverStep = func(replication.Step) { s.runner(s.server).Position[1] += 0.01 }
		}
		s.game.run(2 * time.Second)
		before := s.client.tap.Bytes
		s.game.run(time.Second)
		return s.client.tap.Bytes - before
	}
	quiet := uploadOfASecond(false)
	require.Equal(t, quiet, uploadOfASecond(true))

	w := s.watch()
	watched := uploadOfASecond(true)
	t.Logf("reporting a correction at each tick takes %d bytes a second", watched-quiet)
	require.InDelta(t, 400, watched-quiet, 200)
	require.Greater(t, len(w.corrections), 200)

	require.NoError(t, w.Disconnect())
	require.Equal(t, quiet, uploadOfASecond(true))
}

// correctionsFrame is a frame of the control channel with one report, for a schema with no channel of its own.
func correctionsFrame(number, count uint64, listed ...[3]uint64) string {
	const controlChannel, hasRequest, reportCorrections = 1, 8, 17
	report := append(binary.AppendUvarint(nil, count), 0)
	for _, correction := range listed {
		for _, value := range correction {
			report = binary.AppendUvarint(report, value)
		}
	}
	frame := append(binary.AppendUvarint([]byte{controlChannel}, number), hasRequest)
	frame = append(binary.AppendUvarint(frame, uint64(len(report))), reportCorrections)
	return string(append(frame, report...))
}

func TestAClientThatReportsAnImpossibleCorrectionIsDisconnected(t *testing.T) {
	const aRunner, aDrone, ofNoType = 1, droneType<<43 | 1, 9<<43 | 1
	const position, health = 2 * (0 + 1), 2 * (4 + 1)
	possible := [3]uint64{5, aRunner, position}
	for name, frame := range map[string]string{
		"of no type":              correctionsFrame(0, 1, [3]uint64{5, ofNoType, position}),
		"of no field":             correctionsFrame(0, 1, [3]uint64{5, aRunner, 1 << 63}),
		"of an unpredicted type":  correctionsFrame(0, 1, [3]uint64{5, aDrone, 0}),
		"of an unpredicted field": correctionsFrame(0, 1, [3]uint64{5, aRunner, health}),
		"at no tick":              correctionsFrame(0, 1, [3]uint64{1 << 60, aRunner, position}),
		"more than it counts":     correctionsFrame(0, 1, possible, possible),
		"too long a list":         correctionsFrame(0, 33, slices.Repeat([][3]uint64{possible}, 33)...),
		"too great a count":       correctionsFrame(0, 1<<40),
	} {
		g := newGame(t, 1, shooterSchema, observed)
		w := g.watch()
		rawPlayer(g)(reliableFrame, frame)
		require.Equal(t, replication.ReasonProtocolViolation, g.await(g.server, replication.EventClientLeft).Reason, name)
		g.run(time.Second)
		require.Empty(t, w.saw(replication.EventDisconnected), name)
	}
}

func TestALyingClientFillsOnlyItsOwnShareOfAReport(t *testing.T) {
	g := newGame(t, 1, shooterSchema, observed, slots(128))
	send := rawPlayer(g)
	lies := slices.Repeat([][3]uint64{{5, 1, 2}}, 32)
	send(reliableFrame, correctionsFrame(0, 1000, lies...))
	w := g.watch()
	require.Zero(t, w.last.Connections[0].Corrections, "nobody had asked")

	for number := range uint64(20) {
		send(reliableFrame, correctionsFrame(1+number, 1000, lies...))
		require.LessOrEqual(t, len(w.last.Corrections), 4096/128)
	}
	g.run(time.Second / 2)
	require.EqualValues(t, 20_000, w.last.Connections[0].Corrections)
	require.NotEmpty(t, w.corrections)
	for _, correction := range w.corrections {
		require.EqualValues(t, 999, correction.ClientID)
	}
}
