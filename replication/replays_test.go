package replication_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/netcode/simnet"
	"github.com/libnetcode/libnetcode/replication"
)

const duelSchema = `
name: duel
tick_rate: 50
types:
  Stance: {enum: [standing, crouching]}
channels:
  events: {mode: reliable_ordered}
messages:
  Bang: {channel: events, from: server, fields: {loudness: {type: int}}}
records:
  Fighter:
    capacity: 8
    persistent: true
    interest: {radius: 20}
    fields:
      position: {type: vec2, min: -512, max: 512, precision: 0.125, interpolated: true, spatial: true}
      ammo: {type: int, aspect: owner}
      stance: {type: Stance, notify: true}
      name: {type: text, max: 7}
      foe: {type: ref}
  Spark:
    capacity: 8
    fields:
      heat: {type: int}
`

const (
	fighterType = iota
	sparkType
)

type fighter struct {
	Position     [2]float32
	Ammo, Stance int32
	Name         [8]byte
	Foe          replication.RecordID
}

// duel is a game in which one fighter walks to and fro, fires and leaves sparks.
type duel struct {
	*game
	walker   replication.RecordID
	recorded bytes.Buffer
	// worlds is the server's records at the end of each tick.
	worlds map[replication.Tick]map[replication.RecordID]record
}

func newDuel(t require.TestingT, seed uint64, options ...option) *duel {
	d := &duel{game: newGame(t, seed, duelSchema, options...), worlds: map[replication.Tick]map[replication.RecordID]record{}}
	d.SetConditions(wan)
	d.walker = d.create(fighterType, d.join().ClientIndex())
	*replication.Row[fighter](d.server.Session, d.walker) = fighter{Ammo: 9999, Name: [8]byte{'A', 'n', 'n'}, Foe: d.walker}
	var spark replication.RecordID
	d.server.simulate = func(step replication.Step) {
		f := replication.Row[fighter](d.server.Session, d.walker)
		f.Position[0] = float32(min(step.Tick%64, 64-step.Tick%64)) / 4
		f.Stance = int32(step.Tick / 25 % 2)
		switch step.Tick % 20 {
		case 0:
			f.Ammo--
			spark = d.create(sparkType, replication.OwnerServer)
			require.NoError(t, d.server.SendMessage(replication.ToAll, 0, replication.BytesOf(new(int32(step.Tick))), replication.SendOptions{Record: spark}))
		case 7:
			if heat := replication.Row[int32](d.server.Session, spark); heat != nil {
				*heat = 7
				require.NoError(t, d.server.Destroy(spark))
			}
		}
		d.worlds[step.Tick] = d.server.world()
	}
	return d
}

// recordDuel records four seconds on the server, with a change of level in the middle.
func recordDuel(t require.TestingT, seed uint64) *duel {
	d := newDuel(t, seed)
	require.NoError(t, d.server.StartRecording(&d.recorded))
	d.server.events = nil
	d.run(2 * time.Second)
	require.NoError(t, d.server.ChangeLevel("roof"))
	d.run(2 * time.Second)
	require.NoError(t, d.server.StopRecording())
	return d
}

// replay is a session that plays a recording, by its own clock.
type replay struct {
	*node
	now time.Duration
}

func newReplay(t require.TestingT, schema string, data []byte) *replay {
	session := must(replication.NewSession(parse(t, schema), &replication.Config{Mode: replication.ModePlayback}, 0))
	require.NoError(t, session.Play(must(replication.OpenRecording(data))))
	return &replay{node: &node{Session: session, levels: true}}
}

func (r *replay) advance(by time.Duration) {
	r.now += by
	r.frame(r.now)
}

func (r *replay) playToEnd(everyFrame func()) {
	for r.advance(0); len(r.saw(replication.EventPlaybackEnded)) == 0; {
		r.advance(frameTime)
		if everyFrame != nil {
			everyFrame()
		}
	}
}

// sparkStories lists, for each spark in order, its creation, the loudness of its message and its last heat.
func sparkStories(n *node) (stories []string) {
	at := map[replication.RecordID]int{}
	for _, e := range n.events {
		switch {
		case e.Record.Type() != sparkType:
		case e.Kind == replication.EventRecordCreated:
			at[e.Record] = len(stories)
			stories = append(stories, fmt.Sprint(e.Record))
		case (e.Kind == replication.EventMessage || e.Kind == replication.EventRecordDestroyed) && len(stories) > 0:
			stories[at[e.Record]] += fmt.Sprint(" ", e.Kind, ":", *replication.As[int32](e.Data))
		}
	}
	return stories
}

