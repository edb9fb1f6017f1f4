//go:build amd64 || arm64

package prefetch

// fetch starts to load each 64-byte cache line from start up to end.
func fetch(start, end uintptr)
