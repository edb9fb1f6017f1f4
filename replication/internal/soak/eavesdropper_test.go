package soak

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/libnetcode/libnetcode/internal/simtest"
	"github.com/libnetcode/libnetcode/internal/wire"
	"github.com/libnetcode/libnetcode/replication"
	"github.com/libnetcode/libnetcode/replication/internal/bitio"
)

// eavesdropper opens every packet to and from one player as it is sent. It can, since it has the player's tokens and is
// its source of randomness. It finds a key and nonce that are used twice, and a secret that is sent without a right.
type eavesdropper struct {
	player   *player
	attempts []*attempt
	up, down []*key // the last to be used is first
	scratch  []byte
}

// attempt is one request's part in the keys.
type attempt struct {
	visit   *visit
	secrets wire.Secrets
	private wire.Key // of its offer
	offer   *wire.Exchange
}

type key struct {
	wire.Cipher
	attempt     *attempt
	fingerprint uint64
	serverNonce wire.Salt
	// renews is whether it is an extended connection's, whose successor has yet to be derived.
	renews bool
}

// nonceUse is a key and a nonce.
type nonceUse struct{ fingerprint, sequence uint64 }

// Read is the player's randomness. The only whole key that a client draws is that of its offer.
func (e *eavesdropper) Read(data []byte) (int, error) {
	for i := range data {
		data[i] = byte(e.player.Uint32())
	}
	if len(data) == wire.KeyBytes && len(e.attempts) > 0 {
		e.attempts[len(e.attempts)-1].private = wire.Key(data)
	}
	return len(data), nil
}

func newKey(c wire.Cipher, a *attempt, serverNonce wire.Salt, renews bool) *key {
	const tagBytes = 16
	stream := c.Seal(nil, wire.TypePayload, math.MaxUint64-1, make([]byte, 8))
	return &key{c, a, binary.LittleEndian.Uint64(stream[len(stream)-tagBytes-8:]), serverNonce, renews}
}

func (e *eavesdropper) hear(datagram []byte, fromClient bool) {
	if wire.IsRequest(datagram) {
		e.hearRequest(datagram)
		return
	}
	g, keys := e.player.game, &e.down
	if fromClient {
		keys = &e.up
	}
	k, packet, body := e.open(*keys, datagram, fromClient)
	if k == nil && (packet.Type == wire.TypeChallenge || packet.Type == wire.TypeDenied) {
		k = e.hearHandshake(datagram, packet.ServerNonce)
	}
	if k == nil {
		g.failf("a packet of type %d is under none of player %d's keys", packet.Type, e.player.index)
	}
	used := nonceUse{k.fingerprint, packet.Sequence}
	if g.sealed[used] {
		g.failf("one of player %d's keys has sealed two packets with the sequence %d", e.player.index, packet.Sequence)
	}
	g.sealed[used] = true
	g.counts["packets opened"]++

	if k.renews {
		var next wire.Cipher
		next.Rekey(&k.Cipher)
		k.renews = false
		*keys = slices.Insert(*keys, 1, newKey(next, k.attempt, k.serverNonce, true))
		g.counts["key renewals"] += int(packet.Type & wire.FlagPhase)
	}
	switch {
	case fromClient && packet.Type == wire.TypePayload && k.attempt.offer == nil:
		const helloBytes = 6
		k.attempt.offer = wire.NewOffer(wire.Features(binary.LittleEndian.Uint32(body[helloBytes:])), &k.attempt.private)
	case packet.Type == wire.TypeAnswer && k.attempt.offer.Answer == nil:
		g.must(k.attempt.offer.Finish(body))
		oldUp, oldDown := k.attempt.ciphers(k.serverNonce)
		up, down := k.attempt.offer.Ciphers(&oldUp, &oldDown)
		e.learn(newKey(up, k.attempt, k.serverNonce, true), newKey(down, k.attempt, k.serverNonce, true))
	case !fromClient:
		e.checkSecrets(body, k.attempt.visit)
	}
}

// open finds the key of a packet, and moves it to the front. The body is valid until the next call.
func (e *eavesdropper) open(keys []*key, datagram []byte, fromClient bool) (_ *key, packet wire.Packet, body []byte) {
	parse := func() {
		e.scratch = append(e.scratch[:0], datagram...)
		if wire.IsExtended(datagram) {
			packet.ParseExtended(fromClient, e.scratch)
		} else {
			packet.Parse(e.player.version, e.scratch)
		}
	}
	parse()
	for i, k := range keys {
		if body, ok := k.Open(&packet); ok {
			copy(keys[1:], keys[:i])
			keys[0] = k
			return k, packet, body
		}
		parse() // a failure destroys it
	}
	return nil, packet, nil
}

func (e *eavesdropper) learn(up, down *key) {
	e.up, e.down = slices.Insert(e.up, 0, up), slices.Insert(e.down, 0, down)
}

