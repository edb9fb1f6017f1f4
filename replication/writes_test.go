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

const cartSchema = `
name: carts
tick_rate: 50
records:
  Cart:
    capacity: 4
    delegable: true
    client_quota: 1
    fields:
      x: {type: float, min: 0, max: 5000, precision: 0.001, interpolated: true, write: owner}
      aim: {type: float, interpolated: true, write: owner}
      load: {type: int, write: owner, optional: Load}
channels: {orders: {mode: reliable_ordered}}
messages: {Honk: {channel: orders, from: owner, fields: {x: {type: float}}}}
`

type cart struct {
	X, Aim float32
	Load   int32
}

const cartSpeed = 5.0

// cartGame is an owner and a watcher of one cart. Each peer runs frames at its own rate.
type cartGame struct {
	*game
	owner, watcher *node
	id             replication.RecordID
	fps            map[*node]float64
	frames         map[*node]int
	// before runs before a node's frame, and after once it has drawn.
	before, after func(*node)
}

func newCartGame(t *testing.T, conditions simnet.Conditions) *cartGame {
	c := &cartGame{game: newGame(t, 1, cartSchema), frames: map[*node]int{}}
	c.SetConditions(wan)
	c.owner, c.watcher = c.join(), c.join()
	c.fps = map[*node]float64{c.server: 50, c.owner: 50, c.watcher: 50}
	c.id = c.create(0, c.owner.ClientIndex())
	require.NoError(t, c.server.SetPresent(c.id, 0, true))
	c.run(time.Second)
	c.SetConditions(conditions)
	return c
}

func (c *cartGame) play(span time.Duration) {
	const grain = 500 * time.Microsecond
	for end := c.Now + span; c.Now < end; c.Advance(grain) {
		for i, n := range []*node{c.server, c.owner, c.watcher} {
			frame := int((c.Now + time.Duration(i)*3*time.Millisecond).Seconds() * c.fps[n])
			if frame == c.frames[n] {
				continue
			}
			c.frames[n] = frame
			if c.before != nil {
				c.before(n)
			}
			n.frame(c.Now)
			if c.after != nil {
				c.after(n)
			}
		}
	}
}

func (c *cartGame) row(n *node) *cart { return replication.Row[cart](n.Session, c.id) }

// drive moves the cart in a peer's ticks, while that peer has authority over it.
func (c *cartGame) drive(n *node) {
	n.simulate = func(step replication.Step) {
		table := n.Table(0)
		if int(table.Owners[table.SlotOf[c.id.Index()]]) == n.ClientIndex() {
			c.row(n).X += float32(cartSpeed * step.Seconds)
		}
	}
}

// watch returns how far the cart moves in each of a peer's frames from now on, as a share of its steady step.
func (c *cartGame) watch(n *node) *[]float64 {
	var steps []float64
	last, earlier := drawnAs[cart](n, c.id).X, c.after
	c.after = func(drawn *node) {
		if earlier != nil {
			earlier(drawn)
		}
		if drawn == n {
			x := drawnAs[cart](n, c.id).X
			steps = append(steps, float64(x-last)*c.fps[n]/cartSpeed)
			last = x
		}
	}
	return &steps
}

