package replication_test

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/replication"
)

const encodedSchema = `
name: encoded
tick_rate: 60
records:
  Probe:
    capacity: 1
    fields:
      place: {type: vec3, min: -100000, max: 100000, precision: 0.001}
      coarse: {type: quat, bits: 4}
      fine: {type: quat, bits: 16}
      turn: {type: quat}
      aim: {type: angle, bits: 16}
      fuel: {type: int, min: 0, max: 100, default: 50}
      handle: {type: int, local: true}
`

// These are the offsets of a Probe's fields.
const (
	probeCoarse = 12
	probeAim    = 60
	probeFuel   = 64
	probeHandle = 68
)

func encodedStruct(t testing.TB) *replication.Struct {
	schema, err := replication.ParseSchema("encoded", []byte(encodedSchema))
	require.NoError(t, err)
	require.Nil(t, schema.Struct("Prone"))
	return schema.Struct("Probe")
}

func putProbeFloats(row []byte, offset int, values ...float64) {
	for i, value := range values {
		binary.NativeEndian.PutUint32(row[offset+4*i:], math.Float32bits(float32(value)))
	}
}

// stirProbe changes some fields. Its rotations have components of nearly one size, so that rounding changes which is largest.
func stirProbe(random *rand.Rand, row []byte) {
	if random.IntN(2) == 0 {
		putProbeFloats(row, 4*random.IntN(3), (random.Float64()-0.5)*math.Pow(10, 5*random.Float64()))
	}
	for offset := probeCoarse; offset < probeAim; offset += 16 {
		if random.IntN(3) != 0 {
			continue
		}
		spread := math.Pow(10, -6*random.Float64())
		near := func() float64 { return 1 + spread*random.NormFloat64() }
		putProbeFloats(row, offset, near(), float64(random.IntN(3)-1)*near(), float64(random.IntN(2))*near(), -near())
	}
	if random.IntN(2) == 0 {
		putProbeFloats(row, probeAim, 10*random.NormFloat64())
	}
}

func decodeAll(t testing.TB, s *replication.Struct, data, baseline []byte) []byte {
	row := slices.Clone(s.Default)
	taken, err := s.Decode(row, append(slices.Clip(data), 0xff, 0xff), baseline)
	require.NoError(t, err)
	require.Equal(t, len(data), taken)
	return row
}

func encodeAll(t testing.TB, s *replication.Struct, row, baseline []byte) []byte {
	data, err := s.Encode(nil, row, baseline)
	require.NoError(t, err)
	require.LessOrEqual(t, len(data), s.MaxEncodedBytes())
	return data
}

// The sender has its own unrounded rows, and the receiver only those that it decoded.
func TestAChainOfDeltasDecodesAsEachWholeRowDoes(t *testing.T) {
	probe := encodedStruct(t)
	random := rand.New(rand.NewPCG(1, 2))
	sent := slices.Clone(probe.Default)
	received := slices.Clone(probe.Default)
	wholeBytes, deltaBytes := 0, 0
	for range 20000 {
		baseline := slices.Clone(sent)
		stirProbe(random, sent)
		whole := encodeAll(t, probe, sent, nil)
		delta := encodeAll(t, probe, sent, baseline)
		require.LessOrEqual(t, len(delta), len(whole))
		wholeBytes += len(whole)
		deltaBytes += len(delta)

		_, err := probe.Decode(received, delta, received)
		require.NoError(t, err)
		require.Equal(t, decodeAll(t, probe, whole, nil), received)
		require.Equal(t, received, decodeAll(t, probe, delta, baseline))
	}
	require.Less(t, deltaBytes, wholeBytes*2/3)
}

func TestEncodingLeavesLocalFieldsAloneAndRefusesBadValues(t *testing.T) {
	probe := encodedStruct(t)
	row := slices.Clone(probe.Default)
	row[probeHandle] = 7
	row[probeFuel] = 100
	data := encodeAll(t, probe, row, nil)
	require.Zero(t, decodeAll(t, probe, data, nil)[probeHandle])
	row[probeFuel] = 3
	_, err := probe.Decode(row, data, nil)
	require.NoError(t, err)
	require.Equal(t, []byte{100, 7}, []byte{row[probeFuel], row[probeHandle]})

	row[probeFuel] = 101
	kept, err := probe.Encode([]byte{1}, row, nil)
	require.ErrorContains(t, err, "Probe.fuel")
	require.Equal(t, []byte{1}, kept)
	_, err = probe.Encode(nil, row[1:], nil)
	require.ErrorIs(t, err, replication.ErrInvalidArgument)
	_, err = probe.Decode(row, data, row[1:])
	require.ErrorIs(t, err, replication.ErrInvalidArgument)
}

func TestEncodingAndDecodingAllocateNothing(t *testing.T) {
	probe := encodedStruct(t)
	row := slices.Clone(probe.Default)
	stirProbe(rand.New(rand.NewPCG(1, 2)), row)
	buffer := make([]byte, 0, probe.MaxEncodedBytes())
	// Under the race detector, a sync.Pool drops some of what it is given, so this looks for the least.
	least := math.Inf(1)
	for range 50 {
		least = min(least, testing.AllocsPerRun(1, func() {
			data, _ := probe.Encode(buffer, row, probe.Default)
			_, _ = probe.Decode(row, data, probe.Default)
		}))
	}
	require.Zero(t, least)
}

// checkAnyData requires that data either fails and changes nothing, or gives a row that survives its own round trip.
func checkAnyData(t testing.TB, s *replication.Struct, data []byte) {
	row := slices.Clone(s.Default)
	if _, err := s.Decode(row, data, row); err != nil {
		require.ErrorIs(t, err, replication.ErrMalformed)
		require.True(t, bytes.Equal(s.Default, row))
		return
	}
	whole := encodeAll(t, s, row, nil)
	require.Equal(t, decodeAll(t, s, whole, nil), decodeAll(t, s, encodeAll(t, s, row, s.Default), s.Default))
	_, err := s.Decode(row, whole[:len(whole)-1], nil)
	require.ErrorIs(t, err, replication.ErrMalformed)
}

func everyStruct(t testing.TB) []*replication.Struct {
	structs := []*replication.Struct{encodedStruct(t)}
	for _, path := range []string{"testdata/everything.yaml", "../ctest/defaults.yaml"} {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		schema, err := replication.ParseSchema(path, text)
		require.NoError(t, err)
		structs = append(structs, schema.Describe().Structs()...)
	}
	return structs
}

func TestAnyDataDecodesToAValidRowOrFails(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	for _, s := range everyStruct(t) {
		for size := range 1000 {
			data := make([]byte, size%(2*s.MaxEncodedBytes()+1))
			_, _ = random.Read(data)
			checkAnyData(t, s, data)
		}
	}
}

func FuzzDecodeStruct(f *testing.F) {
	structs := everyStruct(f)
	probe := slices.Clone(structs[0].Default)
	stirProbe(rand.New(rand.NewPCG(1, 2)), probe)
	f.Add(uint8(0), encodeAll(f, structs[0], probe, nil))
	for i, s := range structs {
		f.Add(uint8(i), encodeAll(f, s, s.Default, nil))
		f.Add(uint8(i), encodeAll(f, s, s.Default, s.Default))
	}
	f.Fuzz(func(t *testing.T, which uint8, data []byte) { checkAnyData(t, structs[int(which)%len(structs)], data) })
}
