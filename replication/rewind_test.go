package replication_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/netcode/simnet"
	"github.com/libnetcode/libnetcode/replication"
)

func weave(d *drone, step replication.Step) {
	sine, cosine := math.Sincos(float64(step.Tick) / 20)
	d.Position = [2]float32{float32(5 * sine), float32(30 + 2*cosine)}
}

func (n *node) cast(t *testing.T, view int, ray replication.Ray) []replication.Hit {
	hits := make([]replication.Hit, 2)
	count, err := n.Raycast(view, &ray, hits)
	require.NoError(t, err)
	return hits[:count]
}

func TestShotsHitWhereTheTargetWasDrawn(t *testing.T) {
	s := newShooter(t, 1, shooterSchema, mobile)
	s.clientFrame = time.Second / 144
	id := s.launch(weave)
	s.play(time.Second)
	s.drawn = func() { s.press(s.client, controls{Aim: drawnAs[drone](s.client, id).Position}) }
	s.play(time.Second)

	hits := func(n *node, view int) int {
		fields, _ := n.Input(0)
		aim := replication.As[controls](fields).Aim
		return len(n.cast(t, view, replication.Ray{Direction: [3]float64{float64(aim[0]), float64(aim[1])}, Length: 100, RecordType: droneType}))
	}
	var shots, compensated, plain, foreseen int
	fly := s.serverStep
	s.serverStep = func(step replication.Step) {
		shots++
		compensated += hits(s.server, 0)
		plain += hits(s.server, replication.OwnerServer)
		fly(step)
	}
	s.clientStep = func(replication.Step) { foreseen += hits(s.client, 0) }
	s.play(10_000 * inputTick)
	t.Logf("of %d shots, %d hit with compensation and %d without", shots, compensated, plain)
	require.GreaterOrEqual(t, compensated, shots*99/100)
	require.Less(t, plain, shots/5)
	require.GreaterOrEqual(t, foreseen, shots*99/100, "the client can tell that it will hit")
}

func TestAViewIsNoOlderThanTheWindowOrThanTheConnectionExplains(t *testing.T) {
	age := func(s *shooter) (ticks float64) {
		id := s.launch(cruise)
		s.play(time.Second)
		s.serverStep = func(step replication.Step) {
			var seen drone
			existed, err := s.server.Rewind(0, id, replication.BytesOf(&seen))
			require.True(t, existed && err == nil)
			ticks = max(ticks, float64(step.Tick)-float64(seen.Position[0])*60/droneSpeed)
			cruise(replication.Row[drone](s.server.Session, id), step)
		}
		s.play(2 * time.Second)
		return ticks
	}
	far := simnet.Conditions{Latency: 150 * time.Millisecond}
	require.InDelta(t, 22, age(newShooter(t, 1, shooterSchema, far)), 2)
	require.InDelta(t, 6, age(newShooter(t, 1, shooterSchema, far, func(c *replication.Config) { c.MaxRewind = 6 * inputTick })), 0.01)

	// This client's view falls ever further behind, since it never runs the call that ends its tick loop.
	s := newShooter(t, 1, shooterSchema, simnet.Conditions{Latency: 10 * time.Millisecond})
	s.client.frozen = true
	s.drawn = func() {
		s.client.Receive(s.Now)
		s.client.Tick()
		s.client.Send()
	}
	require.InDelta(t, 14, age(s), 2)
}

func TestARewindKnowsWhatExisted(t *testing.T) {
	s := newShooter(t, 1, shooterSchema, wan)
	old := s.create(droneType, replication.OwnerServer)
	replication.Row[drone](s.server.Session, old).Lap = 7
	s.play(time.Second)
	require.NoError(t, s.server.Destroy(old))
	successor := s.create(droneType, replication.OwnerServer)
	s.play(2 * inputTick)

	var seen drone
	rewind := func(id replication.RecordID) bool {
		existed, err := s.server.Rewind(0, id, replication.BytesOf(&seen))
		require.NoError(t, err)
		return existed
	}
	require.False(t, rewind(successor))
	require.True(t, rewind(old))
	require.EqualValues(t, 7, seen.Lap)
	s.play(time.Second)
	require.True(t, rewind(successor) && !rewind(old))

	_, err := s.server.Rewind(0, old, nil)
	require.ErrorContains(t, err, "a row of Drone has 32 bytes, not 0")
	_, err = s.server.Rewind(3, old, replication.BytesOf(&seen))
	require.ErrorIs(t, err, replication.ErrNoClient)
}

