//go:build linux

package main

import (
	"time"

	"github.com/libnetcode/libnetcode/replication"
)

// event is something that a game does in one tick.
type event struct {
	// prepare, unless it is nil, runs a little earlier and is not timed.
	prepare, begin func(*match)
	// after is how long the game runs first.
	after time.Duration
	// givesViews is whether the event lasts until every client has a full view.
	givesViews bool
}

const clipLength = 3 * time.Second

// events is by name. Every run begins with "join". "create" must follow "destroy", and "rejoin" must follow "leave".
var events = map[string]event{
	"join":   {begin: func(m *match) { m.order = orderJoin }, givesViews: true},
	"leave":  {begin: func(m *match) { m.order = orderLeave }},
	"rejoin": {begin: func(m *match) { m.order = orderJoin }, givesViews: true},
	"level": {givesViews: true, begin: func(m *match) {
		check(m.ChangeLevel("next"))
		m.spawn(0)
	}},
	"load": {
		prepare: func(m *match) { m.saved = must(m.Save()) },
		begin:   func(m *match) { check(m.Load(m.saved)) },
	},
	"destroy":  {begin: forOthers(func(m *match, i int) error { return m.Destroy(m.ids[i]) })},
	"create":   {begin: func(m *match) { m.spawn(*clients) }},
	"teleport": {begin: func(m *match) { m.scatter(0, *clients) }},
	"room": {begin: func(m *match) {
		for i, id := range m.ids {
			check(m.SetRoom(id, 0, false))
			check(m.SetRoom(id, 1, true))
			if i < *clients {
				check(m.SetPlayerRoom(i, 1, true))
			}
		}
	}},
	// The records are dealt out among the players, whose viewpoints are fixed first so that they hold about as many as before.
	"owner": {
		prepare: func(m *match) {
			for i := range *clients {
				p := m.body(i).Position
				check(m.SetPlayerViewpoint(i, &[3]float64{float64(p[0]), 0, float64(p[2])}))
			}
		},
		begin: forOthers(func(m *match, i int) error { return m.SetOwner(m.ids[i], i%*clients) }),
	},
	// One player gets every record that is not another's, and each of those is then a viewpoint.
	"army": {
		prepare: func(m *match) { check(m.SetPlayerViewpoint(0, nil)) },
		begin:   forOthers(func(m *match, i int) error { return m.SetOwner(m.ids[i], 0) }),
	},
	// Every other record is attached to the one before. It needs -attach.
	"parent":     {begin: forOthers(func(m *match, i int) error { return m.SetParent(m.ids[i], m.ids[i-1]*replication.RecordID(i%2)) })},
	"clip":       {after: clipLength, begin: func(m *match) { must(m.Clip(0, 1, clipLength, replication.RevealScope)) }},
	"checkpoint": {begin: func(m *match) { check(m.AddSuccessor(0, "")) }},
}

// forOthers does something to each body that is not a player's first.
func forOthers(change func(m *match, i int) error) func(*match) {
	return func(m *match) {
		for i := *clients; i < len(m.ids); i++ {
			check(change(m, i))
		}
	}
}
