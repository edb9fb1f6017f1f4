package schema

import (
	"bytes"
	"math"
	"slices"
	"sort"

	"github.com/libnetcode/libnetcode/replication/internal/codec"
)

// Group is the fields of a record that travel together. It is the unit of baselines and acks, and fits one packet.
// Fields are split into groups when they differ in who may see them, who writes them or how often they are sent.
type Group struct {
	codec.Group
	Class
	Type  *Type
	Index int // in Schema.Groups
	Part  int // in Type.AllGroups
	// Bundle is the groups that always travel in one frame with this group, itself among them. It has several if a
	// declared field is spread over several groups, because of its size or because a revision has added to it.
	Bundle []*Group
	// Notified is the indexes of the declared fields that are at least partly in this group, and whose changes the
	// game is told of by events.
	Notified []int
	// Interpolated is the group's interpolated fields.
	Interpolated []InterpolatedField
	// HasMotion is whether the group's updates say when it began to move, stopped and was teleported.
	HasMotion bool

	// ExactCopy has the same fields without rounding, and goes only to the clients that predict the record, whose steps read
	// them. It is nil unless the type is predicted and the group has a field that is rounded on the wire.
	ExactCopy   *Group
	IsExactCopy bool
	// Original is the group of which this one is the exact copy, or nil.
	Original *Group
	// Rounded is the group's fields at their precision. It is only set in lockstep, where peers compare those.
	Rounded *codec.Group

	since int
}

// InterpolatedField is a field that is interpolated.
type InterpolatedField struct {
	codec.Field
	// Context is the fields of the same group on which this one's meaning depends: the counts of the lists in the same
	// declared field, or the parent to which a transform is relative.
	Context []codec.Field
}

// CanInterpolate reports whether the field can be interpolated between two rows. It cannot if its list has grown or shrunk,
// since the two values may then belong to different elements. Nor can it if they are relative to different parents.
func (s *InterpolatedField) CanInterpolate(a, b []byte) bool {
	for i := range s.Context {
		if !bytes.Equal(s.Context[i].In(a), s.Context[i].In(b)) {
			return false
		}
	}
	return true
}

// Offset returns what [codec.Field.Move] must add to the field in one row to give its value in another. That is zero if the field
// cannot be interpolated between the two.
func (s *InterpolatedField) Offset(from, to []byte) codec.Vector {
	if !s.CanInterpolate(from, to) {
		return codec.Vector{}
	}
	return s.Between(s.Vector(from), s.Vector(to))
}

// Blend moves the interpolated fields in a row a fraction of the way to another state of the group. It overwrites
// those fields in the scratch row.
func (g *Group) Blend(row []byte, towards codec.State, fraction float64, scratch []byte) {
	for i := range g.Interpolated {
		f := &g.Interpolated[i]
		for j := range f.Context {
			f.Context[j].Dequantise(scratch, towards)
		}
		f.Dequantise(scratch, towards)
		if f.CanInterpolate(row, scratch) {
			f.Blend(row, scratch, fraction)
		}
	}
}

// addInterpolated marks the field that was added last as interpolated.
func (g *Group) addInterpolated() {
	added := InterpolatedField{Field: g.Fields[len(g.Fields)-1]}
	for _, f := range g.Fields {
		if f.Parent == added.Parent && f.Kind == codec.Int && g.Type.LeafTypes[g.Type.LeafIndex(f.Name)].Shape == List {
			added.Context = append(added.Context, f)
		}
	}
	if t := g.Type; t.MovesWithParent(added.Parent) {
		isParent := func(f codec.Field) bool { return f.Parent == t.Transform.Parent.Parent }
		added.Context = append(added.Context, g.Fields[slices.IndexFunc(g.Fields, isParent)])
	}
	g.Interpolated = append(g.Interpolated, added)
}

// IsCompared reports whether a client that predicts a record compares its prediction with this group. It does so with the exact
// copy of a group, if there is one.
func (g *Group) IsCompared() bool { return g.Predicted && g.ExactCopy == nil }

// IsLarge reports whether a revision has made the group too large for a packet. Its fields stay together, since older clients have
// them so, and it is sent as a bundle would be.
func (g *Group) IsLarge() bool { return g.Bits >= codec.MaxGroupBits }

// MayBeAbsent reports whether a client may hold a record and yet lack this group.
func (g *Group) MayBeAbsent() bool { return g.Aspect != 0 || g.Optional != 0 || g.IsExactCopy }

// groupKind is what the fields of one group have in common. It includes the revision that added them, so a client
// of an older revision has the same groups as the server, less some.
type groupKind struct {
	Class
	since int
}

// grouper divides the fields of one type among groups.
type grouper struct {
	schema  *Schema
	t       *Type
	filling map[groupKind]*Group // where the next field of each kind goes, if it fits
	bits    map[*Group]int       // how much of each group is taken
	// predictedSince is the first revision in which the type has a predicted field, or neverPredicted.
	predictedSince int
}

