package codec

// Tally counts the bits that fields' values take in an update, which leaves out the bits that say which fields it has.
type Tally struct {
	// Bits is indexed by [Field.Parent].
	Bits []uint64
	// Copies is how many times the update is sent.
	Copies uint64
}

func (t *Tally) add(f *Field, bits int) { t.Bits[f.Parent] += t.Copies * uint64(bits) }

// AddWhole counts the values that [Group.WriteWhole] writes for a state.
func (t *Tally) AddWhole(g *Group, state State) {
	for i := range g.Fields {
		f := &g.Fields[i]
		switch {
		case f.Equal(state, g.Default):
		case f.blob():
			content, _ := f.Content(f.blobIn(state))
			t.add(f, f.Bits()-8*(f.Capacity()-len(content)))
		default:
			for _, width := range g.widths[f.at : f.at+f.words] {
				t.add(f, int(width))
			}
		}
	}
}
