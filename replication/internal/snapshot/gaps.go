package snapshot

import (
	"math/bits"

	"github.com/libnetcode/libnetcode/replication/internal/bitio"
)

// gapCode is a code for the distance from one update's index to the next's. The distance 0 is an escape: see [headerCoder]. Each
// frame names its own code.
//
// The first few are for indexes that come in clusters. They give the distance 1 a single bit, and any other follows a clear bit.
// The rest are exponential Golomb codes of rising order.
type gapCode uint8

const (
	gapCodeBits    = 4
	clusteredCodes = 4
)

func (c gapCode) isClustered() bool { return c < clusteredCodes }

func (c gapCode) order() uint {
	if c.isClustered() {
		return uint(c) + 1
	}
	return uint(c) - clusteredCodes
}

// encode returns the bits of a distance within a table.
func (c gapCode) encode(distance uint32) bitio.Code {
	switch {
	case !c.isClustered():
		return bitio.NewCode(bitio.GolombCode(uint64(distance), c.order()))
	case distance == 1:
		return bitio.NewCode(1, 1)
	}
	return bitio.NewCode(0, 1).Then(bitio.GolombCode(uint64(max(distance, 1)-1), c.order()))
}

func (c gapCode) write(w *bitio.Writer, distance int) {
	code := c.encode(uint32(distance))
	w.Write(code.Value(), code.Width())
}

func (c gapCode) read(r *bitio.Reader) uint64 {
	if !c.isClustered() {
		return r.Golomb(c.order())
	}
	if r.Flag() {
		return 1
	}
	value := r.Golomb(c.order())
	return value + min(value, 1)
}

// shortGaps has the bits of the short distances in each code, which are quicker to look up than to work out.
var shortGaps [1 << gapCodeBits][512]uint32

func init() {
	for c := range shortGaps {
		for distance := range shortGaps[c] {
			shortGaps[c][distance] = uint32(gapCode(c).encode(uint32(distance)))
		}
	}
}

// chooseGapCode returns a code that suits the updates at the front of a queue, from a few of their distances.
func (s *Sender) chooseGapCode(queue []candidate) gapCode {
	const samples, typicalFrame = 16, 256
	queue = queue[:min(len(queue), typicalFrame)]
	var adjacent, apart, lengths int
	for i := 1; i < len(queue); i += len(queue)/samples + 1 {
		if !queue[i].follows {
			continue
		}
		states := s.groups[queue[i].group].states
		if distance := states[queue[i].at].slot - states[queue[i-1].at].slot; distance == 1 {
			adjacent++
		} else {
			apart++
			lengths += bits.Len32(uint32(distance))
		}
	}
	order := max(0, (lengths+apart/2)/max(apart, 1)-1)
	if 2*adjacent >= apart {
		return gapCode(min(max(order, 1), clusteredCodes) - 1)
	}
	return gapCode(min(clusteredCodes+order, 1<<gapCodeBits-1))
}
