package edit

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

// source is a file's text, and where each value lies in it. The parser gives only the line and column at which a
// node starts, so the ends are found here. Places are in bytes.
type source struct {
	style
	text       string
	root       *yaml.Node
	meaning    *value
	lineStarts []int
}

func parse(text string) (*source, error) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		return nil, err
	}
	if len(document.Content) == 0 || document.Content[0].Kind != yaml.MappingNode {
		return nil, errors.New("the file is not a mapping of keys to values")
	}
	s := &source{text: text, root: document.Content[0], lineStarts: []int{0}, style: style{indent: "  ", newline: "\n"}}
	for at, r := range text {
		if strings.ContainsRune("\n\u0085\u2028\u2029", r) || (r == '\r' && s.byte(at+1) != '\n') {
			s.lineStarts = append(s.lineStarts, at+utf8.RuneLen(r))
		}
	}
	if strings.Contains(text, "\r\n") {
		s.newline = "\r\n"
	}
	s.json = isFlow(s.root)
	for _, node := range s.root.Content {
		if node.Kind == yaml.MappingNode && !isFlow(node) && !s.json {
			s.indent = strings.Repeat(" ", max(1, node.Content[0].Column-s.root.Content[0].Column))
			break
		}
	}
	var err error
	s.meaning, err = expand(s.root)
	return s, err
}

// meaningOf returns nil for a text that the forms cannot show.
func meaningOf(text string) *value {
	s, err := parse(text)
	if err != nil {
		return nil
	}
	return s.meaning
}

func isFlow(node *yaml.Node) bool { return node.Style&yaml.FlowStyle != 0 }

func isEmpty(node *yaml.Node) bool {
	return node.Kind == yaml.ScalarNode && node.Value == "" && node.Style == 0 && node.Anchor == ""
}

// byte returns 0 past the end.
func (s *source) byte(at int) byte {
	if at >= len(s.text) {
		return 0
	}
	return s.text[at]
}

// until returns the first place from another that has one of some characters, or the end.
func (s *source) until(at int, characters string) int {
	if n := strings.IndexAny(s.text[at:], characters); n >= 0 {
		return at + n
	}
	return len(s.text)
}

func (s *source) lineStart(at int) int { return strings.LastIndexByte(s.text[:at], '\n') + 1 }

func (s *source) lineEnd(at int) int { return s.until(at, "\r\n") }

func (s *source) nextLine(at int) int { return min(s.until(at, "\n")+1, len(s.text)) }

// margin returns what comes before a place on its line.
func (s *source) margin(at int) string { return s.text[s.lineStart(at):at] }

