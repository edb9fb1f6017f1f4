using System;
using UnityEngine;

namespace LibNetcode.Unity
{
    /// <summary>When a client may join by address alone. Anyone can then join as anyone, and read the traffic.</summary>
    public enum InsecureJoins
    {
        /// <summary>In the editor and in development builds.</summary>
        InDevelopment,

        /// <summary>Every client needs a token.</summary>
        Never,

        /// <summary>In release builds too, which then skip the production check.</summary>
        Always,
    }

    /// <summary>How a session or a transport connects. It is read at each start.</summary>
    [Serializable]
    public sealed class ConnectionSettings
    {
        [Tooltip("On a server, the address by which tokens name it; it listens on every interface, unless joins are insecure and this is 127.0.0.1. Leave it empty to use only a host transport.\nOn a client with no token, the server to join.")]
        public string Address = "127.0.0.1";

        [Tooltip("The server's UDP port. 0 picks a free one.")]
        public ushort Port = 40000;

        [Tooltip("Names the game. Tokens for any other are refused.")]
        public ulong ProtocolId;

        [Min(1)]
        public int MaxClients = 64;

        [Tooltip("When a client may join with no token. Anyone can then join as anyone, and read the traffic.")]
        public InsecureJoins InsecureJoins;

        [Tooltip("The maximum rate of sending to each peer, counting every header."), Min(4000)]
        public int SendBytesPerSecond = 256000;

        [Tooltip("The seconds of silence that end a connection. A backend's token has its own."), Min(1)]
        public float Timeout = 10;

        [Tooltip("The seconds for which connections are kept alive while the main thread is blocked, as in a scene load."), Min(0)]
        public float MaxStall = 120;

        [Tooltip("On a host that has a successor: the seconds for which it may be silent before its clients look for a new host."), Min(0.5f)]
        public float HostTimeout = 2.5f;

        [Tooltip("On a host that has a successor: the seconds for which its clients then try each successor."), Min(0.5f)]
        public float SuccessorTimeout = 3;

        [Tooltip("The seconds of the past that a server keeps for clips, up to 60. A client needs it too if it may become the host."), Min(0)]
        public float ClipHistory;

        [Tooltip("How much of the library's log goes to the console, for the whole process. None leaves the log as it is.")]
        public LogLevel Log = LogLevel.Error;

        // Secrets are private, so that they are never saved in a scene or shipped in a build.
        Secret privateKey, observerKey, token;

        /// <summary>The key that a server shares with its backend. With none it makes its own, and admits those it invites.</summary>
        public byte[] PrivateKey { get => privateKey.Bytes; set => privateKey.Bytes = value; }

        /// <summary>The key under which a server admits the inspector. With none, it admits no observer.</summary>
        public byte[] ObserverKey { get => observerKey.Bytes; set => observerKey.Bytes = value; }

        /// <summary>A client's token, from a backend or from <see cref="Session.Invite"/>. Each connection needs a fresh one.</summary>
        public byte[] Token { get => token.Bytes; set => token.Bytes = value; }

        /// <summary>The id of a local player, by which a save knows it, or of a client with no token, for which 0 picks one at random.</summary>
        public ulong ClientId { get; set; }

        /// <summary>Carries a client's datagrams in place of UDP, and a server's as well as UDP.</summary>
        public IHostTransport HostTransport { get; set; }

        /// <summary>Changes the config after these settings are applied. Use it for anything that they leave out.</summary>
        public Func<SessionConfig, SessionConfig> Configure { get; set; }

        bool AllowsInsecureJoins => InsecureJoins == InsecureJoins.Always || (InsecureJoins == InsecureJoins.InDevelopment && Debug.isDebugBuild);

        /// <summary>Returns a copy with another address.</summary>
        internal ConnectionSettings For(string address, ushort port)
        {
            var copy = (ConnectionSettings)MemberwiseClone();
            (copy.Address, copy.Port) = (address, port);
            return copy;
        }

        internal Session Open(Schema schema, SessionMode mode, double time)
        {
            var listens = mode == SessionMode.DedicatedServer || mode == SessionMode.ListenServer;
            var usesTransport = HostTransport != null && (listens || mode == SessionMode.Client);
            var config = new SessionConfig
            {
                Mode = mode,
                ProtocolId = ProtocolId,
                MaxClients = MaxClients,
                LocalClientId = ClientId,
                SendBytesPerSecond = SendBytesPerSecond,
                Timeout = Timeout,
                HostTimeout = HostTimeout,
                SuccessorTimeout = SuccessorTimeout,
                ClipHistory = ClipHistory,
                AllowInsecureJoins = listens && AllowsInsecureJoins,
                Production = !Debug.isDebugBuild && !AllowsInsecureJoins,
                HostTransport = usesTransport,
                HostHandle = usesTransport ? HostTransport.Handle : 0, // a client needs its own once it is the host
            };
            if (listens) config.PrivateKey = PrivateKey ?? Library.NewKey();
            if (listens && ObserverKey != null) config.ObserverKey = ObserverKey;
            if (Configure != null) config = Configure(config);

            var session = new Session(schema, config, time, listens && !string.IsNullOrEmpty(Address) ? AddressWithPort() : null);
            try
            {
                if (mode == SessionMode.Client) Join(session);
                return session;
            }
            catch
            {
                session.Dispose();
                throw;
            }
        }

        void Join(Session session)
        {
            if (Token != null) session.Connect(Token);
            else if (AllowsInsecureJoins) session.ConnectInsecure(AddressWithPort(), ClientId != 0 ? ClientId : BitConverter.ToUInt64(Library.NewKey(), 0));
            else throw new InvalidOperationException("A client needs a token in its settings, since insecure joins are off in this build.");
        }

        // An IPv6 address needs brackets before its port.
        string AddressWithPort()
        {
            var host = Address.Trim();
            return host.Contains(":") && !host.StartsWith("[") ? $"[{host}]:{Port}" : $"{host}:{Port}";
        }
    }
}
