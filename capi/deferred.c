/* Sending one message, without entering Go where Go has allowed that. struct lnc_deferred, in shared.h, has the rules.
 */
#include "session.h"

/* Keeps a message for Go's next command, if that is sure to accept it. Returns 0 otherwise. */
static int defer(struct lnc_deferred *deferred, const struct lnc_message_kind *kind, const void *data, size_t bytes) {
    for (int index = 0; index < deferred->count; index++) {
        const struct lnc_allowance *allowance = &deferred->allowances[index];
        const struct lnc_message_kind *allowed = &allowance->kind;
        if (allowed->to != kind->to || allowed->typed != kind->typed || allowed->index != kind->index ||
            allowed->key != kind->key || allowed->update != kind->update)
            continue;
        if (bytes < allowance->min_bytes || bytes > allowance->max_bytes) return 0;
        size_t cost = bytes + allowance->overhead;
        struct lnc_entry entry = {.kind = LNC_ENTRY_MESSAGE, .index = index, .size = (uint32_t)bytes};
        if (cost > deferred->budget || !lnc_buffer_push(&deferred->messages, &entry, bytes ? data : "")) return 0;
        deferred->budget -= cost;
        return 1;
    }
    return 0;
}

static int send_one(struct netcode_session_t *session, struct session *s, struct lnc_message_kind *kind,
                    const void *data, size_t bytes, const struct netcode_send_options_t *given) {
    struct netcode_send_options_t options = {0};
    if (given && !lnc_copy_sized(&options, sizeof options, given, "send options")) return NETCODE_ERROR;
    kind->key = options.key;
    kind->update = options.update != 0;
    if (!options.record_id && !lnc_forked() && defer(&s->shared.deferred, kind, data, bytes)) return NETCODE_OK;

    int ok = 0;
    IN_GO(ok = lnc_go_send(&s->shared, kind, BYTES_FOR_GO(data, bytes), options.record_id));
    lnc_session_flush_log(session, ok);
    return ok;
}

int netcode_channel_send(struct netcode_session_t *session, int to, int channel, const void *data, size_t bytes,
                         const struct netcode_send_options_t *options) {
    USE(s, session);
    if (!s || !CHECK_BYTES(data, bytes)) return NETCODE_ERROR;
    struct lnc_message_kind kind = {.to = to, .index = channel};
    return send_one(session, s, &kind, data, bytes, options);
}

int netcode_message_send(struct netcode_session_t *session, int to, int message_type, const void *fields, size_t bytes,
                         const struct netcode_send_options_t *options) {
    USE(s, session);
    if (!s || !CHECK_BYTES(fields, bytes)) return NETCODE_ERROR;
    struct lnc_message_kind kind = {.to = to, .typed = 1, .index = message_type};
    return send_one(session, s, &kind, fields, bytes, options);
}