func (e *eavesdropper) hearRequest(datagram []byte) {
	var request wire.Request
	var token wire.Token
	v := e.player.visit
	e.player.must(request.Parse(datagram))
	if last := len(e.attempts) - 1; last < 0 || e.attempts[last].visit != v || e.attempts[last].secrets.ClientSalt != request.Salt {
		e.player.must(token.Parse(v.token))
		secrets := wire.Secrets{Version: request.Version, ProtocolID: simtest.ProtocolID, Grant: &token.Grant, ClientSalt: request.Salt}
		a := &attempt{visit: v, secrets: secrets}
		e.attempts = append(e.attempts, a)
		if request.Version == wire.V102 { // its keys are the token's own, and wait for no challenge
			up, down := a.ciphers(wire.Salt{})
			e.learn(newKey(up, a, wire.Salt{}, false), newKey(down, a, wire.Salt{}, false))
		}
	}
}

func (a *attempt) ciphers(serverNonce wire.Salt) (up, down wire.Cipher) {
	a.secrets.ServerNonce = serverNonce
	return a.secrets.Ciphers()
}

// hearHandshake finds the request that a new server nonce answers. Its salt may have been corrupted on the way.
func (e *eavesdropper) hearHandshake(datagram []byte, serverNonce wire.Salt) *key {
	for flip := -1; flip < 8*len(wire.Salt{}); flip++ {
		for _, a := range slices.Backward(e.attempts) {
			if flip >= 0 {
				a = &attempt{visit: a.visit, secrets: a.secrets}
				a.secrets.ClientSalt[flip/8] ^= 1 << (flip % 8)
			}
			up, down := a.ciphers(serverNonce)
			if k, _, _ := e.open([]*key{newKey(down, a, serverNonce, false)}, datagram, false); k != nil {
				e.learn(newKey(up, a, serverNonce, false), k)
				return k
			}
		}
	}
	return nil
}

// A secret is a field that can be found among a packet's bits: a mark, and a random number.
const secretType, secretMark = "bytes, max: 11", "\x9bSeCr\xe7t"

func isSecret(leaf *replication.Leaf) bool {
	return leaf.Type.Kind == replication.KindBytes && leaf.Type.Count == len(secretMark)+4
}

func putSecret(value []byte, number uint32) {
	binary.LittleEndian.AppendUint32(append(binary.NativeEndian.AppendUint32(value[:0], uint32(len(secretMark)+4)), secretMark...), number)
}

// permitSecrets notes the secrets that each player may be sent of a state.
func (s *state) permitSecrets(k *kind) {
	for i := range k.parts {
		p := &k.parts[i]
		for j := range p.leaves {
			if !isSecret(&p.leaves[j]) {
				continue
			}
			for index, sight := range s.sights {
				if sight.visit != nil && s.opens(p, index) {
					sight.visit.secrets[binary.LittleEndian.Uint32(valueOf(&p.leaves[j], s.row)[4+len(secretMark):])] = true
				}
			}
		}
	}
}

// shiftedMarks is the whole bytes of the mark after its first, when it begins at each bit of a byte.
var shiftedMarks = func() (marks [8][]byte) {
	for shift := range marks {
		bits := binary.LittleEndian.Uint64([]byte(secretMark+"\x00")) << shift
		marks[shift] = binary.LittleEndian.AppendUint64(nil, bits)[1:len(secretMark)]
	}
	return marks
}()

// framesOf splits a packet, so that a secret which is cut off by the end of a fragment is not read on into the next
// frame. What cannot be split is returned whole.
func framesOf(packet []byte) (frames [][]byte) {
	const sizeBits = 11
	in := bitio.NewCursor(packet)
	for header := in.Uvarint(); header != 0 && in.Len() >= 2; {
		frames = append(frames, in.Bytes(uint64(in.Uint16())%(1<<sizeBits)))
	}
	if in.Failed() || frames == nil {
		return [][]byte{packet}
	}
	return frames
}

func (e *eavesdropper) checkSecrets(packet []byte, to *visit) {
	for _, frame := range framesOf(packet) {
		for shift, mark := range shiftedMarks {
			for _, rest, found := bytes.Cut(frame, mark); found; _, rest, found = bytes.Cut(rest, mark) {
				if !to.wasPermitted(rest, shift) {
					e.player.failf("player %d was sent a value that it never had a right to, %d bytes from the end of a frame of %d%s",
						e.player.index, len(rest), len(frame), to.describeSecret(rest, shift))
				}
				e.player.counts["secrets heard"]++
			}
		}
	}
}

// describeSecret describes the first state that has the secret whose number follows a mark.
func (v *visit) describeSecret(rest []byte, shift int) string {
	var word [8]byte
	copy(word[:], rest)
	secret := binary.LittleEndian.AppendUint32([]byte(secretMark), uint32(binary.LittleEndian.Uint64(word[:])>>shift))
	for id, r := range v.truth.records {
		for _, s := range r.states {
			if at := bytes.Index(s.row, secret); at >= 0 {
				return fmt.Sprintf(": byte %d of %s, since tick %d of %d%s", at, name(id), s.from, v.truth.tick, r.describeHistory(v, v.truth.tick))
			}
		}
	}
	return ", which no tick has had"
}

// wasPermitted reports whether the bits after a mark, as many as there are, begin a secret that the player might be sent.
func (v *visit) wasPermitted(rest []byte, shift int) bool {
	var word [8]byte
	bits := 8*copy(word[:], rest) - shift
	number := uint32(binary.LittleEndian.Uint64(word[:]) >> shift)
	if bits >= 32 {
		return v.secrets[number]
	}
	for secret := range v.secrets {
		if secret%(1<<max(0, bits)) == number {
			return true
		}
	}
	return false
}
