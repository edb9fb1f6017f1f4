package replication_test

import (
	"net/netip"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/internal/simtest"
	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/netcode/simnet"
	"github.com/libnetcode/libnetcode/replication"
)

const (
	serverAddress6 = "[fd00::1]:40000"
	ipv4, ipv6     = 0, 1
)

// dualStack is a game whose server and client each have a transport of each family.
type dualStack struct {
	*game
	client *node
	taps   [2]*simtest.Tap // the client's, by family
}

// newDualStack joins with a token that names some servers, or else with an invitation.
func newDualStack(t *testing.T, seed uint64, servers []string, options ...option) *dualStack {
	g := &dualStack{game: &game{Simulation: simtest.New(t, seed), schema: parse(t, roamSchema), step: frameTime}}
	adding := func(tap *simtest.Tap) []option {
		return append([]option{func(c *replication.Config) { c.Transports = append(c.Transports, tap) }}, options...)
	}
	g.server = g.newNode(g.schema, replication.ModeDedicatedServer, serverAddress, adding(g.Open(serverAddress6)))
	g.taps[ipv6] = g.Open("[fd00::7]:5")
	g.client = g.newNode(g.schema, replication.ModeClient, "10.7.0.1:5", adding(g.taps[ipv6]))
	g.taps[ipv4] = g.client.tap
	g.clients = append(g.clients, g.client)

	token, err := g.server.Invite(&netcode.Invitation{ClientID: 1})
	require.NoError(t, err)
	if servers != nil {
		var addresses []netip.AddrPort
		for _, server := range servers {
			addresses = append(addresses, netip.MustParseAddrPort(server))
		}
		token = g.Mint(g.Token(1, addresses...))
	}
	require.NoError(t, g.client.Connect(token))
	g.await(g.client, replication.EventConnected)
	g.await(g.server, replication.EventClientJoined)
	return g
}

// keepOnly cuts the client's other family.
func (g *dualStack) keepOnly(family int) {
	for i, tap := range g.taps {
		tap.Muted, tap.Deaf = i != family, i != family
	}
}

func (g *dualStack) requireOn(family, migrations int) {
	require.Equal(g.T, g.taps[family].Address().String(), g.playerAddress())
	require.Equal(g.T, []int{migrations, migrations}, []int{int(g.client.link().Migrations), int(g.server.link().Migrations)})
}

func TestAClientRoamsBetweenIPv4AndIPv6(t *testing.T) {
	g := newDualStack(t, 1, nil)
	g.SetConditions(wan)
	id := g.play(g.client)
	for move, family := range []int{ipv6, ipv4, ipv6} {
		g.keepOnly(family)
		before := g.client.body(id).Position
		took := g.until("the record moves", func() bool { return g.client.body(id).Position != before })
		require.LessOrEqual(t, took, 250*ms+4*wan.Latency+2*frameTime)
		g.run(3 * time.Second)
		g.requireOn(family, move+1)

		missed := g.server.link().MissedInputs
		g.run(time.Second)
		require.Equal(t, missed, g.server.link().MissedInputs)
	}
}

func TestAClientThatChangesFamilyKeepsEveryReliableMessage(t *testing.T) {
	for seed := range uint64(4) {
		g := newDualStack(t, seed, nil)
		g.SetConditions(rough)
		c := g.chatter()
		for move := range 13 { // some come before the last is complete
			g.keepOnly(1 - move%2)
			c.talk(time.Duration(move*move) * 20 * ms)
		}
		c.requireAllHeard()
		require.Equal(t, g.taps[ipv6].Address().String(), g.playerAddress())
	}
}

func TestARoamingClientFindsItsOwnServerAmongThoseOfItsToken(t *testing.T) {
	g := newDualStack(t, 1, []string{serverAddress, "[fd00::2]:40000", "10.0.0.2:40000", serverAddress6})
	other, sameFamily := g.Open("[fd00::2]:40000"), g.Open("10.0.0.2:40000")
	g.taps[ipv4].Recording, g.taps[ipv6].Recording = true, true
	g.run(5 * time.Second)
	require.Empty(t, g.taps[ipv6].Sent, "the other family is unused while the server is heard")

	g.keepOnly(ipv6)
	g.run(5 * time.Second)
	g.requireOn(ipv6, 1)
	for _, family := range []int{ipv4, ipv6} {
		g.keepOnly(family)
		g.run(time.Second)
	}
	g.requireOn(ipv6, 3)
	tries, _ := other.Receive()
	require.Len(t, tries, 1, "another server is tried only until the right one has answered")
	require.Zero(t, bytesTo(g.taps[ipv4], sameFamily.Address()))
}

func TestAClientRoamsBetweenTheAddressesOfAName(t *testing.T) {
	g := newDualStack(t, 1, nil, func(c *replication.Config) {
		c.Environment.LookUp = func(_ string, done func([]netip.Addr, error)) {
			done([]netip.Addr{netip.MustParseAddr("fd00::1"), netip.MustParseAddr("10.0.0.1")}, nil)
		}
	})
	token, err := g.server.Invite(&netcode.Invitation{ClientID: 1, Address: "play.example.com:40000"})
	require.NoError(t, err)
	require.NoError(t, g.client.Disconnect())
	g.run(time.Second)
	require.NoError(t, g.client.Connect(token))
	g.run(time.Second)
	g.requireOn(ipv4, 0)
	g.keepOnly(ipv6)
	g.run(time.Second)
	g.requireOn(ipv6, 1)
}

func TestAServerThatStallsKeepsItsClientOnOneFamily(t *testing.T) {
	for family, servers := range [][]string{{serverAddress, serverAddress6}, {serverAddress6, serverAddress}} {
		for _, latency := range []time.Duration{0, 15 * ms, 40 * ms, 150 * ms} {
			g := newDualStack(t, 1, servers)
			g.SetConditions(simnet.Conditions{Latency: latency})
			g.play(g.client)
			for stall := 200 * ms; stall < 700*ms; stall += frameTime {
				g.server.frozen = true
				g.run(stall)
				g.server.frozen = false
				g.run(time.Second)
			}
			g.requireOn(family, 0)
		}
	}
}

func TestWithoutMigrationAClientDoesNotTryTheOtherFamily(t *testing.T) {
	g := newDualStack(t, 1, nil, without(replication.ExtensionMigration))
	g.keepOnly(ipv6)
	require.Equal(t, replication.ReasonTimedOut, g.await(g.client, replication.EventDisconnected).Reason)
	require.Zero(t, g.taps[ipv6].Datagrams)
}
