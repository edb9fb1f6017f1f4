// Code generated from the headers by bindings/generate. DO NOT EDIT.

#include "Reflection.h"
#include <LibNetcode/Structs.g.h>

namespace LibNetcode
{
    void ReflectStructs(AZ::SerializeContext& context)
    {
        context.Class<Config>()
            ->Field("Address2", &Config::m_address2)
            ->Field("HostHandle", &Config::m_hostHandle)
            ->Field("HostTransport", &Config::m_hostTransport)
            ->Field("Congestion", &Config::m_congestion)
            ->Field("SendBytesPerSecond", &Config::m_sendBytesPerSecond)
            ->Field("MaxClients", &Config::m_maxClients)
            ->Field("ProtocolId", &Config::m_protocolId)
            ->Field("MaxConnectTokenLifetime", &Config::m_maxConnectTokenLifetime)
            ->Field("AcceptOnly", &Config::m_acceptOnly)
            ->Field("LocalClientId", &Config::m_localClientId)
            ->Field("AdmissionTimeout", &Config::m_admissionTimeout)
            ->Field("AllowInsecureJoins", &Config::m_allowInsecureJoins)
            ->Field("Timeout", &Config::m_timeout)
            ->Field("StallTimeout", &Config::m_stallTimeout)
            ->Field("InputDelay", &Config::m_inputDelay)
            ->Field("MaxRollback", &Config::m_maxRollback)
            ->Field("CorrectionTime", &Config::m_correctionTime)
            ->Field("MaxExtrapolation", &Config::m_maxExtrapolation)
            ->Field("MaxRewind", &Config::m_maxRewind)
            ->Field("CheckHashes", &Config::m_checkHashes)
            ->Field("WaitForReady", &Config::m_waitForReady)
            ->Field("RejoinGrace", &Config::m_rejoinGrace)
            ->Field("Build", &Config::m_build)
            ->Field("Production", &Config::m_production)
            ->Field("Threads", &Config::m_threads)
            ->Field("DisabledExtensions", &Config::m_disabledExtensions)
            ->Field("Multipath", &Config::m_multipath)
            ->Field("Ice", &Config::m_ice)
            ->Field("HostTimeout", &Config::m_hostTimeout)
            ->Field("SuccessorTimeout", &Config::m_successorTimeout)
            ->Field("ClipHistory", &Config::m_clipHistory)
            ;
        if (AZ::EditContext* edit = context.GetEditContext())
        {
            edit->Class<Config>("Config", "")
                ->DataElement(AZ::Edit::UIHandlers::Default, &Config::m_address2, "Address2", "A second address, to use IPv4 and IPv6 at once or for multipath. It may be NULL.")
                ->DataElement(AZ::Edit::UIHandlers::Default, &Config::m_hostHandle, "Host handle", "On a server with host_transport: the number by which clients reach it on that transport, such as its Steam id. Invitations contain this number.")
                ->DataElement(AZ::Edit::UIHandlers::Default, &Config::m_hostTransport, "Host transport", "If this is not 0, the application also carries datagrams itself, with netcode_session_feed and netcode_session_drain. If address is NULL as well, the session opens no socket.")
                ->DataElement(AZ::Edit::UIHandlers::Default, &Config::m_congestion, "Congestion", "A NETCODE_CONGESTION controller, which decides how much of the budget a path can carry. The default is ADAPTIVE.")
                ->DataElement(AZ::Edit::UIHandlers::Default, &Config::m_sendBytesPerSecond, "Send bytes per second", "The budget: the maximum rate at which this session sends to each peer, counting the UDP and IP headers. The default is 256,000, and the minimum is 4,000.")
                ->DataElement(AZ::Edit::UIHandlers::Default, &Config::m_maxClients, "Max clients", "A server's number of player slots. The default is 64, and the maximum is NETCODE_SESSION_MAX_CLIENTS.")
                ->DataElement(AZ::Edit::UIHandlers::Default, &Config::m_protocolId, "Protocol id", "This and the next two fields are as in netcode_server_config_t. For an insecure join, the client must set the same protocol id as the server.")
                ->DataElement(AZ::Edit::UIHandlers::Default, &Config::m_maxConnectTokenLifetime, "Max connect token lifetime", "")
                ->DataElement(AZ::Edit::UIHandlers::Default, &Config::m_acceptOnly, "Accept only", "The only NETCODE_WIRE version that a server accepts, as for netcode_server_accept_only.")
                ->DataElement(AZ::Edit::UIHandlers::Default, &Config::m_localClientId, "Local client id", "The client id of the local player, which a save stores as the owner of that player's records. If players can host each other's saves, give each player the id that it has when it joins as a client.")
                ->DataElement(AZ::Edit::UIHandlers::Default, &Config::m_admissionTimeout, "Admission timeout", "Lets the game approve each client that joins. If this is above 0, the server reports JOIN_REQUESTED, and holds the client for up to this many seconds until the game admits or rejects it.")
                ->DataElement(AZ::Edit::UIHandlers::Default, &Config::m_allowInsecureJoins, "Allow insecure joins", "Lets anyone join under any client id, with netcode_session_connect_insecure. Use it only in development. If such a server has a loopback address, it listens on loopback only.")
                ->DataElement(AZ::Edit::UIHandlers::Default, &Config::m_timeout, "Timeout", "The seconds without a packet after which a connection ends. A server sets it for its invitations, and a client for its insecure joins. A backend's token has its own timeout. 0 means 10, and a negative value means never.")
                ->DataElement(AZ::Edit::UIHandlers::Default, &Config::m_stallTimeout, "Stall timeout", "The seconds for which a client may read nothing from a full queue before it is removed as TOO_SLOW; see netcode_channel_send. 0 means 1.")
                ->DataElement(AZ::Edit::UIHandlers::Default, &Config::m_inputDelay, "Input delay", "Delays the effect of this peer's input by a number of ticks, up to 32. With 2, the input that tick 10 takes is applied in tick 12, and a client's clock runs 2 ticks less far ahead of the server's.")
                ->DataElement(AZ::Edit::UIHandlers::Default, &Config::m_maxRollback, "Max rollback", "Limits how far a client rolls back after a misprediction, in seconds. A server state that is older than the limit is applied at the oldest tick within it. Keep the limit above the round trip, or every update of a moving record causes a correction. 0 means 0.5, and the maximum is 1.")
                ->DataElement(AZ::Edit::UIHandlers::Default, &Config::m_correctionTime, "Correction time", "Smooths corrections on the screen: the seconds in which the drawn error shrinks to a twentieth. 0 means 0.2, and a negative value shows each correction at once.")
                ->DataElement(AZ::Edit::UIHandlers::Default, &Config::m_maxExtrapolation, "Max extrapolation", "The seconds in which a moving record eases to a halt on the screen while its updates are late. 0 means 0.1, and a negative value turns extrapolation off.")
                ->DataElement(AZ::Edit::UIHandlers::Default, &Config::m_maxRewind, "Max rewind", "Limits lag compensation: the maximum view delay, in seconds, that netcode_record_rewind and netcode_session_raycast allow a player. 0 means 0.5, and the maximum is 2.")
                ->DataElement(AZ::Edit::UIHandlers::Default, &Config::m_checkHashes, "Check hashes", "A debugging aid. At each tick, the server sends each client a hash of the records that the client should hold, and a mismatch is a DESYNC event. It costs time for each record held. Lockstep checks hashes without this setting.")
                ->DataElement(AZ::Edit::UIHandlers::Default, &Config::m_waitForReady, "Wait for ready", "Gives clients time to load a level. The server sends a client no records of the level until that client's game calls netcode_session_ready.")
                ->DataElement(AZ::Edit::UIHandlers::Default, &Config::m_rejoinGrace, "Rejoin grace", "The seconds for which a server keeps the slot, records, roles and rooms of a player who has left, so that the same client id gets them back if it rejoins. Above 0, a new connection also replaces an old one that has the same client id. At 0, only records that park or are bound are kept after a leave, but the owners in a loaded save are waited for with no limit.")
                ->DataElement(AZ::Edit::UIHandlers::Default, &Config::m_build, "Build", "On a client: any number that identifies this build of the game. The server's game reads it in netcode_client_info_t.")
                ->DataElement(AZ::Edit::UIHandlers::Default, &Config::m_production, "Production", "Set this in a game that ships. Creation then fails as UNSAFE on anything that netcode_session_config_hazards lists, and the session refuses insecure joins, simulated faults and weak keys.")
                ->DataElement(AZ::Edit::UIHandlers::Default, &Config::m_threads, "Threads", "How many threads share a server's encoding, encryption and sending, up to 64. The thread that calls netcode_session_send is one of them, and waits for the rest. The number does not change the bytes that clients get. 0 means 1.")
                ->DataElement(AZ::Edit::UIHandlers::Default, &Config::m_disabledExtensions, "Disabled extensions", "The NETCODE_EXTENSION bits that this session neither offers nor agrees to.")
                ->DataElement(AZ::Edit::UIHandlers::Default, &Config::m_multipath, "Multipath", "On a client: a NETCODE_MULTIPATH mode. The two paths start from address and address2, which must both be IPv4 or both be IPv6.")
                ->DataElement(AZ::Edit::UIHandlers::Default, &Config::m_ice, "Ice", "If this is not 0, the session also plays over the links of netcode_ice_offer or netcode_ice_answer. It then needs no address.")
                ->DataElement(AZ::Edit::UIHandlers::Default, &Config::m_hostTimeout, "Host timeout", "On a host that has a successor: the seconds for which it may be silent before its clients look for a new host, and the seconds for which they then try each successor. 0 means 2.5 and 3, and the minimum is 0.5.")
                ->DataElement(AZ::Edit::UIHandlers::Default, &Config::m_successorTimeout, "Successor timeout", "")
                ->DataElement(AZ::Edit::UIHandlers::Default, &Config::m_clipHistory, "Clip history", "On a server: the seconds of the past that it keeps for netcode_session_clip, up to 60. At 0 it keeps none.")
                ;
        }
        context.Class<SendOptions>();
        context.Class<Conditions>();
        context.Class<IceConfig>();
        context.Class<Tick>();
        context.Class<ClientInfo>();
        context.Class<Hit>();
        context.Class<PlaybackStatus>();
        context.Class<IceEvent>();
        context.Class<ConnectionStats>();
        context.Class<ChannelStats>();
        context.Class<SessionStats>();
        context.Class<Event>();
    }