// FieldEpochBits is the room that an update keeps for saying when the server last overruled one field that owners write.
const FieldEpochBits = 64

// ParentPoseBits is the room that an update keeps for saying where a record's parent is.
const ParentPoseBits = 1 + 3*32 + 4*16

// neverPredicted is later than every revision.
const neverPredicted = math.MaxInt

// predictedSince returns the first revision in which a type has a predicted field, or neverPredicted.
//
//go:noinline
func predictedSince(t *Type) int {
	since := neverPredicted
	for i := range t.Leaves {
		if t.Fields[t.Leaves[i].Parent].Predicted {
			since = min(since, max(t.Since, t.leafSince[i]))
		}
	}
	return since
}

// notePrediction finds the first revision in which clients predict. Call it once the schema has all its types, and
// before forming their groups.
func (s *Schema) notePrediction() {
	s.predictedSince = neverPredicted
	for _, t := range s.Types {
		s.predictedSince = min(s.predictedSince, predictedSince(t))
	}
}

// isExact reports whether, in a revision, the fields of a class travel without rounding to every peer. A client's step must read
// the very values that the server's step reads, or the two drift apart.
func (p *grouper) isExact(class Class, revision int) bool {
	switch {
	case p.schema.Lockstep:
		return true
	case p.t.Singleton || p.t.Static: // the rules and the map, which any step may read
		return revision >= p.schema.predictedSince
	case p.t.PredictedByAll || class.Writable: // an owner's writes have no second, exact form
		return revision >= p.predictedSince
	}
	return false
}

// formGroups gathers a type's leaves into groups, and counts the spatial leaves.
func (s *Schema) formGroups(t *Type) (spatialLeaves int) {
	p := grouper{schema: s, t: t, filling: map[groupKind]*Group{}, bits: map[*Group]int{}, predictedSince: predictedSince(t)}
	plain := groupKind{since: t.Since}
	p.filling[plain] = s.addGroup(t, plain)

	leavesOf := make([][]int, len(t.Fields))
	for i := range t.Leaves {
		leaf := &t.Leaves[i]
		leavesOf[leaf.Parent] = append(leavesOf[leaf.Parent], i)
		if t.Fields[leaf.Parent].Spatial {
			t.Spatial = leaf
			spatialLeaves++
		}
	}
	if t.Attachable() { // these go first, so that they fit one group
		for _, leaf := range slices.Backward(t.Transform.Leaves()) {
			p.placeField(&t.Fields[leaf.Parent], leavesOf[leaf.Parent])
		}
		p.bits[t.Transform.Group] += ParentPoseBits
		t.Transform.Group.Bits += ParentPoseBits
	}
	for i := range t.Fields {
		if !t.Fields[i].Local && !t.MovesWithParent(i) {
			p.placeField(&t.Fields[i], leavesOf[i])
		}
	}

	rowGroups := len(t.AllGroups)
	if t.Predicts {
		p.addExactCopies()
	}
	t.Groups = t.AllGroups[:rowGroups:rowGroups]
	p.finish()
	return spatialLeaves
}

// placeField puts the leaves of one declared field in as few groups as it can, and bundles those.
func (p *grouper) placeField(f *Field, leaves []int) {
	sinceOf := func(leaf int) int { return max(p.t.Since, p.t.leafSince[leaf]) }
	sort.Stable(byRevision{leaves, sinceOf})

	var used []*Group
	for len(leaves) > 0 {
		kind := groupKind{f.Class, sinceOf(leaves[0])}
		count := 1
		for count < len(leaves) && sinceOf(leaves[count]) == kind.since {
			count++
		}
		used = append(used, p.placeLeaves(kind, leaves[:count])...)
		leaves = leaves[count:]
	}
	joinBundles(used)
}

// placeLeaves puts leaves of one field and kind in one group. If no group could hold them, they get several groups that
// no other field shares, so that small fields never wait for a large one.
func (p *grouper) placeLeaves(kind groupKind, leaves []int) (used []*Group) {
	epochBits := 0
	if kind.Writable {
		epochBits = FieldEpochBits
	}
	total := epochBits
	for _, leaf := range leaves {
		total += p.bitsOf(kind, leaf)
	}
	g := p.filling[kind]
	if g == nil || p.bits[g]+total >= codec.MaxGroupBits {
		g = p.schema.addGroup(p.t, kind)
	}
	if total < codec.MaxGroupBits {
		p.filling[kind] = g
	}

	p.bits[g] += epochBits
	g.Bits += epochBits
	used = append(used, g)
	for _, leaf := range leaves {
		if p.bits[g]+p.bitsOf(kind, leaf) >= codec.MaxGroupBits {
			g = p.schema.addGroup(p.t, kind)
			used = append(used, g)
		}
		p.addLeaf(g, kind, leaf)
	}
	return used
}

