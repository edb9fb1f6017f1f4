package inspect

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// This file sorts, filters and pages every table. The page is sent only the rows that it shows, however many there are.

const rowsPerPage = 100

// listing is one page of a table.
type listing struct {
	Columns []column
	Rows    []row
	// Sort is the column that it is sorted by, or empty.
	Sort string
	// Page counts from 0. First is how many of the Matches come before it.
	Page, First, Matches int
}

type column struct {
	Name string
	// IsFigure is set for a measurement, which sorts by its value and which a filter ignores.
	IsFigure bool
}

type row struct {
	// Key is the same for as long as the row is about the same thing.
	Key   string
	Cells []cell
}

type cell struct {
	Text string
	// IsRemark is set if the text stands in for a value, as "hidden" does.
	IsRemark bool `json:",omitempty"`
	// Past is a figure's recent values, oldest first.
	Past []float64 `json:",omitempty"`

	value    float64
	findPast func() []float64
}

func text(value any) cell { return cell{Text: fmt.Sprint(value)} }

func remark(text string) cell { return cell{Text: text, IsRemark: true} }

func count(value uint64) cell { return cell{Text: fmt.Sprint(value), value: float64(value)} }

func percent(share float64) cell { return cell{Text: fmt.Sprintf("%.1f%%", 100*share), value: share} }

func size(bytes float64) cell {
	switch {
	case bytes < 999.5:
		return cell{Text: fmt.Sprintf("%.0f B", bytes), value: bytes}
	case bytes < 999_950:
		return cell{Text: fmt.Sprintf("%.1f kB", bytes/1e3), value: bytes}
	}
	return cell{Text: fmt.Sprintf("%.1f MB", bytes/1e6), value: bytes}
}

func speed(bytesPerSecond float64) cell {
	c := size(bytesPerSecond)
	c.Text += "/s"
	return c
}

// source is a whole table, whose cells are worked out only when they are needed.
type source struct {
	columns []column
	rows    int
	key     func(row int) string
	cell    func(row, column int) cell
}

func sourceOf(columns []column, rows []row) *source {
	return &source{
		columns: columns, rows: len(rows),
		key:  func(row int) string { return rows[row].Key },
		cell: func(row, column int) cell { return rows[row].Cells[column] },
	}
}

func (s *source) list(a arrangement) listing {
	var matches []int
	for i := range s.rows {
		if a.filter == "" || s.contains(i, a.filter) {
			matches = append(matches, i)
		}
	}
	l := listing{Columns: s.columns, Rows: []row{}, Matches: len(matches), Page: min(a.page, max(len(matches)-1, 0)/rowsPerPage)}
	if by := slices.IndexFunc(s.columns, func(c column) bool { return c.Name == a.sort }); by >= 0 {
		s.sort(matches, by, a.isDescending)
		l.Sort = a.sort
	}
	l.First = l.Page * rowsPerPage
	for _, i := range matches[l.First:min(l.First+rowsPerPage, len(matches))] {
		listed := row{Key: s.key(i)}
		for j := range s.columns {
			c := s.cell(i, j)
			if c.findPast != nil {
				c.Past = c.findPast()
			}
			listed.Cells = append(listed.Cells, c)
		}
		l.Rows = append(l.Rows, listed)
	}
	return l
}

func (s *source) contains(row int, filter string) bool {
	for i, c := range s.columns {
		if !c.IsFigure && strings.Contains(strings.ToLower(s.cell(row, i).Text), filter) {
			return true
		}
	}
	return false
}

// sort puts remarks last in either direction.
func (s *source) sort(rows []int, by int, isDescending bool) {
	keys := make([]sortKey, s.rows)
	for _, i := range rows {
		keys[i] = sortKeyOf(s.cell(i, by), s.columns[by].IsFigure)
	}
	slices.SortStableFunc(rows, func(i, j int) int {
		a, b := &keys[i], &keys[j]
		order := cmp.Or(cmp.Compare(a.words, b.words), slices.Compare(a.numbers, b.numbers), cmp.Compare(a.text, b.text))
		if isDescending {
			order = -order
		}
		return cmp.Or(cmp.Compare(a.rank, b.rank), order)
	})
}

// sortKey orders the numbers in a text by their values, so that "slot 9" comes before "slot 10", and -2 before -1.
type sortKey struct {
	rank    int
	words   string
	numbers []float64
	text    string // tells apart the integers that a float64 cannot
}

var numberPattern = regexp.MustCompile(`(\B-)?\d+(\.\d+\b)?(e[-+]\d+)?`)

var addressPattern = regexp.MustCompile(`^(\d+\.){3}\d+:`)

func sortKeyOf(c cell, isFigure bool) sortKey {
	if c.IsRemark {
		return sortKey{rank: 1}
	} else if isFigure {
		return sortKey{numbers: []float64{c.value}}
	}
	key := sortKey{text: c.Text}
	words := strings.ToLower(c.Text)
	if addressPattern.MatchString(words) { // its dots are not decimal points
		words = strings.ReplaceAll(words, ".", " ")
	}
	key.words = numberPattern.ReplaceAllStringFunc(words, func(digits string) string {
		number, _ := strconv.ParseFloat(digits, 64) // one that is too large is infinite
		key.numbers = append(key.numbers, number)
		return "0"
	})
	return key
}
