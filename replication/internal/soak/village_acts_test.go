package soak

import (
	"errors"
	"slices"
	"time"

	"github.com/libnetcode/libnetcode/replication"
)

// This file is what a host's game does to the village. Each act changes the world and the ledger alike.

// govern does what a host may do at any time, inside a tick or between two.
func (r *reign) govern() {
	r.nameSuccessors()
	if r.isBusy && r.chance(0.3) {
		pick(r, r.changeThing, r.changeThing, r.befriend, r.addThing, r.destroyThing, r.lendCart, r.bindCart, r.useCellar)()
	}
	if r.isBusy && r.chance(0.2) {
		r.spreadRumour()
	}
	player := r.IntN(len(r.peers))
	isRemote := r.isPlaying(player) && player != r.index
	switch {
	case r.churnsEvery(2 * time.Second):
		r.travel(player)
	case r.churnsEvery(15 * time.Second):
		r.changeLevel(r.newSerials(treeCount))
		r.counts["levels of the village"]++
	case isRemote && r.churnsEvery(10*time.Second):
		r.note("kicks player %d", player)
		if !r.isPaused {
			r.mayMisjudgeUntil = r.Now + 15*time.Second
		}
		r.allow(r.session.Kick(r.accounts[player].slot, 1, "out"), replication.ErrNoClient)
	case isRemote && r.churnsEvery(12*time.Second):
		r.note("removes successor %d", player)
		r.allow(r.session.RemoveSuccessor(r.accounts[player].slot), replication.ErrNoClient)
	}
	r.poll()
}

// successors returns the players whom the host has named, and whether they could all take over.
func (r *reign) successors() (named []*peer, areReady bool) {
	areReady = true
	for _, p := range r.peers {
		if status := r.session.Successor(r.accounts[p.index].slot); r.isPlaying(p.index) && status != replication.SuccessorNone {
			named = append(named, p)
			areReady = areReady && status == replication.SuccessorReady
		}
	}
	return named, areReady
}

// nextSuccessor returns a player whom the host has yet to name, or nil.
func (r *reign) nextSuccessor() *peer {
	named, _ := r.successors()
	for _, p := range r.peers {
		if len(named) < r.successorCount && p.isTrusted && p != r.peer && r.isPlaying(p.index) && !slices.Contains(named, p) {
			return p
		}
	}
	return nil
}

func (r *reign) nameSuccessors() {
	if !r.chance(0.1) || r.isClosing {
		return
	}
	if p := r.nextSuccessor(); p != nil {
		r.note("names successor %d", p.index)
		r.must(r.session.AddSuccessor(r.accounts[p.index].slot, pick(r, "", p.address.String())))
	}
}

// anyThing returns one of the things in the world for which a function holds, or nil.
func (r *reign) anyThing(fits func(*thing) bool) *thing {
	first := r.IntN(len(r.things) + 1)
	for i := range r.things {
		if t := &r.things[(first+i)%len(r.things)]; r.isInWorld(t) && fits(t) {
			return t
		}
	}
	return nil
}

func isThing(*thing) bool  { return true }
func isCart(t *thing) bool { return t.recordType == cartType }

func (r *reign) changeThing() {
	t := r.anyThing(isThing)
	switch {
	case t == nil:
		return
	case r.chance(0.3):
		t.cargo = randomCargo(r.Rand)
	case r.chance(0.5):
		t.Secret = r.Int32()
	default:
		t.Worth = r.Int32()
	}
	r.write(t)
}

func (r *reign) befriend() {
	if t := r.anyThing(isThing); t != nil {
		t.friend = r.anyThing(isThing).Serial
		replication.Row[thingRow](r.session, r.idOf(t.Serial)).Friend = r.idOf(t.friend)
	}
}

// addThing always leaves room for what is parked.
func (r *reign) addThing() {
	recordType := r.IntN(treeType)
	room := spareSlots
	if recordType == cartType {
		room = cartCapacity
	}
	for _, t := range r.things {
		if t.recordType == recordType && (t.parksWith == nobody || recordType == cartType) {
			room--
		}
	}
	if room > 0 {
		r.create(recordType, nobody)
	}
}

func (r *reign) destroyThing() {
	if t := r.anyThing(func(t *thing) bool { return t.parksWith == nobody && (t.recordType != treeType || r.chance(0.1)) }); t != nil {
		serial := t.Serial
		r.must(r.session.Destroy(r.idOf(serial)))
		r.remove(func(t thing) bool { return t.Serial == serial })
	}
}

