//go:build linux

package main

import (
	"encoding/binary"
	"io"
	"net/netip"
	"os"
	"os/exec"
	"runtime"
	"time"

	"golang.org/x/sys/unix"

	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/netcode/simnet"
	"github.com/libnetcode/libnetcode/replication"
)

// The process of clients runs a frame for each order on its input, and answers with a report.

type order byte

const (
	orderPlay order = iota
	orderJoin
	orderLeave
)

type report struct {
	// First is the CPU time of the first client's frame. It has the thread's own, since the collector serves every client.
	First time.Duration
	// Views is how many clients got their full view in this frame.
	Views int64
}

func runClients(schema *replication.Schema) {
	runtime.LockOSThread()
	sessions := make([]*replication.Session, *clients)
	links := make([]*simnet.Impaired, *clients)
	for i := range sessions {
		links[i] = simnet.Impair(openSocket(), 0)
		check(links[i].SetConditions(simnet.Conditions{Latency: 49 * time.Millisecond})) // so that a frame's rounding does not add to it
		config := replication.Config{Mode: replication.ModeClient, Transports: []netcode.Transport{links[i]}}
		config.ForCAPI().Allocate = allocate
		sessions[i] = must(replication.NewSession(schema, &config, 0))
	}

	var next order
	for now := time.Duration(0); binary.Read(os.Stdin, binary.NativeEndian, &next) == nil; now += step {
		var r report
		for i, s := range sessions {
			links[i].Advance(now)
			start := readClock(unix.CLOCK_THREAD_CPUTIME_ID)
			s.Receive(now)
			for event, ok := s.Poll(); ok; event, ok = s.Poll() {
				if event.Kind == replication.EventViewComplete {
					r.Views++
				}
			}
			switch next {
			case orderJoin:
				check(s.ConnectInsecure(netip.MustParseAddrPort(*server), uint64(1+i)))
			case orderLeave:
				check(s.Disconnect())
			}
			s.Send()
			if i == 0 {
				r.First = readClock(unix.CLOCK_THREAD_CPUTIME_ID) - start
			}
		}
		check(binary.Write(os.Stdout, binary.NativeEndian, r))
	}
}

// clientProcess is the server's handle on the child process that runs the clients.
type clientProcess struct {
	process *exec.Cmd
	in      io.WriteCloser
	out     io.Reader
}

func startClients(address netip.AddrPort) *clientProcess {
	process := exec.Command(must(os.Executable()), append([]string{"-join", address.String()}, os.Args[1:]...)...)
	process.Stderr = os.Stderr
	c := &clientProcess{process: process, in: must(process.StdinPipe()), out: must(process.StdoutPipe())}
	check(process.Start())
	return c
}

func (c *clientProcess) frame(o order) (r report) {
	check(binary.Write(c.in, binary.NativeEndian, o))
	check(binary.Read(c.out, binary.NativeEndian, &r))
	return r
}

func (c *clientProcess) end() {
	check(c.in.Close())
	check(c.process.Wait())
}
