package soak

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/libnetcode/libnetcode/replication"
)

// reign is one peer's time as the host.
type reign struct {
	*peer
	*ledger
	lastTick replication.Tick
	// isClosing is whether it has been told to shut down, and isPaused whether it has been told that it may be being replaced.
	isClosing, isPaused, hasShutDown bool
	// rivals is the later reigns that began while this one lasted, and usurper the last of those that it must yield to.
	rivals  []*reign
	usurper *reign
	// overlap is how long it has ticked beside a usurper.
	overlap time.Duration
	// mayMisjudgeUntil is soon after it has kicked a player. If a cut had begun that the host had yet to notice, the two sides then
	// count different majorities.
	mayMisjudgeUntil time.Duration
}

// savedVillage is a save, and the level that it needs.
type savedVillage struct {
	data  []byte
	level int32
}

// found starts a world on a peer that has no session: a new one, or that of the last save.
func (p *peer) found() {
	p.start(replication.ModeListenServer)
	r := &reign{peer: p, ledger: &ledger{}}
	p.reign = r
	p.note("founds the village")
	if p.saved == nil {
		r.changeLevel(p.newSerials(treeCount))
		return
	}
	r.changeLevel(p.saved.level)
	p.must(p.session.Load(p.saved.data))
	r.ledger = p.pages[pageOf(p.session)].clone()
	for i := range r.accounts {
		a := &r.accounts[i]
		a.isSeated, a.isLeaving = false, false
		a.hasGrace = false
	}
	p.counts["villages loaded"]++
}

// takeOver starts a reign from the page that the checkpoint shows.
func (p *peer) takeOver(e *replication.Event) {
	r := &reign{peer: p, ledger: p.pages[pageOf(p.session)].clone(), lastTick: e.Tick}
	r.freeSlots(p.cartsDie)
	for _, other := range p.hosts() {
		if e.Reason == replication.ReasonHostChanged && p.handedOnBy.usurper == other { // it takes the place of a host that had been replaced
			r.rivals, r.usurper = append(r.rivals, other), other
			continue
		}
		other.rivals = append(other.rivals, r)
		// With only two players, each goes on alone.
		if min(r.remotePlayers(), other.remotePlayers()) > 1 && r.Now > other.mayMisjudgeUntil {
			other.usurper = r
		}
	}
	p.reign = r
	if p.tape != nil { // it has ended, and may have only what the player had a right to
		p.finishTape()
		p.startTape()
	}
	r.takeWrites(p.index)
	p.counts[when(e.Reason == replication.ReasonHostChanged, "hosts that handed over")+when(e.Reason == replication.ReasonHostLost, "hosts that were lost")]++
	p.promise.checkTakeOver(r, e)
}

func (r *reign) remotePlayers() (count int) {
	for player := range r.accounts {
		if r.isPlaying(player) && player != r.index {
			count++
		}
	}
	return count
}

// handleAsHost takes the events that only a server has.
func (r *reign) handleAsHost(e *replication.Event) {
	player := int(e.ClientID - firstClientID)
	switch e.Kind {
	case replication.EventClientJoined:
		r.seat(player, e.ClientIndex)
	case replication.EventClientLeft:
		r.checkReason(e)
		r.note("sees player %d leave: %v", player, e.Reason)
		if r.isClosing && e.Reason == replication.ReasonHostChanged {
			r.peers[player].handedOnBy = r
		}
		r.accounts[player].isLeaving = true
		r.accounts[player].hasGrace = r.grace > 0 && e.Reason != replication.ReasonKicked
	case replication.EventGraceEnded:
		r.endGrace(player, r.cartsDie)
	case replication.EventClientReady:
		if hasVillager := r.villagerOf(player) != nil; hasVillager != e.Rejoin {
			r.failf("host %d is told that player %d is ready with Rejoin %v", r.index, player, e.Rejoin)
		}
		if !e.Rejoin {
			r.spawn(player)
		}
	case replication.EventMessage:
		if e.MessageType == payMessage {
			r.takePay(player, *replication.As[int32](e.Data))
		}
	case replication.EventHostLost, replication.EventHostReturned:
		r.isPaused = e.Kind == replication.EventHostLost
		r.counts["pauses of a host"]++
	}
}

func (r *reign) seat(player, slot int) {
	a := &r.accounts[player]
	r.note("seats player %d in slot %d", player, slot)
	for other, b := range r.accounts {
		if (b.isSeated || b.hasGrace) && (b.slot == slot) != (other == player) {
			r.failf("host %d has put player %d in slot %d, though slot %d is player %d's", r.index, player, slot, b.slot, other)
		}
	}
	if !a.isSeated && r.villagerOf(player) != nil {
		r.counts["villagers unparked"]++
	}
	a.isSeated, a.hasGrace = true, false
	a.slot = slot
	for i := range r.things {
		if t := &r.things[i]; t.recordType == cartType && t.parksWith == player {
			t.parksWith = nobody
		}
	}
}

func (r *reign) takePay(player int, number int32) {
	a := &r.accounts[player]
	if number <= a.lastPay {
		r.failf("host %d has had player %d's payment %d after its payment %d", r.index, player, number, a.lastPay)
	}
	a.lastPay = number
	a.pays++
}

