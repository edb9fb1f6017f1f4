using System;

namespace LibNetcode
{
    /// <summary>
    /// Encodes one of a schema's structs with no session, for a game that carries the bytes itself. Both ends need the
    /// same schema and the same version of the library. Any thread may use it, until the schema is disposed of.
    /// </summary>
    public sealed unsafe class Codec<T>
        where T : unmanaged
    {
        private readonly Schema schema;
        private readonly int structIndex;
        private readonly int bytes;

        /// <summary>Takes the name of a record type, a message, a response such as "AskResponse", or "Input".</summary>
        public Codec(Schema schema, string name)
        {
            this.schema = schema;
            structIndex = Interop.Count(schema.StructIndex(name));
            bytes = (int)schema.Structs()[structIndex].Bytes;
            MaxBytes = schema.MaxEncodedBytes(structIndex);
            if (Math.Max(bytes, 1) != Math.Max(Sent<T>.FieldBytes, 1)) // an empty struct of C# has one byte
                throw new ArgumentException($"{name} has {bytes} bytes, and {typeof(T).Name} has {Sent<T>.FieldBytes}");
        }

        /// <summary>The size of the largest encoding.</summary>
        public int MaxBytes { get; }

        /// <summary>Encodes a whole value, and returns how many bytes it wrote.</summary>
        public int Encode(T value, Span<byte> output) => schema.Encode(structIndex, Fields(&value), output);

        /// <summary>Encodes a value as a delta from one that the receiver has, if that is shorter.</summary>
        public int Encode(T value, Span<byte> output, T baseline) => schema.Encode(structIndex, Fields(&value), output, Fields(&baseline));

        /// <summary>Decodes a whole value from the start of some data, and returns how many bytes it took.</summary>
        public int Decode(ref T value, ReadOnlySpan<byte> data)
        {
            fixed (T* target = &value) return schema.Decode(structIndex, Fields(target), data);
        }

        /// <summary>Decodes a value that was encoded with a baseline.</summary>
        public int Decode(ref T value, ReadOnlySpan<byte> data, T baseline)
        {
            fixed (T* target = &value) return schema.Decode(structIndex, Fields(target), data, Fields(&baseline));
        }

        private Span<byte> Fields(T* value) => new Span<byte>(Sent<T>.Fields(value), bytes);
    }
}
