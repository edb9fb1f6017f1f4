// Stands in for the part of Netcode for GameObjects that a transport sees.
using System;
using UnityEngine;

namespace Unity.Netcode
{
    public enum NetworkDelivery { Unreliable, UnreliableSequenced, Reliable, ReliableSequenced, ReliableFragmentedSequenced }

    public enum NetworkEvent { Data, Connect, Disconnect, TransportFailure, Nothing }

    public abstract class NetworkTransport : MonoBehaviour
    {
        public delegate void TransportEventDelegate(NetworkEvent eventType, ulong clientId, ArraySegment<byte> payload, float receiveTime);

        public enum DisconnectEvents
        {
            TransportShutdown, Disconnected, ProtocolTimeout, MaxConnectionAttempts, ClosedByRemote, ClosedRemoteConnection, AuthenticationFailure, ProtocolError,
        }

        public event TransportEventDelegate OnTransportEvent;

        public abstract ulong ServerClientId { get; }
        public virtual bool IsSupported => true;
        public DisconnectEvents DisconnectEvent { get; private set; }
        public string DisconnectEventMessage { get; private set; }

        public abstract void Initialize(NetworkManager networkManager = null);
        public abstract bool StartServer();
        public abstract bool StartClient();
        public abstract NetworkEvent PollEvent(out ulong clientId, out ArraySegment<byte> payload, out float receiveTime);
        public abstract void Send(ulong clientId, ArraySegment<byte> payload, NetworkDelivery networkDelivery);
        public abstract ulong GetCurrentRtt(ulong clientId);
        public abstract void DisconnectRemoteClient(ulong clientId);
        public abstract void DisconnectLocalClient();
        public abstract void Shutdown();

        protected void SetDisconnectEvent(DisconnectEvents disconnectEvent, string message = null) =>
            (DisconnectEvent, DisconnectEventMessage) = (disconnectEvent, message ?? "");

        protected void InvokeOnTransportEvent(NetworkEvent eventType, ulong clientId, ArraySegment<byte> payload, float receiveTime) =>
            OnTransportEvent?.Invoke(eventType, clientId, payload, receiveTime);
    }
}
