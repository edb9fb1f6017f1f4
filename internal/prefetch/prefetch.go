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

const (
	// maxSpans and maxBytes bound a list, so that fetching it does not push out what is still in use.
	maxSpans = 24
	maxBytes = 32 << 10
)

// span is some memory. It does not keep that memory alive.
type span struct{ start, end uintptr }

// List is memory that is used together. It ignores what it has no room for. The zero value is empty.
type List struct {
	count int
	bytes uintptr
	spans [maxSpans]span
}

// Add adds an object to a list, unless it is nil.
func Add[T any](l *List, object *T) { l.add(unsafe.Pointer(object), unsafe.Sizeof(*object)) }

// AddSlice adds a slice's elements to a list.
func AddSlice[T any](l *List, elements []T) {
	first := unsafe.SliceData(elements)
	l.add(unsafe.Pointer(first), uintptr(len(elements))*unsafe.Sizeof(*first))
}

// AddDynamic adds the object that an interface points to, if it holds a pointer.
func AddDynamic(l *List, object any) {
	if value := reflect.ValueOf(object); value.Kind() == reflect.Pointer {
		l.add(value.UnsafePointer(), value.Type().Elem().Size())
	}
}

// add is kept out of its many callers.
//
//go:noinline
func (l *List) add(start unsafe.Pointer, bytes uintptr) {
	bytes = min(bytes, maxBytes-l.bytes)
	if start != nil && bytes > 0 && l.count < maxSpans {
		l.spans[l.count] = span{uintptr(start), uintptr(start) + bytes}
		l.count++
		l.bytes += bytes
	}
}

// Fetch starts to load the list's memory.
func (l *List) Fetch() {
	for _, s := range l.spans[:l.count] {
		fetch(s.start, s.end)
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
