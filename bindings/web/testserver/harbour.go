package main

import (
	"bytes"
	"errors"
	"math"
	"time"

	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/replication"
)

// The indexes in bindings/rust/tests/harbour.yaml.
const (
	raftType, sailorType, weatherType = 0, 1, 2
	boardType, earnType               = 0, 1
	actionsChannel                    = 0
)

// The client ids of the page's player and of the successor, which is too large for a JavaScript number.
const (
	pageID = 1
	heirID = 1<<63 + 1
)

type raft struct {
	Position [2]float32
	Angle    float32
}

type sailor struct {
	Position [2]float32           `json:"position"`
	Angle    float32              `json:"angle"`
	Base     replication.RecordID `json:"base"`
	Coins    int32                `json:"coins"`
}

// harbour is a game for one player, who starts at (10, 2). A raft starts at (10, 0), and has made a quarter turn.
type harbour struct {
	*replication.Session
	raft, sailor replication.RecordID
	late         []bool
	slot         int // the page's
	upload       upload
}

// upload is the page's last stream, which the server offers back once it is complete.
type upload struct {
	id   replication.StreamID
	name string
	data *bytes.Buffer
}

func newHarbour(schema *replication.Schema, mode replication.Mode, transport netcode.Transport) (*harbour, error) {
	config := replication.Config{
		Mode: mode, Transports: []netcode.Transport{transport},
		AllowInsecureJoins: true, ClipHistory: 2 * time.Second, CheckHashes: true,
	}
	session, err := replication.NewSession(schema, &config, 0)
	return &harbour{Session: session}, err
}

func (h *harbour) frame(now time.Duration, order string) error {
	h.Receive(now)
	err := errors.Join(h.obey(order), h.handleEvents())
	for _, due := h.Tick(); due; _, due = h.Tick() {
		err = errors.Join(err, h.handleEvents())
	}
	h.Send()
	return err
}

// obey does something that the client cannot predict.
func (h *harbour) obey(order string) error {
	switch order {
	case "sail":
		replication.Row[raft](h.Session, h.raft).Position[0] += 10
	case "shove":
		replication.Row[sailor](h.Session, h.sailor).Position = [2]float32{3, 4}
	case "place":
		return h.Place(weatherType, []uint64{1<<40 + 7}, replication.BytesOf(new(int32(5))))
	case "clip":
		clip, err := h.Clip(h.slot, h.slot, time.Second, 0)
		return errors.Join(err, h.SendBytes(replication.Recipients(h.slot), actionsChannel, clip, replication.SendOptions{}))
	case "quit":
		return h.Shutdown(0, "bye", time.Second)
	}
	return nil
}

func (h *harbour) handleEvents() (err error) {
	for event, ok := h.Poll(); ok; event, ok = h.Poll() {
		switch {
		case event.Kind == replication.EventClientJoined && event.ClientID == pageID && h.sailor == 0:
			err = errors.Join(err, h.spawn(event.ClientIndex))
		case event.Kind == replication.EventClientJoined && event.ClientID == heirID && h.Mode() == replication.ModeDedicatedServer:
			err = errors.Join(err, h.AddSuccessor(event.ClientIndex, ""))
		case event.Kind == replication.EventMessage:
			err = errors.Join(err, h.runCommand(&event))
		case event.Kind == replication.EventStreamOffered:
			h.upload = upload{event.Stream, event.Text, new(bytes.Buffer)}
			err = errors.Join(err, h.AcceptStream(event.Stream, nil, h.upload.data))
		case event.Kind == replication.EventStreamEnded && event.Stream == h.upload.id && event.Result == replication.StreamComplete:
			_, failure := h.OpenStream(replication.Recipients(h.slot), h.upload.name, int64(h.upload.data.Len()), h.upload.data)
			err = errors.Join(err, failure)
		}
	}
	return err
}

func (h *harbour) spawn(client int) (err error) {
	h.slot = client
	h.raft, err = h.Create(raftType, replication.OwnerServer)
	if err != nil {
		return err
	}
	h.sailor, err = h.Create(sailorType, client)
	if err != nil {
		return err
	}
	*replication.Row[raft](h.Session, h.raft) = raft{Position: [2]float32{10, 0}, Angle: math.Pi / 2}
	replication.Row[sailor](h.Session, h.sailor).Position = [2]float32{10, 2}
	return nil
}

func (h *harbour) runCommand(e *replication.Event) error {
	h.late = append(h.late, e.Late)
	switch e.MessageType {
	case boardType:
		return h.SetParent(h.sailor, *replication.As[replication.RecordID](e.Data))
	case earnType:
		replication.Row[sailor](h.Session, h.sailor).Coins += *replication.As[int32](e.Data)
	}
	return nil
}
