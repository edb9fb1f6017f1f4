/* Creating and destroying a client or a server of netcode.h, and running its callbacks. */
#include "endpoint.h"

enum { MAX_RECEIVED_PER_UPDATE = 4096 };

void *lnc_default_allocate(void *context, size_t bytes) {
    (void)context;
    return malloc(bytes);
}

void lnc_default_free(void *context, void *memory) {
    (void)context;
    free(memory);
}

void *lnc_endpoint_create(const struct lnc_class *class, size_t size, struct lnc_hooks hooks,
                          struct lnc_network *network) {
    if (hooks.overridden && !(hooks.send && hooks.receive)) {
        network->fault = LNC_FAULT_NO_OVERRIDE;
        lnc_fail(NETCODE_ERROR_INVALID_ARGUMENT, "override_send_and_receive needs both of the override functions");
        return NULL;
    }
    network->overridden = hooks.overridden;
    if (!hooks.allocate) hooks.allocate = lnc_default_allocate;
    if (!hooks.free) hooks.free = lnc_default_free;

    struct lnc_endpoint *endpoint = hooks.allocate(hooks.allocator_context, size);
    if (!endpoint) {
        lnc_fail(NETCODE_ERROR_OUT_OF_MEMORY, "the allocator has no memory for the %s", class->name);
        return NULL;
    }
    memset(endpoint, 0, size);
    endpoint->hooks = hooks;
    endpoint->handle = lnc_handle_open(class, endpoint);
    if (endpoint->handle) return endpoint;
    hooks.free(hooks.allocator_context, endpoint);
    return NULL;
}

void *lnc_endpoint_find(const struct lnc_class *class, const void *handle, const char *function, const char *file,
                        int line) {
    void *endpoint = lnc_handle_find(class, handle, NULL);
    if (!endpoint)
        lnc_misuse(NETCODE_ERROR_INVALID_HANDLE, "a handle that is of its type and alive", function, file, line);
    return endpoint;
}

void lnc_endpoint_hold(struct lnc_endpoint *endpoint) { endpoint->holds++; }

void lnc_endpoint_release(struct lnc_endpoint *endpoint) {
    if (!endpoint->destroy_requested || endpoint->holds > 1) {
        endpoint->holds--;
        return;
    }
    /* The endpoint stays held, because disconnecting runs callbacks too. */
    endpoint->before_free(endpoint);
    lnc_handle_close(endpoint->handle);
    lnc_peer_close(endpoint->peer);
    for (int index = 0; index < endpoint->queue_count; index++) lnc_queue_clear(endpoint, index);
    lnc_spares_free(endpoint);
    endpoint->hooks.free(endpoint->hooks.allocator_context, endpoint);
}

void lnc_endpoint_destroy(struct lnc_endpoint *endpoint) {
    if (!endpoint) return;
    lnc_endpoint_hold(endpoint);
    endpoint->destroy_requested = 1;
    lnc_endpoint_release(endpoint);
}

void lnc_endpoint_fill_inbox(struct lnc_endpoint *endpoint) {
    const struct lnc_hooks *hooks = &endpoint->hooks;
    if (!hooks->overridden || lnc_buffer_peek(&endpoint->peer->inbox)) return;
    for (int count = 0; count < MAX_RECEIVED_PER_UPDATE; count++) {
        uint8_t data[LNC_MAX_DATAGRAM];
        struct lnc_entry entry = {.kind = LNC_ENTRY_DATAGRAM};
        int bytes = hooks->receive(hooks->context, &entry.address, data, sizeof data);
        if (bytes <= 0) return;
        /* A datagram that is too large is passed on as empty, so that Go counts it as malformed. */
        entry.size = bytes <= LNC_MAX_DATAGRAM ? (uint32_t)bytes : 0;
        lnc_buffer_push(&endpoint->peer->inbox, &entry, data);
    }
}

/* Queues the payloads at the front of peer->pending without copying them out first, which is safe if the allocator is
 * not the application's code. */
static void queue_payloads(struct lnc_endpoint *endpoint) {
    if (endpoint->hooks.allocate != lnc_default_allocate) return;
    struct lnc_buffer *pending = &endpoint->peer->pending;
    const struct lnc_entry *entry;
    while ((entry = lnc_buffer_peek(pending)) && entry->kind == LNC_ENTRY_PAYLOAD) {
        lnc_queue_push(endpoint, entry->index, (const uint8_t *)(entry + 1), (int)entry->size, entry->sequence);
        lnc_buffer_drop(pending);
    }
}

void lnc_endpoint_dispatch(struct lnc_endpoint *endpoint) {
    const struct lnc_hooks *hooks = &endpoint->hooks;
    struct lnc_entry entry;
    uint8_t data[LNC_MAX_DATAGRAM];
    queue_payloads(endpoint);
    while (lnc_buffer_take(&endpoint->peer->pending, &entry, data)) {
        switch (entry.kind) {
        case LNC_ENTRY_PAYLOAD:
            lnc_queue_push(endpoint, entry.index, data, (int)entry.size, entry.sequence);
            break;
        case LNC_ENTRY_DATAGRAM:
            hooks->send(hooks->context, &entry.address, data, (int)entry.size);
            break;
        case LNC_ENTRY_LOOPBACK:
            hooks->send_loopback(hooks->context, entry.index, data, (int)entry.size, entry.sequence);
            break;
        case LNC_ENTRY_SLOT:
            endpoint->slot_changed(endpoint, entry.index, (int)entry.sequence);
            break;
        default: /* LNC_ENTRY_LOG */
            lnc_log(entry.index, (const char *)data, entry.size);
        }
    }
}
