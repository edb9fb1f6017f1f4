package replication_test

import (
	"errors"
	"net/netip"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/netcode/simnet"
	"github.com/libnetcode/libnetcode/replication"
)

// newHostedColony returns a game that one player hosts for some others, at a round trip of 100 ms. The first so many are successors.
func newHostedColony(t *testing.T, seed uint64, guests, successors int, options ...option) *colony {
	c := newColony(t, seed, append(options, mode(replication.ModeListenServer), localID(100))...)
	c.SetConditions(simnet.Conditions{Latency: 50 * time.Millisecond})
	for id := range uint64(guests) {
		c.arrive(id + 1)
	}
	for _, p := range c.peers[:successors] {
		require.NoError(t, c.server.AddSuccessor(p.ClientIndex(), ""))
	}
	c.run(time.Second)
	for _, p := range c.peers[:successors] {
		require.Equal(t, replication.SuccessorReady, c.server.Successor(p.ClientIndex()))
	}
	return c
}

// hosts returns the clients that have become hosts, and are running.
func (c *colony) hosts() []*colonist {
	return slices.DeleteFunc(slices.Clone(c.peers), func(p *colonist) bool { return !p.isHost() || p.frozen })
}

// awaitHost runs until some players have all had HostChanged, and returns how long that took.
func (c *colony) awaitHost(players ...*colonist) time.Duration {
	return c.until("the players have a new host", func() bool {
		return !slices.ContainsFunc(players, func(p *colonist) bool { return len(p.saw(replication.EventHostChanged)) == 0 })
	})
}

func (c *colony) crash(p *colonist) {
	p.frozen = true
	p.tap.Muted = true
}

// cutOff stops all that goes to or from a peer, until the result is called.
func (c *colony) cutOff(p *colonist) (heal func()) {
	p.tap.Muted = true
	p.tap.Deaf = true
	return func() { p.tap.Muted, p.tap.Deaf = false, false }
}

func TestNothingIsLostWhenTheHostQuits(t *testing.T) {
	for seed := range uint64(12) {
		c := newHostedColony(t, seed, 4, 2)
		hasLoss := seed > 0
		if hasLoss {
			c.SetConditions(simnet.Conditions{Latency: 45 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.05})
		}
		var slots []int
		var ids []replication.RecordID
		for _, p := range c.peers {
			slots = append(slots, p.ClientIndex())
			ids = append(ids, p.own())
		}

		// Each player pays, writes and digs all through two changes of host, and whoever hosts sends news.
		var frames, digs, news int32
		play := func(span time.Duration, players []*colonist, host *colonist) {
			for end := c.Now + span; c.Now < end; c.frame() {
				frames++
				dig := frames%10 == 0
				if dig {
					digs++
				}
				for i, p := range players {
					require.NoError(t, p.SendMessage(replication.ToServer, payMessage, replication.BytesOf(&frames), replication.SendOptions{}))
					require.NoError(t, p.SetInput(replication.BytesOf(&colonyInput{Move: 1, Dig: dig})))
					require.NotNil(t, p.settler(ids[len(ids)-len(players)+i]), "a player's own record never goes")
				}
				if host.isHost() && host.SendMessage(replication.ToAll, newsMessage, replication.BytesOf(new(news)), replication.SendOptions{}) == nil && len(host.saw(replication.EventClientLeft)) <= 1 {
					news++
				}
			}
		}
		play(time.Second, c.peers, c.host)
		require.NoError(t, c.server.Shutdown(0, "", time.Second))
		play(3*time.Second, c.peers, c.peers[0])
		require.Equal(t, replication.ReasonHostChanged, c.host.saw(replication.EventShutDown)[0].Reason)
		require.Equal(t, c.peers[:1], c.hosts())
		require.Equal(t, c.host.ticksAsHost+c.peers[0].ticksAsHost, int(*replication.Row[int32](c.peers[0].Session, c.peers[0].Singleton(calendarType))))

		require.NoError(t, c.peers[0].Shutdown(0, "", time.Second))
		play(3*time.Second, c.peers[1:], c.peers[1])
		c.run(time.Second)

		host := c.peers[1]
		require.Equal(t, replication.ModeListenServer, host.Mode())
		for i, p := range c.peers[1:] {
			require.Equal(t, slots[i+1], p.ClientIndex())
			require.Equal(t, ids[i+1], p.own())
			require.Equal(t, int32(p.id)*1000+frames, host.settler(p.own()).Coins, "seed %d", seed)
			require.Equal(t, digs, host.settler(p.own()).Holes, "seed %d", seed)
			require.Equal(t, host.settler(p.own()).Coins, p.settler(p.own()).Coins)
			require.Empty(t, p.saw(replication.EventDisconnected))
			require.Len(t, p.saw(replication.EventLevelStarted), 1)
			require.Len(t, p.news, int(news), "seed %d", seed)
			require.True(t, slices.IsSorted(p.news))
			for _, changed := range p.saw(replication.EventHostChanged) {
				require.Equal(t, replication.ReasonHostChanged, changed.Reason)
				require.Zero(t, changed.Undelivered)
			}
			require.Len(t, p.held(settlerType), 3, "the two old hosts have left")
			if !hasLoss {
				require.Less(t, p.longestPause, time.Second)
			}
		}
	}
}

