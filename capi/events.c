/*
 * Polling for events, which does not enter Go. After each command, Go copies its new events into shared.events. C
 * counts those that the game takes, and Go removes that many from its own queue at the start of the next command.
 */
#include "session.h"

enum { CHUNK_BYTES = 16 << 10 };

/* A payload must stay valid until the next receive, but a buffer moves as it grows. So each polled payload is copied
 * into a chunk, which does not move. */
struct lnc_chunk {
    struct lnc_chunk *older;
    size_t used;
    size_t capacity;
    uint64_t words[];
};

/* Returns a copy that is aligned to 8 bytes and ends in a zero byte, or NULL if there is no memory. */
static const void *copy_payload(struct session *s, const void *data, size_t bytes) {
    if (bytes == 0) return "";
    size_t padded = bytes / 8 * 8 + 8;
    struct lnc_chunk *chunk = s->payloads;
    if (!chunk || chunk->capacity - chunk->used < padded) {
        size_t capacity = padded > CHUNK_BYTES ? padded : CHUNK_BYTES;
        chunk = malloc(sizeof *chunk + capacity);
        if (!chunk) return NULL;
        *chunk = (struct lnc_chunk){.older = s->payloads, .capacity = capacity};
        s->payloads = chunk;
    }
    uint8_t *copy = (uint8_t *)chunk->words + chunk->used;
    chunk->used += padded;
    memcpy(copy, data, bytes);
    copy[bytes] = 0;
    return copy;
}

void lnc_payloads_reset(struct session *s, int keep) {
    while (s->payloads) {
        struct lnc_chunk *chunk = s->payloads;
        if (keep && !chunk->older && chunk->capacity == CHUNK_BYTES) {
            chunk->used = 0;
            return;
        }
        s->payloads = chunk->older;
        free(chunk);
    }
}

int netcode_session_poll(struct netcode_session_t *session, struct netcode_event_t *event) {
    USE(s, session);
    if (!s || !CHECK_POINTER(event)) return 0;
    const struct lnc_entry *entry = lnc_buffer_peek(&s->shared.events);
    if (!entry) return 0;
    const struct netcode_event_t *next = (const struct netcode_event_t *)(entry + 1);
    const void *data = copy_payload(s, next + 1, next->bytes);
    if (!data)
        return lnc_fail(NETCODE_ERROR_OUT_OF_MEMORY, "there is no memory for an event's payload; it stays queued");
    *event = *next;
    event->data = data;
    lnc_buffer_drop(&s->shared.events);
    s->shared.polled++;
    return 1;
}
