/* The packets that wait for the application to receive them. Each is one block from the application's allocator. */
#include "endpoint.h"

enum {
    QUEUE_LIMIT = 256,
    /* netcode.h promises that this many bytes can be read after the end of a packet. */
    READABLE_AFTER = 8,
};

struct lnc_packet {
    struct lnc_packet *next;
    uint64_t sequence;
    int bytes;
    uint64_t data[];
};

/* Blocks come in a few sizes, and a freed block is kept for reuse. That is faster than malloc, which would also return
 * each frame's large blocks to the system, so that the next frame would take page faults to get them back. An
 * application with its own allocator gets every block back at once. */
static const int block_bytes[LNC_BLOCK_SIZES] = {128, 300, 600, NETCODE_MAX_PACKET_SIZE};

enum { MAX_SPARE = 2 * NETCODE_MAX_CLIENTS };

/* Returns the index of the smallest block size that holds a packet, or -1 if its block is not to be reused. */
static int size_for(const struct lnc_endpoint *endpoint, int bytes) {
    if (endpoint->hooks.free != lnc_default_free) return -1;
    for (int size = 0; size < LNC_BLOCK_SIZES; size++)
        if (bytes <= block_bytes[size]) return size;
    return -1;
}

/* Starts to fetch a packet of about so many bytes into the processor's cache. */
static void prefetch(const struct lnc_packet *packet, int bytes) {
    enum { CACHE_LINE = 64 };
    for (size_t at = 0; packet && at < sizeof *packet + (size_t)bytes + CACHE_LINE; at += CACHE_LINE)
        __builtin_prefetch((const void *)((uintptr_t)packet + at));
}

static struct lnc_packet *take_spare(struct lnc_queue *spares) {
    struct lnc_packet *packet = spares->first;
    spares->first = packet->next;
    spares->count--;
    return packet;
}

static struct lnc_packet *take_block(struct lnc_endpoint *endpoint, int bytes) {
    int size = size_for(endpoint, bytes);
    if (size >= 0 && endpoint->spares[size].first) {
        struct lnc_packet *packet = take_spare(&endpoint->spares[size]);
        prefetch(endpoint->spares[size].first, bytes);
        return packet;
    }
    size_t room = (size_t)(size >= 0 ? block_bytes[size] : bytes) + READABLE_AFTER;
    return endpoint->hooks.allocate(endpoint->hooks.allocator_context, sizeof(struct lnc_packet) + room);
}

void lnc_spares_free(struct lnc_endpoint *endpoint) {
    for (int size = 0; size < LNC_BLOCK_SIZES; size++)
        while (endpoint->spares[size].first) free(take_spare(&endpoint->spares[size]));
}

void lnc_queue_push(struct lnc_endpoint *endpoint, int index, const uint8_t *data, int bytes, uint64_t sequence) {
    struct lnc_queue *queue = &endpoint->queues[index];
    if (queue->count >= QUEUE_LIMIT) return;
    struct lnc_packet *packet = take_block(endpoint, bytes);
    if (!packet) return;
    *packet = (struct lnc_packet){.sequence = sequence, .bytes = bytes};
    memcpy(packet->data, data, (size_t)bytes);
    memset((uint8_t *)packet->data + bytes, 0, READABLE_AFTER);

    if (queue->first)
        queue->last->next = packet;
    else
        queue->first = packet;
    queue->last = packet;
    queue->count++;
}

uint8_t *lnc_queue_pop(struct lnc_endpoint *endpoint, int index, int *bytes, uint64_t *sequence) {
    struct lnc_queue *queue = &endpoint->queues[index];
    struct lnc_packet *packet = queue->first;
    if (!packet) return NULL;
    queue->first = packet->next;
    queue->count--;
    *bytes = packet->bytes;
    /* Games read their clients in order, and one client's packets are much like another's. */
    if (index + 1 < endpoint->queue_count) prefetch(endpoint->queues[index + 1].first, packet->bytes);
    if (sequence) *sequence = packet->sequence;
    return (uint8_t *)packet->data;
}

void lnc_packet_free(struct lnc_endpoint *endpoint, void *data) {
    struct lnc_packet *packet = (struct lnc_packet *)((uint8_t *)data - offsetof(struct lnc_packet, data));
    int size = size_for(endpoint, packet->bytes);
    if (size < 0 || endpoint->spares[size].count == MAX_SPARE) {
        endpoint->hooks.free(endpoint->hooks.allocator_context, packet);
        return;
    }
    struct lnc_queue *spares = &endpoint->spares[size];
    packet->next = spares->first;
    spares->first = packet;
    spares->count++;
}

void lnc_queue_clear(struct lnc_endpoint *endpoint, int index) {
    while (endpoint->queues[index].first) {
        int bytes;
        uint8_t *data = lnc_queue_pop(endpoint, index, &bytes, NULL);
        lnc_packet_free(endpoint, data);
    }
}