func TestWhatAnOwnerMovesIsDrawnEvenly(t *testing.T) {
	jitter := simnet.Conditions{Latency: 30 * time.Millisecond, Jitter: 20 * time.Millisecond}
	lossy := simnet.Conditions{Latency: 30 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.05}
	for name, test := range map[string]struct {
		conditions          simnet.Conditions
		ownerFPS, serverFPS float64
		inFrames, aims      bool
	}{
		"jitter":                          {conditions: jitter, ownerFPS: 50, serverFPS: 50},
		"loss":                            {conditions: lossy, ownerFPS: 50, serverFPS: 50},
		"a slow owner":                    {conditions: wan, ownerFPS: 37, serverFPS: 50},
		"a fast owner":                    {conditions: jitter, ownerFPS: 144, serverFPS: 50},
		"a slow server":                   {conditions: wan, ownerFPS: 50, serverFPS: 37},
		"a fast server":                   {conditions: jitter, ownerFPS: 60, serverFPS: 144},
		"moved in fast frames":            {conditions: jitter, ownerFPS: 144, serverFPS: 50, inFrames: true},
		"moved in slow frames":            {conditions: jitter, ownerFPS: 30, serverFPS: 50, inFrames: true},
		"moved in ticks, aimed in frames": {conditions: jitter, ownerFPS: 144, serverFPS: 50, aims: true},
	} {
		t.Run(name, func(t *testing.T) {
			c := newCartGame(t, test.conditions)
			c.fps[c.owner], c.fps[c.server] = test.ownerFPS, test.serverFPS
			c.before = func(n *node) {
				if n == c.owner && test.inFrames {
					c.row(n).X = float32(cartSpeed * c.Now.Seconds())
				}
				if n == c.owner && test.aims {
					c.row(n).Aim++
				}
			}
			if !test.inFrames {
				c.drive(c.owner)
			}
			c.play(3 * time.Second)
			steps := c.watch(c.watcher)
			c.play(20 * time.Second)

			uneven := 0
			for _, step := range *steps {
				if math.Abs(step-1) > 0.25 {
					uneven++
				}
			}
			t.Logf("%d of %d frames are uneven", uneven, len(*steps))
			require.Less(t, uneven, len(*steps)/50)

			c.owner.simulate, c.before = nil, nil
			c.play(time.Second)
			require.InDelta(t, c.row(c.owner).X, c.row(c.server).X, 0.001)
			require.Equal(t, c.row(c.server), drawnAs[cart](c.watcher, c.id))
		})
	}
}

func TestAnOwnersTeleportIsNotDrawnBetween(t *testing.T) {
	c := newCartGame(t, rough)
	c.fps[c.watcher] = 144
	jumps := 0
	c.owner.simulate = func(step replication.Step) {
		c.row(c.owner).X += 0.01
		if step.Tick%40 == 0 {
			jumps++
			c.row(c.owner).X = float32(jumps * 100)
			require.NoError(t, c.owner.Teleport(c.id))
		}
	}
	c.after = func(*node) {
		for _, x := range []float32{c.row(c.server).X, drawnAs[cart](c.watcher, c.id).X} {
			require.Less(t, math.Abs(math.Remainder(float64(x), 100)), 1.0)
		}
	}
	c.play(20 * time.Second)
	require.Greater(t, drawnAs[cart](c.watcher, c.id).X, float32(2000))
}

func TestASingleWriteReachesTheServerAsItWasMade(t *testing.T) {
	c := newCartGame(t, rough)
	c.fps[c.owner] = 144
	c.after = func(*node) {
		require.Zero(t, math.Mod(float64(c.row(c.server).X), 100))
	}
	for round := range 20 {
		c.row(c.owner).X = float32(100 * (round + 1))
		c.play(time.Second)
	}
	require.Len(t, c.server.saw(replication.EventRecordWritten), 20)
}

func TestNothingIsLostWhenAnOwnerLetsGo(t *testing.T) {
	c := newCartGame(t, rough)
	c.drive(c.owner)
	honked := float32(0)
	c.server.handle = func(event *replication.Event) {
		if event.Kind == replication.EventMessage {
			honked = *replication.As[float32](event.Data)
			require.InDelta(t, honked, c.row(c.server).X, 0.001, "the message follows the write")
		}
	}
	for round := range int32(30) {
		require.NoError(t, c.server.SetOwner(c.id, c.owner.ClientIndex()))
		c.drive(c.owner)
		c.play(time.Second)
		c.owner.simulate = nil
		last := cart{X: c.row(c.owner).X + 0.05, Load: round}
		*c.row(c.owner) = last
		honks := round%2 == 0 // a release waits for a message, and must wait for the write without one too
		if honks {
			require.NoError(t, c.owner.SendMessage(replication.ToServer, 0, replication.BytesOf(&last.X), replication.SendOptions{Record: c.id}))
		}
		require.NoError(t, c.owner.ReleaseAuthority(c.id))
		c.play(3 * time.Second)

		require.EqualValues(t, replication.OwnerServer, c.server.Table(0).Owners[c.id.Index()])
		require.InDelta(t, last.X, c.row(c.server).X, 0.001)
		require.Equal(t, last.Load, c.row(c.server).Load)
		require.Equal(t, honks, last.X == honked)
	}
}

func TestTheLastWriteComesBeforeARequestToDestroyAndBeforeLeaving(t *testing.T) {
	c := newCartGame(t, rough)
	*c.row(c.owner) = cart{X: 1, Load: 2}
	require.NoError(t, c.owner.RequestDestroy(c.id))
	require.Equal(t, cart{X: 1, Load: 2}, *replication.As[cart](c.await(c.watcher, replication.EventRecordDestroyed).Data))

	c.id = c.create(0, c.owner.ClientIndex())
	c.run(2 * time.Second)
	c.row(c.owner).X = 3
	require.NoError(t, c.owner.Shutdown(0, "", 5*time.Second))
	c.await(c.server, replication.EventClientLeft)
	require.Equal(t, float32(3), c.row(c.server).X)
}

