/* What all of the library's C files use. main.go describes how a call gets from C to Go. */
#ifndef LNC_COMMON_H
#define LNC_COMMON_H

#include "_cgo_export.h" /* cgo writes this, to declare the lnc_go_ functions */
#include "shared.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

/* ---- guard.c ---- */

/* The signal mask that a thread had before it entered Go. */
struct lnc_guard {
#ifdef _WIN32
    int unused;
#else
    sigset_t mask;
#endif
};

/* Blocks the application's signals on this thread. Returns 0, with the error set, in a child made by fork. */
int lnc_enter(struct lnc_guard *guard);

/* Restores the signal mask. */
void lnc_leave(struct lnc_guard *guard);

/* Returns whether this process is a child made by fork. It has no other threads, so it must not wait for one. */
int lnc_forked(void);

/* Runs a statement that calls Go, with the application's signals blocked. Every call into Go must use this. The
 * statement is skipped if lnc_enter fails, so give its result the value for failure first. */
#define IN_GO(statement) \
    do { \
        struct lnc_guard guard; \
        if (lnc_enter(&guard)) { \
            statement; \
            lnc_leave(&guard); \
        } \
    } while (0)

/* ---- diagnostics.c ---- */

/* Sets the last error and logs it. Returns NETCODE_ERROR. */
int lnc_fail(int code, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Logs the last error if ok is 0. Go sets the error but cannot log it, since the log is the application's code. */
void lnc_log_if_failed(int ok);

void lnc_log(int level, const char *line, size_t bytes);

/* Sets the last error and calls the assert hook. */
void lnc_misuse(int code, const char *condition, const char *function, const char *file, int line);

/* Checks an argument of a function of netcode.h. It gives 1, or calls the assert hook and gives 0. The text of the
 * condition is part of the error. */
#define REQUIRE(condition) \
    ((condition) ? 1 : (lnc_misuse(NETCODE_ERROR_INVALID_ARGUMENT, #condition, __func__, __FILE__, __LINE__), 0))

/* Checks an argument of a function that reports errors and does not assert. It gives 1, or sets the error and gives 0
 * if the pointer is NULL. */
#define CHECK_POINTER(pointer) \
    ((pointer) ? 1 : (lnc_fail(NETCODE_ERROR_INVALID_ARGUMENT, "%s: %s is NULL", __func__, #pointer), 0))

/* Copies a struct that begins with its size, and that the caller may have built against another release. Fields that
 * an older struct lacks become 0. It fails if a newer struct sets fields that this release lacks. */
int lnc_copy_sized(void *ours, size_t size, const void *theirs, const char *name);

/* ---- handles.c ---- */

/* A kind of object, such as a session. A handle is valid only for the class that it was opened with. */
struct lnc_class {
    const char *name;
    void (*destroy)(void *handle);
};

/* Returns a new handle, or NULL with the error set. */
void *lnc_handle_open(const struct lnc_class *class, void *object);

/* Returns a handle's object, or NULL. On failure it sets an error that names the function, unless that is NULL. */
void *lnc_handle_find(const struct lnc_class *class, const void *handle, const char *function);

/* A thread's sole use of an object, for the length of one call. */
struct lnc_use {
    void *object;     /* NULL if the handle is invalid, or another thread is using the object */
    const void *held; /* the handle to release. NULL in a callback's call, since the outer call releases it */
};

/* Is like lnc_handle_find, but also fails if another thread is using the object. */
struct lnc_use lnc_use_begin(const struct lnc_class *class, const void *handle, const char *function);

void lnc_use_end(const struct lnc_use *use);

/* These are for a thread that does not own the object. While a handle is pinned, lnc_handle_close waits, so an object
 * that is found after the pin stays alive until the unpin. */
void lnc_handle_pin(const void *handle);
void lnc_handle_unpin(const void *handle);

/* How long to sleep between checks, while waiting for another thread to finish a short call. */
#define LNC_SPIN_SECONDS 20e-6

/* Makes a handle invalid. The caller frees the object. */
void lnc_handle_close(void *handle);

/* These are for an object that is wholly in Go, such as a schema. The first opens a handle for a cgo.Handle, and
 * releases the Go object if it fails. The second closes the handle and releases the Go object. */
void *lnc_handle_wrap(const struct lnc_class *class, uintptr_t go);
void lnc_handle_unwrap(const struct lnc_class *class, void *handle, const char *function);

/* ---- buffer.c ---- */

/* Adds an entry, with a copy of entry->size bytes of data. Returns 0 if there is no memory. */
int lnc_buffer_push(struct lnc_buffer *buffer, const struct lnc_entry *entry, const void *data);

/* Returns the oldest entry, or NULL. Its data follows it, and both are valid until the next push. */
const struct lnc_entry *lnc_buffer_peek(const struct lnc_buffer *buffer);

/* Removes the oldest entry, which must exist. */
void lnc_buffer_drop(struct lnc_buffer *buffer);

/* Removes the oldest entry, and copies it out with up to LNC_MAX_DATAGRAM bytes of its data. Returns 0 if there is
 * none. Use this before running a callback, which may call the library and so change the buffer. */
int lnc_buffer_take(struct lnc_buffer *buffer, struct lnc_entry *entry, uint8_t *data);

/* ---- peer.c ---- */

/* Fills in a network. Returns 0, with the error set, if the simulator's handle is invalid. */
int lnc_network_init(struct lnc_network *network, const char *address1, const char *address2,
                     struct netcode_network_simulator_t *simulator);

uint64_t lnc_peer_refusals(const struct lnc_peer *peer, int reason);

/* Closes a peer's Go object, and frees the peer's buffers. */
void lnc_peer_close(struct lnc_peer *peer);

#endif
