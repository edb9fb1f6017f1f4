package soak

import (
	"bytes"
	"fmt"
	"slices"
	"time"

	"github.com/libnetcode/libnetcode/replication"
)

// This file is what a game with a physics engine relies on: who predicts what, records at rest, and the news of a rollback.

func (s *server) switchPrediction(id replication.RecordID) {
	slot := s.someone()
	if slot == replication.OwnerServer {
		return
	}
	choice := pick(s.game, replication.PredictionOff, replication.PredictionBySchema, replication.PredictionOn)
	s.truth.record(id).exceptions[s.seats[slot].player.index].prediction = choice
	s.must(s.session.SetPlayerPrediction(slot, id, choice))
	s.counts["predictions switched"]++
}

// lackOfPrediction says if a client predicts a record that it should not, or the other way round.
func (p *player) lackOfPrediction(k *kind, table *replication.Table, slot int, s *state) string {
	seen, simulated := s.sights[p.index], table.Simulated[slot] == 1
	if seen.predictsIfNear {
		seen.mustPredict, seen.mayPredict = p.predictedPlaces(k.near).within(s.at, predictionRadius, predictionExitRadius)
		if seen.mustPredict {
			p.counts["records predicted near another"]++
		}
	}
	if simulated && k.predictedNearby && int(s.owner) != p.visit.slot {
		p.counts["records predicted by distance"]++
	}
	wrong := (simulated && !seen.mayPredict) || (!simulated && seen.mustPredict)
	return when(k.predicts && wrong, fmt.Sprint("simulated ", simulated))
}

// predictedPlaces returns where the server has the records of a kind that a client predicts.
func (p *player) predictedPlaces(k *kind) *outlook {
	var places outlook
	table := p.session.Table(slices.Index(p.design.kinds, k))
	for slot, id := range table.IDs {
		if r := p.visit.truth.records[id]; r != nil && r.raw != nil && table.Simulated[slot] == 1 {
			places.viewpoints = append(places.viewpoints, r.last().at.position())
		}
	}
	return &places
}

// strayAtRest has each client move all that it predicts while the world is still. The server sends nothing for such records, so
// only its tick reports can put them right.
func (g *game) strayAtRest() {
	if !g.design.inputs {
		return
	}
	for _, p := range g.players {
		p.visit.running.strays = true
	}
	g.settle()
}

// stray makes a client's step do what the server's does not: move, attach or destroy a predicted record.
func (p *player) stray(step replication.Step) {
	atRest := p.visit.running.strays && !step.Replay
	p.visit.running.strays = p.visit.running.strays && !atRest
	for recordType, k := range p.design.kinds {
		table := p.session.Table(recordType)
		for slot, id := range table.IDs {
			if id == 0 || !k.predicts || table.Simulated[slot] == 0 {
				continue
			}
			p.attachInTick(k, id)
			switch {
			case atRest:
				p.movePredicted(k, id)
				p.counts["records moved at rest"]++
			case p.every(10 * time.Second):
				p.movePredicted(k, id)
			case k.isDestructible() && p.every(30*time.Second):
				p.destroyPredicted(id)
			}
		}
	}
}

func (p *player) movePredicted(k *kind, id replication.RecordID) {
	for i := range k.Leaves {
		if leaf := &k.Leaves[i]; k.classes[leaf.Field].predicted && !isSecret(leaf) {
			p.setField(k, leaf, p.session.Data(id))
		}
	}
}

func (p *player) destroyPredicted(id replication.RecordID) {
	held := p.withTransforms()
	p.must(p.session.Destroy(id))
	for _, other := range held {
		if p.session.Data(other) == nil {
			p.unconfirmed[other] = true
		}
	}
	p.counts["parents wrongly destroyed"]++
}

// engine is a client's own copy of the runners that it predicts, which only the library's news keeps equal to their rows.
type engine struct {
	now         map[replication.RecordID]runner
	saved       map[replication.Tick]map[replication.RecordID]runner
	first, last replication.Tick // of those that it has run in this level
}

// reach returns how many ticks a rollback can run again.
func (p *player) reach() replication.Tick {
	return replication.Tick(p.config.MaxRollback / p.tick)
}

func engineBytes(runners map[replication.RecordID]runner) []byte {
	if runners == nil {
		return nil
	}
	return fmt.Append(nil, runners)
}

// checkEngine takes the engine back if the rows have gone back, and requires each runner that differs from it to be listed as corrected.
func (p *player) checkEngine(step replication.Step) {
	e := &p.visit.running.engine
	if step.RolledBackTo != 0 {
		e.now, e.last = e.saved[step.RolledBackTo], step.RolledBackTo
		if got := p.session.EngineState(e.last); !bytes.Equal(got, engineBytes(e.now)) || (got == nil && e.first != 0 && e.last >= e.first) {
			p.failf("in %+v, player %d had saved %v, and is given %q", step, p.index, e.now, got)
		}
		p.counts["engine states restored"]++
	}
	p.eachPredicted(func(id replication.RecordID, _ int) {
		own, known := e.now[id]
		row := *replication.Row[runner](p.session, id)
		switch {
		case slices.Contains(p.session.Corrected(), id):
			p.counts["records corrected"]++
		case known && own != row:
			p.failf("in %+v, player %d's %s has gone from %v to %v, and is not listed as corrected", step, p.index, name(id), own, row)
		}
	})
}

func (p *player) saveEngine(step replication.Step) {
	e := &p.visit.running.engine
	if e.saved == nil {
		e.saved, e.first = map[replication.Tick]map[replication.RecordID]runner{}, step.Tick
	}
	for skipped := max(e.last, step.Tick-min(step.Tick, 2*p.reach())) + 1; skipped < step.Tick; skipped++ {
		e.saved[skipped] = e.now
	}
	e.now, e.last = map[replication.RecordID]runner{}, step.Tick
	p.eachPredicted(func(id replication.RecordID, _ int) { e.now[id] = *replication.Row[runner](p.session, id) })
	e.saved[step.Tick] = e.now
	p.must(p.session.SaveEngineState(engineBytes(e.now)))
}
