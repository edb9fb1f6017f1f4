package wire

import (
	"crypto/cipher"
	"math"
	"math/bits"
	"reflect"

	"golang.org/x/crypto/chacha20poly1305"

	"github.com/libnetcode/libnetcode/internal/prefetch"
)

// Type is a packet's type: the low four bits of its prefix.
type Type uint8

// The standard types. Those from 7 up belong to extensions; see [TypeAnswer].
const (
	TypeRequest Type = iota
	TypeDenied
	TypeChallenge
	TypeResponse
	TypeKeepAlive
	TypePayload
	TypeDisconnect
)

// DeniedStaleToken is the one-byte body of a denial that tells a client to fetch another token. The standard's denial
// is empty and means that the server is full. Other implementations ignore one that has a body.
const DeniedStaleToken byte = 1

// Sequenced reports whether packets of this type pass through the replay window.
func (t Type) Sequenced() bool { return t >= TypeKeepAlive }

func (t Type) carriesServerNonce(version Version) bool {
	return version == V103 && (t == TypeDenied || t == TypeChallenge)
}

func (t Type) allowsBody(size int) bool {
	switch t {
	case TypeDenied:
		return size == 0 || size == 1
	case TypeDisconnect:
		return size == 0
	case TypeChallenge, TypeResponse:
		return size == len(Challenge{})
	case TypeKeepAlive:
		return size == keepAliveBytes
	case TypePayload:
		return size >= 1 && size <= MaxPayload
	default:
		return false
	}
}

// Packet is a well-formed packet that is still sealed. Nothing in it can be trusted until it opens.
type Packet struct {
	Type         Type
	Sequence     uint64
	ServerNonce  Salt   // in denials and challenges of 1.03
	ConnectionID uint64 // in a client's extended packets

	prefix byte
	hasID  bool
	sealed []byte
}

// Parse reads a datagram's header into p, and reports whether its type, size and sequence are possible.
// p refers to the datagram afterwards.
func (p *Packet) Parse(version Version, datagram []byte) bool {
	if len(datagram) == 0 {
		return false
	}
	p.prefix = datagram[0]
	p.Type = Type(datagram[0] & 0xf)
	sequenceBytes := int(p.prefix >> 4)
	header := 1 + sequenceBytes
	if p.Type.carriesServerNonce(version) {
		header += len(p.ServerNonce)
	}
	if sequenceBytes < 1 || sequenceBytes > 8 || !p.Type.allowsBody(len(datagram)-header-tagBytes) {
		return false
	}
	p.Sequence = sequenceOf(datagram, sequenceBytes)
	p.hasID = false
	p.ServerNonce = Salt{}
	copy(p.ServerNonce[:], datagram[1+sequenceBytes:header])
	p.sealed = datagram[header:]
	return p.Sequence != math.MaxUint64
}

// sequenceOf reads a packet's sequence. It can always load eight bytes, because the tag follows.
func sequenceOf(datagram []byte, bytes int) uint64 {
	return le.Uint64(datagram[1:]) & (math.MaxUint64 >> (64 - 8*bytes))
}

// Cipher seals or opens the packets of one direction of one connection. It keeps its nonce and
// associated data inside itself so that neither is allocated, and so serves one goroutine at a time.
type Cipher struct {
	aead       cipher.AEAD
	key        *byte // where the AEAD keeps its key; only for PrefetchKey
	version    Version
	nonce      [chacha20poly1305.NonceSize]byte
	associated [32]byte // version, protocol id, prefix, a server nonce or a connection id, and zeros
	scratch    [KeyBytes + tagBytes]byte
	// IDs, unless it is nil, gives each packet that is sealed a connection id.
	IDs *IDs
}

const (
	prefixOffset = versionBytes + 8
	// clearEnd is where the server nonce or the connection id ends in the associated data.
	clearEnd = prefixOffset + 1 + 8
)

// Ciphers returns a cipher for each direction.
func (s *Secrets) Ciphers() (clientToServer, serverToClient Cipher) {
	return s.cipher(&s.Grant.ClientToServer), s.cipher(&s.Grant.ServerToClient)
}

func (s *Secrets) cipher(tokenKey *Key) Cipher {
	key := s.packetKey(tokenKey)
	defer clear(key[:])
	c := newCipher(key[:], s.Version)
	appendContext(c.associated[:0], s.Version, s.ProtocolID)
	copy(c.associated[prefixOffset+1:], s.ServerNonce[:])
	return c
}

func newCipher(key []byte, version Version) Cipher {
	aead := must(chacha20poly1305.New(key))
	return Cipher{aead: aead, key: (*byte)(reflect.ValueOf(aead).UnsafePointer()), version: version}
}

// prepare sets the nonce, and returns the associated data.
func (c *Cipher) prepare(prefix byte, sequence uint64) []byte {
	le.PutUint64(c.nonce[4:], sequence)
	c.associated[prefixOffset] = prefix
	if Type(prefix & 0xf).carriesServerNonce(c.version) {
		return c.associated[:clearEnd]
	}
	return c.associated[:prefixOffset+1]
}

// withID returns the associated data of a packet that has a connection id. Call it after prepare. Zeros fill its
// last block, since Poly1305 takes a whole block faster than a part of one.
func (c *Cipher) withID(id uint64) []byte {
	le.PutUint64(c.associated[prefixOffset+1:], id)
	return c.associated[:]
}

// Seal appends a packet to dst. A sequence may be used once with each key.
func (c *Cipher) Seal(dst []byte, kind Type, sequence uint64, body []byte) []byte {
	sequenceBytes := max(1, (bits.Len64(sequence)+7)/8)
	prefix := byte(sequenceBytes<<4) | byte(kind)
	associated := c.prepare(prefix, sequence)
	if c.IDs != nil {
		associated = c.withID(c.IDs.at(sequence))
	}

	dst = append(append(dst, prefix), c.nonce[4:4+sequenceBytes]...)
	dst = append(dst, associated[prefixOffset+1:min(len(associated), clearEnd)]...)
	return c.aead.Seal(dst, c.nonce[:], body, associated)
}

// Open authenticates a packet and decrypts its body in place. A failure destroys the packet.
func (c *Cipher) Open(p *Packet) (body []byte, ok bool) {
	associated := c.prepare(p.prefix, p.Sequence)
	if p.hasID {
		associated = c.withID(p.ConnectionID)
	} else if serverNonce := associated[prefixOffset+1:]; len(serverNonce) > 0 && Salt(serverNonce) != p.ServerNonce {
		return nil, false
	}
	body, err := c.aead.Open(p.sealed[:0], c.nonce[:], p.sealed, associated)
	return body, err == nil
}

// PrefetchKey starts to load the key into the processor's cache.
func (c *Cipher) PrefetchKey() { prefetch.Object(c.key) }

// Wipe zeroes the key. The cipher cannot be used again.
func (c *Cipher) Wipe() {
	wipe(c.aead)
	*c = Cipher{}
}
