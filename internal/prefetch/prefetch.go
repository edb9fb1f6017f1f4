// Package prefetch asks the processor to load memory into its caches before it is needed.
//
// A frame visits each connection's objects once, and by then the game has pushed them out of the caches. Following their pointers
// waits for one load after another, whereas a [List] starts all the loads at once.
//
// A prefetch is only a hint. It cannot fault, and changes nothing but speed, so an address may be out of date.
package prefetch

import (
	"reflect"
	"unsafe"
)

// FewClients is how many clients stay in the cache by themselves, so that a prefetch would only add to the cost.
const FewClients = 32

const (
	lineBytes = 64
	// maxSpans and maxLines bound a list, so that fetching it does not push out what is still in use.
	maxSpans = 23
	maxLines = 512
)

// span is the address of a cache line, plus how many lines to load from there, which is less than lineBytes. It does not
// keep that memory alive.
type span uintptr

func (s span) start() uintptr { return uintptr(s) &^ (lineBytes - 1) }
func (s span) lines() uintptr { return uintptr(s) % lineBytes }

// List is memory that is used together. It ignores what it has no room for. The zero value is empty.
type List struct {
	count uint32
	lines uint32
	spans [maxSpans]span
}

// Add adds an object to a list, unless it is nil.
func Add[T any](l *List, object *T) { l.add(unsafe.Pointer(object), unsafe.Sizeof(*object)) }

// AddSlice adds a slice's elements to a list.
func AddSlice[T any](l *List, elements []T) {
	first := unsafe.SliceData(elements)
	l.add(unsafe.Pointer(first), uintptr(len(elements))*unsafe.Sizeof(*first))
}

// AddDynamic adds the object that an interface points to, if it holds a pointer. For a map, it adds the header, which has the length.
func AddDynamic(l *List, object any) {
	switch value := reflect.ValueOf(object); value.Kind() {
	case reflect.Pointer:
		l.add(value.UnsafePointer(), value.Type().Elem().Size())
	case reflect.Map:
		l.add(value.UnsafePointer(), 1)
	}
}

// add is kept out of its many callers.
//
//go:noinline
func (l *List) add(start unsafe.Pointer, bytes uintptr) {
	if start == nil || bytes == 0 {
		return
	}
	at, end := uintptr(start)&^(lineBytes-1), uintptr(start)+bytes
	for at < end && l.count < maxSpans && l.lines < maxLines {
		lines := min((end-at+lineBytes-1)/lineBytes, lineBytes-1)
		l.spans[l.count] = span(at + lines)
		l.count++
		l.lines += uint32(lines)
		at += lines * lineBytes
	}
}

// Fetch starts to load the list's memory.
func (l *List) Fetch() {
	for _, s := range l.spans[:l.count] {
		fetch(s.start(), s.start()+s.lines()*lineBytes)
	}
}

// Slice starts to load a slice's elements.
func Slice[T any](elements []T) {
	first := unsafe.SliceData(elements)
	start := uintptr(unsafe.Pointer(first))
	fetch(start, start+uintptr(len(elements))*unsafe.Sizeof(*first))
}

// Object starts to load an object.
func Object[T any](object *T) {
	start := uintptr(unsafe.Pointer(object))
	fetch(start, start+unsafe.Sizeof(*object))
}
