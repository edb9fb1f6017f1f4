package wire

import "golang.org/x/crypto/chacha20"

// IDs makes a client's connection ids, by which a server finds the client at a new address. A client cannot tell when a
// router changes its address, so every packet has a different id. Without the keys, the ids look random.
//
// An id's low half is a hash of the packet's sequence, under a key of the connection's own. Its high half is the number
// of a small group of slots, masked by a hash under a key that all of a server's clients have. So a server refuses junk
// with one hash, and tries only the keys of one group. Another client learns no more than the group.
type IDs struct {
	Group IDGroup
	own   Key
}

// IDGroup is what a server tells a client about its ids.
type IDGroup struct {
	Number uint32
	Key    Key // the same for every group
}

const idGroupBytes = 4 + KeyBytes

func (ids *IDs) at(sequence uint64) uint64 {
	low := keyedHash(&ids.own, sequence, 0)
	high := keyedHash(&ids.Group.Key, sequence, low) ^ ids.Group.Number
	return uint64(high)<<32 | uint64(low)
}

// Match reports whether a packet has one of these ids.
func (ids *IDs) Match(p *Packet) bool {
	return keyedHash(&ids.own, p.Sequence, 0) == uint32(p.ConnectionID)
}

// Group returns the number of the group that a packet's id names, given the server's key. For junk it is random.
func (p *Packet) Group(key *Key) uint32 {
	return keyedHash(key, p.Sequence, uint32(p.ConnectionID)) ^ uint32(p.ConnectionID>>32)
}

// keyedHash returns the first four bytes of HChaCha20.
func keyedHash(key *Key, sequence uint64, low uint32) uint32 {
	var input [16]byte
	le.PutUint64(input[:], sequence)
	le.PutUint32(input[8:], low)
	hash, _ := chacha20.HChaCha20(key[:], input[:]) // only a wrong size fails
	return le.Uint32(hash)
}
