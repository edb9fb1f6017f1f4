//go:build wasip1

package main

import "github.com/libnetcode/libnetcode/replication"

var encoded []byte

// compile is start for an instance that has no session. It takes the schema's text, and replies with a list of its structs.
//
//go:wasmexport compile
func compile() float64 {
	var err error
	if schema, err = replication.ParseSchema("schema", scratch); err != nil {
		return status(err)
	}
	return answer(listOf(schema.Describe().Structs(), func(s *replication.Struct) any {
		return object{"name", s.Name, "type", describeType(s.DataType)}
	}))
}

// splitScratch returns what encode and decode take: a struct's fields, then any baseline, and then any data.
func splitScratch(index, hasBaseline float64) (s *replication.Struct, fields, baseline, data []byte) {
	s = schema.Describe().Structs()[int(index)]
	fields, data = scratch[:s.Size], scratch[s.Size:]
	if hasBaseline != 0 {
		baseline, data = data[:s.Size], data[s.Size:]
	}
	return s, fields, baseline, data
}

//go:wasmexport maxEncodedBytes
func maxEncodedBytes(index float64) float64 {
	return float64(schema.Describe().Structs()[int(index)].MaxEncodedBytes())
}

// encode replies with the address and the size of the encoding.
//
//go:wasmexport encode
func encode(index, hasBaseline float64) float64 {
	s, fields, baseline, _ := splitScratch(index, hasBaseline)
	var err error
	if encoded, err = s.Encode(encoded[:0], fields, baseline); err != nil {
		return status(err)
	}
	return answer([]any{addressOf(encoded), len(encoded)})
}

// decode overwrites the fields, and returns how many bytes of the data it took.
//
//go:wasmexport decode
func decode(index, hasBaseline float64) float64 {
	s, fields, baseline, data := splitScratch(index, hasBaseline)
	return outcome(s.Decode(fields, data, baseline))
}