func TestAServersRecordingPlaysBackTickForTick(t *testing.T) {
	d := recordDuel(t, 1)
	for _, data := range [][]byte{d.recorded.Bytes(), must(os.ReadFile("testdata/duel-v2.rec"))} {
		r := newReplay(t, duelSchema, data)
		ticks := 0
		r.simulate = func(step replication.Step) {
			ticks++
			if bytes.Equal(data, d.recorded.Bytes()) {
				require.Equal(t, d.worlds[step.Tick], r.world(), "tick %d", step.Tick)
			}
			require.NotContains(t, r.Table(fighterType).Simulated, uint8(1))
		}
		r.playToEnd(nil)
		require.Equal(t, 200, ticks)
		require.Len(t, r.saw(replication.EventMessage), 10)
		require.Len(t, r.saw(replication.EventFieldChanged), 8)
		require.Equal(t, "roof", r.saw(replication.EventLevelStarted)[1].Text)
		require.Regexp(t, `^\d+ 8:\d+ 6:7$`, sparkStories(r.node)[0], "it is created, gets its message, and ends with its last state")
		require.EqualValues(t, 9989, replication.Row[fighter](r.Session, r.held(fighterType)[0]).Ammo)
	}
}

func TestAClientsRecordingShowsWhatItSaw(t *testing.T) {
	d := newDuel(t, 1)
	d.SetConditions(simnet.Conditions{Latency: 40 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.05})
	watcher := d.join()
	d.create(fighterType, watcher.ClientIndex())
	far := d.create(fighterType, replication.OwnerServer)
	replication.Row[fighter](d.server.Session, far).Position[1] = 100
	d.until("there is no spark", func() bool {
		return watcher.DrawTime() > 100 && math.Mod(watcher.DrawTime(), 20) > 9 && math.Mod(watcher.DrawTime(), 20) < 12
	})

	require.NoError(t, watcher.StartRecording(&d.recorded))
	watcher.events = nil
	var seen, played []float32
	for range 500 {
		d.frame()
		seen = append(seen, drawnAs[fighter](watcher, d.walker).Position[0])
	}
	require.NoError(t, watcher.StopRecording())

	r := newReplay(t, duelSchema, d.recorded.Bytes())
	r.playToEnd(func() {
		played = append(played, drawnAs[fighter](r.node, d.walker).Position[0])
		require.Zero(t, replication.Row[fighter](r.Session, d.walker).Ammo)
		require.Nil(t, r.Data(far))
	})
	require.Equal(t, watcher.ClientIndex(), r.ClientIndex())
	require.InDeltaSlice(t, seen[1:490], played[:489], 0.5, "within two ticks' walk")
	require.Greater(t, len(sparkStories(watcher)), 20)
	require.Equal(t, sparkStories(watcher), sparkStories(r.node))
}

func TestPlaybackPausesChangesSpeedAndSeeks(t *testing.T) {
	d := newDuel(t, 1)
	require.NoError(t, d.server.StartRecording(&d.recorded))
	d.run(5 * time.Minute) // which has several keyframes
	require.NoError(t, d.server.StopRecording())
	r := newReplay(t, duelSchema, d.recorded.Bytes())
	var tick replication.Tick
	r.simulate = func(step replication.Step) { tick = step.Tick }
	r.advance(0)
	first := tick

	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		to := random.IntN(14_000)
		r.events = nil
		require.NoError(t, r.Seek(time.Duration(to)*frameTime))
		r.advance(0)
		require.Equal(t, first+replication.Tick(to), tick)
		require.Equal(t, d.worlds[tick], r.world())
		require.Equal(t, r.Data(d.walker), r.Drawn(d.walker))
		require.Empty(t, r.saw(replication.EventMessage))

		before := drawnAs[fighter](r.node, d.walker).Position[0]
		require.NoError(t, r.SetSpeed(0))
		r.advance(time.Second / 2)
		require.NoError(t, r.SetSpeed(0.5))
		r.advance(frameTime)
		require.InDelta(t, 0.125, math.Abs(float64(drawnAs[fighter](r.node, d.walker).Position[0]-before)), 1e-4, "half a tick's walk")
		require.NoError(t, r.SetSpeed(8))
		r.advance(frameTime)
		require.Equal(t, first+replication.Tick(to)+9, tick)
		require.Equal(t, d.worlds[tick], r.world())
	}

	require.NoError(t, r.Seek(time.Hour))
	r.advance(0)
	require.Len(t, r.saw(replication.EventPlaybackEnded), 1)
	status := must(r.Playback())
	require.Equal(t, replication.PlaybackStatus{Position: status.Duration, Duration: status.Duration, Speed: 8}, status)
	require.InDelta(t, 300, status.Duration.Seconds(), 0.1)

	require.NoError(t, r.Seek(status.Duration-time.Second))
	r.advance(0)
	r.advance(time.Second)
	require.Len(t, r.saw(replication.EventPlaybackEnded), 2, "it ends again after a seek, so that a game can loop it")
	require.ErrorIs(t, r.SetSpeed(-1), replication.ErrInvalidArgument)
	_, err := r.Create(0, replication.OwnerServer)
	require.ErrorContains(t, err, "playback cannot")
}

