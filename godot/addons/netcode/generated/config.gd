# Code generated from the headers by bindings/generate. DO NOT EDIT.
class_name NetcodeConfig
extends Resource
## The settings of a [NetcodeSession] or a [NetcodeMultiplayerPeer], which are read when it starts.
##
## A setting that is 0 or empty has its default. Set the keys from code: they are never saved in a
## scene, so that none ships with the game.

## On a server: the address that its connect tokens contain, such as "203.0.113.7:40000". The
## server listens on that port of every interface, and port 0 picks a free port. On a client:
## the address to bind, or empty for any address of either family.
@export var address: String
## A second address, to use IPv4 and IPv6 at once or for multipath. It may be empty.
@export var address2: String
## A simulated network to use in place of sockets, or empty.
var network_simulator: NetcodeSimulator
## On a server with host_transport: the number by which clients reach it on that transport, such
## as its Steam id. Invitations contain this number.
@export var host_handle: int
## If this is not 0, the application also carries datagrams itself, with
## [method NetcodeSessionBase.feed] and [signal NetcodeSession.datagram_ready]. If address is
## empty as well, the session opens no socket.
@export var host_transport: bool
## A [enum NetcodeConstants.Congestion] controller, which decides how much of the budget a path
## can carry. The default is ADAPTIVE.
@export var congestion: NetcodeConstants.Congestion
## The budget: the maximum rate at which this session sends to each peer, counting the UDP and
## IP headers. The default is 256,000, and the minimum is 4,000.
@export var send_bytes_per_second: int
## A server's number of player slots. The default is 64, and the maximum is
## [constant NetcodeConstants.SESSION_MAX_CLIENTS].
@export var max_clients: int
## This and the next two fields are as in [code]netcode_server_config_t[/code]. For an insecure
## join, the client must set the same protocol id as the server.
@export var protocol_id: int
var private_key: PackedByteArray
@export var max_connect_token_lifetime: int
## The only [enum NetcodeConstants.Wire] version that a server accepts, as for
## [code]netcode_server_accept_only[/code].
@export var accept_only: NetcodeConstants.Wire
## The client id of the local player, which a save stores as the owner of that player's records.
## If players can host each other's saves, give each player the id that it has when it joins as
## a client.
@export var local_client_id: int
## Lets the game approve each client that joins. If this is above 0, the server reports
## JOIN_REQUESTED, and holds the client for up to this many seconds until the game admits or
## rejects it.
@export var admission_timeout: float
## The seconds without a packet after which a connection ends. A server sets it for its
## invitations, and a client for its insecure joins. A backend's token has its own timeout. 0
## means 10, and a negative value means never.
@export var timeout: float
## The seconds for which a client may read nothing from a full queue before it is removed as
## TOO_SLOW; see [method NetcodeSessionBase.channel_send]. 0 means 1.
@export var stall_timeout: float
## Delays the effect of this peer's input by a number of ticks, up to 32. With 2, the input that
## tick 10 takes is applied in tick 12, and a client's clock runs 2 ticks less far ahead of the
## server's.
@export var input_delay: int
## Limits how far a client rolls back after a misprediction, in seconds. A server state that is
## older than the limit is applied at the oldest tick within it. Keep the limit above the round
## trip, or every update of a moving record causes a correction. 0 means 0.5, and the maximum is
## 1.
@export var max_rollback: float
## Smooths corrections on the screen: the seconds in which the drawn error shrinks to a
## twentieth. 0 means 0.2, and a negative value shows each correction at once.
@export var correction_time: float
## The seconds in which a moving record eases to a halt on the screen while its updates are
## late. 0 means 0.1, and a negative value turns extrapolation off.
@export var max_extrapolation: float
## Limits lag compensation: the maximum view delay, in seconds, that
## [method NetcodeRecord.rewind] and [method NetcodeSession.raycast] allow a player. 0 means
## 0.5, and the maximum is 2.
@export var max_rewind: float
## A debugging aid. At each tick, the server sends each client a hash of the records that the
## client should hold, and a mismatch is a DESYNC event. It costs time for each record held.
## Lockstep checks hashes without this setting.
@export var check_hashes: bool
## Gives clients time to load a level. The server sends a client no records of the level until
## that client's game calls [method NetcodeSessionBase.level_ready].
@export var wait_for_ready: bool
## The seconds for which a server keeps the slot, records, roles and rooms of a player who has
## left, so that the same client id gets them back if it rejoins. Above 0, a new connection also
## replaces an old one that has the same client id. At 0, only records that park or are bound
## are kept after a leave, but the owners in a loaded save are waited for with no limit.
@export var rejoin_grace: float
## On a client: any number that identifies this build of the game. The server's game reads it in
## [method NetcodeSessionBase.get_client].
@export var build: int
## How many threads share a server's encoding, encryption and sending, up to 64. The thread that
## calls the end of the frame is one of them, and waits for the rest. The number does not change
## the bytes that clients get. 0 means 1.
@export var threads: int
## Lets tools such as "netcode inspect" watch a server. The server admits up to four read-only
## connections whose tokens are sealed with this key. They take no player slot, and see
## everything. The key must differ from every private key. All zeros, the default, admits no
## observer.
var observer_key: PackedByteArray
## The [enum NetcodeConstants.Extension] bits that this session neither offers nor agrees to.
@export var disabled_extensions: int
## On a client: a [enum NetcodeConstants.Multipath] mode. The two paths start from address and
## address2, which must both be IPv4 or both be IPv6.
@export var multipath: NetcodeConstants.Multipath
## If this is not 0, the session also plays over the links of
## [method NetcodeSessionBase.ice_offer] or [method NetcodeSessionBase.ice_answer]. It then
## needs no address.
@export var ice: bool
## On a host that has a successor: the seconds for which it may be silent before its clients
## look for a new host, and the seconds for which they then try each successor. 0 means 2.5 and
## 3, and the minimum is 0.5.
@export var host_timeout: float
@export var successor_timeout: float
## On a server: the seconds of the past that it keeps for [method NetcodeSessionBase.clip], up
## to 60. At 0 it keeps none.
@export var clip_history: float

const _SETTINGS: Array[StringName] = [
	&"address",
	&"address2",
	&"network_simulator",
	&"host_handle",
	&"host_transport",
	&"congestion",
	&"send_bytes_per_second",
	&"max_clients",
	&"protocol_id",
	&"private_key",
	&"max_connect_token_lifetime",
	&"accept_only",
	&"local_client_id",
	&"admission_timeout",
	&"timeout",
	&"stall_timeout",
	&"input_delay",
	&"max_rollback",
	&"correction_time",
	&"max_extrapolation",
	&"max_rewind",
	&"check_hashes",
	&"wait_for_ready",
	&"rejoin_grace",
	&"build",
	&"threads",
	&"observer_key",
	&"disabled_extensions",
	&"multipath",
	&"ice",
	&"host_timeout",
	&"successor_timeout",
	&"clip_history",
]
