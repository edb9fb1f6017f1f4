package soak

import (
	"errors"
	"fmt"
	"net/netip"
	"strconv"
	"time"

	"github.com/libnetcode/libnetcode/internal/simtest"
	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/netcode/simnet"
	"github.com/libnetcode/libnetcode/replication"
)

// peer is one player's computer, which may be a client or the host.
type peer struct {
	*village
	index   int
	address netip.AddrPort
	// isOld is a build from before the patch. Only a trusted player is ever named as a successor.
	isOld, isTrusted bool
	computer
	cutUntil [mostVillagers]time.Duration // of the way to each other peer
	// handedOnBy is the last host to have sent it to a successor.
	handedOnBy *reign

	life
	// These count what its player has done and heard, through all its sessions.
	paid, stepped, motto, newsHeard, lastNews int32
}

// life is a peer's state from the start of a session to its end.
type life struct {
	session *replication.Session // nil while the peer is down
	port    *port
	reign   *reign // nil unless it hosts
	tape    *tape  // nil unless it records

	isDialling, isConnected bool
	// isSearching is whether it has lost its host, and has yet to get one.
	isSearching bool
	slot        int
	// It has loaded the level at loadedAt, and hasOddTrees if it has ever placed trees that are not the host's.
	loading     uint64
	loadedAt    time.Duration
	hasOddTrees bool
	// known is the records that its events have told it of, with the row that was last checked.
	known   map[replication.RecordID]thingRow
	written map[replication.RecordID]bool
}

// port is a peer's transport, which loses what is sent across a cut.
type port struct {
	*simnet.Endpoint
	peer *peer
}

func (p *port) Send(batch []netcode.Datagram) {
	for i, datagram := range batch {
		p.peer.noteSent(datagram.Data)
		if p.peer.Now >= p.peer.cutUntil[datagram.Address.Addr().As4()[3]-1] {
			p.Endpoint.Send(batch[i : i+1])
		}
	}
}

func (v *village) newPeer(index int) *peer {
	p := &peer{village: v, index: index, isOld: index > 1 && v.chance(0.3), computer: v.newComputer(index, v.tickRate)}
	p.period = time.Second / pick(v, time.Duration(30), 30, 45, 60) // the times of a migration are promised for these
	p.isTrusted = !p.isOld && (index <= 1 || v.chance(0.8))
	p.address = netip.AddrPortFrom(netip.AddrFrom4([4]byte{10, 0, 0, byte(1 + index)}), 40000)
	return p
}

func (p *peer) schema() *replication.Schema {
	if p.isOld {
		return p.oldSchema
	}
	return p.newSchema
}

// note adds to the story that a failure tells.
func (p *peer) note(format string, args ...any) {
	p.tell("player %d %s", p.index, fmt.Sprintf(format, args...))
}

func (p *peer) start(mode replication.Mode) {
	endpoint, err := p.Network.Open(p.address)
	p.must(err)
	p.life = life{port: &port{endpoint, p}, known: map[replication.RecordID]thingRow{}, written: map[replication.RecordID]bool{}}
	config := replication.Config{
		Mode: mode, Transports: []netcode.Transport{p.port}, Environment: p.Environment(), ProtocolID: simtest.ProtocolID,
		SendBytesPerSecond: pick(p, 0, 0, 30_000), ClipHistory: pick(p, 0, 2*time.Second), CheckHashes: p.chance(0.3),
		Workers: p.workers,
	}
	if mode != replication.ModeClient { // a successor must get these from its host
		config.PrivateKey = simtest.Key
		config.LocalClientID = clientIDOf(p.index)
		config.MaxClients = len(p.peers)
		config.RejoinGrace = p.grace
		config.WaitForReady = p.waitsForReady
		config.Timeout = p.timeout
		config.HostTimeout = p.hostTimeout
	}
	p.session, err = replication.NewSession(p.schema(), &config, p.clockAt(p.Now))
	p.must(err)
	if p.chance(0.25) {
		p.startTape()
	}
}

