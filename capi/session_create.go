package main

// #include <stdlib.h>
// #include "shared.h"
import "C"

import (
	"errors"
	"net/netip"
	"os"
	"unsafe"

	"github.com/libnetcode/libnetcode/netcode"
	"github.com/libnetcode/libnetcode/netcode/simnet"
	"github.com/libnetcode/libnetcode/replication"
	"github.com/libnetcode/libnetcode/replication/parallel"
)

//export lnc_go_session_create
func lnc_go_session_create(shared *sharedSession, schema C.uintptr_t, n *network, config *sessionConfig, seconds C.double) {
	call(func() error {
		s := &session{peer: peer{sharedPeer: &shared.peer}, shared: shared, sources: map[*sourceFile]bool{}}
		err := s.start(objectOf[*replication.Schema](schema), n, config)
		return s.finishCreate(s, n, seconds, err)
	})
}

// start opens the transports, and creates the replication.Session over them.
func (s *session) start(schema *replication.Schema, n *network, config *sessionConfig) (err error) {
	converted := configFromC(config)
	defer wipeKeys(config, converted)
	if err := checkConfig(config); err != nil {
		return err
	}
	mode := replication.Mode(config.mode)
	hasHostTransport := config.host_transport != 0
	hasOtherTransport := hasHostTransport || config.ice != 0
	if !hasOtherTransport || n.addresses[0] != nil {
		if err := s.openFor(mode, n, converted.AllowInsecureJoins); err != nil {
			return err
		}
	}
	if config.ice != 0 {
		if err := s.openICE(mode, int(config.max_clients)); err != nil {
			return err
		}
	}
	if hasHostTransport { // its address goes first in invitations
		own := netcode.HandleAddress(uint64(config.host_handle))
		transport := &hostTransport{override{sharedPeer: s.sharedPeer, address: own}, &s.shared.outbox}
		s.transports = append(s.transports, transport)
		s.addresses = append([]netip.AddrPort{own}, s.addresses...)
		s.shared.has_host_transport = 1
	}
	var transports []netcode.Transport
	for i, transport := range s.transports {
		s.impaired = append(s.impaired, simnet.Impair(transport, uint64(i)))
		transports = append(transports, s.impaired[i])
	}

	converted.Transports = transports
	converted.Addresses = s.addresses
	converted.Environment = s.environment()
	converted.ForCAPI().Allocate = s.allocate
	converted.Environment.Report = s.report
	converted.Environment.Machine, _ = os.Hostname() // machines with no name count as one
	s.production = converted.Production
	if config.threads > 1 && mode != replication.ModeClient {
		s.workers = parallel.New(int(config.threads))
		converted.Workers = s.workers
	}
	s.Session, err = replication.NewSession(schema, converted, 0)
	if err != nil {
		return err
	}
	return s.shareMemory(schema)
}

// shareMemory points C at the tables and the inputs, and allocates the players. None of these moves afterwards.
func (s *session) shareMemory(schema *replication.Schema) error {
	tables := allocateArray[C.struct_lnc_table](s, len(schema.Describe().Records))
	if tables == nil || (s.isServer() && !s.sharePlayers()) {
		return replication.ErrOutOfMemory
	}
	for i := range tables {
		tables[i] = tableToC(s.Table(i))
	}
	s.shared.tables = unsafe.SliceData(tables)
	s.shared.table_count = C.int(len(tables))
	inputs := s.Inputs()
	s.shared.inputs = (*C.uint8_t)(unsafe.SliceData(inputs.Rows))
	s.shared.input_bytes = C.uint32_t(inputs.Stride)
	s.shared.input_status = (*C.uint8_t)(unsafe.SliceData(inputs.Status))
	s.shared.input_slots = C.int(len(inputs.Status))
	s.publish()
	return nil
}

func (s *session) isServer() bool {
	return s.Mode() != replication.ModeClient && s.Mode() != replication.ModePlayback
}

// sharePlayers allocates a server's players, and reports whether there was the memory.
func (s *session) sharePlayers() bool {
	s.players = allocateArray[C.struct_lnc_player](s, s.MaxClients())
	s.shared.players = unsafe.SliceData(s.players)
	s.shared.player_count = C.int(len(s.players))
	s.shared.to_server.present = 0
	return s.players != nil
}

