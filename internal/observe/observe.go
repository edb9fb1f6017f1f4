// Package observe defines the messages between a server and an observer, such as "netcode inspect".
//
// The observer connects as an ordinary session whose schema is [Schema]. The server's first message is the text of the
// game's schema, and each later message is a [Report]. Each message from the observer is one or more varints, which choose
// the views to report: 0 for all the records, or a player slot plus 1 for those that the player holds. The first is the report's
// own view, and up to [MaxOthers] follow.
package observe

// Schema is that of every observer's session.
const Schema = "{name: libnetcode observer, tick_rate: 10, channels: {reports: {mode: reliable_ordered}}, streams: {direction: to_client}}"

// Everything is the [Report.View] that has every record, and not only those that one player holds.
const Everything = -1

// MaxOthers is how many views an observer may follow beside its first.
const MaxOthers = 8

// Report is a server's state and statistics at one moment. Recordings store its JSON names, so they cannot change.
type Report struct {
	// Millis is the server's time, from any fixed moment.
	Millis uint64 `json:"millis"`
	// Started is when the server was created, in Unix nanoseconds. It tells one run of a server from the next.
	Started    uint64 `json:"started,omitempty"`
	Tick       uint64 `json:"tick"`
	Level      uint64 `json:"level"`
	LevelName  string `json:"level_name"`
	MaxClients int    `json:"max_clients"`
	// View is the player slot whose records are reported, or [Everything].
	View        int          `json:"view"`
	Connections []Connection `json:"connections"`
	// LocalPlayers is 1 if the server has a player of its own, who has no connection.
	LocalPlayers uint64 `json:"local_players,omitempty"`
	// ParkedPlayers is how many client ids have parked records.
	ParkedPlayers uint64 `json:"parked_players,omitempty"`
	// The totals of refused datagrams and of players' ended connections, each indexed by reason.
	Refusals []uint64 `json:"refusals"`
	Endings  []uint64 `json:"endings"`
	Traffic
	// Changes is the records that differ from the report before.
	Changes []Change `json:"changes"`
	// Others is the further views that the observer has chosen. One that the report before lacked starts with no records.
	Others []View `json:"-"`
	// Corrections is some of those that clients have reported since the report before. [Connection.Corrections] counts them all.
	Corrections []Correction `json:"-"`
}

// View is the changes to the records that the player in a slot holds. An empty slot holds none.
type View struct {
	Slot    int
	Changes []Change
}

// Correction is a client's word that it mispredicted a field, and rolled back.
type Correction struct {
	ClientID, Tick, Record uint64
	// Field is -1 if the client had wrongly destroyed the record.
	Field int
	// InputMissed is whether the server had run a tick without the client's input.
	InputMissed bool
}

// Connection is the statistics of one player's connection.
type Connection struct {
	Slot           int    `json:"slot"`
	ID             uint64 `json:"id"`
	Address        string `json:"address"`
	RTTMicros      uint64 `json:"rtt_micros"`
	LossPerMillion uint64 `json:"loss_per_million"`
	BytesSent      uint64 `json:"bytes_sent"`
	BytesReceived  uint64 `json:"bytes_received"`
	QueuedBytes    uint64 `json:"queued_bytes"`
	MissedInputs   uint64 `json:"missed_inputs"`
	// Corrections is how many the client has reported. It reports them only while the server has an observer.
	Corrections uint64 `json:"corrections,omitempty"`
	// Successor is a replication.SuccessorStatus.
	Successor int `json:"successor,omitempty"`
}

// Change is a record's new state. A change with no Row means that the record has left the view or been destroyed.
type Change struct {
	ID      uint64 `json:"id"`
	Owner   int    `json:"owner"`
	Key     uint64 `json:"key,omitempty"`
	Present uint64 `json:"present,omitempty"`
	// Hidden has a bit for each aspect of the record that the view's player may not see.
	Hidden uint64 `json:"-"`
	// Row is its struct, as a client would have it.
	Row []byte `json:"row,omitempty"`
}
