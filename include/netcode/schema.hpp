// Schemas, and the indices that tie their types to the game's structs.
#ifndef NETCODE_SCHEMA_HPP
#define NETCODE_SCHEMA_HPP

#include "result.hpp"
#include "views.hpp"

#include <vector>

namespace netcode {

// The struct of a message or a response that has no fields.
struct NoFields {};

namespace detail {

template <class Fields> constexpr size_t size_of() {
    static_assert(std::is_trivially_copyable_v<Fields> && std::is_standard_layout_v<Fields> &&
                      !std::is_pointer_v<Fields>,
                  "a row, a message or an input is a plain struct");
    return std::is_empty_v<Fields> ? 0 : sizeof(Fields);
}

template <class T> struct Identity { using Type = T; };

// Keeps a parameter out of deduction, so that its argument can be a braced list.
template <class T> using Exactly = typename Identity<T>::Type;

} // namespace detail

// A record type and the struct of its rows. Get one from a Schema, or from generated code:
//
//     constexpr netcode::RecordType<arena_player> players{ARENA_PLAYER};
template <class Row> struct RecordType { int index = -1; };

// A message type and the struct of its fields, with the struct of its response if it is a request.
template <class Fields, class Response = void> struct MessageType { int index = -1; };

using StructInfo = netcode_struct_info_t;
using ValueInfo = netcode_value_info_t;

template <> struct detail::Destroy<netcode_schema_t> {
    void operator()(netcode_schema_t *schema) const { netcode_schema_destroy(schema); }
};

class Schema {
  public:
    // Takes ownership of a C schema, such as generated code makes. With null, the object is empty.
    explicit Schema(netcode_schema_t *schema = nullptr) : schema_(schema) {}

    static Result<Schema> create(CString text) { return made(netcode_schema_create(text)); }
    static Result<Schema> create_named(CString name, Bytes text) {
        return made(netcode_schema_create_named(name, text.data(), text.size()));
    }

    netcode_schema_t *handle() const { return schema_.get(); }
    explicit operator bool() const { return schema_ != nullptr; }
    uint64_t hash() const { return netcode_schema_hash(handle()); }

    Result<int> record_type(CString name) const { return detail::count(netcode_schema_record_type(handle(), name)); }
    Result<int> message_type(CString name) const { return detail::count(netcode_schema_message_type(handle(), name)); }
    Result<int> channel(CString name) const { return detail::count(netcode_schema_channel(handle(), name)); }
    Result<int> role(CString name) const { return detail::count(netcode_schema_role(handle(), name)); }

    // These two also fail if a struct's size is not the schema's.
    template <class Row> Result<RecordType<Row>> record_type(CString name) const {
        Result<int> type = record_type(name);
        if (!type) return type.error();
        if (Status fit = fits(NETCODE_STRUCT_RECORD, *type, detail::size_of<Row>()); !fit) return fit.error();
        return RecordType<Row>{*type};
    }

    template <class Fields, class Response = void>
    Result<MessageType<Fields, Response>> message_type(CString name) const {
        Result<int> type = message_type(name);
        if (!type) return type.error();
        Status fit = fits(NETCODE_STRUCT_MESSAGE, *type, detail::size_of<Fields>());
        if constexpr (!std::is_void_v<Response>) {
            if (fit) fit = fits(NETCODE_STRUCT_RESPONSE, *type, detail::size_of<Response>());
        }
        if (!fit) return fit.error();
        return MessageType<Fields, Response>{*type};
    }

    // Each fills a struct of your own with the schema's defaults. A new generated struct already has them.
    template <class Row> Result<Row> defaults(RecordType<Row> type) const {
        return defaults_of<Row>(NETCODE_STRUCT_RECORD, type.index);
    }
    template <class Fields, class Response> Result<Fields> defaults(MessageType<Fields, Response> type) const {
        return defaults_of<Fields>(NETCODE_STRUCT_MESSAGE, type.index);
    }
    template <class Fields, class Response>
    Result<Response> response_defaults(MessageType<Fields, Response> type) const {
        return defaults_of<Response>(NETCODE_STRUCT_RESPONSE, type.index);
    }
    template <class Input> Result<Input> input_defaults() const { return defaults_of<Input>(NETCODE_STRUCT_INPUT, 0); }

