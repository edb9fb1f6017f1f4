package soak

import (
	"bytes"
	"slices"
	"time"

	"github.com/libnetcode/libnetcode/internal/simtest"
	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/replication"
)

// server is the game's server, through all its restarts. It has no session while it is down.
type server struct {
	machine
	truth *truth
	// runs is the model of each run so far, by when it started in Unix nanoseconds.
	runs        map[uint64]*truth
	seats       [mostPlayers + 1]*visit // by slot
	saved       *save
	closing     bool
	closedAfter replication.Tick
	// recorded is the recording of this run, or nil if there is none.
	recorded *bytes.Buffer
}

func (g *game) newServer() *server {
	s := &server{machine: g.newMachine(serverNumber), runs: map[uint64]*truth{}}
	c := &s.config
	c.Mode = pick(g, replication.ModeDedicatedServer, replication.ModeListenServer)
	for _, address := range serverAddresses {
		c.Transports = append(c.Transports, &serverPort{game: g, address: address})
	}
	c.ProtocolID = simtest.ProtocolID
	c.PrivateKey = simtest.Key
	c.MaxClients = len(g.players) + 1
	c.LocalClientID = 99
	c.RejoinGrace = pick(g, 0, 3*time.Second, time.Minute)
	c.WaitForReady = g.chance(0.5)
	c.CheckHashes = g.chance(0.3)
	c.Workers = g.someWorkers()
	if g.uses("admission", serverNumber, 0.3) {
		c.AdmissionTimeout = 20 * time.Second
	}
	return s
}

func (s *server) frame() {
	if s.session == nil {
		s.boot()
	}
	clear(s.truth.justLeft[:])
	s.session.Receive(s.clock())
	if !s.poll() {
		return
	}
	s.changeWholeGame("")
	lastTick := s.truth.tick
	for step, ok := s.session.Tick(); ok; step, ok = s.session.Tick() {
		s.checkInputs(step.Tick)
		if s.design.commands && !s.poll() {
			return
		}
		if s.injectingFaults && s.chance(s.changeRate) {
			s.changeWholeGame("-in-tick")
			for range 1 + s.IntN(8) {
				s.act(s.IntN(len(s.design.kinds)))
			}
		}
		s.stepRunners(step.Tick)
		s.tendCarts()
		s.repair()
		s.truth.capture(step.Tick)
	}
	if s.truth.tick != lastTick {
		s.truth.checkRowsKept()
	}
	s.checkDrawn()
	if s.every(time.Second) {
		s.checkRowCodec()
	}
	for _, v := range s.seats {
		if v != nil {
			s.post(v.down, replication.Recipients(v.slot))
			s.noteFamily(v)
		}
	}
	if slices.ContainsFunc(s.players, func(p *player) bool { return p.visit != nil && !p.visit.connected }) {
		s.ageLinks()
	}
	s.session.Send()
	s.truth.send()
	if s.suffers("crash", 200*time.Second) {
		s.halt()
	}
}

// poll handles the events, and reports whether the server is still up.
func (s *server) poll() bool {
	for e, ok := s.session.Poll(); ok; e, ok = s.session.Poll() {
		if e.Kind == replication.EventShutDown {
			s.checkRecording()
			s.session.Close()
			s.halt()
			return false
		}
		s.handle(&e)
	}
	return true
}

func (s *server) boot() {
	s.start()
	s.truth = &truth{server: s, records: map[replication.RecordID]*record{}, loans: map[replication.RecordID]*loan{}}
	s.closing = false
	s.runs[uint64(s.Environment().WallClock().UnixNano())] = s.truth
	s.ageServer()
	s.startRecording()
	if s.saved != nil {
		s.load()
		s.counts["restarts"]++
	}
}

// halt stays down for over a second, since a token's age is known only to the second.
func (s *server) halt() {
	s.checkRecording()
	s.session, s.due = nil, s.Now+s.span(1100*time.Millisecond, 3*time.Second)
	clear(s.seats[:])
}

