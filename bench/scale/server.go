//go:build linux

package main

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/replication"
	"github.com/libnetcode/libnetcode/replication/parallel"
)

type match struct {
	*replication.Session
	game      *game // nil until everyone has joined
	processes [2]*clientProcess
	workers   *timedWorkers
	now       time.Duration
}

// timedWorkers adds up the time of the work that can be shared out.
type timedWorkers struct {
	*parallel.Pool
	spent time.Duration
}

func (w *timedWorkers) For(n int, job func(worker, index int)) {
	start := time.Now()
	w.Pool.For(n, job)
	w.spent += time.Since(start)
}

// cost is of one frame: the library's time by the processor's clock and by the wall's, the part of that which only
// one thread can do, and the game's own step.
type cost struct{ cpu, wall, serial, game time.Duration }

func (m *match) frame() (c cost) {
	c.cpu = -cpuTime()
	m.workers.spent = 0
	start := time.Now()
	m.Receive(m.now)
	drainEvents(m.Session)
	for _, due := m.Tick(); due; _, due = m.Tick() {
		c.cpu += cpuTime()
		paused := time.Now()
		if m.game != nil {
			m.game.step()
			c.game += time.Since(paused)
		}
		c.cpu -= cpuTime()
	}
	m.Send()
	c.cpu += cpuTime()
	c.wall = time.Since(start) - c.game
	c.serial = c.wall - m.workers.spent

	for _, others := range m.processes {
		others.frame()
	}
	m.now += step
	return c
}

func (m *match) run(frames int) {
	for range frames {
		m.frame()
	}
}

func (m *match) full() bool {
	for slot := range *clients {
		if _, there := m.Client(slot); !there {
			return false
		}
	}
	return true
}

func liveHeap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func runServer(schema *replication.Schema) {
	socket := openSocket()
	pool := &timedWorkers{Pool: parallel.New(*workers)}
	defer pool.Close()
	config := replication.Config{
		Mode: replication.ModeDedicatedServer, Transports: []netcode.Transport{socket}, MaxClients: *clients, AllowInsecureJoins: true,
		SendBytesPerSecond: 10_000_000, Workers: pool,
	}
	config.ForCAPI().Allocate = allocate
	m := &match{
		Session:   must(replication.NewSession(schema, &config, 0)),
		workers:   pool,
		processes: [2]*clientProcess{startClientProcess(socket.Address(), 1, 1), startClientProcess(socket.Address(), 2, *clients-1)},
	}
	empty := liveHeap()
	for !m.full() {
		m.frame()
	}
	m.run(tickRate)
	idle := liveHeap() - empty

	m.game = newGame(m.Session)
	m.run(tickRate + int(*realTime/step/10))
	if *flood {
		defer startFlood(socket.Address())()
	}
	m.measure()
	if !m.full() {
		check(errors.New("the server has lost a client"))
	}
	var lost, sent uint64
	for slot := range *clients {
		stats := must(m.ConnectionStats(slot))
		lost += stats.PacketsLost
		sent += stats.PacketsSent
	}
	fmt.Printf("lost=%.4f ", float64(lost)/float64(sent))

	grownKB, alone := m.processes[0].end()
	_, others := m.processes[1].end()
	fmt.Printf("held=%d server_mb=%.1f client_mb=%.1f connection_kb=%.1f\n",
		(alone+others) / *clients, float64(residentKB())/1024, float64(grownKB)/1024, float64(idle)/1024/float64(*clients))
}

func (m *match) measure() {
	costs := make([]cost, 0, max(100, *realTime/step))
	var before, after runtime.MemStats
	earlier := stopProfiler()
	if !*flood { // whose requests allocate, and would be timed with the profiler
		runtime.MemProfileRate = 1
	}
	runtime.ReadMemStats(&before)
	for start := time.Now(); len(costs) < cap(costs) && (*realTime == 0 || time.Since(start) < *realTime); {
		costs = append(costs, m.frame())
		if *realTime != 0 {
			time.Sleep(time.Duration(len(costs))*step - time.Since(start))
		}
	}
	runtime.ReadMemStats(&after)

	var pause uint64
	for cycle := before.NumGC; cycle < after.NumGC; cycle++ {
		pause = max(pause, after.PauseNs[cycle%uint32(len(after.PauseNs))])
	}
	fmt.Printf("ticks=%d allocations=%d collections=%d pause_us=%d ", len(costs), stopProfiler().since(earlier), after.NumGC-before.NumGC, pause/1000)
	for name, of := range map[string]func(cost) time.Duration{
		"cpu": func(c cost) time.Duration { return c.cpu }, "wall": func(c cost) time.Duration { return c.wall },
		"serial": func(c cost) time.Duration { return c.serial }, "game": func(c cost) time.Duration { return c.game },
	} {
		slices.SortFunc(costs, func(a, b cost) int { return cmp.Compare(of(a), of(b)) })
		at := func(percent int) int64 { return of(costs[(len(costs)-1)*percent/100]).Microseconds() }
		fmt.Printf("%s_us=%d %[1]s_p99_us=%[3]d %[1]s_max_us=%[4]d ", name, at(50), at(99), at(100))
	}
}
