package replication_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/internal/sessionhook"
	"github.com/libnetcode/libnetcode/netcode/simnet"
	"github.com/libnetcode/libnetcode/replication"
)

const padSchema = `
name: pad
tick_rate: 60
input:
  walk: {type: int, min: -1, max: 5, default: -1}
  jump: {type: bool, event: true}
  tap:  {type: bool}
  use:  {type: bool, event: true}
records:
  Jumper:
    capacity: 4
    persistent: true
    fields:
      jumps: {type: int, predicted: true}
`

type pad struct {
	Walk           int32
	Jump, Tap, Use bool
}

var (
	relayedPadSchema  = strings.Replace(padSchema, "persistent: true", "persistent: true\n    predicted_by: everyone", 1) + "relay_inputs: true\n"
	lockstepPadSchema = strings.Replace(padSchema, ", predicted: true", "", 1) + "lockstep: true\n"
)

// padGame has one player in slot 0, whose game runs at a frame rate of its own.
type padGame struct {
	*game
	player      *node
	playerFrame time.Duration
	// These are when the player's next frame is due, and that of every other peer.
	playerDue, othersDue time.Duration
	// control gives the player's input for each frame.
	control func() pad
	// seen is what each peer's game was given for slot 0 when it last ran each tick.
	seen map[*node]map[replication.Tick]pad
}

func inputDelay(ticks int) option { return func(c *replication.Config) { c.InputDelay = ticks } }

func newPadGame(t *testing.T, schema string, m replication.Mode, conditions simnet.Conditions, options ...option) *padGame {
	g := &padGame{game: newGame(t, 1, schema, append(options, mode(m))...), playerFrame: inputTick, seen: map[*node]map[replication.Tick]pad{}}
	g.step, g.clientOptions = inputTick, options
	g.control = func() pad { return pad{} }
	g.SetConditions(conditions)
	g.player = g.server
	if m == replication.ModeDedicatedServer {
		g.player = g.join()
		g.watch(g.player)
	}
	g.watch(g.server)
	g.play(2 * time.Second)
	return g
}

// watch gives a peer the game's step, which counts each jump in the player's record.
func (g *padGame) watch(n *node) *node {
	g.seen[n] = map[replication.Tick]pad{}
	n.simulate = func(step replication.Step) {
		fields, _ := n.Input(0)
		if fields == nil {
			return
		}
		given := *replication.As[pad](fields)
		g.seen[n][step.Tick] = given
		table := n.Table(0)
		for slot, id := range table.IDs {
			if id != 0 && table.Simulated[slot] == 1 && given.Jump {
				*replication.Row[int32](n.Session, id)++
			}
		}
	}
	return n
}

func (g *padGame) set(input pad) {
	require.NoError(g.T, g.player.SetInput(replication.BytesOf(&input)))
}

func (g *padGame) play(span time.Duration) {
	for end := g.Now + span; g.Now < end; {
		if g.Now >= g.othersDue {
			g.othersDue = g.Now + inputTick
			for _, n := range append([]*node{g.server}, g.clients...) {
				if n != g.player {
					n.frame(g.Now)
				}
			}
		}
		if g.Now >= g.playerDue {
			g.playerDue = g.Now + g.playerFrame
			if !g.player.frozen {
				g.set(g.control())
			}
			g.player.frame(g.Now)
		}
		g.Advance(min(g.playerDue, g.othersDue) - g.Now)
	}
}

// pressEvery makes so many presses, each for one frame, and returns how many it has yet to make.
func (g *padGame) pressEvery(interval time.Duration, presses int, pressed pad) (left *int) {
	due := g.Now
	g.control = func() pad {
		if presses == 0 || g.Now < due {
			return pad{}
		}
		presses--
		due = g.Now + interval
		return pressed
	}
	return &presses
}

// count returns in how many ticks a peer's game had an input of some kind.
func (g *padGame) count(n *node, holds func(pad) bool) (ticks int) {
	for _, given := range g.seen[n] {
		if holds(given) {
			ticks++
		}
	}
	return ticks
}