func (s *server) handle(e *replication.Event) {
	switch e.Kind {
	case replication.EventJoinRequested:
		s.allow(s.session.Admit(e.Request), replication.ErrNoClient)
		s.counts["joiners admitted by the game"]++
	case replication.EventClientJoined:
		if info, _ := s.session.Client(e.ClientIndex); info.ID != s.config.LocalClientID {
			s.addPlayer(s.visits[visitOf(&info.UserData)], e)
		}
	case replication.EventClientLeft:
		s.checkEnding(e)
		if !e.Rejoin {
			s.truth.leave(s.seats[e.ClientIndex].player.index)
		}
		s.truth.loadedAfterLeaving[s.seats[e.ClientIndex].player.index] = false
		s.seats[e.ClientIndex] = nil
	case replication.EventGraceEnded:
		if e.ClientID != s.config.LocalClientID {
			s.truth.forget(int(e.ClientID - firstClientID))
		}
	case replication.EventAuthorityRequested:
		if s.chance(0.7) {
			s.allow(s.session.SetOwner(e.Record, e.ClientIndex), replication.ErrNoRecord)
		} else {
			s.allow(s.session.DenyAuthority(e.Record, e.ClientIndex), replication.ErrNoClient, replication.ErrQueueFull)
		}
	case replication.EventRecordWritten:
		s.checkWriter(e)
		if !s.kindOf(e.Record).isCart && s.chance(0.1) {
			s.allow(s.session.Veto(e.Record), replication.ErrNoRecord)
		}
	case replication.EventRecordDestroyed:
		s.truth.noteLastRow(e.Record, e.Data)
	default:
		if isCommand(e) {
			s.serveCommand(e)
		} else if isMessageEvent(e) {
			v := s.seats[e.ClientIndex]
			s.deliver(e, v.up, v.down)
		}
	}
}

// checkWriter requires a write to be the owner's. A shutdown or a kick applies some that are waiting, and ticks may run before they are polled.
func (s *server) checkWriter(e *replication.Event) {
	r := s.truth.record(e.Record)
	wasOwnerAt := func(tick replication.Tick) bool {
		at := r.indexAt(tick)
		return at >= 0 && r.states[at].row != nil && int(r.states[at].owner) == e.ClientIndex
	}
	v := s.seats[e.ClientIndex]
	wasFlushed := (s.closing && wasOwnerAt(s.closedAfter)) || (v != nil && wasOwnerAt(v.kickedAfter))
	if int(r.last().owner) != e.ClientIndex && !wasFlushed {
		s.failf("slot %d has written to %s, whose owner is %d", e.ClientIndex, name(e.Record), r.last().owner)
	}
	s.counts["owners' writes"]++
}

func (s *server) addPlayer(v *visit, e *replication.Event) {
	if v.truth != nil {
		s.failf("one token has admitted client %d twice", e.ClientID)
	}
	v.truth = s.truth
	v.slot = e.ClientIndex
	s.seats[e.ClientIndex] = v
	s.truth.known[v.player.index] = true
	v.isOverIPv6 = s.isOverIPv6(v)
	s.counts["joins"+when(v.isOverIPv6, " over IPv6")+when(v.player.version == netcode.Version102, " by 1.02")]++
	if e.Rejoin {
		s.counts["rejoins"]++
	}
}

// changeWholeGame does the things that affect the whole game, inside a tick or between two. The suffix says which.
func (s *server) changeWholeGame(suffix string) {
	switch {
	case s.suffers("save"+suffix, 10*time.Second):
		s.save()
	case s.suffers("level"+suffix, 60*time.Second):
		s.truth.endLevel()
		s.must(s.session.ChangeLevel("next"))
		s.counts["levels"]++
	case s.saved != nil && s.suffers("load"+suffix, 80*time.Second):
		s.load()
		s.counts["loads"]++
	case !s.closing && s.suffers("restart"+suffix, 300*time.Second):
		s.save()
		s.must(s.session.Shutdown(1, "restarting", time.Second))
		s.closing, s.closedAfter = true, s.truth.tick
	case s.suffers("kick"+suffix, 100*time.Second):
		slot := s.IntN(len(s.seats))
		if s.allow(s.session.Kick(slot, 1, "out"), replication.ErrNoClient) && s.seats[slot] != nil {
			s.seats[slot].kickedAfter = s.truth.tick
		}
	}
}