func TestASeekOverAChangeOfParentIsNotFaded(t *testing.T) {
	h := newHarbour(t, 1, harbourSchema, wan)
	raft := h.place(raftType, 10, 0, 0)
	crate := h.place(cargoType, 3, 0, 0)
	var recorded bytes.Buffer
	require.NoError(t, h.server.StartRecording(&recorded))
	h.play(time.Second)
	require.NoError(t, h.server.SetParent(crate, raft))
	h.server.piece(raft).Position[0] = 20
	h.play(time.Second)
	require.NoError(t, h.server.StopRecording())

	r := newReplay(t, harbourSchema, recorded.Bytes())
	require.NoError(t, r.SetSpeed(0))
	for _, at := range []time.Duration{500, 1500, 500} {
		require.NoError(t, r.Seek(at*time.Millisecond))
		r.advance(frameTime)
		require.InDelta(t, 3+10*float64(at/1000), h.drawn(r.node, crate).Position[0], 0.01)
	}
}

func TestARecordingPlaysUnderALaterSchema(t *testing.T) {
	const later = `
name: duel
tick_rate: 50
types:
  Stance: {enum: [prone, {name: upright, renamed_from: standing}, crouching]}
records:
  Medal: {capacity: 1, fields: {worth: {type: int}}}
  Warrior:
    renamed_from: Fighter
    capacity: 16
    fields:
      foe: {type: ref}
      place: {type: vec2, renamed_from: position}
      armour: {type: int, default: 3}
      stance: {type: Stance}
`
	type warrior struct {
		Foe            replication.RecordID
		Place          [2]float32
		Armour, Stance int32
	}
	d := recordDuel(t, 1)
	r := newReplay(t, later, d.recorded.Bytes())
	r.simulate = func(step replication.Step) {
		was := replication.As[fighter]([]byte(d.worlds[step.Tick][d.walker].row))
		id := r.held(1)[0]
		require.Equal(t, warrior{Foe: id, Place: was.Position, Armour: 3, Stance: was.Stance + 1}, *replication.Row[warrior](r.Session, id))
	}
	r.playToEnd(nil)
	require.Empty(t, r.saw(replication.EventMessage))

	other := must(replication.NewSession(parse(t, bodySchema), &replication.Config{Mode: replication.ModePlayback}, 0))
	require.ErrorContains(t, other.Play(must(replication.OpenRecording(d.recorded.Bytes()))), `it is of the game "duel"`)
}

func TestARecordingThatIsCutPlaysUpToTheDamage(t *testing.T) {
	d := recordDuel(t, 1)
	whole := d.recorded.Bytes()
	last := time.Duration(0)
	for size := range len(whole) {
		if _, err := replication.OpenRecording(whole[:size]); err != nil {
			require.ErrorIs(t, err, replication.ErrInvalidRecording)
			require.Zero(t, last)
			continue
		}
		if size%13 != 0 {
			continue
		}
		r := newReplay(t, duelSchema, whole[:size])
		duration := must(r.Playback()).Duration
		require.True(t, duration >= last && duration <= last+time.Second/4, "%v after %v", duration, last)
		require.True(t, must(r.Playback()).IsCut)
		last = duration
	}
	const endChunkBytes = 21
	require.True(t, must(newReplay(t, duelSchema, whole[:len(whole)-endChunkBytes]).Playback()).IsCut, "a crash leaves whole chunks")
	require.False(t, must(newReplay(t, duelSchema, whole).Playback()).IsCut)
	require.Greater(t, last, 3500*time.Millisecond)

	damaged := slices.Clone(whole)
	damaged[len(damaged)-200]++
	r := newReplay(t, duelSchema, damaged)
	r.simulate = func(step replication.Step) { require.Equal(t, d.worlds[step.Tick], r.world()) }
	r.playToEnd(nil)
	require.True(t, must(r.Playback()).IsCut)
}