    // Fills any struct with its defaults. The index is the struct's position in structs().
    Status defaults(int struct_index, void *fields, size_t bytes) const {
        return detail::status(netcode_schema_defaults(handle(), struct_index, fields, bytes));
    }

    // Describes every struct, with the record types first.
    std::vector<StructInfo> structs() const {
        std::vector<StructInfo> all;
        for (StructInfo info; netcode_schema_struct(handle(), static_cast<int>(all.size()), &info);)
            all.push_back(info);
        return all;
    }

    Result<std::vector<ValueInfo>> values(int struct_index) const {
        StructInfo info;
        if (!netcode_schema_struct(handle(), struct_index, &info)) return last_error();
        std::vector<ValueInfo> all(static_cast<size_t>(info.value_count));
        int index = 0;
        for (ValueInfo &value : all)
            if (!netcode_schema_value(handle(), struct_index, index++, &value)) return last_error();
        return all;
    }

    Result<std::string> member_name(CString type_name, int index) const {
        char name[NETCODE_MAX_NAME + 1];
        if (!netcode_schema_member_name(handle(), type_name, index, name)) return last_error();
        return std::string(name);
    }

    // Looks up a row, a message, a response or the input, for the functions below.
    Result<int> struct_index(CString name) const { return detail::count(netcode_schema_struct_index(handle(), name)); }

    Result<int> max_encoded_bytes(int struct_index) const {
        return detail::count(netcode_schema_max_encoded_bytes(handle(), struct_index));
    }

    // Encodes a struct with no session, as a delta if there is a baseline. Returns how many bytes it wrote.
    template <class Fields>
    Result<int> encode(int struct_index, const Fields &fields, void *out, size_t capacity,
                       const detail::Exactly<Fields> *baseline = nullptr) const {
        constexpr size_t bytes = detail::size_of<Fields>();
        return detail::count(netcode_schema_encode(handle(), struct_index, &fields, baseline, bytes, out, capacity));
    }

    // Decodes a struct from the start of some data. Returns how many bytes it took.
    template <class Fields>
    Result<int> decode(int struct_index, Fields &fields, Bytes data,
                       const detail::Exactly<Fields> *baseline = nullptr) const {
        constexpr size_t bytes = detail::size_of<Fields>();
        return detail::count(
            netcode_schema_decode(handle(), struct_index, &fields, baseline, bytes, data.data(), data.size()));
    }

  private:
    static Result<Schema> made(netcode_schema_t *schema) { return detail::result(schema != nullptr, Schema(schema)); }

    template <class Fields> Result<Fields> defaults_of(int kind, int type) const {
        StructInfo info;
        for (int index = type; netcode_schema_struct(handle(), index, &info); index++) {
            if (info.kind != kind || info.type != type) continue;
            Fields fields{};
            Status filled = defaults(index, &fields, detail::size_of<Fields>());
            if (!filled) return filled.error();
            return fields;
        }
        return Error{ErrorCode::invalid_argument, "the schema has no such struct"};
    }

    Status fits(int kind, int type, size_t bytes) const {
        StructInfo info;
        for (int index = type; netcode_schema_struct(handle(), index, &info); index++) {
            if (info.kind != kind || info.type != type) continue;
            if (info.bytes == bytes) return {};
            return Error{ErrorCode::invalid_argument, std::string(info.name) + " has " + std::to_string(info.bytes) +
                                                          " bytes, and its struct has " + std::to_string(bytes)};
        }
        return Error{ErrorCode::invalid_argument, "that message has no response"};
    }

    detail::Owned<netcode_schema_t> schema_;
};

} // namespace netcode

#endif
