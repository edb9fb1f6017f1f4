// Code generated from the headers by bindings/generate. DO NOT EDIT.
#pragma once

#include <LibNetcode/Fields.h>

namespace LibNetcode
{
    //! netcode_session_config_t
    //! The settings of a session. Call netcode_default_session_config, and then change the fields that you need.
    //! netcode_session_create copies the config and its strings.
    struct Config
    {
        AZ_TYPE_INFO(Config, "{D9E3990C-8D39-2C89-7572-1C7DF88429F3}");
        AZ_CLASS_ALLOCATOR(Config, AZ::SystemAllocator);

        //! Starts at the library's defaults, with no keys.
        Config();

        //! A second address, to use IPv4 and IPv6 at once or for multipath. It may be NULL.
        AZStd::string m_address2{};
        //! On a server with host_transport: the number by which clients reach it on that transport, such as its Steam id.
        //! Invitations contain this number.
        AZStd::string m_hostHandle{};
        //! If this is not 0, the application also carries datagrams itself, with netcode_session_feed and
        //! netcode_session_drain. If address is NULL as well, the session opens no socket.
        bool m_hostTransport{};
        //! A NETCODE_CONGESTION controller, which decides how much of the budget a path can carry. The default is
        //! ADAPTIVE.
        int m_congestion{};
        //! The budget: the maximum rate at which this session sends to each peer, counting the UDP and IP headers. The
        //! default is 256,000, and the minimum is 4,000.
        int m_sendBytesPerSecond{};
        //! A server's number of player slots. The default is 64, and the maximum is NETCODE_SESSION_MAX_CLIENTS.
        int m_maxClients{};
        //! This and the next two fields are as in netcode_server_config_t. For an insecure join, the client must set the
        //! same protocol id as the server.
        AZStd::string m_protocolId{};
        Bytes m_privateKey{};
        int m_maxConnectTokenLifetime{};
        //! The only NETCODE_WIRE version that a server accepts, as for netcode_server_accept_only.
        int m_acceptOnly{};
        //! The client id of the local player, which a save stores as the owner of that player's records. If players can
        //! host each other's saves, give each player the id that it has when it joins as a client.
        AZStd::string m_localClientId{};
        //! Lets the game approve each client that joins. If this is above 0, the server reports JOIN_REQUESTED, and holds
        //! the client for up to this many seconds until the game admits or rejects it.
        float m_admissionTimeout{};
        //! Lets anyone join under any client id, with netcode_session_connect_insecure. Use it only in development. If
        //! such a server has a loopback address, it listens on loopback only.
        bool m_allowInsecureJoins{};
        //! The seconds without a packet after which a connection ends. A server sets it for its invitations, and a client
        //! for its insecure joins. A backend's token has its own timeout. 0 means 10, and a negative value means never.
        float m_timeout{};
        //! The seconds for which a client may read nothing from a full queue before it is removed as TOO_SLOW; see
        //! netcode_channel_send. 0 means 1.
        float m_stallTimeout{};
        //! Delays the effect of this peer's input by a number of ticks, up to 32. With 2, the input that tick 10 takes is
        //! applied in tick 12, and a client's clock runs 2 ticks less far ahead of the server's.
        int m_inputDelay{};
        //! Limits how far a client rolls back after a misprediction, in seconds. A server state that is older than the
        //! limit is applied at the oldest tick within it. Keep the limit above the round trip, or every update of a
        //! moving record causes a correction. 0 means 0.5, and the maximum is 1.
        float m_maxRollback{};
        //! Smooths corrections on the screen: the seconds in which the drawn error shrinks to a twentieth. 0 means 0.2,
        //! and a negative value shows each correction at once.
        float m_correctionTime{};
        //! The seconds in which a moving record eases to a halt on the screen while its updates are late. 0 means 0.1,
        //! and a negative value turns extrapolation off.
        float m_maxExtrapolation{};
        //! Limits lag compensation: the maximum view delay, in seconds, that netcode_record_rewind and
        //! netcode_session_raycast allow a player. 0 means 0.5, and the maximum is 2.
        float m_maxRewind{};
        //! A debugging aid. At each tick, the server sends each client a hash of the records that the client should hold,
        //! and a mismatch is a DESYNC event. It costs time for each record held. Lockstep checks hashes without this
        //! setting.
        bool m_checkHashes{};
        //! Gives clients time to load a level. The server sends a client no records of the level until that client's game
        //! calls netcode_session_ready.
        bool m_waitForReady{};
        //! The seconds for which a server keeps the slot, records, roles and rooms of a player who has left, so that the
        //! same client id gets them back if it rejoins. Above 0, a new connection also replaces an old one that has the
        //! same client id. At 0, only records that park or are bound are kept after a leave, but the owners in a loaded
        //! save are waited for with no limit.
        float m_rejoinGrace{};
        //! On a client: any number that identifies this build of the game. The server's game reads it in
        //! netcode_client_info_t.
        AZStd::string m_build{};
        //! Set this in a game that ships. Creation then fails as UNSAFE on anything that netcode_session_config_hazards
        //! lists, and the session refuses insecure joins, simulated faults and weak keys.
        bool m_production{};
        //! How many threads share a server's encoding, encryption and sending, up to 64. The thread that calls
        //! netcode_session_send is one of them, and waits for the rest. The number does not change the bytes that clients
        //! get. 0 means 1.
        int m_threads{};
        //! Lets tools such as "netcode inspect" watch a server. The server admits up to four read-only connections whose
        //! tokens are sealed with this key. They take no player slot, and see everything. The key must differ from every
        //! private key. All zeros, the default, admits no observer.
        Bytes m_observerKey{};
        //! The NETCODE_EXTENSION bits that this session neither offers nor agrees to.
        int m_disabledExtensions{};
        //! On a client: a NETCODE_MULTIPATH mode. The two paths start from address and address2, which must both be IPv4
        //! or both be IPv6.
        int m_multipath{};
        //! If this is not 0, the session also plays over the links of netcode_ice_offer or netcode_ice_answer. It then
        //! needs no address.
        bool m_ice{};
        //! On a host that has a successor: the seconds for which it may be silent before its clients look for a new host,
        //! and the seconds for which they then try each successor. 0 means 2.5 and 3, and the minimum is 0.5.
        float m_hostTimeout{};
        float m_successorTimeout{};
        //! On a server: the seconds of the past that it keeps for netcode_session_clip, up to 60. At 0 it keeps none.
        float m_clipHistory{};
    };