func TestPlayResumesWithinASecondOfAQuit(t *testing.T) {
	c := newHostedColony(t, 1, 3, 1)
	require.NoError(t, c.server.Shutdown(0, "bye", time.Second))
	took := c.awaitHost(c.peers...)
	t.Log(took)
	require.Less(t, took, time.Second)
	require.Equal(t, "bye", c.peers[2].saw(replication.EventHostChanged)[0].Text)
}

func TestWhatAnOwnerWritesDuringAHandoverCounts(t *testing.T) {
	c := newHostedColony(t, 1, 2, 1)
	require.NoError(t, c.server.Shutdown(0, "", time.Second))
	c.run(200 * time.Millisecond)
	for _, p := range c.peers {
		p.settler(p.own()).Motto = 42
	}
	c.run(2 * time.Second)
	for _, p := range c.peers {
		require.EqualValues(t, 42, c.peers[0].settler(p.own()).Motto)
		require.EqualValues(t, 42, p.settler(p.own()).Motto)
	}
}

func TestACrashLosesUnderHalfASecondAndPlayResumesWithinFour(t *testing.T) {
	for seed := range uint64(10) {
		c := newHostedColony(t, seed, 4, 1)
		c.SetConditions(simnet.Conditions{Latency: 50 * time.Millisecond, Loss: 0.02})
		heir, medic := c.peers[0], c.peers[1]
		house := c.create(houseType, replication.OwnerServer)
		require.NoError(t, errors.Join(
			c.server.SetRoom(house, 0, false), c.server.SetRoom(house, 7, true), c.server.SetPlayerRoom(medic.ClientIndex(), 7, true),
			c.server.SetPlayerRole(medic.ClientIndex(), c.schema.Role("medic"), true),
		))
		c.run(time.Second + time.Duration(seed)*frameTime)

		c.crash(c.host)
		took := c.awaitHost(c.peers...)
		lost := time.Duration(c.host.ticksAsHost-int(heir.saw(replication.EventHostChanged)[0].Tick)) * frameTime
		t.Log(took, lost)
		require.Less(t, took, 4*time.Second)
		require.LessOrEqual(t, lost, time.Second/2)

		c.run(time.Second)
		require.Equal(t, replication.ReasonHostLost, medic.saw(replication.EventHostChanged)[0].Reason)
		require.EqualValues(t, 100, heir.saw(replication.EventClientLeft)[0].ClientID)
		require.NotNil(t, medic.Data(house))
		require.EqualValues(t, 60, medic.settler(heir.own()).Pulse)
		require.Nil(t, c.peers[2].Data(house))
		require.Zero(t, c.peers[2].settler(heir.own()).Pulse)
		require.Zero(t, c.peers[2].settler(medic.own()).Coins)
		require.EqualValues(t, 2000, heir.settler(medic.own()).Coins, "the successor was sent the private fields")
		require.Len(t, c.peers[2].held(settlerType), 4)
	}
}

