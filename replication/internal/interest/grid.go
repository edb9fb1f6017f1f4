package interest

import (
	"math"
	"math/bits"
	"slices"
	"sync"

	"github.com/libnetcode/libnetcode/replication/internal/bitset"
	"github.com/libnetcode/libnetcode/replication/internal/codec"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
	"github.com/libnetcode/libnetcode/replication/internal/store"
)

// Position is a point. In a world of two dimensions, the third is 0.
type Position [3]float64

func (p *Position) squaredDistance(other *Position) float64 {
	x := p[0] - other[0]
	y := p[1] - other[1]
	z := p[2] - other[2]
	return float64(x*x) + float64(y*y) + float64(z*z)
}

// readCaptured sets p to a record's position in the world at the last capture. That is where clients see the record, apart from
// rounding.
func (p *Position) readCaptured(ts *typeState, slot int) {
	p.read(ts.Type.Spatial, ts.Row(slot))
	if ts.links != nil && ts.links[slot].Parent != 0 {
		*p = ts.links[slot].ParentPose.Place(*p)
	}
}

// read sets p to a position field's value, corrected as it would be for the wire.
func (p *Position) read(f *codec.Field, row []byte) {
	value := f.In(row)
	if f.Unit == 4 && f.Count == 3 { // the usual field, whose value is nearly always valid
		x := codec.FloatAt(value, 4, 0)
		y := codec.FloatAt(value, 4, 1)
		z := codec.FloatAt(value, 4, 2)
		if f.Precision != 0 && x >= f.Min && x <= f.Max && y >= f.Min && y <= f.Max && z >= f.Min && z <= f.Max {
			p[0], p[1] = x, y
			p[2] = z
			return
		}
	}
	for axis := range p[:f.Count] {
		x := codec.FloatAt(value, f.Unit, axis)
		if math.IsNaN(x) {
			x = 0
		}
		if f.Precision != 0 && (x < f.Min || x > f.Max) {
			x = max(f.Min, min(x, f.Max))
		}
		p[axis] = x
	}
}

// cellsPerRadius sets the size of a cell. With larger cells a search checks more records in vain, and with smaller
// ones it visits more rows of cells.
const cellsPerRadius = 4

// grid is a spatial hash, which finds one type's records by position. The positions are updated after each capture that
// changes the type, and the first search after that sorts them into cells.
//
// Cell coordinates wrap round along each axis, so the world needs no bounds. The number of cells on each axis is
// chosen to fit the records, so a flat world has one layer.
type grid struct {
	movement
	t         *schema.Type
	live      bitset.Set
	scale     float64  // cells in a unit of length
	low, high [3]int64 // by axis: the lowest and the highest cell coordinate of any record
	shape     [3]int   // by axis: coordinates wrap after 2^shape cells

	sorted  sync.Once // workers search at the same time
	starts  []int32   // by cell: where its entries begin
	entries []entry   // the records, sorted by cell
	// These are by slot.
	positions []Position
	cells     []int32
	rooms     []roomFilter
}

// entry is a record in the grid, with all that a search needs to know of it.
type entry struct {
	Position
	slot  int32
	rooms roomFilter
}

// roomFilter summarises a list of rooms in 32 bits, by room number modulo 32. Two lists whose filters have no bit
// in common share no room, so a search can pass over most records of other rooms with one test.
type roomFilter uint32

func filterOf(rooms []Room) (filter roomFilter) {
	for _, name := range rooms {
		filter |= 1 << (name % 32)
	}
	return filter
}

func newGrid(t *schema.Type, memory *store.Memory) *grid {
	return &grid{
		movement:  movement{margin: t.Radius / marginsPerRadius, leaps: make([]int32, 0, maxLeaps+1)},
		t:         t,
		scale:     cellsPerRadius / t.Radius,
		starts:    store.Array[int32](memory, 2*t.Capacity+2),
		entries:   store.Array[entry](memory, t.Capacity),
		positions: store.Array[Position](memory, t.Capacity),
		cells:     store.Array[int32](memory, t.Capacity),
		rooms:     store.Array[roomFilter](memory, t.Capacity),
	}
}

// cellOf returns the cell coordinate of a position on one axis, before wrapping.
func (g *grid) cellOf(x float64) int64 {
	const edge = 1 << 60
	scaled := math.Floor(x * g.scale)
	if scaled > edge || scaled < -edge {
		scaled = math.Copysign(edge, scaled)
	}
	return int64(scaled)
}

// index wraps a cell's coordinates, and returns its index in starts. Cells that are neighbours in x have
// neighbouring indexes. The "&31" spares the compiler a check on each shift.
func (g *grid) index(x, y, z int64) int32 {
	wrap := func(cell int64, axis int) int32 { return int32(cell & (1<<(g.shape[axis]&31) - 1)) }
	return (wrap(z, 2)<<(g.shape[1]&31)|wrap(y, 1))<<(g.shape[0]&31) | wrap(x, 0)
}