// takeWrites enters in the ledger what the remote players have written, and perhaps one more.
func (r *reign) takeWrites(also int) {
	for id, row := range eachThing(r.session) {
		t := r.find(row.Serial)
		if t == nil || t.writable == row.writable || !r.isSeated(t.holder) || (t.holder == r.index && t.holder != also) {
			continue
		}
		if r.peers[t.holder].isOld {
			if !row.keepsPatchedValuesOf(t.cargo) {
				r.failf("player %d, from before the patch, has turned %+v into %+v in %s", t.holder, t.cargo, row.cargo, name(id))
			}
			r.counts["writes from before the patch"]++
		}
		t.writable = row.writable
	}
}

// step is a host's part of a tick.
func (r *reign) step(tick replication.Tick) {
	r.lastTick = tick
	r.checkRivals()
	for player := range r.accounts {
		if t := r.villagerOf(player); t != nil && r.isSeated(player) && hasStepped(r.session, r.accounts[player].slot) {
			r.accounts[player].steps++
			walk(&t.Position)
			r.write(t)
		}
	}
	if r.isBusy && r.chance(0.1) {
		r.news++
		r.must(r.session.SendMessage(replication.ToAll, newsMessage, replication.BytesOf(&r.news), replication.SendOptions{}))
		r.noteOnTape(said{newsMessage, r.news})
	}
	if r.chance(0.5) {
		r.govern()
	}
	r.file()
	r.noteRecordedTick(tick)
}

// mustYield reports whether another host has taken this one's players, and is still hosting.
func (r *reign) mustYield() bool { return r.usurper != nil && r.usurper.lasts() }

func (r *reign) lasts() bool { return r.reign == r }

// checkRivals fails if a host ticks beside its usurper. After a plain cut it must have stopped before the usurper began. Otherwise it
// may only learn of the trouble when its players leave it, as after a stall, when they alone cannot hear, or when a cut ends
// just then. It then has until its timeout, from the last packet that the network can still deliver.
func (r *reign) checkRivals() {
	const longestDelay = 2500 * time.Millisecond
	if !r.mustYield() {
		return
	}
	r.overlap += time.Second / time.Duration(r.tickRate)
	r.counts["ticks beside a usurper"]++
	if r.promise.hasOneHost || r.overlap > cmp.Or(r.hostTimeout, replication.DefaultHostTimeout)+longestDelay {
		r.failf("host %d has ticked for %v since player %d took over", r.index, r.overlap, r.usurper.index)
	}
}

// file makes a page of the ledger if that has changed, and holds the world to it.
func (r *reign) file() {
	last := r.pages[pageOf(r.session)]
	if last.accounts == r.accounts && slices.Equal(last.things, r.things) && r.chance(0.9) {
		return
	}
	r.filedAt = r.Now
	*replication.Row[int32](r.session, r.session.Singleton(calendarType)) = int32(len(r.pages))
	r.pages = append(r.pages, r.clone())
	if difference := r.differsFrom(r.session); difference != "" {
		r.failf("host %d %s", r.index, difference)
	}
	for id, row := range eachThing(r.session) {
		t, heldFor := r.find(row.Serial), nobody
		if !r.isSeated(t.holder) {
			heldFor = t.holder
		}
		if playerOf(r.session.BoundTo(id)) != t.boundTo || playerOf(r.session.KeptFor(id)) != heldFor {
			r.failf("host %d has bound %+v to player %d, and keeps it for player %d", r.index, *t, playerOf(r.session.BoundTo(id)), playerOf(r.session.KeptFor(id)))
		}
	}
	r.counts["pages checked"]++
}

func playerOf(clientID uint64, found bool) int {
	if !found {
		return nobody
	}
	return int(clientID - firstClientID)
}

func clientIDOf(player int) uint64 { return uint64(firstClientID + player) }

func (r *reign) idOf(serial int32) replication.RecordID {
	for id, row := range eachThing(r.session) {
		if row.Serial == serial {
			return id
		}
	}
	r.failf("host %d lacks %+v", r.index, r.find(serial))
	return 0
}

// write puts a thing's values in its row.
func (r *reign) write(t *thing) {
	replication.Row[thingRow](r.session, r.idOf(t.Serial)).values = t.values
}

func (r *reign) create(recordType, holder int) (*thing, replication.RecordID) {
	t := newThing(recordType, values{Serial: r.newSerials(1), Worth: r.Int32(), Secret: r.Int32(), writable: writable{cargo: randomCargo(r.Rand)}})
	t.holder = holder
	id, err := r.session.Create(recordType, r.ownerOf(&t))
	r.must(err)
	putRow(r.session, id, &thingRow{values: t.values})
	r.things = append(r.things, t)
	return &r.things[len(r.things)-1], id
}

// spawn gives a player a villager, who carries a tool.
func (r *reign) spawn(player int) {
	villager, villagerID := r.create(villagerType, player)
	villager.parksWith = player
	tool, toolID := r.create(toolType, nobody)
	tool.parksWith = player
	tool.base = villager.Serial
	replication.Row[thingRow](r.session, toolID).Base = villagerID
}

func (r *reign) changeLevel(level int32) {
	r.note("changes to level %d", level)
	r.must(r.session.ChangeLevel(fmt.Sprint(level)))
	r.level = level
	r.remove(func(t thing) bool { return t.recordType == treeType })
	r.must(r.place(r.session, r.treesOf(level)))
	for _, tree := range r.treesOf(level) {
		r.things = append(r.things, newThing(treeType, tree))
	}
}
