/*
 * What a client and a server of netcode.h have in common: the application's callbacks, and the queues of received
 * packets.
 *
 * Go never calls the application. It adds an entry to peer->pending, and C runs the callback once Go has returned. So a
 * callback may call any function of the library, even one that destroys the endpoint.
 */
#ifndef LNC_ENDPOINT_H
#define LNC_ENDPOINT_H

#include "common.h"

#ifdef __linux__
#include <sys/syscall.h>
#include <unistd.h>
#endif

/* The fields that a client's config and a server's both have. */
struct lnc_hooks {
    void *allocator_context;
    void *(*allocate)(void *, size_t);
    void (*free)(void *, void *);
    void *context;
    void (*send_loopback)(void *, int, const uint8_t *, int, uint64_t);
    int overridden;
    void (*send)(void *, struct netcode_address_t *, const uint8_t *, int);
    int (*receive)(void *, struct netcode_address_t *, uint8_t *, int);
};

#define HOOKS_OF(config) \
    ((struct lnc_hooks){ \
        .allocator_context = (config)->allocator_context, \
        .allocate = (config)->allocate_function, \
        .free = (config)->free_function, \
        .context = (config)->callback_context, \
        .send_loopback = (config)->send_loopback_packet_callback, \
        .overridden = (config)->override_send_and_receive, \
        .send = (config)->send_packet_override, \
        .receive = (config)->receive_packet_override, \
    })

/* A linked list of packets. */
struct lnc_queue {
    struct lnc_packet *first;
    struct lnc_packet *last;
    int count;
};

/* How many sizes of block hold received packets. queue.c has the sizes. */
enum { LNC_BLOCK_SIZES = 4 };

/* This is the first member of struct client and of struct server, so a pointer to it is also a pointer to them. */
struct lnc_endpoint {
    struct lnc_hooks hooks;
    void *handle;
    struct lnc_peer *peer;
    struct lnc_queue spares[LNC_BLOCK_SIZES]; /* freed packets that are kept for reuse */
    struct lnc_queue *queues;                 /* a server has one for each player slot, and a client has one */
    int queue_count;

    void (*slot_changed)(struct lnc_endpoint *, int index, int taken); /* only on a server */
    void (*before_free)(struct lnc_endpoint *);                        /* disconnects */
    int holds;             /* how many calls of lnc_endpoint_hold have not been released */
    int destroy_requested; /* the last release is to free the endpoint */
};

/* ---- endpoint.c ---- */

void *lnc_default_allocate(void *context, size_t bytes);
void lnc_default_free(void *context, void *memory);

/* Allocates a zeroed object of the given size, which begins with an endpoint. On failure it returns NULL, and sets the
 * error and network->fault. */
void *lnc_endpoint_create(const struct lnc_class *class, size_t size, struct lnc_hooks hooks,
                          struct lnc_network *network);

/* Returns a handle's object. If the handle is invalid, it calls the assert hook and returns NULL. */
#define FIND_ENDPOINT(class, handle) lnc_endpoint_find(class, handle, __func__, __FILE__, __LINE__)
void *lnc_endpoint_find(const struct lnc_class *class, const void *handle, const char *function, const char *file,
                        int line);

/* Put these around any code that may run a callback. If a callback destroys the endpoint, it is freed at the outermost
 * release, so do not use the endpoint after a release unless it is still held. */
void lnc_endpoint_hold(struct lnc_endpoint *endpoint);
void lnc_endpoint_release(struct lnc_endpoint *endpoint);

/* Frees an endpoint now or, if it is held, at the last release. */
void lnc_endpoint_destroy(struct lnc_endpoint *endpoint);

/* Reads datagrams from the receive override, if there is one, for Go to handle. */
void lnc_endpoint_fill_inbox(struct lnc_endpoint *endpoint);

/* Acts on each entry that Go has added to peer->pending: it queues a payload, runs a callback or logs a line. */
void lnc_endpoint_dispatch(struct lnc_endpoint *endpoint);

/* Sends the datagram that Go has left, if there is one.
 *
 * Go could make this system call itself, but it would then return through some twenty functions. The kernel overwrites
 * the processor's record of return addresses, so each of those returns would be mispredicted. It does not use sendto,
 * which is a point at which a thread can be cancelled, and costs more for that. */
static inline void lnc_datagram_send(const struct lnc_datagram *datagram) {
#ifdef __linux__
    if (datagram->size)
        syscall(SYS_sendto, (long)datagram->socket, datagram->data, (size_t)datagram->size, 0L, datagram->address,
                (size_t)datagram->address_size);
#else
    (void)datagram; /* Go leaves none */
#endif
}

/* ---- queue.c ---- */

/* Queues a copy of a payload. It drops the payload if the queue is full or there is no memory. */
void lnc_queue_push(struct lnc_endpoint *endpoint, int index, const uint8_t *data, int bytes, uint64_t sequence);

/* Removes the oldest payload, which the caller must pass to lnc_packet_free. Returns NULL if there is none. */
uint8_t *lnc_queue_pop(struct lnc_endpoint *endpoint, int index, int *bytes, uint64_t *sequence);

void lnc_queue_clear(struct lnc_endpoint *endpoint, int index);
void lnc_spares_free(struct lnc_endpoint *endpoint);
void lnc_packet_free(struct lnc_endpoint *endpoint, void *data);

#define REQUIRE_PAYLOAD(data, bytes) REQUIRE(data &&bytes >= 1 && bytes <= NETCODE_MAX_PACKET_SIZE)

#endif
