package main

// #include "shared.h"
import "C"

import (
	"fmt"
	"unsafe"

	"github.com/libnetcode/libnetcode/replication"
)

type valueInfo = C.struct_netcode_value_info_t

// putName writes a name into NETCODE_MAX_NAME + 1 bytes, and pads it with zeros. Every name in a schema fits.
func putName(out *C.char, name string) {
	memory := unsafe.Slice((*byte)(unsafe.Pointer(out)), C.NETCODE_MAX_NAME+1)
	length := copy(memory[:C.NETCODE_MAX_NAME], name)
	clear(memory[length:])
}

// structAt finds a struct by its index in C. The record types come first, then each message followed by its response if it
// has one, and last the input.
func structAt(handle C.uintptr_t, index C.int) (found *replication.Struct, info C.struct_netcode_struct_info_t, err error) {
	described := objectOf[*replication.Schema](handle).Describe()
	left := int(index)
	visit := func(s *replication.Struct, kind C.int, typeIndex int) {
		if s == nil {
			return
		}
		left--
		if left == -1 {
			found = s
			info.kind = kind
			info._type = C.int(typeIndex)
		}
	}
	for i := range described.Records {
		visit(&described.Records[i].Struct, C.NETCODE_STRUCT_RECORD, i)
	}
	for i := range described.Messages {
		visit(&described.Messages[i].Struct, C.NETCODE_STRUCT_MESSAGE, i)
		visit(described.Messages[i].Response, C.NETCODE_STRUCT_RESPONSE, i)
	}
	visit(described.Input, C.NETCODE_STRUCT_INPUT, 0)
	if found == nil {
		return nil, info, fmt.Errorf("the schema has no struct %d", index)
	}
	if info.kind == C.NETCODE_STRUCT_RECORD {
		info.capacity = C.int(described.Records[index].Capacity)
		info.optional_count = C.int(len(described.Records[index].Optionals))
	}
	return found, info, nil
}

//export lnc_go_schema_struct
func lnc_go_schema_struct(handle C.uintptr_t, index C.int, out *C.struct_netcode_struct_info_t) C.int {
	return call(func() error {
		found, info, err := structAt(handle, index)
		if err == nil {
			info.bytes = C.uint32_t(found.Size)
			info.value_count = C.int(len(found.Leaves))
			putName(&info.name[0], found.Name)
		}
		return storeResult(out, info, err)
	})
}

func describeLeaf(out *valueInfo, leaf *replication.Leaf) {
	*out = valueInfo{
		kind:           C.int(leaf.Type.Kind),
		count:          C.int(max(leaf.Type.Count, len(leaf.Type.Values))),
		offset:         C.uint32_t(leaf.Offset),
		bytes:          C.uint32_t(leaf.Type.Size),
		field:          C.int(leaf.Field),
		bits:           C.int(leaf.Bits),
		transform_part: C.int(leaf.Places),
		transform_axis: C.int(leaf.Axis),
	}
	putName(&out.path[0], leaf.Path)
	putName(&out.type_name[0], leaf.Type.Name)
}

//export lnc_go_schema_value
func lnc_go_schema_value(handle C.uintptr_t, structIndex, index C.int, out *valueInfo) C.int {
	return call(func() error {
		found, _, err := structAt(handle, structIndex)
		if err != nil {
			return err
		}
		if index < 0 || int(index) >= len(found.Leaves) {
			return fmt.Errorf("%s has %d values, and no value %d", found.Name, len(found.Leaves), index)
		}
		leaf := &found.Leaves[index]
		describeLeaf(out, leaf)
		if found.Fields[leaf.Field].Event {
			out.is_event = 1
		}
		return nil
	})
}

//export lnc_go_schema_defaults
func lnc_go_schema_defaults(handle C.uintptr_t, structIndex C.int, fields unsafe.Pointer, size C.size_t) C.int {
	return call(func() error {
		found, _, err := structAt(handle, structIndex)
		if err != nil {
			return err
		}
		if size != C.size_t(found.Size) {
			return fmt.Errorf("%s has %d bytes, and not %d", found.Name, found.Size, size)
		}
		copy(memoryAt(fields, size), found.Default)
		return nil
	})
}

//export lnc_go_schema_member_name
func lnc_go_schema_member_name(handle C.uintptr_t, cTypeName *C.char, index C.int, out *C.char) C.int {
	return call(func() error {
		var members []string
		schema := objectOf[*replication.Schema](handle)
		typeName := C.GoString(cTypeName)
		if recordType := schema.RecordType(typeName); recordType >= 0 {
			members = schema.Describe().Records[recordType].Optionals
		}
		for _, t := range schema.Describe().Types {
			if t.Name == typeName {
				members = t.Values
			}
		}
		if index < 0 || int(index) >= len(members) {
			return fmt.Errorf("%.80q has %d members, and no member %d", typeName, len(members), index)
		}
		putName(out, members[index])
		return nil
	})
}

//export lnc_go_record_value
func lnc_go_record_value(shared *sharedSession, id C.uint64_t, path *C.char, out *valueInfo) (value unsafe.Pointer) {
	withSession(shared, func(s *session) error {
		memory, leaf, err := s.Value(replication.RecordID(id), C.GoString(path))
		if err == nil {
			value = unsafe.Pointer(&memory[0]) // rows are in C's memory, so C may keep this pointer
			describeLeaf(out, leaf)
		}
		return err
	})
	return value
}
