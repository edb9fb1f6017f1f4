package soak

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/libnetcode/libnetcode/netcode/simnet"
	"github.com/libnetcode/libnetcode/replication"
)

// village is one seed's players, who take turns to host one world. It goes in episodes: something befalls the host or the network,
// and then comes a quiet spell in which all the players must gather on one host again.
type village struct {
	*trial
	villageRules
	oldSchema, newSchema *replication.Schema
	peers                []*peer
	workers              replication.Workers

	pages      []*ledger // the first is blank
	saved      *savedVillage
	lastSerial int32
	news       int32 // how many pieces the hosts have sent
	rumours    []rumour

	// isBusy is whether the players and the host change the world. churn scales how often players also come and go, and levels change.
	isBusy  bool
	churn   float64
	promise promise
	story   []string
}

type villageRules struct {
	tickRate, successorCount               int
	grace, timeout, hostTimeout            time.Duration
	cartsDie, paysByCommand, waitsForReady bool
}

func playVillage(tr *trial) {
	v := &village{trial: tr, pages: []*ledger{{}}}
	defer func() { v.setting = fmt.Sprintf("%+v\n%s", v.villageRules, strings.Join(v.story, "\n")) }()
	v.villageRules = villageRules{
		tickRate: pick(v, 20, 30, 60), successorCount: pick(v, 1, 2, 2, replication.MaxSuccessors),
		grace: pick(v, 0, 3*time.Second, time.Minute), timeout: pick(v, 5*time.Second, 10*time.Second), hostTimeout: pick(v, 0, 0, time.Second),
		cartsDie: v.chance(0.5), paysByCommand: v.chance(0.5), waitsForReady: v.chance(0.5),
	}
	v.oldSchema, v.newSchema = v.parseSchema(1), v.parseSchema(2)
	for index := range pick(v, 2, 3, 4, 4, 5, 5, mostVillagers) {
		v.peers = append(v.peers, v.newPeer(index))
	}

	v.workers = v.someWorkers()

	v.settle()
	for range 5 {
		if !v.beginRound() {
			continue
		}
		v.playEpisode()
		v.settle()
		v.promise.checkNothingIsLost()
		v.promise = promise{}
	}
	for _, p := range v.peers {
		p.checkEndOfTape()
	}
}

func (v *village) tell(format string, args ...any) {
	const kept = 60
	v.story = append(v.story[max(0, len(v.story)-kept):], fmt.Sprintf("%v: ", v.Now.Round(time.Millisecond))+fmt.Sprintf(format, args...))
}

// newSerials returns the first of so many.
func (v *village) newSerials(count int32) int32 {
	v.lastSerial += count
	return v.lastSerial - count + 1
}

// hosts returns the reigns that have yet to end.
func (v *village) hosts() (all []*reign) {
	for _, p := range v.peers {
		if p.reign != nil {
			all = append(all, p.reign)
		}
	}
	return all
}

// host returns the newest host, or nil if there is none that a player could join.
func (v *village) host() *reign {
	for _, r := range v.hosts() {
		if !r.isClosing && !slices.ContainsFunc(r.rivals, (*reign).lasts) {
			return r
		}
	}
	return nil
}

func (v *village) run(span time.Duration) {
	for end := v.Now + span; v.Now < end; {
		next := slices.MinFunc(v.peers, func(a, b *peer) int { return cmp.Compare(a.due, b.due) })
		v.Advance(max(0, next.due-v.Now))
		v.beginFrame(next.index)
		next.due = v.Now + next.period + v.span(0, next.period/8)
		next.frame()
	}
}

// calm is the network for which the times of a migration are promised: a round trip of 100 ms.
var calm = simnet.Conditions{Latency: 50 * time.Millisecond}

// settle stops the faults, and runs until every player is with one host and has all that it should.
func (v *village) settle() {
	v.tell("the faults stop")
	v.isBusy, v.churn = false, 0
	v.promise.isOver = true
	v.SetConditions(calm)
	for _, p := range v.peers {
		clear(p.cutUntil[:])
	}
	lack := ""
	for start, quietSpells := v.Now, 0; quietSpells < 2; quietSpells++ {
		if v.Now-start > settleLimit {
			v.failf("after %v without faults, %s", settleLimit, lack)
		}
		v.gather()
		v.run(time.Second / 2)
		lack = v.lack()
		if lack != "" {
			quietSpells = -1
		}
	}
}

// gather does what the players would arrange among themselves: they load a save if the game has ended, and choose one of two worlds
// that have gone on apart.
func (v *village) gather() {
	if len(v.hosts()) == 0 && !slices.ContainsFunc(v.peers, func(p *peer) bool { return p.isConnected }) {
		founder := v.peers[v.IntN(2)]
		founder.crash()
		founder.found()
		founder.due = v.Now
	}
	for _, r := range v.hosts() {
		if r != v.host() && !r.isClosing && !r.isPaused && !r.mustYield() {
			for _, p := range v.peers {
				if p == r.peer || (p.reign == nil && r.isPlaying(p.index)) {
					p.crash()
				}
			}
			v.counts["worlds that went on apart"]++
		}
	}
}

func (v *village) lack() string {
	host := v.host()
	if host == nil || len(v.hosts()) > 1 || host.isPaused || host.loading != 0 || host.villagerOf(host.index) == nil {
		return fmt.Sprintf("there are %d hosts, and not one that is playing", len(v.hosts()))
	}
	if _, areReady := host.successors(); !areReady || host.nextSuccessor() != nil {
		return "a successor is not ready"
	}
	for _, p := range v.peers {
		if p == host.peer {
			continue
		}
		if lack := p.lack(host); lack != "" {
			return fmt.Sprintf("player %d %s", p.index, lack)
		}
	}
	return ""
}