// crash ends a session without a word to anyone.
func (p *peer) crash() {
	if p.session == nil {
		return
	}
	p.note("goes down")
	p.finishTape()
	p.must(p.port.Close())
	p.life = life{}
	p.due = p.Now + p.span(time.Second, 5*time.Second)
}

func (p *peer) closeSession() {
	p.note("closes its session")
	p.finishTape()
	p.session.Close()
	p.crash()
}

func (p *peer) quit() {
	p.note("quits")
	p.must(p.session.Shutdown(1, "goodbye", time.Second))
	if p.reign != nil {
		p.reign.isClosing = true
	}
}

func (p *peer) frame() {
	if p.session == nil {
		p.start(replication.ModeClient)
	}
	if p.reign != nil {
		p.reign.freeSlots(p.cartsDie)
	}
	p.session.Receive(p.clockAt(p.Now))
	p.poll()
	p.finishLoading()
	p.play()
	if p.reign != nil && p.chance(0.5) {
		p.reign.govern()
	}
	for step, ok := p.session.Tick(); ok; step, ok = p.session.Tick() {
		p.poll()
		p.tick(step)
	}
	p.poll()
	if r := p.reign; r != nil {
		r.file()
		if r.chance(0.01) {
			r.save()
		}
		if r.isBusy && r.chance(0.005) {
			r.checkClip()
		}
	} else {
		p.checkRights()
	}
	p.session.Send()
	p.comeAndGo()
}

func (p *peer) poll() {
	if p.reign != nil {
		p.reign.takeWrites(nobody)
	}
	for e, ok := p.session.Poll(); ok; e, ok = p.session.Poll() {
		p.handle(&e)
		if p.reign != nil {
			p.reign.handleAsHost(&e)
		}
	}
}

func (p *peer) handle(e *replication.Event) {
	switch e.Kind {
	case replication.EventConnected:
		p.isConnected, p.isDialling = true, false
		p.slot = e.ClientIndex
	case replication.EventDisconnected:
		p.note("is disconnected: %v", e.Reason)
		p.checkReason(e)
		p.promise.checkDisconnection(p, e)
		p.isConnected, p.isDialling = false, false
		p.isSearching = false
		p.loading = 0
	case replication.EventShutDown:
		p.note("has shut down: %v", e.Reason)
		p.reign.hasShutDown = true
	case replication.EventHostLost:
		p.note("has lost its host, and tries player %d: %v", int(e.ClientID)-firstClientID, e.Reason)
		p.isSearching = true
	case replication.EventHostReturned:
		p.note("has its host again")
		p.isSearching = false
	case replication.EventHostChanged:
		p.changeHost(e)
	case replication.EventLevelStarted:
		p.loading, p.loadedAt = e.Level, p.Now
		if p.waitsForReady {
			p.loadedAt += p.span(0, time.Second)
		}
	case replication.EventDesync:
		if (e.Record == 0 && !p.hasOddTrees) || (e.Record != 0 && !p.written[e.Record]) {
			p.failf("player %d is out of step at tick %d, at %s %s", p.index, e.Tick, name(e.Record), e.Text)
		}
		p.counts["differences repaired"]++
	case replication.EventMessage:
		p.hear(saidIn(e))
	case replication.EventRecordCreated, replication.EventRecordDestroyed, replication.EventRecordLeftScope:
		if _, isKnown := p.known[e.Record]; isKnown == (e.Kind == replication.EventRecordCreated) {
			p.failf("player %d has had an event of kind %d out of turn, for %s", p.index, e.Kind, name(e.Record))
		}
		delete(p.known, e.Record)
		if e.Kind == replication.EventRecordCreated {
			p.known[e.Record] = thingRow{}
		}
	}
}