func jumped(p pad) bool { return p.Jump }
func used(p pad) bool   { return p.Use }

func TestEachPressOfAnEventIsSeenInOneTick(t *testing.T) {
	for _, m := range []replication.Mode{replication.ModeDedicatedServer, replication.ModeListenServer, replication.ModeStandalone} {
		for _, fps := range []time.Duration{3, 30, 144} {
			for _, delay := range []int{0, 4} {
				t.Run(fmt.Sprintf("mode %d at %d fps with a delay of %d", m, fps, delay), func(t *testing.T) {
					g := newPadGame(t, padSchema, m, rough, inputDelay(delay))
					g.playerFrame = time.Second / fps
					left := g.pressEvery(53*time.Millisecond, 30, pad{Jump: true, Use: true})
					g.play(12 * time.Second)
					require.Zero(t, *left)
					require.Equal(t, 30, g.count(g.server, jumped))
					require.Equal(t, 30, g.count(g.server, used))
				})
			}
		}
	}
}

func TestPressesWithinOneTickTakeATickEach(t *testing.T) {
	g := newPadGame(t, padSchema, replication.ModeDedicatedServer, wan)
	for range 300 {
		g.set(pad{Jump: true})
	}
	g.set(pad{Use: true})
	g.play(6 * time.Second)
	require.Equal(t, 300, g.count(g.server, jumped))
	require.Equal(t, 1, g.count(g.server, used))
	require.Equal(t, 300, g.count(g.player, jumped))
}

func TestAnEventThatIsSetOnceIsNotHeld(t *testing.T) {
	g := newGame(t, 1, padSchema, mode(replication.ModeStandalone))
	g.step = inputTick
	var story []pad
	g.server.simulate = func(replication.Step) {
		fields, _ := g.server.Input(0)
		story = append(story, *replication.As[pad](fields))
	}
	require.NoError(t, g.server.SetInput(replication.BytesOf(&pad{Walk: 1, Jump: true, Tap: true})))
	g.run(2 * inputTick)
	require.Equal(t, []pad{{Walk: 1, Jump: true, Tap: true}, {Walk: 1, Tap: true}}, story)
}

func TestNoOutageOrStallLosesOrRepeatsAPress(t *testing.T) {
	for name, upset := range map[string]func(*padGame, bool){
		"an outage": func(g *padGame, begins bool) {
			g.SetConditions(map[bool]simnet.Conditions{true: {Loss: 1}, false: wan}[begins])
		},
		"a longer round trip": func(g *padGame, begins bool) {
			g.SetConditions(map[bool]simnet.Conditions{true: {Latency: 700 * time.Millisecond}, false: wan}[begins])
		},
		"the client stalls": func(g *padGame, begins bool) { g.player.frozen = begins },
		"the server stalls": func(g *padGame, begins bool) { g.server.frozen = begins },
	} {
		for kind, schema := range map[string]string{"predicted": padSchema, "relayed": relayedPadSchema, "lockstep": lockstepPadSchema} {
			t.Run(name+", "+kind, func(t *testing.T) {
				g := newPadGame(t, schema, replication.ModeDedicatedServer, wan, inputDelay(2))
				id := g.create(0, 0)
				watcher := g.watch(g.join())
				g.play(time.Second)
				g.player.events = nil // in lockstep it has had to fetch the record, which no tick created
				left := g.pressEvery(30*time.Millisecond, 140, pad{Jump: true})
				for _, begins := range []bool{true, false} {
					g.play(map[bool]time.Duration{true: time.Second, false: 3 * time.Second}[begins])
					upset(g, begins)
				}
				g.play(8 * time.Second)

				require.Zero(t, *left)
				require.Equal(t, 140, g.count(g.server, jumped))
				for _, n := range []*node{g.server, g.player, watcher} {
					require.EqualValues(t, 140, *replication.Row[int32](n.Session, id))
					require.Empty(t, n.saw(replication.EventDesync))
				}
				for tick, given := range g.seen[watcher] {
					require.True(t, !given.Jump || g.seen[g.server][tick].Jump, "the watcher made up a press in tick %d", tick)
				}
				if kind == "lockstep" {
					require.Equal(t, 140, g.count(watcher, jumped))
					require.Equal(t, 140, g.count(g.player, jumped))
				}
			})
		}
	}
}

