using System;
using System.Collections.Generic;
using System.Linq;

namespace LibNetcode.Unity
{
    /// <summary>The placed objects of one level of a session, with their keys and first rows.</summary>
    sealed class Placement
    {
        readonly Dictionary<ulong, PlacedRecord> objects = new Dictionary<ulong, PlacedRecord>();
        readonly Dictionary<string, Set> sets = new Dictionary<string, Set>();

        /// <summary>Reads the objects, and throws for a mistake in any of them before the session has been given one.</summary>
        public Placement(NetcodeSession netcode, IEnumerable<PlacedRecord> placed)
        {
            Session = netcode.Session;
            var all = placed.ToArray();
            var byId = all.ToLookup(next => next.StoredId);
            foreach (var next in all)
            {
                var view = next.GetComponent<RecordView>();
                if (view.IsBound && view.Netcode != netcode) throw new InvalidOperationException($"{next.name} is placed in another session.");
                var key = next.Prepare(!string.IsNullOrEmpty(next.StoredId) && byId[next.StoredId].Count() == 1);
                if (!objects.TryAdd(key, next))
                    throw new InvalidOperationException($"{objects[key].name} and {next.name} have the same key. Give one another name, position or Key.");
            }

            foreach (var group in objects.GroupBy(entry => entry.Value.RecordType ?? ""))
                sets[group.Key] = ReadSet(netcode.Schema, group.Key, group.Select(entry => entry.Key).ToArray());
        }

        public Session Session { get; }

        public IEnumerable<string> Types => sets.Keys;

        public bool HasBodies(string recordType) => sets.TryGetValue(recordType, out var set) && set.HasBodies;

        public void Submit()
        {
            foreach (var set in sets.Values) Session.Place(set.RecordType, set.Keys, set.Rows);
        }

        /// <summary>Returns the object for a record that is held in a slot, or null if its key is not one of these.</summary>
        public RecordView Find(ViewTable table, int slot, ulong id)
        {
            if (table.Records.Ids.At(slot) != id || !objects.TryGetValue(table.Records.Keys.At(slot), out var placed)) return null;
            return placed && placed.RecordType == table.Name ? placed.GetComponent<RecordView>() : null;
        }

        Set ReadSet(Schema schema, string typeName, ulong[] keys)
        {
            var recordType = schema.RecordType(typeName);
            if (recordType < 0) throw new InvalidOperationException($"The schema has no record type \"{typeName}\", which {objects[keys[0]].name} is placed as.");

            var (fields, stride) = (new RecordFields(schema, typeName), Session.Table(recordType).Stride);
            var set = new Set { RecordType = recordType, Keys = keys, Rows = new byte[keys.Length * stride] };
            var defaults = new byte[stride];
            schema.Defaults(recordType, defaults);
            for (var i = 0; i < keys.Length; i++)
            {
                defaults.CopyTo(set.Rows, i * stride);
                objects[keys[i]].Fill(fields, new PlacedRow(Session, recordType, set.Rows.AsSpan(i * stride, stride)));
                set.HasBodies |= objects[keys[i]].TryGetComponent(out RecordBody _);
            }

            return set;
        }

        /// <summary>The records of one type.</summary>
        sealed class Set
        {
            public int RecordType;
            public ulong[] Keys;
            public byte[] Rows;
            public bool HasBodies;
        }
    }
}
