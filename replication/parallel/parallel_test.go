package parallel_test

import (
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/replication/parallel"
)

func TestEachJobRunsOnceAndAPanicReachesTheCaller(t *testing.T) {
	pool := parallel.New(3)
	defer pool.Close()
	require.PanicsWithValue(t, "job", func() { pool.For(9, func(int, int) { panic("job") }) })
	for _, n := range []int{0, 1, 2, 1000} {
		runs := make([]int, n)
		pool.For(n, func(_, index int) { runs[index]++ })
		require.Equal(t, slices.Repeat([]int{1}, n), runs)
	}
}

func TestALoopAllocatesNothing(t *testing.T) {
	pool := parallel.New(3)
	defer pool.Close()
	job := func(int, int) { runtime.Gosched() } // so that the helpers join, and the caller waits for them
	require.Zero(t, testing.AllocsPerRun(100, func() { pool.For(8, job) }))
}