func TestAPredictedPressCountsOnceThroughRollbacks(t *testing.T) {
	g := newPadGame(t, padSchema, replication.ModeDedicatedServer, simnet.Conditions{Latency: 100 * time.Millisecond})
	id := g.create(0, 0)
	g.play(time.Second)
	const upset = 1000
	serverStep, clientStep := g.server.simulate, g.player.simulate
	g.server.simulate = func(step replication.Step) {
		serverStep(step)
		*replication.Row[int32](g.server.Session, id) += upset // which the client never foresees
	}
	left := g.pressEvery(70*time.Millisecond, 40, pad{Jump: true})
	g.player.simulate = func(step replication.Step) {
		clientStep(step)
		if !step.Replay {
			require.EqualValues(t, 40-*left, *replication.Row[int32](g.player.Session, id)%upset)
		}
	}
	g.play(5 * time.Second)
	require.Greater(t, g.player.Stats().Corrections, uint64(200))
	require.Equal(t, 40, g.count(g.player, jumped))
	require.Equal(t, 40, g.count(g.server, jumped))
}

func TestALatePressComesWithAFreshInputAndIsBlamedForItsRollback(t *testing.T) {
	g := newPadGame(t, padSchema, replication.ModeDedicatedServer, wan)
	g.create(0, 0)
	g.control = func() pad { return pad{Walk: 3} }
	for _, n := range []*node{g.server, g.player} { // the state says in which tick the jump was
		countJumps := n.simulate
		n.simulate = func(step replication.Step) {
			countJumps(step)
			if g.seen[n][step.Tick].Jump {
				*replication.Row[int32](n.Session, n.held(0)[0]) = int32(step.Tick)
			}
		}
	}
	g.play(time.Second)
	g.SetConditions(simnet.Conditions{Loss: 1})
	g.set(pad{Walk: 3, Jump: true})
	g.play(400 * time.Millisecond)
	g.SetConditions(wan)
	g.play(2 * time.Second)

	require.Equal(t, 1, g.count(g.server, jumped))
	require.Equal(t, 1, g.count(g.server, func(p pad) bool { return p.Jump && p.Walk == 3 }))
	require.NotEmpty(t, g.player.saw(replication.EventMispredicted))
	for _, event := range g.player.saw(replication.EventMispredicted) {
		require.True(t, event.Late, "tick %d", event.Tick)
	}
}

func TestAShortOutageOfInputsCostsOneCorrection(t *testing.T) {
	c := newColony(t, 1)
	c.SetConditions(wan)
	p := c.arrive(1)
	c.run(time.Second)
	before := p.Stats().Corrections
	p.tap.Muted = true
	require.NoError(t, p.SetInput(replication.BytesOf(&colonyInput{Move: 1})))
	c.run(200 * time.Millisecond)
	p.tap.Muted = false
	c.run(time.Second)
	require.Equal(t, before+1, p.Stats().Corrections)
}

func TestALatePressComesEvenIfNoInputFollows(t *testing.T) {
	g := newPadGame(t, padSchema, replication.ModeDedicatedServer, wan)
	g.SetConditions(simnet.Conditions{Latency: 500 * time.Millisecond})
	g.set(pad{Jump: true})
	g.play(2 * inputTick)
	g.player.frozen = true
	g.play(3 * time.Second)
	require.Equal(t, 1, g.count(g.server, jumped))
}

