package soak

import (
	"fmt"
	"time"

	"github.com/libnetcode/libnetcode/replication"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
	"github.com/libnetcode/libnetcode/replication/internal/timeline"
)

// This file is the part of the game that clients predict: runners, which follow their owners' inputs and fire shots.

const runnerType, shotType = 0, 1

type (
	control struct {
		Push, Fire int32
		Jump, Duck bool // an event, and a button
	}
	runner struct{ Place, Speed, Sum int32 }
	shot   struct{ Age int32 }
)

// running is what a client's game was given at each tick, when it last ran it.
type running struct {
	inputs   map[replication.Tick]control
	before   map[moment]runner
	heardOf  map[replication.RecordID]replication.Tick
	last     replication.Tick
	ranAt    time.Duration // when it was last given a new tick
	sampling sampling
	served   servedInput
	presses  presses
	engine   engine
	// strays is set until a step has moved every record that the client predicts.
	strays bool
}

type moment struct {
	tick replication.Tick
	id   replication.RecordID
}

func newRunning() running {
	return running{
		inputs: map[replication.Tick]control{}, before: map[moment]runner{}, heardOf: map[replication.RecordID]replication.Tick{}, presses: newPresses(),
	}
}

func (g *game) addRunners(d *design) {
	everyone, predicted := g.chance(0.3), class{predicted: true}
	d.text = fmt.Sprintf(`relay_inputs: %v
input: {push: {type: int, min: -3, max: 3}, fire: {type: int, min: 0, max: 1}, jump: {type: bool, event: true}, duck: {type: bool}}
%s  Runner:
    capacity: 4
    predicted_by: %s
    fields: {place: {type: int, predicted: true}, speed: {type: int, predicted: true}, sum: {type: int, predicted: true}}
  Shot:
    capacity: 24
    fields: {age: {type: int, predicted: true}}
`, everyone, d.text, map[bool]string{false: "owner", true: "everyone"}[everyone])
	d.kinds = []*kind{{classes: []class{predicted, predicted, predicted}, everyone: everyone, predicts: true}, {classes: []class{predicted}}}
}

// step is the game's own, on both sides. With no input, all comes to rest.
//
// It calls a function just before it destroys each shot.
func (m *machine) step(beforeDestroy func(replication.RecordID)) {
	shots := m.session.Table(shotType)
	for slot, id := range shots.IDs {
		s := &replication.Rows[shot](shots)[slot]
		if id != 0 && shots.Simulated[slot] == 1 {
			s.Age++
			if s.Age > 8 {
				beforeDestroy(id)
				m.must(m.session.Destroy(id))
			}
		}
	}
	runners := m.session.Table(runnerType)
	for slot, id := range runners.IDs {
		if id == 0 || runners.Simulated[slot] == 0 {
			continue
		}
		r := &replication.Rows[runner](runners)[slot]
		owner := int(runners.Owners[slot])
		in := control{}
		if fields, _ := m.session.Input(owner); fields != nil {
			in = *replication.As[control](fields)
		}
		r.Speed = r.Speed/2 + in.Push
		if in.Jump {
			r.Speed += 8
		}
		r.Place += r.Speed
		if in.Fire == 1 {
			_, err := m.session.Create(shotType, owner)
			m.allow(err, replication.ErrTableFull, replication.ErrNotAllowed)
		}
	}
}

func (s *server) stepRunners(tick replication.Tick) {
	if !s.design.inputs {
		return
	}
	s.checkPresses(tick)
	s.step(s.truth.destroy)
}

// withoutEvent returns the part of an input that the server gets on its own tick or not at all.
func withoutEvent(fields []byte) control {
	in := *replication.As[control](fields)
	in.Jump = false
	return in
}

func (p *player) runTicks() {
	if p.design.inputs {
		p.sampleInput()
	}
	r := &p.visit.running
	for step, ok := p.session.Tick(); ok; step, ok = p.session.Tick() {
		if step.Replay != (step.Tick <= r.last) {
			p.failf("after tick %d, player %d was given %+v", r.last, p.index, step)
		}
		if !step.Replay {
			r.last, r.ranAt = step.Tick, p.Now
			p.driveInTick(step.Tick)
		}
		if !p.design.inputs {
			continue
		}
		p.checkOwnInput(step)
		p.checkPresses(step)
		p.checkEngine(step)
		p.eachPredicted(func(id replication.RecordID, _ int) {
			r.before[moment{step.Tick, id}] = *replication.Row[runner](p.session, id)
		})
		p.runCommands(step)
		p.step(func(id replication.RecordID) { p.unconfirmed[id] = true })
		p.stray(step)
		p.saveEngine(step)
	}
	if p.design.inputs {
		if !p.isAwaitingEndOfOutage() {
			p.eachPredicted(p.checkPrediction)
			p.checkCommands()
		}
	}
}

// isAwaitingEndOfOutage reports whether the player may put a correction off, because the server is missing its inputs.
func (p *player) isAwaitingEndOfOutage() bool {
	if p.visit.running.last == 0 || !p.privateField("role", "replica", "predictor", "isInOutage").Bool() {
		return false
	}
	reconciledAt := replication.Tick(p.privateField("role", "replica", "predictor", "reconciledAt").Uint())
	return p.visit.running.last < reconciledAt+p.reach()/2
}

func (p *player) eachPredicted(visit func(id replication.RecordID, slot int)) {
	table := p.session.Table(runnerType)
	for slot, id := range table.IDs {
		if id != 0 && table.Simulated[slot] == 1 {
			visit(id, slot)
		}
	}
}

// checkPrediction requires a runner's prediction to go on from the server's newest state, if a rollback reaches that.
func (p *player) checkPrediction(id replication.RecordID, slot int) {
	v := p.visit
	// An update may come late, after a newer tick report has shown the runner to be at rest.
	heardOf := max(p.heardOf(slot), v.running.heardOf[id])
	v.running.heardOf[id] = heardOf
	from, ran := v.running.before[moment{heardOf + 1, id}]
	r := v.truth.record(id)
	if ran && v.running.last-heardOf <= p.reach() && r.indexAt(heardOf) >= 0 {
		newest := &r.states[r.indexAt(heardOf)]
		if newest.row == nil { // the client has the runner's last state, and its removal is waiting for messages
			newest = &newest.tombstones[0]
		}
		if truth := *replication.As[runner](newest.row); from != truth {
			p.failf("at tick %d, player %d predicts %s from %v at tick %d, where the server said %v%s",
				v.running.last, p.index, name(id), from, heardOf, truth, r.describeHistory(v, heardOf))
		}
		p.counts["predictions checked"]++
	}
}

// heardOf returns the tick of the newest state of a runner's fields. The table's may be that of its other group.
func (p *player) heardOf(slot int) replication.Tick {
	group := p.privateField("state", "Schema").Interface().(*schema.Schema).Types[runnerType].Groups[1]
	upTo := store.MaxTick
	if p.keepsCommands() { // a state then waits for the report that says which of them it includes
		upTo = store.Tick(p.privateField("role", "replica", "predictor", "reportedTick").Uint())
	}
	_, span, _ := p.privateField("state", "Timeline").Interface().(*timeline.Timeline).StateAt(group, slot, upTo)
	return min(span.Until, upTo)
}