// canHold reports whether a player's revision has a record's table slot.
func (v *village) canHold(player int, id replication.RecordID) bool {
	return player == nobody || !v.peers[player].isOld || id.Type() != cartType || id.Index() < oldCartCapacity
}

func (r *reign) lendCart() {
	t, player := r.anyThing(isCart), r.IntN(len(r.peers))
	if t == nil {
		return
	}
	id, slot := r.idOf(t.Serial), r.accounts[player].slot
	if !r.isPlaying(player) {
		player, slot = nobody, replication.OwnerServer
	}
	err := r.session.SetOwner(id, slot)
	if r.canHold(player, id) {
		r.must(err)
		t.holder = player
	} else if !errors.Is(err, replication.ErrTableFull) {
		r.failf("giving %s to player %d, who cannot hold it, has the result %v", name(id), player, err)
	}
}

func (r *reign) bindCart() {
	t, player := r.anyThing(isCart), r.IntN(len(r.peers))
	if t == nil {
		return
	}
	id, isKept := r.idOf(t.Serial), t.holder != nobody && !r.isSeated(t.holder)
	switch {
	case t.boundTo != nobody:
		r.must(r.session.Unbind(id))
		t.boundTo = nobody
		if isKept && !r.accounts[t.holder].hasGrace {
			t.holder = nobody
		}
	case r.canHold(player, id) && !r.accounts[player].isLeaving:
		r.must(r.session.Bind(id, clientIDOf(player)))
		t.boundTo = player
		if isKept {
			t.holder = player
		}
		r.counts["carts bound"]++
	}
}

// useCellar moves a cart or a player into the cellar or out.
func (r *reign) useCellar() {
	if t := r.anyThing(isCart); t != nil && r.chance(0.5) {
		t.isInCellar = !t.isInCellar
		r.must(errors.Join(r.session.SetRoom(r.idOf(t.Serial), cellar, t.isInCellar), r.session.SetRoom(r.idOf(t.Serial), 0, !t.isInCellar)))
	} else if player := r.IntN(len(r.peers)); r.isPlaying(player) {
		a := &r.accounts[player]
		a.isInCellar = !a.isInCellar
		r.must(r.session.SetPlayerRoom(a.slot, cellar, a.isInCellar))
	}
}

// travel saves a player, forgets it and merges it again, as if it had been to another server.
func (r *reign) travel(player int) {
	goes := func(t *thing) bool { return t != nil && (t.parksWith == player || t.boundTo == player) }
	hasCart := slices.ContainsFunc(r.things, func(t thing) bool { return t.boundTo == player })
	mayFindNoRoom := r.peers[player].isOld && hasCart && !r.isSeated(player)
	if r.villagerOf(player) == nil || r.accounts[player].isLeaving || mayFindNoRoom {
		return
	}
	r.note("saves, forgets and merges player %d", player)
	data, err := r.session.SavePlayer(clientIDOf(player))
	r.must(err)
	if err := r.session.MergePlayer(clientIDOf(player), data); !errors.Is(err, replication.ErrInvalidSave) {
		r.failf("merging player %d, who is still in the world, has the result %v", player, err)
	}
	r.must(r.session.ForgetPlayer(clientIDOf(player)))
	for id, row := range eachThing(r.session) {
		if goes(r.find(row.Serial)) {
			r.failf("host %d has forgotten player %d, and still has %s", r.index, player, name(id))
		}
	}
	r.must(r.session.MergePlayer(clientIDOf(player), data))

	for i := range r.things {
		t := &r.things[i]
		friend := r.find(t.friend)
		if hasKey := friend != nil && friend.recordType == treeType; goes(t) != goes(friend) && !hasKey {
			t.friend = 0
		}
		if goes(t) && t.holder != nobody {
			t.holder = player
		}
		if goes(t) && !r.isSeated(player) {
			t.parksWith = player
		}
	}
	if !r.isSeated(player) {
		r.endGrace(player, r.cartsDie)
		r.accounts[player].isInCellar = false
	}
	r.counts["players merged"]++
}

func (r *reign) save() {
	data, err := r.session.Save()
	r.must(err)
	r.saved = &savedVillage{data, r.level}
}
