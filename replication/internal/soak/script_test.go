package soak

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// This file decides a game's incidents. They come from the seed, or else from a script, which lets a failure be played again
// with fewer of them. Each round, frame and incident has random numbers of its own, so leaving one out changes little else.

// incident is a fault, a feature that is switched on, or a round or a drill that is played. All but a fault are at time 0.
type incident struct {
	round int // 0 before the first
	name  string
	peer  int
	at    time.Duration // from the start of the round, in whole milliseconds
}

// script is some incidents, in the order in which they happened.
type script []incident

const emptyScript = "none"

func (s script) String() string {
	words := make([]string, len(s))
	for i, in := range s {
		words[i] = fmt.Sprintf("%d:%s:%d:%v", in.round, in.name, in.peer, in.at)
	}
	return strings.Join(words, ",") + when(len(s) == 0, emptyScript)
}

func parseScript(text string) (script, error) {
	s := script{}
	if text == emptyScript {
		return s, nil
	}
	for word := range strings.SplitSeq(text, ",") {
		var in incident
		var at string
		_, err := fmt.Sscanln(strings.ReplaceAll(word, ":", " "), &in.round, &in.name, &in.peer, &at)
		if err == nil {
			in.at, err = time.ParseDuration(at)
		}
		if err != nil {
			return nil, fmt.Errorf("%q is not round:incident:peer:time: %w", word, err)
		}
		s = append(s, in)
	}
	return s, nil
}

// mix returns a number that depends on every bit of some others.
func mix(numbers ...uint64) (sum uint64) {
	for _, n := range numbers {
		for range 2 {
			sum = (sum + n + 1) * 0x9e3779b97f4a7c15
			sum ^= sum >> 32
		}
	}
	return sum
}

// fraction turns a mixed number into one from 0 up to 1.
func fraction(mixed uint64) float64 { return float64(mixed>>11) / (1 << 53) }

func (in incident) hash() uint64 {
	name := uint64(0)
	for _, letter := range in.name {
		name = 131*name + uint64(letter)
	}
	return mix(uint64(in.round), name, uint64(in.peer), uint64(in.at))
}

// happens reports whether a fault befalls a peer now, which it does with some chance unless there is a script.
func (tr *trial) happens(name string, peer int, share float64) bool {
	return tr.decide(incident{tr.round, name, peer, (tr.Now - tr.roundStart).Truncate(time.Millisecond)}, share)
}

// happensInRound reports whether something befalls a peer at a point that each round has. It is to be asked once in the round.
func (tr *trial) happensInRound(name string, peer int, share float64) bool {
	return tr.decide(incident{round: tr.round, name: name, peer: peer}, share)
}

// uses reports whether a feature is switched on for a peer. It is to be asked once, before the first round.
func (tr *trial) uses(feature string, peer int, share float64) bool {
	return tr.decide(incident{name: feature, peer: peer}, share)
}

// beginRound reports whether the next round is to be played.
func (tr *trial) beginRound() bool {
	tr.round++
	tr.roundStart = tr.Now
	clear(tr.frames)
	return tr.decide(incident{round: tr.round, name: "round"}, 1)
}

func (tr *trial) beginFrame(peer int) {
	tr.frames[peer]++
	tr.source.Seed(mix(tr.seed, uint64(tr.round), uint64(peer)), mix(tr.frames[peer]))
	tr.Lines = tr.Lines[max(0, len(tr.Lines)-8):]
}

func (tr *trial) decide(in incident, share float64) bool {
	if tr.planned != nil {
		due := slices.IndexFunc(tr.planned, func(p incident) bool {
			return p.round == in.round && p.peer == in.peer && p.at <= in.at && p.name == in.name
		})
		if due < 0 {
			return false
		}
		in = tr.planned[due]
		tr.planned = slices.Delete(tr.planned, due, due+1)
	} else if fraction(mix(tr.seed, in.hash())) >= share || slices.Contains(tr.happened, in) {
		return false
	}
	tr.happened = append(tr.happened, in)
	tr.counts["incidents: "+in.name]++
	tr.source.Seed(mix(tr.seed), in.hash())
	return true
}