// bitsOf returns the room that a leaf needed in its group, or in the exact copy of that, in the revision that added the group. So
// a later revision forms the same groups, however the leaf has grown.
func (p *grouper) bitsOf(kind groupKind, index int) int {
	leaf := p.t.leafAt(index, kind.since)
	if p.isExact(kind.Class, kind.since) || kind.since >= p.predictedSince {
		exact := leaf.Exact()
		return max(leaf.GroupBits(), exact.GroupBits())
	}
	return leaf.GroupBits()
}

func (p *grouper) addLeaf(g *Group, kind groupKind, index int) {
	t := p.t
	leaf := t.Leaves[index]
	traits := &t.Fields[leaf.Parent].Traits
	p.bits[g] += p.bitsOf(kind, index)
	if g.Rounded != nil {
		g.Rounded.Add(leaf)
	}
	if p.isExact(kind.Class, MaxRevision) {
		leaf = leaf.Exact()
	}
	g.Add(leaf)
	if t.Transform != nil && leaf.Parent == t.Transform.Position.Parent {
		t.Transform.Group = g
	}

	t.Predicts = t.Predicts || traits.Predicted
	if traits.Notify && !slices.Contains(g.Notified, leaf.Parent) {
		g.Notified = append(g.Notified, leaf.Parent)
	}
	if traits.Interpolated && leaf.Blends() {
		g.addInterpolated()
		g.HasMotion = true
		t.Lag = max(t.Lag, g.Every-1)
		p.schema.Timed = true
	}
}

// joinBundles makes some groups, and all that are already bundled with them, into one bundle.
func joinBundles(groups []*Group) {
	var joined []*Group
	for _, g := range groups {
		joined = append(joined, g.Bundle...)
	}
	sort.Sort(byIndex(joined))
	joined = slices.Compact(joined)
	for _, g := range joined {
		g.Bundle = joined
	}
}

// needsExactCopy reports whether a group of a predicted type has rounded fields that can also be sent exactly.
func needsExactCopy(g *Group) bool {
	return !g.Writable && slices.ContainsFunc(g.Fields, func(f codec.Field) bool { return f.Rounds() })
}

// addExactCopies gives each group that needs one an exact copy. The copies of a bundle's groups form a bundle too.
func (p *grouper) addExactCopies() {
	rowGroups := p.t.AllGroups
	for _, g := range rowGroups {
		if !needsExactCopy(g) {
			continue
		}
		g.ExactCopy = p.schema.addGroup(p.t, groupKind{g.Class, max(g.since, p.predictedSince)})
		g.ExactCopy.IsExactCopy = true
		g.ExactCopy.Original = g
		g.ExactCopy.HasMotion = g.HasMotion && g.Predicted // only the predictor reads the past of a copy
		for i := range g.Fields {
			g.ExactCopy.Add(g.Fields[i].Exact())
		}
	}
	for _, g := range rowGroups {
		if g.ExactCopy == nil {
			continue
		}
		joinBundles([]*Group{g.ExactCopy, firstExactCopy(g.Bundle)})
	}
}

func firstExactCopy(groups []*Group) *Group {
	first := slices.IndexFunc(groups, func(g *Group) bool { return g.ExactCopy != nil })
	return groups[first].ExactCopy
}

// finish sets each group's default state. That is taken at the fields' precision even in an exact group, since two
// schemas with one hash may have defaults that differ by less.
func (p *grouper) finish() {
	defaults := slices.Clone(p.t.Default)
	for i := range p.t.Leaves {
		if p.t.Leaves[i].Rounds() {
			p.t.Leaves[i].Snap(defaults, true)
		}
	}
	for _, g := range p.t.AllGroups {
		g.SetDefault(defaults)
	}
}

//go:noinline
func (s *Schema) addGroup(t *Type, kind groupKind) *Group {
	g := &Group{Class: kind.Class, since: kind.since, Type: t, Index: len(s.Groups), Part: len(t.AllGroups)}
	g.Bundle = []*Group{g}
	if s.Lockstep {
		g.Rounded = &codec.Group{}
	}
	s.Groups = append(s.Groups, g)
	t.AllGroups = append(t.AllGroups, g)
	return g
}

// byRevision sorts leaves, and spares the library the code of slices.SortStableFunc.
type byRevision struct {
	leaves  []int
	sinceOf func(leaf int) int
}

func (r byRevision) Len() int           { return len(r.leaves) }
func (r byRevision) Less(i, j int) bool { return r.sinceOf(r.leaves[i]) < r.sinceOf(r.leaves[j]) }
func (r byRevision) Swap(i, j int)      { r.leaves[i], r.leaves[j] = r.leaves[j], r.leaves[i] }

// byIndex sorts groups. The library has package sort anyway, whereas slices.SortFunc would add its code for this type.
type byIndex []*Group

func (g byIndex) Len() int           { return len(g) }
func (g byIndex) Less(i, j int) bool { return g[i].Index < g[j].Index }
func (g byIndex) Swap(i, j int)      { g[i], g[j] = g[j], g[i] }
