using System;
using System.Collections.Generic;

namespace LibNetcode.Unity
{
    /// <summary>The channels of a <see cref="Carrier"/>, in its schema's order.</summary>
    enum Delivery { Reliable, Unreliable, UnreliableSequenced }

    /// <summary>What a <see cref="Carrier"/> reports. Each connection has one Connected, and one Disconnected unless it is dropped.</summary>
    struct Arrival
    {
        public enum Kinds { Connected, Data, Disconnected }

        public Kinds Kind;
        public int Connection;
        public Delivery Delivery;

        /// <summary>Is valid until the next poll.</summary>
        public ArraySegment<byte> Data;

        /// <summary>Why a connection ended. It is None if that was not the library's doing.</summary>
        public Reason Reason;
        public string Text;
    }

    /// <summary>
    /// Carries another framework's packets, as a client or a server. A server numbers its connections from 1 and never reuses a
    /// number, so that nothing meant for one player can reach the next in its slot.
    /// </summary>
    sealed class Carrier
    {
        /// <summary>A client's one connection.</summary>
        public const int Server = 0;

        public const int MaxReliableBytes = 1 << 20, MaxUnreliableBytes = 1 << 14;

        /// <summary>The largest message that is not sent in pieces.</summary>
        public const int WholeBytes = 1088;

        /// <summary>
        /// A transport's default budget. A session's suits records, whose updates can be thinned out, but these frameworks must have
        /// every message sent. Congestion control still keeps to what the path can carry.
        /// </summary>
        public const int BytesPerSecond = 4_000_000;

        // The reliable queue has to outlast a peer's scene load, because neither framework can be asked to wait.
        static readonly string SchemaText = $@"
name: carrier
tick_rate: 60
channels:
  reliable: {{mode: reliable_ordered, max_bytes: {MaxReliableBytes}, queue_bytes: {8 * MaxReliableBytes}}}
  unreliable: {{mode: unreliable, max_bytes: {MaxUnreliableBytes}}}
  sequenced: {{mode: unreliable_sequenced, max_bytes: {MaxUnreliableBytes}}}";

        readonly Dictionary<int, int> slots = new Dictionary<int, int>(), connections = new Dictionary<int, int>();
        readonly Queue<Arrival> endings = new Queue<Arrival>();
        byte[] buffer = new byte[MaxUnreliableBytes];
        int lastConnection;
        Link link;

        public Session Session => link is { IsOpen: true } ? link.Session : null;

        public bool IsConnected(int connection) => Session != null && slots.ContainsKey(connection);

        public void Start(ConnectionSettings settings, SessionMode mode)
        {
            Stop();
            link = new Link(new Schema(SchemaText), settings, mode);
        }

        public void Stop()
        {
            link?.Close();
            link = null;
            slots.Clear();
            connections.Clear();
            endings.Clear();
        }

        public void Receive()
        {
            if (Session != null) link.Receive();
        }

        public void Flush()
        {
            if (Session != null) link.Send();
        }

        public bool Poll(out Arrival arrival)
        {
            if (endings.TryDequeue(out arrival)) return true;
            while (Session != null && Session.Poll(out var next))
                if (Translate(next, ref arrival)) return true;
            return false;
        }

        /// <summary>Returns whether a message was queued. A reliable one that cannot be ends its connection, which would have a gap.</summary>
        public bool Send(int connection, ReadOnlySpan<byte> data, Delivery delivery)
        {
            if (!IsConnected(connection)) return false;
            var limit = delivery == Delivery.Reliable ? MaxReliableBytes : MaxUnreliableBytes;
            if (data.Length > limit)
            {
                var text = $"a message of {data.Length} bytes is over the limit of {limit}";
                UnityEngine.Debug.LogError($"libnetcode: {text}.");
                if (delivery == Delivery.Reliable) End(connection, Reason.ProtocolViolation, text);
                return false;
            }

            try
            {
                if (link.Session.SendBytes(slots[connection], (int)delivery, data)) return true;
                if (delivery == Delivery.Reliable) End(connection, Reason.TooSlow, "the queue of reliable messages is full");
            }
            catch (NetcodeException failure) when (HasGone(failure))
            {
                // An event reports the disconnect.
            }

            return false;
        }

        /// <summary>Ends a connection, and reports that at the next poll.</summary>
        public void End(int connection, Reason reason = Reason.None, string text = null)
        {
            if (Drop(connection, text)) ReportEnding(connection, reason, text);
        }

        public void ReportEnding(int connection, Reason reason, string text) =>
            endings.Enqueue(new Arrival { Kind = Arrival.Kinds.Disconnected, Connection = connection, Reason = reason, Text = text });

        /// <summary>Ends a connection, if there is one, and reports nothing more of it. What has been sent to it still arrives.</summary>
        public bool Drop(int connection, string text = null)
        {
            if (Session == null || !slots.Remove(connection, out var slot)) return false;
            connections.Remove(slot);
            try
            {
                if (link.IsClient) link.Close(0, text);
                else link.Session.Kick(slot, 0, text);
            }
            catch (NetcodeException failure) when (HasGone(failure))
            {
                // It left first.
            }

            return true;
        }

        public ClientInfo? GetClient(int connection) => IsConnected(connection) && !link.IsClient ? Session.GetClient(slots[connection]) : null;

        public ConnectionStats? GetStats(int connection) => IsConnected(connection) ? Session.GetConnectionStats(slots[connection]) : null;

        static bool HasGone(NetcodeException failure) => failure.Code is ErrorCode.NoClient or ErrorCode.NotConnected;

        bool Translate(in SessionEvent next, ref Arrival arrival)
        {
            var slot = link.IsClient ? Session.Server : next.ClientIndex;
            switch (next.Type)
            {
                case SessionEventType.Connected or SessionEventType.ClientJoined:
                    arrival.Kind = Arrival.Kinds.Connected;
                    arrival.Connection = connections[slot] = link.IsClient ? Server : ++lastConnection;
                    slots[arrival.Connection] = slot;
                    return true;

                case SessionEventType.Bytes when connections.TryGetValue(slot, out arrival.Connection):
                    if (buffer.Length < next.Data.Length) buffer = new byte[MaxReliableBytes];
                    next.Data.CopyTo(buffer);
                    (arrival.Kind, arrival.Delivery) = (Arrival.Kinds.Data, (Delivery)next.Channel);
                    arrival.Data = new ArraySegment<byte>(buffer, 0, next.Data.Length);
                    return true;

                // A client gets a disconnect even if it was never connected.
                case SessionEventType.Disconnected or SessionEventType.ClientLeft when connections.Remove(slot, out arrival.Connection) || link.IsClient:
                    slots.Remove(arrival.Connection);
                    (arrival.Kind, arrival.Reason, arrival.Text) = (Arrival.Kinds.Disconnected, next.Reason, next.Text);
                    return true;

                default:
                    return false;
            }
        }
    }
}
