/* Batches of messages, and channel statistics. The functions that send one message are in deferred.c. */
#include "session.h"

/* Go takes a batch in parts of this many messages, so that the copies of their options fit on the stack. */
enum { MAX_PART = 256 };

int netcode_to_all_but(int client_index) {
    if (client_index < 0 || client_index >= NETCODE_SESSION_MAX_CLIENTS) return NETCODE_TO_ALL;
    return LNC_FIRST_ALL_BUT - client_index;
}

const struct netcode_channel_stats_t *netcode_channel_stats(struct netcode_session_t *session, int client_index,
                                                            int channel) {
    USE(s, session);
    if (!s) return NULL;
    int ok = 0;
    IN_GO(ok = lnc_go_channel_stats(&s->shared, client_index, channel));
    lnc_session_flush_log(session, ok);
    return ok ? &s->shared.channel_stats : NULL;
}

/* Checks one message of a batch, and copies its options. Returns 0, with the error set, if it is invalid. */
static int check_message(const struct netcode_outgoing_t *message, int index, struct netcode_send_options_t *options) {
    if (message->bytes && !message->data)
        return lnc_fail(NETCODE_ERROR_INVALID_ARGUMENT, "batch[%d].data is NULL", index);
    memset(options, 0, sizeof *options);
    if (!message->options) return NETCODE_OK;
    return lnc_copy_sized(options, sizeof *options, message->options, "send options");
}

int netcode_session_send_batch(struct netcode_session_t *session, const struct netcode_outgoing_t *batch, int count) {
    USE(s, session);
    if (!s) return 0;
    if (count < 0) return lnc_fail(NETCODE_ERROR_INVALID_ARGUMENT, "a batch's count is %d", count);
    if (!CHECK_BYTES(batch, count)) return 0;

    int sent = 0;
    while (sent < count) {
        const struct netcode_outgoing_t *part = batch + sent;
        int size = count - sent < MAX_PART ? count - sent : MAX_PART;
        struct netcode_send_options_t options[MAX_PART];
        int valid = 0;
        while (valid < size && check_message(&part[valid], sent + valid, &options[valid])) valid++;

        int queued = 0;
        IN_GO(queued = lnc_go_session_send_batch(&s->shared, (struct netcode_outgoing_t *)part, options, valid));
        lnc_session_flush_log(session, queued == valid);
        sent += queued;
        if (queued < size) break;
        s = FIND(session); /* the log function may have destroyed the session */
        if (!s) break;
    }
    return sent;
}
