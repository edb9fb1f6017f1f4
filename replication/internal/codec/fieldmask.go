package codec

import "github.com/libnetcode/libnetcode/replication/internal/bitio"

// fieldMask writes or reads which of a group's fields are in an update. A small group has one bit before each
// field. A large group would waste too many bits that way, so it has the gap before each field that is sent, and a
// 0 at the end.
type fieldMask struct{ fields, next int }

// hasFlags reports whether the group is small.
func (m *fieldMask) hasFlags() bool { return m.fields <= maxFlaggedFields }

// write must be called for each field in turn, with whether the field is to be sent. It returns that again.
func (m *fieldMask) write(w *bitio.Writer, field int, chosen bool) bool {
	if m.hasFlags() {
		return w.Flag(chosen)
	}
	if chosen {
		w.Golomb(uint64(field-m.next+1), 0)
		m.next = field + 1
	}
	return chosen
}

// finish ends the list, after the last field.
func (m *fieldMask) finish(w *bitio.Writer) {
	if !m.hasFlags() {
		w.Golomb(0, 0)
	}
}

// read returns the index of the next field that was sent, or -1 at the end.
func (m *fieldMask) read(r *bitio.Reader) int {
	if !m.hasFlags() {
		gap := r.Golomb(0)
		if gap > uint64(m.fields-m.next) {
			r.Fail()
		}
		if gap == 0 || r.Failed() {
			return -1
		}
		m.next += int(gap)
		return m.next - 1
	}
	for m.next < m.fields {
		m.next++
		if r.Flag() {
			return m.next - 1
		}
	}
	return -1
}
