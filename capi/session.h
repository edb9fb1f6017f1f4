/* What the C files that implement netcode_session.h have in common. */
#ifndef LNC_SESSION_H
#define LNC_SESSION_H

#include "common.h"

struct session {
    struct lnc_session shared;
    struct lnc_chunk *payloads; /* of the events that have been polled since the last receive */
};

extern const struct lnc_class lnc_schema_class;
extern const struct lnc_class lnc_session_class;

/* Gives the session that a handle names, or sets the error and gives NULL. */
#define FIND(handle) ((struct session *)lnc_handle_find(&lnc_session_class, handle, __func__))

/* Is FIND for a call that may change the session, and declares the variable s. It also gives NULL if another thread is
 * in such a call. The session is this thread's until the function returns. */
#define USE(s, handle) \
    __attribute__((cleanup(lnc_use_end))) struct lnc_use use = lnc_use_begin(&lnc_session_class, handle, __func__); \
    struct session *s = use.object

/* Ends a command. It logs the lines that Go has queued, and then the last error if ok is 0. The application's log
 * function may destroy the session, so do not use the struct session afterwards. */
void lnc_session_flush_log(struct netcode_session_t *session, int ok);

/* Is like CHECK_POINTER, but allows NULL if there are no bytes. */
#define CHECK_BYTES(pointer, bytes) ((bytes) == 0 || CHECK_POINTER(pointer))

/* Expands to a pointer and a size, as two arguments for Go. The pointer is NULL if the size is 0. An empty slice in
 * Rust has an address near 0, and Go aborts if it finds such a pointer on its stack. */
#define BYTES_FOR_GO(pointer, bytes) (bytes) ? (void *)(pointer) : NULL, bytes

/* Frees the payloads of the events that have been polled. With keep, one chunk of memory stays for reuse. */
void lnc_payloads_reset(struct session *s, int keep);

#endif