func TestAFormerOwnersRequestToDestroyIsIgnored(t *testing.T) {
	c := newCartGame(t, wan)
	require.NoError(t, c.server.SetOwner(c.id, c.watcher.ClientIndex()))
	require.NoError(t, c.owner.RequestDestroy(c.id), "it has yet to hear that the cart is another's")
	c.run(2 * time.Second)
	require.NotNil(t, c.server.Data(c.id))
	require.Empty(t, c.server.saw(replication.EventClientLeft))
}

func TestAWriteThatHasArrivedOutlastsTheServersShutdown(t *testing.T) {
	c := newCartGame(t, wan)
	c.drive(c.owner)
	c.SetConditions(simnet.Conditions{Latency: 40 * time.Millisecond, Jitter: 80 * time.Millisecond})
	c.play(3 * time.Second)
	played := c.row(c.server).X
	require.NoError(t, c.server.Shutdown(0, "", time.Second))
	c.await(c.server, replication.EventShutDown)
	require.Greater(t, c.row(c.server).X, played, "the jitter buffer had later writes")
}

func TestNothingJumpsWhenAuthorityChangesHands(t *testing.T) {
	c := newCartGame(t, simnet.Conditions{Latency: 40 * time.Millisecond, Jitter: 10 * time.Millisecond})
	for _, n := range []*node{c.server, c.owner, c.watcher} {
		c.drive(n)
	}
	c.play(2 * time.Second)
	seen := []*[]float64{c.watch(c.owner), c.watch(c.watcher)}
	for _, owner := range []int{replication.OwnerServer, 0, 1, 0, 1, replication.OwnerServer, 1} {
		require.NoError(t, c.server.SetOwner(c.id, owner))
		c.play(2 * time.Second)
	}
	require.NoError(t, c.watcher.ReleaseAuthority(c.id))
	c.play(2 * time.Second)
	for _, steps := range seen {
		for i, step := range *steps {
			require.Less(t, math.Abs(step), 2.5, "frame %d", i)
		}
	}
}

func TestANewKeyDoesNotUndoAnOwnersWrites(t *testing.T) {
	c := newCartGame(t, wan)
	c.drive(c.owner)
	c.play(time.Second)
	steps := c.watch(c.owner)
	require.NoError(t, c.server.SetKey(c.id, 7))
	c.play(time.Second)
	require.Equal(t, c.id, c.owner.Find(7))
	for _, step := range *steps {
		require.InDelta(t, 1, step, 0.01)
	}
}

func TestWritesMessagesAndEndingsAllocateNothing(t *testing.T) {
	c := newCartGame(t, wan)
	c.drive(c.owner)
	for _, n := range []*node{c.server, c.owner, c.watcher} {
		n.handle = func(*replication.Event) {}
	}
	var spark replication.RecordID
	c.server.simulate = func(step replication.Step) {
		if spark != 0 && step.Tick%10 == 0 {
			replication.Row[cart](c.server.Session, spark).X++
			_ = c.server.SendBytes(replication.ToAll, 0, nil, replication.SendOptions{Record: spark})
			_ = c.server.Destroy(spark)
			spark = 0
		}
		if spark == 0 {
			spark, _ = c.server.Create(0, replication.OwnerServer)
		}
	}
	c.run(10 * time.Second)
	require.Zero(t, testing.AllocsPerRun(1, func() { c.run(2 * time.Second) }))
}

func TestAPlayerWhoLeavesAnswersUnreadIsHeldBackAndLosesNone(t *testing.T) {
	eachKindOfPlayer(t, cartSchema, func(t *testing.T, g *game, player *node) {
		player.deaf = true
		asked := 0
		g.until("the player's requests fail", func() bool {
			for range 50 {
				_, err := player.RequestCreate(0)
				if err != nil {
					require.ErrorIs(t, err, replication.ErrQueueFull)
					return true
				}
				asked++
			}
			return false
		})
		player.deaf = false
		g.until("every request is answered", func() bool { return len(player.saw(replication.EventCreateAnswered)) == asked })
		require.Empty(t, g.server.saw(replication.EventClientLeft))
	})
}

