//go:build linux

package main

import (
	"math"
	"math/rand/v2"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/libnetcode/libnetcode/replication"
)

// body is the start of a row.
type body struct {
	Position [3]float32
	Rotation [4]float32
	Health   int32
}

// game is bodies that wander at 5 m/s, as in world_check.c. Each client owns one of the first, from which it sees the world.
type game struct {
	*replication.Session
	ids      []replication.RecordID
	headings []float64
	edge     float64
	random   *rand.Rand
	ownTime  time.Duration // what the game has taken of this frame
}

func newGame(s *replication.Session) *game {
	return &game{
		Session: s, ids: make([]replication.RecordID, *records), headings: make([]float64, *records),
		edge: 500 * math.Sqrt(*area), random: rand.New(rand.NewPCG(1, 1)),
	}
}

// offTheClock does some of the game's own work.
func (g *game) offTheClock(work func()) {
	g.ownTime -= readClock(unix.CLOCK_THREAD_CPUTIME_ID)
	work()
	g.ownTime += readClock(unix.CLOCK_THREAD_CPUTIME_ID)
}

// body returns nil for one that does not exist.
func (g *game) body(i int) *body {
	if row := g.Data(g.ids[i]); row != nil {
		return (*body)(unsafe.Pointer(&row[0]))
	}
	return nil
}

// spawn creates the bodies from an index on.
func (g *game) spawn(first int) {
	for i := first; i < len(g.ids); i++ {
		owner := replication.OwnerServer
		if _, isThere := g.Client(i); isThere {
			owner = i
		}
		g.ids[i] = must(g.Create(0, owner))
	}
	g.scatter(first, len(g.ids))
}

// scatter puts some bodies in new places.
func (g *game) scatter(first, end int) {
	g.offTheClock(func() {
		for i := first; i < end; i++ {
			g.body(i).Position = [3]float32{float32(g.within(g.edge)), 0, float32(g.within(g.edge))}
			g.headings[i] = g.within(math.Pi)
		}
	})
}

func (g *game) within(limit float64) float64 { return (2*g.random.Float64() - 1) * limit }

func (g *game) step() {
	const speed, turn = 5.0 / tickRate, 2.0 / tickRate
	moving := len(g.ids)
	if *fanout {
		moving /= 10
	}
	for i := range moving {
		b := g.body(i)
		if b == nil {
			continue
		}
		x := float64(b.Position[0])
		z := float64(b.Position[2])
		g.headings[i] += g.within(turn)
		if max(math.Abs(x), math.Abs(z)) > g.edge {
			g.headings[i] = math.Atan2(-x, -z)
		}
		sine, cosine := math.Sincos(g.headings[i] / 2)
		b.Position = [3]float32{float32(x + speed*2*sine*cosine), 0, float32(z + speed*(1-2*sine*sine))}
		b.Rotation = [4]float32{0, float32(sine), 0, float32(cosine)}
	}
}
