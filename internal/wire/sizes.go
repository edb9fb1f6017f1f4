package wire

// These let a filter tell, without parsing a datagram, that it cannot be a packet.

// The sizes of a request in each version.
const (
	RequestBytes102 = requestBytes
	RequestBytes103 = requestBytes + len(Salt{})
)

// MaxSequenceBytes is the most that the high four bits of a prefix can be. The least is 1, except in a request.
const MaxSequenceBytes = 8

// Sizes returns the range of the size of a packet, without its sequence, over both versions and both directions. The type
// must not be [TypeRequest].
func (t Type) Sizes() (least, most int) {
	const fixed = 1 + tagBytes // the prefix and the tag
	switch {
	case t == TypeDenied:
		return fixed, fixed + len(Salt{}) + 1
	case t == TypeChallenge:
		return fixed + len(Challenge{}), fixed + len(Salt{}) + len(Challenge{})
	case t == TypeResponse:
		return fixed + len(Challenge{}), fixed + len(Challenge{})
	case t == TypeKeepAlive:
		return fixed + keepAliveBytes, fixed + keepAliveBytes
	case t == TypePayload:
		return fixed + 1, fixed + MaxPayload
	case t == TypeDisconnect:
		return fixed, fixed
	case t == TypeAnswer:
		return fixed + answerBytes, fixed + answerBytes
	case t&FlagSignal != 0:
		return fixed + SignalBytes, fixed + ConnectionIDBytes + SignalBytes
	}
	return fixed + 1, MaxProbed
}