    //! netcode_send_options_t
    //! Optional settings for a message. Zero the struct, and set size to its sizeof. Passing NULL means all zeros.
    struct SendOptions
    {
        AZ_TYPE_INFO(SendOptions, "{A8CC6E46-DE00-AFAE-7826-3E33C53A1378}");
        AZ_CLASS_ALLOCATOR(SendOptions, AZ::SystemAllocator);

        //! On a channel with several keys: the sequence that the message belongs to. Messages are ordered only within a
        //! key, so a lost message under key 1 does not delay those under key 2.
        int m_key{};
        //! Addresses the message to a record that the sender holds, or is 0. The message then reaches only peers that
        //! hold the record. A reliable message is handled after the record's present state has arrived, and before the
        //! record's removal is reported. For example, if the server opens a door and then sends "Creak" to it, a client
        //! that has the door in scope sees it open before it handles "Creak".
        AZ::u64 m_recordId{};
        //! On an ordered_with_updates channel: if this is not 0, the message is an update. Updates are unreliable, and a
        //! newer update supersedes an older one.
        bool m_update{};
        //! How many seconds a request waits for its response. 0 means 10.
        float m_timeout{};
    };

    //! netcode_conditions_t
    //! Simulated network faults, which apply to each direction of each link. With all zeros, every datagram arrives at
    //! once. Times are in seconds, up to an hour, and chances are from 0 to 1. For example, a latency of 0.05 gives a
    //! round trip of 100 ms.
    struct Conditions
    {
        AZ_TYPE_INFO(Conditions, "{68A6DD5D-990C-F919-C6DF-7B233512414F}");
        AZ_CLASS_ALLOCATOR(Conditions, AZ::SystemAllocator);

        //! Limits the bandwidth, counting 28 bytes of headers for each datagram. 0 is no limit.
        AZ::u32 m_bytesPerSecond{};
        //! The longest that a datagram waits for a link of limited bandwidth. A datagram that would wait longer is lost.
        //! 0 means 0.1.
        double m_queue{};
        //! The one-way delay.
        double m_latency{};
        //! The maximum random delay that is added to the latency. Jitter does not reorder datagrams.
        double m_jitter{};
        //! The share of datagrams that are lost.
        double m_loss{};
        //! The mean number of datagrams that are lost in a row. 0 makes each loss independent.
        double m_lossBurst{};
        //! The chance that a datagram arrives twice.
        double m_duplicate{};
        //! The chance that a datagram is held back, so that later datagrams can pass it.
        double m_reorder{};
        //! The maximum time for which such a datagram is held back. 0 means 0.05.
        double m_reorderDelay{};
    };

    //! netcode_ice_config_t
    //! The settings of one ICE link. Zero the struct, and set size to its sizeof. The config and its strings are copied.
    //! Passing NULL means all zeros, which finds only routes that need no STUN or TURN server.
    struct IceConfig
    {
        AZ_TYPE_INFO(IceConfig, "{623B8A23-52C8-8909-ADC8-5A2FAFCF1B18}");
        AZ_CLASS_ALLOCATOR(IceConfig, AZ::SystemAllocator);

        //! The seconds to wait at each stage: for the answer, for a route, and then for any packet from the peer. 0 means
        //! 30, and the minimum is 1.
        float m_timeout{};
        //! Up to four URLs with spaces between them, such as "stun:example.com turn:example.com:3478?transport=tcp", or
        //! NULL. No other server is contacted. A TURN server over UDP is also asked as a STUN server.
        AZStd::string m_servers{};
        //! The credentials for the TURN servers.
        AZStd::string m_username{};
        AZStd::string m_password{};
        //! Uses only a TURN relay, which hides this machine's addresses from the peer.
        bool m_relayOnly{};
        //! For tests: uses only this machine's loopback addresses. Without this, an offer or an answer may not contain a
        //! loopback address.
        bool m_loopback{};
    };

    //! netcode_tick_t
    //! One fixed step of the game. Output only.
    struct Tick
    {
        AZ_TYPE_INFO(Tick, "{95FA7B77-21D2-7212-0E54-CFBD277F8089}");
        AZ_CLASS_ALLOCATOR(Tick, AZ::SystemAllocator);

        //! Counts from 1.
        AZ::u64 m_number{};
        //! The length of every tick: 1 / tick_rate.
        double m_seconds{};
        //! How many ticks before this one were dropped, because the game stalled for over a quarter second.
        AZ::u64 m_skipped{};
        //! 1 during a rollback: the client has run this tick before, and is running it again from a corrected state. Step
        //! the records as usual, but leave out sounds, effects and messages.
        bool m_replay{};
        //! How many predicted records the server's state has changed just before this tick. netcode_session_corrected
        //! lists them.
        int m_corrected{};
        //! 0, except in the first tick after a rollback has put the rows back. It is then the tick to whose end they
        //! went, and a game with a physics engine puts that back too. If there was no later tick to run again, this comes
        //! with a new tick.
        AZ::u64 m_rolledBackTo{};
    };

    //! netcode_client_info_t
    //! What a server knows about a player. A local player has no address or user data.
    struct ClientInfo
    {
        AZ_TYPE_INFO(ClientInfo, "{7DE8F4BF-3AB7-17E8-D9F5-782D87F1178F}");
        AZ_CLASS_ALLOCATOR(ClientInfo, AZ::SystemAllocator);

        AZStd::string m_clientId{};
        Bytes m_userData{};
        //! The client's handle on the application's transport, or its ICE link. With either, address is of type NONE.
        AZStd::string m_hostHandle{};
        AZStd::string m_address{};
        //! The revision of the client's schema, and the build in its config. The client reports both, and could lie.
        int m_revision{};
        AZStd::string m_build{};
        //! 1 once the player has entered the current level.
        bool m_ready{};
    };

    //! netcode_hit_t
    //! Where a ray meets a record's hitbox. Output only.
    struct Hit
    {
        AZ_TYPE_INFO(Hit, "{7D9D0556-FEBE-0155-239F-5C40A7B98D26}");
        AZ_CLASS_ALLOCATOR(Hit, AZ::SystemAllocator);

        AZ::u64 m_recordId{};
        double m_distance{};
        AZ::Vector3 m_point = AZ::Vector3::CreateZero();
    };