func TestTheServerOverrulesOnlyTheFieldsThatItWrites(t *testing.T) {
	for _, conditions := range []simnet.Conditions{wan, rough} {
		g := newGame(t, 1, `
name: signs
tick_rate: 50
records:
  Sign:
    capacity: 1
    fields:
      count: {type: int, write: owner}
      paint: {type: int, write: owner}
`)
		owner := g.join()
		id := g.create(0, owner.ClientIndex())
		g.run(time.Second)
		g.SetConditions(conditions)
		ours := replication.Row[[2]int32](g.server.Session, id)
		theirs := replication.Row[[2]int32](owner.Session, id)
		for round := int32(1); round <= 20; round++ {
			*theirs = [2]int32{round, -round}
			g.frame()
			ours[1] = 100 + round
			for range 75 {
				g.frame()
				require.Equal(t, round, theirs[0], "the owner's copy never goes back")
			}
			require.Equal(t, [2]int32{round, 100 + round}, *ours)
			require.Equal(t, *ours, *theirs)
		}
	}
}

func TestAnOwnersMovementStaysEvenWhileTheServerWritesAnotherField(t *testing.T) {
	c := newCartGame(t, wan)
	c.drive(c.owner)
	c.server.simulate = func(replication.Step) { c.row(c.server).Aim++ }
	c.play(2 * time.Second)
	seen := []*[]float64{c.watch(c.owner), c.watch(c.watcher)}
	c.play(2 * time.Second)
	for _, steps := range seen {
		for i, step := range *steps {
			require.InDelta(t, 1, step, 0.1, "frame %d", i)
		}
	}
}

func TestAnOwnersWriteAndMessageOutlastAChangeOfLevel(t *testing.T) {
	g := newGame(t, 1, strings.Replace(cartSchema, "delegable: true", "persistent: true", 1))
	g.SetConditions(wan)
	owner := g.join()
	id := g.create(0, owner.ClientIndex())
	g.run(time.Second)
	seen := float32(0)
	g.server.handle = func(event *replication.Event) {
		if event.Kind == replication.EventMessage {
			seen = replication.Row[cart](g.server.Session, id).Aim
		}
	}
	replication.Row[cart](owner.Session, id).Aim = 7
	require.NoError(t, owner.SendMessage(replication.ToServer, 0, make([]byte, 4), replication.SendOptions{Record: id}))
	g.frame()
	require.NoError(t, g.server.ChangeLevel("next"))
	g.run(2 * time.Second)
	require.Equal(t, float32(7), seen)
	require.Equal(t, float32(7), replication.Row[cart](owner.Session, id).Aim)
}

func TestAFormerOwnerIsToldOfWhatCameTooLate(t *testing.T) {
	const write, honk = -1, 0
	for _, test := range []struct {
		name     string
		act      func(*cartGame)
		inFlight bool
		refused  []int
	}{
		{name: "in flight", inFlight: true, refused: []int{write, honk}},
		{name: "in flight, and then out of scope", inFlight: true, refused: []int{write, honk}, act: func(c *cartGame) {
			require.NoError(t, c.server.SetRoom(c.id, 0, false))
		}},
		{name: "in time"},
		{name: "released, and then moved by the server", act: func(c *cartGame) {
			require.NoError(t, c.owner.ReleaseAuthority(c.id))
			c.drive(c.server)
		}},
	} {
		t.Run(test.name, func(t *testing.T) {
			c := newCartGame(t, wan)
			c.row(c.owner).Aim = 7
			require.NoError(t, c.owner.SendMessage(replication.ToServer, honk, make([]byte, 4), replication.SendOptions{Record: c.id}))
			if test.act != nil {
				test.act(c)
			}
			c.frame()
			if !test.inFlight {
				c.run(time.Second)
			}
			require.NoError(t, c.server.SetOwner(c.id, c.watcher.ClientIndex()))
			c.run(time.Second)

			var refused []int
			for _, event := range c.owner.saw(replication.EventAuthorityDenied) {
				require.True(t, event.Late)
				require.Equal(t, c.id, event.Record)
				refused = append(refused, event.MessageType)
			}
			require.ElementsMatch(t, test.refused, refused)
			require.Equal(t, test.inFlight, c.row(c.server).Aim == 0)
			require.Equal(t, test.inFlight, len(c.server.saw(replication.EventMessage)) == 0)
		})
	}
}
