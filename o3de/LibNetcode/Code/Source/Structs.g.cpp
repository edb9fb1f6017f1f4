// Code generated from the headers by bindings/generate. DO NOT EDIT.

#include <LibNetcode/Structs.g.h>
#include "Convert.h"

namespace LibNetcode
{
    Config::Config()
    {
        netcode_session_config_t c;
        netcode_default_session_config(&c);
        m_address2 = ToText(c.address2);
        m_hostHandle = FromC(c.host_handle);
        m_hostTransport = c.host_transport != 0;
        m_congestion = c.congestion;
        m_sendBytesPerSecond = c.send_bytes_per_second;
        m_maxClients = c.max_clients;
        m_protocolId = FromC(c.protocol_id);
        m_maxConnectTokenLifetime = c.max_connect_token_lifetime;
        m_acceptOnly = c.accept_only;
        m_localClientId = FromC(c.local_client_id);
        m_admissionTimeout = c.admission_timeout;
        m_allowInsecureJoins = c.allow_insecure_joins != 0;
        m_timeout = c.timeout;
        m_stallTimeout = c.stall_timeout;
        m_inputDelay = c.input_delay;
        m_maxRollback = c.max_rollback;
        m_correctionTime = c.correction_time;
        m_maxExtrapolation = c.max_extrapolation;
        m_maxRewind = c.max_rewind;
        m_checkHashes = c.check_hashes != 0;
        m_waitForReady = c.wait_for_ready != 0;
        m_rejoinGrace = c.rejoin_grace;
        m_build = FromC(c.build);
        m_production = c.production != 0;
        m_threads = c.threads;
        m_disabledExtensions = c.disabled_extensions;
        m_multipath = c.multipath;
        m_ice = c.ice != 0;
        m_hostTimeout = c.host_timeout;
        m_successorTimeout = c.successor_timeout;
        m_clipHistory = c.clip_history;
    }

    bool ToC(const Config& value, netcode_session_config_t& c)
    {
        bool isGood = true;
        c = {};
        c.size = sizeof c;
        c.address2 = TextOrNull(value.m_address2);
        isGood = ToC(value.m_hostHandle, c.host_handle) && isGood;
        c.host_transport = value.m_hostTransport;
        c.congestion = value.m_congestion;
        c.send_bytes_per_second = value.m_sendBytesPerSecond;
        c.max_clients = value.m_maxClients;
        isGood = ToC(value.m_protocolId, c.protocol_id) && isGood;
        isGood = ToC(value.m_privateKey, c.private_key, sizeof c.private_key, "PrivateKey") && isGood;
        c.max_connect_token_lifetime = value.m_maxConnectTokenLifetime;
        c.accept_only = value.m_acceptOnly;
        isGood = ToC(value.m_localClientId, c.local_client_id) && isGood;
        c.admission_timeout = value.m_admissionTimeout;
        c.allow_insecure_joins = value.m_allowInsecureJoins;
        c.timeout = value.m_timeout;
        c.stall_timeout = value.m_stallTimeout;
        c.input_delay = value.m_inputDelay;
        c.max_rollback = value.m_maxRollback;
        c.correction_time = value.m_correctionTime;
        c.max_extrapolation = value.m_maxExtrapolation;
        c.max_rewind = value.m_maxRewind;
        c.check_hashes = value.m_checkHashes;
        c.wait_for_ready = value.m_waitForReady;
        c.rejoin_grace = value.m_rejoinGrace;
        isGood = ToC(value.m_build, c.build) && isGood;
        c.production = value.m_production;
        c.threads = value.m_threads;
        isGood = ToC(value.m_observerKey, c.observer_key, sizeof c.observer_key, "ObserverKey") && isGood;
        c.disabled_extensions = value.m_disabledExtensions;
        c.multipath = value.m_multipath;
        c.ice = value.m_ice;
        c.host_timeout = value.m_hostTimeout;
        c.successor_timeout = value.m_successorTimeout;
        c.clip_history = value.m_clipHistory;
        return isGood;
    }

    bool ToC(const SendOptions& value, netcode_send_options_t& c)
    {
        bool isGood = true;
        c = {};
        c.size = sizeof c;
        c.key = value.m_key;
        c.record_id = value.m_recordId;
        c.update = value.m_update;
        c.timeout = value.m_timeout;
        return isGood;
    }

    bool ToC(const Conditions& value, netcode_conditions_t& c)
    {
        bool isGood = true;
        c = {};
        c.size = sizeof c;
        c.bytes_per_second = value.m_bytesPerSecond;
        c.queue = value.m_queue;
        c.latency = value.m_latency;
        c.jitter = value.m_jitter;
        c.loss = value.m_loss;
        c.loss_burst = value.m_lossBurst;
        c.duplicate = value.m_duplicate;
        c.reorder = value.m_reorder;
        c.reorder_delay = value.m_reorderDelay;
        return isGood;
    }

