package gen

import (
	"text/template"

	"github.com/libnetcode/libnetcode/replication"
)

// bevyLanguage writes Rust's module, in which each row is also a component, and a plugin that registers the types.
type bevyLanguage struct{ rustLanguage }

func (bevyLanguage) extends() string { return "rust" }

func (l bevyLanguage) functions(prefix string) template.FuncMap {
	functions := l.rustLanguage.functions(prefix)
	functions["position"] = transformLeaf(replication.TransformPosition)
	functions["rotation"] = transformLeaf(replication.TransformRotation)
	functions["parent"] = transformLeaf(replication.TransformParent)
	return functions
}

// transformLeaf returns a function that finds the field which plays a part in a type's transform, or gives nil.
func transformLeaf(part replication.TransformPart) func(replication.RecordType) *replication.Leaf {
	return func(record replication.RecordType) *replication.Leaf {
		for _, leaf := range record.Leaves {
			if leaf.Places == part {
				return &leaf
			}
		}
		return nil
	}
}
