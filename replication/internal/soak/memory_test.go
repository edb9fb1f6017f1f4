package soak

import (
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/libnetcode/libnetcode/netcode"
)

// ringBytes is the part of a connection's allowance for queues that may go on their bookkeeping, which never shrinks.
const ringBytes = 256 << 10

// checkMemory holds each session to what its config says that it can need.
func (g *game) checkMemory() {
	connections := len(g.players)
	if g.observer != nil {
		connections++
	}
	g.server.checkNeeds(connections)
	for _, p := range g.players {
		p.checkNeeds(1)
	}
}

// checkEmptyServer has everyone go, and requires the server to let go of their connections.
func (g *game) checkEmptyServer() {
	for _, p := range g.players {
		p.due = math.MaxInt64
		if g.chance(0.5) { // otherwise it times out
			p.session.Close()
		}
	}
	g.observer = nil
	g.run(netcode.DefaultTimeout + 5*time.Second)

	counted := newMemoryCounter()
	counted.count(reflect.ValueOf(g.server.session))
	for _, part := range []string{"server.conn", "snapshot.Sender", "link.Link"} {
		if path, isKept := counted.paths[part]; isKept {
			g.failf("a server with no clients still has a %s, by way of %s", part, path)
		}
	}
	g.counts["empty servers checked"]++
}

func (m *machine) checkNeeds(connections int) {
	needs, err := m.config.Memory(m.design.schema)
	m.must(err)
	records := int64(0)
	for _, k := range m.design.kinds {
		records += int64(k.Capacity)
	}
	// The pool is counted first and apart, since the allowance for queues would hide any other growth.
	counted := newMemoryCounter()
	counted.count(m.privateField("state", "Pool"))
	pooled := counted.total()
	counted.count(reflect.ValueOf(m.session))
	rest := counted.total() - pooled
	queues := int64(connections) * (needs.Queues - ringBytes)
	most := needs.Fixed + int64(connections)*(needs.Connection+ringBytes+records*needs.HeldRecord) + records*needs.ChangingRecord
	if pooled > queues || rest > most {
		m.failf("a session of mode %d holds %d bytes of its %d for queues, and %d of its %d besides", m.config.Mode, pooled, queues, rest, most)
	}
	const highest = "percent of its memory, at most, in any session"
	m.counts[highest] = max(m.counts[highest], int(100*rest/most))
}

// memoryCounter is the memory that some values lead to, but for the test's own and the shared schema.
type memoryCounter struct {
	// spans is the bytes of each struct and array, by the address at which they end. They overlap where one is a part of another.
	spans    map[uintptr]int64
	mapBytes int64
	// paths is the fields that first led to a pointer to each type, and path those that lead to the present value.
	paths map[string][]string
	path  []string
}

func newMemoryCounter() *memoryCounter {
	return &memoryCounter{spans: map[uintptr]int64{}, paths: map[string][]string{}}
}

func (s *memoryCounter) total() int64 {
	bytes, lowest := s.mapBytes, ^uintptr(0)
	for _, end := range slices.Backward(slices.Sorted(maps.Keys(s.spans))) {
		if start := end - uintptr(s.spans[end]); start < lowest {
			bytes += int64(min(end, lowest) - start)
			lowest = start
		}
	}
	return bytes
}

func (s *memoryCounter) count(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		owner := v.Type().Elem().PkgPath()
		if !v.IsNil() && !strings.HasSuffix(owner, "/soak") && !strings.HasSuffix(owner, "/schema") && s.take(v, 1) {
			if name := v.Type().Elem().String(); s.paths[name] == nil {
				s.paths[name] = slices.Clone(s.path)
			}
			s.count(v.Elem())
		}
	case reflect.Interface:
		s.count(v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			if v.Type().Name() == "transportSet" && v.Type().Field(i).Name == "unread" { // a view of the simulated network's own buffers
				continue
			}
			s.path = append(s.path, v.Type().Field(i).Name)
			s.count(v.Field(i))
			s.path = s.path[:len(s.path)-1]
		}
	case reflect.Slice:
		if s.take(v, v.Cap()) {
			s.countItems(v.Slice(0, v.Cap()))
		}
	case reflect.Array:
		s.countItems(v)
	case reflect.Map:
		for entries := v.MapRange(); entries.Next(); {
			s.mapBytes += int64(v.Type().Key().Size() + v.Type().Elem().Size())
			s.count(entries.Value())
		}
	}
}

func (s *memoryCounter) countItems(v reflect.Value) {
	for i := 0; v.Type().Elem().Kind() > reflect.Complex128 && i < v.Len(); i++ {
		s.count(v.Index(i))
	}
}

// take notes the items that a pointer or a slice leads to, and reports whether any is new.
func (s *memoryCounter) take(v reflect.Value, items int) bool {
	size := int64(items) * int64(v.Type().Elem().Size())
	end := v.Pointer() + uintptr(size)
	isNew := size > s.spans[end]
	s.spans[end] = max(s.spans[end], size)
	return isNew
}
