//go:build wasip1

package main

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/netcode/simnet"
	"github.com/libnetcode/libnetcode/replication"
)

var (
	session    *replication.Session
	schema     *replication.Schema
	conditions simnet.Conditions
	network    = simnet.Impair(&transport, rand.Uint64())
)

// start takes the schema's text, and replies with its description.
//
//go:wasmexport start
func start(now, mode, protocolHigh, protocolLow, buildHigh, buildLow, budget, inputDelay, maxRollback, correctionTime, maxExtrapolation float64) float64 {
	var err error
	if schema, err = replication.ParseSchema("schema", scratch); err != nil {
		return status(err)
	}
	session, err = replication.NewSession(schema, &replication.Config{
		Mode: replication.Mode(mode), Transports: []netcode.Transport{network},
		ProtocolID: join64(protocolHigh, protocolLow), Build: join64(buildHigh, buildLow),
		SendBytesPerSecond: int(budget), InputDelay: int(inputDelay),
		MaxRollback: duration(maxRollback), CorrectionTime: duration(correctionTime), MaxExtrapolation: duration(maxExtrapolation),
	}, duration(now))
	if err != nil {
		return status(err)
	}
	return answer(describe())
}

// connect takes a token, and replies with what the page must know of it.
//
//go:wasmexport connect
func connect() float64 {
	defer clear(scratch) // it has the connection's keys
	token, err := netcode.ParseToken(scratch, nil)
	if err == nil {
		err = session.Connect(scratch)
	}
	if err != nil {
		return status(err)
	}
	last := token.Addresses[len(token.Addresses)-1].String()
	if token.Host != "" && len(token.Addresses) == 1 {
		last = netcode.Address{Host: token.Host, Port: token.Addresses[0].Port()}.String()
	}
	return answer(object{"lastServer", last, "timeout", token.Timeout.Seconds()})
}

// connectInsecure takes the server's address, and replies as connect does.
//
//go:wasmexport connectInsecure
func connectInsecure(idHigh, idLow float64) float64 {
	server, err := netcode.ParseAddress(string(scratch))
	if err != nil {
		return status(fmt.Errorf("%q is not an IP address or a name, and a port", scratch))
	}
	if known, err := server.Resolve(nil); err == nil {
		server.Host = known[0].Addr().String() // each address of localhost would need a link of its own
	}
	if err := session.ConnectInsecureTo(server.String(), join64(idHigh, idLow)); err != nil {
		return status(err)
	}
	return answer(object{"lastServer", server.String(), "timeout", netcode.DefaultTimeout.Seconds()})
}

// disconnect also forgets the datagrams that are on their way, which belong to a link that is about to close.
//
//go:wasmexport disconnect
func disconnect() float64 {
	*network = *simnet.Impair(&transport, rand.Uint64())
	transport.inbox = nil // so the disconnect packets meet no simulated delay
	err := session.Disconnect()
	return status(errors.Join(err, network.SetConditions(conditions)))
}

// shutdown takes the text for the server.
//
//go:wasmexport shutdown
func shutdown(code, seconds float64) float64 {
	return status(session.Shutdown(int32(code), string(scratch), duration(seconds)))
}

//go:wasmexport close
func closeSession() float64 {
	session.Close()
	return 0
}

//go:wasmexport receive
func receive(now float64) float64 {
	network.Advance(duration(now))
	session.Receive(duration(now))
	return 0
}

// tick replies with the next step, or returns 0.
//
//go:wasmexport tick
func tick() float64 {
	step, due := session.Tick()
	if !due {
		return 0
	}
	return answer(object{
		"tick", step.Tick, "seconds", step.Seconds, "skipped", step.Skipped,
		"replay", step.Replay, "rolledBackTo", step.RolledBackTo, "corrected", len(session.Corrected()),
	})
}

//go:wasmexport send
func send() float64 {
	session.Send()
	return 0
}

//go:wasmexport keepAlive
func keepAlive(now float64) float64 {
	network.Advance(duration(now))
	session.KeepAlive()
	return 0
}

//go:wasmexport ready
func ready(level float64) float64 { return status(session.Ready(uint64(level))) }

//go:wasmexport clientIndex
func clientIndex() float64 { return float64(session.ClientIndex()) }

//go:wasmexport maxClients
func maxClients() float64 { return float64(session.MaxClients()) }

//go:wasmexport level
func level() float64 {
	number, _ := session.Level()
	return float64(number)
}

//go:wasmexport drawTime
func drawTime() float64 { return session.DrawTime() }

//go:wasmexport setInput
func setInput() float64 { return status(session.SetInput(scratch)) }

// input returns the address of a player's input for the running tick, or 0.
//
//go:wasmexport input
func input(client float64) float64 {
	fields, _ := session.Input(int(client))
	return addressOf(fields)
}

//go:wasmexport inputMissing
func inputMissing(client float64) float64 {
	if _, missing := session.Input(int(client)); missing {
		return 1
	}
	return 0
}

//go:wasmexport setConditions
func setConditions(latency, jitter, loss, lossBurst, duplicate, reorder, bytesPerSecond float64) float64 {
	wanted := simnet.Conditions{
		Latency: duration(latency), Jitter: duration(jitter), Loss: loss, LossBurst: lossBurst,
		Duplicate: duplicate, Reorder: reorder, BytesPerSecond: int(bytesPerSecond),
	}
	err := network.SetConditions(wanted)
	if err == nil {
		conditions = wanted
	}
	return status(err)
}
