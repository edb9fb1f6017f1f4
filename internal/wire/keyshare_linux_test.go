package wire

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"math"
	"os"
	"runtime/debug"
	"strings"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// hiddenKey is a key with each bit flipped, so that a test can look for the key without holding a copy.
type hiddenKey Key

// lend gives the key to a function, and zeroes it afterwards, as package netcode does. The key is on the heap.
//
//go:noinline
func (h *hiddenKey) lend(use func(*Key)) {
	key := new(Key)
	for i := range key {
		key[i] = ^h[i]
	}
	use(key)
	clear(key[:])
}

// copies counts the key in the test's own heap and stacks, whether in use or freed. It leaves out the first and last
// bytes, which X25519 changes in its copy.
func (h *hiddenKey) copies(t *testing.T) (count int) {
	maps, err := os.ReadFile("/proc/self/maps")
	require.NoError(t, err)
	memory, err := os.Open("/proc/self/mem")
	require.NoError(t, err)
	defer func() { require.NoError(t, memory.Close()) }()
	onHeap := uintptr(unsafe.Pointer(&maps[0]))
	for line := range strings.Lines(string(maps)) {
		var from, to uintptr
		var access string
		_, err := fmt.Sscanf(line, "%x-%x %s", &from, &to, &access)
		require.NoError(t, err)
		if access != "rw-p" || from>>32 != onHeap>>32 {
			continue
		}
		page := make([]byte, os.Getpagesize())
		for at := from; at < to; at += uintptr(len(page)) {
			_, err := memory.ReadAt(page, int64(at))
			require.NoError(t, err)
			for i := range page {
				page[i] = ^page[i]
			}
			count += bytes.Count(page, h[1:KeyBytes-1])
			clear(page) // flipping has turned any hidden key into the real one
		}
	}
	return count
}

// onFreshStack runs a function on a goroutine that then waits, so that nothing overwrites what it leaves on its stack.
func onFreshStack(t *testing.T, run func()) {
	done := make(chan struct{})
	go func() {
		run()
		close(done)
		<-t.Context().Done()
	}()
	<-done
}

// copiesLeftBy counts the copies of a new key that some steps leave. A signal may save the registers while they hold the
// key, which no code can prevent, so this is the least of several tries.
func copiesLeftBy(t *testing.T, begin func(*Key) *Exchange, end func(*Exchange)) int {
	least := math.MaxInt
	for try := 0; try < 5 && least > 0; try++ {
		var key hiddenKey
		var exchange *Exchange
		_, _ = rand.Read(key[:])
		onFreshStack(t, func() { key.lend(func(k *Key) { exchange = begin(k) }) })
		onFreshStack(t, func() { end(exchange) })
		least = min(least, key.copies(t))
	}
	return least
}

func TestNoCopyOfAPrivateKeyOutlivesItsExchange(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // so that freed memory is not reused
	offer := func(k *Key) *Exchange { return NewOffer(ForwardSecrecy|Migration, k) }
	answer := func(features Features, k *Key) *Exchange {
		return must(NewAnswer(offer(&Key{1: 1}).Offer, features, &IDGroup{}, k))
	}
	finishWith := func(features Features) func(*Exchange) {
		return func(x *Exchange) { assert.NoError(t, x.Finish(answer(features, &Key{1: 2}).Answer)) }
	}
	nothing := func(*Exchange) {}

	require.Equal(t, 1, copiesLeftBy(t, offer, nothing), "the search finds a key that is in use")
	assert.Zero(t, copiesLeftBy(t, offer, finishWith(ForwardSecrecy)), "answered")
	assert.Zero(t, copiesLeftBy(t, offer, finishWith(Migration)), "answered with no forward secrecy")
	assert.Zero(t, copiesLeftBy(t, offer, (*Exchange).Wipe), "abandoned")
	assert.Zero(t, copiesLeftBy(t, func(k *Key) *Exchange { return answer(ForwardSecrecy, k) }, nothing), "on a server")
}
