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
	{"random", playGame, 12, []string{
		"rows checked", "predictions checked", "inputs checked", "presses checked", "secrets heard", "messages", "streams completed", "responses",
		"owners' writes", "corrections", "joins", "rejoins", "spent tokens tried", "restarts", "loads", "levels", "migrations",
		"frames on the second path", "frames with larger packets", "key renewals", "counters moved", "messages checked against their records",
		"attachments", "attachments refused", "parents written", "predicted attachments", "owners' attachments", "children dropped",
		"grandchildren checked", "transforms compared", "commands", "late commands", "commands predicted", "predictions switched",
		"records predicted by distance", "records moved at rest", "engine states restored", "records corrected",
		"records predicted near another", "rows played back",
	}},
	{"village", playVillage, 6, []string{
		"hosts that handed over", "hosts that were lost", "losses of play measured", "players who lost nothing", "pauses of a host",
		"partitions of the village", "successors that crashed too", "villages loaded", "levels of the village", "pages checked",
		"villagers unparked", "carts bound", "players merged", "rows from before the patch", "writes from before the patch",
		"differences repaired", "hosts' ticks played back", "clients' ticks played back", "rows of clips checked", "seeks",
	}},
}
