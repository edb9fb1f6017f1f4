package wire

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"math"
	"net/netip"
	"os"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type hexBytes []byte

func (h *hexBytes) UnmarshalText(text []byte) (err error) {
	*h, err = hex.DecodeString(string(text))
	return err
}

type hexNumber uint64

func (h *hexNumber) UnmarshalText(text []byte) error {
	n, err := strconv.ParseUint(string(text), 0, 64)
	*h = hexNumber(n)
	return err
}

type answers struct {
	Token          hexBytes `json:"connect_token"`
	Request        hexBytes `json:"request"`
	ClientToServer hexBytes `json:"client_to_server_packet_key"`
	ServerToClient hexBytes `json:"server_to_client_packet_key"`
	Packets        []struct {
		Type, Sender string
		Sequence     hexNumber
		Bytes        hexBytes
	}
}

type vectors struct {
	Inputs struct {
		ProtocolID        hexNumber        `json:"protocol_id"`
		ClientID          hexNumber        `json:"client_id"`
		Created           uint64           `json:"create_timestamp"`
		Expiry            uint64           `json:"expire_timestamp"`
		Timeout           int32            `json:"timeout_seconds"`
		Public            []netip.AddrPort `json:"public_addresses"`
		Internal          []netip.AddrPort `json:"internal_addresses"`
		PrivateKey        hexBytes         `json:"private_key"`
		TokenNonce        hexBytes         `json:"token_nonce"`
		ClientToServer    hexBytes         `json:"client_to_server_key"`
		ServerToClient    hexBytes         `json:"server_to_client_key"`
		UserData          hexBytes         `json:"user_data"`
		ClientSalt        hexBytes         `json:"client_salt"`
		ServerNonce       hexBytes         `json:"server_nonce"`
		ChallengeKey      hexBytes         `json:"challenge_key"`
		ChallengeSequence uint64           `json:"challenge_sequence"`
		ClientIndex       uint32           `json:"client_index"`
		MaxClients        uint32           `json:"max_clients"`
		Payload           hexBytes         `json:"payload"`
	}
	V102 answers `json:"NETCODE 1.02"`
	V103 answers `json:"NETCODE 1.03"`
}

func loadVectors(t testing.TB) *vectors {
	data, err := os.ReadFile("testdata/wire.json")
	require.NoError(t, err)
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields() // so that no value in the file goes unchecked
	v := new(vectors)
	require.NoError(t, decoder.Decode(v))
	return v
}

func (v *vectors) build(version Version) (*Token, *Private, *Secrets) {
	in := &v.Inputs
	grant := Grant{in.Timeout, in.Public, Key(in.ClientToServer), Key(in.ServerToClient)}
	private := &Private{ClientID: uint64(in.ClientID), Grant: grant, UserData: [UserDataBytes]byte(in.UserData)}
	private.Addresses = in.Internal
	token := &Token{Created: in.Created, Grant: grant, Envelope: Envelope{
		Version: version, ProtocolID: uint64(in.ProtocolID), Expiry: in.Expiry, Nonce: [24]byte(in.TokenNonce),
	}}
	token.Seal(private, (*Key)(in.PrivateKey))
	return token, private, &Secrets{version, token.ProtocolID, &grant, Salt(in.ClientSalt), Salt(in.ServerNonce)}
}

func eachVersion(t *testing.T, test func(*testing.T, *vectors, Version, *answers)) {
	v := loadVectors(t)
	t.Run("1.02", func(t *testing.T) { test(t, v, V102, &v.V102) })
	t.Run("1.03", func(t *testing.T) { test(t, v, V103, &v.V103) })
}

func TestTokensAndRequestsMatchTheKnownAnswers(t *testing.T) {
	eachVersion(t, func(t *testing.T, v *vectors, version Version, want *answers) {
		token, private, secrets := v.build(version)
		assert.Equal(t, []byte(want.Token), token.Bytes())
		assert.Equal(t, []byte(want.Request), (&Request{token.Envelope, secrets.ClientSalt}).Append(nil))

		var parsed Token
		require.NoError(t, parsed.Parse(want.Token))
		assert.Equal(t, token, &parsed)

		var request Request
		var opened Private
		require.NoError(t, request.Parse(want.Request))
		require.NoError(t, request.Open(&opened, (*Key)(v.Inputs.PrivateKey)))
		assert.Equal(t, private, &opened)
	})
}

