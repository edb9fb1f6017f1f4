package replication

// Struct returns the row, message, response or input with a name, or nil. A response is named like "AskResponse", and
// the input is "Input".
func (s *Schema) Struct(name string) *Struct {
	for _, candidate := range s.Describe().Structs() {
		if candidate.Name == name {
			return candidate
		}
	}
	return nil
}

// Structs lists every struct: the record types, then each message followed by its response if it has one, and last the
// input. The C API numbers them in this order.
func (d *Description) Structs() []*Struct { return d.structs }

func (d *Description) listStructs() {
	for i := range d.Records {
		d.structs = append(d.structs, &d.Records[i].Struct)
	}
	for i := range d.Messages {
		d.structs = append(d.structs, &d.Messages[i].Struct)
		if response := d.Messages[i].Response; response != nil {
			d.structs = append(d.structs, response)
		}
	}
	if d.Input != nil {
		d.structs = append(d.structs, d.Input)
	}
}

// MaxEncodedBytes returns the most that [Struct.Encode] appends.
func (s *Struct) MaxEncodedBytes() int { return s.codec.MaxBytes() }

// Encode appends the struct's fields to a buffer, at the schema's precision and with no session. It leaves out only local
// fields. With a baseline, which is an earlier value that the receiver has too, it writes a delta if that is shorter.
// A value that is out of its range, or is not a number, is an [ErrInvalidArgument].
//
// The receiver needs the same schema, and the same version of the library.
func (s *Struct) Encode(buffer, fields, baseline []byte) ([]byte, error) {
	return s.codec.Append(buffer, fields, baseline)
}

// Decode reads one encoding from the start of data into fields, and returns how many bytes it took. The baseline is
// the one that the sender used, either as it was or as it was decoded, and it may be fields itself. Local fields are left alone.
//
// The data need not be trusted: the result is within the schema's ranges, or else an [ErrMalformed] that changes nothing.
func (s *Struct) Decode(fields, data, baseline []byte) (int, error) {
	return s.codec.Decode(fields, data, baseline)
}
