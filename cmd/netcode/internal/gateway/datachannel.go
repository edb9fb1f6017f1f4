package gateway

import (
	"context"
	"errors"
	"slices"

	"github.com/pion/sdp/v3"
	"github.com/pion/webrtc/v4"
)

// dataChannel carries a peer's datagrams over WebRTC.
type dataChannel struct {
	connection *webrtc.PeerConnection
	channel    *webrtc.DataChannel
}

func newDataChannel(port *port, to receiver) (*dataChannel, error) {
	connection, err := port.newConnection()
	if err != nil {
		return nil, err
	}
	// The channel is agreed beforehand, so a browser cannot have the gateway retransmit for it.
	channel, err := connection.CreateDataChannel("netcode", &webrtc.DataChannelInit{
		Negotiated: new(true), ID: new(uint16(0)), Ordered: new(false), MaxRetransmits: new(uint16(0)),
	})
	if err != nil {
		return nil, errors.Join(err, connection.Close())
	}
	channel.OnOpen(func() { to.opened(overWebRTC) })
	channel.OnMessage(func(message webrtc.DataChannelMessage) { to.toServer(message.Data) })
	channel.OnClose(func() { to.end(closed) })
	connection.OnDataChannel(func(*webrtc.DataChannel) { to.end(extraChannel) })
	connection.OnConnectionStateChange(func(state webrtc.PeerConnectionState) {
		if state == webrtc.PeerConnectionStateFailed || state == webrtc.PeerConnectionStateClosed {
			to.end(closed)
		}
	})
	return &dataChannel{connection, channel}, nil
}

func (d *dataChannel) answer(ctx context.Context, offer webrtc.SessionDescription) (string, *refusal) {
	var answer webrtc.SessionDescription
	gathered := webrtc.GatheringCompletePromise(d.connection)
	err := d.connection.SetRemoteDescription(offer)
	if err == nil {
		answer, err = d.connection.CreateAnswer(nil)
	}
	if err != nil || d.connection.SetLocalDescription(answer) != nil {
		return "", &refusal{reason: malformedOffer, detail: "the offer lacks something that WebRTC needs, such as ICE credentials or a fingerprint"}
	}
	select {
	case <-gathered:
		return d.connection.LocalDescription().SDP, nil
	case <-ctx.Done():
		return "", &refusal{reason: malformedOffer, detail: "the caller did not wait for its answer"}
	}
}

// isReached reports whether UDP has got through in both directions.
func (d *dataChannel) isReached() bool {
	return d.connection.ICEConnectionState() == webrtc.ICEConnectionStateConnected
}

func (d *dataChannel) isBacklogged() bool { return d.channel.BufferedAmount() > window }

func (d *dataChannel) send(datagram []byte) error { return d.channel.Send(datagram) }

func (d *dataChannel) close() { _ = d.connection.Close() }

// cleanOffer accepts only an offer of data channels, and takes out its candidates. The gateway then learns a peer's
// address from a check that the peer has signed, so that no offer can aim it at anyone.
func cleanOffer(text []byte) (webrtc.SessionDescription, error) {
	var offer sdp.SessionDescription
	if offer.Unmarshal(text) != nil {
		return webrtc.SessionDescription{}, errors.New("the body is not an SDP offer")
	}
	if len(offer.MediaDescriptions) != 1 || offer.MediaDescriptions[0].MediaName.Media != "application" {
		return webrtc.SessionDescription{}, errors.New("the offer must have data channels, and no audio or video")
	}
	for _, attributes := range []*[]sdp.Attribute{&offer.Attributes, &offer.MediaDescriptions[0].Attributes} {
		*attributes = slices.DeleteFunc(*attributes, func(a sdp.Attribute) bool { return a.IsICECandidate() || a.Key == sdp.AttrKeyICELite })
	}
	text, err := offer.Marshal()
	return webrtc.SessionDescription{Type: webrtc.SDPTypeOffer, SDP: string(text)}, err
}