// rebuild reads the positions that may have changed, and notes how the records have moved.
func (g *grid) rebuild(ts *typeState) {
	g.live = ts.Live
	g.sorted = sync.Once{}
	g.leaps = g.leaps[:0]
	for _, slot := range ts.Altered {
		g.noteLeap(slot)
	}
	moved := ts.Rewritten
	if ts.links != nil { // a child moves with its parent
		moved = ts.Live
	}
	limit := longestStep * g.margin
	longest := 0.0 // squared
	for slot := range moved.All() {
		p := &g.positions[slot]
		before := *p
		p.readCaptured(ts, slot)
		squared := p.squaredDistance(&before)
		if isStep := squared <= limit*limit; !isStep {
			g.noteLeap(int32(slot))
		} else if squared > longest {
			longest = squared
		}
	}
	g.noteStep(math.Sqrt(longest) / g.margin)
}

// fit picks a shape with no more than two cells for each record, and returns the number of cells.
func (g *grid) fit() (cells int) {
	low := Position{math.Inf(1), math.Inf(1), math.Inf(1)}
	high := Position{math.Inf(-1), math.Inf(-1), math.Inf(-1)}
	count := uint(0)
	for slot := range g.live.All() {
		for axis, x := range &g.positions[slot] {
			if x < low[axis] {
				low[axis] = x
			}
			if x > high[axis] {
				high[axis] = x
			}
		}
		count++
	}
	for axis := range g.shape {
		g.low[axis] = g.cellOf(low[axis])
		g.high[axis] = g.cellOf(high[axis])
		g.shape[axis] = bits.Len64(uint64(max(0, g.high[axis]-g.low[axis])))
	}
	for g.shape[0]+g.shape[1]+g.shape[2] > bits.Len(count) {
		longestAxis := slices.Index(g.shape[:], slices.Max(g.shape[:]))
		g.shape[longestAxis]--
	}
	return 1 << (g.shape[0] + g.shape[1] + g.shape[2])
}

// sort sorts the records by cell, with a counting sort. The counts begin two places along in starts. Summing
// them leaves each cell's start one place along, and placing the entries moves that on to the cell's end, which is
// the next cell's start.
func (g *grid) sort() {
	cells := g.fit()
	starts := g.starts[:cells+2]
	clear(starts)
	for slot := range g.live.All() {
		p := &g.positions[slot]
		g.cells[slot] = g.index(g.cellOf(p[0]), g.cellOf(p[1]), g.cellOf(p[2]))
		starts[g.cells[slot]+2]++
	}
	for i := 2; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	for slot := range g.live.All() {
		next := &starts[g.cells[slot]+1]
		// The fields are set one by one, because a struct literal is copied by way of the stack, which is slower.
		e := &g.entries[*next]
		e.Position = g.positions[slot]
		e.slot = int32(slot)
		e.rooms = g.rooms[slot]
		*next++
	}
}

// search finds the records around one viewpoint whose distance disagrees with a client's scope.
type search struct {
	from  Position
	rooms roomFilter // the client's
	held  bitset.Set // the client's scope
	// reach is the square of the radius for a record that is not held, and then for one that is. The second is larger,
	// so that a record at the edge does not keep entering and leaving.
	reach [2]float64

	// crossed lists the records that are held and out of reach, and those that are not held, are in reach and may share
	// a room with the client.
	crossed []int32
	// heldSeen counts the held records in the cells that were visited. Any others are too far away to be in them.
	heldSeen int
	// visited counts all the records in those cells.
	visited int
}

// search visits each cell within the exit radius of the search's viewpoint, or within its reach, a row of cells at a time.
func (g *grid) search(s *search) {
	g.sorted.Do(g.sort)
	extent := max(g.t.ExitRadius, math.Sqrt(s.reach[0]))
	var first, last [3]int64
	for axis, x := range s.from {
		first[axis] = max(g.cellOf(x-extent), g.low[axis])
		lastBeforeRepeat := first[axis] + 1<<g.shape[axis] - 1
		last[axis] = min(g.cellOf(x+extent), g.high[axis], lastBeforeRepeat)
	}
	for z := first[2]; z <= last[2]; z++ {
		for y := first[1]; y <= last[1]; y++ {
			for x := first[0]; x <= last[0]; { // twice, if the row wraps
				end := min(last[0], x|(1<<g.shape[0]-1))
				from := g.starts[g.index(x, y, z)]
				to := g.starts[g.index(end, y, z)+1]
				s.checkEntries(g.entries[from:to])
				x = end + 1
			}
		}
	}
}

// checkEntries adds the entries that have crossed the radius to the result.
//
// This is the innermost loop. The processor cannot predict whether an entry is near, or held, so those are worked
// out as numbers. The only branch is on whether they differ, which is rare.
func (s *search) checkEntries(entries []entry) {
	from := s.from
	scope := s.held
	heldSeen := uint64(0)
	for i := range entries {
		e := &entries[i]
		held := scope.Bit(int(e.slot))
		near := uint64(0)
		if from.squaredDistance(&e.Position) <= s.reach[held] {
			near = 1
		}
		heldSeen += held
		if near != held && (held == 1 || e.rooms&s.rooms != 0) {
			s.crossed = append(s.crossed, e.slot)
		}
	}
	s.heldSeen += int(heldSeen)
	s.visited += len(entries)
}