func TestACrashUndoesUnderHalfASecondOfWhatAPlayerDid(t *testing.T) {
	for seed := range uint64(10) {
		c := newHostedColony(t, seed, 4, 1)
		c.SetConditions(simnet.Conditions{Latency: 50 * time.Millisecond, Loss: 0.02})
		paid := int32(0)
		pay := func(span time.Duration) {
			for end := c.Now + span; c.Now < end; c.frame() {
				paid++
				for _, p := range c.peers {
					require.NoError(t, p.SendMessage(replication.ToServer, payMessage, replication.BytesOf(&paid), plain))
				}
			}
		}
		pay(time.Second)
		walker := c.peers[1]
		if seed%2 == 1 { // the host goes on handling its commands, and it cannot know
			walker.tap.Deaf = true
			pay(time.Second)
		}
		c.crash(c.host)
		walker.tap.Deaf = false
		pay(2 * time.Second)
		require.Less(t, c.peers[2].lastTickAt-c.host.lastTickAt, time.Second/2, "it does not play on with no host")
		pay(3 * time.Second)
		c.run(time.Second)

		heir := c.peers[0]
		changedAt := slices.IndexFunc(heir.events, func(e replication.Event) bool { return e.Kind == replication.EventHostChanged })
		for _, p := range c.peers {
			var numbers []int32
			for _, e := range heir.events[changedAt:] {
				if e.Kind == replication.EventMessage && e.ClientIndex == p.ClientIndex() {
					numbers = append(numbers, *replication.As[int32](e.Data))
				}
			}
			require.IsIncreasing(t, numbers)
			require.Len(t, numbers, int(paid-numbers[0]+1))
			lost := paid - (heir.settler(p.own()).Coins - int32(p.id)*1000)
			require.True(t, lost >= 0 && lost <= 25, "seed %d: %d of the commands are lost, at 50 a second", seed, lost)
		}
	}
}

func TestACommandSentBetweenHostsDoesNotWaitForItsOldTick(t *testing.T) {
	c := newHostedColony(t, 1, 3, 1)
	heir, payer := c.peers[0], c.peers[1]
	heal := c.cutOff(heir) // so the new host's ticks will be well behind the payer's
	c.run(time.Second)
	c.crash(c.host)
	heal()
	c.await(payer.node, replication.EventHostLost)
	c.until("there is a new host", heir.isHost)
	require.NoError(t, payer.SendMessage(replication.ToServer, payMessage, replication.BytesOf(new(int32(1))), plain))
	c.awaitHost(payer)
	c.run(300 * time.Millisecond)
	require.EqualValues(t, 2001, heir.settler(payer.own()).Coins)
}

func TestAHostThatCannotWaitForAHandoverLeavesInOneFrame(t *testing.T) {
	c := newHostedColony(t, 1, 3, 1)
	require.NoError(t, errors.Join(c.server.Shutdown(0, "", 0), c.server.Shutdown(0, "", 0)))
	c.frame()
	c.crash(c.host)
	require.Less(t, c.awaitHost(c.peers...), time.Second)
	require.Equal(t, replication.ReasonHostLost, c.peers[1].saw(replication.EventHostChanged)[0].Reason)
}

func TestTheOldHostsTokensAdmitNobodyAndTheNewHostsDo(t *testing.T) {
	c := newHostedColony(t, 1, 2, 1, graceOf(time.Minute))
	heir := c.peers[0]
	hostsSettler := c.host.own()
	require.NoError(t, c.server.Shutdown(0, "", time.Second))
	c.awaitHost(c.peers...)

	stranger := c.newClient(c.schema)
	require.NoError(t, stranger.Connect(c.Mint(c.Token(9, heir.tap.Address()))))
	require.Equal(t, replication.ReasonNoAnswer, c.await(stranger, replication.EventDisconnected).Reason)

	returning := c.adopt(c.newClient(c.schema), 100)
	require.NoError(t, returning.Connect(must(heir.Invite(&netcode.Invitation{ClientID: 100}))))
	c.until("the old host is back", func() bool { return returning.own() != 0 })
	require.Equal(t, 0, returning.ClientIndex())
	require.Equal(t, hostsSettler, returning.own())
}