func TestRaysMeetSpheresAndBoxes(t *testing.T) {
	g := newGame(t, 1, `
name: shapes
tick_rate: 50
records:
  Ball:
    capacity: 2
    hitbox: {at: place, radius: radius, offset: [0, 1, 0]}
    fields: {place: {type: vec3}, radius: {type: float}}
  Crate:
    capacity: 1
    hitbox: {at: place, size: [8, 2, 2], rotation: turn}
    fields: {place: {type: vec3}, turn: {type: quat}}
  Wall:
    capacity: 1
    hitbox: {at: place, size: size, rotation: turn}
    fields: {place: {type: vec2}, size: {type: vec2}, turn: {type: angle, min: 0, max: 360}}
`)
	put := func(recordType int, values ...float32) replication.RecordID {
		id := g.create(recordType, replication.OwnerServer)
		for i := range values {
			copy(g.server.Data(id)[4*i:], replication.BytesOf(&values[i]))
		}
		return id
	}
	far, near := put(0, 20, -1, 0, 2), put(0, 10, -1, 0, 1)
	crate := put(1, 0, 0, 10, 0, math.Sqrt2/2, 0, math.Sqrt2/2)
	wall := put(2, 0, -10, 6, 1, 90)
	for _, c := range []struct {
		origin, direction [3]float64
		length            float64
		hit               replication.RecordID
		distance          float64
	}{
		{[3]float64{}, [3]float64{5, 0, 0}, 100, near, 9},
		{[3]float64{}, [3]float64{1, 0, 0}, 8.9, 0, 0},
		{[3]float64{0, 1.5, 0}, [3]float64{1, 0, 0}, math.Inf(1), far, 20 - math.Sqrt(1.75)},
		{[3]float64{10, 0, 0}, [3]float64{0, 1, 0}, 1, near, 0},
		{[3]float64{}, [3]float64{-1, 0, 0}, 100, 0, 0},
		{[3]float64{}, [3]float64{0, 0, 1}, 100, crate, 6},
		{[3]float64{1.1, 0, 0}, [3]float64{0, 0, 1}, 100, 0, 0},
		{[3]float64{0, 0, 99}, [3]float64{0, -1, 0}, 100, wall, 7},
		{[3]float64{0.6, 0, 0}, [3]float64{0, -1, 0}, 100, 0, 0},
	} {
		ray := replication.Ray{Origin: c.origin, Direction: c.direction, Length: c.length, RecordType: replication.AnyType}
		hit := append(g.server.cast(t, replication.OwnerServer, ray), replication.Hit{})[0]
		require.Equal(t, c.hit, hit.Record, ray)
		require.InDelta(t, c.distance, hit.Distance, 1e-5, ray)
	}
	_, err := g.server.Raycast(replication.OwnerServer, &replication.Ray{Length: 1}, nil)
	require.ErrorContains(t, err, "a finite direction that is not zero")
}

func TestARayGivesItsNearestHitsAmongWhatThePlayerHolds(t *testing.T) {
	schema := strings.Replace(shooterSchema, "true}\n      heading", "true, optional: Placed}\n      heading", 1)
	s := newShooter(t, 1, strings.Replace(schema, "capacity: 4", "capacity: 5", 1), wan)
	var ids []replication.RecordID
	for _, x := range []float32{30, 20, 5, 10} {
		ids = append(ids, s.create(droneType, replication.OwnerServer))
		require.NoError(t, s.server.SetPresent(ids[len(ids)-1], 0, true))
		replication.Row[drone](s.server.Session, ids[len(ids)-1]).Position[0] = x
	}
	s.create(droneType, replication.OwnerServer) // it has no place
	require.NoError(t, s.server.SetRoom(ids[2], 0, false))
	s.play(time.Second)

	ray := replication.Ray{Origin: [3]float64{-1}, Direction: [3]float64{1}, Length: 50, RecordType: droneType}
	want := []replication.Hit{{Record: ids[3], Distance: 10.75, Point: [3]float64{9.75}}, {Record: ids[1], Distance: 20.75, Point: [3]float64{19.75}}}
	require.Equal(t, want, s.server.cast(t, 0, ray))
	require.Equal(t, want, s.client.cast(t, 0, ray))
	require.Equal(t, ids[2], s.server.cast(t, replication.OwnerServer, ray)[0].Record)
}

func TestARewindOfAPredictedRecordHasItsOtherFieldsAsTheyWereDrawn(t *testing.T) {
	requireRewindsToWhatWasDrawn(t, "capacity: 4", "capacity: 4\n    predicted_by: everyone", "lap: {type: int}", "lap: {type: int, predicted: true}")
}

func TestARewindOfATypeThatIsSentLessOftenGoesFurtherBack(t *testing.T) {
	requireRewindsToWhatWasDrawn(t, "records:", "profiles: {slow: {every: 4}}\nrecords:", "0.001, interpolated: true}", "0.001, interpolated: true, profile: slow}")
}

// requireRewindsToWhatWasDrawn is given pairs of old and new text for the shooter's schema.
func requireRewindsToWhatWasDrawn(t *testing.T, edits ...string) {
	s := newShooter(t, 1, strings.NewReplacer(edits...).Replace(shooterSchema), wan)
	id := s.launch(cruise)
	s.play(2 * time.Second)
	fly := s.serverStep
	s.drawn = func() { s.press(s.client, controls{Aim: drawnAs[drone](s.client, id).Position}) }
	s.play(time.Second)
	s.serverStep = func(step replication.Step) {
		var seen drone
		fields, _ := s.server.Input(0)
		existed, err := s.server.Rewind(0, id, replication.BytesOf(&seen))
		require.True(t, existed && err == nil)
		require.InDelta(t, replication.As[controls](fields).Aim[0], seen.Position[0], 0.01)
		fly(step)
	}
	s.play(time.Second)
}
