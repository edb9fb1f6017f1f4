package schema

import (
	"math"
	"slices"

	"github.com/libnetcode/libnetcode/replication/internal/codec"
	"github.com/libnetcode/libnetcode/replication/internal/document"
)

const (
	defaultQuatBits  = 10
	defaultAngleBits = 12
)

// builtIn is a field type that needs no declaring: its name, the extra keys that it takes, and how to read those.
type builtIn struct {
	name  string
	keys  []string
	parse func(keys document.Mapping) codec.Field
}

var (
	intKeys   = []string{"min", "max"}
	floatKeys = []string{"min", "max", "precision"}

	builtIns = []builtIn{
		{"bool", nil, func(document.Mapping) codec.Field { return codec.NewBool() }},
		{"int", intKeys, intOf(4, math.MinInt32, math.MaxInt32)},
		{"int64", intKeys, intOf(8, math.MinInt64, math.MaxInt64)},
		{"float", floatKeys, floatsOf(1, 4)},
		{"vec2", floatKeys, floatsOf(2, 4)},
		{"vec3", floatKeys, floatsOf(3, 4)},
		{"double", floatKeys, floatsOf(1, 8)},
		{"dvec2", floatKeys, floatsOf(2, 8)},
		{"dvec3", floatKeys, floatsOf(3, 8)},
		{"angle", []string{"min", "max", "bits"}, parseAngle},
		{"quat", []string{"bits"}, parseQuat},
		{"ref", nil, func(document.Mapping) codec.Field { return codec.NewRef() }},
		{"text", []string{"max"}, blobOf(codec.NewText)},
		{"bytes", []string{"max"}, blobOf(codec.NewBytes)},
	}
)

// intOf returns the parser of an integer type. It is not inlined, since each call would then add a copy of that
// parser to the library.
//
//go:noinline
func intOf(unit int, minValue, maxValue int64) func(document.Mapping) codec.Field {
	return func(keys document.Mapping) codec.Field {
		low := keys.Get("min").IntOr(minValue, minValue, maxValue)
		high := keys.Get("max").IntOr(maxValue, minValue, maxValue)
		if low >= high {
			keys.Failf("min must be below max, but they are %d and %d", low, high)
		}
		return codec.NewInt(unit, low, high)
	}
}

func parseRange(keys document.Mapping, unit int) (minValue, maxValue float64) {
	minValue = keys.Need("min").Float()
	maxValue = keys.Need("max").Float()
	magnitude := max(-minValue, maxValue)
	if minValue >= maxValue {
		keys.Failf("min must be below max, but they are %v and %v", minValue, maxValue)
	} else if (unit == 4 && magnitude > math.MaxFloat32) || math.IsInf(maxValue-minValue, 1) {
		keys.Failf("the range reaches %v, which is more than the field can hold", magnitude)
	}
	return minValue, maxValue
}

//go:noinline
func hasAny(keys document.Mapping, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return keys.Get(name).Present() })
}

// floatsOf returns the parser of a float or vector type. Like [intOf], it is not inlined.
//
//go:noinline
func floatsOf(count, unit int) func(document.Mapping) codec.Field {
	bits := map[int]int{4: 32, 8: 52}[unit]
	return func(keys document.Mapping) codec.Field {
		if !hasAny(keys, floatKeys) {
			return codec.NewExactFloat(count, unit)
		}
		minValue, maxValue := parseRange(keys, unit)
		precision := keys.Need("precision").Float()
		tooManySteps := (maxValue-minValue)/precision >= math.Ldexp(1, bits)-2
		tooFarFromZero := max(-minValue, maxValue)/precision >= 1<<52 // a double could not count the steps exactly
		switch {
		case precision <= 0 || precision > maxValue-minValue:
			keys.Get("precision").Failf("precision must be above 0 and at most max - min, but is %v", precision)
		case tooManySteps || tooFarFromZero:
			keys.Get("precision").Failf("a precision of %v needs more than %d bits over this range; "+
				"leave out min, max and precision to send the value exactly", precision, bits)
		default:
			return codec.NewFloat(count, unit, minValue, maxValue, precision)
		}
		return codec.Field{}
	}
}

func parseAngle(keys document.Mapping) codec.Field {
	minValue, maxValue := -math.Pi, math.Pi
	if hasAny(keys, intKeys) {
		minValue, maxValue = parseRange(keys, 4)
	}
	bits := keys.Get("bits").IntOr(defaultAngleBits, 2, 20)
	return codec.NewAngle(minValue, maxValue, int(bits))
}

func parseQuat(keys document.Mapping) codec.Field {
	return codec.NewQuat(int(keys.Get("bits").IntOr(defaultQuatBits, 2, 24)))
}

func blobOf(newField func(maxBytes int) codec.Field) func(document.Mapping) codec.Field {
	return func(keys document.Mapping) codec.Field {
		maxBytes := keys.Need("max").Int(1, codec.MaxBlob)
		return newField(int(maxBytes))
	}
}

func newEnum(name string, values []Names) *DataType {
	highest := max(1, len(values)-1)
	t := newScalar(name, codec.NewInt(4, 0, int64(highest)))
	t.setValues(values)
	return t
}

func newFlags(name string, values []Names) *DataType {
	t := newScalar(name, codec.NewFlags(len(values)))
	t.setValues(values)
	return t
}