func TestAPlayerWhoIsKickedOnItsWayToTheNewHostStaysOut(t *testing.T) {
	for frames := range 15 {
		c := newHostedColony(t, 1, 2, 1)
		heir, kicked := c.peers[0], c.peers[1]
		require.NoError(t, c.server.Shutdown(0, "", time.Second))
		c.until("there is a new host", heir.isHost)
		c.run(time.Duration(frames) * frameTime)
		require.NoError(t, heir.Kick(kicked.ClientIndex(), 0, ""))
		c.await(kicked.node, replication.EventDisconnected)
		require.Len(t, heir.saw(replication.EventClientJoined), 3, "after %d frames", frames)
	}
}

func TestWithNoSuccessorNothingExtraIsSentAndTheGameEnds(t *testing.T) {
	c := newHostedColony(t, 1, 2, 0)
	_, err := c.peers[0].Save()
	require.ErrorIs(t, err, replication.ErrWrongMode)
	c.crash(c.host)
	require.Equal(t, replication.ReasonTimedOut, c.await(c.peers[0].node, replication.EventDisconnected).Reason)
	require.Empty(t, c.peers[0].saw(replication.EventHostLost))

	c = newHostedColony(t, 1, 2, 1)
	require.NoError(t, c.server.RemoveSuccessor(c.peers[0].ClientIndex()))
	require.NoError(t, c.server.Shutdown(5, "", time.Second))
	require.EqualValues(t, 5, c.await(c.peers[1].node, replication.EventDisconnected).Code)
	require.Empty(t, c.hosts())
}

func TestTheNextSuccessorTakesOverIfTheFirstDiesToo(t *testing.T) {
	for _, after := range []time.Duration{0, 2600 * time.Millisecond, 2850 * time.Millisecond, 3100 * time.Millisecond, 5 * time.Second} {
		c := newHostedColony(t, 1, 5, 2)
		c.crash(c.host)
		c.run(after)
		c.crash(c.peers[0])
		c.run(20 * time.Second)
		require.Equal(t, c.peers[1:2], c.hosts(), "%v", after)
		for _, p := range c.peers[1:] {
			require.Empty(t, p.saw(replication.EventDisconnected), "%v", after)
			require.Len(t, p.held(settlerType), 4)
			require.Equal(t, int32(p.id)*1000, p.settler(p.own()).Coins)
		}
	}
}

func TestALateFollowerLeavesALevelThatOnlyTheOldHostHad(t *testing.T) {
	c := newHostedColony(t, 1, 3, 1)
	heir, late := c.peers[0], c.peers[2]
	heal := c.cutOff(heir)
	require.NoError(t, c.server.ChangeLevel("caves"))
	c.run(time.Second / 2)
	c.crash(c.host)
	heal()
	heal = c.cutOff(late)
	c.until("there is a new host", heir.isHost)
	require.NoError(t, heir.ChangeLevel("docks"))
	heal()
	c.awaitHost(late)
	started := late.saw(replication.EventLevelStarted)
	require.Len(t, started, 3)
	require.Equal(t, "docks", started[2].Text)
}

func TestASuccessorThatCouldNotTakeOverStillHasTheWorld(t *testing.T) {
	c := newHostedColony(t, 1, 2, 1)
	c.crash(c.host)
	c.crash(c.peers[1])
	c.await(c.peers[0].node, replication.EventDisconnected)

	again := newColony(t, 2)
	require.NoError(t, again.server.Load(c.peers[0].save(t)))
	require.True(t, again.arrive(2).saw(replication.EventConnected)[0].Rejoin)
}

