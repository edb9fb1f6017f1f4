//go:build linux

// Command stalls plays a game through events that touch every client or every record at once, such as a change of level. For each
// event that it is given, it prints the CPU time of the server's worst frame and of a client's. The clients are in another process, so
// that the server's time is its own.
package main

import (
	"flag"
	"fmt"
	"log"
	"net/netip"
	"time"

	"golang.org/x/sys/unix"

	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/netcode/udp"
	"github.com/libnetcode/libnetcode/replication"
)

var (
	clients = flag.Int("clients", 256, "how many clients")
	records = flag.Int("records", 10_000, "how many records")
	area    = flag.Float64("area", 1, "the world's area, in square kilometres")
	fanout  = flag.Bool("fanout", false, "every client holds every record and a tenth move, rather than all moving and each held within 100 m")
	attach  = flag.Bool("attach", false, "records may have parents")
	park    = flag.Bool("park", false, "records park when their owner leaves, and so outlast a level")
	budget  = flag.Int("budget", 1_000_000, "bytes per second for each client")
	trace   = flag.Bool("trace", false, "prints every frame's cost, and its span for the --time of \"perf record -k monotonic\"")
	server  = flag.String("join", "", "makes this the process of clients, for a server at this address")
)

const (
	tickRate = 60
	step     = time.Second / tickRate
)

const schemaText = `
name: stalls
tick_rate: 60
records:
  Body:
    capacity: %d
    on_owner_leave: %s
    %s
    %s
    fields:
      position: {type: vec3, min: -4096, max: 4096, precision: 0.01, spatial: %t}
      rotation: {type: quat, bits: 10}
      health: {type: int, min: 0, max: 100}
      %s
`

func parseSchema() *replication.Schema {
	interest := "interest: {radius: 100}"
	var transform, parent string
	if *fanout {
		interest = ""
	}
	if *attach {
		transform = "transform: {position: position, rotation: rotation, parent: parent}"
		parent = "parent: {type: ref}"
	}
	onLeave := "keep"
	if *park {
		onLeave = "park"
	}
	return must(replication.ParseSchema("stalls", fmt.Appendf(nil, schemaText, *records, onLeave, interest, transform, !*fanout, parent)))
}

func main() {
	flag.Parse()
	log.SetFlags(0)
	if *server != "" {
		runClients(parseSchema())
		return
	}
	runServer(parseSchema(), flag.Args())
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func openSocket() netcode.Transport {
	return must(udp.Open(netip.MustParseAddrPort("127.0.0.1:0"), udp.Options{}))
}

// allocate gives memory that is resident only once it is used, as calloc does for the C library.
func allocate(bytes int) []byte {
	return must(unix.Mmap(-1, 0, bytes, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON|unix.MAP_NORESERVE))
}

func readClock(clock int32) time.Duration {
	var now unix.Timespec
	check(unix.ClockGettime(clock, &now))
	return time.Duration(now.Nano())
}
