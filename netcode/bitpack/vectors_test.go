package bitpack_test

import (
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/netcode/bitpack"
	"github.com/libnetcode/libnetcode/netcode/fixed"
)

// This file and ctest/test_bits.c check one file of vectors, which holds the Go packages and the C headers to the same results, and
// both to those of earlier releases. A line is an operation, five arguments in hexadecimal, "=" and the results. A float is its bits.
//
// The results of a packed value are the error of writing it after three other bits, the bytes, and what is read from those. Then
// come the results of reading from the arguments' own bytes, as a stand-in for a hostile packet.
const vectorsPath = "testdata/vectors.txt"

var (
	recordTo    = flag.String("vectors.to", "", "write new vectors to this file, for a longer run of the C test")
	recordCount = flag.Int("vectors.count", 24, "how many to write for each operation")
)

type arguments [5]uint64

func (a arguments) float(i int) float32       { return math.Float32frombits(uint32(a[i])) }
func (a arguments) number(i int) fixed.Number { return fixed.Number(a[i]) }

func (a arguments) bytes() (data []byte) {
	for _, argument := range a {
		data = binary.LittleEndian.AppendUint64(data, argument)
	}
	return data
}

func floatBits(values ...float32) (all []uint64) {
	for _, value := range values {
		all = append(all, uint64(math.Float32bits(value)))
	}
	return all
}

func calculate(name string, a arguments) (result fixed.Number, isArithmetic bool) {
	x, y := a.number(0), a.number(1)
	result, isArithmetic = map[string]fixed.Number{
		"add": x.Add(y), "sub": x.Sub(y), "mul": x.Mul(y), "div": x.Div(y), "abs": x.Abs(), "sqrt": x.Sqrt(),
		"length": fixed.Length(x, y, a.number(2)), "sin": x.Sin(), "cos": x.Cos(), "atan2": fixed.Atan2(x, y),
		"floor": fixed.FromInt(x.Floor()), "from_double": fixed.FromFloat(math.Float64frombits(a[0])),
		"to_double": fixed.Number(math.Float64bits(x.Float())),
	}[name]
	return result, isArithmetic
}

func writeValue(w *bitpack.Writer, name string, a arguments) {
	switch name {
	case "bits":
		w.WriteBits(a[0], int(int32(a[1])))
	case "int":
		w.WriteInt(int64(a[0]), int64(a[1]), int64(a[2]))
	case "varint":
		w.WriteVarint(a[0])
	case "signed_varint":
		w.WriteSignedVarint(int64(a[0]))
	case "aligned_bool":
		w.Align()
		w.WriteBool(a[0]%2 == 1)
	case "string":
		text, _, _ := strings.Cut(string(a.bytes()[:8]), "\x00")
		w.WriteString(text, int(a[1]%9))
	case "float":
		w.WriteFloat32(a.float(0))
	case "double":
		w.WriteFloat64(math.Float64frombits(a[0]))
	case "vector":
		w.WriteVector([]float32{a.float(0), a.float(1)}, a.float(2), a.float(3), int(a[4]))
	case "quat":
		w.WriteQuat([4]float32{a.float(0), a.float(1), a.float(2), a.float(3)}, int(a[4]))
	}
}

func readValue(r *bitpack.Reader, name string, a arguments) []uint64 {
	switch name {
	case "bits":
		return []uint64{r.ReadBits(int(int32(a[1])))}
	case "int":
		return []uint64{uint64(r.ReadInt(int64(a[1]), int64(a[2])))}
	case "varint":
		return []uint64{r.ReadVarint()}
	case "signed_varint":
		return []uint64{uint64(r.ReadSignedVarint())}
	case "aligned_bool":
		r.Align()
		return []uint64{map[bool]uint64{true: 1}[r.ReadBool()]}
	case "string":
		var text [8]byte
		copy(text[:], r.ReadString(int(a[1]%9)))
		return []uint64{binary.LittleEndian.Uint64(text[:])}
	case "float":
		return floatBits(r.ReadFloat32())
	case "double":
		return []uint64{math.Float64bits(r.ReadFloat64())}
	case "vector":
		var vector [2]float32
		r.ReadVector(vector[:], a.float(2), a.float(3), int(a[4]))
		return floatBits(vector[:]...)
	}
	quat := r.ReadQuat(int(a[4]))
	return floatBits(quat[:]...)
}

