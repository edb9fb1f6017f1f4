using System;
using System.Collections.Generic;
using System.Text;

namespace LibNetcode
{
    /// <summary>A compiled schema. It never changes, so any number of sessions and threads may share one.</summary>
    public sealed unsafe class Schema : NativeObject
    {
        /// <summary>Compiles YAML or JSON. A mistake throws, with its line, column and cause.</summary>
        public Schema(string text, string name = "schema")
            : this(Encoding.UTF8.GetBytes(text), name)
        {
        }

        /// <summary>Compiles a file's contents, which may be UTF-16.</summary>
        public Schema(ReadOnlySpan<byte> text, string name = "schema")
        {
            fixed (byte* bytes = &Interop.First(text), file = Interop.Utf8(name)) Adopt(Raw.netcode_schema_create_named(file, bytes, (UIntPtr)text.Length));
        }

        /// <inheritdoc cref="Raw.netcode_schema_hash"/>
        public ulong Hash => Raw.netcode_schema_hash(this);

        /// <summary>Returns the index of the record type with a name, or -1.</summary>
        public int RecordType(string name)
        {
            fixed (byte* bytes = Interop.Utf8(name)) return Raw.netcode_schema_record_type(this, bytes);
        }

        /// <summary>Returns the index of the channel with a name, or -1.</summary>
        public int Channel(string name)
        {
            fixed (byte* bytes = Interop.Utf8(name)) return Raw.netcode_schema_channel(this, bytes);
        }

        /// <summary>Returns the index of the message type with a name, or -1.</summary>
        public int MessageType(string name)
        {
            fixed (byte* bytes = Interop.Utf8(name)) return Raw.netcode_schema_message_type(this, bytes);
        }

        /// <summary>Returns the index of the role with a name, or -1.</summary>
        public int Role(string name)
        {
            fixed (byte* bytes = Interop.Utf8(name)) return Raw.netcode_schema_role(this, bytes);
        }

        /// <summary>Describes its structs. The record types come first, so a record type is also its struct's index.</summary>
        public IReadOnlyList<StructInfo> Structs()
        {
            var structs = new List<StructInfo>();
            StructInfo info;
            while (Raw.netcode_schema_struct(this, structs.Count, &info) != 0) structs.Add(info);
            return structs;
        }

        /// <summary>Describes the scalars of one of its structs.</summary>
        public IReadOnlyList<ValueInfo> Values(int structIndex)
        {
            StructInfo info;
            Interop.Check(Raw.netcode_schema_struct(this, structIndex, &info));
            var values = new ValueInfo[info.ValueCount];
            fixed (ValueInfo* all = values)
            {
                for (int i = 0; i < values.Length; i++) Interop.Check(Raw.netcode_schema_value(this, structIndex, i, all + i));
            }

            return values;
        }

        /// <inheritdoc cref="Raw.netcode_schema_defaults"/>
        public void Defaults(int structIndex, Span<byte> fields)
        {
            fixed (byte* bytes = fields) Interop.Check(Raw.netcode_schema_defaults(this, structIndex, bytes, (UIntPtr)fields.Length));
        }

        /// <summary>Returns the name of an enum's value, a flag's bit or a record type's optional group.</summary>
        public string MemberName(string typeName, int index)
        {
            byte* name = stackalloc byte[Raw.NETCODE_MAX_NAME + 1];
            fixed (byte* type = Interop.Utf8(typeName)) Interop.Check(Raw.netcode_schema_member_name(this, type, index, name));
            return Interop.Text(name);
        }

        /// <summary>Returns the index of the row, message, response or input with a name, or -1.</summary>
        public int StructIndex(string name)
        {
            fixed (byte* bytes = Interop.Utf8(name)) return Raw.netcode_schema_struct_index(this, bytes);
        }

        /// <summary>Returns the size of a struct's largest encoding.</summary>
        public int MaxEncodedBytes(int structIndex) => Interop.Count(Raw.netcode_schema_max_encoded_bytes(this, structIndex));

        /// <summary>Encodes a struct with no session, and returns how many bytes it wrote. <see cref="Codec{T}"/> takes a generated struct.</summary>
        public int Encode(int structIndex, ReadOnlySpan<byte> fields, Span<byte> output, ReadOnlySpan<byte> baseline = default)
        {
            fixed (byte* from = &Interop.First(fields), earlier = &Interop.First(baseline), to = output)
            {
                return Interop.Count(Raw.netcode_schema_encode(
                    this, structIndex, from, Baseline(earlier, baseline.Length, fields.Length), (UIntPtr)fields.Length, to, (UIntPtr)output.Length));
            }
        }

        /// <summary>Decodes a struct from the start of some data, and returns how many bytes it took.</summary>
        public int Decode(int structIndex, Span<byte> fields, ReadOnlySpan<byte> data, ReadOnlySpan<byte> baseline = default)
        {
            fixed (byte* from = &Interop.First(data), earlier = &Interop.First(baseline), to = fields)
            {
                return Interop.Count(Raw.netcode_schema_decode(
                    this, structIndex, to, Baseline(earlier, baseline.Length, fields.Length), (UIntPtr)fields.Length, from, (UIntPtr)data.Length));
            }
        }

        private static byte* Baseline(byte* baseline, int bytes, int structBytes)
        {
            if (bytes == 0) return null;
            return bytes == structBytes ? baseline : throw new ArgumentException($"the baseline has {bytes} bytes, and the struct has {structBytes}");
        }

        /// <inheritdoc/>
        protected override bool ReleaseHandle()
        {
            Raw.netcode_schema_destroy(handle);
            return true;
        }
    }
}
