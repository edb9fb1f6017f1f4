package soak

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash"
	"hash/fnv"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"time"

	"github.com/libnetcode/libnetcode/internal/simtest"
	"github.com/libnetcode/libnetcode/replication"
)

// trial is one play of a game: a seed, and the clock, chances and incidents that come from it.
type trial struct {
	*simtest.Simulation
	*rand.Rand
	source *rand.PCG
	seed   uint64
	counts tally
	// setting describes the game, for whoever reads of a failure.
	setting string
	failure *failure
	// traffic is a hash of every datagram that a peer has sent, and of when it was sent.
	traffic hash.Hash64

	injectingFaults bool
	faultRate       float64 // scales how often things go wrong

	// planned is the rest of the script, or nil if the seed decides the incidents.
	planned, happened script
	round             int
	roundStart        time.Duration
	frames            map[int]uint64 // that each peer has run in this round
}

// failure ends a trial. Its check is the same whenever the same promise is broken.
type failure struct{ check, text string }

// runTrial plays a game to its end or its first failure. The script may be nil.
func runTrial(play func(*trial), seed uint64, planned script, counts tally) (tr *trial) {
	tr = &trial{source: rand.NewPCG(seed, 11), seed: seed, counts: counts, traffic: fnv.New64a(), planned: slices.Clone(planned), frames: map[int]uint64{}}
	tr.Simulation, tr.Rand = simtest.New(tr, seed), rand.New(tr.source)
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *failure:
			tr.failure = cause
		default:
			tr.failure = &failure{"panic", fmt.Sprintf("panic: %v\n%s", cause, debug.Stack())}
		}
	}()
	play(tr)
	return tr
}

func (tr *trial) noteSent(datagram []byte) {
	tr.traffic.Write(binary.AppendUvarint(nil, uint64(tr.Now)))
	tr.traffic.Write(datagram)
}

func (*trial) failf(format string, args ...any) {
	panic(&failure{format, fmt.Sprintf(format, args...)})
}

// Errorf and FailNow take the failures of package simtest.
func (tr *trial) Errorf(format string, args ...any) { tr.failf(format, args...) }
func (tr *trial) FailNow()                          { tr.failf("the simulation has failed") }

func (*trial) must(err error) {
	if err != nil {
		_, file, line, _ := runtime.Caller(1)
		place := fmt.Sprint(filepath.Base(file), ":", line)
		panic(&failure{place, fmt.Sprint(place, ": ", err)})
	}
}

// allow fails on any error but those that a race with the network can cause.
func (tr *trial) allow(err error, races ...error) (succeeded bool) {
	for _, race := range races {
		if errors.Is(err, race) {
			return false
		}
	}
	if err != nil {
		tr.failf("an error that no race explains: %v", err)
	}
	return true
}

// checkEnding refuses the reasons that no honest peer gives cause for.
func (tr *trial) checkEnding(e *replication.Event) {
	tr.counts["endings: "+e.Reason.String()]++
	switch e.Reason {
	case replication.ReasonLeft, replication.ReasonKicked, replication.ReasonServerClosed, replication.ReasonTimedOut, replication.ReasonNoAnswer,
		replication.ReasonServerFull, replication.ReasonJoinTimedOut, replication.ReasonReplaced, replication.ReasonTokenExpired:
	default:
		tr.failf("the connection of client %d ended: %v", e.ClientID, e.Reason)
	}
}

// settleLimit is how long a game may take to come right, once the network is sound.
const settleLimit = 90 * time.Second

// runUntilSettled runs a game until no peer lacks anything.
func (tr *trial) runUntilSettled(run func(time.Duration), lack func() string) {
	start := tr.Now
	for run(time.Second); lack() != ""; run(time.Second) {
		if tr.Now-start > settleLimit {
			tr.failf("after %v without faults, %s", settleLimit, lack())
		}
	}
}

func (tr *trial) chance(share float64) bool { return tr.Float64() < share }

func (tr *trial) span(least, most time.Duration) time.Duration {
	return least + time.Duration(tr.Int64N(int64(most-least)+1))
}

func pick[T any](random interface{ IntN(int) int }, choices ...T) T {
	return choices[random.IntN(len(choices))]
}
