package agonestest

import (
	"context"
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"time"
)

// batchSize is how many requests Agones answers from one list of the game servers.
const batchSize = 100

// allocation is a request, and the way back for its answer.
type allocation struct {
	Namespace           string
	Metadata            struct{ Labels map[string]string }
	GameServerSelectors []struct {
		MatchLabels     map[string]string
		GameServerState string
	}

	found chan object // nil for no server
}

func (c *Cluster) allocate(w http.ResponseWriter, r *http.Request) {
	request := &allocation{found: make(chan object, 1)}
	decoder := json.NewDecoder(r.Body)
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(request); err != nil {
		answer(w, http.StatusBadRequest, object{"code": 3, "message": err.Error()})
		return
	}
	if status := c.countRequest(); status != 0 {
		answer(w, status, object{"code": 10, "message": "the double was told to fail"})
		return
	}
	// A request that is queued is carried out, even if its caller has gone.
	select {
	case c.pending <- request:
	case <-c.t.Context().Done():
	}
	select {
	case server := <-request.found:
		if server == nil {
			answer(w, http.StatusTooManyRequests, object{"code": 8, "message": "there is no available GameServer to allocate"})
		} else {
			answer(w, http.StatusOK, server)
		}
	case <-c.t.Context().Done():
	}
}

// countRequest returns the status with which this request is to fail, or 0.
func (c *Cluster) countRequest() (failure int) {
	defer c.lock()()
	c.requests++
	if len(c.failures) > 0 {
		failure, c.failures = c.failures[0], c.failures[1:]
	}
	return failure
}

// runBatches answers the requests that have queued, and pauses when there are none.
func (c *Cluster) runBatches(ctx context.Context) {
	for ctx.Err() == nil {
		time.Sleep(c.runBatch())
	}
}

// runBatch gives out each server once at most, so a second request for the same server does not find it.
func (c *Cluster) runBatch() (pause time.Duration) {
	defer c.lock()()
	unused := slices.Clone(c.servers)
	for range batchSize {
		if len(c.pending) == 0 {
			return c.batchWait
		}
		request := <-c.pending
		i := request.choose(unused)
		if i < 0 {
			request.found <- nil
			continue
		}
		g := unused[i]
		unused = slices.Delete(unused, i, i+1)
		g.state = "Allocated"
		maps.Copy(g.labels, request.Metadata.Labels)
		reply := g.location()
		maps.Copy(reply, object{"gameServerName": g.name, "nodeName": "node", "source": "local"})
		request.found <- reply
	}
	return 0
}

// choose returns the index of a server that the earliest selector matches, or -1.
func (a *allocation) choose(servers []*GameServer) int {
	for _, selector := range a.GameServerSelectors {
		state := map[string]string{"": "Ready", "READY": "Ready", "ALLOCATED": "Allocated"}[selector.GameServerState]
		i := slices.IndexFunc(servers, func(g *GameServer) bool { return g.state == state && g.has(selector.MatchLabels) })
		if i >= 0 && a.Namespace == Namespace {
			return i
		}
	}
	return -1
}