type fullDisk struct{ room int }

func (f *fullDisk) Write(data []byte) (int, error) {
	f.room -= len(data)
	if f.room < 0 {
		return 0, errors.New("the disk is full")
	}
	return len(data), nil
}

func TestARecordingThatCannotBeWrittenSaysSo(t *testing.T) {
	d := newDuel(t, 1)
	require.ErrorContains(t, d.server.StartRecording(&fullDisk{}), "the disk is full")
	require.NoError(t, d.server.StartRecording(&fullDisk{room: 2000}))
	d.run(20 * time.Second)
	require.Len(t, d.Logged("the recording ends here"), 1)
	require.ErrorContains(t, d.server.StopRecording(), "the disk is full")
}

func TestAClipHasOnlyWhatItsReceiverMayHold(t *testing.T) {
	d := newDuel(t, 1, func(c *replication.Config) { c.ClipHistory = 3 * time.Second })
	killer := d.clients[0].ClientIndex()
	victim := d.join().ClientIndex()
	at := func(owner int, y float32) replication.RecordID {
		id := d.create(fighterType, owner)
		*replication.Row[fighter](d.server.Session, id) = fighter{Position: [2]float32{4, y}, Ammo: 77}
		return id
	}
	victims := at(victim, 30)
	between := at(replication.OwnerServer, 15)
	behind := at(replication.OwnerServer, -10)
	beyond := at(replication.OwnerServer, 45)
	require.NoError(t, d.server.SetPlayerVisibility(killer, victims, replication.VisibilityIncluded))
	d.run(9 * time.Second)
	require.NoError(t, d.server.SendBytes(replication.Recipients(killer), 0, []byte("for the killer alone"), replication.SendOptions{}))
	d.run(time.Second)

	for _, c := range []struct {
		reveal replication.ClipReveal
		want   []replication.RecordID
	}{
		{0, []replication.RecordID{victims, between}},
		{replication.RevealOwned, []replication.RecordID{d.walker, victims, between}},
		{replication.RevealScope, []replication.RecordID{d.walker, victims, between, behind}},
		{replication.RevealOwned | replication.RevealPrivate, []replication.RecordID{d.walker, victims, between}},
	} {
		r := newReplay(t, duelSchema, must(d.server.Clip(killer, victim, 2*time.Second, c.reveal)))
		isPrivate := c.reveal&replication.RevealPrivate != 0
		r.playToEnd(func() {
			require.Equal(t, c.want, r.held(fighterType))
			require.Nil(t, r.Data(beyond))
			for _, id := range c.want {
				require.Equal(t, isPrivate && id == d.walker, replication.Row[fighter](r.Session, id).Ammo != 0)
			}
		})
		require.Equal(t, killer, r.ClientIndex())
		require.Equal(t, 2*time.Second, must(r.Playback()).Duration)
		require.Len(t, r.saw(replication.EventMessage), 5)
		require.Equal(t, isPrivate, len(r.saw(replication.EventBytes)) == 1)
	}

	// What the receiver was not allowed at the time stays hidden, though it is allowed now.
	require.NoError(t, d.server.SetPlayerVisibility(victim, behind, replication.VisibilityIncluded))
	d.run(time.Second)
	r := newReplay(t, duelSchema, must(d.server.Clip(killer, victim, time.Hour, 0)))
	shown := 0
	r.playToEnd(func() { shown += len(r.held(fighterType)) - 2 })
	require.Equal(t, 50, shown)
	require.GreaterOrEqual(t, must(r.Playback()).Duration, 3*time.Second)
}

