package replication_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/replication"
)

func TestATransformsAngleIsDescribedWithItsAxis(t *testing.T) {
	schema, err := replication.ParseSchema("axes", []byte(`
name: axes
tick_rate: 60
records:
  Solid: {capacity: 1, transform: {position: at, rotation: turn, axis: y}, fields: {at: {type: vec3}, turn: {type: angle}}}
  Flat: {capacity: 1, transform: {position: at, rotation: turn}, fields: {at: {type: vec2}, turn: {type: angle}}}
`))
	require.NoError(t, err)
	records := schema.Describe().Records
	require.Equal(t, 1, records[0].Leaves[1].Axis)
	require.Equal(t, 2, records[1].Leaves[1].Axis)
}