    //! netcode_playback_status_t
    //! Where playback is. Output only.
    struct PlaybackStatus
    {
        AZ_TYPE_INFO(PlaybackStatus, "{5CBAC6BF-21E6-6499-CE16-3101B1FD46CD}");
        AZ_CLASS_ALLOCATOR(PlaybackStatus, AZ::SystemAllocator);

        //! In seconds from the start of the recording.
        double m_position{};
        double m_duration{};
        double m_speed{};
        //! 1 if the recording is damaged or unfinished. duration is then that of the part which can be played.
        bool m_isCut{};
    };

    //! netcode_ice_event_t
    //! A change in the state of an ICE link. Output only.
    struct IceEvent
    {
        AZ_TYPE_INFO(IceEvent, "{CD19D622-AE83-235E-1482-627EB4AF2A9B}");
        AZ_CLASS_ALLOCATOR(IceEvent, AZ::SystemAllocator);

        //! A NETCODE_ICE_EVENT, and a NETCODE_ICE_FAILURE.
        int m_type{};
        int m_failure{};
        AZStd::string m_link{};
        //! One line of printable ASCII. An offer or an answer contains the link's password, so send it only to the peer.
        AZStd::string m_text{};
        AZStd::string m_clientId{};
    };

    //! netcode_connection_stats_t
    struct ConnectionStats
    {
        AZ_TYPE_INFO(ConnectionStats, "{A0A2EE8C-DA4E-7D2F-B6AD-4E1C67B3B2E1}");
        AZ_CLASS_ALLOCATOR(ConnectionStats, AZ::SystemAllocator);

        //! The smoothed round trip and its mean deviation, in seconds. The round trip includes the wait for each side's
        //! next frame.
        double m_rtt{};
        double m_jitter{};
        //! The recent share of sent packets that were lost, from 0 to 1.
        double m_loss{};
        //! Totals for the connection. Bytes include the UDP and IP headers.
        AZ::u64 m_packetsSent{};
        AZ::u64 m_packetsReceived{};
        AZ::u64 m_packetsLost{};
        AZ::u64 m_bytesSent{};
        AZ::u64 m_bytesReceived{};
        //! The current limit on sending to the peer: the budget, or less if the path is congested.
        AZ::u64 m_bytesPerSecond{};
        //! The sum of the channels' queued_bytes, and what streams have queued.
        AZ::u64 m_queuedBytes{};
        //! On a server: the ticks for which the client's input had not arrived.
        AZ::u64 m_missedInputs{};
        //! How often the client's address has changed, and the NETCODE_EXTENSION bits that were agreed.
        AZ::u64 m_migrations{};
        int m_extensions{};
        //! The current maximum size of a packet's payload, in bytes.
        int m_maxPayload{};
        //! With multipath: which path this side sends on, 0 or 1. The figures above describe that path.
        int m_path{};
        //! The three standby figures describe the other path, and are 0 unless that path works.
        int m_standbyBytesPerSecond{};
        //! In seconds.
        double m_standbyRtt{};
        double m_standbyLoss{};
    };

    //! netcode_channel_stats_t
    //! The traffic on one channel of one connection. Byte counts cover only the messages, without headers.
    struct ChannelStats
    {
        AZ_TYPE_INFO(ChannelStats, "{0088CFCC-F522-1F2E-32BA-787F9242DE12}");
        AZ_CLASS_ALLOCATOR(ChannelStats, AZ::SystemAllocator);

        //! The messages that have been sent but not yet polled by the peer's game, plus 128 bytes for each.
        AZ::u64 m_queuedBytes{};
        AZ::u64 m_messagesSent{};
        AZ::u64 m_bytesSent{};
        AZ::u64 m_messagesReceived{};
        AZ::u64 m_bytesReceived{};
        //! Messages that this end dropped, in either direction, because the channel's mode or the message's record
        //! allowed it. Messages that the network lost are not counted.
        AZ::u64 m_messagesDropped{};
    };

    //! netcode_session_stats_t
    struct SessionStats
    {
        AZ_TYPE_INFO(SessionStats, "{B0129261-E1B0-6D4C-27BB-2E78BAD68674}");
        AZ_CLASS_ALLOCATOR(SessionStats, AZ::SystemAllocator);