func TestNoPressComesByItselfAfterALevelOrARejoin(t *testing.T) {
	grace := func(c *replication.Config) { c.RejoinGrace = time.Minute }
	for _, m := range []replication.Mode{replication.ModeDedicatedServer, replication.ModeListenServer} {
		g := newPadGame(t, padSchema, m, wan, grace)
		total := 0
		pressFiveTimes := func() {
			g.pressEvery(50*time.Millisecond, 5, pad{Jump: true})
			g.play(time.Second)
			total += 5
			require.Equal(t, total, g.count(g.server, jumped))
		}
		pressFiveTimes()
		g.set(pad{Jump: true}) // this belongs to the level that ends
		require.NoError(t, g.server.ChangeLevel("next"))
		g.play(time.Second)
		pressFiveTimes()
		if m == replication.ModeListenServer {
			continue
		}

		require.NoError(t, g.player.Disconnect())
		g.pressEvery(50*time.Millisecond, 5, pad{Jump: true}) // in a menu, perhaps
		g.play(time.Second)
		require.NoError(t, g.player.Connect(g.token(1)))
		g.play(2 * time.Second)
		require.Equal(t, 0, g.player.ClientIndex())
		pressFiveTimes()
	}
}

func TestAnOlderClientPressesTheEventsThatItHas(t *testing.T) {
	older := strings.Replace(padSchema, "  jump: {type: bool, event: true}\n", "", 1) + "relay_inputs: true\n"
	newer := strings.Replace(padSchema, "event: true}", "event: true, since: 2}", 1) + "relay_inputs: true\nrevision: 2\nmin_revision: 1\n"
	g := &padGame{game: newGame(t, 1, newer), seen: map[*node]map[replication.Tick]pad{}}
	g.watch(g.server)
	client := g.newClient(parse(t, older))
	require.NoError(t, client.Connect(g.token(1)))
	g.run(2 * time.Second)
	for range 3 {
		require.NoError(t, client.SetInput(replication.BytesOf(&struct {
			Walk     int32
			Tap, Use bool
		}{Use: true})))
	}
	g.run(time.Second)
	require.Equal(t, 3, g.count(g.server, used))
	require.Zero(t, g.count(g.server, jumped))
}

func TestATapBetweenTwoTicksIsSeen(t *testing.T) {
	for _, m := range []replication.Mode{replication.ModeDedicatedServer, replication.ModeListenServer} {
		for _, schema := range []string{padSchema, lockstepPadSchema} {
			g := newPadGame(t, schema, m, wan)
			g.playerFrame = time.Second / 240
			g.play(time.Second)
			g.pressEvery(107*time.Millisecond, 20, pad{Tap: true})
			g.play(3 * time.Second)
			for n := range g.seen {
				require.Equal(t, 20, g.count(n, func(p pad) bool { return p.Tap }))
			}
		}
	}
}

func TestEveryKindOfButtonIsKeptUntilTheNextTick(t *testing.T) {
	type touch struct {
		Finger int32
		Down   bool
	}
	type buttons struct {
		Keys    uint32
		Row     [3]bool
		Main    touch
		Count   uint32
		Touches [3]touch
	}
	g := newGame(t, 1, `
name: buttons
tick_rate: 50
types:
  Keys: {flags: [a, b, c]}
  Touch: {fields: {finger: {type: int}, down: {type: bool}}}
input:
  keys: {type: Keys}
  row: {type: bool, count: 3}
  main: {type: Touch}
  touches: {type: Touch, list: 3}
`, mode(replication.ModeStandalone))
	tick := func(frames ...buttons) buttons {
		for _, frame := range frames {
			require.NoError(t, g.server.SetInput(replication.BytesOf(&frame)))
		}
		g.frame()
		fields, _ := g.server.Input(0)
		return *replication.As[buttons](fields)
	}

	first := buttons{Keys: 1, Row: [3]bool{true}, Main: touch{1, true}, Count: 3, Touches: [3]touch{{1, true}, {2, true}, {3, false}}}
	last := buttons{Keys: 4, Row: [3]bool{2: true}, Main: touch{2, false}, Count: 1, Touches: [3]touch{{4, false}}}
	require.Equal(t, buttons{
		Keys: 5, Row: [3]bool{true, false, true}, Main: touch{2, true}, Count: 2, Touches: [3]touch{{4, true}, {2, true}},
	}, tick(first, buttons{}, last))
	require.Equal(t, last, tick(), "a tick with no new frame has only what is still held")
	require.Equal(t, buttons{}, tick(buttons{Touches: [3]touch{{1, true}}}, buttons{}), "an element past the count is not a press")
}