func TestKeysAndPacketsMatchTheKnownAnswers(t *testing.T) {
	eachVersion(t, func(t *testing.T, v *vectors, version Version, want *answers) {
		_, private, secrets := v.build(version)
		assert.Equal(t, Key(want.ClientToServer), secrets.packetKey(&private.ClientToServer))
		assert.Equal(t, Key(want.ServerToClient), secrets.packetKey(&private.ServerToClient))

		in := &v.Inputs
		challenge := NewChallenge(private, (*Key)(in.ChallengeKey), in.ChallengeSequence)[:]
		contents := map[string]struct {
			kind Type
			body []byte
		}{
			"denied":     {TypeDenied, []byte{}},
			"challenge":  {TypeChallenge, challenge},
			"response":   {TypeResponse, challenge},
			"keep_alive": {TypeKeepAlive, KeepAlive{in.ClientIndex, in.MaxClients}.Append(nil)},
			"payload":    {TypePayload, in.Payload},
			"disconnect": {TypeDisconnect, []byte{}},
		}
		up, down := secrets.Ciphers()
		require.Len(t, want.Packets, len(contents))
		for _, known := range want.Packets {
			content := contents[known.Type]
			cipher := map[string]*Cipher{"client": &up, "server": &down}[known.Sender]
			assert.Equal(t, []byte(known.Bytes), cipher.Seal(nil, content.kind, uint64(known.Sequence), content.body), known.Type)

			var packet Packet
			require.True(t, packet.Parse(version, known.Bytes), known.Type)
			body, ok := cipher.Open(&packet)
			require.True(t, ok, known.Type)
			assert.Equal(t, content.body, body, known.Type)
			assert.Equal(t, uint64(known.Sequence), packet.Sequence, known.Type)
		}
	})
}

func TestNoAlteredOrCutPacketOpens(t *testing.T) {
	eachVersion(t, func(t *testing.T, v *vectors, version Version, want *answers) {
		_, _, secrets := v.build(version)
		up, down := secrets.Ciphers()
		for _, known := range want.Packets {
			opens := func(datagram []byte) bool {
				var packet Packet
				if !packet.Parse(version, datagram) {
					return false
				}
				_, ok := map[string]*Cipher{"client": &up, "server": &down}[known.Sender].Open(&packet)
				return ok
			}
			for i := range known.Bytes {
				altered := bytes.Clone(known.Bytes)
				altered[i] ^= 1 << (i % 8)
				assert.False(t, opens(altered), "%s altered at %d", known.Type, i)
				assert.False(t, opens(bytes.Clone(known.Bytes[:i])), "%s cut at %d", known.Type, i)
			}
		}
	})
}

func TestATokenCannotBeDowngraded(t *testing.T) {
	v := loadVectors(t)
	token, _, _ := v.build(V103)
	token.Version = V102
	assert.ErrorIs(t, token.Open(new(Private), (*Key)(v.Inputs.PrivateKey)), ErrWrongKey)
}

func TestTheLastSequenceIsRefused(t *testing.T) {
	_, _, secrets := loadVectors(t).build(V103)
	up, _ := secrets.Ciphers()
	var packet Packet
	assert.True(t, packet.Parse(V103, up.Seal(nil, TypeDisconnect, math.MaxUint64-1, nil)))
	assert.False(t, packet.Parse(V103, up.Seal(nil, TypeDisconnect, math.MaxUint64, nil)))
}

func TestWipingReachesTheKeyInsideTheAEAD(t *testing.T) {
	_, _, secrets := loadVectors(t).build(V102)
	up, _ := secrets.Ciphers()
	inside := up.aead
	up.Wipe()
	zero, _ := (&Secrets{Version: V102, Grant: new(Grant)}).Ciphers()
	assert.Equal(t, zero.aead, inside)
}

func FuzzParsers(f *testing.F) {
	v := loadVectors(f)
	f.Add([]byte(v.V103.Token))
	f.Add([]byte(v.V103.Request))
	f.Add([]byte(v.V103.Packets[1].Bytes))
	f.Fuzz(func(t *testing.T, data []byte) {
		var token, again Token
		if token.Parse(data) == nil {
			require.NoError(t, again.Parse(token.Bytes()))
			require.Equal(t, token, again)
		}
		var request Request
		if IsRequest(data) && request.Parse(data) == nil {
			require.Equal(t, data, request.Append(nil))
		}
		var packet Packet
		if packet.Parse(V103, data) {
			require.LessOrEqual(t, len(data), 1+8+MaxPayload+tagBytes)
		}
		for _, fromClient := range []bool{false, true} {
			if IsExtended(data) && packet.ParseExtended(fromClient, data) {
				require.Contains(t, []int{0, 1}, packet.Path())
			}
		}
		if offer := OfferIn(data); offer != nil && Agreed(offer, 0xf) != 0 {
			answer, err := NewAnswer(offer, Agreed(offer, 0xf), &IDGroup{}, &Key{1})
			require.True(t, err != nil || NewOffer(0xf, &Key{2}).Finish(answer.Answer) == nil)
		}
		if x := NewOffer(ForwardSecrecy, &Key{2}); len(data) == answerBytes && x.Finish(data) == nil {
			require.Equal(t, ForwardSecrecy, x.Features)
		}
	})
}
