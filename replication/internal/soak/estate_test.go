package soak

import (
	"bytes"
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/libnetcode/libnetcode/replication"
)

// estate is a game that is patched while it is played. Its server restarts from a save under the new revision, and some clients stay on the old.
// The model has every record, whether it is in the world, parked or placed.
type estate struct {
	lobby
	*patch
	revisions map[*node]int
	upgrades  map[*node]bool // whether a client takes the patch once the server has
	assets    []*asset
	lastKey   uint64
	level     int // odd if it was made after the patch
	// isReady is by player. wasSeated is whether it had a slot in the server's last frame.
	isReady, wasSeated [mostPlayers]bool
}

// asset is one record. It is found by its key.
type asset struct {
	recordType int
	key        uint64
	player     int // who owns it, or serverNumber
	values     map[string][]byte
	refs       map[string]uint64 // the keys of the records that those leaves name
	optionals  map[string]bool
	wasParked  bool
}

func playEstate(tr *trial) {
	e := &estate{patch: newPatch(tr), revisions: map[*node]int{}, upgrades: map[*node]bool{}}
	e.lobby = lobby{trial: tr, rules: e, schema: e.schemas[oldRevision]}
	e.open(replication.Config{CheckHashes: tr.chance(0.5)}, 2+tr.IntN(mostPlayers-1))
	for _, n := range e.clients {
		e.upgrades[n] = tr.uses("upgrade", n.number, 0.4)
	}
	e.changeLevel()
	for range 4 {
		if e.beginRound() {
			e.playRound(e.span(5*time.Second, 15*time.Second))
		}
	}
}

func newAsset(recordType int, key uint64, player int) *asset {
	return &asset{recordType, key, player, map[string][]byte{}, map[string]uint64{}, map[string]bool{}, false}
}

// placedIn returns what a level's files have, which is the same for every peer.
func (e *estate) placedIn(level int) (assets []*asset) {
	k, revision := e.kinds[0], level%2
	random := rand.New(rand.NewPCG(e.seed, uint64(level)))
	for i := 0; k.isPlaced && i < k.capacities[oldRevision]*2/3; i++ {
		a := newAsset(0, uint64(level<<32+i+1), serverNumber)
		for _, leaf := range k.described[revision].Leaves {
			if f, path := k.fieldOf(revision, &leaf); f.optional == "" && leaf.Type.Name != "ref" {
				a.values[path] = f.someValue(random, revision, &leaf)
			}
		}
		assets = append(assets, a)
	}
	return assets
}

func (e *estate) place(n *node, level int) {
	var keys []uint64
	var rows []byte
	for _, a := range e.placedIn(level) {
		keys, rows = append(keys, a.key), append(rows, e.kinds[0].rowOf(e.revisions[n], a.values)...)
	}
	if keys != nil {
		e.must(n.session.Place(0, keys, rows))
	}
}

func (e *estate) startLevel() {
	e.must(e.server.session.ChangeLevel(strconv.Itoa(e.level)))
	e.place(e.server, e.level)
}

func (e *estate) changeLevel() {
	e.level = e.level/2*2 + 2 + e.revisions[e.server]
	e.assets = slices.DeleteFunc(e.assets, func(a *asset) bool { return !e.kinds[a.recordType].parks && !e.kinds[a.recordType].persistent })
	e.assets = append(e.assets, e.placedIn(e.level)...)
	e.startLevel()
}

// restart replaces the server with one that has the patch, and has loaded its save.
func (e *estate) restart() {
	saved, err := e.server.session.Save()
	e.must(err)
	e.counts["saves loaded"+when(e.revisions[e.server] == oldRevision, " under the patch")]++
	e.revisions[e.server] = newRevision
	e.restartServer(e.schemas[newRevision])
	clear(e.isReady[:])
	clear(e.wasSeated[:])
	e.startLevel()
	e.must(e.server.session.Load(saved))
	e.checkWorld()
}