// lineAbove returns the line before the one that has a place, with its line end.
func (s *source) lineAbove(at int) string {
	at = s.lineStart(at)
	return s.text[s.lineStart(max(0, at-1)):at]
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

// token returns the first place from another that is not space or a comment.
func (s *source) token(at int) int {
	for {
		switch s.byte(at) {
		case ' ', '\t', '\r', '\n':
			at++
		case '#':
			at = s.lineEnd(at)
		default:
			return at
		}
	}
}

// past returns the place after some punctuation, if that is the next token.
func (s *source) past(at int, mark byte) int {
	if next := s.token(at); s.byte(next) == mark {
		return next + 1
	}
	return at
}

func (s *source) start(node *yaml.Node) int {
	if node.Line > len(s.lineStarts) {
		return len(s.text)
	}
	at := s.lineStarts[node.Line-1]
	for range node.Column - 1 {
		_, size := utf8.DecodeRuneInString(s.text[at:])
		at += size
	}
	return at
}

// body returns where a node starts after its anchor and tag, and where those end.
func (s *source) body(node *yaml.Node) (at, labelled int) {
	at = s.start(node)
	for labelled = at; s.byte(at) == '&' || s.byte(at) == '!'; at = s.token(labelled) {
		labelled = s.until(at, " \t\r\n,[]{}")
	}
	return at, labelled
}

func (s *source) end(node *yaml.Node) int {
	at, labelled := s.body(node)
	switch {
	case node.Kind == yaml.AliasNode:
		return at + len("*") + len(node.Value)
	case node.Kind != yaml.ScalarNode:
		at++
		if len(node.Content) > 0 {
			at = s.item(node, count(node)-1).end
		}
		if isFlow(node) {
			at = s.past(s.past(at, ','), map[yaml.Kind]byte{yaml.MappingNode: '}', yaml.SequenceNode: ']'}[node.Kind])
		}
		return at
	case node.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		return s.closingQuote(at)
	case node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		at = s.lineEnd(at)
	case node.Value == "":
		return labelled
	}
	for word := range strings.FieldsSeq(node.Value) { // only the space between them is not as written
		if n := strings.Index(s.text[at:], word); n >= 0 {
			at += n + len(word)
		}
	}
	return at
}

func (s *source) closingQuote(at int) int {
	quote := s.byte(at)
	for at++; at < len(s.text); at++ {
		if rest := s.text[at:]; (quote == '"' && rest[0] == '\\') || (quote == '\'' && strings.HasPrefix(rest, "''")) {
			at++
		} else if rest[0] == quote {
			return at + 1
		}
	}
	return len(s.text)
}

// item is one member of a list or a mapping.
type item struct {
	key, value *yaml.Node
	// lead is the place after its dash or its key's colon.
	start, lead, end int
}

func count(node *yaml.Node) int {
	if node.Kind == yaml.MappingNode {
		return len(node.Content) / 2
	}
	return len(node.Content)
}

// find returns the index of a key that a mapping has in its own text, or -1.
func find(node *yaml.Node, key string) int {
	if node.Kind == yaml.MappingNode {
		for i := range count(node) {
			if node.Content[2*i].Value == key {
				return i
			}
		}
	}
	return -1
}

func (s *source) item(parent *yaml.Node, index int) (it item) {
	if parent.Kind == yaml.MappingNode {
		it.key = parent.Content[2*index]
		it.value = parent.Content[2*index+1]
		it.start = s.start(it.key)
		it.lead = s.past(s.end(it.key), ':')
	} else {
		it.value = parent.Content[index]
		it.start = s.start(it.value)
		it.lead = s.start(it.value)
		if !isFlow(parent) {
			it.start = s.dashBefore(it.start)
			it.lead = it.start + 1
		}
	}
	it.end = it.lead
	if !isEmpty(it.value) {
		it.end = s.end(it.value)
	}
	return it
}

// dashBefore returns the place of the last dash that is not in a comment.
func (s *source) dashBefore(at int) int {
	for {
		if at = max(0, strings.LastIndexByte(s.text[:at], '-')); !strings.Contains(s.margin(at), "#") {
			return at
		}
	}
}

// alone reports whether an item shares its lines with nothing but a comma and a comment.
func (s *source) alone(it item) bool {
	rest := strings.TrimLeft(s.text[it.end:s.lineEnd(it.end)], " \t,")
	return isBlank(s.margin(it.start)) && (rest == "" || rest[0] == '#')
}

// top returns where the lines of an item that is alone begin, with the comments directly above it. Those above
// the file's first key are the file's.
func (s *source) top(it item) int {
	at := s.lineStart(it.start)
	for it.key != s.root.Content[0] && strings.HasPrefix(s.lineAbove(at), s.margin(it.start)+"#") {
		at -= len(s.lineAbove(at))
	}
	return at
}

// bottom returns where the lines of an item that is alone end, with the comments indented directly below it.
func (s *source) bottom(it item) int {
	at := s.lineEnd(it.end)
	for next := s.nextLine(at); ; next = s.nextLine(at) {
		line := s.text[next:s.lineEnd(next)]
		comment := strings.TrimLeft(line, " \t")
		if !strings.HasPrefix(comment, "#") || len(line)-len(comment) <= len(s.margin(it.start)) {
			return at
		}
		at = s.lineEnd(next)
	}
}

// splice replaces some of the text.
type splice struct {
	from, to int
	text     string
}

var errLayout = errors.New("the forms cannot follow how this part of the file is written; change it in a text editor")

// with returns the source after some splices, which must not overlap.
func (s *source) with(splices ...splice) (*source, error) {
	slices.SortStableFunc(splices, func(a, b splice) int { return a.from - b.from })
	var text strings.Builder
	at := 0
	for _, splice := range splices {
		if splice.from < at || splice.to < splice.from || splice.to > len(s.text) {
			return nil, errLayout
		}
		text.WriteString(s.text[at:splice.from] + splice.text)
		at = splice.to
	}
	next, err := parse(text.String() + s.text[at:])
	if err != nil && strings.Contains(err.Error(), "anchor") {
		return nil, errors.New("this has a YAML anchor, which must stay ahead of the aliases that use it")
	} else if err != nil {
		return nil, errLayout
	}
	return next, nil
}