    void ReflectStructs(AZ::BehaviorContext& context)
    {
        ReflectValueClass<Config>(context, "NetcodeConfig")
            ->Property("Address2", &GetMember<Config, AZStd::string, &Config::m_address2>, &SetMember<Config, AZStd::string, &Config::m_address2>)
            ->Property("HostHandle", &GetMember<Config, AZStd::string, &Config::m_hostHandle>, &SetMember<Config, AZStd::string, &Config::m_hostHandle>)
            ->Property("HostTransport", &GetMember<Config, bool, &Config::m_hostTransport>, &SetMember<Config, bool, &Config::m_hostTransport>)
            ->Property("Congestion", &GetMember<Config, int, &Config::m_congestion>, &SetMember<Config, int, &Config::m_congestion>)
            ->Property("SendBytesPerSecond", &GetMember<Config, int, &Config::m_sendBytesPerSecond>, &SetMember<Config, int, &Config::m_sendBytesPerSecond>)
            ->Property("MaxClients", &GetMember<Config, int, &Config::m_maxClients>, &SetMember<Config, int, &Config::m_maxClients>)
            ->Property("ProtocolId", &GetMember<Config, AZStd::string, &Config::m_protocolId>, &SetMember<Config, AZStd::string, &Config::m_protocolId>)
            ->Property("PrivateKey", &GetMember<Config, Bytes, &Config::m_privateKey>, &SetMember<Config, Bytes, &Config::m_privateKey>)
            ->Property("MaxConnectTokenLifetime", &GetMember<Config, int, &Config::m_maxConnectTokenLifetime>, &SetMember<Config, int, &Config::m_maxConnectTokenLifetime>)
            ->Property("AcceptOnly", &GetMember<Config, int, &Config::m_acceptOnly>, &SetMember<Config, int, &Config::m_acceptOnly>)
            ->Property("LocalClientId", &GetMember<Config, AZStd::string, &Config::m_localClientId>, &SetMember<Config, AZStd::string, &Config::m_localClientId>)
            ->Property("AdmissionTimeout", &GetMember<Config, float, &Config::m_admissionTimeout>, &SetMember<Config, float, &Config::m_admissionTimeout>)
            ->Property("AllowInsecureJoins", &GetMember<Config, bool, &Config::m_allowInsecureJoins>, &SetMember<Config, bool, &Config::m_allowInsecureJoins>)
            ->Property("Timeout", &GetMember<Config, float, &Config::m_timeout>, &SetMember<Config, float, &Config::m_timeout>)
            ->Property("StallTimeout", &GetMember<Config, float, &Config::m_stallTimeout>, &SetMember<Config, float, &Config::m_stallTimeout>)
            ->Property("InputDelay", &GetMember<Config, int, &Config::m_inputDelay>, &SetMember<Config, int, &Config::m_inputDelay>)
            ->Property("MaxRollback", &GetMember<Config, float, &Config::m_maxRollback>, &SetMember<Config, float, &Config::m_maxRollback>)
            ->Property("CorrectionTime", &GetMember<Config, float, &Config::m_correctionTime>, &SetMember<Config, float, &Config::m_correctionTime>)
            ->Property("MaxExtrapolation", &GetMember<Config, float, &Config::m_maxExtrapolation>, &SetMember<Config, float, &Config::m_maxExtrapolation>)
            ->Property("MaxRewind", &GetMember<Config, float, &Config::m_maxRewind>, &SetMember<Config, float, &Config::m_maxRewind>)
            ->Property("CheckHashes", &GetMember<Config, bool, &Config::m_checkHashes>, &SetMember<Config, bool, &Config::m_checkHashes>)
            ->Property("WaitForReady", &GetMember<Config, bool, &Config::m_waitForReady>, &SetMember<Config, bool, &Config::m_waitForReady>)
            ->Property("RejoinGrace", &GetMember<Config, float, &Config::m_rejoinGrace>, &SetMember<Config, float, &Config::m_rejoinGrace>)
            ->Property("Build", &GetMember<Config, AZStd::string, &Config::m_build>, &SetMember<Config, AZStd::string, &Config::m_build>)
            ->Property("Production", &GetMember<Config, bool, &Config::m_production>, &SetMember<Config, bool, &Config::m_production>)
            ->Property("Threads", &GetMember<Config, int, &Config::m_threads>, &SetMember<Config, int, &Config::m_threads>)
            ->Property("ObserverKey", &GetMember<Config, Bytes, &Config::m_observerKey>, &SetMember<Config, Bytes, &Config::m_observerKey>)
            ->Property("DisabledExtensions", &GetMember<Config, int, &Config::m_disabledExtensions>, &SetMember<Config, int, &Config::m_disabledExtensions>)
            ->Property("Multipath", &GetMember<Config, int, &Config::m_multipath>, &SetMember<Config, int, &Config::m_multipath>)
            ->Property("Ice", &GetMember<Config, bool, &Config::m_ice>, &SetMember<Config, bool, &Config::m_ice>)
            ->Property("HostTimeout", &GetMember<Config, float, &Config::m_hostTimeout>, &SetMember<Config, float, &Config::m_hostTimeout>)
            ->Property("SuccessorTimeout", &GetMember<Config, float, &Config::m_successorTimeout>, &SetMember<Config, float, &Config::m_successorTimeout>)
            ->Property("ClipHistory", &GetMember<Config, float, &Config::m_clipHistory>, &SetMember<Config, float, &Config::m_clipHistory>)
            ;
        ReflectValueClass<SendOptions>(context, "NetcodeSendOptions")
            ->Property("Key", &GetMember<SendOptions, int, &SendOptions::m_key>, &SetMember<SendOptions, int, &SendOptions::m_key>)
            ->Property("RecordId", &GetMember<SendOptions, AZ::u64, &SendOptions::m_recordId>, &SetMember<SendOptions, AZ::u64, &SendOptions::m_recordId>)
            ->Property("Update", &GetMember<SendOptions, bool, &SendOptions::m_update>, &SetMember<SendOptions, bool, &SendOptions::m_update>)
            ->Property("Timeout", &GetMember<SendOptions, float, &SendOptions::m_timeout>, &SetMember<SendOptions, float, &SendOptions::m_timeout>)
            ;
        ReflectValueClass<Conditions>(context, "NetcodeConditions")
            ->Property("BytesPerSecond", &GetMember<Conditions, AZ::u32, &Conditions::m_bytesPerSecond>, &SetMember<Conditions, AZ::u32, &Conditions::m_bytesPerSecond>)
            ->Property("Queue", &GetMember<Conditions, double, &Conditions::m_queue>, &SetMember<Conditions, double, &Conditions::m_queue>)
            ->Property("Latency", &GetMember<Conditions, double, &Conditions::m_latency>, &SetMember<Conditions, double, &Conditions::m_latency>)
            ->Property("Jitter", &GetMember<Conditions, double, &Conditions::m_jitter>, &SetMember<Conditions, double, &Conditions::m_jitter>)
            ->Property("Loss", &GetMember<Conditions, double, &Conditions::m_loss>, &SetMember<Conditions, double, &Conditions::m_loss>)
            ->Property("LossBurst", &GetMember<Conditions, double, &Conditions::m_lossBurst>, &SetMember<Conditions, double, &Conditions::m_lossBurst>)
            ->Property("Duplicate", &GetMember<Conditions, double, &Conditions::m_duplicate>, &SetMember<Conditions, double, &Conditions::m_duplicate>)
            ->Property("Reorder", &GetMember<Conditions, double, &Conditions::m_reorder>, &SetMember<Conditions, double, &Conditions::m_reorder>)
            ->Property("ReorderDelay", &GetMember<Conditions, double, &Conditions::m_reorderDelay>, &SetMember<Conditions, double, &Conditions::m_reorderDelay>)
            ;
        ReflectValueClass<IceConfig>(context, "NetcodeIceConfig")
            ->Property("Timeout", &GetMember<IceConfig, float, &IceConfig::m_timeout>, &SetMember<IceConfig, float, &IceConfig::m_timeout>)
            ->Property("Servers", &GetMember<IceConfig, AZStd::string, &IceConfig::m_servers>, &SetMember<IceConfig, AZStd::string, &IceConfig::m_servers>)
            ->Property("Username", &GetMember<IceConfig, AZStd::string, &IceConfig::m_username>, &SetMember<IceConfig, AZStd::string, &IceConfig::m_username>)
            ->Property("Password", &GetMember<IceConfig, AZStd::string, &IceConfig::m_password>, &SetMember<IceConfig, AZStd::string, &IceConfig::m_password>)
            ->Property("RelayOnly", &GetMember<IceConfig, bool, &IceConfig::m_relayOnly>, &SetMember<IceConfig, bool, &IceConfig::m_relayOnly>)
            ->Property("Loopback", &GetMember<IceConfig, bool, &IceConfig::m_loopback>, &SetMember<IceConfig, bool, &IceConfig::m_loopback>)
            ;
        ReflectValueClass<Tick>(context, "NetcodeTick")
            ->Property("Number", &GetMember<Tick, AZ::u64, &Tick::m_number>, nullptr)
            ->Property("Seconds", &GetMember<Tick, double, &Tick::m_seconds>, nullptr)
            ->Property("Skipped", &GetMember<Tick, AZ::u64, &Tick::m_skipped>, nullptr)
            ->Property("Replay", &GetMember<Tick, bool, &Tick::m_replay>, nullptr)
            ->Property("Corrected", &GetMember<Tick, int, &Tick::m_corrected>, nullptr)
            ->Property("RolledBackTo", &GetMember<Tick, AZ::u64, &Tick::m_rolledBackTo>, nullptr)
            ;
        ReflectValueClass<ClientInfo>(context, "NetcodeClientInfo")
            ->Property("ClientId", &GetMember<ClientInfo, AZStd::string, &ClientInfo::m_clientId>, nullptr)
            ->Property("UserData", &GetMember<ClientInfo, Bytes, &ClientInfo::m_userData>, nullptr)
            ->Property("HostHandle", &GetMember<ClientInfo, AZStd::string, &ClientInfo::m_hostHandle>, nullptr)
            ->Property("Address", &GetMember<ClientInfo, AZStd::string, &ClientInfo::m_address>, nullptr)
            ->Property("Revision", &GetMember<ClientInfo, int, &ClientInfo::m_revision>, nullptr)
            ->Property("Build", &GetMember<ClientInfo, AZStd::string, &ClientInfo::m_build>, nullptr)
            ->Property("Ready", &GetMember<ClientInfo, bool, &ClientInfo::m_ready>, nullptr)
            ;
        ReflectValueClass<Hit>(context, "NetcodeHit")
            ->Property("RecordId", &GetMember<Hit, AZ::u64, &Hit::m_recordId>, nullptr)
            ->Property("Distance", &GetMember<Hit, double, &Hit::m_distance>, nullptr)
            ->Property("Point", &GetMember<Hit, AZ::Vector3, &Hit::m_point>, nullptr)
            ;
        ReflectValueClass<PlaybackStatus>(context, "NetcodePlaybackStatus")
            ->Property("Position", &GetMember<PlaybackStatus, double, &PlaybackStatus::m_position>, nullptr)
            ->Property("Duration", &GetMember<PlaybackStatus, double, &PlaybackStatus::m_duration>, nullptr)
            ->Property("Speed", &GetMember<PlaybackStatus, double, &PlaybackStatus::m_speed>, nullptr)
            ->Property("IsCut", &GetMember<PlaybackStatus, bool, &PlaybackStatus::m_isCut>, nullptr)
            ;
        ReflectValueClass<IceEvent>(context, "NetcodeIceEvent")
            ->Property("Type", &GetMember<IceEvent, int, &IceEvent::m_type>, nullptr)
            ->Property("Failure", &GetMember<IceEvent, int, &IceEvent::m_failure>, nullptr)
            ->Property("Link", &GetMember<IceEvent, AZStd::string, &IceEvent::m_link>, nullptr)
            ->Property("Text", &GetMember<IceEvent, AZStd::string, &IceEvent::m_text>, nullptr)
            ->Property("ClientId", &GetMember<IceEvent, AZStd::string, &IceEvent::m_clientId>, nullptr)
            ;
        ReflectValueClass<ConnectionStats>(context, "NetcodeConnectionStats")
            ->Property("Rtt", &GetMember<ConnectionStats, double, &ConnectionStats::m_rtt>, nullptr)
            ->Property("Jitter", &GetMember<ConnectionStats, double, &ConnectionStats::m_jitter>, nullptr)
            ->Property("Loss", &GetMember<ConnectionStats, double, &ConnectionStats::m_loss>, nullptr)
            ->Property("PacketsSent", &GetMember<ConnectionStats, AZ::u64, &ConnectionStats::m_packetsSent>, nullptr)
            ->Property("PacketsReceived", &GetMember<ConnectionStats, AZ::u64, &ConnectionStats::m_packetsReceived>, nullptr)
            ->Property("PacketsLost", &GetMember<ConnectionStats, AZ::u64, &ConnectionStats::m_packetsLost>, nullptr)
            ->Property("BytesSent", &GetMember<ConnectionStats, AZ::u64, &ConnectionStats::m_bytesSent>, nullptr)
            ->Property("BytesReceived", &GetMember<ConnectionStats, AZ::u64, &ConnectionStats::m_bytesReceived>, nullptr)
            ->Property("BytesPerSecond", &GetMember<ConnectionStats, AZ::u64, &ConnectionStats::m_bytesPerSecond>, nullptr)
            ->Property("QueuedBytes", &GetMember<ConnectionStats, AZ::u64, &ConnectionStats::m_queuedBytes>, nullptr)
            ->Property("MissedInputs", &GetMember<ConnectionStats, AZ::u64, &ConnectionStats::m_missedInputs>, nullptr)
            ->Property("Migrations", &GetMember<ConnectionStats, AZ::u64, &ConnectionStats::m_migrations>, nullptr)
            ->Property("Extensions", &GetMember<ConnectionStats, int, &ConnectionStats::m_extensions>, nullptr)
            ->Property("MaxPayload", &GetMember<ConnectionStats, int, &ConnectionStats::m_maxPayload>, nullptr)
            ->Property("Path", &GetMember<ConnectionStats, int, &ConnectionStats::m_path>, nullptr)
            ->Property("StandbyBytesPerSecond", &GetMember<ConnectionStats, int, &ConnectionStats::m_standbyBytesPerSecond>, nullptr)
            ->Property("StandbyRtt", &GetMember<ConnectionStats, double, &ConnectionStats::m_standbyRtt>, nullptr)
            ->Property("StandbyLoss", &GetMember<ConnectionStats, double, &ConnectionStats::m_standbyLoss>, nullptr)
            ;
        ReflectValueClass<ChannelStats>(context, "NetcodeChannelStats")
            ->Property("QueuedBytes", &GetMember<ChannelStats, AZ::u64, &ChannelStats::m_queuedBytes>, nullptr)
            ->Property("MessagesSent", &GetMember<ChannelStats, AZ::u64, &ChannelStats::m_messagesSent>, nullptr)
            ->Property("BytesSent", &GetMember<ChannelStats, AZ::u64, &ChannelStats::m_bytesSent>, nullptr)
            ->Property("MessagesReceived", &GetMember<ChannelStats, AZ::u64, &ChannelStats::m_messagesReceived>, nullptr)
            ->Property("BytesReceived", &GetMember<ChannelStats, AZ::u64, &ChannelStats::m_bytesReceived>, nullptr)
            ->Property("MessagesDropped", &GetMember<ChannelStats, AZ::u64, &ChannelStats::m_messagesDropped>, nullptr)
            ;
        ReflectValueClass<SessionStats>(context, "NetcodeSessionStats")
            ->Property("Clamped", &GetMember<SessionStats, AZ::u64, &SessionStats::m_clamped>, nullptr)
            ->Property("NotANumber", &GetMember<SessionStats, AZ::u64, &SessionStats::m_notANumber>, nullptr)
            ->Property("Corrections", &GetMember<SessionStats, AZ::u64, &SessionStats::m_corrections>, nullptr)
            ->Property("ReplayedTicks", &GetMember<SessionStats, AZ::u64, &SessionStats::m_replayedTicks>, nullptr)
            ->Property("HashChecks", &GetMember<SessionStats, AZ::u64, &SessionStats::m_hashChecks>, nullptr)
            ->Property("Desyncs", &GetMember<SessionStats, AZ::u64, &SessionStats::m_desyncs>, nullptr)
            ;
        ReflectValueClass<Event>(context, "NetcodeEvent")
            ->Property("Type", &GetMember<Event, int, &Event::m_type>, nullptr)
            ->Property("ClientIndex", &GetMember<Event, int, &Event::m_clientIndex>, nullptr)
            ->Property("ClientId", &GetMember<Event, AZStd::string, &Event::m_clientId>, nullptr)
            ->Property("RecordId", &GetMember<Event, AZ::u64, &Event::m_recordId>, nullptr)
            ->Property("Reason", &GetMember<Event, int, &Event::m_reason>, nullptr)
            ->Property("Code", &GetMember<Event, int, &Event::m_code>, nullptr)
            ->Property("Undelivered", &GetMember<Event, int, &Event::m_undelivered>, nullptr)
            ->Property("Channel", &GetMember<Event, int, &Event::m_channel>, nullptr)
            ->Property("Key", &GetMember<Event, int, &Event::m_key>, nullptr)
            ->Property("Update", &GetMember<Event, bool, &Event::m_update>, nullptr)
            ->Property("Result", &GetMember<Event, int, &Event::m_result>, nullptr)
            ->Property("StreamId", &GetMember<Event, AZStd::string, &Event::m_streamId>, nullptr)
            ->Property("Offset", &GetMember<Event, AZ::s64, &Event::m_offset>, nullptr)
            ->Property("Size", &GetMember<Event, AZ::s64, &Event::m_size>, nullptr)
            ->Property("RequestId", &GetMember<Event, AZStd::string, &Event::m_requestId>, nullptr)
            ->Property("Field", &GetMember<Event, int, &Event::m_field>, nullptr)
            ->Property("Late", &GetMember<Event, bool, &Event::m_late>, nullptr)
            ->Property("Tick", &GetMember<Event, AZ::u64, &Event::m_tick>, nullptr)
            ->Property("ProvisionalId", &GetMember<Event, AZ::u64, &Event::m_provisionalId>, nullptr)
            ->Property("Level", &GetMember<Event, AZ::u64, &Event::m_level>, nullptr)
            ->Property("Rejoin", &GetMember<Event, bool, &Event::m_rejoin>, nullptr)
            ->Property("RecordType", &GetMember<Event, AZStd::string, &Event::m_recordType>, nullptr)
            ->Property("MessageType", &GetMember<Event, AZStd::string, &Event::m_messageType>, nullptr)
            ->Property("Fields", &GetMember<Event, Fields, &Event::m_fields>, nullptr)
            ->Property("Client", &GetMember<Event, ClientInfo, &Event::m_client>, nullptr)
            ->Property("Data", &GetMember<Event, Bytes, &Event::m_data>, nullptr)
            ;
    }

