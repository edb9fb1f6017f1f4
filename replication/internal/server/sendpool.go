package server

import (
	"github.com/libnetcode/libnetcode/internal/sessionhook"
	"github.com/libnetcode/libnetcode/replication/internal/interest"
	"github.com/libnetcode/libnetcode/replication/internal/link"
	"github.com/libnetcode/libnetcode/replication/internal/observer"
	"github.com/libnetcode/libnetcode/replication/internal/snapshot"
	"github.com/libnetcode/libnetcode/replication/internal/store"
	"github.com/libnetcode/libnetcode/replication/internal/world"
)

// maxConnsPerJob is how many connections a worker takes at a time. Their datagrams leave together at the end of the job, so a
// larger job makes fewer system calls, and a smaller one shares the work out more evenly.
const maxConnsPerJob = 32

// sendPool encodes, encrypts and sends a frame's packets, for several connections at once if the application gave it workers.
type sendPool struct {
	parallel store.Workers
	workers  []sendWorker
	conns    []*conn // those of the send that is under way
	starts   []int   // by job: its first connection, and then the end of the last job
	interest *interest.Rules
	deltas   *snapshot.SharedDeltas
	// These are made once, so that a send allocates nothing.
	prepareJob, sendJob, measureJob func(worker, index int)
}

// sendWorker is one goroutine's memory.
type sendWorker struct {
	scratch  snapshot.Scratch
	packet   link.Packet
	payloads sessionhook.PayloadSender
	conn     *conn           // that it is encoding for
	meter    *observer.Meter // nil unless the server has an observer
}

func newSendPool(parallel store.Workers, hooks sessionhook.Server, records *world.Authoritative) *sendPool {
	if parallel == nil {
		parallel = store.OneWorker{}
	}
	p := &sendPool{parallel: parallel, workers: make([]sendWorker, parallel.Count()), interest: records.Interest}
	p.prepareJob = p.prepareOne
	p.measureJob = func(_, index int) { p.workers[index].scratch.MeasureDeltas() }
	var scratches []*snapshot.Scratch
	p.sendJob = func(worker, index int) { p.workers[worker].send(p.conns[p.starts[index]:p.starts[index+1]]) }
	for i, payloads := range hooks.NewPayloadSenders(len(p.workers)) {
		p.workers[i].payloads = payloads
		scratches = append(scratches, &p.workers[i].scratch)
	}
	p.deltas = snapshot.NewSharedDeltas(records.Store, scratches)
	return p
}

// prepare works out what the connections of a send share: where the records are, and their deltas.
func (p *sendPool) prepare(ages snapshot.SharedAges, needsDeltas bool) {
	jobs := 1
	if needsDeltas {
		jobs += p.deltas.Plan(ages)
	}
	p.parallel.For(jobs, p.prepareJob)
}

func (p *sendPool) prepareOne(worker, index int) {
	if index == 0 { // the longest job, so it starts first
		p.interest.Prepare()
	} else {
		p.deltas.Encode(worker, index-1)
	}
}

func (p *sendPool) send(conns []*conn) {
	p.conns = conns
	p.starts = append(p.starts[:0], 0)
	for next := 0; next < len(conns); {
		next += p.jobSize(len(conns) - next)
		p.starts = append(p.starts, next)
	}
	p.parallel.For(len(p.starts)-1, p.sendJob)
	p.conns = nil
	if p.workers[0].meter != nil {
		p.parallel.For(len(p.workers), p.measureJob)
	}
}

// jobSize returns how many of the connections that are left make the next job. Jobs shrink towards the end, so that the workers
// finish together.
func (p *sendPool) jobSize(left int) int {
	if len(p.workers) == 1 {
		return left
	}
	return max(1, min(left/(2*len(p.workers)), maxConnsPerJob))
}

func (w *sendWorker) send(conns []*conn) {
	for i, c := range conns {
		prefetchSend(&w.scratch.NextClient, conns[i:])
		c.send(w)
		c.updateFootprint()
	}
	w.conn = nil
	w.packet.Detach()
	w.payloads.Flush()
}

// WritePacket implements [link.PacketWriter].
func (w *sendWorker) WritePacket(path int, payload []byte) {
	c := w.conn
	if w.meter != nil && c.isPlayer() {
		w.meter.Sent.Add(payload, c.link.Overhead(path), c.revision.schema.Schema)
	}
	w.payloads.Queue(c.index, path, payload)
}
