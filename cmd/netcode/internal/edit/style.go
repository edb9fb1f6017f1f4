package edit

import (
	"encoding/json"
	"regexp"
	"strings"
)

// style is how a file is written, which new text follows.
type style struct {
	json    bool
	indent  string
	newline string
}

var (
	plainYAML = regexp.MustCompile(`^[-+.]?\w[\w.+-]*( [\w.+-]+)*$`)
	plainJSON = regexp.MustCompile(`^(true|false|-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?)$`)
)

func (s style) key(text string) string {
	if !s.json && plainYAML.MatchString(text) {
		return text
	}
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string cannot fail
	return strings.TrimSpace(quoted.String())
}

// flow writes a value on one line.
func (s style) flow(v *value) string {
	var items []string
	for _, item := range v.Items {
		items = append(items, s.flowItem(item, v.Kind))
	}
	switch {
	case v.Kind == list:
		return "[" + strings.Join(items, ", ") + "]"
	case v.Kind == mapping:
		return "{" + strings.Join(items, ", ") + "}"
	case plainJSON.MatchString(v.Text):
		return v.Text
	}
	return s.key(v.Text)
}

func (s style) flowItem(v *value, in kind) string {
	if in == list {
		return s.flow(v)
	}
	return s.key(v.Key) + ": " + s.flow(v)
}

// blockItem writes an item from its first character, and starts any further lines with a margin.
func (s style) blockItem(v *value, in kind, margin string) string {
	switch {
	case in == list:
		return "- " + s.flow(v)
	case v.nested():
		return s.key(v.Key) + ":" + s.lines(v, margin+s.indent)
	}
	return s.flowItem(v, in)
}

// lines writes each entry of a mapping on a new line.
func (s style) lines(v *value, margin string) string {
	var text strings.Builder
	for _, entry := range v.Items {
		text.WriteString(s.newline + margin + s.blockItem(entry, mapping, margin))
	}
	return text.String()
}