func TestAClipHasNoMessageToTheLastPlayerInItsReceiversSlot(t *testing.T) {
	d := newDuel(t, 1, func(c *replication.Config) { c.ClipHistory = 10 * time.Second })
	killer, leaver := d.clients[0].ClientIndex(), d.join()
	slot := leaver.ClientIndex()
	whisper := func(text string) {
		require.NoError(t, d.server.SendBytes(replication.Recipients(slot), 0, []byte(text), replication.SendOptions{}))
		require.NoError(t, d.server.SendBytes(replication.ToAll, 0, []byte(text+", aloud"), replication.SendOptions{}))
		d.run(time.Second)
	}
	whisper("before")
	require.NoError(t, leaver.Disconnect())
	d.run(time.Second)
	require.Equal(t, slot, d.join().ClientIndex())
	whisper("after")

	for subject, want := range map[int][]string{killer: {"after, aloud"}, slot: {"after", "after, aloud"}} {
		r := newReplay(t, duelSchema, must(d.server.Clip(subject, slot, time.Hour, 0)))
		r.playToEnd(nil)
		var heard []string
		for _, e := range r.saw(replication.EventBytes) {
			heard = append(heard, string(e.Data))
		}
		require.Equal(t, want, heard)
	}
}

func TestAClipHasEveryRecordThatItsSubjectPredictsInThePresent(t *testing.T) {
	y := newYard(t, nearbySchema, 2, wan, func(c *replication.Config) { c.ClipHistory = time.Second })
	require.NoError(t, y.server.SetPlayerViewpoint(0, &[3]float64{}))
	near, far := y.boxes[0], y.boxes[1]
	y.server.box(far).Position[1] = 50
	for _, id := range y.boxes {
		y.server.box(id).Speed = 1
	}
	y.run(3 * time.Second)
	r := newReplay(t, nearbySchema, must(y.server.Clip(0, 0, time.Second, 0)))
	r.playToEnd(nil)
	drawnGap := drawnAs[box](y.client, near).Position[0] - drawnAs[box](y.client, far).Position[0]
	require.Greater(t, drawnGap, float32(0.1))
	require.InDelta(t, drawnGap, r.box(near).Position[0]-r.box(far).Position[0], 3.0/60, "a tick follows the frame that was drawn, by up to two ticks")
}

func TestAFollowersRecordingGoesOnThroughAChangeOfHost(t *testing.T) {
	c := newHostedColony(t, 1, 2, 1)
	p := c.peers[1]
	var recorded bytes.Buffer
	require.NoError(t, p.StartRecording(&recorded))
	require.NoError(t, p.SetInput(replication.BytesOf(&colonyInput{Move: 1})))
	c.run(time.Second)
	c.crash(c.host)
	c.run(6 * time.Second)
	require.NoError(t, p.StopRecording())
	r := newReplay(t, colonySchema, recorded.Bytes())
	r.playToEnd(func() { require.NotNil(t, r.Drawn(p.own())) })
	require.InDelta(t, p.settler(p.own()).Position[0], replication.Row[settler](r.Session, p.own()).Position[0], 0.01)
}

func TestAClientsRecordingEndsWhenItBecomesTheHost(t *testing.T) {
	g := newGame(t, 1, duelSchema, mode(replication.ModeListenServer), localID(100))
	heir := g.join()
	id := g.create(fighterType, replication.OwnerServer)
	replication.Row[fighter](g.server.Session, id).Ammo = 7
	require.NoError(t, g.server.SetPlayerVisibility(heir.ClientIndex(), id, replication.VisibilityIncluded))
	require.NoError(t, g.server.AddSuccessor(heir.ClientIndex(), ""))
	var asClient, asHost bytes.Buffer
	require.NoError(t, heir.StartRecording(&asClient))
	g.run(time.Second)
	g.server.Close()
	g.await(heir, replication.EventHostChanged)
	g.run(time.Second)
	require.Len(t, g.Logged("the recording ends here"), 1)
	require.NoError(t, heir.StopRecording())
	require.NoError(t, heir.StartRecording(&asHost))
	g.run(time.Second)
	require.NoError(t, heir.StopRecording())

	lastAmmo := func(recorded *bytes.Buffer) int32 {
		r := newReplay(t, duelSchema, recorded.Bytes())
		require.NoError(t, r.Seek(time.Hour))
		r.advance(0)
		return replication.Row[fighter](r.Session, id).Ammo
	}
	require.Zero(t, lastAmmo(&asClient))
	require.EqualValues(t, 7, lastAmmo(&asHost))
}
