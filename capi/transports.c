/*
 * Feeding and draining, for a session whose datagrams the application carries (host_transport). Neither enters Go:
 * transports.go reads the inbox and fills the outbox.
 */
#include "session.h"

#define NO_HOST_TRANSPORT "the session's config has no host_transport"

int netcode_session_feed(struct netcode_session_t *session, uint64_t from, const void *datagram, size_t bytes) {
    USE(s, session);
    if (!s) return NETCODE_ERROR;
    if (!s->shared.has_host_transport) return lnc_fail(NETCODE_ERROR_WRONG_MODE, NO_HOST_TRANSPORT);
    if (!CHECK_POINTER(datagram)) return NETCODE_ERROR;

    /* A datagram that is too large is passed on as empty, so that Go counts it as malformed. */
    uint32_t size = bytes <= LNC_MAX_DATAGRAM ? (uint32_t)bytes : 0;
    struct lnc_entry entry = {.kind = LNC_ENTRY_HOST_DATAGRAM, .sequence = from, .size = size};
    struct lnc_buffer *inbox = &s->shared.peer.inbox;
    int has_room = inbox->tail - inbox->head < LNC_INBOX_LIMIT;
    if (has_room && lnc_buffer_push(inbox, &entry, datagram)) return NETCODE_OK;
    return lnc_fail(NETCODE_ERROR_QUEUE_FULL, "4 MiB of datagrams wait for netcode_session_receive");
}

/* A child made by fork does not wait, since the thread that held the lock is not there to release it. */
static void lock(struct session *s) {
    while (__atomic_exchange_n(&s->shared.busy, 1, __ATOMIC_ACQUIRE) && !lnc_forked()) netcode_sleep(LNC_SPIN_SECONDS);
}

static void unlock(struct session *s) { __atomic_store_n(&s->shared.busy, 0, __ATOMIC_RELEASE); }

/* Returns the size of the outbox's next datagram, or 0 if there is none. */
static int take_datagram(struct session *s, uint64_t *to, void *datagram) {
    struct lnc_entry entry = {0};
    lock(s);
    if (lnc_buffer_take(&s->shared.outbox, &entry, datagram)) *to = entry.sequence;
    unlock(s);
    return (int)entry.size;
}

/* The thread that calls netcode_session_keep_alive may call this too, so it pins the handle. */
int netcode_session_drain(struct netcode_session_t *session, uint64_t *to, void *datagram) {
    if (!CHECK_POINTER(to) || !CHECK_POINTER(datagram)) return 0;
    lnc_handle_pin(session);
    struct session *s = lnc_handle_find(&lnc_session_class, session, NULL);
    int can_drain = s && s->shared.has_host_transport;
    int bytes = 0;
    if (can_drain) bytes = take_datagram(s, to, datagram);
    lnc_handle_unpin(session);
    if (can_drain) return bytes;

    /* Errors are logged after the unpin. A log function that destroyed a pinned session would wait for ever. */
    if (FIND(session)) lnc_fail(NETCODE_ERROR_WRONG_MODE, NO_HOST_TRANSPORT);
    return 0;
}