func TestAMissingInputSoonReturnsToItsDefaults(t *testing.T) {
	walking := func(p pad) bool { return p.Walk == 1 }
	for _, schema := range []string{padSchema, relayedPadSchema, lockstepPadSchema} {
		g := newPadGame(t, schema, replication.ModeDedicatedServer, wan)
		g.create(0, 0)
		watcher := g.watch(g.join())
		g.control = func() pad { return pad{Walk: 1} }
		g.play(time.Second)
		g.player.frozen = true
		repeats, step := 0, g.server.simulate
		g.server.simulate = func(s replication.Step) {
			step(s)
			if fields, missing := g.server.Input(0); missing && walking(*replication.As[pad](fields)) {
				repeats++
			}
		}
		g.play(time.Second)
		require.Equal(t, 15, repeats)
		for _, n := range []*node{g.server, watcher} {
			fields, missing := n.Input(0)
			if n == g.server || schema != padSchema {
				require.True(t, missing)
				require.Equal(t, pad{Walk: -1}, *replication.As[pad](fields))
			}
		}
	}
}

func TestAGuessAtAnotherPlayerLastsOnlyWhileInputsAreRelayed(t *testing.T) {
	g := newPadGame(t, relayedPadSchema, replication.ModeDedicatedServer, simnet.Conditions{Latency: 200 * time.Millisecond})
	g.create(0, 0)
	watcher := g.watch(g.join())
	g.control = func() pad { return pad{Walk: 1} }
	g.play(3 * time.Second)
	clear(g.seen[watcher])
	g.play(time.Second)
	require.Zero(t, g.count(watcher, func(p pad) bool { return p.Walk != 1 }), "a long round trip is no outage")

	g.server.frozen = true
	g.play(600 * time.Millisecond)
	fields, missing := watcher.Input(0)
	require.True(t, missing)
	require.Equal(t, pad{Walk: -1}, *replication.As[pad](fields))
}

func TestABotInLockstepDoesNotKeepAskingForTheWorld(t *testing.T) {
	g := newPadGame(t, lockstepPadSchema, replication.ModeDedicatedServer, wan)
	g.player.ForBot(sessionhook.Bot{SkipLockstepChecks: true})
	g.player.simulate = nil
	g.create(0, 0)
	g.pressEvery(100*time.Millisecond, 20, pad{Jump: true})
	g.play(3 * time.Second)
	require.Equal(t, 20, g.count(g.server, jumped))
	require.Zero(t, g.server.Stats().Desyncs)
}

func TestPressesAllocateNothing(t *testing.T) {
	g := newPadGame(t, relayedPadSchema, replication.ModeDedicatedServer, simnet.Conditions{})
	g.server.simulate, g.player.simulate = nil, nil
	pressed := replication.BytesOf(&pad{Jump: true, Tap: true})
	frame := func() {
		_ = g.player.SetInput(pressed) // it is the right size
		g.frame()
	}
	for range 200 {
		frame()
	}
	require.Zero(t, testing.AllocsPerRun(100, frame))
}

func TestAnEventIsASingleBoolThatStartsFalse(t *testing.T) {
	for field, complaint := range map[string]string{
		"type: int":                 "only a single bool can be an event",
		"type: bool, count: 2":      "only a single bool can be an event",
		"type: bool, default: true": "its default cannot be true",
	} {
		_, err := replication.ParseSchema("", []byte("{name: a, tick_rate: 1, input: {jump: {event: true, "+field+"}}}"))
		require.ErrorContains(t, err, complaint)
	}
}
