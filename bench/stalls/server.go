//go:build linux

package main

import (
	"fmt"
	"log"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sys/unix"

	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/replication"
)

// match is a server and its clients.
type match struct {
	*game
	process *clientProcess
	now     time.Duration
	// action is what the game does in the next tick, and order what the clients do in their next frame.
	action func()
	order  order
	saved  []byte
	views  int // how many clients have had a full view since the event began
}

// frame returns the CPU time of the library's part of the server's frame, and of the first client's frame.
func (m *match) frame() (server, client time.Duration) {
	m.ownTime = 0
	began := readClock(unix.CLOCK_MONOTONIC)
	start := readClock(unix.CLOCK_PROCESS_CPUTIME_ID)
	m.Receive(m.now)
	for event, ok := m.Poll(); ok; event, ok = m.Poll() {
		if event.Kind == replication.EventClientJoined && !event.Rejoin {
			check(m.SetOwner(m.ids[event.ClientIndex], event.ClientIndex))
		}
	}
	for _, due := m.Tick(); due; _, due = m.Tick() {
		m.offTheClock(m.step)
		if m.action != nil {
			m.action()
			m.action = nil
		}
	}
	m.Send()
	server = readClock(unix.CLOCK_PROCESS_CPUTIME_ID) - start - m.ownTime
	ended := readClock(unix.CLOCK_MONOTONIC)

	r := m.process.frame(m.order)
	m.order = orderPlay
	m.views += int(r.Views)
	m.now += step
	if *trace {
		log.Printf("%8.2f ms, and %.2f ms on a client; %d full views; %.6f,%.6f",
			milliseconds(server), milliseconds(r.First), m.views, began.Seconds(), ended.Seconds())
	}
	return server, r.First
}

// steadyFrame returns the median of some of the server's frames.
func (m *match) steadyFrame() time.Duration {
	var times [21]time.Duration
	for i := range times {
		times[i], _ = m.frame()
	}
	slices.Sort(times[:])
	return times[len(times)/2]
}

// play runs an event until it is over. It returns the worst frames, and how long the clients waited for their full views.
func (m *match) play(e event) (server, client, wait time.Duration) {
	const shortest, longest = 2 * time.Second / 3, time.Minute
	if e.prepare != nil {
		m.action = func() { e.prepare(m) }
		m.steadyFrame()
	}
	for range e.after / step {
		m.frame()
	}
	m.action = func() { e.begin(m) }
	m.views = 0
	for start := m.now; m.now < start+wait+shortest; {
		if e.givesViews && m.views < *clients {
			wait = m.now - start
		}
		if wait > longest {
			log.Fatalf("only %d clients got a full view", m.views)
		}
		onServer, onClient := m.frame()
		server = max(server, onServer)
		client = max(client, onClient)
	}
	return server, client, wait
}

func runServer(schema *replication.Schema, names []string) {
	runtime.LockOSThread()
	socket := openSocket()
	config := replication.Config{
		Mode: replication.ModeDedicatedServer, Transports: []netcode.Transport{socket}, MaxClients: *clients, AllowInsecureJoins: true,
		SendBytesPerSecond: *budget,
	}
	if slices.Contains(names, "clip") {
		config.ClipHistory = clipLength
	}
	config.ForCAPI().Allocate = allocate
	m := &match{game: newGame(must(replication.NewSession(schema, &config, 0))), process: startClients(socket.Address())}
	m.spawn(0)
	m.steadyFrame()

	var steady time.Duration
	for i, name := range append([]string{"join"}, names...) {
		e, found := events[name]
		if !found {
			log.Fatalf("there is no event %q", name)
		}
		if *trace {
			log.Print(name)
		}
		server, client, wait := m.play(e)
		if i == 0 {
			steady = m.steadyFrame()
			fmt.Printf("steady_ms=%.2f\n", milliseconds(steady))
		}
		fmt.Printf("%s=%.2f %[1]s_ms=%.2[3]f %[1]s_client_ms=%.2[4]f", name, float64(server)/float64(steady), milliseconds(server), milliseconds(client))
		if e.givesViews {
			fmt.Printf(" %s_s=%.2f", name, wait.Seconds())
		}
		fmt.Println()
	}
	m.process.end()
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }
