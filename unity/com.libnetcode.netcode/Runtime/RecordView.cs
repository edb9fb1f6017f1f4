using System;
using System.Runtime.InteropServices;
using UnityEngine;

namespace LibNetcode.Unity
{
    /// <summary>Ties an instance of a prefab, or a <see cref="PlacedRecord"/>, to its record. Scripts beside it can use it from their Start.</summary>
    [AddComponentMenu("libnetcode/Record View"), DisallowMultipleComponent]
    public sealed class RecordView : MonoBehaviour
    {
        ViewTable table;
        int slot;
        TransformSync sync;
        RecordTransform placer;
        RecordBody body;

        // The row from the record's RecordDestroyed or RecordLeftScope event, which is drawn while the instance is despawned.
        [NonSerialized] byte[] lastRow;
        bool drawsLastRow;

        /// <summary>The session's events for this record, such as a field's change or a message that is addressed to it.</summary>
        public event Action<SessionEvent> Received;

        /// <summary>The server's state has changed this predicted record's row, just before the running tick.</summary>
        public event Action Corrected;

        /// <summary>The record's id. A predicted record's changes once the server has confirmed it.</summary>
        public ulong Id { get; internal set; }

        /// <summary>The component that runs its session.</summary>
        public NetcodeSession Netcode => Table.Netcode;

        /// <summary>Whether this peer still holds the record. One that has been destroyed is drawn for a moment longer.</summary>
        public bool IsHeld => table != null && !table.Session.IsClosed && table.Records.Ids.At(slot) == Id;

        /// <summary>A player's slot, or <see cref="Session.Server"/>.</summary>
        public int Owner => IsHeld ? table.Records.Owners.At(slot) : Table.Records.DrawnOwners.At(slot);

        /// <summary>Whether this peer's player owns it.</summary>
        public bool IsMine => Owner != Session.Server && Owner == table.Session.ClientIndex;

        /// <summary>Whether this peer steps the record in the running tick: a server does, and so does a client that predicts it.</summary>
        public bool IsSimulated => IsHeld && table.Records.Simulated.At(slot);

        /// <summary>
        /// Whether the record has only come or gone with its player, at a change of host or in a seek. Leave out the effects of a spawn
        /// or a death if so. Only a server and playback can tell.
        /// </summary>
        public bool IsRejoining { get; private set; }

        /// <summary>Whether the object is the scene's own, which the spawner hides and never destroys.</summary>
        internal bool IsPlaced => TryGetComponent(out PlacedRecord placed) && placed.HasBeenPlaced;

        internal bool IsBound => table != null;

        internal int Slot { get => slot; set => slot = value; }

        internal RecordBody Body => body;

        internal ViewTable Table => table ?? throw new InvalidOperationException($"{name} has no record until a spawner gives it one.");

        internal Span<byte> Bytes => table.Records.Bytes.Slice(slot * table.Records.Stride, table.Records.Stride);

        internal ReadOnlySpan<byte> DrawnBytes => drawsLastRow ? lastRow : table.Records.DrawnBytes.Slice(slot * table.Records.Stride, table.Records.Stride);

        /// <summary>Returns the record's newest state, to read or write. It throws unless the record is held.</summary>
        public ref T Row<T>()
            where T : unmanaged, IRecord
        {
            Require<T>();
            if (!IsHeld) throw new InvalidOperationException($"The record of {name} is no longer held.");
            return ref MemoryMarshal.Cast<byte, T>(Bytes)[0];
        }

        /// <summary>Returns its state as it is to be drawn in this frame. While the instance is despawned, that is the record's last row.</summary>
        public T Drawn<T>()
            where T : unmanaged, IRecord
        {
            Require<T>();
            return MemoryMarshal.Read<T>(DrawnBytes);
        }

        internal void Bind(ViewTable table, int slot, ulong id, bool isRejoining)
        {
            (this.table, this.slot, Id) = (table, slot, id);
            (IsRejoining, lastRow, drawsLastRow) = (isRejoining, null, false);
            if (TryGetComponent(out sync)) sync.Bind(this);
            if (TryGetComponent(out placer)) placer.Bind(this);
            if (TryGetComponent(out body)) body.Bind(this);
            if (sync && placer) table.Fields.LogOnce($"The prefab of {table.Name} has a Transform Sync and a Record Transform. Remove one.", this);
        }

        internal void Unbind() => table = null;

        internal void ReportCorrection() => Handlers.Raise(Corrected, this);

        internal void Deliver(in SessionEvent next)
        {
            if (next.Type is SessionEventType.RecordDestroyed or SessionEventType.RecordLeftScope) (lastRow, IsRejoining) = (next.Data.ToArray(), next.Rejoin);
            Handlers.Raise(Received, next, this);
        }

        // A record leaves the drawn ids just as its last state would be drawn, and its table slot may be reused at once.
        internal void DrawLastRow()
        {
            drawsLastRow = lastRow != null && !IsHeld;
            if (drawsLastRow && sync && sync.enabled) sync.Draw();
        }

        internal void Capture()
        {
            if (sync && sync.enabled) sync.Capture();
        }

        internal void Draw()
        {
            if (sync && sync.enabled) sync.Draw();
            if (placer && placer.enabled) placer.Draw();
        }

        void Require<T>()
            where T : unmanaged, IRecord
        {
            _ = Table.Session.Table<T>(); // which checks the struct against the schema
            if (default(T).RecordType != table.RecordType)
                throw new InvalidOperationException($"{name} shows a {table.Name}, which is not a {typeof(T)}.");
        }
    }
}
