// Stands in for how the manager of Netcode for GameObjects 2.7 and later drives a transport.
using System;
using System.Collections.Generic;
using StandIn;
using UnityEngine;

namespace Unity.Netcode
{
    public class NetworkManager : MonoBehaviour
    {
        const int BatchHeaderBytes = 16;

        readonly List<List<byte>> batches = new List<List<byte>>();
        NetworkTransport transport;
        NetworkTransport.TransportEventDelegate handle;

        public int MaximumFragmentedMessageSize { get; set; } = int.MaxValue;

        public string DisconnectReason { get; private set; } = "";

        // The rest is for the tests.
        public void Drive(NetworkTransport driven, NetworkTransport.TransportEventDelegate handler)
        {
            (transport, handle) = (driven, handler);
            transport.OnTransportEvent += Handle;
            transport.Initialize(this);
            Engine.EarlyUpdate += Poll;
        }

        /// <summary>Polls until there is nothing, or until a disconnect.</summary>
        public void Poll()
        {
            for (var kind = NetworkEvent.Data; kind is NetworkEvent.Data or NetworkEvent.Connect;)
            {
                kind = transport.PollEvent(out var id, out var payload, out var time);
                if (kind != NetworkEvent.Nothing) Handle(kind, id, payload, time);
            }
        }

        /// <summary>Sends a frame's reliable messages, merged into as few batches as the limit allows.</summary>
        public void SendTogether(ulong clientId, IEnumerable<byte[]> messages)
        {
            foreach (var message in messages)
            {
                if (batches.Count == 0 || batches[^1].Count + message.Length > MaximumFragmentedMessageSize) batches.Add(new List<byte>(new byte[BatchHeaderBytes]));
                batches[^1].AddRange(message);
            }
            foreach (var batch in batches) transport.Send(clientId, batch.ToArray(), NetworkDelivery.ReliableFragmentedSequenced);
            batches.Clear();
        }

        void Handle(NetworkEvent kind, ulong id, ArraySegment<byte> payload, float time)
        {
            // A transport that sets no event is taken to have been shut down on purpose.
            if (kind == NetworkEvent.Disconnect && transport.DisconnectEvent != NetworkTransport.DisconnectEvents.TransportShutdown)
                DisconnectReason = $"[{transport.DisconnectEvent}] {transport.DisconnectEventMessage}";
            handle(kind, id, payload, time);
        }
    }
}
