package event

// blockEntries is how many entries are allocated at a time.
const blockEntries = 64

// entries is a queue that grows a block at a time. Entries are large and a change of level makes tens of thousands, so copying them
// all to grow would stall a frame. It reuses its blocks, so a steady flow allocates nothing. The zero value is empty.
type entries struct {
	// blocks is a circle, in which the oldest entry is at an offset in the block at first. The spare blocks come last.
	blocks               []*[blockEntries]entry
	first, offset, count int
}

// at returns the entry at an index, counting from the oldest.
func (q *entries) at(index int) *entry {
	position := uint(q.offset + index)
	block := q.first + int(position/blockEntries)
	if block >= len(q.blocks) {
		block -= len(q.blocks)
	}
	return &q.blocks[block][position%blockEntries]
}

// extend adds an entry without clearing it, and returns it to be filled in.
func (q *entries) extend() *entry {
	if q.offset+q.count == len(q.blocks)*blockEntries {
		if q.first > 0 {
			q.blocks = append(q.blocks[q.first:], q.blocks[:q.first]...)
			q.first = 0
		}
		q.blocks = append(q.blocks, new([blockEntries]entry))
	}
	q.count++
	return q.at(q.count - 1)
}

// dropOldest forgets the oldest entry, and does not clear it.
func (q *entries) dropOldest() {
	q.count--
	q.offset++
	switch {
	case q.count == 0: // so that a light flow stays in one block
		q.offset = 0
	case q.offset == blockEntries:
		q.offset = 0
		q.first = (q.first + 1) % len(q.blocks)
	}
}
