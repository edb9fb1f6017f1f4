package main

// #include "shared.h"
import "C"

import (
	"fmt"
	"unsafe"

	"github.com/libnetcode/libnetcode/replication"
)

//export lnc_go_schema_create
func lnc_go_schema_create(name *C.char, text *C.uint8_t, size C.size_t) (handle C.uintptr_t) {
	call(func() error {
		schema, err := replication.ParseSchema(C.GoString(name), memoryAt(unsafe.Pointer(text), size))
		if err == nil {
			handle = handleOf(schema)
		}
		return err
	})
	return handle
}

var nameKinds = [...]struct {
	what string
	find func(*replication.Schema, string) int
}{
	C.LNC_NAME_RECORD_TYPE:  {"record type", (*replication.Schema).RecordType},
	C.LNC_NAME_ROLE:         {"role", (*replication.Schema).Role},
	C.LNC_NAME_CHANNEL:      {"channel", (*replication.Schema).Channel},
	C.LNC_NAME_MESSAGE_TYPE: {"message type", (*replication.Schema).MessageType},
	C.LNC_NAME_STRUCT:       {"struct", structIndex},
}

func structIndex(schema *replication.Schema, name string) int {
	for i, s := range schema.Describe().Structs() {
		if s.Name == name {
			return i
		}
	}
	return -1
}

//export lnc_go_schema_look_up
func lnc_go_schema_look_up(handle C.uintptr_t, kind C.int, name *C.char, index *C.int) {
	call(func() error {
		*index = C.int(nameKinds[kind].find(objectOf[*replication.Schema](handle), C.GoString(name)))
		if *index < 0 {
			return fmt.Errorf("the schema has no %s %.80q", nameKinds[kind].what, C.GoString(name))
		}
		return nil
	})
}

//export lnc_go_schema_hash
func lnc_go_schema_hash(handle C.uintptr_t) C.uint64_t {
	return C.uint64_t(objectOf[*replication.Schema](handle).Hash())
}