// codeOf returns an error's code in C.
func codeOf(err error) int {
	switch {
	case errors.Is(err, bitpack.ErrPastEnd):
		return 1
	case errors.Is(err, bitpack.ErrOutOfRange):
		return 2
	}
	return 0
}

func vectorOf(name string, a arguments) string {
	line := fmt.Sprintf("%s %x %x %x %x %x =", name, a[0], a[1], a[2], a[3], a[4])
	if result, isArithmetic := calculate(name, a); isArithmetic {
		return fmt.Sprintf("%s %x\n", line, uint64(result))
	}
	w := bitpack.NewWriter(make([]byte, 10)) // too small for the longest varint
	w.WriteBits(5, 3)
	writeValue(w, name, a)
	written, err := w.Written()
	line += fmt.Sprintf(" %d [%x]", codeOf(err), written)
	for _, data := range [][]byte{written, a.bytes()[:a[0]%13]} {
		r := bitpack.NewReader(data)
		r.ReadBits(3)
		for _, value := range readValue(r, name, a) {
			line += fmt.Sprintf(" %x", value)
		}
		line += fmt.Sprintf(" %d", codeOf(r.Err()))
	}
	return line + "\n"
}

func TestTheVectorsHold(t *testing.T) {
	text, err := os.ReadFile(vectorsPath)
	require.NoError(t, err)
	require.NotEmpty(t, text)
	for line := range strings.Lines(string(text)) {
		words := strings.Fields(line)
		var a arguments
		for i := range a {
			a[i], err = strconv.ParseUint(words[1+i], 16, 64)
			require.NoError(t, err)
		}
		require.Equal(t, words, strings.Fields(vectorOf(words[0], a)))
	}
}

// randomArguments returns arguments that are mostly valid for an operation, and often at its limits.
func randomArguments(random *rand.Rand, name string) (a arguments) {
	integer := func() uint64 {
		awkward := []int64{0, 1, -1, 1 << 31, 1 << 32, math.MaxInt64, math.MinInt64}
		if random.IntN(4) == 0 {
			return uint64(awkward[random.IntN(len(awkward))])
		}
		return uint64(int64(random.Uint64()) >> random.IntN(64))
	}
	float := func(scale float64) float64 {
		awkward := []float64{0, 0.5, -0.125, 1e-40, 1e30, math.Inf(-1), math.NaN()}
		if random.IntN(16) == 0 {
			return awkward[random.IntN(len(awkward))]
		}
		return scale * (2*random.Float64() - 1)
	}
	scale := math.Pow(2, 44*random.Float64()-10)
	switch name {
	case "bits":
		count := random.IntN(66)
		return arguments{random.Uint64() >> max(0, 64-count-random.IntN(8)/7), uint64(count)}
	case "int":
		x, y := int64(integer()), int64(integer())
		return arguments{uint64(x/2 + y/2), uint64(min(x, y)), uint64(max(x, y))}
	case "float":
		return arguments{floatBits(float32(float(scale)))[0]}
	case "double", "from_double":
		return arguments{math.Float64bits(float(scale))}
	case "vector":
		scale = math.Sqrt(scale)
		copy(a[:], floatBits(float32(float(scale)), float32(float(scale)), float32(-scale), float32(0.9*scale)))
		a[4] = []uint64{1, 3, 10, 100, 1000, 4096, bitpack.MaxStepsPerUnit, 0}[random.IntN(8)]
		return a
	case "quat":
		copy(a[:], floatBits(float32(float(1)), float32(float(1)), float32(float(1)), float32(float(1))))
		a[4] = uint64(3 + random.IntN(15))
		return a
	}
	return arguments{integer(), integer(), integer()}
}

func TestRecordVectors(t *testing.T) {
	if *recordTo == "" {
		t.Skip("it runs only with -vectors.to")
	}
	const names = "bits int varint signed_varint aligned_bool string float double vector quat " +
		"add sub mul div abs sqrt length sin cos atan2 floor from_double to_double"
	random := rand.New(rand.NewPCG(1, 2))
	var text []byte
	for name := range strings.FieldsSeq(names) {
		for range *recordCount {
			text = append(text, vectorOf(name, randomArguments(random, name))...)
		}
	}
	require.NoError(t, os.WriteFile(*recordTo, text, 0o644))
}
