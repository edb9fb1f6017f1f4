package wire

import (
	"crypto/hkdf"
	"crypto/sha256"
	"errors"
	"math"
	"reflect"
	"slices"
)

// This file has the formats of the extensions that two sessions can negotiate. The client sends an offer, the server
// sends an answer, and both then switch to extended packets under new keys. docs/extensions.md specifies them.

// Features is a set of extensions.
type Features uint32

// The extensions.
const (
	ForwardSecrecy Features = 1 << iota
	Migration
	PathMTU
	Multipath
	Duplication
)

// TypeAnswer is a server's reply to an offer. Every type above it is [TypeExtended] with some flags.
const (
	TypeAnswer   Type = 7
	TypeExtended Type = 8

	FlagPhase  Type = 1 // the low bit of the keys' epoch
	FlagPath   Type = 2 // it is on the second path
	FlagSignal Type = 4 // its body is a [Signal], and not a payload
)

// Signal is the first byte of a body that is for the connection itself. A [Cookie] follows.
type Signal byte

// The signals.
const (
	SignalKeepAlive Signal = iota
	SignalDisconnect
	SignalChallenge
	SignalResponse
)

// Cookie is the random value in a path's challenge, which the client echoes to prove its new address.
type Cookie [8]byte

const (
	// SignalBytes is the size of every signal, so that a challenge is no larger than the keep-alive that caused it.
	SignalBytes = 1 + len(Cookie{})
	// ConnectionIDBytes is what a client's extended packets have beyond a standard one.
	ConnectionIDBytes = 8
	// MaxSealOverhead is the maximum that sealing adds to a payload, since no sequence reaches 2^56.
	MaxSealOverhead = 1 + 7 + ConnectionIDBytes + tagBytes
	// MaxProbed is the largest datagram that is ever tried: what Ethernet leaves for UDP over IPv4.
	MaxProbed = 1472

	publicKeyBytes = 32
	offerBytes     = 4 + publicKeyBytes
	answerBytes    = offerBytes + idGroupBytes
)

// IsExtended reports whether a datagram claims to be an answer or an extended packet.
func IsExtended(datagram []byte) bool {
	return len(datagram) > 0 && Type(datagram[0]&0xf) >= TypeAnswer
}

// ParseExtended is like [Packet.Parse]. Only a client's packets have a connection id.
func (p *Packet) ParseExtended(fromClient bool, datagram []byte) bool {
	p.prefix = datagram[0]
	p.Type = Type(datagram[0] & 0xf)
	sequenceBytes := int(p.prefix >> 4)
	header := 1 + sequenceBytes
	if fromClient {
		header += ConnectionIDBytes
	}
	body := len(datagram) - header - tagBytes
	switch {
	case sequenceBytes < 1 || sequenceBytes > 7 || body < 1 || len(datagram) > MaxProbed,
		p.Type == TypeAnswer && (fromClient || body != answerBytes),
		p.Type != TypeAnswer && p.Type&FlagSignal != 0 && body != SignalBytes:
		return false
	}
	p.Sequence = sequenceOf(datagram, sequenceBytes)
	p.sealed = datagram[header:]
	p.hasID = fromClient
	if fromClient {
		p.ConnectionID = le.Uint64(datagram[1+sequenceBytes:])
	}
	return true
}

// Path returns which of a connection's two paths the packet says that it is on.
func (p *Packet) Path() int {
	if p.Type >= TypeExtended && p.Type&FlagPath != 0 {
		return 1
	}
	return 0
}

// Exchange is one side's part in agreeing on extensions and on new keys.
type Exchange struct {
	Features Features
	// IDs is complete once [Exchange.Ciphers] has run.
	IDs IDs
	// Offer and Answer are the encoded messages.
	Offer, Answer []byte

	share  keyShare
	shared []byte
}

// NewOffer begins a client's exchange, with 32 random bytes.
func NewOffer(features Features, random *Key) *Exchange {
	x := &Exchange{Features: features}
	x.Offer = x.newKeyShare(random)
	return x
}

// newKeyShare returns the features, and then a new public key, or zeros if there is to be no forward secrecy.
func (x *Exchange) newKeyShare(random *Key) []byte {
	public := make([]byte, publicKeyBytes)
	if x.Features&ForwardSecrecy != 0 {
		public = x.share.generate(random)
	}
	return append(le.AppendUint32(nil, uint32(x.Features)), public...)
}

