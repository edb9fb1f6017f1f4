// Package rowcodec encodes one struct of a schema with no session, for a game that carries the bytes itself.
//
// An encoding is one bit that says whether it is a delta, and then the fields as package codec writes them. It is padded
// to a whole byte, and ends by itself, so that encodings can follow one another.
package rowcodec

import (
	"fmt"
	"sync"

	"github.com/libnetcode/libnetcode/replication/internal/bitio"
	"github.com/libnetcode/libnetcode/replication/internal/codec"
	"github.com/libnetcode/libnetcode/replication/internal/errs"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
)

const (
	// maxSettlingRounds bounds the search in [Codec.quantise]. A second round is rare, and a third rarer still.
	maxSettlingRounds = 4
	// maxDeltaGrowth is how many times larger than the whole state a delta can be.
	maxDeltaGrowth = 3
)

// Codec encodes the structs of one layout. Any number of goroutines may share it.
type Codec struct {
	layout  *schema.Layout
	prepare sync.Once // a schema has many structs, and a game may encode few
	group   codec.Group
	spare   sync.Pool // of *scratch
}

// scratch is the memory that one call works in.
type scratch struct {
	state, baseline codec.State
	row             []byte
	stamps          []uint32
	whole, delta    []byte
}

// New returns the codec of a layout.
func New(layout *schema.Layout) *Codec { return &Codec{layout: layout} }

func (c *Codec) formGroup() {
	for _, leaf := range c.layout.Leaves {
		if !c.layout.Fields[leaf.Parent].Local {
			c.group.Add(leaf)
		}
	}
	c.group.SetDefault(c.layout.Trimmed(c.layout.Default, make([]byte, c.layout.Size)))
}

// MaxBytes returns the size of the largest encoding.
func (c *Codec) MaxBytes() int {
	c.prepare.Do(c.formGroup)
	const framingBits = 2 // the bit that marks a delta, and the one that ends a long list of fields
	return (c.group.Bits + framingBits + 7) / 8
}

// borrow checks the sizes of a call's structs, and returns memory that the caller must put back in spare.
func (c *Codec) borrow(row, baseline []byte) (*scratch, error) {
	size := c.layout.Size
	if len(row) != size {
		return nil, errs.Invalid("the struct of %s has %d bytes, not %d", c.layout.Name, size, len(row))
	}
	if baseline != nil && len(baseline) != size {
		return nil, errs.Invalid("a baseline of %s has %d bytes, not %d", c.layout.Name, size, len(baseline))
	}
	if s, ok := c.spare.Get().(*scratch); ok {
		return s, nil
	}
	maxBytes := c.MaxBytes()
	return &scratch{
		state:    c.group.NewState(),
		baseline: c.group.NewState(),
		row:      make([]byte, size),
		stamps:   make([]uint32, len(c.group.Fields)),
		whole:    make([]byte, maxBytes+bitio.Slack),
		delta:    make([]byte, maxDeltaGrowth*maxBytes+bitio.Slack),
	}, nil
}

// quantise fills a state from a row. It returns the first field whose value does not fit, if any, and whether the state
// is settled: whether its decoded row quantises to that same state.
//
// Only a settled state can be a baseline, because the sender has the original row and the receiver has the decoded one.
// Most states are settled at once. But rounding a rotation can change which of its components is the largest, and so
// each rounded field is decoded and quantised again until it stays the same.
func (c *Codec) quantise(state codec.State, row, scratchRow []byte) (unfit *codec.Field, settled bool) {
	row = c.layout.Trimmed(row, scratchRow)
	settled = true
	for i := range c.group.Fields {
		f := &c.group.Fields[i]
		if _, fault := f.Quantise(&state, row); fault != codec.NoFault && unfit == nil {
			unfit = f
		}
		moving := f.Rounds()
		for round := 0; moving && round < maxSettlingRounds; round++ {
			f.Dequantise(scratchRow, state)
			moving, _ = f.Quantise(&state, scratchRow)
		}
		settled = settled && !moving
	}
	return unfit, settled
}

// Append adds a row's encoding to a buffer. That is a delta if there is a baseline and the delta is the shorter.
func (c *Codec) Append(buffer, row, baseline []byte) ([]byte, error) {
	s, err := c.borrow(row, baseline)
	if err != nil {
		return buffer, err
	}
	defer c.spare.Put(s)
	if unfit, _ := c.quantise(s.state, row, s.row); unfit != nil {
		return buffer, errs.Invalid("%s.%s has a value that the schema does not allow", c.layout.Name, unfit.Name)
	}

	w := bitio.NewWriter(s.whole)
	w.Flag(false)
	c.group.WriteWhole(&w, s.state)
	shortest := s.whole[:w.Bytes()]
	if baseline != nil {
		if delta := c.writeDelta(s, baseline); delta != nil && len(delta) < len(shortest) {
			shortest = delta
		}
	}
	return append(buffer, shortest...), nil
}

// writeDelta encodes the state in s against a row. It returns nil if that row cannot be a baseline.
func (c *Codec) writeDelta(s *scratch, baseline []byte) []byte {
	if _, settled := c.quantise(s.baseline, baseline, s.row); !settled {
		return nil
	}
	changes := codec.Changes{Stamps: s.stamps, Baseline: 0, Current: 1}
	for i := range c.group.Fields {
		s.stamps[i] = changes.Current
		if c.group.Fields[i].Equal(s.state, s.baseline) {
			s.stamps[i] = changes.Baseline
		}
	}
	w := bitio.NewWriter(s.delta)
	w.Flag(true)
	c.group.WriteDelta(&w, &s.state, s.baseline.Words, &codec.Trend{}, &changes, nil)
	return s.delta[:w.Bytes()]
}

// Decode writes the encoding at the start of some data into a row, and returns how many bytes it took. The row may be
// the baseline. If it fails, the row is as it was.
func (c *Codec) Decode(row, data, baseline []byte) (int, error) {
	s, err := c.borrow(row, baseline)
	if err != nil {
		return 0, err
	}
	defer c.spare.Put(s)

	r := bitio.NewReader(data)
	switch isDelta := r.Flag(); {
	case !isDelta:
		c.group.ReadWhole(&r, s.state)
	case baseline == nil:
		return 0, fmt.Errorf("%w: this %s is a delta, and there is no baseline", errs.ErrMalformed, c.layout.Name)
	default:
		if _, settled := c.quantise(s.state, baseline, s.row); !settled {
			return 0, fmt.Errorf("%w: this %s is a delta from another baseline", errs.ErrMalformed, c.layout.Name)
		}
		c.group.ReadDelta(&r, s.state, &codec.Trend{})
	}
	if r.Failed() {
		return 0, fmt.Errorf("%w: it is cut short, or is no %s", errs.ErrMalformed, c.layout.Name)
	}
	c.group.Dequantise(row, s.state)
	return r.Bytes(), nil
}