func (p *peer) changeHost(e *replication.Event) {
	p.note("has player %d as its host from tick %d: %v, %d undelivered", e.ClientID-firstClientID, e.Tick, e.Reason, e.Undelivered)
	p.isSearching = false
	if e.ClientID == clientIDOf(p.index) {
		p.takeOver(e)
	}
	p.promise.checkResumption(p, e)
	p.slot = p.session.ClientIndex() // one who has rejoined since the checkpoint is back in its earlier slot
}

// checkReason refuses the reasons that no honest peer gives cause for.
func (p *peer) checkReason(e *replication.Event) {
	p.counts["endings: "+e.Reason.String()]++
	switch e.Reason {
	case replication.ReasonLeft, replication.ReasonKicked, replication.ReasonServerClosed, replication.ReasonTimedOut, replication.ReasonNoAnswer,
		replication.ReasonServerFull, replication.ReasonJoinTimedOut, replication.ReasonReplaced, replication.ReasonHostChanged, replication.ReasonHostLost,
		replication.ReasonTokenExpired:
	default:
		p.failf("the connection of client %d ended: %v", e.ClientID, e.Reason)
	}
}

// finishLoading places the level's trees. A client's are sometimes not quite the host's.
func (p *peer) finishLoading() {
	if p.loading == 0 || p.Now < p.loadedAt {
		return
	}
	_, levelName := p.session.Level()
	level, err := strconv.Atoi(levelName)
	p.must(err)
	trees := p.treesOf(int32(level))
	for i := 0; p.isOld && i < len(trees); i++ {
		trees[i].cargo = trees[i].beforePatch()
	}
	if p.reign == nil && p.chance(0.1) {
		trees[p.IntN(len(trees))].Worth++
		p.hasOddTrees = true
	}
	p.must(p.place(p.session, trees))
	p.allow(p.session.Ready(p.loading), netcode.ErrNotConnected)
	p.loading = 0
}

// play does what a player does, whether or not it has a host at the moment.
func (p *peer) play() {
	own := p.session.OwnedBy(villagerType, p.slot)
	if !p.isConnected || own == 0 {
		return
	}
	isStepping := p.isBusy && p.chance(0.05)
	p.must(p.session.SetInput(replication.BytesOf(&isStepping)))
	if p.isBusy && p.chance(0.1) {
		err := p.session.SendMessage(replication.ToServer, payMessage, replication.BytesOf(new(p.paid+1)), replication.SendOptions{})
		if p.allow(err, netcode.ErrNotConnected, replication.ErrQueueFull) {
			p.paid++
		}
	}
	if p.isBusy && p.chance(0.05) {
		p.motto++
		p.rewrite(own, func(w *writable) { w.Motto = p.motto })
	}
	if id := pick(p, own, p.session.OwnedBy(cartType, p.slot)); p.isBusy && id != 0 && p.chance(0.05) {
		next := randomCargo(p.Rand)
		if p.isOld {
			next = next.beforePatch()
		}
		p.rewrite(id, func(w *writable) { w.cargo = next })
	}
}

func (p *peer) rewrite(id replication.RecordID, change func(*writable)) {
	row := rowOf(p.session, id)
	change(&row.writable)
	putRow(p.session, id, &row)
	p.written[id] = true
	if p.reign != nil {
		p.reign.find(row.Serial).writable = row.writable
	}
}

func hasStepped(session *replication.Session, slot int) bool {
	fields, _ := session.Input(slot)
	return fields != nil && fields[0] != 0
}

func walk(position *[2]float32) { position[0] = float32(int(position[0]+1) % 50) }

func (p *peer) tick(step replication.Step) {
	if p.tape != nil {
		p.tape.hasTicks = true
	}
	isStepping := hasStepped(p.session, p.slot)
	if isStepping && !step.Replay {
		p.stepped++
	}
	if p.reign != nil {
		p.reign.step(step.Tick)
	} else if own := p.session.OwnedBy(villagerType, p.slot); own != 0 && isStepping {
		walk(replication.As[[2]float32](p.session.Data(own)[16:24]))
	}
}