// OfferIn returns the offer that some bytes begin with, or nil if they are too few. It is 4 bytes if it offers nothing.
func OfferIn(data []byte) []byte {
	switch {
	case len(data) >= 4 && le.Uint32(data) == 0:
		return data[:4]
	case len(data) >= offerBytes:
		return data[:offerBytes]
	}
	return nil
}

// Agreed returns what both an offer and a server allow.
func Agreed(offer []byte, allowed Features) Features { return Features(le.Uint32(offer)) & allowed }

// NewAnswer does the server's whole part of an exchange. At least one feature must be agreed.
func NewAnswer(offer []byte, agreed Features, group *IDGroup, random *Key) (*Exchange, error) {
	x := &Exchange{Features: agreed, IDs: IDs{Group: *group}, Offer: slices.Clone(offer)}
	x.Answer = append(le.AppendUint32(x.newKeyShare(random), group.Number), group.Key[:]...)
	return x, x.agree(offer)
}

// Finish takes the server's answer to an offer.
func (x *Exchange) Finish(answer []byte) error {
	agreed := Features(le.Uint32(answer))
	if agreed&^x.Features != 0 || agreed == 0 {
		return errors.New("the answer does not fit the offer")
	}
	x.Features = agreed
	x.IDs.Group = IDGroup{Number: le.Uint32(answer[offerBytes:]), Key: Key(answer[offerBytes+4:])}
	x.Answer = slices.Clone(answer)
	return x.agree(answer)
}

func (x *Exchange) agree(theirs []byte) (err error) {
	if x.Features&ForwardSecrecy != 0 {
		x.shared, err = x.share.agree(theirs[4:offerBytes])
	}
	x.share.wipe()
	return err
}

// Wipe zeroes the private key of an offer that will have no answer.
func (x *Exchange) Wipe() { x.share.wipe() }

// Ciphers returns the ciphers of the first epoch, and wipes the shared secret. The new keys are derived from both the
// handshake's keys and the X25519 secret, so an attacker needs the handshake's keys and also one side's private key.
func (x *Exchange) Ciphers(oldUp, oldDown *Cipher) (clientToServer, serverToClient Cipher) {
	material := slices.Concat(x.shared, oldUp.nextKey(), oldDown.nextKey())
	keys := must(hkdf.Key(sha256.New, material, nil, "libnetcode packet keys"+string(x.Offer)+string(x.Answer), 3*KeyBytes))
	for _, secret := range [][]byte{material, keys, x.shared, oldUp.scratch[:], oldDown.scratch[:]} {
		defer clear(secret)
	}
	x.IDs.own = Key(keys[2*KeyBytes:])
	return oldUp.withKey(keys[:KeyBytes]), oldDown.withKey(keys[KeyBytes : 2*KeyBytes])
}

//go:noinline
func (c *Cipher) withKey(key []byte) Cipher {
	next := newCipher(key, c.version)
	next.associated = c.associated
	next.IDs = c.IDs
	return next
}

// nextKey returns the next key, by the Noise protocol's REKEY: zeros, sealed with a nonce that no packet has.
func (c *Cipher) nextKey() []byte {
	le.PutUint64(c.nonce[4:], math.MaxUint64)
	clear(c.scratch[:])
	return c.aead.Seal(c.scratch[:0], c.nonce[:], c.scratch[:KeyBytes], nil)[:KeyBytes]
}

// Rekey sets c's key to the key that follows from's. from may be c itself.
//
// It overwrites the old key in place, which both erases that key and avoids an allocation. x/crypto has no method for
// this, so Rekey relies on its AEAD holding nothing but the key. If the AEAD's size shows otherwise, it makes a new
// one.
func (c *Cipher) Rekey(from *Cipher) {
	defer clear(from.scratch[:])
	key := from.nextKey()
	if c.aead != nil && reflect.TypeOf(c.aead).Elem().Size() == KeyBytes {
		copy((*Key)(reflect.ValueOf(c.aead).UnsafePointer())[:], key)
	} else {
		wipe(c.aead)
		*c = from.withKey(key)
	}
}
