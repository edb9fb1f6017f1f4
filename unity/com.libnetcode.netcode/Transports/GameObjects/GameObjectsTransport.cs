using System;
using Unity.Netcode;
using UnityEngine;

namespace LibNetcode.Unity
{
    /// <summary>A transport for Netcode for GameObjects. Give it to the NetworkManager in place of Unity Transport.</summary>
    [AddComponentMenu("libnetcode/Netcode for GameObjects Transport"), DisallowMultipleComponent]
    public sealed class GameObjectsTransport : NetworkTransport
    {
        public ConnectionSettings Settings = new ConnectionSettings { SendBytesPerSecond = Carrier.BytesPerSecond };

        readonly Carrier carrier = new Carrier();

        // The manager polls until there is nothing, once a frame.
        bool polling;

        /// <summary>The running session, for invitations, keys and statistics, or null.</summary>
        public Session Session => carrier.Session;

        /// <summary>Why the last connection ended, or could not be made.</summary>
        public Reason LastReason { get; private set; }

        public override ulong ServerClientId => Carrier.Server;

        public override bool IsSupported => Application.platform != RuntimePlatform.WebGLPlayer;

        /// <summary>Returns a client's id and user data from its token, given its transport id, or null.</summary>
        public ClientInfo? GetClient(ulong transportId) => carrier.GetClient((int)transportId);

        public override void Initialize(NetworkManager networkManager = null)
        {
            LastReason = Reason.None;

            // The manager merges a frame's reliable messages into one, up to this size.
            if (networkManager) networkManager.MaximumFragmentedMessageSize = Math.Min(networkManager.MaximumFragmentedMessageSize, Carrier.MaxReliableBytes);
        }

        // A host's own player never reaches a transport.
        public override bool StartServer() => Open(SessionMode.DedicatedServer);

        public override bool StartClient() => Open(SessionMode.Client);

        public override NetworkEvent PollEvent(out ulong clientId, out ArraySegment<byte> payload, out float receiveTime)
        {
            if (!polling) carrier.Receive();
            Arrival arrival;
            while ((polling = carrier.Poll(out arrival)) && arrival.Kind == Arrival.Kinds.Disconnected) ReportDisconnect(arrival);
            (clientId, payload, receiveTime) = ((ulong)arrival.Connection, arrival.Data, Time.realtimeSinceStartup);
            if (!polling) return NetworkEvent.Nothing;
            return arrival.Kind == Arrival.Kinds.Data ? NetworkEvent.Data : NetworkEvent.Connect;
        }

        // Every reliable kind shares one order, as with Unity Transport. The framework's own messages count on that.
        public override void Send(ulong clientId, ArraySegment<byte> payload, NetworkDelivery networkDelivery) =>
            carrier.Send((int)clientId, payload, networkDelivery switch
            {
                NetworkDelivery.Unreliable => Delivery.Unreliable,
                NetworkDelivery.UnreliableSequenced => Delivery.UnreliableSequenced,
                _ => Delivery.Reliable,
            });

        public override ulong GetCurrentRtt(ulong clientId) => (ulong)Math.Round(1000 * (carrier.GetStats((int)clientId)?.Rtt ?? 0));

        // The manager has forgotten the client by the time that this returns, and must get no more events for it.
        public override void DisconnectRemoteClient(ulong clientId) => carrier.Drop((int)clientId);

        // Here it does expect an event, and has stopped polling.
        public override void DisconnectLocalClient()
        {
            if (!carrier.Drop(Carrier.Server)) return;
            LastReason = Reason.Left;
            InvokeOnTransportEvent(NetworkEvent.Disconnect, ServerClientId, default, Time.realtimeSinceStartup);
        }

        public override void Shutdown()
        {
            FrameEnd.Reached -= carrier.Flush;
            carrier.Stop();
            polling = false;
        }

        // From version 2, the manager polls no more in a frame once a poll has returned a disconnect. Raising it holds nobody up.
        void ReportDisconnect(Arrival ending)
        {
            LastReason = ending.Reason;
#if LIBNETCODE_DISCONNECT_EVENTS
            SetDisconnectEvent(EventOf(ending.Reason), ending.Text);
#endif
            InvokeOnTransportEvent(NetworkEvent.Disconnect, (ulong)ending.Connection, default, Time.realtimeSinceStartup);
        }

#if LIBNETCODE_DISCONNECT_EVENTS
        static DisconnectEvents EventOf(Reason reason) => reason switch
        {
            Reason.None => DisconnectEvents.Disconnected,
            Reason.Left or Reason.Kicked or Reason.ServerClosed or Reason.Replaced or Reason.ServerFull or Reason.Rejected => DisconnectEvents.ClosedByRemote,
            Reason.TimedOut or Reason.TooSlow => DisconnectEvents.ProtocolTimeout,
            Reason.NoAnswer or Reason.JoinTimedOut => DisconnectEvents.MaxConnectionAttempts,
            Reason.TokenExpired => DisconnectEvents.AuthenticationFailure,
            _ => DisconnectEvents.ProtocolError,
        };
#endif

        bool Open(SessionMode mode)
        {
            Shutdown();
            try
            {
                carrier.Start(Settings, mode);
            }
            catch (Exception failure)
            {
                Debug.LogException(failure, this);
                return false;
            }

            // The manager hands over its messages after every LateUpdate.
            FrameEnd.Reached += carrier.Flush;
            return true;
        }

        void OnDestroy() => Shutdown();
    }
}