// checkRights holds a client's tables to its events, and each row to what its player has ever had a right to.
func (p *peer) checkRights() {
	held := 0
	for id, row := range eachThing(p.session) {
		checked, isKnown := p.known[id]
		switch {
		case !isKnown:
			p.failf("player %d's events do not account for %s", p.index, name(id))
		case checked.Serial != 0 && checked.Serial != row.Serial:
			p.failf("player %d's %s was the thing %d, and is now the thing %d", p.index, name(id), checked.Serial, row.Serial)
		case checked != row && !everPermits(p.pages, p.index, &row):
			p.failf("player %d holds %s as it never might: %+v", p.index, name(id), row)
		}
		p.known[id] = row
		held++
	}
	if p.session.Singleton(calendarType) != 0 {
		held++
	}
	if held != len(p.known) {
		p.failf("player %d holds %d records, and its events say %d", p.index, held, len(p.known))
	}
	if !p.isTrusted && p.chance(0.1) {
		if _, err := p.session.Save(); !errors.Is(err, replication.ErrWrongMode) {
			p.failf("player %d, who has never been a successor, has been sent the whole world: %v", p.index, err)
		}
	}
}

func (p *peer) comeAndGo() {
	switch {
	case p.reign != nil && p.reign.hasShutDown:
		p.closeSession()
	case p.reign != nil:
	case !p.isConnected && !p.isDialling:
		p.dial()
	case p.churnsEvery(40 * time.Second):
		p.note("disconnects")
		p.must(p.session.Disconnect())
	case p.churnsEvery(45 * time.Second):
		p.quit()
	case p.churnsEvery(60 * time.Second):
		p.crash()
	}
}

// dial asks the newest host for an invitation, as a lobby would.
func (p *peer) dial() {
	host := p.host()
	if host == nil || !p.promise.admitsPlayers() || !p.chance(0.05) {
		return
	}
	token, err := host.session.Invite(&netcode.Invitation{ClientID: clientIDOf(p.index), Timeout: p.timeout})
	p.must(err)
	p.must(p.session.Connect(token))
	p.isDialling = true
}

// churnsEvery reports true about once in so long while players come and go, if it is asked in each frame.
func (p *peer) churnsEvery(mean time.Duration) bool {
	return p.chance(p.churn * float64(p.period) / float64(mean))
}

// lack returns one thing that a client is still owed by its host, or nothing.
func (p *peer) lack(host *reign) string {
	if !p.isConnected || p.isSearching || p.loading != 0 || !host.isPlaying(p.index) || host.villagerOf(p.index) == nil {
		return "is not in the game"
	}
	if pageOf(p.session) < pageOf(host.session)-40 {
		return "does not follow the host"
	}
	return p.lackIn(p.session, host)
}

// lackIn returns one way in which a session's tables are not this client's part of its host's, or nothing.
func (p *peer) lackIn(session *replication.Session, host *reign) string {
	owed := 0
	for id, want := range eachThing(host.session) {
		t := host.find(want.Serial)
		if !host.mayHold(p.index, t) || !p.canHold(p.index, id) {
			continue
		}
		if t.holder != p.index {
			want.Secret = 0
		}
		if p.isOld {
			want.cargo = want.beforePatch()
			p.counts["rows from before the patch"]++
		}
		got := rowOf(session, id)
		clear(got.Sacks[got.SackCount:]) // an owner keeps what it wrote past a list's end
		if !p.canHold(p.index, want.Friend) && got.Friend == 0 {
			want.Friend = 0
		}
		if got != want || ownerIn(session, id) != ownerIn(host.session, id) {
			return fmt.Sprintf("has %s as %+v of slot %d, not %+v of slot %d", name(id), got, ownerIn(session, id), want, ownerIn(host.session, id))
		}
		owed++
	}
	return when(owed != len(idsOf(session)), fmt.Sprintf("holds %v, and is owed %d things", idsOf(session), owed))
}
