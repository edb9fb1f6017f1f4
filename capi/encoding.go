package main

// #include "shared.h"
import "C"

import (
	"fmt"
	"unsafe"

	"github.com/libnetcode/libnetcode/replication"
)

// withStruct runs the body of an export on one of a schema's structs, and stores the count that it returns.
func withStruct(handle C.uintptr_t, index C.int, count *C.int, body func(*replication.Struct) (int, error)) {
	call(func() error {
		structs := objectOf[*replication.Schema](handle).Describe().Structs()
		if index < 0 || int(index) >= len(structs) {
			return fmt.Errorf("the schema has no struct %d", index)
		}
		result, err := body(structs[index])
		if err == nil {
			*count = C.int(result)
		}
		return err
	})
}

// baselineAt returns nil for NULL, which means that there is no baseline.
func baselineAt(baseline unsafe.Pointer, size C.size_t) []byte {
	if baseline == nil {
		return nil
	}
	return memoryAt(baseline, size)
}

//export lnc_go_schema_max_encoded_bytes
func lnc_go_schema_max_encoded_bytes(handle C.uintptr_t, index C.int, count *C.int) {
	withStruct(handle, index, count, func(s *replication.Struct) (int, error) { return s.MaxEncodedBytes(), nil })
}

//export lnc_go_schema_encode
func lnc_go_schema_encode(handle C.uintptr_t, index C.int, fields unsafe.Pointer, size C.size_t, baseline, out unsafe.Pointer, capacity C.size_t, count *C.int) {
	withStruct(handle, index, count, func(s *replication.Struct) (int, error) {
		room := memoryAt(out, capacity)
		// An encoding that does not fit goes into new memory, and leaves the caller's as it was.
		encoded, err := s.Encode(room[:0], memoryAt(fields, size), baselineAt(baseline, size))
		if len(encoded) > len(room) {
			err = fmt.Errorf("%w: this %s takes %d bytes, and there is room for %d", replication.ErrTooLarge, s.Name, len(encoded), len(room))
		}
		return len(encoded), err
	})
}

//export lnc_go_schema_decode
func lnc_go_schema_decode(handle C.uintptr_t, index C.int, fields unsafe.Pointer, size C.size_t, baseline, data unsafe.Pointer, dataSize C.size_t, count *C.int) {
	withStruct(handle, index, count, func(s *replication.Struct) (int, error) {
		return s.Decode(memoryAt(fields, size), memoryAt(data, dataSize), baselineAt(baseline, size))
	})
}