        //! How many values were out of range or NaN, and were corrected. The first in each field is logged.
        AZ::u64 m_clamped{};
        AZ::u64 m_notANumber{};
        //! On a client: the number of rollbacks, and of ticks that they have run again.
        AZ::u64 m_corrections{};
        AZ::u64 m_replayedTicks{};
        //! On a client: how many hashes it has checked, and how many did not match. A lockstep server counts the desyncs
        //! of all its clients.
        AZ::u64 m_hashChecks{};
        AZ::u64 m_desyncs{};
    };

    //! netcode_event_t
    //! Something that has happened. Fields that do not apply to the event's type are 0, or -1 for an index. Ignore types
    //! that you do not know, since a later release may add some. Output only.
    struct Event
    {
        AZ_TYPE_INFO(Event, "{7C45B8B7-9181-779D-E946-EEDB7714AAC6}");
        AZ_CLASS_ALLOCATOR(Event, AZ::SystemAllocator);

        //! A NETCODE_EVENT.
        int m_type{};
        //! A player slot, or -1 for the server. For a record it is the owner, and for a message or a stream the other
        //! end.
        int m_clientIndex{};
        //! The id of the client in that slot, if this peer knows it.
        AZStd::string m_clientId{};
        AZ::u64 m_recordId{};
        //! For CLIENT_LEFT and DISCONNECTED: a NETCODE_REASON, and the code that the game gave. The data is UTF-8: the
        //! text that the game gave, if any, and otherwise the reason in words.
        int m_reason{};
        int m_code{};
        //! For CLIENT_LEFT, DISCONNECTED and HOST_CHANGED: how many of the reliable messages that this peer sent may not
        //! have arrived. The commands among them that a new host lacks are sent to it.
        int m_undelivered{};
        //! For a message: the channel, type, key and update flag that it was sent with. record_id is the record that it
        //! is addressed to, if any.
        int m_channel{};
        int m_key{};
        bool m_update{};
        //! For a stream: a NETCODE_STREAM result once it has ended.
        int m_result{};
        AZStd::string m_streamId{};
        AZ::s64 m_offset{};
        AZ::s64 m_size{};
        AZStd::string m_requestId{};
        //! The index of a field in the record's type. The data is then the field's name.
        int m_field{};
        //! For a message that is a command: tick is the tick that it was sent for. The event comes as that tick begins.
        //! If the command arrives after that, late is 1.
        bool m_late{};
        AZ::u64 m_tick{};
        AZ::u64 m_provisionalId{};
        AZ::u64 m_level{};
        //! For CLIENT_LEFT: 1 if the server is keeping the player's records for a rejoin. For CLIENT_JOINED and
        //! CONNECTED: 1 if the player has got back what it had.
        //!
        //! For CLIENT_READY: 1 if the player needs no spawning. Either it is returning to the same level or has records
        //! from a save, and has not lost its character meanwhile; or everything that was spawned for it has outlasted the
        //! previous level.
        //!
        //! For RECORD_CREATED and RECORD_DESTROYED on a server or in playback: 1 if the record only comes or goes, with its
        //! player, at a change of host or in a seek. Leave out the effects of a spawn or a death.
        bool m_rejoin{};
        //! The name of the record's type.
        AZStd::string m_recordType{};
        //! The name of the message's type.
        AZStd::string m_messageType{};
        //! The data, if it is a message, a response or a row.
        Fields m_fields{};
        //! The data of a request to join.
        ClientInfo m_client{};
        //! Any other data, such as raw bytes or a save. ToText gives a name or a reason in words.
        Bytes m_data{};
    };

    bool ToC(const Config& value, netcode_session_config_t& c);
    bool ToC(const SendOptions& value, netcode_send_options_t& c);
    bool ToC(const Conditions& value, netcode_conditions_t& c);
    bool ToC(const IceConfig& value, netcode_ice_config_t& c);
    Tick FromC(const netcode_tick_t& c);
    ClientInfo FromC(const netcode_client_info_t& c);
    Hit FromC(const netcode_hit_t& c);
    PlaybackStatus FromC(const netcode_playback_status_t& c);
    IceEvent FromC(const netcode_ice_event_t& c);
    ConnectionStats FromC(const netcode_connection_stats_t& c);
    ChannelStats FromC(const netcode_channel_stats_t& c);
    SessionStats FromC(const netcode_session_stats_t& c);
    Event FromC(const netcode_event_t& c);
} // namespace LibNetcode
