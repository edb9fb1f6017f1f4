//go:build netcode_invariants

package roster

import "github.com/libnetcode/libnetcode/replication/internal/invariant"

// CheckInvariants requires each client id to have at most one slot, and each reserved slot to be kept for one client id.
func (r *Roster) CheckInvariants() {
	isConnected := map[uint64]bool{}
	reserved := 0
	for slot, p := range r.Players {
		if r.isReserved[slot] {
			reserved++
		}
		if p == nil || !p.Connected {
			continue
		}
		if isConnected[p.ID] || r.isReserved[slot] || r.IsReservedFor(p.ID) {
			invariant.Failf("client %d is in slot %d, and has another slot or is in another's", p.ID, slot)
		}
		isConnected[p.ID] = true
	}
	invariant.Equal("the number of reserved slots", reserved, len(r.reserved))
	for clientID, slot := range r.reserved {
		if p := r.Players[slot]; !r.isReserved[slot] || (p != nil && p.ID != clientID) {
			invariant.Failf("slot %d is reserved for client %d, and could go or has gone to another", slot, clientID)
		}
	}
	for _, slot := range r.polledLeaves {
		if p := r.Players[slot]; p == nil || p.Connected {
			invariant.Failf("slot %d is to be freed, and has no player who has left", slot)
		}
	}
}

// CheckInvariants requires each deadline to be watched for, once.
func (r *Rejoins) CheckInvariants() {
	timed := 0
	for clientID, pending := range r.byID {
		invariant.Equal("the client id of a rejoin", clientID, pending.ClientID)
		if pending.deadline != NoDeadline {
			timed++
		}
	}
	for _, pending := range r.timed {
		if r.byID[pending.ClientID] != pending || pending.deadline == NoDeadline {
			invariant.Failf("client %d is due to expire, and has no deadline", pending.ClientID)
		}
	}
	invariant.Equal("the number of rejoins with a deadline", len(r.timed), timed)
}
