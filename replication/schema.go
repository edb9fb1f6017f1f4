package replication

import (
	"slices"
	"sync"

	"github.com/libnetcode/libnetcode/replication/internal/codec"
	"github.com/libnetcode/libnetcode/replication/internal/document"
	"github.com/libnetcode/libnetcode/replication/internal/hierarchy"
	"github.com/libnetcode/libnetcode/replication/internal/save"
	"github.com/libnetcode/libnetcode/replication/internal/schema"
)

// MaxSchemaBytes is the size of the largest schema.
const MaxSchemaBytes = document.MaxBytes

// SchemaError is a mistake in a schema: its File, Line, Column and Cause.
type SchemaError = document.Mistake

// Schema is the contract between a server and its clients. It never changes, so any number of sessions
// and goroutines may share one.
type Schema struct {
	compiled *schema.Schema
	text     []byte // for observers
	describe func() *Description
}

// ParseSchema compiles a schema in YAML or JSON. Its error is a [*SchemaError], which alone uses the
// file's name.
func ParseSchema(file string, text []byte) (*Schema, error) {
	compiled, mistake := schema.Parse(file, text)
	if mistake != nil {
		return nil, mistake
	}
	return &Schema{compiled, slices.Clone(text), sync.OnceValue(func() *Description { return describe(compiled) })}, nil
}

// Name returns the schema's name.
func (s *Schema) Name() string { return s.compiled.Name }

// TickRate returns the ticks in a second.
func (s *Schema) TickRate() int { return s.compiled.TickRate }

// Revision returns the number of the game's patch, from 1.
func (s *Schema) Revision() int { return s.compiled.Revision }

// Obstacles returns, as sentences, each reason why a server with this schema turns away a client with another. It
// returns none if they can play together. Where a "since", a "fallback" or a "before" would keep the client, the sentence says what to write.
func (s *Schema) Obstacles(client *Schema) []string { return s.compiled.Obstacles(client.compiled) }

// SchemaRemedy is a change to a schema's text: the Path of keys to an entry, and the Value to give it, in YAML. An empty value removes the entry.
type SchemaRemedy = schema.Remedy

// Remedies returns the changes to this schema that [Schema.Obstacles] advises, for a tool to make. Some obstacles have none.
func (s *Schema) Remedies(client *Schema) []SchemaRemedy { return s.compiled.Remedies(client.compiled) }

// SaveObstacles returns, as sentences, each change since an earlier schema for which [Session.Load] can refuse that
// schema's saves. Whether it does depends on what a save holds.
func (s *Schema) SaveObstacles(earlier *Schema) []string {
	return save.Obstacles(s.compiled, earlier.compiled)
}

// Hash returns a digest of what the schema means. A client of the server's own revision must have the same.
func (s *Schema) Hash() uint64 { return s.compiled.Hash }

// RecordType returns the index of the record type with a name, or -1.
func (s *Schema) RecordType(name string) int { return s.compiled.TypeIndex(name) }

// Channel returns the index of the channel with a name, or -1.
func (s *Schema) Channel(name string) int { return s.compiled.ChannelIndex(name) }

// MessageType returns the index of the message type with a name, or -1.
func (s *Schema) MessageType(name string) int { return s.compiled.MessageIndex(name) }

// Role returns the index of the role with a name, or -1. "owner" is 0.
func (s *Schema) Role(name string) int { return slices.Index(s.compiled.Roles, name) }

// Describe returns the schema's structs and names.
func (s *Schema) Describe() *Description { return s.describe() }

// TransformFields describes a record type's transform.
type TransformFields struct {
	// Rotation and Parent are nil if the transform lacks them.
	Position, Rotation, Parent *Leaf
	// DiesWithParent is whether a record is destroyed with its parent. Otherwise it is dropped.
	DiesWithParent bool
}

// TransformFields returns the fields that place the records of a type, or nil if it has no transform.
func (s *Schema) TransformFields(recordType int) *TransformFields {
	t := s.compiled.Types[recordType]
	if t.Transform == nil {
		return nil
	}
	leaf := func(f *codec.Field) *Leaf {
		if f == nil {
			return nil
		}
		return &s.Describe().Records[recordType].Leaves[t.LeafIndex(f.Name)]
	}
	return &TransformFields{leaf(t.Transform.Position), leaf(t.Transform.Rotation), leaf(t.Transform.Parent), t.Transform.DiesWithParent}
}

// PredictionRadius returns the distance within which any client predicts the records of a type, or 0 if there is none.
func (s *Schema) PredictionRadius(recordType int) float64 {
	return s.compiled.Types[recordType].PredictionRadius
}

// PredictedNear returns the record type from which that distance is measured, or -1 if it is from the client's viewpoints.
func (s *Schema) PredictedNear(recordType int) int {
	if near := s.compiled.Types[recordType].PredictedNear; near != nil {
		return near.Index
	}
	return -1
}

// Parks reports whether the records of a type leave the world with their player, and return with that player.
func (s *Schema) Parks(recordType int) bool { return s.compiled.Types[recordType].Parks }

// FieldRules is who has a field of a record.
type FieldRules struct {
	// Aspect and Optional are the indexes of the field's aspect and of its optional group, or -1.
	Aspect, Optional int
	// Local is whether the field is never sent.
	Local bool
}

// FieldRules returns the rules of one of a record type's fields.
func (s *Schema) FieldRules(recordType, field int) FieldRules {
	f := &s.compiled.Types[recordType].Fields[field]
	return FieldRules{Aspect: f.Aspect - 1, Optional: f.Optional - 1, Local: f.Local}
}

// Command reports whether a message type is a command, and whether its sender predicts it.
func (s *Schema) Command(messageType int) (isCommand, isPredicted bool) {
	m := s.compiled.Messages[messageType]
	return m.Command, m.Predicted
}

// Locate is [Session.Transform] for rows that are in no session, such as a recording's. rowOf returns a record's row, or nil. The
// result is false if the record or an ancestor has no row or no transform, or if there are too many ancestors.
func (s *Schema) Locate(id RecordID, rowOf func(RecordID) []byte) (Transform, bool) {
	pose := hierarchy.Origin
	for range 1 + MaxAttachmentDepth {
		if id.Type() >= len(s.compiled.Types) {
			break
		}
		t := s.compiled.Types[id.Type()]
		row := rowOf(id)
		if t.Transform == nil || len(row) != t.Size {
			break
		}
		local := hierarchy.PoseIn(t.Transform, row)
		pose = local.Compose(pose)
		id = hierarchy.ParentIn(t, row)
		if id == 0 {
			return Transform(pose), true
		}
	}
	return Transform{}, false
}
