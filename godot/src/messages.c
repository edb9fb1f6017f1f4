/* The methods that send typed messages, whose fields are Dictionaries. */
#include "generated.h"
#include "layout.h"

#include <string.h>

static const struct netcode_send_options_t *to_options(struct call *call, const variant *value) {
    return to_sized_struct(call, value, "options", send_options_members, sizeof(struct netcode_send_options_t));
}

/* Reads a message from four values: its recipient, its type's name, its fields and its options. */
static struct netcode_outgoing_t to_message(struct call *call, const variant *const *values) {
    struct netcode_outgoing_t message = {.typed = 1};
    message.to = to_int(call, values[0], "to");
    message.index = to_message_type(call, values[1], "message_type");
    const struct layout *layout = layout_of(call->native, NETCODE_STRUCT_MESSAGE, message.index);
    message.data = to_fields(call, values[2], layout);
    message.options = to_options(call, values[3]);
    if (ok(call)) message.bytes = layout->info.bytes;
    return message;
}

/* The same for raw bytes, with a channel's name in place of a type's. */
static struct netcode_outgoing_t to_raw_message(struct call *call, const variant *const *values) {
    struct netcode_outgoing_t message = {.typed = 0};
    message.to = to_int(call, values[0], "to");
    message.index = to_channel(call, values[1], "channel");
    struct bytes bytes = to_bytes(call, values[2], "data");
    if (bytes.size > NETCODE_MAX_MESSAGE_BYTES)
        fail(call, NETCODE_ERROR_TOO_LARGE, "a message may have %d bytes", NETCODE_MAX_MESSAGE_BYTES);
    message.options = to_options(call, values[3]);
    if (!ok(call)) return message;
    message.data = memcpy(scratch(call, bytes.size), bytes.data, bytes.size);
    message.bytes = (uint32_t)bytes.size;
    return message;
}

static void message_send(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    struct netcode_outgoing_t m = to_message(call, call->arguments);
    if (ok(call)) check(call, netcode_message_send(session, m.to, m.index, m.data, m.bytes, m.options));
}

static void request_send(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    struct netcode_outgoing_t m = to_message(call, call->arguments);
    if (!ok(call)) return;
    uint64_t id = netcode_request_send(session, m.to, m.index, m.data, m.bytes, m.options);
    if (check(call, id)) call->result = make_int((int64_t)id);
}

static void request_respond(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    uint64_t id = to_uint64(call, ARGUMENT(0), "request_id");
    int type = to_message_type(call, ARGUMENT(1), "message_type");
    const struct layout *layout = layout_of(call->native, NETCODE_STRUCT_RESPONSE, type);
    if (!layout) REFUSE(call, "%s has no response", to_text(call, ARGUMENT(1), "message_type"));
    const void *fields = to_fields(call, ARGUMENT(2), layout);
    if (ok(call)) check(call, netcode_request_respond(session, id, fields, layout->info.bytes));
}

/* One message of a batch is an Array of the arguments of message_send or of channel_send. */
static struct netcode_outgoing_t to_batched_message(struct call *call, const variant *array) {
    enum { VALUES = 4 };
    size_t count = to_size(call, array, "a message of a batch");
    if (count != VALUES - 1 && count != VALUES) REFUSE(call, "a message of a batch needs three or four elements");
    if (!ok(call)) return (struct netcode_outgoing_t){0};
    variant values[VALUES];
    const variant *pointers[VALUES];
    for (size_t i = 0; i < VALUES; i++) {
        values[i] = i < count ? element_of(array, i) : make_empty(TYPE(DICTIONARY));
        pointers[i] = &values[i];
    }
    bool is_raw = type_of(&values[2]) == TYPE(PACKED_BYTE_ARRAY);
    struct netcode_outgoing_t message = is_raw ? to_raw_message(call, pointers) : to_message(call, pointers);
    for (size_t i = 0; i < VALUES; i++) release(&values[i]);
    return message;
}

static void session_send_batch(struct call *call) {
    struct netcode_session_t *session = session_of(call);
    size_t count = to_size(call, ARGUMENT(0), "batch");
    struct netcode_outgoing_t *batch = scratch(call, count * sizeof *batch);
    for (size_t i = 0; i < count && ok(call); i++) {
        variant element = element_of(ARGUMENT(0), i);
        batch[i] = to_batched_message(call, &element);
        release(&element);
    }
    int sent = ok(call) ? netcode_session_send_batch(session, batch, (int)count) : 0;
    check(call, (size_t)sent == count);
    call->result = make_int(sent);
}

const struct method message_methods[] = {
    {"message_send", message_send, 4, RESULT_ERROR},
    {"request_send", request_send, 4, TYPE(INT)},
    {"request_respond", request_respond, 3, RESULT_ERROR},
    {"session_send_batch", session_send_batch, 1, RESULT_PARTIAL},
    {0},
};