// someone returns the server, or a remote player's slot.
func (s *server) someone() int {
	if v := pick(s.game, s.seats[:]...); v != nil {
		return v.slot
	}
	return replication.OwnerServer
}

// act makes one change to a record of a type.
func (s *server) act(recordType int) {
	k, id := s.design.kinds[recordType], pick(s.game, s.session.Table(recordType).IDs...)
	roll := s.IntN(100)
	switch {
	case k.isCart || (s.design.inputs && recordType == shotType):
	case id == 0:
		id, err := s.session.Create(recordType, s.someone())
		s.must(err)
		if s.truth.records[id] != nil {
			s.failf("the id of %s has come round already", name(id))
		}
		for range 3 {
			s.change(k, id)
		}
	case roll < 2 && !k.Singleton:
		s.change(k, id)
		s.destroy(id)
	case roll < 5:
		s.must(s.session.SetOwner(id, s.someone()))
	case roll < 6:
		s.must(s.session.SetKey(id, s.Uint64()))
	case roll < 8:
		room, in := s.IntN(roomCount), s.chance(0.6)
		s.truth.record(id).rooms[room] = in
		s.must(s.session.SetRoom(id, replication.Room(room), in))
	case roll < 9:
		s.must(s.session.SetPriority(id, pick(s.game, 0.1, 1, 10)))
	case roll < 20:
		if slot := s.someone(); slot != replication.OwnerServer {
			s.grant(s.seats[slot], id)
		}
	case roll < 24 && len(k.Optionals) > 0:
		s.must(s.session.SetPresent(id, s.IntN(len(k.Optionals)), s.chance(0.7)))
	case roll >= 95 && k.predicts:
		s.switchPrediction(id)
	case roll >= 75 && k.parent != nil:
		s.attach(k, id)
	default:
		s.change(k, id)
	}
}

// change sets one value of a record, or a whole field.
func (s *server) change(k *kind, id replication.RecordID) {
	leaf := &k.Leaves[s.IntN(len(k.Leaves))]
	if c := k.classes[leaf.Field]; (c.written || c.predicted) && !s.chance(0.2) {
		return
	}
	isWhole := s.chance(0.3)
	for i := range k.Leaves {
		if other := &k.Leaves[i]; other == leaf || (isWhole && other.Field == leaf.Field) {
			s.setField(k, other, s.session.Data(id))
		}
	}
}

// grant changes what one player may see, and tells the model.
func (s *server) grant(v *visit, id replication.RecordID) {
	pass := &s.truth.passes[v.player.index]
	exception := &s.truth.record(id).exceptions[v.player.index]
	room := s.IntN(roomCount)
	role := s.IntN(len(roleNames))
	on := s.chance(0.5)
	index := s.design.schema.Role(roleNames[role])
	switch s.IntN(6) {
	case 0:
		pass.moved[room] = on != (room == 0)
		s.must(s.session.SetPlayerRoom(v.slot, replication.Room(room), on))
	case 1:
		exception.visibility = pick(s.game, replication.VisibilityExcluded, replication.VisibilityByInterest, replication.VisibilityByInterest, replication.VisibilityIncluded)
		s.must(s.session.SetPlayerVisibility(v.slot, id, exception.visibility))
	case 2:
		exception.roles[role] = on
		s.must(s.session.SetPlayerRoleOnRecord(v.slot, index, id, on))
	case 3:
		pass.roomRoles[room][role] = on && s.chance(0.5)
		s.must(s.session.SetPlayerRoleInRoom(v.slot, index, replication.Room(room), pass.roomRoles[room][role]))
	case 4:
		pass.roles[role] = on && s.chance(0.3)
		s.must(s.session.SetPlayerRole(v.slot, index, pass.roles[role]))
	default:
		pass.viewpoint = nil
		if on {
			pass.viewpoint = &[3]float64{float64(s.IntN(9) - 4), float64(s.IntN(9) - 4)}
		}
		s.must(s.session.SetPlayerViewpoint(v.slot, pass.viewpoint))
	}
}