func (e *estate) handle(n *node, event *replication.Event) {
	switch event.Kind {
	case replication.EventClientReady, replication.EventClientLeft:
		e.isReady[event.ClientID-firstClientID] = event.Kind == replication.EventClientReady
	case replication.EventLevelStarted:
		if level, err := strconv.Atoi(event.Text); !n.isServer() && err == nil && event.Level == levelOf(n.session) {
			e.place(n, level)
		}
	case replication.EventDisconnected:
		if e.upgrades[n] && e.revisions[n] < e.revisions[e.server] {
			e.revisions[n] = newRevision
			n.afterSend = func() { n.boot(e.schemas[newRevision]) }
		}
	case replication.EventDesync:
		e.failf("player %d is out of step at tick %d, at %s %s", n.number, event.Tick, name(event.Record), event.Text)
	}
}

func (e *estate) play(n *node) {
	for _, ok := n.session.Tick(); ok; _, ok = n.session.Tick() {
		n.poll()
		if n.isServer() && e.injectingFaults {
			e.act()
		}
	}
	if !n.isServer() {
		return
	}
	if e.chance(0.05) {
		e.checkWorld()
	}
	for player := range e.wasSeated {
		e.wasSeated[player] = e.slotOf(player) >= 0
	}
	switch {
	case n.befalls("level", 20*time.Second):
		e.changeLevel()
	case n.befalls("restart", 20*time.Second):
		e.afterSend = e.restart
	}
}

// slotOf returns a player's slot, or a negative number.
func (e *estate) slotOf(player int) int {
	return slices.IndexFunc(e.seats, func(s *stay) bool { return s != nil && s.client.number == player })
}

// act makes one change, to the model and to the world.
func (e *estate) act() {
	s, revision := e.server.session, e.revisions[e.server]
	if len(e.assets) == 0 || e.chance(0.15) {
		e.create(e.IntN(len(e.schemas[revision].Describe().Records)))
		return
	}
	a := pick(e, e.assets...)
	k, id := e.kinds[a.recordType], s.Find(a.key)
	leaf := pick(e, k.described[revision].Leaves...)
	switch f, path := k.fieldOf(revision, &leaf); {
	case id == 0:
		return
	case e.chance(0.07):
		e.must(s.Destroy(id))
		e.assets = slices.DeleteFunc(e.assets, func(other *asset) bool { return other == a })
		return
	case f.optional != "" && (!a.optionals[f.optional] || e.chance(0.1)):
		a.optionals[f.optional] = !a.optionals[f.optional]
		e.must(s.SetPresent(id, slices.Index(k.described[revision].Optionals, f.optional), a.optionals[f.optional]))
	case leaf.Type.Name == "ref":
		a.refs[path] = pick(e, e.assets...).key
		a.values[path] = bytes.Clone(replication.BytesOf(new(s.Find(a.refs[path]))))
		if s.Find(a.refs[path]) == 0 {
			delete(a.refs, path)
		}
	default:
		a.values[path] = f.someValue(e.Rand, revision, &leaf)
	}
	e.forgetUnsent(a, revision)
	copy(s.Data(id), e.rowOf(a, revision))
}

// forgetUnsent drops the values of absent groups and those past the end of a list, which nothing keeps.
func (e *estate) forgetUnsent(a *asset, revision int) {
	k := e.kinds[a.recordType]
	row := k.rowOf(revision, a.values)
	for _, leaf := range k.described[revision].Leaves {
		f, path := k.fieldOf(revision, &leaf)
		if (f.optional != "" && !a.optionals[f.optional]) || !bytes.HasPrefix(valueOf(&leaf, row), a.values[path]) {
			delete(a.values, path)
			delete(a.refs, path)
		}
	}
}

func (e *estate) create(recordType int) {
	k := e.kinds[recordType]
	player, owner := serverNumber, replication.OwnerServer
	if k.parks {
		player = pick(e, e.clients...).number
		owner = e.slotOf(player)
		others := slices.DeleteFunc(slices.Clone(e.assets), func(a *asset) bool { return a.recordType != recordType })
		if !e.isReady[player] || len(others) == k.capacities[oldRevision] { // so every parked record has room to return
			return
		}
	}
	id, err := e.server.session.Create(recordType, owner)
	if e.allow(err, replication.ErrTableFull) {
		e.lastKey++
		e.must(e.server.session.SetKey(id, e.lastKey))
		e.assets = append(e.assets, newAsset(recordType, e.lastKey, player))
	}
}

