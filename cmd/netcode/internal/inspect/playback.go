package inspect

import (
	"errors"
	"sort"
	"sync"
	"time"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/recording"
	"github.com/libnetcode/libnetcode/internal/observe"
	"github.com/libnetcode/libnetcode/replication"
)

// playback shows a recording at any moment. A session plays its records, as a game's would, and its notes have the statistics.
type playback struct {
	name   string
	length time.Duration
	// isOfView is whether an observer recorded one player's view.
	isOfView, isCut bool
	notes           []recording.Note
	corrections     []recording.Corrections

	mutex   sync.Mutex
	session *replication.Session
	world   *world
	// position is the time that the world is at, or -1.
	position time.Duration
	// reports has the notes that the world uses, by index.
	reports map[int]*observe.Report
}

// newPlayback plays a recording under a schema, or if that is nil under its own.
func newPlayback(name string, r *recording.Opened, schema *replication.Schema) (_ *playback, err error) {
	if schema == nil && r.SchemaText() == nil {
		return nil, errors.New("it does not have its schema, as a clip does not; give --schema")
	}
	p := &playback{name: name, position: -1}
	if schema == nil {
		if schema, err = replication.ParseSchema("its schema", r.SchemaText()); err != nil {
			return nil, err
		}
		p.notes = recording.Notes(r.Recording) // their totals go by this schema's indexes
		p.corrections = recording.CorrectionNotes(r.Recording)
	}
	p.world = worldOf(schema)
	if notes := recording.Notes(r.Recording); len(notes) > 0 {
		first, err := notes[0].Report(schema)
		p.isOfView = err != nil || first.View != observe.Everything
	}
	p.session, err = replication.NewSession(schema, &replication.Config{Mode: replication.ModePlayback}, 0)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(p.session.Play(r.Recording), p.session.SetSpeed(0)); err != nil {
		return nil, err
	}
	status, err := p.session.Playback()
	p.length = status.Duration
	p.isCut = r.IsCut || status.IsCut
	return p, err
}

// seek brings the world to a time from the start.
func (p *playback) seek(to time.Duration) error {
	if to == p.position {
		return nil
	}
	p.position = -1
	if err := p.session.Seek(to); err != nil {
		return err
	}
	p.session.Receive(0)
	for _, more := p.session.Poll(); more; _, more = p.session.Poll() {
		continue // the tables say all that the page needs
	}
	heading := &observe.Report{View: observe.Everything, MaxClients: p.session.MaxClients()}
	heading.Level, heading.LevelName = p.session.Level()
	for step, due := p.session.Tick(); due; step, due = p.session.Tick() {
		heading.Tick = uint64(step.Tick)
	}
	p.world.last = heading
	p.world.mayHide = p.isOfView || p.session.ClientIndex() >= 0
	p.takeRecords()

	status, err := p.session.Playback()
	if err == nil {
		err = errors.Join(p.takeReports(status.Position), p.takeCorrections(status.Position))
	}
	if err == nil {
		p.position = to
	}
	return err
}

// takeRecords gives the world the session's records. Their rows stay in its tables.
func (p *playback) takeRecords() {
	for recordType, records := range p.world.records {
		clear(records)
		t := p.session.Table(recordType)
		for slot, id := range t.IDs {
			if id != 0 {
				records[uint64(id)] = observe.Change{
					ID: uint64(id), Owner: int(t.Owners[slot]), Key: t.Keys[slot], Present: uint64(t.Present[slot]), Row: p.session.Data(id),
				}
			}
		}
	}
}

// takeReports gives the world the last report at a time, and the samples for its charts.
func (p *playback) takeReports(at time.Duration) error {
	const interval = sampleMillis * time.Millisecond
	lastAt := func(limit time.Duration) int {
		return sort.Search(len(p.notes), func(i int) bool { return p.notes[i].Time > limit }) - 1
	}
	earlier := p.reports
	p.reports = map[int]*observe.Report{}
	p.world.samples = nil
	for sample := at.Truncate(interval) - pastMillis*time.Millisecond; sample <= at+interval; sample += interval {
		index := lastAt(min(sample, at))
		if index < 0 || p.reports[index] != nil {
			continue
		}
		report := earlier[index]
		if report == nil {
			var err error
			if report, err = p.notes[index].Report(p.world.schema); err != nil {
				return err
			}
		}
		p.reports[index] = report
		p.world.last = report
		if sample <= at {
			p.world.samples = append(p.world.samples, report)
		}
	}
	return nil
}

// takeCorrections gives the world those of the minute up to a time.
func (p *playback) takeCorrections(at time.Duration) error {
	clear(p.world.corrections)
	first := sort.Search(len(p.corrections), func(i int) bool { return p.corrections[i].Time > at-pastMillis*time.Millisecond })
	for i := first; i < len(p.corrections) && p.corrections[i].Time <= at; i++ {
		corrections, err := p.corrections[i].Read()
		if err != nil {
			return err
		}
		// Several notes can have one time, so their indexes stand in for their times.
		if err := p.world.corrections.add(p.world.schema, time.Duration(i), corrections); err != nil {
			return err
		}
	}
	return nil
}

func (p *playback) lengthMillis() uint64 {
	return uint64(p.length.Round(time.Millisecond).Milliseconds())
}

func (p *playback) screen(q query) (*screen, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if err := p.seek(time.Duration(min(q.millis(), p.lengthMillis())) * time.Millisecond); err != nil {
		return nil, err
	}
	s := p.world.screen(q, p.world.last.View)
	s.Source = p.name
	s.Length = new(p.lengthMillis())
	s.HasOnlyRecords = len(p.notes) == 0
	if p.isCut {
		s.Problem = "Cut off or damaged; this is all that comes before"
	}
	return s, nil
}