func TestClosingTheHostsSessionMigratesAtOnce(t *testing.T) {
	c := newHostedColony(t, 1, 2, 1)
	c.server.Close()
	require.Less(t, c.awaitHost(c.peers...), time.Second)
}

func TestAChangeOfLevelAndPlacedRecordsSurviveTheHost(t *testing.T) {
	c := newHostedColony(t, 1, 2, 1)
	require.NoError(t, c.server.ChangeLevel("caves"))
	placeHouses(t, c.server)
	require.NoError(t, c.server.Destroy(c.server.Find(12)))
	c.run(time.Second)
	require.NoError(t, c.server.ChangeLevel("lost"))
	c.server.tap.Muted = true
	c.run(frameTime)
	c.crash(c.host)
	c.awaitHost(c.peers...)
	c.run(time.Second)
	for _, p := range c.peers {
		_, name := p.Level()
		require.Equal(t, "caves", name)
		require.Len(t, p.held(houseType), 3)
	}
}

func TestAGameInLockstepChangesHost(t *testing.T) {
	const schema = `
name: tally
tick_rate: 50
lockstep: true
input: {add: {type: bool, event: true}}
records:
  Tally: {singleton: true, fields: {sum: {type: int}}}
`
	g := newGame(t, 1, schema, mode(replication.ModeListenServer), localID(100))
	g.SetConditions(wan)
	for _, n := range []*node{g.server, g.join(), g.join(), g.join()} {
		n.simulate = func(replication.Step) {
			for slot := range 4 {
				if fields, _ := n.Input(slot); fields != nil {
					*replication.Row[int32](n.Session, n.Singleton(0)) += int32(fields[0])
				}
			}
		}
	}
	require.NoError(t, errors.Join(g.server.AddSuccessor(1, ""), g.server.AddSuccessor(2, "")))
	g.run(time.Second)
	for frame := range 200 {
		if frame == 20 {
			require.NoError(t, g.server.Shutdown(0, "", time.Second))
		}
		require.NoError(t, g.clients[2].SetInput([]byte{byte(frame % 2)}))
		g.frame()
	}
	g.run(2 * time.Second)
	g.clients[0].frozen = true
	g.run(6 * time.Second)

	require.Equal(t, replication.ModeListenServer, g.clients[1].Mode())
	for _, n := range g.clients[1:] {
		require.EqualValues(t, 100, *replication.Row[int32](n.Session, n.Singleton(0)))
		require.Empty(t, n.saw(replication.EventDesync))
	}
	tick, _ := g.clients[2].Hash(0)
	require.Greater(t, tick, g.clients[1].saw(replication.EventHostChanged)[1].Tick+50)
}

func TestASuccessorKeepsItsOwnUserData(t *testing.T) {
	g := newGame(t, 1, bodySchema)
	successor := g.newClient(g.schema)
	token := g.Token(1, netip.MustParseAddrPort(serverAddress))
	token.UserData[0] = 7
	require.NoError(t, successor.Connect(g.Mint(token)))
	g.run(time.Second)
	require.NoError(t, g.server.AddSuccessor(0, ""))
	g.run(time.Second)
	require.NoError(t, g.server.Shutdown(0, "", time.Second))
	g.await(successor, replication.EventHostChanged)
	info, _ := successor.Client(0)
	require.Equal(t, token.UserData, info.UserData)
}

func TestOnlyAPlayerWhoCanHostIsASuccessor(t *testing.T) {
	c := newHostedColony(t, 1, 5, 4)
	require.ErrorContains(t, c.server.AddSuccessor(5, ""), "up to 4")
	require.ErrorIs(t, c.server.AddSuccessor(0, ""), replication.ErrNoClient)
	require.ErrorContains(t, c.server.AddSuccessor(1, "10.0.0.1"), "a host and a port")
	require.ErrorIs(t, c.peers[0].AddSuccessor(1, ""), replication.ErrWrongMode)
}
