// Each release of Mirror defines only its last year's version symbols, so a new one may have none that this file knows.
// An old one is told by the old symbols.
#if (MIRROR_57_0_OR_NEWER || MIRROR_81_OR_NEWER) && !MIRROR_93_OR_NEWER && !MIRROR_96_OR_NEWER
#warning The Mirror transport of libnetcode needs Mirror 93 or later. If you have that, add MIRROR_93_OR_NEWER to the scripting define symbols.
#else
using System;
using System.Net;
using Mirror;
using UnityEngine;

namespace LibNetcode.Unity
{
    /// <summary>A transport for Mirror. Give it to the NetworkManager in place of KCP.</summary>
    [AddComponentMenu("libnetcode/Mirror Transport"), DisallowMultipleComponent]
    public sealed class MirrorTransport : Transport, PortTransport
    {
        const string Scheme = "netcode";

        [Tooltip("A client with no token joins the NetworkManager's address, and not the one here.")]
        public ConnectionSettings Settings = new ConnectionSettings { SendBytesPerSecond = Carrier.BytesPerSecond };

        readonly Carrier server = new Carrier(), client = new Carrier();

        // Mirror waits for exactly one OnClientDisconnected after each ClientConnect.
        bool owesDisconnect;

        /// <summary>The server's session or else the client's, for invitations, keys and statistics, or null.</summary>
        public Session Session => server.Session ?? client.Session;

        public ushort Port
        {
            get => server.Session?.Port ?? Settings.Port;
            set => Settings.Port = value;
        }

        public override bool IsEncrypted => true;

        public override string EncryptionCipher => "ChaCha20-Poly1305";

        /// <summary>Returns a client's id and user data from its token, or null.</summary>
        public ClientInfo? GetClient(int connectionId) => server.GetClient(connectionId);

        public override bool Available() => Application.platform != RuntimePlatform.WebGLPlayer;

        public override int GetMaxPacketSize(int channelId = Channels.Reliable) =>
            channelId == Channels.Unreliable ? Carrier.MaxUnreliableBytes : Carrier.MaxReliableBytes;

        public override int GetBatchThreshold(int channelId = Channels.Reliable) => Carrier.WholeBytes;

        public override void ClientConnect(string address) => Connect(address, Settings.Port);

        public override void ClientConnect(Uri uri)
        {
            if (uri.Scheme != Scheme) throw new ArgumentException($"{uri} does not begin with {Scheme}://", nameof(uri));
            Connect(uri.DnsSafeHost, uri.IsDefaultPort ? Settings.Port : (ushort)uri.Port);
        }

        public override bool ClientConnected() => client.IsConnected(Carrier.Server);

        public override void ClientSend(ArraySegment<byte> segment, int channelId = Channels.Reliable)
        {
            if (client.Send(Carrier.Server, segment, DeliveryOf(channelId))) OnClientDataSent?.Invoke(segment, channelId);
        }

        public override void ClientDisconnect()
        {
            client.Stop();
            if (!owesDisconnect) return;
            owesDisconnect = false;
            OnClientDisconnected?.Invoke();
        }

        // Mirror disables a transport to hold back its messages.
        public override void ClientEarlyUpdate()
        {
            client.Receive();
            while (enabled && client.Poll(out var arrival))
            {
                switch (arrival.Kind)
                {
                    case Arrival.Kinds.Connected:
                        OnClientConnected?.Invoke();
                        break;
                    case Arrival.Kinds.Data:
                        OnClientDataReceived?.Invoke(arrival.Data, ChannelOf(arrival.Delivery));
                        break;
                    default:
                        if (IsFailedLookUp(arrival)) OnClientError?.Invoke(TransportError.DnsResolve, arrival.Text);
                        else if (ErrorOf(arrival.Reason) is { } error) OnClientError?.Invoke(error, arrival.Text);
                        ClientDisconnect();
                        break;
                }
            }
        }

        public override void ClientLateUpdate() => client.Flush();

        // A host's own player never reaches a transport.
        public override void ServerStart() => server.Start(Settings, SessionMode.DedicatedServer);

        public override bool ServerActive() => server.Session != null;

        public override Uri ServerUri() => new UriBuilder(Scheme, string.IsNullOrEmpty(Settings.Address) ? Dns.GetHostName() : Settings.Address, Port).Uri;

        public override string ServerGetClientAddress(int connectionId)
        {
            if (GetClient(connectionId) is not { } info) return "";
            if (info.Address.Type == AddressType.None) return info.HostHandle.ToString();
            var host = info.Address;
            host.Port = 0;
            return host.ToString();
        }

        public override void ServerSend(int connectionId, ArraySegment<byte> segment, int channelId = Channels.Reliable)
        {
            if (server.Send(connectionId, segment, DeliveryOf(channelId))) OnServerDataSent?.Invoke(connectionId, segment, channelId);
        }

        public override void ServerDisconnect(int connectionId) => server.End(connectionId);

        public override void ServerStop() => server.Stop();

        public override void ServerEarlyUpdate()
        {
            server.Receive();
            while (enabled && server.Poll(out var arrival))
            {
                switch (arrival.Kind)
                {
                    case Arrival.Kinds.Connected:
                        OnServerConnectedWithAddress?.Invoke(arrival.Connection, ServerGetClientAddress(arrival.Connection));
                        break;
                    case Arrival.Kinds.Data:
                        OnServerDataReceived?.Invoke(arrival.Connection, arrival.Data, ChannelOf(arrival.Delivery));
                        break;
                    default:
                        if (ErrorOf(arrival.Reason) is { } error) OnServerError?.Invoke(arrival.Connection, error, arrival.Text);
                        OnServerDisconnected?.Invoke(arrival.Connection);
                        break;
                }
            }
        }

        public override void ServerLateUpdate() => server.Flush();

        public override void Shutdown()
        {
            client.Stop();
            server.Stop();
        }

        public override string ToString() => $"libnetcode [{Port}]";

        static Delivery DeliveryOf(int channelId) => channelId == Channels.Unreliable ? Delivery.Unreliable : Delivery.Reliable;

        static int ChannelOf(Delivery delivery) => delivery == Delivery.Reliable ? Channels.Reliable : Channels.Unreliable;

        static bool IsFailedLookUp(Arrival ending) =>
            ending.Reason == Reason.NoAnswer && ending.Text != null && ending.Text.StartsWith("cannot look up ", StringComparison.Ordinal);

        static TransportError? ErrorOf(Reason reason) => reason switch
        {
            Reason.None or Reason.Left or Reason.Kicked or Reason.ServerClosed or Reason.Replaced => null,
            Reason.TimedOut or Reason.NoAnswer or Reason.JoinTimedOut => TransportError.Timeout,
            Reason.TooSlow => TransportError.Congestion,
            Reason.ProtocolViolation => TransportError.InvalidReceive,
            _ => TransportError.Refused,
        };

        void Connect(string address, ushort port)
        {
            owesDisconnect = true;
            try
            {
                client.Start(Settings.For(address, port), SessionMode.Client);
            }
            catch (Exception failure)
            {
                // Mirror finishes setting up its connection after this returns, so the disconnect is reported in the next frame.
                OnClientError?.Invoke(TransportError.Unexpected, failure.Message);
                client.ReportEnding(Carrier.Server, Reason.None, null);
            }
        }

        void OnDestroy() => Shutdown();
    }
}
#endif
