package inspect

import (
	"encoding/binary"
	"maps"
	"slices"
	"time"

	"github.com/libnetcode/libnetcode/internal/observe"
)

// viewLifetime is how long a view is followed after a tab last asked for it. A tab in the background asks once a second.
const viewLifetime = 2 * time.Second

// views is what an observer wants the server to report.
type views struct {
	first int
	// askedAt has each player slot whose view some tab shows.
	askedAt map[int]time.Duration
	// told is the last message to the server, or empty.
	told string
}

// ask follows a view for a while, and reports false if too many others are followed.
func (v *views) ask(slot int, now time.Duration) bool {
	if _, isFollowed := v.askedAt[slot]; !isFollowed && len(v.askedAt) == observe.MaxOthers {
		return false
	}
	v.askedAt[slot] = now
	return true
}

// nextMessage returns what the server has yet to be told, or nil.
func (v *views) nextMessage(now time.Duration) []byte {
	maps.DeleteFunc(v.askedAt, func(_ int, at time.Duration) bool { return now-at > viewLifetime })
	message := binary.AppendUvarint(nil, uint64(v.first+1))
	for _, slot := range slices.Sorted(maps.Keys(v.askedAt)) {
		message = binary.AppendUvarint(message, uint64(slot+1))
	}
	if string(message) == v.told {
		return nil
	}
	v.told = string(message)
	return message
}
