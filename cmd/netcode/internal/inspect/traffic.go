package inspect

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/libnetcode/libnetcode/internal/observe"
)

// maxBands is how many parts a chart tells apart. The rest share one more band.
const maxBands = 7

var trafficColumns = []column{{Name: "Part"}, {"Now", true}, {"Last minute", true}, {"Share", true}}

// traffic is where the bytes have lately gone, in one of the ways to divide them.
type traffic struct {
	Breakdowns []string
	Breakdown  string
	Summary    string
	Parts      listing
	// Ages is how many seconds ago each of a band's rates ended.
	Ages  []float64
	Bands []band
}

// band is one part's bytes a second over time. The last may be of all the others, and has no name.
type band struct {
	Name  string
	Rates []float64
}

// spending is one part over the last minute.
type spending struct {
	band
	bytes, now float64
}

func (w *world) traffic(name string, a arrangement) traffic {
	offered := slices.DeleteFunc(slices.Clone(breakdowns), func(b breakdown) bool { return b.isNew && len(w.last.UseSent) == 0 })
	chosen := &offered[max(0, slices.IndexFunc(offered, func(b breakdown) bool { return b.name == name }))]
	t := traffic{Breakdown: chosen.name, Ages: []float64{}}
	for _, b := range offered {
		t.Breakdowns = append(t.Breakdowns, b.name)
	}
	for i := 1; i < len(w.samples); i++ {
		t.Ages = append(t.Ages, float64(w.last.Millis-w.samples[i].Millis)/1000)
	}

	spent := w.spendings(chosen)
	var whole spending
	for _, s := range spent {
		whole.bytes += s.bytes
		whole.now += s.now
	}
	var rows []row
	for _, s := range spent {
		now := speed(s.now)
		now.Past = s.Rates
		rows = append(rows, row{s.Name, []cell{text(s.Name), now, size(s.bytes), percent(s.bytes / whole.bytes)}})
	}
	t.Parts = sourceOf(trafficColumns, rows).list(a)
	t.Bands = bandsOf(spent)
	t.Summary = w.summarise(chosen, whole.now)
	return t
}

// spendings returns the parts that have had any bytes in the last minute, with the largest first.
func (w *world) spendings(b *breakdown) []spending {
	divide := func(r *observe.Report) []part { return b.divide(w.schema.Describe(), b.flowOf(r)) }
	if len(w.samples) == 0 {
		return nil
	}
	oldest := divide(w.samples[0])
	recent := divide(w.recent())
	spent := make([]spending, len(oldest))
	for i, p := range divide(w.last) {
		spent[i] = spending{band{Name: p.name + p.detail}, p.bytes - oldest[i].bytes, perSecond(p.bytes-recent[i].bytes, w.recent(), w.last)}
	}
	before := oldest
	for i, sample := range w.samples[1:] {
		after := divide(sample)
		for j := range spent {
			if spent[j].bytes > 0 {
				spent[j].Rates = append(spent[j].Rates, math.Round(perSecond(after[j].bytes-before[j].bytes, w.samples[i], sample)))
			}
		}
		before = after
	}
	spent = slices.DeleteFunc(spent, func(s spending) bool { return s.bytes <= 0 })
	slices.SortStableFunc(spent, func(a, b spending) int { return cmp.Compare(b.bytes, a.bytes) })
	return spent
}

func bandsOf(spent []spending) []band {
	bands := []band{}
	for i, s := range spent {
		switch {
		case len(s.Rates) == 0:
		case i < maxBands:
			bands = append(bands, s.band)
		case i == maxBands:
			bands = append(bands, band{Rates: slices.Clone(s.Rates)})
		default:
			for j, rate := range s.Rates {
				bands[maxBands].Rates[j] += rate
			}
		}
	}
	return bands
}

func (w *world) summarise(b *breakdown, bytesPerSecond float64) string {
	if len(w.samples) == 0 {
		return ""
	} else if len(w.last.UseSent) == 0 {
		return speed(bytesPerSecond).Text + ", as an older server estimated it"
	}
	all := func(r *observe.Report) float64 { return sumOf(byUse(nil, b.flowOf(r))) }
	direction := " to all players"
	if b.isReceived {
		direction = " from all players"
	}
	whole := speed(perSecond(all(w.last)-all(w.recent()), w.recent(), w.last)).Text + direction
	if b.subject == "" {
		return whole
	}
	return fmt.Sprintf("%s are %s of the %s", b.subject, speed(bytesPerSecond).Text, whole)
}