// openFor opens the sockets, or the simulator's endpoints, that a mode needs.
func (s *session) openFor(mode replication.Mode, n *network, insecure bool) error {
	unset := n.addresses[0] == nil
	switch {
	case mode == replication.ModeClient && unset && n.simulator == 0:
		// One family is enough: many machines have no IPv6.
		err4 := s.openAt(n, netip.MustParseAddrPort("0.0.0.0:0"))
		err6 := s.openAt(n, netip.MustParseAddrPort("[::]:0"))
		if len(s.transports) > 0 {
			return nil
		}
		return errors.Join(err4, err6)
	case mode != replication.ModeClient && mode != replication.ModeDedicatedServer && mode != replication.ModeListenServer:
		if !unset {
			s.logFault("the config has an address, but its mode has no network, so nothing listens")
		}
		return nil
	case unset && mode == replication.ModeClient:
		return errors.New("a client on a simulator needs an address")
	case unset:
		return errors.New("a server needs an address")
	case mode == replication.ModeClient:
		return s.open(n, roleSessionClient)
	case insecure:
		return s.open(n, roleInsecure)
	}
	return s.open(n, roleServer)
}

func (s *session) logFault(line string) {
	s.environment().Log(netcode.LogError, line)
	s.report(line)
}

// report queues a line that C writes to the standard error, unless the application has set up the log.
func (s *session) report(line string) {
	push(&s.sharedPeer.pending, &entry{kind: C.LNC_ENTRY_LOG, index: C.LNC_LOG_LEVEL_REPORT}, []byte(line))
}

// allocate returns zeroed memory that C can read, and that lasts as long as the session.
func (s *session) allocate(bytes int) []byte {
	memory := C.calloc(C.size_t(bytes)+1, 1)
	if memory == nil {
		return nil
	}
	s.memory = append(s.memory, memory)
	return bytesAt((*C.uint8_t)(memory), bytes+1)
}

func allocateArray[T any](s *session, count int) []T {
	var element T
	if memory := s.allocate(count * int(unsafe.Sizeof(element))); memory != nil {
		return unsafe.Slice((*T)(unsafe.Pointer(&memory[0])), count)
	}
	return nil
}

func tableToC(t replication.Table) C.struct_lnc_table {
	return C.struct_lnc_table{
		slot_of:       (*C.uint32_t)(&t.SlotOf[0]),
		drawn_slot_of: (*C.uint32_t)(&t.Drawn.SlotOf[0]),
		table: C.struct_netcode_table_t{
			rows:          unsafe.Pointer(&t.Rows[0]),
			stride:        C.uint32_t(t.Stride),
			slots:         C.uint32_t(len(t.IDs)),
			ids:           (*C.uint64_t)(&t.IDs[0]),
			owners:        (*C.int32_t)(&t.Owners[0]),
			ticks:         (*C.uint64_t)(&t.Ticks[0]),
			keys:          (*C.uint64_t)(&t.Keys[0]),
			present:       (*C.uint32_t)(&t.Present[0]),
			frozen:        (*C.uint8_t)(&t.Frozen[0]),
			simulated:     (*C.uint8_t)(&t.Simulated[0]),
			drawn_rows:    unsafe.Pointer(&t.Drawn.Rows[0]),
			drawn_ids:     (*C.uint64_t)(&t.Drawn.IDs[0]),
			drawn_owners:  (*C.int32_t)(&t.Drawn.Owners[0]),
			drawn_present: (*C.uint32_t)(&t.Drawn.Present[0]),
		},
	}
}

func (s *session) close() {
	if s.Session != nil {
		s.sendDeferred()                         // for the recording
		_ = s.setConditions(simnet.Conditions{}) // a simulated delay would hold the disconnect packets for ever
		s.Close()
	}
	_ = s.closeRecording() // a game that needs the error stops the recording first
	s.saves.wait()
	s.reportSaves() // which logs a failure
	s.closeTransports()
	if s.workers != nil {
		s.workers.Close()
	}
	for _, memory := range s.memory {
		C.free(memory)
	}
}
