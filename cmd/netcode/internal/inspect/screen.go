package inspect

import (
	"fmt"

	"github.com/libnetcode/libnetcode/internal/observe"
)

// screen is all that the page shows. Its fields' names are the script's too.
type screen struct {
	Source, Game, Level string
	Tick, ParkedPlayers uint64
	Players, MaxClients int

	// Problem is what is wrong with the source. IsStale is whether that leaves the screen out of date.
	Problem string
	IsStale bool
	// Notice is why the screen last started afresh, which was NoticeSeconds ago. Restarts is how often it has.
	Notice                  string
	NoticeSeconds, Restarts int

	// Length is a recording's, in milliseconds.
	Length *uint64
	// HasOnlyRecords is set for a recording that has no statistics, such as one that a game made.
	HasOnlyRecords bool

	// Slots is those of the connections. View is the one whose records are shown, or [observe.Everything], and ViewTitle says so in words.
	Slots     []int
	View      int
	ViewTitle string
	Types     []recordType
	// Type is the one that Records lists.
	Type string

	// CorrectionsOf is the slot whose corrections are listed, or [observe.Everything].
	CorrectionsOf int

	Connections, Records, Corrections, Reasons listing
	Traffic                                    traffic
}

// screen shows the world's statistics, and its records in a view.
func (w *world) screen(q query, view int) *screen {
	r := w.last
	s := &screen{
		Game: w.schema.Name(), Level: r.LevelName, Tick: r.Tick, ParkedPlayers: r.ParkedPlayers,
		Players: len(r.Connections) + int(min(r.LocalPlayers, 1)), MaxClients: r.MaxClients, Slots: []int{}, View: view,
		CorrectionsOf: q.slot("corrections"),
		Connections:   w.connections().list(q.arrangement("connections")),
		Corrections:   w.correctionsOf(q.slot("corrections")).list(q.arrangement("corrections")),
		Reasons:       reasons(r).list(q.arrangement("reasons")),
		Traffic:       w.traffic(q.Get("breakdown"), q.arrangement("traffic")),
	}
	for _, c := range r.Connections {
		s.Slots = append(s.Slots, c.Slot)
	}
	var seen *scene
	seen, s.ViewTitle = w.sceneOf(view)
	seen.show(s, q)
	return s
}

// sceneOf returns the records of a view, and its title. It has none until the server has reported that very view.
func (w *world) sceneOf(view int) (_ *scene, title string) {
	seen := w.others[view]
	if view == w.last.View {
		seen = w.scene
	}
	viewer := connectionIn(w.last, view)
	switch {
	case seen != nil && view == observe.Everything:
		return seen, "all"
	case viewer == nil && view != w.last.View:
		return newScene(w.schema), fmt.Sprintf("none, since nobody is connected in slot %d", view)
	case seen == nil:
		return newScene(w.schema), fmt.Sprintf("waiting for the view of slot %d", view)
	case viewer == nil:
		return seen, fmt.Sprintf("as slot %d may see them", view)
	}
	return seen, fmt.Sprintf("as slot %d (client %d) may see them", view, viewer.ID)
}
