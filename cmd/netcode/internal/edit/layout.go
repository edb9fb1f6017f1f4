package edit

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// The splices that add, remove, replace and swap the items of one list or mapping, in the manner of their neighbours.

func kindOf(node *yaml.Node) kind {
	return map[yaml.Kind]kind{yaml.ScalarNode: scalar, yaml.SequenceNode: list, yaml.MappingNode: mapping}[node.Kind]
}

// write returns the text of some new items of a parent that has others.
func (s *source) write(parent *yaml.Node, values []*value, between string) string {
	var items []string
	margin := s.margin(s.item(parent, 0).start)
	column := alignment(parent)
	for _, v := range values {
		key := s.key(v.Key) + ":"
		switch {
		case v.written != nil && !isFlow(parent):
			items = append(items, strings.Join(v.written, s.newline+margin))
		case column > 0 && !v.nested():
			items = append(items, key+strings.Repeat(" ", max(1, column-len(key)))+s.flow(v))
		case isFlow(parent):
			items = append(items, s.flowItem(v, kindOf(parent)))
		default:
			items = append(items, s.blockItem(v, kindOf(parent), margin))
		}
	}
	return strings.Join(items, between)
}

// alignment returns how far a block mapping's values are from the start of their keys, if they are padded to line up.
func alignment(parent *yaml.Node) int {
	if parent.Kind != yaml.MappingNode || isFlow(parent) {
		return 0
	}
	column := parent.Content[1].Column - parent.Content[0].Column
	padded := false
	for i := range count(parent) {
		key := parent.Content[2*i]
		v := parent.Content[2*i+1]
		if v.Line != key.Line || v.Column-key.Column != column {
			return 0
		}
		padded = padded || column > len(key.Value)+len(": ") && key.Style == 0
	}
	if !padded {
		return 0
	}
	return column
}

// insert adds items at an index of a parent that has others.
func (s *source) insert(parent *yaml.Node, index int, values ...*value) []splice {
	near := s.item(parent, max(0, index-1))
	comma := ""
	if isFlow(parent) {
		comma = ","
	}
	line := s.newline + s.margin(near.start)
	if !s.alone(near) {
		line = " "
	}
	text := s.write(parent, values, comma+line)
	end := s.lineEnd(near.end)
	switch {
	case !s.alone(near) && index == 0:
		return []splice{{near.start, near.start, text + comma + line}}
	case !s.alone(near):
		return []splice{{near.end, near.end, comma + line + text}}
	case index == 0:
		return []splice{{s.top(near), s.top(near), s.margin(near.start) + text + comma + s.newline}}
	case s.past(near.end, ',') > end:
		return []splice{{near.end, near.end, comma + " " + text}}
	case s.past(near.end, ',') > near.end:
		return []splice{{end, end, line + text + comma}}
	case values[0].Kind == mapping && (parent == s.root || isBlank(s.lineAbove(s.top(near)))) && !isFlow(parent):
		return []splice{{end, end, s.newline + line + text}}
	default:
		return []splice{{near.end, near.end, comma}, {end, end, line + text}}
	}
}

// cut removes the items from one index up to another, with their comments.
func (s *source) cut(parent *yaml.Node, from, to int) []splice {
	first := s.item(parent, from)
	last := s.item(parent, to-1)
	comma := s.past(last.end, ',')
	switch {
	case s.alone(first) && s.alone(last) && comma <= s.lineEnd(last.end):
		lines := splice{from: s.top(first), to: s.nextLine(s.bottom(last))}
		if above := s.lineAbove(lines.from); isBlank(above) && isBlank(s.text[lines.to:s.lineEnd(lines.to)]) {
			lines.from -= len(above)
		}
		if lines.to == s.bottom(last) && lines.from > 0 { // the file has no last line end, and gains none
			lines.from = len(strings.TrimSuffix(s.text[:lines.from-1], "\r"))
		}
		if isFlow(parent) && comma == last.end && from > 0 {
			spare := s.past(s.item(parent, from-1).end, ',')
			return []splice{{from: spare - 1, to: spare}, lines}
		}
		return []splice{lines}
	case to < count(parent) && s.hasComment(last.end, s.item(parent, to).start) && comma <= s.lineEnd(last.end) && isFlow(parent):
		return []splice{{from: first.start, to: s.lineEnd(last.end)}}
	case to < count(parent):
		return []splice{{from: first.start, to: s.item(parent, to).start}}
	case from > 0 && s.hasComment(s.item(parent, from-1).end, first.start) && isFlow(parent):
		return []splice{{from: first.start, to: comma}} // YAML allows the comma that this leaves
	case from > 0:
		return []splice{{from: s.item(parent, from-1).end, to: last.end}}
	}
	return []splice{{from: first.start, to: comma}}
}

// hasComment takes the places on each side of a gap between items.
func (s *source) hasComment(from, to int) bool { return strings.Contains(s.text[from:to], "#") }

// replace gives an item another value. It keeps its anchor, and the comment on its line.
func (s *source) replace(parent *yaml.Node, index int, v *value) []splice {
	it := s.item(parent, index)
	at, lead := it.lead, it.lead
	if !isEmpty(it.value) {
		if at, lead = s.body(it.value); lead == s.start(it.value) {
			lead = it.lead
		}
	}
	old := []splice{{from: lead, to: it.end}}
	end := s.lineEnd(it.end)
	if at > s.lineEnd(lead) && at < it.end && !isFlow(parent) { // it is on lines of its own
		end = s.lineEnd(lead)
		old = []splice{{from: end, to: s.lineEnd(it.end)}}
	}
	switch {
	case v.nested() && it.key != nil && !isFlow(parent):
		return append([]splice{{end, end, s.lines(v, s.margin(it.start)+s.indent)}}, old...)
	case it.key != nil && it.lead == s.end(it.key): // a key in braces can go without its colon
		return []splice{{lead, lead, ": " + s.flow(v)}}
	case at >= it.end || old[0].from == end:
		return append([]splice{{lead, lead, " " + s.flow(v)}}, old...)
	}
	return []splice{{at, it.end, s.flow(v)}}
}

// swap exchanges an item with the next.
func (s *source) swap(parent *yaml.Node, index int) []splice {
	return s.arrange(parent, index, []int{index + 1, index})
}

// arrange fills the places from an index onwards with the items that are now at some others, and their comments.
func (s *source) arrange(parent *yaml.Node, first int, order []int) (splices []splice) {
	ownLines := !slices.ContainsFunc(order, func(index int) bool {
		it := s.item(parent, index)
		return !s.alone(it) || s.past(it.end, ',') > s.lineEnd(it.end)
	})
	parts := func(it item) [][2]int {
		switch {
		case !isFlow(parent):
			return [][2]int{{s.top(it), s.bottom(it)}}
		case ownLines: // only the commas stay
			return [][2]int{{s.top(it), it.end}, {s.past(it.end, ','), s.bottom(it)}}
		}
		return [][2]int{{it.start, it.end}}
	}
	for i, index := range order {
		moved := parts(s.item(parent, index))
		for n, place := range parts(s.item(parent, first+i)) {
			splices = append(splices, splice{place[0], place[1], s.text[moved[n][0]:moved[n][1]]})
		}
	}
	return splices
}