    bool ToC(const IceConfig& value, netcode_ice_config_t& c)
    {
        bool isGood = true;
        c = {};
        c.size = sizeof c;
        c.timeout = value.m_timeout;
        c.servers = TextOrNull(value.m_servers);
        c.username = TextOrNull(value.m_username);
        c.password = TextOrNull(value.m_password);
        c.relay_only = value.m_relayOnly;
        c.loopback = value.m_loopback;
        return isGood;
    }

    Tick FromC(const netcode_tick_t& c)
    {
        Tick value;
        value.m_number = c.number;
        value.m_seconds = c.seconds;
        value.m_skipped = c.skipped;
        value.m_replay = c.replay != 0;
        value.m_corrected = c.corrected;
        value.m_rolledBackTo = c.rolled_back_to;
        return value;
    }

    ClientInfo FromC(const netcode_client_info_t& c)
    {
        ClientInfo value;
        value.m_clientId = FromC(c.client_id);
        value.m_userData = Bytes(c.user_data, sizeof c.user_data);
        value.m_hostHandle = FromC(c.host_handle);
        value.m_address = FromC(c.address);
        value.m_revision = c.revision;
        value.m_build = FromC(c.build);
        value.m_ready = c.ready != 0;
        return value;
    }

    Hit FromC(const netcode_hit_t& c)
    {
        Hit value;
        value.m_recordId = c.record_id;
        value.m_distance = c.distance;
        value.m_point = ToVector(c.point);
        return value;
    }

    PlaybackStatus FromC(const netcode_playback_status_t& c)
    {
        PlaybackStatus value;
        value.m_position = c.position;
        value.m_duration = c.duration;
        value.m_speed = c.speed;
        value.m_isCut = c.is_cut != 0;
        return value;
    }

    IceEvent FromC(const netcode_ice_event_t& c)
    {
        IceEvent value;
        value.m_type = c.type;
        value.m_failure = c.failure;
        value.m_link = FromC(c.link);
        value.m_text = ToText(c.text);
        value.m_clientId = FromC(c.client_id);
        return value;
    }

    ConnectionStats FromC(const netcode_connection_stats_t& c)
    {
        ConnectionStats value;
        value.m_rtt = c.rtt;
        value.m_jitter = c.jitter;
        value.m_loss = c.loss;
        value.m_packetsSent = c.packets_sent;
        value.m_packetsReceived = c.packets_received;
        value.m_packetsLost = c.packets_lost;
        value.m_bytesSent = c.bytes_sent;
        value.m_bytesReceived = c.bytes_received;
        value.m_bytesPerSecond = c.bytes_per_second;
        value.m_queuedBytes = c.queued_bytes;
        value.m_missedInputs = c.missed_inputs;
        value.m_migrations = c.migrations;
        value.m_extensions = c.extensions;
        value.m_maxPayload = c.max_payload;
        value.m_path = c.path;
        value.m_standbyBytesPerSecond = c.standby_bytes_per_second;
        value.m_standbyRtt = c.standby_rtt;
        value.m_standbyLoss = c.standby_loss;
        return value;
    }

    ChannelStats FromC(const netcode_channel_stats_t& c)
    {
        ChannelStats value;
        value.m_queuedBytes = c.queued_bytes;
        value.m_messagesSent = c.messages_sent;
        value.m_bytesSent = c.bytes_sent;
        value.m_messagesReceived = c.messages_received;
        value.m_bytesReceived = c.bytes_received;
        value.m_messagesDropped = c.messages_dropped;
        return value;
    }

    SessionStats FromC(const netcode_session_stats_t& c)
    {
        SessionStats value;
        value.m_clamped = c.clamped;
        value.m_notANumber = c.not_a_number;
        value.m_corrections = c.corrections;
        value.m_replayedTicks = c.replayed_ticks;
        value.m_hashChecks = c.hash_checks;
        value.m_desyncs = c.desyncs;
        return value;
    }

    Event FromC(const netcode_event_t& c)
    {
        Event value;
        value.m_type = c.type;
        value.m_clientIndex = c.client_index;
        value.m_clientId = FromC(c.client_id);
        value.m_recordId = c.record_id;
        value.m_reason = c.reason;
        value.m_code = c.code;
        value.m_undelivered = c.undelivered;
        value.m_channel = c.channel;
        value.m_key = c.key;
        value.m_update = c.update != 0;
        value.m_result = c.result;
        value.m_streamId = FromC(c.stream_id);
        value.m_offset = c.offset;
        value.m_size = c.size;
        value.m_requestId = FromC(c.request_id);
        value.m_field = c.field;
        value.m_late = c.late != 0;
        value.m_tick = c.tick;
        value.m_provisionalId = c.provisional_id;
        value.m_level = c.level;
        value.m_rejoin = c.rejoin != 0;
        return value;
    }
} // namespace LibNetcode
