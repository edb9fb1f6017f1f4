using System;
using System.Linq;
using UnityEngine;

namespace LibNetcode.Unity
{
    /// <summary>
    /// Marks an object in a scene as a record that comes with the level, such as a tree. <see cref="NetcodeSpawner.Place(UnityEngine.SceneManagement.Scene[])"/>
    /// makes the record, and only its changes are sent or saved. The object is active only while its record is drawn.
    /// </summary>
    [AddComponentMenu("libnetcode/Placed Record"), DisallowMultipleComponent, RequireComponent(typeof(RecordView))]
    public sealed class PlacedRecord : MonoBehaviour
    {
        [Tooltip("As the schema names it.")]
        public string RecordType;

        [Tooltip("Names the record on every peer and in saves. 0 makes a key from an id that is saved with the scene, which lasts when the object is moved or renamed.")]
        public ulong Key;

        /// <summary>The editor sets this when it saves the scene.</summary>
        [HideInInspector]
        public string StoredId;

        const ulong EmptyHash = 0xcbf29ce484222325;

        ulong keyOfPlace;
        Pose start;

        internal bool HasBeenPlaced { get; private set; }

        /// <summary>Hides the object until its record is drawn, and returns its key. It remembers where the scene had it, for each later level.</summary>
        /// <param name="hasOwnId">False for an object that a script has made, which has no id or that of its prefab.</param>
        internal ulong Prepare(bool hasOwnId)
        {
            if (!HasBeenPlaced) (keyOfPlace, start) = (HashOfPlace(), new Pose(transform.position, transform.rotation));
            HasBeenPlaced = true;
            HideUnlessBound();
            if (Key != 0) return Key;
            return hasOwnId ? Math.Max(Hash(EmptyHash, StoredId), 1) : keyOfPlace;
        }

        /// <summary>Writes the object's pose, and whatever its scripts add, to a row that has the schema's defaults.</summary>
        internal void Fill(RecordFields fields, PlacedRow row)
        {
            if (TryGetComponent(out TransformSync sync)) sync.Fill(fields, row.Bytes, start);
            if (TryGetComponent(out RecordTransform placer)) placer.Fill(fields, row.Bytes, start);
            foreach (var script in GetComponents<IPlacedFields>()) script.Fill(row);
        }

        // It takes local positions, whose bits are the scene file's on every platform.
        ulong HashOfPlace()
        {
            var hash = EmptyHash;
            for (var level = transform; level; level = level.parent)
            {
                hash = Hash(hash, level.name);
                for (var axis = 0; axis < 3; axis++) hash = Hash(hash, (uint)BitConverter.SingleToInt32Bits(level.localPosition[axis]));
            }

            return Math.Max(hash, 1);
        }

        static ulong Hash(ulong hash, string text) => text.Aggregate(hash, (sum, letter) => Hash(sum, letter));

        // This is FNV-1a.
        static ulong Hash(ulong hash, uint word)
        {
            for (var shift = 0; shift < 32; shift += 8) hash = unchecked((hash ^ (byte)(word >> shift)) * 0x100000001b3);
            return hash;
        }

        void HideUnlessBound()
        {
            if (!GetComponent<RecordView>().IsBound) gameObject.SetActive(false);
        }

        // The scripts beside it then do not start until there is a record, and a body does not fall meanwhile.
        void Awake() => HideUnlessBound();
    }
}
