package soak

// gameKind is one kind of game.
type gameKind struct {
	name string
	play func(*trial)
	// seeds is how many "go test" plays. Those, and any long run, must reach each of the rare paths.
	seeds     uint64
	rarePaths []string
}

var gameKinds = []gameKind{
	{"random", playGame, 11, []string{
		"rows checked", "predictions checked", "inputs checked", "presses checked", "secrets heard", "messages", "streams completed", "responses",
		"owners' writes", "corrections", "joins", "rejoins", "spent tokens tried", "restarts", "loads", "levels", "migrations",
		"frames on the second path", "frames with larger packets", "key renewals", "counters moved", "messages checked against their records",
		"attachments", "attachments refused", "parents written", "predicted attachments", "owners' attachments", "children dropped",
		"grandchildren checked", "transforms compared", "commands", "late commands", "commands predicted", "predictions switched",
		"records predicted by distance", "records moved at rest", "engine states restored", "records corrected",
		"records predicted near another", "rows played back", "rows loaded", "rows observed", "rows observed in a player's view",
		"rows encoded alone", "rows encoded alone, as deltas", "jobs of workers", "joiners admitted by the game", "incidents: frame-rate",
		"incidents: clock-step", "empty servers checked",
		"taps between ticks", "inputs repeated", "inputs lapsed", "last states checked", "messages before an end checked", "unrounded rows checked",
		"writes before a release checked", "steady drives checked", "queues on narrow links checked", "senders held back", "incidents: busy",
		"revised loads refused", "values loaded under a revised schema", "incidents: slow-backend",
		"joins over IPv6", "joins by 1.02", "roams between families",
	}},
	{"village", playVillage, 6, []string{
		"hosts that handed over", "hosts that were lost", "losses of play measured", "players who lost nothing", "pauses of a host",
		"partitions of the village", "successors that crashed too", "villages loaded", "levels of the village", "pages checked",
		"villagers unparked", "carts bound", "players merged", "rows from before the patch", "writes from before the patch",
		"differences repaired", "hosts' ticks played back", "clients' ticks played back", "rows of clips checked", "seeks",
		"messages played back", "rumours in clips",
	}},
	{"crowd", playCrowd, uint64(len(crowdSizes)), []string{
		"rows checked", "broadcasts", "joins", "joins over IPv6", "joins by 1.02", "joins over IPv6 by 1.02", "jobs of workers",
		"joins put off for a frame", "views put off for a frame", "first views checked", "first views checked in a later level",
		"frames of smooth motion", "frames of catching up", "drawn movers checked", "rewinds to what was seen", "rewound movers checked", "shots checked",
		"rows encoded alone, as deltas", "scopes checked", "scopes of an army", "movers that left a scope", "frozen movers", "incidents: hiding",
		"shots checked that must miss", "joins after the wall clock was set back", "incidents: spent-token", "incidents: old-token",
		"drawn movers checked with a profile", "rewound movers checked with a profile",
	}},
	{"regatta", playRegatta, 4, []string{
		"cuts of a boat", "cuts of a sailor", "cuts of a predicted sailor", "cuts of a crate", "corrections", "new parents of a crate",
		"new parents of a predicted sailor", "frames in which a boat fades", "frames in which a crate fades", "frames in which a predicted sailor fades",
	}},
	{"estate", playEstate, 6, []string{
		"saves loaded", "saves loaded under the patch", "records unparked", "rows of an old client", "rows of an old client, of placed records",
		"incidents: upgrade", "incidents: level",
	}},
	{"lockstep", playLockstep, 6, []string{
		"turns checked", "worlds fetched", "desyncs reported", "incidents: load", "incidents: level", "incidents: parking", "attachments in lockstep",
		"messages in lockstep", "messages in lockstep, to a record", "hosts in lockstep that handed over", "hosts in lockstep that were lost",
	}},
}