    void ReflectConstants(AZ::BehaviorContext& context)
    {
        ReflectConstant(context, "NetcodeErrorCode_None", &GetConstant<NETCODE_ERROR_NONE>);
        ReflectConstant(context, "NetcodeErrorCode_InvalidArgument", &GetConstant<NETCODE_ERROR_INVALID_ARGUMENT>);
        ReflectConstant(context, "NetcodeErrorCode_InvalidHandle", &GetConstant<NETCODE_ERROR_INVALID_HANDLE>);
        ReflectConstant(context, "NetcodeErrorCode_OutOfMemory", &GetConstant<NETCODE_ERROR_OUT_OF_MEMORY>);
        ReflectConstant(context, "NetcodeErrorCode_Socket", &GetConstant<NETCODE_ERROR_SOCKET>);
        ReflectConstant(context, "NetcodeErrorCode_Forked", &GetConstant<NETCODE_ERROR_FORKED>);
        ReflectConstant(context, "NetcodeErrorCode_Internal", &GetConstant<NETCODE_ERROR_INTERNAL>);
        ReflectConstant(context, "NetcodeErrorCode_InvalidToken", &GetConstant<NETCODE_ERROR_INVALID_TOKEN>);
        ReflectConstant(context, "NetcodeErrorCode_NotConnected", &GetConstant<NETCODE_ERROR_NOT_CONNECTED>);
        ReflectConstant(context, "NetcodeErrorCode_InvalidSchema", &GetConstant<NETCODE_ERROR_INVALID_SCHEMA>);
        ReflectConstant(context, "NetcodeErrorCode_WrongMode", &GetConstant<NETCODE_ERROR_WRONG_MODE>);
        ReflectConstant(context, "NetcodeErrorCode_TableFull", &GetConstant<NETCODE_ERROR_TABLE_FULL>);
        ReflectConstant(context, "NetcodeErrorCode_NoRecord", &GetConstant<NETCODE_ERROR_NO_RECORD>);
        ReflectConstant(context, "NetcodeErrorCode_NoClient", &GetConstant<NETCODE_ERROR_NO_CLIENT>);
        ReflectConstant(context, "NetcodeErrorCode_NotAllowed", &GetConstant<NETCODE_ERROR_NOT_ALLOWED>);
        ReflectConstant(context, "NetcodeErrorCode_TooLarge", &GetConstant<NETCODE_ERROR_TOO_LARGE>);
        ReflectConstant(context, "NetcodeErrorCode_QueueFull", &GetConstant<NETCODE_ERROR_QUEUE_FULL>);
        ReflectConstant(context, "NetcodeErrorCode_NoStream", &GetConstant<NETCODE_ERROR_NO_STREAM>);
        ReflectConstant(context, "NetcodeErrorCode_File", &GetConstant<NETCODE_ERROR_FILE>);
        ReflectConstant(context, "NetcodeErrorCode_InvalidSave", &GetConstant<NETCODE_ERROR_INVALID_SAVE>);
        ReflectConstant(context, "NetcodeErrorCode_Unsafe", &GetConstant<NETCODE_ERROR_UNSAFE>);
        ReflectConstant(context, "NetcodeErrorCode_NotBuilt", &GetConstant<NETCODE_ERROR_NOT_BUILT>);
        ReflectConstant(context, "NetcodeErrorCode_InvalidRecording", &GetConstant<NETCODE_ERROR_INVALID_RECORDING>);
        ReflectConstant(context, "NetcodeErrorCode_Malformed", &GetConstant<NETCODE_ERROR_MALFORMED>);
        ReflectConstant(context, "NetcodeErrorCode_InUse", &GetConstant<NETCODE_ERROR_IN_USE>);
        ReflectConstant(context, "NetcodeWireVersion_Any", &GetConstant<NETCODE_WIRE_ANY>);
        ReflectConstant(context, "NetcodeWireVersion_102", &GetConstant<NETCODE_WIRE_1_02>);
        ReflectConstant(context, "NetcodeWireVersion_103", &GetConstant<NETCODE_WIRE_1_03>);
        ReflectConstant(context, "NetcodeRefusal_Malformed", &GetConstant<NETCODE_REFUSED_MALFORMED>);
        ReflectConstant(context, "NetcodeRefusal_UnknownSender", &GetConstant<NETCODE_REFUSED_UNKNOWN_SENDER>);
        ReflectConstant(context, "NetcodeRefusal_Unexpected", &GetConstant<NETCODE_REFUSED_UNEXPECTED>);
        ReflectConstant(context, "NetcodeRefusal_Replay", &GetConstant<NETCODE_REFUSED_REPLAY>);
        ReflectConstant(context, "NetcodeRefusal_Forgery", &GetConstant<NETCODE_REFUSED_FORGERY>);
        ReflectConstant(context, "NetcodeRefusal_Version", &GetConstant<NETCODE_REFUSED_VERSION>);
        ReflectConstant(context, "NetcodeRefusal_ProtocolId", &GetConstant<NETCODE_REFUSED_PROTOCOL_ID>);
        ReflectConstant(context, "NetcodeRefusal_Expired", &GetConstant<NETCODE_REFUSED_EXPIRED>);
        ReflectConstant(context, "NetcodeRefusal_BeforeStart", &GetConstant<NETCODE_REFUSED_BEFORE_START>);
        ReflectConstant(context, "NetcodeRefusal_WrongKey", &GetConstant<NETCODE_REFUSED_WRONG_KEY>);
        ReflectConstant(context, "NetcodeRefusal_BadToken", &GetConstant<NETCODE_REFUSED_BAD_TOKEN>);
        ReflectConstant(context, "NetcodeRefusal_WrongAddress", &GetConstant<NETCODE_REFUSED_WRONG_ADDRESS>);
        ReflectConstant(context, "NetcodeRefusal_AddressConnected", &GetConstant<NETCODE_REFUSED_ADDRESS_CONNECTED>);
        ReflectConstant(context, "NetcodeRefusal_ClientConnected", &GetConstant<NETCODE_REFUSED_CLIENT_CONNECTED>);
        ReflectConstant(context, "NetcodeRefusal_AlreadyUsed", &GetConstant<NETCODE_REFUSED_ALREADY_USED>);
        ReflectConstant(context, "NetcodeRefusal_HistoryFull", &GetConstant<NETCODE_REFUSED_HISTORY_FULL>);
        ReflectConstant(context, "NetcodeRefusal_HandshakesFull", &GetConstant<NETCODE_REFUSED_HANDSHAKES_FULL>);
        ReflectConstant(context, "NetcodeRefusal_Challenge", &GetConstant<NETCODE_REFUSED_CHALLENGE>);
        ReflectConstant(context, "NetcodeRefusal_ServerFull", &GetConstant<NETCODE_REFUSED_SERVER_FULL>);
        ReflectConstant(context, "NetcodeRefusal_TooFast", &GetConstant<NETCODE_REFUSED_TOO_FAST>);
        ReflectConstant(context, "NetcodeRefusal_NotLocal", &GetConstant<NETCODE_REFUSED_NOT_LOCAL>);
        ReflectConstant(context, "NetcodeRefusal_Flood", &GetConstant<NETCODE_REFUSED_FLOOD>);
        ReflectConstant(context, "NetcodeSessionMode_Standalone", &GetConstant<NETCODE_SESSION_STANDALONE>);
        ReflectConstant(context, "NetcodeSessionMode_DedicatedServer", &GetConstant<NETCODE_SESSION_DEDICATED_SERVER>);
        ReflectConstant(context, "NetcodeSessionMode_ListenServer", &GetConstant<NETCODE_SESSION_LISTEN_SERVER>);
        ReflectConstant(context, "NetcodeSessionMode_Client", &GetConstant<NETCODE_SESSION_CLIENT>);
        ReflectConstant(context, "NetcodeSessionMode_Playback", &GetConstant<NETCODE_SESSION_PLAYBACK>);
        ReflectConstant(context, "NetcodeSessionEventType_ClientJoined", &GetConstant<NETCODE_EVENT_CLIENT_JOINED>);
        ReflectConstant(context, "NetcodeSessionEventType_ClientLeft", &GetConstant<NETCODE_EVENT_CLIENT_LEFT>);
        ReflectConstant(context, "NetcodeSessionEventType_Connected", &GetConstant<NETCODE_EVENT_CONNECTED>);
        ReflectConstant(context, "NetcodeSessionEventType_Disconnected", &GetConstant<NETCODE_EVENT_DISCONNECTED>);
        ReflectConstant(context, "NetcodeSessionEventType_RecordCreated", &GetConstant<NETCODE_EVENT_RECORD_CREATED>);
        ReflectConstant(context, "NetcodeSessionEventType_RecordDestroyed", &GetConstant<NETCODE_EVENT_RECORD_DESTROYED>);
        ReflectConstant(context, "NetcodeSessionEventType_RecordsOverflowed", &GetConstant<NETCODE_EVENT_RECORDS_OVERFLOWED>);
        ReflectConstant(context, "NetcodeSessionEventType_Message", &GetConstant<NETCODE_EVENT_MESSAGE>);
        ReflectConstant(context, "NetcodeSessionEventType_Bytes", &GetConstant<NETCODE_EVENT_BYTES>);
        ReflectConstant(context, "NetcodeSessionEventType_Response", &GetConstant<NETCODE_EVENT_RESPONSE>);
        ReflectConstant(context, "NetcodeSessionEventType_RequestFailed", &GetConstant<NETCODE_EVENT_REQUEST_FAILED>);
        ReflectConstant(context, "NetcodeSessionEventType_StreamOffered", &GetConstant<NETCODE_EVENT_STREAM_OFFERED>);
        ReflectConstant(context, "NetcodeSessionEventType_StreamAccepted", &GetConstant<NETCODE_EVENT_STREAM_ACCEPTED>);
        ReflectConstant(context, "NetcodeSessionEventType_StreamData", &GetConstant<NETCODE_EVENT_STREAM_DATA>);
        ReflectConstant(context, "NetcodeSessionEventType_StreamEnded", &GetConstant<NETCODE_EVENT_STREAM_ENDED>);
        ReflectConstant(context, "NetcodeSessionEventType_JoinRequested", &GetConstant<NETCODE_EVENT_JOIN_REQUESTED>);
        ReflectConstant(context, "NetcodeSessionEventType_ShutDown", &GetConstant<NETCODE_EVENT_SHUT_DOWN>);
        ReflectConstant(context, "NetcodeSessionEventType_RecordLeftScope", &GetConstant<NETCODE_EVENT_RECORD_LEFT_SCOPE>);
        ReflectConstant(context, "NetcodeSessionEventType_RecordReturned", &GetConstant<NETCODE_EVENT_RECORD_RETURNED>);
        ReflectConstant(context, "NetcodeSessionEventType_OwnerChanged", &GetConstant<NETCODE_EVENT_OWNER_CHANGED>);
        ReflectConstant(context, "NetcodeSessionEventType_FieldChanged", &GetConstant<NETCODE_EVENT_FIELD_CHANGED>);
        ReflectConstant(context, "NetcodeSessionEventType_RecordWritten", &GetConstant<NETCODE_EVENT_RECORD_WRITTEN>);
        ReflectConstant(context, "NetcodeSessionEventType_AuthorityRequested", &GetConstant<NETCODE_EVENT_AUTHORITY_REQUESTED>);
        ReflectConstant(context, "NetcodeSessionEventType_AuthorityDenied", &GetConstant<NETCODE_EVENT_AUTHORITY_DENIED>);
        ReflectConstant(context, "NetcodeSessionEventType_CreateAnswered", &GetConstant<NETCODE_EVENT_CREATE_ANSWERED>);
        ReflectConstant(context, "NetcodeSessionEventType_RecordReplaced", &GetConstant<NETCODE_EVENT_RECORD_REPLACED>);
        ReflectConstant(context, "NetcodeSessionEventType_Mispredicted", &GetConstant<NETCODE_EVENT_MISPREDICTED>);
        ReflectConstant(context, "NetcodeSessionEventType_Desync", &GetConstant<NETCODE_EVENT_DESYNC>);
        ReflectConstant(context, "NetcodeSessionEventType_LevelStarted", &GetConstant<NETCODE_EVENT_LEVEL_STARTED>);
        ReflectConstant(context, "NetcodeSessionEventType_ClientReady", &GetConstant<NETCODE_EVENT_CLIENT_READY>);
        ReflectConstant(context, "NetcodeSessionEventType_ViewComplete", &GetConstant<NETCODE_EVENT_VIEW_COMPLETE>);
        ReflectConstant(context, "NetcodeSessionEventType_GraceEnded", &GetConstant<NETCODE_EVENT_GRACE_ENDED>);
        ReflectConstant(context, "NetcodeSessionEventType_HostLost", &GetConstant<NETCODE_EVENT_HOST_LOST>);
        ReflectConstant(context, "NetcodeSessionEventType_HostReturned", &GetConstant<NETCODE_EVENT_HOST_RETURNED>);
        ReflectConstant(context, "NetcodeSessionEventType_HostChanged", &GetConstant<NETCODE_EVENT_HOST_CHANGED>);
        ReflectConstant(context, "NetcodeSessionEventType_PlaybackEnded", &GetConstant<NETCODE_EVENT_PLAYBACK_ENDED>);
        ReflectConstant(context, "NetcodeSessionEventType_SaveFinished", &GetConstant<NETCODE_EVENT_SAVE_FINISHED>);
        ReflectConstant(context, "NetcodeReason_None", &GetConstant<NETCODE_REASON_NONE>);
        ReflectConstant(context, "NetcodeReason_Left", &GetConstant<NETCODE_REASON_LEFT>);
        ReflectConstant(context, "NetcodeReason_Kicked", &GetConstant<NETCODE_REASON_KICKED>);
        ReflectConstant(context, "NetcodeReason_ServerClosed", &GetConstant<NETCODE_REASON_SERVER_CLOSED>);
        ReflectConstant(context, "NetcodeReason_TimedOut", &GetConstant<NETCODE_REASON_TIMED_OUT>);
        ReflectConstant(context, "NetcodeReason_NoAnswer", &GetConstant<NETCODE_REASON_NO_ANSWER>);
        ReflectConstant(context, "NetcodeReason_TokenExpired", &GetConstant<NETCODE_REASON_TOKEN_EXPIRED>);
        ReflectConstant(context, "NetcodeReason_ServerFull", &GetConstant<NETCODE_REASON_SERVER_FULL>);
        ReflectConstant(context, "NetcodeReason_SchemaMismatch", &GetConstant<NETCODE_REASON_SCHEMA_MISMATCH>);
        ReflectConstant(context, "NetcodeReason_LibraryMismatch", &GetConstant<NETCODE_REASON_LIBRARY_MISMATCH>);
        ReflectConstant(context, "NetcodeReason_JoinTimedOut", &GetConstant<NETCODE_REASON_JOIN_TIMED_OUT>);
        ReflectConstant(context, "NetcodeReason_ProtocolViolation", &GetConstant<NETCODE_REASON_PROTOCOL_VIOLATION>);
        ReflectConstant(context, "NetcodeReason_Rejected", &GetConstant<NETCODE_REASON_REJECTED>);
        ReflectConstant(context, "NetcodeReason_TooSlow", &GetConstant<NETCODE_REASON_TOO_SLOW>);
        ReflectConstant(context, "NetcodeReason_ClientTooOld", &GetConstant<NETCODE_REASON_CLIENT_TOO_OLD>);
        ReflectConstant(context, "NetcodeReason_ClientTooNew", &GetConstant<NETCODE_REASON_CLIENT_TOO_NEW>);
        ReflectConstant(context, "NetcodeReason_Replaced", &GetConstant<NETCODE_REASON_REPLACED>);
        ReflectConstant(context, "NetcodeReason_HostChanged", &GetConstant<NETCODE_REASON_HOST_CHANGED>);
        ReflectConstant(context, "NetcodeReason_HostLost", &GetConstant<NETCODE_REASON_HOST_LOST>);
        ReflectConstant(context, "NetcodeStreamResult_Complete", &GetConstant<NETCODE_STREAM_COMPLETE>);
        ReflectConstant(context, "NetcodeStreamResult_Refused", &GetConstant<NETCODE_STREAM_REFUSED>);
        ReflectConstant(context, "NetcodeStreamResult_Cancelled", &GetConstant<NETCODE_STREAM_CANCELLED>);
        ReflectConstant(context, "NetcodeStreamResult_Corrupt", &GetConstant<NETCODE_STREAM_CORRUPT>);
        ReflectConstant(context, "NetcodeStreamResult_Failed", &GetConstant<NETCODE_STREAM_FAILED>);
        ReflectConstant(context, "NetcodeStreamResult_Interrupted", &GetConstant<NETCODE_STREAM_INTERRUPTED>);
        ReflectConstant(context, "NetcodeIceEventType_Text", &GetConstant<NETCODE_ICE_EVENT_TEXT>);
        ReflectConstant(context, "NetcodeIceEventType_Direct", &GetConstant<NETCODE_ICE_EVENT_DIRECT>);
        ReflectConstant(context, "NetcodeIceEventType_Relayed", &GetConstant<NETCODE_ICE_EVENT_RELAYED>);
        ReflectConstant(context, "NetcodeIceEventType_Failed", &GetConstant<NETCODE_ICE_EVENT_FAILED>);
        ReflectConstant(context, "NetcodeIceEventType_SuccessorLinked", &GetConstant<NETCODE_ICE_EVENT_SUCCESSOR_LINKED>);
        ReflectConstant(context, "NetcodeIceEventType_SuccessorUnreachable", &GetConstant<NETCODE_ICE_EVENT_SUCCESSOR_UNREACHABLE>);
        ReflectConstant(context, "NetcodeIceFailure_None", &GetConstant<NETCODE_ICE_FAILURE_NONE>);
        ReflectConstant(context, "NetcodeIceFailure_NoAddress", &GetConstant<NETCODE_ICE_FAILURE_NO_ADDRESS>);
        ReflectConstant(context, "NetcodeIceFailure_NoAnswer", &GetConstant<NETCODE_ICE_FAILURE_NO_ANSWER>);
        ReflectConstant(context, "NetcodeIceFailure_NoRoute", &GetConstant<NETCODE_ICE_FAILURE_NO_ROUTE>);
        ReflectConstant(context, "NetcodeIceFailure_Lost", &GetConstant<NETCODE_ICE_FAILURE_LOST>);
        ReflectConstant(context, "NetcodePrediction_Off", &GetConstant<NETCODE_PREDICTION_OFF>);
        ReflectConstant(context, "NetcodePrediction_BySchema", &GetConstant<NETCODE_PREDICTION_BY_SCHEMA>);
        ReflectConstant(context, "NetcodePrediction_On", &GetConstant<NETCODE_PREDICTION_ON>);
        ReflectConstant(context, "NetcodeVisibility_Excluded", &GetConstant<NETCODE_VISIBILITY_EXCLUDED>);
        ReflectConstant(context, "NetcodeVisibility_ByInterest", &GetConstant<NETCODE_VISIBILITY_BY_INTEREST>);
        ReflectConstant(context, "NetcodeVisibility_Included", &GetConstant<NETCODE_VISIBILITY_INCLUDED>);
        ReflectConstant(context, "NetcodeSuccessorStatus_None", &GetConstant<NETCODE_SUCCESSOR_NONE>);
        ReflectConstant(context, "NetcodeSuccessorStatus_Copying", &GetConstant<NETCODE_SUCCESSOR_COPYING>);
        ReflectConstant(context, "NetcodeSuccessorStatus_Ready", &GetConstant<NETCODE_SUCCESSOR_READY>);
        ReflectConstant(context, "NetcodeReveal_Owned", &GetConstant<NETCODE_REVEAL_OWNED>);
        ReflectConstant(context, "NetcodeReveal_Scope", &GetConstant<NETCODE_REVEAL_SCOPE>);
        ReflectConstant(context, "NetcodeReveal_Private", &GetConstant<NETCODE_REVEAL_PRIVATE>);
        ReflectConstant(context, "NetcodeCongestion_Adaptive", &GetConstant<NETCODE_CONGESTION_ADAPTIVE>);
        ReflectConstant(context, "NetcodeCongestion_Fixed", &GetConstant<NETCODE_CONGESTION_FIXED>);
        ReflectConstant(context, "NetcodeExtensions_ForwardSecrecy", &GetConstant<NETCODE_EXTENSION_FORWARD_SECRECY>);
        ReflectConstant(context, "NetcodeExtensions_Migration", &GetConstant<NETCODE_EXTENSION_MIGRATION>);
        ReflectConstant(context, "NetcodeExtensions_PathMtu", &GetConstant<NETCODE_EXTENSION_PATH_MTU>);
        ReflectConstant(context, "NetcodeExtensions_Multipath", &GetConstant<NETCODE_EXTENSION_MULTIPATH>);
        ReflectConstant(context, "NetcodeMultipath_Off", &GetConstant<NETCODE_MULTIPATH_OFF>);
        ReflectConstant(context, "NetcodeMultipath_Failover", &GetConstant<NETCODE_MULTIPATH_FAILOVER>);
        ReflectConstant(context, "NetcodeMultipath_Duplicate", &GetConstant<NETCODE_MULTIPATH_DUPLICATE>);
    }
} // namespace LibNetcode