// rowOf returns an asset's row in a revision. A record may have a new id after it was parked or loaded, and the refs to it must follow.
func (e *estate) rowOf(a *asset, revision int) []byte {
	for path, key := range a.refs {
		if id := e.server.session.Find(key); id != 0 {
			a.values[path] = bytes.Clone(replication.BytesOf(&id))
		}
	}
	return e.kinds[a.recordType].rowOf(revision, a.values)
}

// differenceIn returns a way in which a peer's record is not an asset, or nothing.
func (e *estate) differenceIn(n *node, a *asset, id replication.RecordID) string {
	k, revision := e.kinds[a.recordType], e.revisions[n]
	table := n.session.Table(a.recordType)
	for i, group := range k.described[revision].Optionals {
		if isPresent := table.Present[table.SlotOf[id.Index()]]>>i&1 != 0; isPresent != a.optionals[group] {
			return fmt.Sprintf("has %s with the group %s: %v", name(id), group, isPresent)
		}
	}
	row := e.rowOf(a, revision)
	for _, leaf := range k.described[revision].Leaves {
		got, want := valueOf(&leaf, n.session.Data(id)), valueOf(&leaf, row)
		_, path := k.fieldOf(revision, &leaf)
		if key, isRef := a.refs[path]; isRef && !e.canHold(revision, e.server.session.Find(key)) {
			want = got // it names a record that is gone, parked or beyond this revision
			if n.session.Data(*replication.As[replication.RecordID](got)) != nil {
				return fmt.Sprintf("has %s with a %s that names the wrong record", name(id), leaf.Path)
			}
		}
		if !bytes.Equal(got, want) {
			return fmt.Sprintf("has %s, of key %d, with the %s %v, and not %v", name(id), a.key, leaf.Path, got, want)
		}
	}
	return ""
}

func (e *estate) canHold(revision int, id replication.RecordID) bool {
	k := e.kinds[id.Type()]
	return id != 0 && k.described[revision] != nil && id.Index() < k.capacities[revision]
}

func (e *estate) countHeld(n *node) (count int) {
	for recordType := range e.schemas[e.revisions[n]].Describe().Records {
		ids := n.session.Table(recordType).IDs
		count += len(ids) - countOf(ids, 0)
	}
	return count
}

// checkWorld holds the server's tables to the model. A record that parks is in them while its player is in the game, and at no other time.
func (e *estate) checkWorld() {
	s, inWorld := e.server.session, 0
	for _, a := range e.assets {
		id, parks := s.Find(a.key), a.player != serverNumber
		switch {
		case id == 0 && parks && !e.isReady[a.player]:
			a.wasParked = true
			continue
		case id == 0:
			e.failf("the server lacks the record of key %d, which is player %d's", a.key, a.player)
		case parks && e.slotOf(a.player) < 0 && !e.wasSeated[a.player]:
			e.failf("the server has %s, whose player %d is away", name(id), a.player)
		case parks && e.isReady[a.player] && int(s.Table(a.recordType).Owners[id.Index()]) != e.slotOf(a.player):
			e.failf("%s is not player %d's", name(id), a.player)
		case a.wasParked:
			a.wasParked = false
			e.counts["records unparked"]++
		}
		if difference := e.differenceIn(e.server, a, id); difference != "" {
			e.failf("the server %s", difference)
		}
		inWorld++
	}
	if held := e.countHeld(e.server); held != inWorld {
		e.failf("the server has %d records, and the model %d", held, inWorld)
	}
}

func (e *estate) lack(n *node) (lack string) {
	revision, owed := e.revisions[n], 0
	for _, a := range e.assets {
		id := e.server.session.Find(a.key)
		if !e.canHold(revision, id) {
			continue
		}
		if n.session.Data(id) == nil {
			return "lacks " + name(id)
		}
		lack = cmp.Or(lack, e.differenceIn(n, a, id))
		owed++
		if revision < e.revisions[e.server] {
			e.counts["rows of an old client"+when(a.key>>32 != 0, ", of placed records")]++
		}
	}
	return cmp.Or(lack, when(e.countHeld(n) != owed, fmt.Sprintf("holds %d records, and not %d", e.countHeld(n), owed)))
}
