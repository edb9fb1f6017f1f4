using System;
using System.Collections.Generic;
using System.ComponentModel;
using System.Runtime.InteropServices;
using System.Text;

namespace LibNetcode
{
    // These are what the code from "netcode gen" is made of.

    /// <summary>A struct that only a session of its own schema accepts.</summary>
    public interface IGenerated
    {
        /// <summary>The <see cref="Schema.Hash"/> of the schema that it was made from.</summary>
        ulong SchemaHash { get; }
    }

    /// <summary>The struct of a record type's row.</summary>
    public interface IRecord : IGenerated
    {
        /// <summary>Its index in the schema.</summary>
        int RecordType { get; }
    }

    /// <summary>The struct of a record type that has exactly one record.</summary>
    public interface ISingleton : IRecord
    {
    }

    /// <summary>The struct of a player's input.</summary>
    public interface IInput : IGenerated
    {
    }

    /// <summary>The struct of a message, or of a response to one.</summary>
    public interface IMessage : IGenerated
    {
        /// <summary>The message's index in the schema.</summary>
        int MessageType { get; }

        /// <summary>The struct's size, which is 0 if it has no fields.</summary>
        int Bytes { get; }

        /// <summary>Whether it is the response.</summary>
        bool IsResponse { get; }
    }

    /// <summary>
    /// An input or a message that has a default other than zero. C# zeroes a new struct, so a marker byte follows the fields.
    /// While the marker is 0, the defaults have not been filled in.
    /// </summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public interface IStartsAtDefaults<T>
    {
        /// <summary>The size of the fields, which is the offset of that byte.</summary>
        int FieldBytes { get; }

        /// <summary>A value that has been given the defaults.</summary>
        T Started { get; }
    }

    /// <summary>Views and compares the elements of an array, a list or bytes.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public static class Elements
    {
        /// <summary>Returns those that begin at one, without the copy that C# would make of a read-only struct.</summary>
        public static ReadOnlySpan<T> From<T>(in T first, int count)
            where T : unmanaged => MemoryMarshal.CreateReadOnlySpan(ref Unlock(in first), count);

        /// <summary>
        /// Returns a read-only element as the reference from which a span is made. From C# 11, a struct may return a span of its own
        /// field only if it calls <see cref="MemoryMarshal"/> itself.
        /// </summary>
        public static unsafe ref T Unlock<T>(in T element)
            where T : unmanaged
        {
            // The reference follows the struct if the collector moves it afterwards.
            fixed (T* pinned = &element) return ref *pinned;
        }

        /// <summary>Returns a list's new count, or throws if the count does not fit the list.</summary>
        public static int CheckCount(int count, int capacity) =>
            count >= 0 && count <= capacity ? count : throw new ArgumentOutOfRangeException(nameof(count), $"the list has room for {capacity} items, and cannot have {count}");

        /// <summary>Returns whether two runs have equal elements.</summary>
        public static bool Equal<T>(ReadOnlySpan<T> left, ReadOnlySpan<T> right)
        {
            if (left.Length != right.Length) return false;
            for (int i = 0; i < left.Length; i++)
            {
                if (!EqualityComparer<T>.Default.Equals(left.At(i), right.At(i))) return false;
            }

            return true;
        }

        /// <summary>Returns a hash code that equal runs share.</summary>
        public static int Hash<T>(ReadOnlySpan<T> elements)
        {
            var hash = default(HashCode);
            for (int i = 0; i < elements.Length; i++) hash.Add(EqualityComparer<T>.Default.GetHashCode(elements.At(i)));
            return hash.ToHashCode();
        }
    }

    /// <summary>Reads and writes the bytes of a text field.</summary>
    public static class Utf8Text
    {
        /// <summary>Returns the text up to the first zero.</summary>
        public static string Read(ReadOnlySpan<byte> field) => Encoding.UTF8.GetString(Trim(field));

        /// <summary>Returns the bytes up to the first zero.</summary>
        public static ReadOnlySpan<byte> Trim(ReadOnlySpan<byte> field)
        {
            int end = field.IndexOf((byte)0);
            return end < 0 ? field : field.Slice(0, end);
        }

        /// <summary>Returns whether some bytes are the UTF-8 of a text.</summary>
        public static bool Equal(ReadOnlySpan<byte> bytes, ReadOnlySpan<char> text)
        {
            if (Encoding.UTF8.GetByteCount(text) != bytes.Length) return false;
            Span<byte> encoded = stackalloc byte[bytes.Length + 1];
            return bytes.SequenceEqual(encoded.Slice(0, Encoding.UTF8.GetBytes(text, encoded)));
        }

        /// <summary>Writes a text and a zero. It throws if they do not fit, or if the text has a zero of its own.</summary>
        public static void Write(Span<byte> field, ReadOnlySpan<char> text)
        {
            int bytes = Encoding.UTF8.GetByteCount(text);
            if (bytes >= field.Length) throw new ArgumentException($"the field has room for {field.Length - 1} bytes of text, and not {bytes}");
            Interop.RequireNoZero(text);
            field.Clear();
            Encoding.UTF8.GetBytes(text, field);
        }

        /// <summary>Writes as many whole characters as leave room for a zero.</summary>
        public static void WriteTruncated(Span<byte> field, ReadOnlySpan<char> text)
        {
            text = text.Slice(0, Math.Min(text.Length, field.Length));
            while (Encoding.UTF8.GetByteCount(text) >= field.Length || (!text.IsEmpty && char.IsHighSurrogate(text.At(text.Length - 1))))
                text = text.Slice(0, text.Length - 1);
            field.Clear();
            Encoding.UTF8.GetBytes(text, field);
        }
    }

    internal static class Generated<T>
        where T : unmanaged, IGenerated
    {
        // Asking an instance each time would clear a whole row on some runtimes.
        private static readonly ulong SchemaHash = default(T).SchemaHash;

        public static void Require(ulong sessionHash)
        {
            if (SchemaHash != sessionHash) throw Stale(sessionHash);
        }

        private static InvalidOperationException Stale(ulong sessionHash) => new InvalidOperationException(
            $"{typeof(T)} was generated from a schema with the hash {SchemaHash:x16}, and this session's has {sessionHash:x16}: run netcode gen on the session's schema");
    }
}
